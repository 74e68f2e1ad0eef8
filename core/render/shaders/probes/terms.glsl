// Light from all around, as the nine terms of harmonics.h.

// The first four terms of red, green and blue, then their next four, and then the last of each.
const int PROBE_ROWS = 7;

// What a white matte surface shows.
vec3 light_of_terms(vec4 rows[PROBE_ROWS], vec3 n) {
    vec4 low = vec4(1.0, n), high = vec4(n * n.yzx, n.x * n.x - n.z * n.z);
    vec3 light = low * mat3x4(rows[0], rows[1], rows[2]) + high * mat3x4(rows[3], rows[4], rows[5]);
    return max(light + rows[6].rgb * (3.0 * n.y * n.y - 1.0), 0.0);
}

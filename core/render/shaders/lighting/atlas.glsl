// Where things are in an atlas of blurs, as prefilter.h lays one out.

const float LAST_BLUR = 5.0;
const vec2 ATLAS_SIZE = vec2(640.0, 256.0);

// The sphere folded out into a square from 0 to 1, with +Y in the middle.
vec2 to_octahedron(vec3 direction) {
    vec3 size = abs(direction);
    vec2 flat_place = direction.xz / max(size.x + size.y + size.z, 1e-9);
    vec2 signs = vec2(flat_place.x < 0.0 ? -1.0 : 1.0, flat_place.y < 0.0 ? -1.0 : 1.0);
    return 0.5 + 0.5 * (direction.y < 0.0 ? (1.0 - abs(flat_place.yx)) * signs : flat_place);
}

// The atlas holds one square for each blur, side by side: 256 wide, 128, and then 64.
vec2 atlas_place(vec2 place, float blur) {
    float side = float(256 >> int(min(blur, 2.0)));
    float left = 512.0 - 2.0 * side + 64.0 * max(blur - 2.0, 0.0);
    return (vec2(left, 0.0) + 0.5 + place * (side - 1.0)) / ATLAS_SIZE;
}

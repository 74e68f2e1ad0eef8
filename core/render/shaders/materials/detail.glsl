// What is too fine for a model's maps: the pores of skin, and the strands of hair.

// Metres from one pore to the next, and across a wisp of hair.
const float PORE_SPACING = 0.0007, WISP_WIDTH = 0.0016;

// From -1 to 1, at the corners of a cell.
vec4 corner_values(vec2 cell) {
    uvec2 low = uvec2(ivec2(cell));
    uvec4 bits =
        (low.x + uvec4(0, 1, 0, 1)) * 0x9E3779B1u ^ (low.y + uvec4(0, 0, 1, 1)) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return vec4(ivec4(bits >> 16)) / 32768.0 - 1.0;
}

// Smooth noise in z, and its slope in x and y.
vec3 value_noise(vec2 place) {
    vec4 corners = corner_values(floor(place));
    vec2 within = fract(place), eased = within * within * (3.0 - 2.0 * within);
    vec2 sides = mix(corners.xz, corners.yw, eased.x);
    vec2 slope =
        vec2(mix(corners.y - corners.x, corners.w - corners.z, eased.y), sides.y - sides.x);
    return vec3(6.0 * within * (1.0 - within) * slope, mix(sides.x, sides.y, eased.y));
}

// Noise with about this many cells to a unit. A map is stretched differently on each triangle, so
// the count is made up from the two nearest powers of two, whose cells meet across an edge.
vec3 sized_noise(vec2 place, float cells) {
    float level = log2(clamp(cells, 1.0, 65536.0)), finer = fract(level);
    place *= exp2(floor(level));
    return mix(value_noise(place), value_noise(2.0 * place), finer) *
           inversesqrt(1.0 - 2.0 * finer * (1.0 - finer));
}

// The metres in the world that a step of 1 in u, and in v, crosses. Zero with no coordinates.
mat2x3 uv_axes(Point point) {
    vec2 across = dFdx(point.uvs.xy), up = dFdy(point.uvs.xy);
    float area = across.x * up.y - across.y * up.x;
    return mat2x3(dFdx(point.position), dFdy(point.position)) *
           mat2(up.y, -across.y, -up.x, across.x) * (abs(area) > 1e-20 ? 1.0 / area : 0.0);
}

// Detail fades as it nears the size of a pixel, where it would only sparkle.
float resolved(Point point, float size) {
    float pixel = max(length(dFdx(point.position)), length(dFdy(point.position)));
    return 1.0 - smoothstep(0.7, 2.0, pixel / size);
}

// A mesh that takes flat colours from a palette has coordinates too cramped to place detail by.
float is_unwrapped(mat2x3 axes) {
    float metres = max(length(axes[0]), length(axes[1]));
    return metres > 0.0 ? 1.0 - smoothstep(4.0, 8.0, metres) : 0.0;
}

void add_pores(Point point, inout Surface surface) {
    mat2x3 axes = uv_axes(point);
    // Turned, so that the cells do not line up with the map's own texels.
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    vec3 noise =
        sized_noise(TURN * point.uvs.xy, sqrt(length(cross(axes[0], axes[1]))) / PORE_SPACING);
    float depth =
        material.pores * surface.share * is_unwrapped(axes) * resolved(point, PORE_SPACING);
    vec2 slope = 0.16 * depth * (noise.xy * TURN);
    surface.normal = unit(surface.normal - slope.x * unit(axes[0]) - slope.y * unit(axes[1]));
    surface.specular *= 1.0 - 0.7 * depth * max(-noise.z, 0.0);
}

void find_grain(Point point, inout Surface surface) {
    // As in ScrimGrain.
    bool is_down = material.grain < 0.5, is_u = !is_down && material.grain < 1.5;
    vec3 grain = is_down ? vec3(0.0, -1.0, -0.05) : is_u ? point.tangent : -point.bitangent;
    surface.grain = unit(grain - surface.normal * dot(grain, surface.normal));
}

// Each wisp lies at its own slope, which breaks a highlight into streaks.
void add_wisps(Point point, inout Surface surface) {
    mat2x3 axes = uv_axes(point);
    bool runs_along_u =
        abs(dot(unit(axes[0]), surface.grain)) > abs(dot(unit(axes[1]), surface.grain));
    vec2 place = vec2(runs_along_u ? point.uvs.y : point.uvs.x, 0.0);
    float cells = length(runs_along_u ? axes[1] : axes[0]) / WISP_WIDTH;
    float fine = sized_noise(place, cells).z * resolved(point, WISP_WIDTH);
    float coarse = sized_noise(place + 0.37, 0.25 * cells).z * resolved(point, 4.0 * WISP_WIDTH);
    float strength = surface.share * is_unwrapped(axes);
    surface.tilt = strength * (0.05 * fine + 0.06 * coarse);
    surface.specular *= 1.0 + strength * (0.5 * fine + 0.25 * coarse);
#ifdef STRAYS
    // They show where the surface turns away, and thin out to nothing at their own outline.
    float facing = dot(point.normal, unit(-point.position));
    float pixel = length(point.position) * view.pixel_size.y * length(view.ray_up);
    float density = smoothstep(0.0, 0.3, facing) * (1.0 - smoothstep(0.5, 0.85, facing));
    surface.alpha = density * surface.share * (1.0 - smoothstep(0.0015, 0.003, pixel)) *
                    clamp(0.5 + strength * (fine + 0.5 * coarse), 0.0, 1.0);
#endif
}

void add_detail(Point point, inout Surface surface) {
#ifdef PORES
    add_pores(point, surface);
#endif
#ifdef GRAINED
    find_grain(point, surface);
#endif
#ifdef HAIR
    add_wisps(point, surface);
#endif
}

// Whether a view can see any of a box. Each test errs toward yes.

layout(std140, binding = 34) uniform CullBlock {
    mat4 to_clip; // Multiplies from the right.
    vec4 plane;
    vec2 limits_size;  // The pixels that the pyramid was made from.
    int limits_levels; // 0 where there is none.
    bool culls;
    int tally;
} cull;

layout(binding = 0) uniform sampler2D limits;

// As in pyramid.c.
const int FIRST_TEXEL = 4, TEST_TEXELS = 4;

// Some roundings of a depth. A flat thing that faces the view must not hide itself.
const float DEPTH_SLACK = 1e-6;

struct Box {
    vec3 centre;
    mat3 arms; // From there to the middles of three faces.
};

// Along the world's axes, with a margin on every side.
Box swell(Box box, float margin) {
    vec3 reach = abs(box.arms[0]) + abs(box.arms[1]) + abs(box.arms[2]) + margin;
    return Box(box.centre, mat3(reach.x, 0.0, 0.0, 0.0, reach.y, 0.0, 0.0, 0.0, reach.z));
}

float largest_face(Box box) {
    vec3 sides = 2.0 * vec3(length(box.arms[0]), length(box.arms[1]), length(box.arms[2]));
    vec3 faces = sides * sides.yzx;
    return max(faces.x, max(faces.y, faces.z));
}

// From the origin to the nearest point of the bounds around it.
float gap_to(Box box) {
    vec3 reach = abs(box.arms[0]) + abs(box.arms[1]) + abs(box.arms[2]);
    return length(max(abs(box.centre) - reach, 0.0));
}

bool is_behind(Box box, vec4 plane) {
    return dot(vec4(box.centre, 1.0), plane) + dot(abs(plane.xyz * box.arms), vec3(1.0)) < 0.0;
}

bool is_outside(Box box) {
    bool is_out = is_behind(box, cull.plane);
    for (int axis = 0; axis < 3; axis++) {
        is_out = is_out || is_behind(box, cull.to_clip[3] + cull.to_clip[axis]) ||
                 is_behind(box, cull.to_clip[3] - cull.to_clip[axis]);
    }
    return is_out;
}

// The greatest depth in a rectangle of pixels, or in somewhat more.
float limit_within(vec2 low, vec2 high) {
    ivec2 first = ivec2(clamp(low, vec2(0.0), cull.limits_size - 1.0)) / FIRST_TEXEL;
    ivec2 last = ivec2(clamp(high, vec2(0.0), cull.limits_size - 1.0)) / FIRST_TEXEL;
    int span = max(last.x - first.x, last.y - first.y);
    // The finest level on which it spans few enough texels, wherever it starts.
    int level = min(findMSB(max(span - 1, 0) / (TEST_TEXELS - 1)) + 1, cull.limits_levels - 1);
    first >>= level;
    last >>= level;
    float limit = 0.0;
    for (int index = 0; index < TEST_TEXELS * TEST_TEXELS; index++) {
        ivec2 texel = min(first + ivec2(index % TEST_TEXELS, index / TEST_TEXELS), last);
        limit = max(limit, texelFetch(limits, texel, level).r);
    }
    return limit;
}

bool is_hidden(Box box) {
    vec3 low = vec3(1e30), high = vec3(-1e30);
    bool is_ahead = true;
    for (int corner = 0; corner < 8; corner++) {
        vec3 signs = 2.0 * vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0;
        vec4 clip = vec4(box.centre + box.arms * signs, 1.0) * cull.to_clip;
        is_ahead = is_ahead && clip.w > 1e-6;
        vec3 place = 0.5 * clip.xyz / max(clip.w, 1e-6) + 0.5;
        low = min(low, place);
        high = max(high, place);
    }
    // Half a pixel more, since vertices are snapped before they are drawn.
    float limit = limit_within(low.xy * cull.limits_size - 0.5, high.xy * cull.limits_size + 0.5);
    return is_ahead && low.z > limit + DEPTH_SLACK;
}

// The pre-pass's RGBA8 target for motion, as 32 bits. With the top bit clear, they are a vector:
// 12 bits each way, and 7 for how much nearer or farther its point was. With it set, the point is
// foliage that stands still, whose vector the camera gives. They are then a place in its colour
// map: 13 bits each way, and 5 for the mipmap's level.

// Pixels. Steps are 0.54% of a vector's part plus this, so a slow drift is kept as well as a leap.
const float MOTION_KNEE = 0.25, LONGEST_MOTION = 16384.0;
const float STEPS_TO_DOUBLE = 2047.0 / log2(1.0 + LONGEST_MOTION / MOTION_KNEE);
const float NEARING_STEPS = 63.0; // The same, for a point's distance.

const uint MAP_PLACE_BIT = 0x80000000u;
const float UV_STEPS = 8192.0, STEPS_IN_LEVEL = 3.0;

struct Motion {
    vec2 pixels;
    float receding; // Its distance before, over its distance now.
};

struct MapPlace {
    vec2 uv;
    float level;
};

uint pack_motion(Motion motion) {
    vec2 pixels = motion.pixels * min(LONGEST_MOTION / max(length(motion.pixels), 1e-9), 1.0);
    vec2 steps = round(STEPS_TO_DOUBLE * log2(1.0 + abs(pixels) / MOTION_KNEE));
    uvec2 code = uvec2(2048.0 + sign(pixels) * min(steps, 2047.0));
    uint change = uint(64.5 + NEARING_STEPS * log2(clamp(motion.receding, 0.5, 2.0)));
    return change << 24 | code.y << 12 | code.x;
}

Motion unpack_motion(uint code) {
    vec2 steps = vec2(uvec2(code, code >> 12) & 4095u) - 2048.0;
    return Motion(sign(steps) * MOTION_KNEE * (exp2(abs(steps) / STEPS_TO_DOUBLE) - 1.0),
                  exp2((float(code >> 24) - 64.0) / NEARING_STEPS));
}

bool holds_map_place(uint code) {
    return code >= MAP_PLACE_BIT;
}

// Its coordinates must lie between 0 and 1.
uint pack_map_place(MapPlace place) {
    uvec2 code = uvec2(min(place.uv * UV_STEPS, UV_STEPS - 1.0));
    uint level = uint(min(STEPS_IN_LEVEL * place.level + 0.5, 31.0));
    return MAP_PLACE_BIT | level << 26 | code.y << 13 | code.x;
}

MapPlace unpack_map_place(uint code) {
    return MapPlace((vec2(uvec2(code, code >> 13) & 8191u) + 0.5) / UV_STEPS,
                    float(code >> 26 & 31u) / STEPS_IN_LEVEL);
}

// The shapes of sweat: beads that stand, and drops that run. Lengths are metres along the axes of
// face space, so neither depends on how a model's UVs are cut, turned or stretched.

#include "skin/noise.glsl"

// A pixel's piece of skin.
struct Spot {
    vec3 place, normal;
    float width;
    float wetness;
};

struct Water {
    float cover;
    vec3 lean; // Along the skin, from the middle of the bead. It is 1 long at the edge.
};

Water thicker(Water one, Water other) {
    return Water(max(one.cover, other.cover), other.cover >= one.cover ? other.lean : one.lean);
}

// For a shape of this radius. One that is much smaller than a pixel would only sparkle.
float cover_of(float outward, float radius, float pixel) {
    return clamp((1.0 - outward) * radius / pixel + 0.5, 0.0, 1.0) *
           smoothstep(0.25, 0.9, radius / pixel);
}

// The axes of the grid around a place. Each of its layers is turned against the last, so that no
// rows of beads show however the skin cuts through them.
mat3 grid_axes(vec3 place, vec3 up) {
    float turn = 2.4 * floor(dot(place, up));
    vec3 first = cos(turn) * vec3(up.y, -up.x, 0.0) + vec3(0.0, 0.0, sin(turn));
    return mat3(first, up, cross(first, up));
}

// Each cell of a grid holds one ball at random, and a bead is where the skin cuts it. It swells
// once the wetness has passed a level of its own, from `onset` up.
Water find_bead(Spot spot, float cell_size, vec3 up, float onset) {
    mat3 axes = grid_axes(spot.place / cell_size, up);
    vec3 place = spot.place / cell_size * axes;
    vec4 lots = lots_of(floor(place));
    float level = onset + (1.15 - onset) * fract(17.0 * lots.x + 29.0 * lots.y);
    float full = mix(0.2, 0.4, lots.w);
    vec3 centre = 0.5 + (lots.xyz - 0.5) * (0.92 - 2.0 * full);
    vec3 offset = axes * (fract(place) - centre);
    float height = dot(offset, spot.normal);
    float radius = sqrt(max(full * full - height * height, 0.0)) *
                   smoothstep(level, level + 0.2, spot.wetness) + 1e-4;
    vec3 lean = (offset - height * spot.normal) / radius;
    return Water(cover_of(length(lean), radius * cell_size, spot.width), lean);
}

// Drops run in lanes around the upright axis of the head. A lane is cut into stretches, down each
// of which one drop runs after another.
const float LANES = 44.0, AXIS_Z = -0.095;
const float STRETCH = 0.11, MARGIN = 0.008, DROP_RADIUS = 0.0025;
// Shares of a drop's turn: it swells, runs, and then its trail dries.
const float SETS_OFF = 0.12, ARRIVES = 0.72;

// The present drop of a spot's stretch.
struct Run {
    vec3 sideways, downward; // Along the skin.
    float aside, below;      // From the drop's path, and from the drop.
    float radius;            // When it is whole.
    float progress;          // Through its turn.
    float passed;            // The progress at which it passes the spot.
};

vec3 along_skin(vec3 direction, vec3 normal) {
    return direction - normal * dot(direction, normal);
}

// The share of its way that a drop has run. It sticks and slips, but never turns back.
float share_run(float progress, float lot) {
    float even = clamp((progress - SETS_OFF) / (ARRIVES - SETS_OFF), 0.0, 1.0);
    float jerks = 2.0 * PI * floor(2.0 + 3.0 * lot);
    return even - 0.8 * sin(jerks * even) / jerks;
}

Run find_run(Spot spot, float seconds) {
    vec2 outward = spot.place.xz - vec2(0.0, AXIS_Z);
    float around = atan(outward.x, outward.y + 1e-9) * LANES / (2.0 * PI), lane = floor(around);
    float down = lots_of(vec3(lane, 0.0, -1.0)).x - spot.place.y / STRETCH, stretch = floor(down);
    vec4 habits = lots_of(vec3(lane, stretch, -2.0));
    float turn = seconds / mix(4.5, 8.0, habits.x) + habits.y;
    vec4 lots = lots_of(vec3(lane, stretch, floor(turn)));

    vec3 sideways = along_skin(unit(vec3(outward.y, 0.0, -outward.x)), spot.normal);
    vec3 downward = along_skin(vec3(0.0, -1.0, 0.0), spot.normal);
    float lane_width = 2.0 * PI / LANES * length(outward) / max(length(sideways), 0.5);
    float radius = min(DROP_RADIUS * mix(0.75, 1.0, lots.w), 0.35 * lane_width);
    float depth = fract(down) * STRETCH;
    float bend = 0.7 * sin(75.0 * depth + 6.3 * lots.y) + 0.3 * sin(230.0 * depth + 6.3 * lots.z);
    float way = STRETCH - 2.0 * MARGIN, level = 0.4 + 0.65 * lots.x;

    Run run;
    run.sideways = unit(sideways);
    run.downward = unit(downward);
    run.progress = fract(turn);
    run.aside = (fract(around) - 0.5) * lane_width - bend * min(0.45 * lane_width - radius, 0.003);
    run.below =
        (depth - MARGIN - way * share_run(run.progress, lots.z)) / max(length(downward), 0.5);
    // Lanes smear on skin that is level, that lies along them, or that is close to their axis.
    float upright = smoothstep(0.4, 0.65, min(length(downward), length(sideways))) *
                    smoothstep(0.02, 0.035, length(outward));
    run.radius = radius * upright * smoothstep(level, level + 0.12, spot.wetness) + 1e-7;
    run.passed = mix(SETS_OFF, ARRIVES, (depth - MARGIN) / way);
    return run;
}

// Round below, and drawn out above.
Water find_drop(Spot spot, Run run) {
    float radius = run.radius * smoothstep(0.0, SETS_OFF, run.progress) *
                       (1.0 - smoothstep(ARRIVES - 0.1, ARRIVES, run.progress)) + 1e-7;
    vec2 lean = vec2(run.aside, run.below / (run.below < 0.0 ? 2.3 : 1.1)) / radius;
    lean.x *= 1.0 - 0.45 * clamp(lean.y, -1.0, 0.0);
    return Water(cover_of(length(lean), radius, spot.width),
                 lean.x * run.sideways + lean.y * run.downward);
}

// 1 just behind the drop, and 0 before it and where its trail has dried.
float freshness_of(Run run) {
    return (1.0 - smoothstep(-0.001, 0.002, run.below)) *
           smoothstep(SETS_OFF - 0.02, SETS_OFF + 0.06, run.passed) *
           (1.0 - smoothstep(0.05, 0.55, run.progress - run.passed)) *
           (1.0 - smoothstep(ARRIVES, 1.0, run.progress));
}

// Flatter than a drop.
Water find_trail(Spot spot, Run run, float freshness) {
    float radius = run.radius * mix(0.35, 0.7, freshness);
    float lean = run.aside / radius;
    return Water(cover_of(abs(lean), radius, spot.width) * min(2.0 * freshness, 1.0),
                 0.75 * freshness * clamp(lean, -1.0, 1.0) * run.sideways);
}

Water find_water(Spot spot, float seconds) {
    Run run = find_run(spot, seconds);
    float freshness = freshness_of(run);
    Water water = thicker(find_trail(spot, run, freshness), find_drop(spot, run));
    // A drop takes up the beads in its way, and they form again as its trail dries.
    spot.wetness *= 1.0 - min(2.0 * freshness, 1.0) *
                              (1.0 - smoothstep(0.8, 1.6, abs(run.aside) / run.radius));
#ifdef TOON
    // A drawn face has a few bold drops, where fine ones would look like a rash.
    spot.wetness *= 0.6;
    return thicker(find_bead(spot, 0.009, vec3(0.6, 0.8, 0.0), 0.25), water);
#else
    Water fine = find_bead(spot, 0.0026, vec3(0.6, 0.8, 0.0), 0.15);
    return thicker(thicker(fine, find_bead(spot, 0.005, vec3(-0.6, 0.8, 0.0), 0.45)), water);
#endif
}

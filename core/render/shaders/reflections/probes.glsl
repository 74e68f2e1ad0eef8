// What a surface mirrors of the rooms that were baked around it.

#include "lighting/atlas.glsl"
#include "lighting/environment.glsl"

struct ReflectionProbe {
    vec3 position;
    float blend;
    vec3 low, high;
};

layout(std140, binding = 32) uniform ReflectionBlock {
    int count;
    float most_gain;
    ReflectionProbe probes[16]; // From the smallest.
} reflections;

layout(binding = 29) uniform highp sampler2DArray reflection_atlases;

vec3 look_up_probe(int index, vec2 place, float blur) {
    return textureLod(reflection_atlases, vec3(atlas_place(place, blur), float(index)), 0.0).rgb;
}

// From -1, a whole `blend` outside the box, to 1 as far inside it. A surface counts as standing
// out from where it is, so the two faces of a wall each belong to their own room.
float depth_in_probe(int index, vec3 position, vec3 normal) {
    ReflectionProbe probe = reflections.probes[index];
    vec3 reach = min(vec3(probe.blend), 0.5 * (probe.high - probe.low));
    vec3 point = position + normal * reach;
    vec3 inside = min(point - probe.low, probe.high - point);
    return min(inside.x, min(inside.y, inside.z)) / probe.blend;
}

// The way from the probe to where the ray leaves its box. A rough surface sees all of the room at
// once, and would show the box's corners.
vec3 project_on_box(ReflectionProbe probe, vec3 position, vec3 way, float roughness) {
    vec3 start = clamp(position, probe.low, probe.high);
    vec3 times = mix(start - probe.low, probe.high - start, step(0.0, way)) / max(abs(way), 1e-6);
    vec3 projected = start + way * min(times.x, min(times.y, times.z)) - probe.position;
    return mix(unit(projected), way, roughness * roughness);
}

vec3 mirror_probe(int index, vec3 position, vec3 normal, vec3 way, float roughness) {
    vec2 place = to_octahedron(project_on_box(reflections.probes[index], position, way, roughness));
    float blur = min(floor(roughness * LAST_BLUR), LAST_BLUR - 1.0);
    vec3 light = mix(look_up_probe(index, place, blur), look_up_probe(index, place, blur + 1.0),
                     roughness * LAST_BLUR - blur);
#if defined(LIGHTMAP) || defined(PROBES)
    // One probe serves the bright and the dark parts of a room, by the ratio of their ambient
    // light. It takes only half of their difference in hue, which projection has partly given.
    vec3 own = look_up_probe(index, to_octahedron(normal), LAST_BLUR) + 1e-5;
    vec3 here = max(diffuse_environment(normal), 0.0) + 1e-5;
    float brighter = (here.r + here.g + here.b) / (own.r + own.g + own.b);
    light *= min(sqrt(brighter * here / own), reflections.most_gain);
#endif
    return light;
}

// `outside` is what it would mirror with no probes.
vec3 with_reflection_probes(vec3 outside, vec3 position, vec3 normal, vec3 way, float roughness) {
    vec3 sum = vec3(0.0);
    float total = 0.0, deepest = -1.0;
    for (int index = 0; total < 0.999; index++) {
        // A loop of its own passes over the probes that are too far, so they cost no look-ups.
        while (index < reflections.count && depth_in_probe(index, position, normal) <= -1.0) {
            index++;
        }
        if (index >= reflections.count) {
            break;
        }
        float depth = depth_in_probe(index, position, normal);
        float share = min(smoothstep(-1.0, 1.0, depth), 1.0 - total);
        sum += share * mirror_probe(index, position, normal, way, roughness);
        total += share;
        deepest = max(deepest, depth);
    }
    // A preset's own reflection leaves less of the set's, or none.
    vec3 kept = lighting.reflection.kept;
    return mix(outside, kept * sum / max(total, 1e-9),
               smoothstep(-1.0, 0.0, deepest) * min(kept, 1.0));
}

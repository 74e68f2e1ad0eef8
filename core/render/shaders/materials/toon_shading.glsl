// MToon's shading model. A light shows the lit colour on one side of an edge and the shade colour
// on the other, both as brightly as a matte surface that faces it.

#include "shadows/toon_clearance.glsl"

struct Shading {
    vec3 normal, normal_across, normal_down; // With its changes over one pixel.
    vec3 lit, shade;
    float shift, softness, evenness;
    vec3 light; // So far.
};

Shading prepare_shading(Surface surface, vec3 toward_eye) {
    return Shading(surface.normal, dFdx(surface.normal), dFdy(surface.normal), surface.color,
                   surface.shade, surface.shade_shift, surface.shade_softness, surface.evenness,
                   surface.emissive);
}

// The edge is never thinner than a pixel, where it would be jagged.
float lit_share(Shading shading, vec3 toward_light, float shift) {
    vec2 change = toward_light * mat2x3(shading.normal_across, shading.normal_down);
    float softness = max(shading.softness, 0.5 * length(change) + 1e-6);
    return clamp(0.5 + 0.5 * (dot(shading.normal, toward_light) + shift) / softness, 0.0, 1.0);
}

vec3 shade_light(Shading shading, vec3 toward_light, float visible) {
    float lit = visible * lit_share(shading, toward_light, shading.shift);
    return mix(shading.shade, shading.lit, lit) / PI;
}

// With the shade colour, or an edge shifted past the side, it would flood the whole front.
vec3 shade_rim_light(Shading shading, vec3 toward_light) {
    float facing = max(dot(shading.normal, toward_light), 0.0);
    return shading.lit * (facing * lit_share(shading, toward_light, shading.shift) / PI);
}

float shadow_clearance(Shading shading, vec3 toward_light) {
    return toon_clearance(dot(shading.normal, toward_light));
}

vec3 shade_environment(Shading shading) {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 even = 0.5 * (diffuse_environment(UP) + diffuse_environment(-UP));
    return shading.lit * mix(diffuse_environment(shading.normal), even, shading.evenness);
}

void add_light(inout Shading shading, vec3 toward_light, vec3 radiance, float visible) {
    shading.light += radiance * shade_light(shading, toward_light, visible);
}

void add_rim_light(inout Shading shading, vec3 toward_light, vec3 radiance) {
    shading.light += radiance * shade_rim_light(shading, toward_light);
}

void add_environment(inout Shading shading, float open) {
    shading.light += open * shade_environment(shading);
}

vec3 all_light(Shading shading) {
    return shading.light;
}

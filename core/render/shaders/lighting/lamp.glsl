// The list of lights, and the light that a lamp sends to a point.

struct Light {
    vec3 position;
    float range_scale; // One over the square of the range, or 0.
    vec3 direction;
    float cone_scale;
    vec3 radiance; // Below 0 for the key light, whose radiance is the draw's.
    float cone_offset;
    int shadow;
    float leak;
    float unbaked; // 1 if no bake holds it, and else 0.
};

layout(std140, binding = 9) uniform LightBlock {
    Light lights[256];
};

struct Beam {
    vec3 toward_light, radiance;
};

// The fades toward a light's range and across a spot's cone are those of KHR_lights_punctual.
Beam beam_of(Light light, vec3 position) {
    vec3 offset = light.position - position;
    float distance_squared = max(dot(offset, offset), 1e-6);
    vec3 toward_light = offset * inversesqrt(distance_squared);
    float reached = distance_squared * light.range_scale;
    float window = clamp(1.0 - reached * reached, 0.0, 1.0);
    float cone = clamp(light.cone_offset - light.cone_scale * dot(light.direction, toward_light),
                       0.0, 1.0);
    return Beam(toward_light, light.radiance * (window * cone * cone / distance_squared));
}

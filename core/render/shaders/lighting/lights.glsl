// Walks the lights that reach a point. A shading model gives it `add_light`, `add_rim_light`,
// `add_environment` and `shadow_clearance`.

#include "lighting/lighting.glsl"
#include "shadows/receive.glsl"

struct Light {
    vec3 position;
    float range_scale; // One over the square of the range, or 0. Below 0 for a sun.
    vec3 direction;
    float cone_scale;
    vec3 radiance; // Below 0 for the key light, whose radiance is the draw's.
    float cone_offset;
};

layout(std140, binding = 9) uniform LightBlock {
    Light lights[256];
};

// The fades toward a light's range and across a spot's cone are those of KHR_lights_punctual.
void add_listed_light(inout Shading shading, vec3 position, Light light) {
    bool is_sun = light.range_scale < 0.0;
    vec3 offset = is_sun ? -light.direction : light.position - position;
    float distance_squared = max(dot(offset, offset), 1e-6);
    vec3 toward_light = offset * inversesqrt(distance_squared);
    float reached = distance_squared * max(light.range_scale, 0.0);
    float window = clamp(1.0 - reached * reached, 0.0, 1.0);
    float cone = clamp(light.cone_offset - light.cone_scale * dot(light.direction, toward_light),
                       0.0, 1.0);
    vec3 radiance = light.radiance.x < 0.0 ? lighting.key : light.radiance;
    float share = window * cone * cone / distance_squared;
    add_light(shading, toward_light, radiance * share, 1.0);
}

void add_sun(inout Shading shading, int sun) {
    vec3 toward = lighting.toward_suns[sun];
    float visible = sun_reaching(sun, this_side(), shadow_clearance(shading, toward));
    add_light(shading, toward, lighting.suns[sun], visible);
}

void add_lights(inout Shading shading, Point point, float occlusion) {
    add_environment(shading, occlusion * ambient_reaching());
#ifdef SUN
    add_sun(shading, 0);
#endif
#ifdef SECOND_SUN
    add_sun(shading, 1);
#endif
#ifdef RIM
    add_rim_light(shading, lighting.toward_rim, lighting.rim);
#endif
#ifdef MORE_LIGHTS
    for (int index = 0; index < lighting.light_count; index++) {
        add_listed_light(shading, point.position, lights[index]);
    }
#endif
}

// Walks the lights that reach a point. A shading model gives it `add_light`, `add_rim_light`,
// `add_environment` and `shadow_clearance`.

#include "lighting/lighting.glsl"
#include "shadows/receive.glsl"

struct Light {
    vec3 position;
    float range_scale; // One over the square of the range, or 0.
    vec3 direction;
    float cone_scale;
    vec3 radiance; // Below 0 for the key light, whose radiance is the draw's.
    float cone_offset;
    int shadow;
    float leak;
};

layout(std140, binding = 9) uniform LightBlock {
    Light lights[256];
};

#ifdef LAMPS
layout(binding = 22) uniform sampler2D light_grid;

// The fades toward a light's range and across a spot's cone are those of KHR_lights_punctual.
void add_lamp(inout Shading shading, Shadowing shadowing, vec3 position, Light light) {
    vec3 offset = light.position - position;
    float distance_squared = max(dot(offset, offset), 1e-6);
    vec3 toward_light = offset * inversesqrt(distance_squared);
    float reached = distance_squared * light.range_scale;
    float window = clamp(1.0 - reached * reached, 0.0, 1.0);
    float cone = clamp(light.cone_offset - light.cone_scale * dot(light.direction, toward_light),
                       0.0, 1.0);
    float reaching = lamp_reaching(shadowing, light.shadow, shadow_clearance(shading, toward_light));
    vec3 radiance = light.radiance * (window * cone * cone / distance_squared);
    float visible = mix(reaching, 1.0, light.leak);
    add_light(shading, toward_light, radiance, visible);
#if defined(PASSED_METRES) && defined(LAMP_SHADOWS)
    float past = lamp_past(light.shadow, position, PASSED_METRES);
    add_back_light(shading, toward_light, radiance * max(past - visible, 0.0));
#endif
}

void add_lamps(inout Shading shading, vec3 position) {
    Shadowing shadowing = find_shadowing();
    vec4 own = lighting.own_lamps, shares = lighting.own_shares;
    vec4 tile = texelFetch(light_grid, tile_at(position), 0);
    tile = mix(tile, vec4(-1.0), step(lighting.end_of_tile_lamps, tile));
    // One loop that cannot be unrolled, so that the shading model is compiled only once for it.
    while (max(own.x, tile.x) >= 0.0) {
        bool is_own = own.x >= 0.0;
        Light light = lights[int(is_own ? own.x : tile.x)];
        light.radiance *= is_own ? shares.x : 1.0;
        add_lamp(shading, shadowing, position, light);
        tile = is_own ? tile : vec4(tile.yzw, -1.0);
        own = vec4(own.yzw, -1.0);
        shares = shares.yzwx;
    }
}
#endif

void add_sun(inout Shading shading, int sun) {
    vec3 toward = lighting.toward_suns[sun];
    float visible = sun_reaching(sun, this_side(), shadow_clearance(shading, toward));
    add_light(shading, toward, lighting.suns[sun], visible);
#ifdef PASSED_METRES
    float past = sun == 0 ? sun_past(mesh_position, PASSED_METRES) : 0.0;
    add_back_light(shading, toward, lighting.suns[sun] * max(past - visible, 0.0));
#endif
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
    float from_flag = distance(point.position, lighting.flag_centre) * lighting.flag_scale;
    float flagged = lighting.flag_cut * (1.0 - smoothstep(0.65, 1.0, from_flag));
    add_rim_light(shading, lighting.toward_rim, lighting.rim * (1.0 - flagged));
#endif
#ifdef MORE_SUNS
    for (int index = 0; index < lighting.listed_suns; index++) {
        vec3 radiance = lights[index].radiance;
        add_light(shading, -lights[index].direction, radiance.x < 0.0 ? lighting.key : radiance,
                  1.0);
    }
#endif
#ifdef LAMPS
    add_lamps(shading, point.position);
#endif
}

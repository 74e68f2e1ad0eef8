// Walks the lights that reach a point. A shading model gives it `add_light`, `add_rim_light`,
// `add_environment` and `shadow_clearance`.

#include "lighting/lamp.glsl"
#include "lighting/lighting.glsl"
#include "lightmaps/light.glsl"
#include "shadows/receive.glsl"

// Under the light pre-pass, volumes have added up some or all of the lamps, but only on what the
// pre-pass drew.
#ifndef UNMASKED
#if defined(ALL_SUMMED) || defined(STAGE_SUMMED) || defined(FORCED_SUMMED)
#define READS_SUMS
#include "volumes/summed.glsl"
#endif
#ifdef ALL_SUMMED
#undef LAMPS
#endif
#endif

#ifdef LAMPS
layout(binding = 22) uniform sampler2D light_grid;

void add_lamp(inout Shading shading, Shadowing shadowing, vec3 position, Light light) {
    Beam beam = beam_of(light, position);
    float reaching =
        lamp_reaching(shadowing, light.shadow, shadow_clearance(shading, beam.toward_light));
    float visible = mix(reaching, 1.0, light.leak);
    add_light(shading, beam.toward_light, beam.radiance, visible);
#if defined(PASSED_METRES) && defined(LAMP_SHADOWS)
    float past = lamp_past(light.shadow, position, PASSED_METRES);
    add_back_light(shading, beam.toward_light, beam.radiance * max(past - visible, 0.0));
#endif
}

// Places in the list of lights, and then -1. Solids may have a grid of their own, after the first.
vec4 lamps_of_tile(vec3 position) {
#if defined(UNMASKED) || defined(LAMPS_BAKED)
    return texelFetch(light_grid, tile_at(position), 0);
#elif defined(STAGE_SUMMED)
    return vec4(-1.0);
#else
    ivec2 size = textureSize(light_grid, 0);
    return texelFetch(light_grid, tile_at(position) + ivec2(0, size.y - size.x), 0);
#endif
}

void add_lamps(inout Shading shading, vec3 position) {
    Shadowing shadowing = find_shadowing();
    vec4 own = lighting.own_lamps, shares = lighting.own_shares;
    vec4 tile = lamps_of_tile(position);
    tile = mix(tile, vec4(-1.0), step(lighting.end_of_tile_lamps, tile));
    // One loop that cannot be unrolled, so that the shading model is compiled only once for it.
    while (max(own.x, tile.x) >= 0.0) {
        bool is_own = own.x >= 0.0;
        Light light = lights[int(is_own ? own.x : tile.x)];
        light.radiance *= is_own ? shares.x : 1.0;
#ifdef LAMPS_BAKED
        light.radiance *= light.unbaked;
#endif
        add_lamp(shading, shadowing, position, light);
        tile = is_own ? tile : vec4(tile.yzw, -1.0);
        own = vec4(own.yzw, -1.0);
        shares = shares.yzwx;
    }
}
#endif

#ifdef READS_SUMS
void add_sums(inout Shading shading) {
    vec3 matte = read_sum(summed_diffuse);
#ifdef TOON
    shading.light += shading.lit * matte;
#else
    shading.entered += matte;
    shading.light += shading.head_on * read_sum(summed_specular);
    shading.around.w += largest(matte);
#endif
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
#ifdef READS_SUMS
    add_sums(shading);
#endif
}

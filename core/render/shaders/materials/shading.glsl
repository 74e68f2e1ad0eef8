// glTF's shading model: Lambert diffuse under a GGX reflection, under sheen, under a clear coat.
// Each layer passes on what it does not reflect, so a white surface of any roughness gives back all
// of its light. kinds.glsl has what skin, hair, fabric and eyes change.

#include "materials/lobes.glsl"
#ifdef REFLECTION_PROBES
#include "reflections/probes.glsl"
#endif
#ifdef MIRROR
#include "mirrors/reflect.glsl"
#endif

#if defined(CLEARCOAT) || defined(SWEAT)
#define COATED
#endif

// A surface as seen from the camera: all that does not depend on the light.
struct Shading {
    Surface surface; // Its roughnesses are filtered.
    vec3 toward_eye;
    float facing;
    vec3 diffuse;          // The share of the light that has entered which comes out.
    vec3 head_on, grazing; // The reflection's Fresnel colours.
    vec3 reflected;        // The share of an even light that the reflection gives back.
    float sheen_reflected, coat_reflected;
    vec3 passed; // The share of the light on its far side that comes through.
    // These add up light by light.
    vec3 light;   // That is reflected, or given off.
    vec3 entered; // As a white matte surface would show it.
    vec4 around;  // The brightness of all lights, in w, and the sum of each one's times its way.
};

#include "materials/kinds.glsl"

void dim_base(inout Shading shading, float share) {
    shading.diffuse *= share;
    shading.head_on *= share;
    shading.grazing *= share;
    shading.reflected *= share;
}

void prepare_base(inout Shading shading, Surface surface) {
    // A rough metal's facets light each other. Scaling up the one bounce that GGX models puts that
    // light back (Turquin, "Practical multiple scattering compensation for microfacet models").
    vec2 single = look_up_reflectance(shading.facing, shading.surface.roughness).xy;
    vec3 metal = surface.metallic * (1.0 + surface.color * (1.0 / (single.x + single.y) - 1.0));
    float gloss = (1.0 - surface.metallic) * surface.specular;
    vec3 tint = min(0.04 * surface.specular_color, 1.0);
    shading.head_on = metal * surface.color + tint * gloss;
    shading.grazing = metal + gloss;
    shading.reflected = shading.head_on * single.x + shading.grazing * single.y;
    float kept = 1.0 - surface.metallic - gloss * (largest(tint) * single.x + single.y);
    shading.diffuse = surface.color * max(kept, 0.0);
}

void prepare_layers(inout Shading shading, Surface surface) {
    shading.sheen_reflected = shading.coat_reflected = 0.0;
#ifdef SHEEN
    shading.surface.sheen_roughness = max(surface.sheen_roughness, LEAST_SHEEN_ROUGHNESS);
    shading.sheen_reflected =
        look_up_reflectance(shading.facing, shading.surface.sheen_roughness).z;
    dim_base(shading, max(1.0 - largest(surface.sheen) * shading.sheen_reflected, 0.0));
#endif
#ifdef COATED
    // KHR_materials_clearcoat mixes by Fresnel's factor toward the eye, and dims emission too.
    float grazing = fresnel_share(dot(surface.clearcoat_normal, shading.toward_eye));
    shading.coat_reflected = surface.clearcoat * mix(0.04, 1.0, grazing);
    shading.surface.clearcoat_roughness =
        filter_roughness(surface.clearcoat_roughness, surface.clearcoat_normal);
    dim_base(shading, 1.0 - shading.coat_reflected);
    shading.surface.sheen *= 1.0 - shading.coat_reflected;
    shading.light *= 1.0 - shading.coat_reflected;
#endif
}

Shading prepare_shading(Surface surface, vec3 toward_eye) {
    Shading shading;
    shading.surface = surface;
    shading.surface.roughness = filter_roughness(surface.roughness, surface.normal);
    shading.toward_eye = toward_eye;
    shading.facing = facing_of(surface.normal, toward_eye);
    shading.light = surface.emissive;
    shading.entered = vec3(0.0);
    shading.around = vec4(0.0);
    prepare_base(shading, surface);
    prepare_layers(shading, surface);
    shading.passed = passed_share(shading);
    return shading;
}

// Pi times what is reflected toward the eye from a light of intensity 1.
vec3 reflect_light(Shading shading, vec3 toward_light) {
    Surface surface = shading.surface;
    Path path = Path(toward_light, shading.toward_eye, unit(toward_light + shading.toward_eye));
    vec3 total = reflect_base(shading, path);
#ifdef SHEEN
    total += surface.sheen * sheen_lobe(path, surface.normal, surface.sheen_roughness);
#endif
    total *= lit_share(surface.normal, toward_light);
#ifdef COATED
    total += shading.coat_reflected * lit_share(surface.clearcoat_normal, toward_light) *
             round_lobe(path, surface.clearcoat_normal, surface.clearcoat_roughness);
#endif
    return total;
}

void add_front_light(inout Shading shading, vec3 toward_light, vec3 radiance) {
    shading.light += radiance * reflect_light(shading, toward_light) / PI;
    shading.entered += radiance * (entering_share(shading, toward_light) / PI);
}

void add_back_light(inout Shading shading, vec3 toward_light, vec3 radiance) {
#ifdef TRANSLUCENT
    shading.entered += radiance * shading.passed * (behind_share(shading, toward_light) / PI);
#endif
}

// A shadow lets `visible` of it through.
void add_light(inout Shading shading, vec3 toward_light, vec3 radiance, float visible) {
    add_front_light(shading, toward_light, radiance * visible);
    add_back_light(shading, toward_light, radiance * visible);
    // A lid's shadow must not put out a catchlight, nor a light from behind make it glare.
    float in_front = smoothstep(-0.5, 0.4, dot(toward_light, shading.toward_eye));
    float weight = mix(0.4, 1.0, visible) * mix(0.15, 1.0, in_front);
    shading.around += vec4(toward_light, 1.0) * (largest(radiance) * weight / PI);
}

void add_rim_light(inout Shading shading, vec3 toward_light, vec3 radiance) {
    vec3 reaching = radiance * rim_reaching(toward_light) / PI;
    shading.light +=
        reaching * rim_gloss(shading, toward_light, reflect_light(shading, toward_light));
    shading.entered += reaching * entering_share(shading, toward_light);
#ifndef SHEET
    // It casts no shadow, so it would light the front of a garment through its wearer.
    add_back_light(shading, toward_light, radiance);
#endif
    shading.around.w += 0.06 * largest(radiance) / PI;
}

float shadow_clearance(Shading shading, vec3 toward_light) {
    return 0.0;
}

// A rough surface's lobe leans from the mirror direction toward the normal (Lagarde and
// de Rousiers, "Moving Frostbite to physically based rendering").
vec3 mirror_environment(vec3 normal, vec3 toward_eye, float roughness) {
    float width = roughness * roughness;
    vec3 lobe =
        mix(normal, reflect(-toward_eye, normal), (1.0 - width) * (sqrt(1.0 - width) + width));
    vec3 light = reflected_environment(lobe, roughness);
#ifdef REFLECTION_PROBES
    light = with_reflection_probes(light, mesh_position, normal, unit(lobe), roughness);
#endif
#ifdef MIRROR
    light = mirror_scene(normal, toward_eye, roughness, light);
#endif
    return light;
}

void add_environment(inout Shading shading, float open) {
    Surface surface = shading.surface;
    vec3 soft = diffuse_environment(surface.normal);
    vec3 mirrored =
        reflect_even_light(shading) *
        mirror_environment(mirroring_normal(shading), shading.toward_eye, surface.roughness);
#ifdef SHEEN
    mirrored += surface.sheen * shading.sheen_reflected * soft;
#endif
#ifdef COATED
    mirrored +=
        shading.coat_reflected * mirror_environment(surface.clearcoat_normal, shading.toward_eye,
                                                    surface.clearcoat_roughness);
#endif
#ifdef SHEET
    soft = mix(soft, diffuse_environment(-surface.normal), shading.passed);
#endif
#ifdef MIRROR
    // What stands near it is in its image already, and must not darken that too.
    shading.light += mix(surface.occlusion, open, mirror_fading(surface.roughness)) * mirrored;
#else
    shading.light += open * mirrored;
#endif
    shading.entered += open_to_diffuse(shading, open) * soft;
    shading.around.w += largest(soft);
}

// All that reaches the eye but for the light that has entered.
vec3 outer_light(Shading shading) {
#ifdef EYE
    return shading.light + catchlight(shading);
#else
    return shading.light;
#endif
}

vec3 all_light(Shading shading) {
    return outer_light(shading) + shading.diffuse * shading.entered;
}

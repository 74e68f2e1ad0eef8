// The light of one volume's lamps: as a white matte surface shows it, and as a white metal does.
// With no Fresnel's factor, a material's colours only multiply those two, and so can come later.

#include "lighting/lamp.glsl"
#include "materials/lobes.glsl"
#include "screen.glsl"
#include "volumes/surfaces.glsl"
#include "volumes/volumes.glsl"
#ifdef ATLAS_SHADOWS
#include "shadows/pixels.glsl"
#endif
#ifdef WITH_FOLIAGE
#include "foliage/table.glsl"
#endif

layout(binding = 0) uniform sampler2D surfaces;

flat in ivec2 span_of_members;
flat in vec2 span_of_metres;

layout(location = 0) out vec4 diffuse;
layout(location = 1) out vec4 specular;

// The share of the diffuse light that comes out on the far side.
float translucency_of(PackedSurface surface) {
#ifdef WITH_FOLIAGE
    return surface.kind == FOLIAGE ? leaves[surface.number].translucency : 0.0;
#else
    return 0.0;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel), metres = distance_of(depth);
    vec3 position = position_of(gl_FragCoord.xy, depth), toward_eye = unit(-position);
    PackedSurface surface = unpack_surface(texelFetch(surfaces, pixel, 0));
    float roughness = max(surface.roughness, LEAST_ROUGHNESS), passed = translucency_of(surface);
#if defined(ATLAS_SHADOWS)
    Receiver receiver = receiver_at(pixel);
#elif defined(LAMP_SHADOWS)
    vec4 mask = texelFetch(scene_mask, pixel, 0);
#endif
    bool is_inside = depth < 1.0 && metres >= span_of_metres.x && metres <= span_of_metres.y;
    vec3 matte = vec3(0.0), glossy = vec3(0.0);
    for (int index = span_of_members.x; is_inside && index < span_of_members.y; index++) {
        int member = members[index >> 2][index & 3];
        Light light = lights[member >> 4];
        Beam beam = beam_of(light, position);
        vec3 radiance = beam.radiance * float(member >> surface.kind & 1);
#if defined(ATLAS_SHADOWS)
        if (largest(radiance) > 0.0) {
            radiance *= mix(filter_light(light.shadow, receiver, 0.0), 1.0, light.leak);
        }
#elif defined(LAMP_SHADOWS)
        float reaching = light.shadow == 1 ? mask.g : light.shadow == 2 ? mask.b : 1.0;
        radiance *= mix(reaching, 1.0, light.leak);
#endif
        float lit = dot(surface.normal, beam.toward_light);
        Path path = Path(beam.toward_light, toward_eye, unit(beam.toward_light + toward_eye));
        matte += radiance * mix(max(lit, 0.0), max(-lit, 0.0), passed);
        glossy += radiance * (max(lit, 0.0) * round_lobe(path, surface.normal, roughness));
    }
    diffuse = vec4(min(matte / PI, BRIGHTEST), 0.0);
    specular = vec4(min(glossy / PI, BRIGHTEST), 0.0);
}

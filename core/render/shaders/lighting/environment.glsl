// The light from all around, for any shading model.

#include "lighting/atlas.glsl"
#include "lighting/lighting.glsl"
#include "lightmaps/light.glsl"
#include "probes/fragment.glsl"

#ifdef PANORAMA
layout(binding = 20) uniform sampler2D ambient_atlas;
layout(binding = 21) uniform sampler2D reflection_atlas;

vec3 look_up_blur(sampler2D atlas, vec2 place, float blur) {
    return textureLod(atlas, atlas_place(place, blur), 0.0).rgb;
}
#endif

// What a white matte surface shows in the open. The widest blur is the cosine lobe, which is what it gathers.
vec3 open_environment(vec3 normal) {
    vec3 light = lighting.ambient.level + lighting.ambient.slope * normal.y;
#ifdef PANORAMA
    light += lighting.ambient.color * look_up_blur(ambient_atlas, to_octahedron(normal), LAST_BLUR);
#endif
    return light;
}

// The same among the set's walls, where those are baked.
vec3 diffuse_environment(vec3 normal) {
#ifdef LIGHTMAP
    return lightmap_light(normal, open_environment(normal));
#elif defined(PROBES)
    return with_probes(open_environment(normal), normal);
#else
    return open_environment(normal);
#endif
}

// What a white mirror of this roughness shows. The direction may have any length.
vec3 reflected_environment(vec3 direction, float roughness) {
    // The horizon between two even lights is never sharp, since nothing is there to be seen.
    float spread = mix(0.3, 1.0, roughness * roughness);
    float height = clamp(unit(direction).y / spread, -1.0, 1.0);
    height *= mix(1.5 - 0.5 * height * height, 1.0, roughness);
    vec3 light = lighting.reflection.level + lighting.reflection.slope * height;
#ifdef PANORAMA
    vec2 place = to_octahedron(direction);
    float blur = min(floor(roughness * LAST_BLUR), LAST_BLUR - 1.0);
    light += lighting.reflection.color * mix(look_up_blur(reflection_atlas, place, blur),
                                             look_up_blur(reflection_atlas, place, blur + 1.0),
                                             roughness * LAST_BLUR - blur);
#endif
#ifdef LIGHTMAP_REFLECTION
    vec3 way = unit(direction);
    light = baked_reflection(light, open_environment(way), diffuse_environment(way));
#elif defined(PROBES)
    vec3 way = unit(direction), open = lighting.reflection.level + lighting.reflection.slope * way.y;
#ifdef PANORAMA
    open += lighting.reflection.color * look_up_blur(reflection_atlas, place, LAST_BLUR);
#endif
    vec3 kept = lighting.reflection.kept;
    light = mix(light, baked_reflection(light, open, kept * probe_light(way)), min(kept, 1.0));
#endif
    return light;
}

// What a flat mirror shows of the scene.

#include "mirrors/mirrors.glsl"

// Their alpha is the share that the scene covers. The environment shows through the rest.
layout(binding = 28) uniform sampler2DArray mirror_images;

// The scene fades out between these roughnesses. The last is as in mirrors.h.
const vec2 MIRROR_FADE = vec2(0.45, 0.7);
// A bent ray is taken to go as far as a straight one would, but at most this share of the way from
// the camera, so that it stays within the image.
const float RIPPLE_REACH = 0.15;

float mirror_fading(float roughness) {
    return smoothstep(MIRROR_FADE.x, MIRROR_FADE.y, roughness);
}

// 0 on the sides of a slab, and on a mirror whose plane has no image.
float lying_in(vec4 plane) {
    float off = abs(dot(plane, vec4(mesh_position, 1.0)));
    float along = dot(plane.xyz, unit(mesh_normal)) * this_side();
    return (1.0 - smoothstep(0.03, 0.1, off)) * smoothstep(0.7, 0.9, along);
}

vec2 place_in_image(Mirror mirror, vec3 point) {
    vec3 seen = vec4(point, 1.0) * mirror.to_image;
    return 0.5 + 0.5 * seen.xy / max(seen.z, 1e-6);
}

vec3 mirror_scene(vec3 normal, vec3 toward_eye, float roughness, vec3 environment) {
    int chosen = 0;
    float share = 0.0;
    for (int index = 0; index < mirrors.count; index++) {
        float lying = lying_in(mirrors.each[index].plane);
        chosen = lying > share ? index : chosen;
        share = max(share, lying);
    }
    Mirror mirror = mirrors.each[chosen];
    vec3 way = reflect(-toward_eye, normal);
    // A ripple must not send it behind the plane, where the image has nothing.
    way -= 2.0 * min(dot(way, mirror.plane.xyz), 0.0) * mirror.plane.xyz;
    vec3 straight = vec3(place_in_image(mirror, mesh_position), mirror.last_layer + 1.0);
    float reach = min(textureLod(mirror_images, straight, 0.0).x, RIPPLE_REACH);
    vec2 place = place_in_image(mirror, mesh_position + reach * length(mesh_position) * way);
    float layer = mirror.first_layer + (roughness - mirror.smoothest) * mirror.layers_in_roughness;
    layer = clamp(layer, mirror.first_layer, mirror.last_layer);
    vec4 image = mix(textureLod(mirror_images, vec3(place, floor(layer)), 0.0),
                     textureLod(mirror_images, vec3(place, ceil(layer)), 0.0), fract(layer));
    image *= share * (1.0 - mirror_fading(roughness));
    return image.rgb + (1.0 - image.a) * environment;
}

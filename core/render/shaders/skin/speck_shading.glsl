// A shading model for particles. A matte one scatters light evenly, and shows from any side what a
// matte surface would that faced the light. A drop mirrors a little, and is a lens for the rest.

#include "lighting/environment.glsl"

struct Point {
    vec3 position;
};

struct Shading {
    vec3 normal, toward_eye;
    float detail; // 0 for a drop that is too small to show a highlight of its own.
    vec3 scattered, mirrored, refracted;
};

// What receive.glsl takes from a mesh. A particle is in no pre-pass, and so in no mask.
#define UNMASKED
#define mesh_position speck_position
#define mesh_normal (-speck_position)

float this_side() {
    return 1.0;
}

float shadow_clearance(Shading shading, vec3 toward_light) {
    return 0.0;
}

void add_light(inout Shading shading, vec3 toward_light, vec3 radiance, float visible) {
    vec3 light = radiance * (visible / PI), halfway = unit(toward_light + shading.toward_eye);
    float glint = 9.0 * pow(max(dot(shading.normal, halfway), 1e-3), 110.0);
    // The lens gathers light on its far side.
    vec3 opposite = reflect(-halfway, shading.toward_eye);
    float gathered = 0.35 * pow(max(dot(shading.normal, opposite), 1e-3), 14.0);
    shading.scattered += light;
    shading.mirrored += light * mix(0.25, glint, shading.detail);
    shading.refracted += light * mix(0.25, gathered, shading.detail);
}

void add_rim_light(inout Shading shading, vec3 toward_light, vec3 radiance) {
    add_light(shading, toward_light, radiance, 1.0);
}

void add_environment(inout Shading shading, float open) {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 above = diffuse_environment(UP), below = diffuse_environment(-UP);
    float edge = 1.0 - dot(shading.normal, shading.toward_eye);
    shading.scattered += 0.5 * (above + below);
    shading.mirrored +=
        mix(below, above, 0.5 + 0.5 * shading.normal.y) * (0.05 + 0.6 * edge * edge);
    shading.refracted += mix(above, below, 0.5 + 0.5 * shading.normal.y) * 0.2;
}

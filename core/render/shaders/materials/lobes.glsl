// The shapes of reflections. Each lobe gives pi times its BRDF, without Fresnel's factor.

layout(binding = 19) uniform sampler2D reflectance_table;

// As in reflectance.h.
const float TABLE_SIDE = 32.0;
const float LEAST_ROUGHNESS = 0.045, LEAST_SHEEN_ROUGHNESS = 0.2;

// The way from a light to the eye.
struct Path {
    vec3 toward_light, toward_eye, halfway;
};

vec3 look_up_reflectance(float facing, float roughness) {
    vec2 place = vec2(sqrt(facing), roughness) * (TABLE_SIDE - 1.0) + 0.5;
    return textureLod(reflectance_table, place / TABLE_SIDE, 0.0).xyz;
}

// A highlight narrower than a pixel would sparkle, so the spread of the normals across the pixel
// is added to the roughness (Tokuyoshi and Kaplanyan, "Improved geometric specular antialiasing").
float filter_roughness(float roughness, vec3 normal) {
#ifdef FOLIAGE_PASS
    normal = vec3(0.0); // The pre-pass has filtered it, and the next pixel may be another leaf's.
#endif
    vec3 across = dFdx(normal), down = dFdy(normal);
    float spread = min(0.3 * (dot(across, across) + dot(down, down)), 0.18);
    float width = roughness * roughness;
    return clamp(sqrt(sqrt(width * width + spread)), LEAST_ROUGHNESS, 1.0);
}

float facing_of(vec3 normal, vec3 toward_eye) {
    return clamp(dot(normal, toward_eye), 1e-3, 1.0);
}

float lit_share(vec3 normal, vec3 toward_light) {
    return clamp(dot(normal, toward_light), 0.0, 1.0);
}

// Schlick's share of the way from the head-on colour to the grazing one.
float fresnel_share(float cosine) {
    float edge = 1.0 - clamp(cosine, 0.0, 1.0);
    return edge * edge * edge * edge * edge;
}

// A cross product keeps the digits that one minus a cosine squared would lose.
float sine_squared(vec3 first, vec3 second) {
    vec3 off_axis = cross(first, second);
    return min(dot(off_axis, off_axis), 1.0);
}

// GGX with height-correlated Smith masking, as in glTF's appendix B.
float round_lobe(Path path, vec3 normal, float roughness) {
    float lit = lit_share(normal, path.toward_light), facing = facing_of(normal, path.toward_eye);
    float width = roughness * roughness;
    float width_squared = width * width;
    float peak = width / mix(width_squared, 1.0, sine_squared(normal, path.halfway));
    float masking = lit * sqrt(mix(facing * facing, 1.0, width_squared)) +
                    facing * sqrt(mix(lit * lit, 1.0, width_squared));
    return 0.5 * peak * peak / masking;
}

// The same, widened across the grain as KHR_materials_anisotropy widens it along its direction.
float stretched_lobe(Path path, vec3 normal, vec3 grain, float roughness, float anisotropy) {
    float along = roughness * roughness, across = mix(along, 1.0, anisotropy * anisotropy);
    mat3 axes = mat3(grain, cross(normal, grain), normal);
    vec3 widths = vec3(along, across, 1.0);
    vec3 facet = path.halfway * axes / widths;
    float spread = max(dot(facet, facet), 1e-6);
    float masking = lit_share(normal, path.toward_light) * length(path.toward_eye * axes * widths) +
                    facing_of(normal, path.toward_eye) * length(path.toward_light * axes * widths);
    return 0.5 / (along * across * spread * spread * max(masking, 1e-6));
}

// Estevez and Kulla's fibres with Neubelt and Pettineo's masking, which KHR_materials_sheen allows.
float sheen_lobe(Path path, vec3 normal, float roughness) {
    float lit = lit_share(normal, path.toward_light), facing = facing_of(normal, path.toward_eye);
    float power = 1.0 / (roughness * roughness);
    float fibres =
        (1.0 + 0.5 * power) * pow(max(sine_squared(normal, path.halfway), 1e-6), 0.5 * power);
    return fibres / (4.0 * (lit + facing - lit * facing));
}

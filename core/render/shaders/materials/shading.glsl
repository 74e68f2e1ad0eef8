// glTF's shading model: Lambert diffuse under a GGX reflection, under sheen. Each layer passes on
// what it does not reflect, so a white surface of any roughness gives back all of its light.

layout(binding = 19) uniform sampler2D reflectance_table;

// As in reflectance.h.
const float TABLE_SIDE = 32.0;
const float LEAST_ROUGHNESS = 0.045, LEAST_SHEEN_ROUGHNESS = 0.2;

// A surface as seen from the camera: all that does not depend on the light.
struct Shading {
    vec3 normal, toward_eye;
    float facing, roughness;
    vec3 diffuse;
    vec3 head_on, grazing; // The reflection's Fresnel colours.
    vec3 reflected;        // The share of an even light that the reflection gives back.
    vec3 sheen;
    float sheen_roughness, sheen_reflected;
    vec3 light; // So far.
};

vec3 look_up_reflectance(float facing, float roughness) {
    vec2 place = vec2(sqrt(facing), roughness) * (TABLE_SIDE - 1.0) + 0.5;
    return textureLod(reflectance_table, place / TABLE_SIDE, 0.0).xyz;
}

// A highlight narrower than a pixel would sparkle, so the spread of the normals across the pixel
// is added to the roughness (Tokuyoshi and Kaplanyan, "Improved geometric specular antialiasing").
float filter_roughness(float roughness, vec3 normal) {
    vec3 across = dFdx(normal), down = dFdy(normal);
    float spread = min(0.3 * (dot(across, across) + dot(down, down)), 0.18);
    float width = roughness * roughness;
    return clamp(sqrt(sqrt(width * width + spread)), LEAST_ROUGHNESS, 1.0);
}

Shading prepare_shading(Surface surface, vec3 toward_eye) {
    Shading shading;
    shading.light = vec3(0.0);
    shading.normal = surface.normal;
    shading.toward_eye = toward_eye;
    shading.facing = clamp(dot(surface.normal, toward_eye), 1e-3, 1.0);
    shading.roughness = filter_roughness(surface.roughness, surface.normal);

    // A rough metal's facets light each other. Scaling up the one bounce that GGX models puts that
    // light back (Turquin, "Practical multiple scattering compensation for microfacet models").
    vec2 single = look_up_reflectance(shading.facing, shading.roughness).xy;
    vec3 metal = surface.metallic * (1.0 + surface.color * (1.0 / (single.x + single.y) - 1.0));
    float coat = (1.0 - surface.metallic) * surface.specular;
    shading.head_on = metal * surface.color + 0.04 * coat;
    shading.grazing = metal + coat;
    shading.diffuse =
        surface.color * max(1.0 - surface.metallic - coat * (0.04 * single.x + single.y), 0.0);
#ifdef SHEEN
    shading.sheen = surface.sheen;
    shading.sheen_roughness = max(surface.sheen_roughness, LEAST_SHEEN_ROUGHNESS);
    shading.sheen_reflected = look_up_reflectance(shading.facing, shading.sheen_roughness).z;
    float beneath = max(1.0 - largest(surface.sheen) * shading.sheen_reflected, 0.0);
    shading.diffuse *= beneath;
    shading.head_on *= beneath;
    shading.grazing *= beneath;
#endif
    shading.reflected = shading.head_on * single.x + shading.grazing * single.y;
    return shading;
}

// What reaches the eye from a light of intensity 1, of which a shadow lets `visible` through.
vec3 shade_light(Shading shading, vec3 toward_light, float visible) {
    float lit = clamp(dot(shading.normal, toward_light), 0.0, 1.0);
    vec3 halfway = unit(toward_light + shading.toward_eye);
    vec3 off_axis = cross(shading.normal, halfway);
    float sine_squared = min(dot(off_axis, off_axis), 1.0);

    // GGX with height-correlated Smith masking and Schlick's Fresnel, as in glTF's appendix B.
    float width = shading.roughness * shading.roughness;
    float width_squared = width * width;
    float peak = width / mix(width_squared, 1.0, sine_squared);
    float masking = lit * sqrt(mix(shading.facing * shading.facing, 1.0, width_squared)) +
                    shading.facing * sqrt(mix(lit * lit, 1.0, width_squared));
    float edge = 1.0 - clamp(dot(halfway, toward_light), 0.0, 1.0);
    vec3 fresnel = mix(shading.head_on, shading.grazing, edge * edge * edge * edge * edge);
    vec3 total = shading.diffuse + fresnel * (0.5 * peak * peak / masking);
#ifdef SHEEN
    // Estevez and Kulla's fibres with Neubelt and Pettineo's masking, as in KHR_materials_sheen.
    float power = 1.0 / (shading.sheen_roughness * shading.sheen_roughness);
    float fibres = (1.0 + 0.5 * power) * pow(max(sine_squared, 1e-6), 0.5 * power);
    total += shading.sheen * (fibres / (4.0 * (lit + shading.facing - lit * shading.facing)));
#endif
    return total * (visible * lit / PI);
}

vec3 shade_rim_light(Shading shading, vec3 toward_light) {
    return shade_light(shading, toward_light, 1.0);
}

float shadow_clearance(Shading shading, vec3 toward_light) {
    return 0.0;
}

vec3 shade_environment(Shading shading) {
    vec3 soft = shading.diffuse;
#ifdef SHEEN
    soft += shading.sheen * shading.sheen_reflected;
#endif
#ifdef PANORAMA
    // A rough surface's lobe leans from the mirror direction toward the normal (Lagarde and
    // de Rousiers, "Moving Frostbite to physically based rendering").
    float width = shading.roughness * shading.roughness;
    vec3 mirror = reflect(-shading.toward_eye, shading.normal);
    vec3 lobe = mix(shading.normal, mirror, (1.0 - width) * (sqrt(1.0 - width) + width));
    return soft * diffuse_environment(shading.normal) +
           shading.reflected * lighting.environment * blurred_environment(lobe, shading.roughness);
#else
    return lighting.environment * (soft + shading.reflected);
#endif
}

void add_light(inout Shading shading, vec3 toward_light, vec3 radiance, float visible) {
    shading.light += radiance * shade_light(shading, toward_light, visible);
}

void add_rim_light(inout Shading shading, vec3 toward_light, vec3 radiance) {
    shading.light += radiance * shade_rim_light(shading, toward_light);
}

void add_environment(inout Shading shading, float open) {
    shading.light += open * shade_environment(shading);
}

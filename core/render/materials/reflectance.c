// These integrate the lobes of shading.glsl, with the normal along Z.
#include "materials/reflectance.h"

enum { RINGS = 32, SPOKES = 8 };

static const float LEAST_ROUGHNESS = 0.045f, LEAST_SHEEN_ROUGHNESS = 0.2f;

static float masking_root(float cosine, float width) {
    return sqrtf(scrim_lerp(cosine * cosine, 1, width * width));
}

// The facets are picked as the eye sees them, from a spherical cap (Dupuy and Benyoub, "Sampling
// visible GGX normals with spherical caps"), which leaves a smooth weight of at most 1.
static ScrimVec2 integrate_facets(ScrimVec3 eye, float roughness, const ScrimVec2 *spokes) {
    float width = roughness * roughness, eye_root = masking_root(eye.z, width);
    ScrimVec3 stretched = scrim_vec3_normalize(scrim_vec3(eye.x * width, 0, eye.z), eye);
    ScrimVec2 sum = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        float height = scrim_lerp(1, -stretched.z, (ring + 0.5f) / RINGS);
        float radius = sqrtf(1 - height * height);
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            ScrimVec3 facet = scrim_vec3_normalize(
                scrim_vec3(width * (radius * spokes[spoke].x + stretched.x),
                           width * radius * spokes[spoke].y, height + stretched.z),
                eye);
            float along = scrim_vec3_dot(eye, facet);
            float lit = scrim_max(2 * along * facet.z - eye.z, 0);
            float weight =
                lit * (eye.z + eye_root) / (lit * eye_root + eye.z * masking_root(lit, width));
            float edge = 1 - along, fresnel = edge * edge * edge * edge * edge;
            sum.x += weight * (1 - fresnel) / (RINGS * SPOKES);
            sum.y += weight * fresnel / (RINGS * SPOKES);
        }
    }
    return sum;
}

// Over directions to the light, spread evenly over the hemisphere.
static float integrate_sheen(ScrimVec3 eye, float roughness, const ScrimVec2 *spokes) {
    float power = 1 / (roughness * roughness), sum = 0;
    for (int ring = 0; ring < RINGS; ring++) {
        float lit = (ring + 0.5f) / RINGS, radius = sqrtf(1 - lit * lit);
        float masking = 4 * (lit + eye.z - lit * eye.z);
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            ScrimVec3 halfway =
                scrim_vec3(eye.x + radius * spokes[spoke].x, radius * spokes[spoke].y, eye.z + lit);
            float sine_squared = 1 - halfway.z * halfway.z / scrim_vec3_dot(halfway, halfway);
            sum += (2 + power) * powf(sine_squared, power / 2) * lit / masking;
        }
    }
    return sum / (RINGS * SPOKES);
}

void scrim_reflectance_tabulate(ScrimVec4 *table) {
    // The lobes are the same on both sides of the eye's plane, so half a turn is enough.
    ScrimVec2 spokes[SPOKES];
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        float angle = (float)SCRIM_PI * (spoke + 0.5f) / SPOKES;
        spokes[spoke] = (ScrimVec2){cosf(angle), sinf(angle)};
    }
    for (int row = 0; row < SCRIM_REFLECTANCE_SIDE; row++) {
        float roughness = (float)row / (SCRIM_REFLECTANCE_SIDE - 1);
        for (int column = 0; column < SCRIM_REFLECTANCE_SIDE; column++) {
            float root = (float)column / (SCRIM_REFLECTANCE_SIDE - 1);
            float facing = scrim_max(root * root, 1e-3f);
            ScrimVec3 eye = {sqrtf(1 - facing * facing), 0, facing};
            ScrimVec2 facets = integrate_facets(eye, scrim_max(roughness, LEAST_ROUGHNESS), spokes);
            float sheen = integrate_sheen(eye, scrim_max(roughness, LEAST_SHEEN_ROUGHNESS), spokes);
            *table++ = (ScrimVec4){facets.x, facets.y, scrim_min(sheen, 1), 0};
        }
    }
}

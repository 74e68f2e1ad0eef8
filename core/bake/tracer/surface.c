// What a material is like at one spot.
#include "tracer/internal.h"

/// A blended surface is solid from here up, and clear below.
static const float SOLID_ALPHA = 0.5f;
/// A triangle's glow is judged at a few spots. One that seems dark is still picked this often.
static const float LEAST_GLOW = 0.002f;

static int wrap(float coordinate, int size, ScrimWrap mode) {
    float share = mode == SCRIM_WRAP_REPEAT ? coordinate - floorf(coordinate)
                  : mode == SCRIM_WRAP_MIRROR
                      ? 1 - fabsf(coordinate - 2 * floorf(coordinate / 2) - 1)
                      : coordinate;
    return (int)scrim_clamp(share * (float)size, 0, (float)size - 1);
}

static const uint32_t *corners_of(const ScrimMesh *mesh, int triangle) {
    return &mesh->indices[3 * (size_t)triangle];
}

static float weight_of(Spot spot, int corner) {
    return corner == 0 ? 1 - spot.u - spot.v : corner == 1 ? spot.u : spot.v;
}

/// Of a slot that holds sRGB.
static ScrimVec4 read_texel(const ScrimTracer *tracer, const Model *model, Spot spot,
                            ScrimTextureSlot slot) {
    const ScrimTexture *texture = &model->material->textures[slot];
    const ScrimImage *image = texture->image;
    if (!image) {
        return (ScrimVec4){1, 1, 1, 1};
    }
    const ScrimVec2 *uvs = model->mesh->uvs[texture->uv_set];
    ScrimVec2 place = texture->uv_origin;
    for (int corner = 0; uvs && corner < 3; corner++) {
        ScrimVec2 uv = uvs[corners_of(model->mesh, spot.triangle)[corner]];
        float weight = weight_of(spot, corner);
        place.x += weight * (uv.x * texture->u_axis.x + uv.y * texture->v_axis.x);
        place.y += weight * (uv.x * texture->u_axis.y + uv.y * texture->v_axis.y);
    }
    size_t row = (size_t)wrap(place.y, image->height, texture->wrap_v);
    const uint8_t *texel =
        &image->pixels[4 * (row * image->width + wrap(place.x, image->width, texture->wrap_u))];
    const float *linear = tracer->linear_of_srgb;
    return (ScrimVec4){linear[texel[0]], linear[texel[1]], linear[texel[2]], texel[3] / 255.0f};
}

static ScrimVec4 base_color(const ScrimTracer *tracer, const Model *model, Spot spot) {
    const ScrimMaterial *material = model->material;
    const ScrimVec4 *colors = model->mesh->colors;
    ScrimVec4 texel = read_texel(tracer, model, spot, SCRIM_TEXTURE_COLOR);
    ScrimVec4 tint = colors ? (ScrimVec4){0} : (ScrimVec4){1, 1, 1, 1};
    for (int corner = 0; colors && corner < 3; corner++) {
        ScrimVec4 color = colors[corners_of(model->mesh, spot.triangle)[corner]];
        float weight = weight_of(spot, corner);
        tint = (ScrimVec4){tint.x + weight * color.x, tint.y + weight * color.y,
                           tint.z + weight * color.z, tint.w + weight * color.w};
    }
    return (ScrimVec4){material->color.x * texel.x * tint.x, material->color.y * texel.y * tint.y,
                       material->color.z * texel.z * tint.z, material->alpha * texel.w * tint.w};
}

/// An unlit surface shows its colour whatever falls on it, which is to glow and reflect nothing.
static ScrimVec3 emission_at(const ScrimTracer *tracer, const Model *model, Spot spot) {
    const ScrimMaterial *material = model->material;
    if (material->unlit) {
        ScrimVec4 color = base_color(tracer, model, spot);
        return scrim_vec3(color.x, color.y, color.z);
    }
    if (brightness(material->emissive) <= 0) {
        return scrim_vec3(0, 0, 0);
    }
    ScrimVec4 texel = read_texel(tracer, model, spot, SCRIM_TEXTURE_EMISSIVE);
    return scrim_vec3_multiply(material->emissive, scrim_vec3(texel.x, texel.y, texel.z));
}

bool scrim_spot_is_hole(const ScrimTracer *tracer, Spot spot) {
    const Model *model = tracer->bodies[spot.body].model;
    ScrimAlphaMode mode = model->material->alpha_mode;
    float least = mode == SCRIM_ALPHA_MASK ? model->material->alpha_cutoff : SOLID_ALPHA;
    return mode != SCRIM_ALPHA_OPAQUE && base_color(tracer, model, spot).w < least;
}

ScrimVec3 scrim_body_facing(const Body *body, int triangle) {
    const ScrimVec3 *points = body->model->mesh->positions;
    const uint32_t *corners = corners_of(body->model->mesh, triangle);
    ScrimBasis basis = body->place.basis;
    ScrimVec3 facing = scrim_vec3_cross(
        scrim_basis_apply(basis, scrim_vec3_subtract(points[corners[1]], points[corners[0]])),
        scrim_basis_apply(basis, scrim_vec3_subtract(points[corners[2]], points[corners[0]])));
    return scrim_vec3_scale(facing, scrim_basis_determinant(basis) < 0 ? -0.5f : 0.5f);
}

ScrimSurfaceHit scrim_spot_describe(const ScrimTracer *tracer, Spot spot, ScrimVec3 direction) {
    const Body *body = &tracer->bodies[spot.body];
    const Model *model = body->model;
    const ScrimVec3 *points = model->mesh->positions;
    const uint32_t *corners = corners_of(model->mesh, spot.triangle);
    ScrimVec3 start = points[corners[0]];
    ScrimVec3 own = scrim_vec3_add_scaled(scrim_vec3_lerp(start, points[corners[1]], spot.u),
                                          scrim_vec3_subtract(points[corners[2]], start), spot.v);
    ScrimVec3 front = scrim_vec3_normalize(scrim_body_facing(body, spot.triangle),
                                           scrim_vec3_scale(direction, -1));
    bool is_behind = scrim_vec3_dot(front, direction) > 0;
    ScrimSurfaceHit hit = {.position = scrim_affine_apply(body->place, own),
                           .normal = scrim_vec3_scale(front, is_behind ? -1 : 1),
                           .instance = spot.body,
                           .triangle = spot.triangle,
                           .is_back = is_behind && !model->material->double_sided};
    if (hit.is_back) {
        return hit;
    }
    hit.emission = emission_at(tracer, model, spot);
    if (!model->material->unlit) {
        ScrimVec4 color = base_color(tracer, model, spot);
        hit.albedo = scrim_vec3(scrim_clamp(color.x, 0, 1), scrim_clamp(color.y, 0, 1),
                                scrim_clamp(color.z, 0, 1));
    }
    return hit;
}

static bool weigh_triangles(ScrimTracer *tracer, Model *model) {
    static const float SPOTS[][2] = {{0.33f, 0.33f}, {0.15f, 0.15f}, {0.7f, 0.15f}, {0.15f, 0.7f}};
    const ScrimMaterial *material = model->material;
    float most = brightness(material->unlit ? material->color : material->emissive);
    if (most <= 0) {
        return true;
    }
    if (!scrim_odds_create(&model->glow, model->mesh->index_count / 3, &tracer->arena)) {
        return false;
    }
    Body unmoved = {.model = model, .place = SCRIM_AFFINE_IDENTITY};
    for (int triangle = 0; triangle < model->glow.count; triangle++) {
        float glow = LEAST_GLOW * most;
        for (int index = 0; index < SCRIM_COUNT(SPOTS); index++) {
            Spot spot = {0, triangle, SPOTS[index][0], SPOTS[index][1]};
            glow += brightness(emission_at(tracer, model, spot));
        }
        float area = scrim_vec3_length(scrim_body_facing(&unmoved, triangle));
        scrim_odds_set(&model->glow, triangle, glow * area);
    }
    return true;
}

/// About how much larger it makes a surface.
static float growth_of(ScrimBasis basis) {
    return scrim_vec3_length(scrim_vec3_cross(basis.x, basis.y)) +
           scrim_vec3_length(scrim_vec3_cross(basis.y, basis.z)) +
           scrim_vec3_length(scrim_vec3_cross(basis.z, basis.x));
}

bool scrim_tracer_weigh_glow(ScrimTracer *tracer, Model *models, int model_count) {
    for (int index = 0; index < model_count; index++) {
        if (!weigh_triangles(tracer, &models[index])) {
            return false;
        }
    }
    if (!scrim_odds_create(&tracer->glow, tracer->body_count, &tracer->arena)) {
        return false;
    }
    for (int index = 0; index < tracer->body_count; index++) {
        const Body *body = &tracer->bodies[index];
        double glow = body->model ? scrim_odds_total(&body->model->glow) : 0;
        scrim_odds_set(&tracer->glow, index, glow * growth_of(body->place.basis));
    }
    return true;
}

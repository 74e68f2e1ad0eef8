// Pins that hold to a triangle of the skin by barycentric weights. Where several bones blend, as at
// a shoulder, no one bone's motion is the skin's, and a pin that followed one would sink or float.
#include "influence.h"

/// Below this sine of its corner a triangle has no normal. Its hold fades in up to three times
/// that.
static const float LEAST_SINE = 0.03f;

typedef struct Hold {
    int piece, vertices[3];
    float shares[3];
    ScrimVec3 spot, normal; ///< On the triangle at rest. A sliver has no normal.
    ScrimAffine unskins[3]; ///< From the model's space at rest back to each corner's mesh.
} Hold;

struct ScrimAdhesion {
    const Hold *holds;
};

static ScrimVec3 blend(const ScrimVec3 *corners, const float *shares) {
    ScrimVec3 sum = scrim_vec3_scale(corners[0], shares[0]);
    return scrim_vec3_add_scaled(scrim_vec3_add_scaled(sum, corners[1], shares[1]), corners[2],
                                 shares[2]);
}

/// The normal, and in `trust` from 0 to 1 how far it is from being a sliver.
static ScrimVec3 normal_of(const ScrimVec3 *corners, float *trust) {
    ScrimVec3 first = scrim_vec3_subtract(corners[1], corners[0]);
    ScrimVec3 second = scrim_vec3_subtract(corners[2], corners[0]);
    ScrimVec3 normal = scrim_vec3_cross(first, second);
    float longest = scrim_max(scrim_vec3_dot(first, first), scrim_vec3_dot(second, second));
    *trust =
        scrim_clamp((scrim_vec3_length(normal) / (longest + 1e-30f) / LEAST_SINE - 1) / 2, 0, 1);
    return scrim_vec3_normalize(normal, (ScrimVec3){0});
}

static void nearest_on_edges(const ScrimVec3 *corners, ScrimVec3 point, float *shares) {
    float least = INFINITY;
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        ScrimVec3 edge = scrim_vec3_subtract(corners[to], corners[from]);
        float along = scrim_vec3_dot(scrim_vec3_subtract(point, corners[from]), edge);
        along = scrim_clamp(along / (scrim_vec3_dot(edge, edge) + 1e-30f), 0, 1);
        float distance =
            scrim_vec3_distance(scrim_vec3_add_scaled(corners[from], edge, along), point);
        if (distance < least) {
            least = distance;
            shares[from] = 1 - along;
            shares[to] = along;
            shares[3 - from - to] = 0;
        }
    }
}

static void nearest_on_triangle(const ScrimVec3 *corners, ScrimVec3 point, float *shares) {
    ScrimVec3 normal = scrim_vec3_cross(scrim_vec3_subtract(corners[1], corners[0]),
                                        scrim_vec3_subtract(corners[2], corners[0]));
    float sum = 0;
    for (int corner = 0; corner < 3; corner++) {
        ScrimVec3 from = corners[(corner + 1) % 3], to = corners[(corner + 2) % 3];
        shares[corner] = scrim_vec3_dot(normal, scrim_vec3_cross(scrim_vec3_subtract(to, from),
                                                                 scrim_vec3_subtract(point, from)));
        sum += shares[corner];
    }
    if (!(shares[0] > 0 && shares[1] > 0 && shares[2] > 0)) {
        nearest_on_edges(corners, point, shares);
        return;
    }
    for (int corner = 0; corner < 3; corner++) {
        shares[corner] /= sum;
    }
}

typedef struct Baking {
    const ScrimPose *rest;
    const ScrimVec3 *points;
    int point_count;
    Hold *holds;
    float *distances;
} Baking;

static void offer_triangle(const Baking *baking, int piece, const uint32_t *vertices,
                           const ScrimVec3 *corners) {
    float size = scrim_max(scrim_vec3_distance(corners[0], corners[1]),
                           scrim_vec3_distance(corners[0], corners[2]));
    for (int point = 0; point < baking->point_count; point++) {
        if (scrim_vec3_distance(baking->points[point], corners[0]) - size >=
            baking->distances[point]) {
            continue;
        }
        Hold hold = {.piece = piece,
                     .vertices = {(int)vertices[0], (int)vertices[1], (int)vertices[2]}};
        nearest_on_triangle(corners, baking->points[point], hold.shares);
        hold.spot = blend(corners, hold.shares);
        float distance = scrim_vec3_distance(hold.spot, baking->points[point]), trust;
        if (distance < baking->distances[point]) {
            hold.normal = normal_of(corners, &trust);
            hold.normal = scrim_vec3_scale(hold.normal, trust > 0 ? 1.0f : 0.0f);
            baking->distances[point] = distance;
            baking->holds[point] = hold;
        }
    }
}

static bool offer_piece(const Baking *baking, int number, const bool *is_loose) {
    const ScrimModel *model = baking->rest->model;
    const ScrimPiece *piece = &model->pieces[number];
    ScrimVec3 *places = scrim_allocate((size_t)piece->mesh->vertex_count, sizeof *places);
    for (int vertex = 0; places && vertex < piece->mesh->vertex_count; vertex++) {
        places[vertex] = scrim_pose_vertex(baking->rest, piece, vertex);
    }
    for (int first = 0; places && first < piece->mesh->index_count; first += 3) {
        const uint32_t *at = &piece->mesh->indices[first];
        if (!is_loose || scrim_triangle_share(model, piece, first, is_loose) < 0.1f) {
            offer_triangle(baking, number, at,
                           (ScrimVec3[]){places[at[0]], places[at[1]], places[at[2]]});
        }
    }
    scrim_free(places);
    return places != NULL;
}

static bool bake(const Baking *baking, const bool *is_loose, ScrimError *error) {
    const ScrimModel *model = baking->rest->model;
    for (int point = 0; point < baking->point_count; point++) {
        baking->distances[point] = INFINITY;
    }
    for (int piece = 0; piece < model->piece_count; piece++) {
        if (!offer_piece(baking, piece, is_loose)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    for (int point = 0; point < baking->point_count; point++) {
        Hold *hold = &baking->holds[point];
        if (baking->distances[point] == INFINITY) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s has no skin for it to hold to",
                              model->path);
        }
        for (int corner = 0; corner < 3; corner++) {
            hold->unskins[corner] = scrim_affine_inverse(scrim_pose_vertex_move(
                baking->rest, &model->pieces[hold->piece], hold->vertices[corner]));
        }
    }
    return true;
}

const ScrimAdhesion *scrim_adhesion_bake(const ScrimModel *model, const bool *is_loose,
                                         const ScrimVec3 *points, int point_count,
                                         ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    Baking baking = {scrim_pose_create(model, &scratch), points, point_count,
                     SCRIM_NEW(arena, Hold, (size_t)point_count),
                     SCRIM_NEW(&scratch, float, (size_t)point_count)};
    ScrimAdhesion *adhesion = SCRIM_NEW(arena, ScrimAdhesion, 1);
    bool is_baked = ((adhesion && baking.rest && baking.holds && baking.distances) ||
                     SCRIM_FAIL_MEMORY(error)) &&
                    bake(&baking, is_loose, error);
    scrim_arena_free(&scratch);
    if (is_baked) {
        adhesion->holds = baking.holds;
    }
    return is_baked ? adhesion : NULL;
}

/// The corners' skin transforms give the turn, which is then swung to lie on the triangle as it is.
/// So a triangle that collapses falls back to them with no jump.
ScrimAffine scrim_adhesion_move(const ScrimAdhesion *adhesion, int point, const ScrimPose *pose) {
    const Hold *hold = &adhesion->holds[point];
    const ScrimPiece *piece = &pose->model->pieces[hold->piece];
    ScrimVec3 corners[3];
    ScrimAffine skin = {0};
    for (int corner = 0; corner < 3; corner++) {
        ScrimAffine move = scrim_pose_vertex_move(pose, piece, hold->vertices[corner]);
        skin = scrim_affine_add_scaled(skin, scrim_affine_multiply(move, hold->unskins[corner]),
                                       hold->shares[corner]);
        corners[corner] = scrim_pose_vertex(pose, piece, hold->vertices[corner]);
    }
    float trust;
    ScrimVec3 normal = normal_of(corners, &trust);
    ScrimVec3 carried =
        scrim_vec3_normalize(scrim_basis_apply(skin.basis, hold->normal), (ScrimVec3){0});
    // One that has folded right over is no guide either.
    trust *= scrim_clamp(4 * scrim_vec3_dot(carried, normal), 0, 1);
    if (trust > 0) {
        ScrimQuat swing =
            scrim_quat_slerp(SCRIM_QUAT_IDENTITY, scrim_quat_between(carried, normal), trust);
        skin.basis = scrim_basis_multiply(scrim_basis_make(swing, scrim_vec3(1, 1, 1)), skin.basis);
    }
    skin.origin = scrim_vec3_subtract(blend(corners, hold->shares),
                                      scrim_basis_apply(skin.basis, hold->spot));
    return skin;
}

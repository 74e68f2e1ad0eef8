// From a face's features to its skin: which islands are skin, where the ears are, and where drops
// gather.
#include "survey.h"

typedef struct Survey {
    Bust bust;
    Relief *relief;
    int face; ///< Its island.
    ScrimVec3 tone;
    ScrimSkinVertex *charted; ///< For each corner.
    ScrimHeadSurvey *head;
} Survey;

typedef struct Island {
    int corner_count, toned_count, eye_count;
    ScrimVec3 sum;
} Island;

/// What the relief shows at this place in face space, or NULL.
static const Sight *look_at(const Survey *survey, float x, float y) {
    ScrimVec3 point = scrim_affine_apply(survey->head->to_model, scrim_vec3(x, y, 0));
    const Sight *sight = scrim_relief_at(survey->relief, point.x, point.y);
    return isfinite(sight->z) ? sight : NULL;
}

static void take_swatches(Survey *survey) {
    ScrimHeadSurvey *head = survey->head;
    const ScrimFeatures *at = &head->features;
    const float heights[] = {at->cheek.y, at->nose.y - 0.008f, at->mouth.y};
    for (int index = 0; index < SCRIM_HEAD_SWATCHES; index++) {
        int side = index % 3 - 1, row = index / 3;
        float middle[] = {0.03f, 0.5f * at->nose.y, scrim_lerp(at->mouth.y, at->chin.y, 0.6f)};
        const Sight *sight = look_at(survey, (float)side * at->cheek.x * (1 - 0.1f * (float)row),
                                     side == 0 ? middle[row] : heights[row]);
        if (sight) {
            head->swatches[head->swatch_count++] = scrim_swatch_at(&survey->bust, sight);
        }
    }
    survey->tone = scrim_head_tone(head, survey->bust.model->pieces[head->piece].material);
}

/// Ears and a neck may be islands of their own. So are eyes and teeth, which lie within the face,
/// and hair, which lies above it; any of those may have the colour of the skin.
static bool is_skin(const Island *island, const ScrimFeatures *features) {
    ScrimVec3 middle = scrim_vec3_scale(island->sum, 1 / (float)island->corner_count);
    bool is_within = fabsf(middle.x) < 0.85f * features->side && middle.y > features->chin.y;
    return !is_within && middle.y < 0.02f && 2 * island->eye_count < island->corner_count &&
           4 * island->toned_count > island->corner_count;
}

static void find_skin(Survey *survey, Island *islands) {
    const Bust *bust = &survey->bust;
    for (int index = 0; index < bust->corner_count; index++) {
        const Corner *corner = &bust->corners[index];
        ScrimVec3 place = survey->charted[index].position;
        // A clothed body is judged by what is near the head.
        if (corner->is_used && !bust->is_ruled_out[corner->piece] && place.y > -0.25f &&
            fabsf(place.x) < 0.15f) {
            Island *island = &islands[corner->island];
            island->corner_count++;
            island->eye_count += corner->is_on_eye;
            island->toned_count += scrim_corner_has_tone(bust, corner, survey->tone);
            island->sum = scrim_vec3_add(island->sum, place);
        }
    }
    for (int index = 0; index < bust->corner_count; index++) {
        const Corner *corner = &bust->corners[index];
        const Island *island = &islands[corner->island];
        survey->charted[index].skin =
            (float)(corner->island == survey->face ||
                    (island->corner_count > 0 && is_skin(island, &survey->head->features)));
    }
}

/// Around the bare skin in a box, with both sides of the head folded onto +X.
static ScrimBounds bound_skin(const Survey *survey, ScrimBounds box) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int index = 0; index < survey->bust.corner_count; index++) {
        ScrimVec3 place = survey->charted[index].position;
        ScrimVec3 point = {fabsf(place.x), place.y, place.z};
        ScrimVec3 nearest = scrim_vec3_min(scrim_vec3_max(point, box.low), box.high);
        if (survey->charted[index].skin > 0 && scrim_vec3_distance(point, nearest) == 0 &&
            scrim_corner_has_tone(&survey->bust, &survey->bust.corners[index], survey->tone)) {
            bounds = scrim_bounds_include(bounds, point);
        }
    }
    return bounds;
}

/// The ears are what stands out furthest at their height. With none, the sides of the head serve.
static void find_ears(const Survey *survey) {
    ScrimFeatures *features = &survey->head->features;
    ScrimBounds band = {{0, features->mouth.y, -0.2f}, {0.16f, 0.015f, 0}};
    float tip = bound_skin(survey, band).high.x;
    features->ear = scrim_vec3(features->side, 0.4f * features->nose.y, -0.11f);
    if (!isfinite(tip)) {
        return;
    }
    band.low.x = tip - 0.007f;
    ScrimBounds rim = bound_skin(survey, band);
    ScrimBounds before = {{0, features->nose.y, rim.high.z + 0.012f}, {tip, 0, 0}};
    features->side = scrim_clamp(bound_skin(survey, before).high.x, tip - 0.02f, tip - 0.008f);
    features->ear = scrim_vec3(0.5f * (features->side + tip), features->ear.y,
                               scrim_bounds_centre(rim).z + 0.004f);
}

static ScrimHeadAnchor anchor_at(const Survey *survey, ScrimVec3 place) {
    const Bust *bust = &survey->bust;
    ScrimAffine to_model = survey->head->to_model;
    to_model.origin = scrim_affine_apply(to_model, place);
    const Corner *nearest = &bust->corners[survey->face];
    for (int index = 0; index < bust->corner_count; index++) {
        const Corner *corner = &bust->corners[index];
        if (corner->island == survey->face &&
            scrim_vec3_distance(corner->position, to_model.origin) <
                scrim_vec3_distance(nearest->position, to_model.origin)) {
            nearest = corner;
        }
    }
    ScrimAffine move =
        scrim_pose_vertex_move(bust->rest, &bust->model->pieces[nearest->piece], nearest->vertex);
    to_model.origin = scrim_vec3_subtract(to_model.origin, nearest->position);
    ScrimAffine back = {scrim_basis_inverse(move.basis), {0, 0, 0}};
    return (ScrimHeadAnchor){nearest->vertex, scrim_affine_multiply(back, to_model)};
}

ScrimAffine scrim_head_follow(const ScrimHeadSurvey *head, const ScrimHeadAnchor *anchor,
                              const ScrimPose *pose) {
    const ScrimPiece *piece = &pose->model->pieces[head->piece];
    ScrimAffine move = {scrim_pose_vertex_move(pose, piece, anchor->vertex).basis,
                        scrim_pose_vertex(pose, piece, anchor->vertex)};
    return scrim_affine_multiply(move, anchor->to_mesh);
}

/// A model whose head is far from any human size is not in metres, so its head sets the scale.
static float metres_in_unit(const ScrimHeadSurvey *head) {
    float unit = head->to_model.basis.x.x;
    return unit > 0.5f && unit < 2 ? unit : 1;
}

static bool chart_pieces(Survey *survey, ScrimSkinChart *charts, ScrimArena *arena) {
    const Bust *bust = &survey->bust;
    if (!(survey->charted = SCRIM_NEW(arena, ScrimSkinVertex, (size_t)bust->corner_count))) {
        return false;
    }
    ScrimAffine to_face = scrim_affine_inverse(survey->head->to_model);
    for (int index = 0; index < bust->corner_count; index++) {
        const Corner *corner = &bust->corners[index];
        survey->charted[index] = (ScrimSkinVertex){
            .position = scrim_affine_apply(to_face, corner->position), .normal = corner->normal};
    }
    for (int piece = 0; piece < bust->model->piece_count; piece++) {
        charts[piece] =
            (ScrimSkinChart){.id = scrim_unique_id(),
                             .vertex_count = bust->model->pieces[piece].mesh->vertex_count,
                             .vertices = survey->charted + bust->first_corners[piece],
                             .metres = metres_in_unit(survey->head)};
    }
    survey->head->charts = charts;
    return true;
}

static bool study_skin(Survey *survey, ScrimSkinChart *charts, ScrimArena *scratch) {
    const Bust *bust = &survey->bust;
    ScrimHeadSurvey *head = survey->head;
    Island *islands = SCRIM_NEW(scratch, Island, (size_t)bust->corner_count);
    if (!islands) {
        return false;
    }
    take_swatches(survey);
    find_skin(survey, islands);
    for (int corner = 0; corner < bust->corner_count; corner++) {
        charts[bust->corners[corner].piece].has_skin |= survey->charted[corner].skin > 0;
    }
    find_ears(survey);
    ScrimVec3 under_tip = {0, -0.007f, -0.003f};
    head->nose = anchor_at(survey, scrim_vec3_add(head->features.nose, under_tip));
    head->chin = anchor_at(survey, head->features.chin);
    return true;
}

static bool study(Survey *survey, const ScrimHumanoid *humanoid, ScrimArena *scratch,
                  ScrimArena *arena) {
    ScrimHeadSurvey *head = survey->head;
    *head = (ScrimHeadSurvey){.piece = -1, .to_model = SCRIM_AFFINE_IDENTITY};
    survey->face = scrim_find_face(survey->relief, &survey->bust, humanoid);
    if (survey->face != ANY_ISLAND) {
        head->piece = survey->bust.corners[survey->face].piece;
        scrim_find_features(survey->relief, &survey->bust, humanoid, head);
    }
    ScrimSkinChart *charts =
        SCRIM_NEW(arena, ScrimSkinChart, (size_t)survey->bust.model->piece_count);
    return charts && chart_pieces(survey, charts, arena) &&
           (head->piece < 0 || study_skin(survey, charts, scratch));
}

const ScrimHeadSurvey *scrim_head_survey(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                         ScrimArena *arena) {
    ScrimArena scratch = {0};
    Survey survey = {.relief = SCRIM_NEW(&scratch, Relief, 1),
                     .head = SCRIM_NEW(arena, ScrimHeadSurvey, 1)};
    bool is_done = survey.relief && survey.head &&
                   scrim_bust_gather(&survey.bust, model, humanoid, &scratch) &&
                   study(&survey, humanoid, &scratch, arena);
    scrim_arena_free(&scratch);
    return is_done ? survey.head : NULL;
}

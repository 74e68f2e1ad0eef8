#include "wearer.h"

static const ScrimGarment *cut(const Wearer *wearer, ScrimMeasures measures, ScrimArena *arena,
                               ScrimError *error) {
    ScrimFitting fitting = {.model = &wearer->dummy->model,
                            .humanoid = &wearer->dummy->humanoid,
                            .body = wearer->body,
                            .measures = measures};
    return wearer->pattern->cut(&fitting, arena, error);
}

bool wearer_cut(Wearer *wearer, ScrimMeasures measures, ScrimError *error) {
    wearer->garment = cut(wearer, measures, &wearer->dummy->model.arena, error);
    if (wearer->garment) {
        wearer->strands = wearer->garment->shape.strand_count;
        wearer->points = wearer->garment->shape.point_counts[0];
    }
    return wearer->garment;
}

bool wearer_cut_once(void *context, ScrimError *error) {
    ScrimArena arena = {0};
    bool made = cut(context, (ScrimMeasures){0}, &arena, error);
    scrim_arena_free(&arena);
    return made;
}

Wearer wearer_dress(DummyStyle style, const ScrimPattern *pattern) {
    ScrimError error;
    Dummy *dummy = dummy_create(style);
    Wearer wearer = {
        .dummy = dummy,
        .body = scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error),
        .pattern = pattern,
        .fabric = pattern->fabric,
        .wind = {.id = 1}};
    require(wearer.body && wearer_cut(&wearer, (ScrimMeasures){0}, &error));
    require(wearer.strands <= WEARER_MAX_STRANDS &&
            wearer.body->capsule_count <= WEARER_MAX_CAPSULES);
    return wearer;
}

void wearer_destroy(Wearer *wearer) {
    scrim_cloth_destroy(wearer->cloth);
    dummy_destroy(wearer->dummy);
}

static void find_colliders(const Wearer *wearer, ScrimClothCollider *colliders) {
    const ScrimBody *body = wearer->garment->body;
    for (int i = 0; i < body->capsule_count; i++) {
        ScrimAffine place = wearer->dummy->pose->globals[body->capsules[i].node];
        colliders[i] = (ScrimClothCollider){
            .id = (uint64_t)i + 1,
            .shape = scrim_shape_scaled(body->capsules[i].shape, scrim_basis_scale(place.basis)),
            .position = scrim_double3_offset((ScrimDouble3){0}, place.origin),
            .rotation = scrim_basis_rotation(place.basis),
            .escape = body->capsules[i].escape};
    }
}

void wearer_step(Wearer *wearer) {
    const ScrimGarment *garment = wearer->garment;
    ScrimClothCollider colliders[WEARER_MAX_CAPSULES];
    ScrimAffine moves[WEARER_MAX_STRANDS];
    find_colliders(wearer, colliders);
    scrim_garment_move_pins(garment, wearer->dummy->pose, moves);
    ScrimClothInput input = {
        .place = scrim_place_multiply(SCRIM_PLACE_IDENTITY, wearer_place(wearer)),
        .pin_moves = moves,
        .material = scrim_fabric(scrim_names_find(SCRIM_FABRIC_NAMES, wearer->fabric)).material,
        .gravity = {0, -9.81f, 0},
        .colliders = colliders,
        .collider_count = garment->body->capsule_count,
        .winds = &wearer->wind,
        .wind_count = 1};
    wearer->pattern->adjust(&input.material);
    ScrimError error;
    if (wearer->cloth) {
        require(scrim_cloth_step(wearer->cloth, &input, NULL, &error));
    } else {
        wearer->cloth = scrim_cloth_create(&garment->shape, &error);
        require(wearer->cloth && scrim_cloth_start(wearer->cloth, &input, 1, NULL, &error));
    }
    wearer->wind.age += 1.0 / SCRIM_TICKS_PER_SECOND;
}

ScrimAffine wearer_place(const Wearer *wearer) {
    return scrim_affine_multiply(wearer->dummy->pose->globals[wearer->garment->node],
                                 wearer->garment->offset);
}

ScrimVec3 wearer_rest_point(const Wearer *wearer, int strand, int index) {
    return scrim_affine_apply(wearer_place(wearer),
                              wearer->garment->shape.points[strand * wearer->points + index]);
}

ScrimVec3 wearer_moved_pin(const Wearer *wearer, int strand) {
    ScrimAffine moves[WEARER_MAX_STRANDS];
    scrim_garment_move_pins(wearer->garment, wearer->dummy->pose, moves);
    return scrim_affine_apply(scrim_affine_multiply(wearer_place(wearer), moves[strand]),
                              wearer->garment->shape.points[strand * wearer->points]);
}

ScrimVec3 wearer_point(const Wearer *wearer, int strand, int index) {
    return scrim_vec3_from_double3(scrim_cloth_point(wearer->cloth, strand, index));
}

ScrimVec3 *wearer_trim(const Wearer *wearer) {
    const ScrimMesh *mesh = wearer->garment->trim;
    ScrimAffine *joints = scrim_allocate(wearer->garment->trim_joint_count, sizeof *joints);
    ScrimVec3 *vertices = scrim_allocate(mesh->vertex_count, sizeof *vertices);
    require(joints && vertices);
    scrim_garment_skin_trim(wearer->garment, wearer->dummy->pose, joints);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const ScrimInfluences *influences = &mesh->influences[i];
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            ScrimVec3 moved =
                scrim_affine_apply(joints[influences->joints[slot]], mesh->positions[i]);
            vertices[i] = scrim_vec3_add_scaled(vertices[i], moved, influences->weights[slot]);
        }
        vertices[i] = scrim_affine_apply(wearer_place(wearer), vertices[i]);
    }
    scrim_free(joints);
    return vertices;
}

float wearer_width(const Wearer *wearer, int index) {
    int links = wearer->strands - (wearer->garment->shape.links != SCRIM_LINKS_RING);
    float width = 0;
    for (int strand = 0; strand < links; strand++) {
        width +=
            scrim_vec3_distance(wearer_rest_point(wearer, strand, index),
                                wearer_rest_point(wearer, (strand + 1) % wearer->strands, index));
    }
    return width;
}

float wearer_length(const Wearer *wearer, int strand) {
    float length = 0;
    for (int i = 1; i < wearer->points; i++) {
        length += scrim_vec3_distance(wearer_rest_point(wearer, strand, i - 1),
                                      wearer_rest_point(wearer, strand, i));
    }
    return length;
}

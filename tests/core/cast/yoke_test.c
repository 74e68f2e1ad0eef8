#include "dummy.h"

/// A dummy in a cape, and the cape's trim as it is drawn.
typedef struct Dressed {
    Dummy *dummy;
    const ScrimGarment *cape;
    ScrimVec3 *vertices; ///< In the model's space, as of the last `skin`.
} Dressed;

static Dressed dress(DummyStyle style) {
    ScrimError error;
    Dummy *dummy = dummy_create(style);
    ScrimArena *arena = &dummy->model.arena;
    const ScrimBody *body = scrim_body_fit(&dummy->model, &dummy->humanoid, arena, &error);
    require(body);
    const ScrimGarment *cape = SCRIM_CAPE.cut(
        &(ScrimFitting){&dummy->model, &dummy->humanoid, body, (ScrimMeasures){0}}, arena, &error);
    require(cape);
    ScrimVec3 *vertices = SCRIM_NEW(arena, ScrimVec3, cape->trim ? cape->trim->vertex_count : 1);
    require(vertices);
    return (Dressed){dummy, cape, vertices};
}

static ScrimAffine cloth_place(const Dressed *dressed) {
    return scrim_affine_multiply(dressed->dummy->pose->globals[dressed->cape->node],
                                 dressed->cape->offset);
}

static void skin(const Dressed *dressed) {
    const ScrimMesh *trim = dressed->cape->trim;
    ScrimAffine *joints =
        SCRIM_NEW(&dressed->dummy->model.arena, ScrimAffine, dressed->cape->trim_joint_count);
    require(trim && joints);
    scrim_garment_skin_trim(dressed->cape, dressed->dummy->pose, joints);
    for (int i = 0; i < trim->vertex_count; i++) {
        ScrimVec3 sum = {0};
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            int joint = trim->influences[i].joints[slot];
            require(joint < dressed->cape->trim_joint_count);
            sum = scrim_vec3_add_scaled(sum, scrim_affine_apply(joints[joint], trim->positions[i]),
                                        trim->influences[i].weights[slot]);
        }
        dressed->vertices[i] = scrim_affine_apply(cloth_place(dressed), sum);
    }
}

static float distance_to_trim(const Dressed *dressed, ScrimVec3 point) {
    float nearest = INFINITY;
    for (int i = 0; i < dressed->cape->trim->vertex_count; i++) {
        nearest = scrim_min(nearest, scrim_vec3_distance(dressed->vertices[i], point));
    }
    return nearest;
}

/// How high the trim is over a point, by its vertices within 4 mm of straight above or below.
static float cover_over(const Dressed *dressed, ScrimVec3 point) {
    float highest = -INFINITY;
    for (int i = 0; i < dressed->cape->trim->vertex_count; i++) {
        ScrimVec3 offset = scrim_vec3_subtract(dressed->vertices[i], point);
        highest = hypotf(offset.x, offset.z) < 0.004f ? scrim_max(highest, offset.y) : highest;
    }
    return highest;
}

TEST(a_yoke_lies_on_the_shoulders_and_its_collar_goes_round_the_neck) {
    const DummyStyle styles[] = {{.size = 1}, {.size = 40, .armature_scale = 0.01f, .yaw = 180}};
    for (int style = 0; style < SCRIM_COUNT(styles); style++) {
        Dressed dressed = dress(styles[style]);
        float size = styles[style].size;
        skin(&dressed);
        for (int i = 0; i < dressed.cape->trim->vertex_count; i += 7) {
            ScrimVec3 vertex = dressed.vertices[i];
            assert_at_most(dummy_skin_distance(dressed.dummy, vertex) / size, 0.05);
            // The neck is 5 cm in radius.
            assert_at_least(hypotf(vertex.x, vertex.z) / size, 0.048);
        }
        for (int hour = 0; hour < 12; hour++) {
            float angle = (float)SCRIM_PI * (float)hour / 6;
            ScrimVec3 neck = {0.05f * cosf(angle), 1.46f, 0.05f * sinf(angle)};
            assert_at_most(distance_to_trim(&dressed, scrim_vec3_scale(neck, size)) / size, 0.035);
        }
        dummy_destroy(dressed.dummy);
    }
}

TEST(the_seam_stays_closed_as_the_body_moves) {
    Dressed dressed = dress((DummyStyle){.plate = true});
    dummy_turn(dressed.dummy, "spine", scrim_vec3(1, 0, 0), 40);
    dummy_turn(dressed.dummy, "left_upper_arm", scrim_vec3(0, 1, 0), -60);
    dummy_turn(dressed.dummy, "right_upper_arm", scrim_vec3(0, 0, 1), 75);
    skin(&dressed);
    const ScrimClothShape *shape = &dressed.cape->shape;
    ScrimAffine *moves = SCRIM_NEW(&dressed.dummy->model.arena, ScrimAffine, shape->strand_count);
    require(moves);
    scrim_garment_move_pins(dressed.cape, dressed.dummy->pose, moves);
    for (int strand = 0; strand < shape->strand_count; strand++) {
        ScrimVec3 pin =
            scrim_affine_apply(moves[strand], shape->points[strand * shape->point_counts[0]]);
        pin = scrim_affine_apply(cloth_place(&dressed), pin);
        assert_at_most(distance_to_trim(&dressed, pin), 0.01);
        // The arms have turned, and the way that each strand leaves the seam has not.
        assert_vec3_near(moves[strand].basis.y, scrim_vec3(0, 1, 0), 1e-6);
    }
    dummy_destroy(dressed.dummy);
}

/// How far the plate's inner half sticks out through the trim, summed over its vertices.
static float plate_showing(const Dressed *dressed) {
    const ScrimModel *model = &dressed->dummy->model;
    const ScrimPiece *plate = &model->pieces[model->piece_count - 1];
    skin(dressed);
    int covered = 0;
    float showing = 0;
    for (int i = 0; i < plate->mesh->vertex_count; i++) {
        ScrimVec3 vertex = scrim_pose_vertex(dressed->dummy->pose, plate, i);
        float cover = cover_over(dressed, vertex);
        if (cover > -INFINITY && vertex.x < 0.17f) {
            showing += scrim_max(-cover, 0);
            covered++;
        }
    }
    assert_at_least(covered, 50);
    return showing;
}

TEST(the_yoke_covers_a_shoulder_plate_and_rises_as_it_swings) {
    Dressed dressed = dress((DummyStyle){.plate = true});
    assert_at_most(plate_showing(&dressed), 0);
    dummy_turn(dressed.dummy, "left_upper_arm", scrim_vec3(0, 0, 1), 50);
    float showing = plate_showing(&dressed);
    ScrimGarment unlifted = *dressed.cape;
    unlifted.bumps = NULL;
    dressed.cape = &unlifted;
    assert_at_most(showing / plate_showing(&dressed), 0.6);
    dummy_destroy(dressed.dummy);
}

TEST(a_body_with_no_neck_gets_a_cape_with_no_yoke) {
    Dressed dressed = dress((DummyStyle){.boxy = true});
    assert_null(dressed.cape->trim);
    const ScrimClothShape *shape = &dressed.cape->shape;
    ScrimVec3 pin = shape->points[shape->strand_count / 2 * shape->point_counts[0]];
    assert_near(scrim_affine_apply(cloth_place(&dressed), pin).z, -0.12, 0.015);
    dummy_destroy(dressed.dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_yoke_lies_on_the_shoulders_and_its_collar_goes_round_the_neck),
        cmocka_unit_test(the_seam_stays_closed_as_the_body_moves),
        cmocka_unit_test(the_yoke_covers_a_shoulder_plate_and_rises_as_it_swings),
        cmocka_unit_test(a_body_with_no_neck_gets_a_cape_with_no_yoke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

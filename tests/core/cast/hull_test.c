// The simplified skins of the torso and the head.
#include "dummy.h"

/// The dummy's pieces, in the order of its bones.
enum { SPINE = 1, CHEST, NECK, HEAD };

static const ScrimBody *fit(Dummy *dummy) {
    ScrimError error;
    const ScrimBody *body =
        scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error);
    require(body && body->torso && body->face);
    return body;
}

static ScrimShape posed(Dummy *dummy, const ScrimPatch *patch) {
    const ScrimGeometry *rest = patch->geometry;
    ScrimVec3 *points = SCRIM_NEW(&dummy->model.arena, ScrimVec3, rest->point_count);
    require(points);
    scrim_patch_pose(patch, dummy->pose, points);
    ScrimError error;
    const ScrimGeometry *geometry =
        scrim_geometry_mesh(points, rest->point_count, rest->triangles, rest->triangle_count,
                            &dummy->model.arena, &error);
    require(geometry);
    return (ScrimShape){.kind = SCRIM_SHAPE_MESH, .geometry = geometry};
}

/// How far the skin of a piece stands out of a hull, at worst.
static float barest(const Dummy *dummy, int piece, const ScrimShape *hull) {
    const ScrimPiece *skin = &dummy->model.pieces[piece];
    float worst = -INFINITY;
    for (int i = 0; i < skin->mesh->vertex_count; i += 2) {
        worst =
            scrim_max(worst, scrim_shape_distance(hull, scrim_pose_vertex(dummy->pose, skin, i)));
    }
    return worst;
}

static float volume_of(const ScrimGeometry *geometry) {
    float volume = 0;
    for (int i = 0; i < geometry->triangle_count; i++) {
        const int *corners = geometry->triangles[i].corners;
        const ScrimVec3 *points = geometry->points;
        volume += scrim_basis_determinant(
            (ScrimBasis){scrim_vec3_subtract(points[corners[0]], points[0]),
                         scrim_vec3_subtract(points[corners[1]], points[0]),
                         scrim_vec3_subtract(points[corners[2]], points[0])});
    }
    return volume / 6;
}

TEST(they_are_small_closed_meshes_that_lie_on_the_skin_of_any_body) {
    const DummyStyle styles[] = {{.size = 1, .build = 1},
                                 {.size = 0.05f, .build = 0.7f, .arm_drop = 70, .yaw = 180},
                                 {.size = 30, .build = 1.4f, .armature_scale = 0.01f}};
    for (int i = 0; i < SCRIM_COUNT(styles); i++) {
        Dummy *dummy = dummy_create(styles[i]);
        const ScrimBody *body = fit(dummy);
        float size = styles[i].size;
        ScrimShape torso = posed(dummy, body->torso), face = posed(dummy, body->face);
        assert_true(torso.geometry->is_closed && face.geometry->is_closed);
        assert_at_most(torso.geometry->triangle_count, 700);
        assert_at_most(face.geometry->triangle_count, 700);
        assert_at_least(volume_of(torso.geometry), 0);
        for (int piece = SPINE; piece <= NECK; piece++) {
            assert_at_most(barest(dummy, piece, &torso) / size, 0.008);
        }
        assert_at_most(barest(dummy, HEAD, &face) / size, 0.004);
        // The head is an ellipse across, whose area goes as 1 - y^4 up its height.
        double head = 1.6 * SCRIM_PI * 0.08 * 0.09 * 0.09 * styles[i].build * styles[i].build;
        assert_near(volume_of(body->face->geometry) / (head * size * size * size), 1, 0.06);
        for (int point = 0; point < torso.geometry->point_count; point += 3) {
            assert_at_most(dummy_skin_distance(dummy, torso.geometry->points[point]) / size, 0.035);
        }
        dummy_destroy(dummy);
    }
}

TEST(the_torso_bends_with_the_body) {
    Dummy *dummy = dummy_create((DummyStyle){.armature_scale = 0.01f});
    const ScrimBody *body = fit(dummy);
    ScrimShape upright = posed(dummy, body->torso);
    dummy_turn(dummy, "chest", scrim_vec3(1, 0, 0), 30);
    ScrimShape bent = posed(dummy, body->torso);
    assert_at_least(barest(dummy, NECK, &upright), 0.1);
    assert_at_most(barest(dummy, NECK, &bent), 0.008);
    assert_at_most(barest(dummy, CHEST, &bent), 0.012);
    dummy_destroy(dummy);
}

TEST(they_stand_for_the_capsules_of_the_trunk_and_the_head_alone) {
    Dummy *dummy = dummy_create((DummyStyle){0});
    const ScrimBody *body = fit(dummy);
    const int *nodes = dummy->humanoid.nodes;
    assert_true(body->is_covered[nodes[SCRIM_BONE_CHEST]] &&
                body->is_covered[nodes[SCRIM_BONE_HEAD]]);
    assert_true(body->is_covered[nodes[scrim_bone_on_side(SCRIM_BONE_SHOULDER, SCRIM_SIDE_RIGHT)]]);
    assert_false(body->is_covered[nodes[SCRIM_BONE_HIPS]] ||
                 body->is_covered[nodes[SCRIM_BONE_UPPER_ARM]]);
    dummy->model.piece_count = HEAD;
    ScrimError error;
    body = scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error);
    require(body);
    assert_true(body->torso && !body->face && !body->is_covered[nodes[SCRIM_BONE_HEAD]]);
    dummy_destroy(dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_are_small_closed_meshes_that_lie_on_the_skin_of_any_body),
        cmocka_unit_test(the_torso_bends_with_the_body),
        cmocka_unit_test(they_stand_for_the_capsules_of_the_trunk_and_the_head_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

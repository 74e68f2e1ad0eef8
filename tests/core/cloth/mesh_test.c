// Strands and sheets against meshes. Each mechanism's scene also runs with it switched off.
#include "body.h"

static const float RADIUS = 0.005f;
static const ScrimVec3 STILL = {0, 0, 0};

typedef struct Scene {
    Rig *rig;
    Body *body;
} Scene;

static Scene begin(unsigned disabled) {
    Scene scene = {rig_create(), body_create()};
    scene.rig->input.disabled = disabled | SCRIM_CLOTH_SLEEP;
    rig_set_stiffness(scene.rig, 1e-6f);
    return scene;
}

static void start(Scene scene, float warm_up_seconds) {
    body_place(scene.body, scene.rig, NULL);
    rig_start(scene.rig, warm_up_seconds);
}

static void end(Scene scene) {
    rig_destroy(scene.rig);
    body_destroy(scene.body);
}

static void add_level_strand(Scene scene) {
    rig_add_line(scene.rig, STILL, scrim_vec3(0, 0, SEGMENT), 13);
}

static void add_floor(Scene scene, float height, float size, int cells) {
    body_add_floor(scene.body, scrim_vec3(-size, height, -size), scrim_vec3(size, height, size),
                   cells, cells);
}

/// The least distance between a line and the mesh, less the radius, by the collision layer.
static float clearance(Scene scene, ScrimVec3 from, ScrimVec3 to) {
    ScrimShape shape = {.kind = SCRIM_SHAPE_MESH, .geometry = scene.body->geometry};
    float least = INFINITY;
    for (int step = 0; step <= 40; step++) {
        ScrimVec3 point = scrim_vec3_lerp(from, to, (float)step / 40);
        least = scrim_min(least, scrim_shape_distance(&shape, point) - RADIUS);
    }
    return least;
}

static float strand_clearance(Scene scene) {
    float least = INFINITY;
    for (int index = 1; index < scene.rig->counts[0]; index++) {
        least = scrim_min(least, clearance(scene, rig_point(scene.rig, 0, index - 1),
                                           rig_point(scene.rig, 0, index)));
    }
    return least;
}

TEST(a_strand_rests_on_triangles_of_any_size_anywhere_in_the_world) {
    const struct {
        float size, offset;
        int cells;
        double place;
    } floors[] = {{0.4f, 0, 99, 0}, {50, 0, 1, 0}, {2, 0, 9, 5000}, {2, 3000, 8, 0}};
    for (int index = 0; index < SCRIM_COUNT(floors); index++) {
        Scene scene = begin(0);
        float size = floors[index].size, offset = floors[index].offset;
        add_level_strand(scene);
        body_add_floor(scene.body, scrim_vec3(offset - size, -0.1f, -size),
                       scrim_vec3(offset + size, -0.1f, size), floors[index].cells,
                       floors[index].cells);
        scene.body->pose.place.origin.x = floors[index].place;
        scene.rig->input.place.origin.x = floors[index].place + offset;
        start(scene, 3);
        assert_at_most(body_run(scene.body, scene.rig, STILL, 20).speed, 0.002);
        assert_near(rig_tip(scene.rig, 0).y, RADIUS - 0.1, 0.0002);
        end(scene);
    }
}

TEST(a_mesh_holds_cloth_at_any_scale_and_when_it_is_stretched_or_mirrored) {
    const ScrimVec3 scales[] = {{0.01f, 0.01f, 0.01f}, {100, 100, 100}, {3, 1, 0.7f}, {-1, 1, 1}};
    for (int index = 0; index < SCRIM_COUNT(scales); index++) {
        Scene scene = begin(0);
        float scale = scales[index].y;
        add_level_strand(scene);
        add_floor(scene, 0.01f, 1, 20); // The strand starts behind it, so its side must be known.
        rig_set_stiffness(scene.rig, 1e-6f * scale * scale * scale * scale);
        scene.rig->input.gravity.y *= scale;
        scene.rig->input.place.basis =
            scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(scale, scale, scale));
        scene.body->pose.place.basis =
            scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), 0.4f), scales[index]);
        start(scene, 2);
        assert_at_most(body_run(scene.body, scene.rig, STILL, 20).speed / scale, 0.002);
        assert_near(rig_tip(scene.rig, 0).y / scale, RADIUS + 0.01, 0.0002);
        end(scene);
    }
}

static ScrimVec3 crease(float u, float v) {
    return scrim_vec3(0.2f * u - 0.1f, 0.3f * fabsf(u - 0.5f) - 0.1f, 0.6f * v - 0.1f);
}

static ScrimClothMeasure lie_in_crease(unsigned disabled) {
    Scene scene = begin(disabled);
    rig_add_line(scene.rig, scrim_vec3(0.01f, 0, 0), scrim_vec3(0, 0, SEGMENT), 13);
    body_add_chart(scene.body, crease, 8, 12);
    start(scene, 3);
    ScrimClothMeasure worst = body_run(scene.body, scene.rig, STILL, 30);
    end(scene);
    return worst;
}

TEST(a_strand_rests_in_a_crease) {
    ScrimClothMeasure worst = lie_in_crease(0);
    assert_at_most(worst.speed, 0.002);
    assert_at_most(worst.penetration, 0.0002);
    assert_at_least(lie_in_crease(SCRIM_CLOTH_CREASES).speed, 0.01);
}

static ScrimVec3 roof(float u, float v) {
    return scrim_vec3(0.4f * u - 0.2f, -0.02f - 0.6f * fabsf(v - 0.5f), 0.3f * v - 0.045f);
}

static float lie_over_ridge(unsigned disabled, bool is_sharp, float *speed) {
    Scene scene = begin(disabled);
    rig_add_line(scene.rig, STILL, scrim_vec3(0, 0, 0.07f), 6);
    if (is_sharp) {
        body_add_chart(scene.body, roof, 5, 6);
    } else {
        body_add_ball(scene.body, scrim_vec3(0, -0.06f, 0.1f), 0.05f, 11);
        scene.rig->input.material.friction = EVEN(1);
        scene.rig->input.material.bend_side = scene.rig->input.material.twist = EVEN(1e-2f);
    }
    start(scene, 5);
    *speed = body_run(scene.body, scene.rig, STILL, 30).speed;
    float least = strand_clearance(scene);
    end(scene);
    return least;
}

TEST(a_long_segment_rests_on_a_ridge_or_a_shoulder_between_its_points) {
    for (int is_sharp = 0; is_sharp < 2; is_sharp++) {
        float speed;
        assert_near(lie_over_ridge(0, is_sharp, &speed), 0, 0.0005);
        assert_at_most(speed, 0.003);
        assert_at_most(lie_over_ridge(SCRIM_CLOTH_RIDGES, is_sharp, &speed), -0.004);
    }
}

TEST(a_segment_that_starts_through_a_ridge_comes_off_it) {
    Scene scene = begin(0);
    rig_add_line(scene.rig, scrim_vec3(0, -0.035f, 0), scrim_vec3(0, 0, 0.07f), 4);
    body_add_chart(scene.body, roof, 5, 6);
    start(scene, 2);
    assert_near(strand_clearance(scene), 0, 0.0005);
    end(scene);
}

static ScrimVec3 keel(float u, float v) {
    return scrim_vec3(0.1f * u - 0.05f, -0.03f - 0.6f * fabsf(u - 0.5f), 0.6f * v - 0.1f);
}

static float straddle_ridge(unsigned disabled, float *speed) {
    Scene scene = begin(disabled);
    for (int side = -1; side <= 1; side += 2) {
        rig_add_line(scene.rig, scrim_vec3(0.03f * (float)side, 0, 0), scrim_vec3(0, 0, SEGMENT),
                     9);
    }
    scene.rig->shape.links = SCRIM_LINKS_SHEET;
    body_add_chart(scene.body, keel, 4, 7);
    start(scene, 4);
    *speed = body_run(scene.body, scene.rig, STILL, 30).speed;
    float height = (rig_tip(scene.rig, 0).y + rig_tip(scene.rig, 1).y) / 2;
    end(scene);
    return height;
}

TEST(links_rest_on_a_ridge_between_two_strands) {
    float speed;
    assert_near(straddle_ridge(0, &speed), RADIUS - 0.03, 0.001);
    assert_at_most(speed, 0.003);
    assert_at_most(straddle_ridge(SCRIM_CLOTH_RIDGES, &speed), -0.05);
}

/// A floor of small triangles slides from under a strand that has no friction.
static ScrimClothMeasure slide(unsigned disabled) {
    Scene scene = begin(disabled);
    add_level_strand(scene);
    scene.rig->input.material.friction = EVEN(0);
    body_add_floor(scene.body, scrim_vec3(-0.7f, -0.1f, -0.1f), scrim_vec3(0.1f, -0.1f, 0.5f), 80,
                   60);
    start(scene, 2);
    ScrimClothMeasure worst = body_run(scene.body, scene.rig, scrim_vec3(2, 0, 0), 15);
    end(scene);
    return worst;
}

TEST(a_point_walks_from_triangle_to_triangle_without_a_bump) {
    assert_at_most(slide(0).speed, 0.01);
    assert_at_least(slide(SCRIM_CLOTH_WALK).speed, 0.1);
}

TEST(a_point_crosses_the_seams_between_triangles_that_share_no_corners) {
    Scene scene = begin(0);
    add_level_strand(scene);
    scene.rig->input.material.friction = EVEN(0);
    for (int strip = 0; strip < 20; strip++) {
        float x = 0.1f - 0.04f * (float)strip, z = 0.01f * (float)strip;
        body_add_floor(scene.body, scrim_vec3(x - 0.04f, -0.1f, -0.1f - z),
                       scrim_vec3(x, -0.1f, 0.5f + z), 1, 3);
    }
    start(scene, 2);
    assert_at_most(body_run(scene.body, scene.rig, scrim_vec3(1, 0, 0), 30).penetration, 0.0005);
    assert_near(rig_tip(scene.rig, 0).y, RADIUS - 0.1, 0.001);
    end(scene);
}

TEST(friction_takes_a_strand_along_with_a_mesh_that_moves_or_bends) {
    for (int bends = 0; bends < 2; bends++) {
        Scene scene = begin(0);
        add_level_strand(scene);
        scene.rig->input.material.friction = EVEN(1);
        add_floor(scene, -0.05f, 1, 30);
        scene.body->pose.points = bends ? scene.body->points : NULL;
        start(scene, 2);
        float before = rig_tip(scene.rig, 0).x;
        body_run(scene.body, scene.rig, scrim_vec3(0.06f, 0, 0), 20);
        assert_near(rig_tip(scene.rig, 0).x - before, 0.02, 0.002);
        end(scene);
    }
}

static ScrimVec3 wall(float u, float v) {
    return scrim_vec3(2 * u - 1, 0.8f * (1 - v) - 0.95f, -0.2f);
}

/// How far ahead of a wall the tip of a hanging strand is, once the wall has rushed 0.1 m past it.
static float lead_over_wall(unsigned disabled, float speed, bool bends) {
    Scene scene = begin(disabled | SCRIM_CLOTH_RESCUE);
    rig_add_line(scene.rig, STILL, scrim_vec3(0, -SEGMENT, 0), 17);
    body_add_chart(scene.body, wall, 10, 10);
    if (bends) {
        // This part stays where it is, so the wall's travel is not the whole mesh's.
        add_floor(scene, -3, 1, 20);
        scene.body->pose.points = scene.body->points;
    }
    start(scene, 0.1f);
    int ticks = (int)ceilf(0.25f * SCRIM_TICKS_PER_SECOND / speed);
    float step = 0.25f / (float)ticks;
    for (int tick = 0; tick < ticks; tick++) {
        for (int index = 0; bends && index < scene.body->point_count; index++) {
            scene.body->points[index].z += scene.body->points[index].y > -2 ? step : 0;
        }
        scene.body->pose.place.origin.z += bends ? 0 : step;
        body_run(scene.body, scene.rig, STILL, 1);
    }
    float lead = rig_tip(scene.rig, 0).z - 0.05f;
    end(scene);
    return lead;
}

TEST(a_fast_mesh_does_not_pass_through_a_strand) {
    for (int bends = 0; bends < 2; bends++) {
        assert_at_least(lead_over_wall(0, 3, bends), 0);
        assert_at_least(lead_over_wall(0, 15, bends), 0);
    }
    assert_at_most(lead_over_wall(SCRIM_CLOTH_LOOKING_AHEAD, 15, false), -0.02);
}

TEST(a_whipping_strand_does_not_pass_through_a_mesh) {
    Scene scene = begin(0);
    rig_add_line(scene.rig, STILL, scrim_vec3(0, SEGMENT / 2, SEGMENT), 25);
    scene.rig->input.gravity.y = -100;
    add_floor(scene, -0.25f, 1, 40);
    start(scene, 0);
    assert_at_most(body_run(scene.body, scene.rig, STILL, 40).penetration, RADIUS / 2);
    end(scene);
}

static float start_behind(unsigned disabled, float *speed) {
    Scene scene = begin(disabled);
    rig_add_line(scene.rig, STILL, scrim_vec3(0, -0.003f, SEGMENT), 13);
    add_floor(scene, -0.015f, 1, 30);
    start(scene, 0);
    assert_near(scrim_cloth_measure(scene.rig->cloth).penetration, 0.021 + RADIUS, 1e-5);
    *speed = body_run(scene.body, scene.rig, STILL, 60).speed;
    float height = rig_tip(scene.rig, 0).y;
    end(scene);
    return height;
}

TEST(points_that_start_a_little_behind_come_out_gently) {
    float speed;
    assert_near(start_behind(0, &speed), RADIUS - 0.015, 0.0005);
    assert_at_most(speed, 0.6);
    assert_at_most(start_behind(SCRIM_CLOTH_RESCUE, &speed), -0.1);
}

TEST(a_strand_behind_an_open_mesh_is_not_drawn_through) {
    Scene scene = begin(0);
    rig_add_line(scene.rig, STILL, scrim_vec3(0, -SEGMENT, 0), 9);
    rig_add_line(scene.rig, scrim_vec3(0.3f, -0.2f, 0.05f), scrim_vec3(-SEGMENT, 0, 0), 9);
    add_floor(scene, 0.01f, 0.2f, 8);
    body_add_floor(scene.body, scrim_vec3(0, -0.19f, 0.02f), scrim_vec3(0.2f, -0.19f, 0.1f), 4, 4);
    start(scene, 0);
    assert_at_most(body_run(scene.body, scene.rig, STILL, 60).penetration, 0);
    assert_near(rig_tip(scene.rig, 0).y, -8 * SEGMENT, 0.0001);
    assert_at_most(rig_tip(scene.rig, 1).y, -0.35);
    end(scene);
}

TEST(a_strand_beyond_a_rim_hangs_straight) {
    Scene scene = begin(0);
    rig_add_line(scene.rig, scrim_vec3(0.206f, 0, 0), scrim_vec3(0, -SEGMENT, 0), 9);
    add_floor(scene, -0.117f, 0.2f, 8);
    start(scene, 1);
    assert_vec3_near(rig_tip(scene.rig, 0), scrim_vec3(0.206f, -8 * SEGMENT, 0), 0.0001);
    end(scene);
}

TEST(a_room_keeps_cloth_in_and_a_mesh_holds_it_from_behind_too) {
    for (int is_room = 0; is_room < 2; is_room++) {
        Scene scene = begin(0);
        add_level_strand(scene);
        if (is_room) {
            body_add_ball(scene.body, scrim_vec3(0, 9.9f, 0), -10, 40);
        } else {
            body_add_floor(scene.body, scrim_vec3(1, -0.1f, -1), scrim_vec3(-1, -0.1f, 1), 9, 9);
        }
        start(scene, 3);
        assert_at_most(body_run(scene.body, scene.rig, STILL, 20).speed, 0.002);
        assert_near(strand_clearance(scene), 0, 0.0003);
        assert_at_least(rig_tip(scene.rig, 0).y, -0.1);
        end(scene);
    }
}

TEST(a_pin_that_is_buried_in_a_mesh_does_not_shake_its_strand) {
    Scene scene = begin(0);
    rig_add_line(scene.rig, STILL, scrim_vec3(0, -SEGMENT, 0), 17);
    rig_set_stiffness(scene.rig, 1e-4f);
    body_add_ball(scene.body, scrim_vec3(0.06f, -0.06f, 0), 0.15f, 20);
    start(scene, 5);
    assert_at_most(body_run(scene.body, scene.rig, STILL, 30).speed, 0.003);
    assert_at_least(clearance(scene, rig_point(scene.rig, 0, 5), rig_point(scene.rig, 0, 6)),
                    -0.0005);
    end(scene);
}

TEST(a_strand_that_is_pinned_on_a_scalp_lies_calmly_along_it) {
    for (int trial = 0; trial < 4; trial++) {
        Scene scene = begin(0);
        rig_add_line(scene.rig, STILL, scrim_vec3(0, 0, SEGMENT), 13);
        float angle = 0.3f + 0.2f * (float)trial;
        ScrimVec3 down = {0, -(float)scrim_cos(angle), -(float)scrim_sin(angle)};
        body_add_ball(scene.body, scrim_vec3_scale(down, 0.1005f), 0.1f, 60);
        scene.rig->input.material.bend_side = scene.rig->input.material.twist = EVEN(1e-2f);
        start(scene, 5);
        assert_at_most(body_run(scene.body, scene.rig, STILL, 20).speed, 0.005);
        ScrimVec3 first = rig_point(scene.rig, 0, 1);
        assert_at_least(clearance(scene, scrim_vec3_scale(first, 0.25f), first), -0.0003);
        end(scene);
    }
}

TEST(cloth_sleeps_on_a_mesh_until_that_moves) {
    Scene scene = begin(0);
    scene.rig->input.disabled = 0;
    add_level_strand(scene);
    add_floor(scene, -0.1f, 1, 9);
    start(scene, 3);
    body_run(scene.body, scene.rig, STILL, 300);
    assert_true(scrim_cloth_is_asleep(scene.rig->cloth));
    assert_at_most(body_run(scene.body, scene.rig, scrim_vec3(0, 0.2f, 0), 5).penetration, 0.0005);
    assert_at_least(rig_tip(scene.rig, 0).y, -0.08);
    end(scene);
}

/// A head with a skin, two eyeballs that stand just out of it, and a mouth within.
static void add_head(Scene scene, ScrimVec3 centre) {
    body_add_ball(scene.body, centre, 0.1f, 24);
    scene.body->triangle_count -= 2 * 48 * 3; // The neck is open.
    body_add_ball(scene.body, scrim_vec3_add(centre, scrim_vec3(0.03f, 0.02f, 0.08f)), 0.015f, 8);
    body_add_ball(scene.body, scrim_vec3_add(centre, scrim_vec3(0, -0.03f, 0.06f)), -0.025f, 8);
}

TEST(hair_that_starts_in_a_mouth_or_an_eye_comes_out_of_a_face_and_is_held_in_a_mesh) {
    for (int is_face = 0; is_face < 2; is_face++) {
        Scene scene = begin(0);
        ScrimVec3 centre = {0, -0.1f, 0};
        rig_add_line(scene.rig, scrim_vec3(0, 0, 0.06f), scrim_vec3(0, -0.02f, 0), 10);
        rig_add_line(scene.rig, scrim_vec3(0.03f, 0, 0.07f), scrim_vec3(0, -0.02f, 0), 10);
        add_head(scene, centre);
        body_place(scene.body, scene.rig, is_face ? &centre : NULL);
        rig_start(scene.rig, 5);
        float least = INFINITY;
        for (int index = 0; index < 20; index++) {
            ScrimVec3 point = rig_point(scene.rig, index / 10, index % 10);
            least = scrim_min(least, scrim_vec3_distance(point, centre));
        }
        if (is_face) {
            assert_at_least(least, 0.1 + RADIUS - 0.001);
            assert_at_most(body_run(scene.body, scene.rig, STILL, 30).speed, 0.005);
        } else {
            assert_at_most(least, 0.09);
        }
        end(scene);
    }
}

/// The strand has come in through the neck, and so has crossed no triangle.
static float leave_head(unsigned disabled) {
    Scene scene = begin(disabled);
    ScrimVec3 centre = {0, 0.13f, 0};
    rig_add_line(scene.rig, STILL, scrim_vec3(0, 0.03f, 0.008f), 7);
    scene.rig->input.gravity.y = 0;
    add_head(scene, centre);
    body_place(scene.body, scene.rig, &centre);
    rig_start(scene.rig, 1);
    float distance = scrim_vec3_distance(rig_tip(scene.rig, 0), centre);
    end(scene);
    return distance;
}

TEST(a_face_knows_its_inside_by_the_cube_map) {
    assert_at_least(leave_head(0), 0.1);
    assert_at_most(leave_head(SCRIM_CLOTH_CUBE_MAP), 0.08);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strand_rests_on_triangles_of_any_size_anywhere_in_the_world),
        cmocka_unit_test(a_mesh_holds_cloth_at_any_scale_and_when_it_is_stretched_or_mirrored),
        cmocka_unit_test(a_strand_rests_in_a_crease),
        cmocka_unit_test(a_long_segment_rests_on_a_ridge_or_a_shoulder_between_its_points),
        cmocka_unit_test(a_segment_that_starts_through_a_ridge_comes_off_it),
        cmocka_unit_test(links_rest_on_a_ridge_between_two_strands),
        cmocka_unit_test(a_point_walks_from_triangle_to_triangle_without_a_bump),
        cmocka_unit_test(a_point_crosses_the_seams_between_triangles_that_share_no_corners),
        cmocka_unit_test(friction_takes_a_strand_along_with_a_mesh_that_moves_or_bends),
        cmocka_unit_test(a_fast_mesh_does_not_pass_through_a_strand),
        cmocka_unit_test(a_whipping_strand_does_not_pass_through_a_mesh),
        cmocka_unit_test(points_that_start_a_little_behind_come_out_gently),
        cmocka_unit_test(a_strand_behind_an_open_mesh_is_not_drawn_through),
        cmocka_unit_test(a_strand_beyond_a_rim_hangs_straight),
        cmocka_unit_test(a_room_keeps_cloth_in_and_a_mesh_holds_it_from_behind_too),
        cmocka_unit_test(a_pin_that_is_buried_in_a_mesh_does_not_shake_its_strand),
        cmocka_unit_test(a_strand_that_is_pinned_on_a_scalp_lies_calmly_along_it),
        cmocka_unit_test(cloth_sleeps_on_a_mesh_until_that_moves),
        cmocka_unit_test(
            hair_that_starts_in_a_mouth_or_an_eye_comes_out_of_a_face_and_is_held_in_a_mesh),
        cmocka_unit_test(a_face_knows_its_inside_by_the_cube_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

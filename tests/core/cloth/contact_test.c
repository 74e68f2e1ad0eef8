// Strands against solids.
#include "rig.h"

static const float RADIUS = 0.005f;

static Rig *create_hanging(void) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, -SEGMENT, 0), 17);
    return rig;
}

static Rig *create_level(void) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, SEGMENT), 17);
    rig_set_stiffness(rig, 1e-6f);
    return rig;
}

/// From the surface of a strand to that of a collider, by sampling each segment.
static float clearance(const Rig *rig, const ScrimClothCollider *collider) {
    ScrimVec3 centre = scrim_double3_relative(collider->position, rig->input.place.origin);
    float least = INFINITY;
    for (int index = 1; index < rig->counts[0]; index++) {
        for (int step = 1; step <= 50; step++) {
            ScrimVec3 point = scrim_vec3_lerp(rig_point(rig, 0, index - 1),
                                              rig_point(rig, 0, index), (float)step / 50);
            point = scrim_quat_rotate(scrim_quat_inverse(collider->rotation),
                                      scrim_vec3_subtract(point, centre));
            least = scrim_min(least, scrim_shape_distance(&collider->shape, point) - RADIUS);
        }
    }
    return least;
}

TEST(a_strand_comes_to_rest_on_each_kind_of_solid_anywhere_in_the_world) {
    const ScrimShape shapes[] = {sphere_shape(0.12f),
                                 capsule_shape(scrim_vec3(-1, 0, 0), scrim_vec3(1, 0, 0), 0.1f),
                                 box_shape(1, 0.15f, 0.2f), plane_shape(scrim_vec3(0, 1, 0))};
    for (int variant = 0; variant < 2 * SCRIM_COUNT(shapes); variant++) {
        Rig *rig = create_level();
        double far = variant % 2 ? 5000 : 0;
        rig->input.place.origin = (ScrimDouble3){far, 0, far};
        ScrimClothCollider *solid = rig_add_collider(rig, shapes[variant / 2], scrim_vec3(0, 0, 0));
        solid->position = (ScrimDouble3){far, -0.15, far + 0.15};
        solid->rotation = scrim_quat_from_axis(scrim_vec3(1, 0, 0), 0.3);
        rig_start(rig, 0);
        assert_at_most(rig_worst(rig, 600).penetration, 0.001);
        assert_near(clearance(rig, solid), 0, 0.0002);
        assert_at_least(rig_tip(rig, 0).z, 0.15);
        assert_at_most(rig_worst(rig, 30).speed, 0.003);
        rig_destroy(rig);
    }
}

TEST(a_segment_catches_on_a_bar_that_would_pass_between_its_points) {
    const ScrimShape bars[] = {capsule_shape(scrim_vec3(-1, 0, 0), scrim_vec3(1, 0, 0), 0.01f),
                               box_shape(1, 0.02f, 0.02f)};
    for (int index = 0; index < SCRIM_COUNT(bars); index++) {
        Rig *rig = rig_create();
        rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, 0.2f), 3);
        rig_add_collider(rig, bars[index], scrim_vec3(0, -0.05f, 0.32f));
        rig_set_stiffness(rig, 0.01f);
        rig_start(rig, 5);
        assert_near(clearance(rig, rig->colliders), 0, 0.0005);
        assert_at_least(rig_tip(rig, 0).y, -0.07);
        rig_destroy(rig);
    }
}

/// The strand lies across a slope, so that its pin does not hold it up.
static float slide(float friction, float slope, int ticks) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, 0.1f), 33);
    rig_set_stiffness(rig, 1e-8f);
    rig_add_collider(rig, plane_shape(scrim_vec3(0, 1, 0)), scrim_vec3(0, -RADIUS, 0));
    rig->input.material.friction = EVEN(friction);
    rig->input.material.damping = EVEN(0);
    rig_start(rig, 0.2f);
    rig->input.gravity.x = GRAVITY * slope;
    rig_run(rig, ticks);
    float distance = rig_tip(rig, 0).x;
    rig_destroy(rig);
    return distance;
}

TEST(friction_holds_up_to_its_angle_and_then_slides_by_coulombs_law) {
    const float frictions[] = {0.2f, 0.5f, 1};
    for (int index = 0; index < SCRIM_COUNT(frictions); index++) {
        float friction = frictions[index];
        assert_at_most(slide(friction, 0.9f * friction, 30), 0.0005);
        assert_at_least(slide(friction, 1.1f * friction, 30), 0.005);
        float slope = friction + 0.2f;
        float second_difference = slide(friction, slope, 30) - 2 * slide(friction, slope, 24) +
                                  slide(friction, slope, 18);
        assert_near(second_difference / (0.1 * 0.1) / (0.2 * GRAVITY), 1, 0.1);
    }
}

TEST(a_turning_floor_takes_a_strand_round_by_friction) {
    for (int variant = 0; variant < 4; variant++) {
        bool rough = variant & 1;
        Rig *rig = create_level();
        rig_set_stiffness(rig, 1e-8f);
        ScrimClothCollider *floor =
            variant & 2
                ? rig_add_collider(rig, box_shape(2, 1, 2), scrim_vec3(0, -0.5f - RADIUS, 0))
                : rig_add_collider(rig, plane_shape(scrim_vec3(0, 1, 0)),
                                   scrim_vec3(0, -RADIUS, 0));
        rig->input.material.friction = EVEN(rough ? 1 : 0);
        rig_start(rig, 0.2f);
        for (int tick = 1; tick <= 120; tick++) {
            floor->rotation = scrim_quat_from_axis(scrim_vec3(0, 1, 0), 0.5 * pow(tick / 120.0, 2));
            rig_run(rig, 1);
        }
        assert_near(scrim_atan2(rig_tip(rig, 0).x, rig_tip(rig, 0).z), rough ? 0.5 : 0, 0.01);
        rig_destroy(rig);
    }
}

/// Gives how far the middle of a hanging strand is pushed by a solid that crosses it.
static float strike(ScrimShape shape, float speed, bool teleported) {
    Rig *rig = create_hanging();
    ScrimClothCollider *solid = rig_add_collider(rig, shape, scrim_vec3(-0.85f, -0.25f, 0));
    solid->teleported = teleported;
    rig_start(rig, 0);
    float pushed = 0;
    while (solid->position.x < 0.15) {
        solid->position.x = fmin(solid->position.x + speed / SCRIM_TICKS_PER_SECOND, 0.15);
        rig_run(rig, 1);
        pushed = scrim_max(pushed, rig_point(rig, 0, 8).x);
    }
    rig_destroy(rig);
    return pushed;
}

TEST(nothing_tunnels_however_fast_it_comes) {
    const ScrimShape shapes[] = {sphere_shape(0.02f),
                                 capsule_shape(scrim_vec3(0, 0, -1), scrim_vec3(0, 0, 1), 0.01f),
                                 box_shape(0.004f, 0.2f, 1)};
    const float speeds[] = {1, 5, 20, 60};
    for (int shape = 0; shape < SCRIM_COUNT(shapes); shape++) {
        for (int speed = 0; speed < SCRIM_COUNT(speeds); speed++) {
            assert_at_least(strike(shapes[shape], speeds[speed], false), 0.08);
        }
        assert_at_most(strike(shapes[shape], 60, true), 1e-5);
    }
}

TEST(a_collider_is_known_by_its_id_and_not_by_its_place_in_the_list) {
    Rig *rig = create_hanging();
    rig_add_collider(rig, sphere_shape(0.05f), scrim_vec3(-0.2f, -0.25f, 0));
    rig_add_collider(rig, sphere_shape(0.05f), scrim_vec3(0.2f, -0.25f, 0));
    rig_start(rig, 0);
    ScrimClothCollider first = rig->colliders[0];
    rig->colliders[0] = rig->colliders[1];
    rig->colliders[1] = first;
    assert_at_most(rig_worst(rig, 2).speed, 1e-3);
    rig->colliders[0].id = first.id;
    rig->input.collider_count = 1;
    assert_at_least(rig_worst(rig, 1).speed, 1);
    rig_destroy(rig);
}

TEST(a_solid_that_grows_or_rises_stays_under_the_strand) {
    for (int kind = 0; kind < 3; kind++) {
        Rig *rig = create_level();
        const ScrimShape shapes[] = {
            capsule_shape(scrim_vec3(-1, -0.2f, 0.25f), scrim_vec3(1, -0.2f, 0.25f), 0.1f),
            box_shape(1, 0.1f, 1), plane_shape(scrim_vec3(0, 1, 0))};
        ScrimClothCollider *solid = rig_add_collider(rig, shapes[kind], scrim_vec3(0, 0, 0));
        solid->position.y = kind ? -0.25 : 0;
        rig_start(rig, 2);
        for (int tick = 0; tick < 4; tick++) {
            solid->shape.radius += 0.03f;
            solid->shape.size.y += 0.06f;
            solid->position.y += kind == 2 ? 0.03 : 0;
            assert_at_most(rig_worst(rig, 1).penetration, 0.002);
        }
        rig_destroy(rig);
    }
}

TEST(a_strand_that_starts_inside_a_solid_comes_out_and_rests) {
    Rig *rig = create_hanging();
    rig_add_collider(rig, sphere_shape(0.1f), scrim_vec3(0.03f, -0.24f, 0));
    rig_start(rig, 0);
    assert_near(scrim_cloth_measure(rig->cloth).penetration, 0.1 + RADIUS - 0.03, 1e-5);
    rig_run(rig, 30);
    assert_at_most(rig_worst(rig, 600).penetration, 0.001);
    assert_at_most(rig_worst(rig, 30).speed, 0.003);
    rig_destroy(rig);
}

TEST(a_pin_that_is_buried_in_a_solid_does_not_shake_its_strand) {
    Rig *rig = create_hanging();
    rig_add_collider(rig, sphere_shape(0.15f), scrim_vec3(0.06f, -0.06f, 0));
    rig_start(rig, 5);
    assert_at_most(rig_worst(rig, 60).speed, 0.003);
    rig_destroy(rig);
}

TEST(a_stiff_strand_that_was_pressed_onto_a_floor_springs_off_it) {
    Rig *rig = rig_create();
    float sag = rig_add_beam(rig, 16);
    rig_add_collider(rig, plane_shape(scrim_vec3(0, 1, 0)), scrim_vec3(0, -2 * sag, 0));
    rig->input.gravity.y *= 4;
    rig_start(rig, 3);
    assert_near(rig_tip(rig, 0).y, 0.005 - 2 * sag, 0.001);
    rig->input.gravity.y /= 4;
    rig_run(rig, 240);
    assert_near(rig_tip(rig, 0).y, -sag, 0.001);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strand_comes_to_rest_on_each_kind_of_solid_anywhere_in_the_world),
        cmocka_unit_test(a_segment_catches_on_a_bar_that_would_pass_between_its_points),
        cmocka_unit_test(friction_holds_up_to_its_angle_and_then_slides_by_coulombs_law),
        cmocka_unit_test(a_turning_floor_takes_a_strand_round_by_friction),
        cmocka_unit_test(nothing_tunnels_however_fast_it_comes),
        cmocka_unit_test(a_collider_is_known_by_its_id_and_not_by_its_place_in_the_list),
        cmocka_unit_test(a_solid_that_grows_or_rises_stays_under_the_strand),
        cmocka_unit_test(a_strand_that_starts_inside_a_solid_comes_out_and_rests),
        cmocka_unit_test(a_pin_that_is_buried_in_a_solid_does_not_shake_its_strand),
        cmocka_unit_test(a_stiff_strand_that_was_pressed_onto_a_floor_springs_off_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

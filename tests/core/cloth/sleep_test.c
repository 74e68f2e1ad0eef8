// The choice of substeps, sleep, and the reset of a cloth that diverges.
#include "rig.h"

#include <stdlib.h>

static Rig *create_skirt(int substeps) {
    Rig *rig = rig_create();
    rig_add_skirt(rig, 9, 8, 0.15f);
    rig_set_stiffness(rig, 1e-3f);
    rig->input.substeps = substeps;
    rig->input.material.drag = EVEN(1);
    rig_add_collider(rig, sphere_shape(0.05f), scrim_vec3(0, -0.1f, 0));
    rig_add_collider(rig, sphere_shape(0.05f), scrim_vec3(0, -5, 0));
    rig_add_wind(rig, scrim_vec3(0.2f, 0, 0), 0);
    return rig;
}

/// The same tick from the same state, with this many substeps.
static uint64_t hash_after_tick(Rig *rig, const void *snapshot, int substeps) {
    scrim_cloth_restore(rig->cloth, snapshot);
    rig->input.substeps = substeps;
    rig_run(rig, 1);
    return scrim_cloth_hash(rig->cloth, 0);
}

/// Takes a tick, and gives the substeps that it chose.
static int choice(Rig *rig) {
    void *snapshot = malloc(scrim_cloth_snapshot_size(rig->cloth));
    require(snapshot);
    scrim_cloth_save(rig->cloth, snapshot);
    uint64_t four = hash_after_tick(rig, snapshot, 4), five = hash_after_tick(rig, snapshot, 5);
    uint64_t chosen = hash_after_tick(rig, snapshot, 0);
    free(snapshot);
    return chosen == four ? 4 : chosen == five ? 5 : 0;
}

TEST(a_cloth_takes_five_substeps_only_while_it_moves_briskly) {
    Rig *rig = create_skirt(0);
    rig_start(rig, 1);
    const struct {
        double speed;
        int ticks, substeps;
    } stages[] = {{0, 5, 4}, {0.3, 5, 4}, {2, 0, 5}, {0.7, 60, 5}, {0, 60, 4}};
    for (int stage = 0; stage < SCRIM_COUNT(stages); stage++) {
        for (int tick = 0; tick <= stages[stage].ticks; tick++) {
            rig->input.place.origin.x += stages[stage].speed / 60;
            int chosen = choice(rig);
            assert_true(tick < stages[stage].ticks || chosen == stages[stage].substeps);
        }
    }
    rig_destroy(rig);
}

TEST(a_change_of_substeps_gives_no_jolt) {
    Rig *steady = create_skirt(5), *changing = create_skirt(5);
    rig_start(steady, 0);
    rig_start(changing, 0);
    for (int tick = 0; tick < 480; tick++) {
        changing->input.substeps = 4 + tick / 7 % 2;
        rig_run(steady, 1);
        rig_run(changing, 1);
        assert_vec3_near(rig_tip(changing, 0), rig_tip(steady, 0), 0.001);
        assert_at_most(tick > 400 ? scrim_cloth_measure(changing->cloth).speed : 0, 0.002);
    }
    rig_destroy(steady);
    rig_destroy(changing);
}

static void disturb(Rig *rig, int way) {
    static ScrimAffine moves[9];
    for (int strand = 0; strand < SCRIM_COUNT(moves); strand++) {
        moves[strand] = SCRIM_AFFINE_IDENTITY;
        moves[strand].origin.y = strand == 0 ? 0.01f : 0;
    }
    rig->input.place.origin.x = way == 0 ? 0.01 : 0;
    rig->input.pin_moves = way == 1 ? moves : NULL;
    rig->input.material.bend.root *= way == 2 ? 10 : 1;
    rig->input.gravity.x = way == 3 ? 1 : 0;
    rig->winds[0].turbulence = way == 4 ? 1 : 0;
    rig->colliders[0].position.z = way == 5 ? 0.13 : 0;
    rig->input.collider_count = way == 6 ? 0 : 2;
}

TEST(still_cloth_sleeps_and_wakes_to_any_change_as_if_it_had_not_slept) {
    for (int way = 0; way <= 6; way++) {
        Rig *rigs[] = {create_skirt(0), create_skirt(0)};
        rigs[1]->input.disabled = SCRIM_CLOTH_SLEEP;
        for (int index = 0; index < 2; index++) {
            rig_start(rigs[index], 2);
            rig_run(rigs[index], 300);
            rigs[index]->colliders[1].position.x = 1; // Out of reach.
            rig_run(rigs[index], 1);
            assert_int_equal(scrim_cloth_is_asleep(rigs[index]->cloth), index == 0);
            disturb(rigs[index], way);
        }
        for (int tick = 0; tick < 10; tick++) {
            rig_run(rigs[0], 1);
            rig_run(rigs[1], 1);
            assert_false(scrim_cloth_is_asleep(rigs[0]->cloth));
            assert_vec3_near(rig_tip(rigs[0], 0), rig_tip(rigs[1], 0), 1e-4);
        }
        rig_destroy(rigs[0]);
        rig_destroy(rigs[1]);
    }
}

TEST(a_group_sleeps_and_wakes_together) {
    Rig *first = create_skirt(0), *second = create_skirt(0);
    rig_start(first, 2);
    rig_start(second, 2);
    ScrimClothPart parts[] = {{first->cloth, &first->input, 300},
                              {second->cloth, &second->input, 300}};
    ScrimClothGroup group = {.parts = parts, .part_count = 2};
    ScrimError error;
    int failed;
    assert_true(scrim_cloth_step_group(&group, NULL, &failed, &error));
    assert_true(scrim_cloth_is_asleep(first->cloth));
    parts[0].ticks = parts[1].ticks = 1;
    second->input.gravity.x = 1;
    assert_true(scrim_cloth_step_group(&group, NULL, &failed, &error));
    assert_false(scrim_cloth_is_asleep(first->cloth));
    rig_destroy(first);
    rig_destroy(second);
}

TEST(a_slow_creep_is_not_frozen) {
    Rig *rig = rig_create();
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, SEGMENT), 9);
    rig_set_stiffness(rig, 0);
    // It sinks at gravity over damping, which is 0.2 mm/s.
    rig->input.material.damping = EVEN(GRAVITY / 2e-4f);
    rig_start(rig, 0);
    rig_run(rig, 600);
    assert_near(rig_tip(rig, 0).y, -0.002, 0.0002);
    // A place that creeps far more slowly keeps it awake too.
    rig->input.gravity.y = 0;
    for (int tick = 0; tick < 120; tick++) {
        rig->input.place.origin.x += 1e-9;
        rig_run(rig, 1);
        assert_false(scrim_cloth_is_asleep(rig->cloth));
    }
    rig_destroy(rig);
}

TEST(a_restored_cloth_falls_asleep_on_the_same_tick) {
    Rig *rig = create_skirt(0);
    rig_start(rig, 5);
    rig_run(rig, 30);
    void *snapshot = malloc(scrim_cloth_snapshot_size(rig->cloth));
    require(snapshot);
    scrim_cloth_save(rig->cloth, snapshot);
    rig_run(rig, 300);
    assert_true(scrim_cloth_is_asleep(rig->cloth));
    uint64_t future = scrim_cloth_hash(rig->cloth, 0);
    scrim_cloth_restore(rig->cloth, snapshot);
    assert_false(scrim_cloth_is_asleep(rig->cloth));
    rig_run(rig, 300);
    assert_int_equal(scrim_cloth_hash(rig->cloth, 0), future);
    free(snapshot);
    rig_destroy(rig);
}

TEST(a_cloth_that_diverges_is_put_back_at_rest_and_counts_it) {
    for (unsigned disabled = 0; disabled <= SCRIM_CLOTH_RESET; disabled += SCRIM_CLOTH_RESET) {
        Rig *rig = create_skirt(5);
        rig->input.disabled = disabled;
        rig_start(rig, 0);
        void *snapshot = malloc(scrim_cloth_snapshot_size(rig->cloth));
        require(snapshot);
        scrim_cloth_save(rig->cloth, snapshot);
        rig->input.material.lift = EVEN(1000);
        rig->winds[0].velocity.x = 200;
        rig->winds[0].turbulence = 10;
        for (int tick = 0; tick < 900 && scrim_cloth_reset_count(rig->cloth) == 0; tick++) {
            rig_run(rig, 1);
        }
        assert_int_equal(scrim_cloth_reset_count(rig->cloth), !disabled);
        assert_int_equal(scrim_vec3_distance(rig_tip(rig, 0), rig->points[7]) < 1e-5f, !disabled);
        scrim_cloth_restore(rig->cloth, snapshot);
        assert_int_equal(scrim_cloth_reset_count(rig->cloth), 0);
        free(snapshot);
        rig_destroy(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cloth_takes_five_substeps_only_while_it_moves_briskly),
        cmocka_unit_test(a_change_of_substeps_gives_no_jolt),
        cmocka_unit_test(still_cloth_sleeps_and_wakes_to_any_change_as_if_it_had_not_slept),
        cmocka_unit_test(a_group_sleeps_and_wakes_together),
        cmocka_unit_test(a_slow_creep_is_not_frozen),
        cmocka_unit_test(a_restored_cloth_falls_asleep_on_the_same_tick),
        cmocka_unit_test(a_cloth_that_diverges_is_put_back_at_rest_and_counts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Cloth against cloth. Each mechanism is also run switched off.
#include "rig.h"

#include <stdlib.h>

typedef struct Outfit {
    Rig *inner, *outer;
    bool meet;
    ScrimJobs *jobs;
} Outfit;

static void start(const Outfit *outfit) {
    rig_start(outfit->inner, 0);
    rig_start(outfit->outer, 0);
}

static void run(const Outfit *outfit, int ticks) {
    ScrimClothPart parts[] = {{outfit->inner->cloth, &outfit->inner->input, ticks},
                              {outfit->outer->cloth, &outfit->outer->input, ticks}};
    ScrimClothLayering layering = {.inner = 0, .outer = 1};
    int failed;
    ScrimClothGroup group = {parts, 2, &layering, outfit->meet, false};
    ScrimError error;
    assert_true(scrim_cloth_step_group(&group, outfit->jobs, &failed, &error));
}

static int crossings(const Outfit *outfit) {
    return scrim_cloth_crossings(outfit->inner->cloth, outfit->outer->cloth);
}

static void take_off(const Outfit *outfit) {
    rig_destroy(outfit->inner);
    rig_destroy(outfit->outer);
}

/// A stiff, level sheet, 0.6 m square, that faces up. It is pinned along the X axis.
static Rig *create_shelf(int strands) {
    Rig *rig = rig_create();
    for (int strand = 0; strand < strands; strand++) {
        float x = 0.6f * (float)strand / (float)(strands - 1) - 0.3f;
        rig_add_line(rig, scrim_vec3(x, 0, 0), scrim_vec3(0, 0, 0.05f), 13);
    }
    rig->shape.links = SCRIM_LINKS_SHEET;
    rig->shape.normal = scrim_vec3(0, 1, 0);
    rig_set_stiffness(rig, 100);
    return rig;
}

static Rig *create_lock(ScrimVec3 from, ScrimVec3 step, int count) {
    Rig *rig = rig_create();
    rig_add_line(rig, from, step, count);
    rig_set_stiffness(rig, 1e-6f);
    return rig;
}

TEST(a_strand_lies_two_radii_over_a_sheet) {
    for (int meet = 0; meet <= 1; meet++) {
        Outfit outfit = {create_shelf(7),
                         create_lock(scrim_vec3(0.03f, 0.03f, 0.1f), scrim_vec3(0, 0, SEGMENT), 12),
                         .meet = meet};
        start(&outfit);
        run(&outfit, 240);
        float height = rig_tip(outfit.outer, 0).y;
        assert_near(height, meet ? 0.01 : -0.3, meet ? 0.001 : 0.02);
        assert_int_equal(crossings(&outfit), !meet);
        take_off(&outfit);
    }
}

/// A stiff hoop under a skirt that would hang straight down, and starts leaning through it.
static Outfit create_skirts(void) {
    Outfit outfit = {rig_create(), rig_create(), .meet = true};
    rig_add_skirt(outfit.inner, 16, 12, 0.15f);
    rig_add_skirt(outfit.outer, 21, 10, 0.17f);
    rig_set_stiffness(outfit.inner, 0.1f);
    rig_set_stiffness(outfit.outer, 1e-6f);
    for (int index = 0; index < outfit.outer->point_count; index++) {
        outfit.outer->points[index].x += 0.6f * outfit.outer->points[index].y;
    }
    return outfit;
}

TEST(a_strand_that_starts_through_a_sheet_is_drawn_back_out) {
    for (unsigned disabled = 0; disabled <= SCRIM_CLOTH_UNTANGLING;
         disabled += SCRIM_CLOTH_UNTANGLING) {
        Outfit outfit = {
            create_shelf(7),
            create_lock(scrim_vec3(0.03f, 0.05f, 0.1f), scrim_vec3(0, -0.02f, 0.02f), 9),
            .meet = true};
        outfit.outer->input.disabled = disabled;
        start(&outfit);
        assert_int_equal(crossings(&outfit), 1);
        run(&outfit, 240);
        assert_int_equal(crossings(&outfit) > 0, disabled != 0);
        take_off(&outfit);
    }
}

TEST(a_strand_that_hangs_behind_a_sheet_without_crossing_it_stays_there) {
    Outfit outfit = {create_shelf(7),
                     create_lock(scrim_vec3(0, -0.015f, 0.3f), scrim_vec3(0, -SEGMENT, 0), 6),
                     .meet = true};
    start(&outfit);
    run(&outfit, 120);
    assert_vec3_near(rig_tip(outfit.outer, 0), outfit.outer->points[5], 1e-4);
    take_off(&outfit);
}

TEST(a_long_segment_rests_on_a_ridge_between_its_points) {
    for (unsigned disabled = 0; disabled <= SCRIM_CLOTH_LAYER_EDGES;
         disabled += SCRIM_CLOTH_LAYER_EDGES) {
        Outfit outfit = {
            create_shelf(13),
            create_lock(scrim_vec3(-0.1f, -0.008f, 0.3f), scrim_vec3(0.2f, 0.03f, 0), 2),
            .meet = true};
        for (int index = 0; index < outfit.inner->point_count; index++) {
            outfit.inner->points[index].y = -0.2f * fabsf(outfit.inner->points[index].x);
        }
        outfit.outer->input.disabled = outfit.inner->input.disabled = disabled;
        start(&outfit);
        run(&outfit, 120);
        assert_int_equal(crossings(&outfit) > 0, disabled != 0);
        take_off(&outfit);
    }
}

static uint64_t twirl(const Outfit *outfit, int from, int to) {
    for (int tick = from; tick < to; tick++) {
        ScrimPlace place = {scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), tick * 0.1),
                                             scrim_vec3(1, 1, 1)),
                            {0.1 * scrim_sin(tick * 0.2), 0, 0}};
        outfit->inner->input.place = outfit->outer->input.place = place;
        run(outfit, 1);
    }
    return scrim_cloth_hash(outfit->inner->cloth, scrim_cloth_hash(outfit->outer->cloth, 0));
}

static uint64_t hash_of_twirl(int threads, const char *isa) {
    ScrimError error;
    Outfit outfit = create_skirts();
    outfit.jobs = scrim_jobs_create(threads, &error);
    require(outfit.jobs && setenv("SCRIM_ISA", isa, 1) == 0);
    start(&outfit);
    require(unsetenv("SCRIM_ISA") == 0);
    uint64_t digest = twirl(&outfit, 0, 40);
    scrim_jobs_destroy(outfit.jobs);
    take_off(&outfit);
    return digest;
}

TEST(layers_have_the_same_bits_at_any_thread_count_and_on_every_path) {
    uint64_t plain = hash_of_twirl(1, "");
    assert_int_equal(hash_of_twirl(3, ""), plain);
    assert_int_equal(hash_of_twirl(1, "scalar"), plain);
}

static void *save(const Rig *rig) {
    void *snapshot = malloc(scrim_cloth_snapshot_size(rig->cloth));
    require(snapshot);
    scrim_cloth_save(rig->cloth, snapshot);
    return snapshot;
}

TEST(layers_that_are_restored_in_mid_tangle_go_on_as_they_did) {
    Outfit outfit = create_skirts();
    start(&outfit);
    twirl(&outfit, 0, 7);
    void *inner = save(outfit.inner), *outer = save(outfit.outer);
    uint64_t future = twirl(&outfit, 7, 29);
    scrim_cloth_restore(outfit.inner->cloth, inner);
    scrim_cloth_restore(outfit.outer->cloth, outer);
    assert_int_equal(twirl(&outfit, 7, 29), future);
    free(inner);
    free(outer);
    take_off(&outfit);
}

TEST(a_tangled_skirt_comes_free_stays_over_a_hoop_through_a_twirl_and_sleeps) {
    Outfit outfit = create_skirts();
    start(&outfit);
    assert_at_least(crossings(&outfit), 20);
    run(&outfit, 60);
    for (int tick = 0; tick < 120; tick += 10) {
        twirl(&outfit, tick, tick + 10);
        assert_int_equal(crossings(&outfit), 0);
    }
    run(&outfit, 2400);
    assert_true(scrim_cloth_is_asleep(outfit.outer->cloth));
    take_off(&outfit);
}

TEST(each_edge_through_a_sheet_counts_once) {
    Outfit outfit = {create_shelf(7), rig_create(), .meet = false};
    // Of nine strands 0.11 m apart, five pass through the shelf and four beside it.
    for (int strand = -4; strand <= 4; strand++) {
        rig_add_line(outfit.outer, scrim_vec3((float)strand * 0.11f, 0.1f, 0.31f),
                     scrim_vec3(0, -SEGMENT, 0), 9);
    }
    start(&outfit);
    assert_int_equal(crossings(&outfit), 5);
    assert_int_equal(scrim_cloth_crossings(outfit.outer->cloth, outfit.inner->cloth), 5);
    take_off(&outfit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strand_lies_two_radii_over_a_sheet),
        cmocka_unit_test(a_strand_that_starts_through_a_sheet_is_drawn_back_out),
        cmocka_unit_test(a_strand_that_hangs_behind_a_sheet_without_crossing_it_stays_there),
        cmocka_unit_test(a_long_segment_rests_on_a_ridge_between_its_points),
        cmocka_unit_test(layers_have_the_same_bits_at_any_thread_count_and_on_every_path),
        cmocka_unit_test(layers_that_are_restored_in_mid_tangle_go_on_as_they_did),
        cmocka_unit_test(a_tangled_skirt_comes_free_stays_over_a_hoop_through_a_twirl_and_sleeps),
        cmocka_unit_test(each_edge_through_a_sheet_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

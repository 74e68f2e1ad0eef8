// Sets, against brute force.
#include "support.h"

#include <scrim/frame.h>

#include <string.h>

enum { LOOKS = 150, COUNT = 6000 };

static ScrimError error;
static ScrimMesh cube = {.id = 1, .bounds = {{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}}};
static ScrimSetLook looks[LOOKS];
static ScrimPlacement placements[COUNT];

static ScrimVec3 random_vector(uint64_t *seed, float reach) {
    ScrimVec3 vector;
    vector.x = random_between(seed, -reach, reach);
    vector.y = random_between(seed, -reach, reach);
    vector.z = random_between(seed, -reach, reach);
    return vector;
}

/// A fifth are mirrored, and half have the first look.
static ScrimSet *strew(ScrimDouble3 middle) {
    uint64_t seed = 5;
    for (int index = 0; index < LOOKS; index++) {
        ScrimMaterial material = scrim_material_default();
        material.roughness = (float)index / LOOKS;
        looks[index] = scrim_set_look_plain(&cube, &material);
    }
    for (int index = 0; index < COUNT; index++) {
        ScrimQuat turn = scrim_quat_from_euler((ScrimDouble3){index, 7.0 * index, 0});
        placements[index] =
            (ScrimPlacement){.place = {scrim_basis_make(turn, scrim_vec3(index % 5 ? 1 : -1, 2, 1)),
                                       scrim_double3_offset(middle, random_vector(&seed, 100))},
                             .look = index % 2 ? index / 2 % LOOKS : 0,
                             .number = index};
    }
    ScrimSet *set = scrim_set_create(looks, placements, COUNT, &error);
    require(set);
    return set;
}

TEST(every_placement_is_there_once_to_a_fraction_of_a_millimetre_however_far_out) {
    ScrimSet *set = strew((ScrimDouble3){900000, 0, -1024});
    bool is_found[COUNT] = {0};
    assert_int_equal(set->number_count, COUNT);
    for (const ScrimCluster *cluster = set->clusters; cluster < set->clusters + set->cluster_count;
         cluster++) {
        const ScrimGroup *group = &set->groups[cluster->group];
        for (int index = 0; index < cluster->instance_count; index++) {
            const ScrimInstance *instance = &set->instances[cluster->first_instance + index];
            const ScrimPlacement *wanted = &placements[instance->number];
            ScrimDouble3 origin = scrim_instance_place(group, instance).origin;
            assert_false(is_found[instance->number]);
            is_found[instance->number] = true;
            assert_at_most(scrim_vec3_length(scrim_double3_relative(origin, wanted->place.origin)),
                           2e-4);
            assert_int_equal(group->is_mirrored, instance->number % 5 == 0);
            assert_near(group->look.material.roughness, looks[wanted->look].material.roughness, 0);
        }
    }
    assert_null(memchr(is_found, false, sizeof is_found));
    scrim_set_release(set);
}

static bool is_in_view(const ScrimSetView *view, ScrimPlace place) {
    for (int index = 0; index < view->plane_count; index++) {
        ScrimVec4 plane = view->planes[index];
        bool has_corner_inside = false;
        for (int corner = 0; corner < 8; corner++) {
            ScrimVec3 own = {corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f,
                             corner & 4 ? 0.5f : -0.5f};
            ScrimVec3 at = scrim_double3_relative(scrim_place_apply(place, own), view->origin);
            has_corner_inside |= plane.x * at.x + plane.y * at.y + plane.z * at.z + plane.w >= 0;
        }
        if (!has_corner_inside) {
            return false;
        }
    }
    return true;
}

TEST(culling_keeps_all_that_is_in_view_and_drops_most_of_the_rest_on_any_threads) {
    ScrimDouble3 middle = {5000, 0, 1000};
    ScrimSet *set = strew(middle);
    ScrimJobs *jobs = scrim_jobs_create(3, &error);
    static uint8_t seen[COUNT], alone[COUNT];
    uint64_t seed = 9;
    int inside = 0, outside = 0, dropped = 0;
    for (int trial = 0; trial < 30; trial++) {
        ScrimSetView view = {.origin = scrim_double3_offset(middle, random_vector(&seed, 60)),
                             .plane_count = 4};
        for (int index = 0; index < view.plane_count; index++) {
            ScrimVec3 normal = scrim_vec3_normalize(random_vector(&seed, 1), scrim_vec3(0, 1, 0));
            view.planes[index] = (ScrimVec4){normal.x, normal.y, normal.z, 5};
        }
        memset(seen, 7, sizeof seen);
        scrim_set_cull(set, &view, jobs, seen);
        scrim_set_cull(set, &view, NULL, alone);
        assert_memory_equal(seen, alone, (size_t)set->cluster_count);
        for (int number = 0; number < set->cluster_count; number++) {
            const ScrimCluster *cluster = &set->clusters[number];
            for (int index = 0; index < cluster->instance_count; index++) {
                int own = set->instances[cluster->first_instance + index].number;
                bool is_inside = is_in_view(&view, placements[own].place);
                assert_true(seen[number] == 1 || (seen[number] == 0 && !is_inside));
                inside += is_inside;
                outside += !is_inside;
                dropped += !seen[number];
            }
        }
    }
    assert_at_least(inside, 1000);
    assert_at_least(dropped, 0.5 * outside);
    scrim_jobs_destroy(jobs);
    scrim_set_release(set);
}

TEST(a_visible_set_removes_just_its_clusters) {
    ScrimSet *set = strew((ScrimDouble3){0});
    static uint8_t seen[COUNT], bits[COUNT / 8];
    memset(bits, 0x21, sizeof bits);
    scrim_set_cull(set, &(ScrimSetView){.potentially_visible = bits}, NULL, seen);
    for (int cluster = 0; cluster < set->cluster_count; cluster++) {
        assert_int_equal(seen[cluster], cluster % 8 == 0 || cluster % 8 == 5);
    }
    scrim_set_release(set);
}

static int count_clusters_of_two_rows(double gap) {
    for (int index = 0; index < 200; index++) {
        placements[index] = (ScrimPlacement){
            .place = {SCRIM_BASIS_IDENTITY, {index + (index < 100 ? 0 : gap), 0, 0}}};
    }
    ScrimSet *set = scrim_set_create(looks, placements, 200, &error);
    require(set);
    int count = set->cluster_count;
    scrim_set_release(set);
    return count;
}

TEST(bounds_are_split_only_while_they_are_mostly_empty) {
    assert_int_equal(count_clusters_of_two_rows(0), 1);
    assert_int_equal(count_clusters_of_two_rows(150), 1);
    assert_int_equal(count_clusters_of_two_rows(250), 2);
}

static uint64_t version_now(void) {
    ScrimSet *set = scrim_set_create(looks, placements, COUNT, &error);
    require(set);
    uint64_t version = set->version;
    scrim_set_release(set);
    return version;
}

TEST(the_version_follows_the_contents) {
    scrim_set_release(strew((ScrimDouble3){0}));
    uint64_t first = version_now();
    assert_int_equal(version_now(), first);
    placements[77].place.origin.y += 0.001;
    uint64_t moved = version_now();
    assert_int_not_equal(moved, first);
    looks[3].material.toon.rim_lift = 1;
    assert_int_not_equal(version_now(), moved);
}

TEST(a_level_goes_by_distance_scale_and_lens) {
    ScrimGroup group = {.look = {.level_count = 2, .levels = {{&cube, 10}, {&cube, 30}}, .from = 2},
                        .origin = {4096, 0, 0}};
    ScrimInstance instance = {.anchor = {1, 0, 0}, .distance_scale = 1};
    const double distances[] = {1.9, 2.1, 9.9, 10.1, 29.9, 30.1};
    const int levels[] = {-1, 0, 0, 1, 1, -1};
    for (int index = 0; index < SCRIM_COUNT(levels); index++) {
        instance.distance_scale = 1;
        ScrimDouble3 eye = {4097, distances[index], 0}, further = {4097, 6 * distances[index], 0};
        assert_int_equal(scrim_instance_level(&group, &instance, eye, 35), levels[index]);
        instance.distance_scale = 0.5f;
        assert_int_equal(scrim_instance_level(&group, &instance, further, 105), levels[index]);
    }
}

static bool make_and_share(void *context, ScrimError *failure) {
    ScrimDraw *draws = context;
    ScrimFrame frame = {.set = scrim_set_from_draws(draws, 20, failure), .keeps_set = true};
    ScrimFrame copy = {0};
    bool is_well = frame.set && (scrim_frame_copy(&copy, &frame) || SCRIM_FAIL_MEMORY(failure));
    scrim_frame_free(&frame);
    assert_true(!is_well || copy.set->group_count == 2);
    scrim_frame_free(&copy);
    return is_well;
}

TEST(a_set_lasts_as_long_as_a_frame_keeps_it_and_survives_a_lack_of_memory) {
    static ScrimDraw draws[20];
    for (int index = 0; index < SCRIM_COUNT(draws); index++) {
        draws[index] = (ScrimDraw){.mesh = &cube,
                                   .material.unlit = index % 2,
                                   .place = {SCRIM_BASIS_IDENTITY, {10.0 * index, 0, 0}}};
    }
    fail_each_allocation(make_and_share, draws);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_placement_is_there_once_to_a_fraction_of_a_millimetre_however_far_out),
        cmocka_unit_test(
            culling_keeps_all_that_is_in_view_and_drops_most_of_the_rest_on_any_threads),
        cmocka_unit_test(a_visible_set_removes_just_its_clusters),
        cmocka_unit_test(bounds_are_split_only_while_they_are_mostly_empty),
        cmocka_unit_test(the_version_follows_the_contents),
        cmocka_unit_test(a_level_goes_by_distance_scale_and_lens),
        cmocka_unit_test(a_set_lasts_as_long_as_a_frame_keeps_it_and_survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

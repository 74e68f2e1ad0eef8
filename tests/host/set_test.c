// What frames hold of static props, through seeks and reloads.
#include "studio.h"

#include <scrim/host/reload.h>
#include <scrim/stage.h>

#define STATIC_PROPS                                                                               \
    "stage:prop('a', { shape = 'capsule', static = true }) "                                       \
    "stage:prop('b', { shape = 'convex', static = true, "                                          \
    "  points = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } }) "                        \
    "stage:scatter('c', { shape = 'sphere', count = 500, area = { 50, 0, 50 }, levels = 'auto' "   \
    "}) "

static ScrimError error;

static const ScrimFrame *frame_at(ScrimCutscene *cutscene, double seconds) {
    const ScrimFrame *frame = scrim_cutscene_frame(cutscene, seconds, &error);
    require(frame && frame->set);
    return frame;
}

TEST(static_props_are_in_no_draws_and_one_set_serves_every_tick_and_a_reload) {
    ScrimCutscene *cutscene = script(STATIC_PROPS "stage:wait(2)");
    const ScrimFrame *frame = frame_at(cutscene, 0);
    uint64_t id = frame->set->id, version = frame->set->version;
    assert_int_equal(frame->draws.count, 0);
    assert_int_equal(frame->set->instance_count, 502);
    assert_int_equal(frame->set->group_count, 3);
    assert_int_equal(frame_at(cutscene, 1.234)->set->id, id);
    assert_int_equal(frame_at(cutscene, 0.5)->set->id, id);
    require(scrim_cutscene_reload(cutscene, NULL, &error));
    assert_int_equal(frame_at(cutscene, 0.5)->set->version, version);
}

TEST(checkpoints_are_no_larger_for_them) {
    size_t sizes[2];
    for (int index = 0; index < 2; index++) {
        ScrimCutscene *cutscene =
            script("for i = 1, %d do stage:prop('p' .. i, { shape = 'box', static = true }) end "
                   "stage:wait(1)",
                   index ? 3000 : 300);
        seek(cutscene, 1);
        sizes[index] = scrim_stage_stats(scrim_cutscene_stage(cutscene)).checkpoint_bytes;
    }
    assert_int_equal(sizes[0], sizes[1]);
}

static const ScrimInstance *find_number(const ScrimSet *set, int number) {
    const ScrimInstance *instance = set->instances;
    while (instance->number != number) {
        require(++instance < set->instances + set->instance_count);
    }
    return instance;
}

TEST(an_instance_keeps_its_number_as_others_come_and_go) {
    ScrimCutscene *cutscene =
        script(STATIC_PROPS "stage:wait(1) stage:find('a'):remove() "
                            "stage:prop('d', { shape = 'box', static = true }) stage:wait(1)");
    ScrimVec3 before = find_number(frame_at(cutscene, 0)->set, 200)->place.origin;
    const ScrimSet *later = frame_at(cutscene, 1.5)->set;
    assert_int_equal(later->instance_count, 502);
    assert_int_equal(later->number_count, 503);
    assert_vec3_near(find_number(later, 200)->place.origin, before, 0);
}

TEST(a_keyed_material_does_not_make_a_new_set_on_each_tick) {
    ScrimCutscene *cutscene =
        script(STATIC_PROPS "play({ clip.set({ at = 1, duration = 1, target = 'a', "
                            "  material = { roughness = keys({ { 0, 0 }, { 1, 1 } }) } }) })");
    uint64_t id = frame_at(cutscene, 1.25)->set->id;
    const ScrimFrame *frame = frame_at(cutscene, 1.5);
    assert_int_equal(frame->set->id, id);
    assert_int_equal(frame->draws.count, 1);
    assert_near(frame->draws.items[0].material.roughness, 0.5, 1e-6);
}

/// How far inside a sphere of radius 1 the middle of a triangle lies, at worst.
static float deepest_dent(const ScrimMesh *mesh) {
    float deepest = 0;
    for (const uint32_t *corner = mesh->indices; corner < mesh->indices + mesh->index_count;
         corner += 3) {
        ScrimVec3 sum = scrim_vec3_add(mesh->positions[corner[0]], mesh->positions[corner[1]]);
        sum = scrim_vec3_add(sum, mesh->positions[corner[2]]);
        deepest = scrim_max(deepest, 1 - scrim_vec3_length(sum) / 3);
    }
    return deepest;
}

TEST(made_levels_have_fewer_triangles_and_flaws_of_about_a_pixel) {
    const ScrimSetLook *look =
        &frame_at(script("stage:prop('a', { shape = 'sphere', static = true, levels = 'auto' })"),
                  0)
             ->set->groups[0]
             .look;
    assert_at_least(look->level_count, 3);
    for (int level = 1; level < look->level_count; level++) {
        const ScrimLevel *before = &look->levels[level - 1];
        assert_at_most(look->levels[level].mesh->index_count, 0.7 * before->mesh->index_count);
        double pixels = deepest_dent(look->levels[level].mesh) / before->until * 1920 * 35 / 36;
        assert_at_most(pixels, 3);
        assert_at_least(pixels, 0.3);
    }
}

TEST(a_detail_keeps_about_that_share) {
    const ScrimSetLook *look =
        &frame_at(script("stage:prop('a', { shape = 'sphere', static = true, "
                         "levels = { { distance = 9, detail = 0.25 } } })"),
                  0)
             ->set->groups[0]
             .look;
    assert_near(look->levels[0].until, 9, 0);
    assert_near((double)look->levels[1].mesh->index_count / look->levels[0].mesh->index_count, 0.25,
                0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(static_props_are_in_no_draws_and_one_set_serves_every_tick_and_a_reload),
        cmocka_unit_test(checkpoints_are_no_larger_for_them),
        cmocka_unit_test(an_instance_keeps_its_number_as_others_come_and_go),
        cmocka_unit_test(a_keyed_material_does_not_make_a_new_set_on_each_tick),
        cmocka_unit_test(made_levels_have_fewer_triangles_and_flaws_of_about_a_pixel),
        cmocka_unit_test(a_detail_keeps_about_that_share),
    };
    return cmocka_run_group_tests(tests, NULL, close_script);
}

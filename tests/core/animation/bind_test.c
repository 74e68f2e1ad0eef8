#include "playing.h"

enum { ROOT, HIPS, KNEE, FOOT, HEAD };

/// A figure with one leg, in a file whose lengths are `unit` to the metre.
static void begin_figure(double leg, double neck, double unit) {
    document_begin();
    document_set("nodes",
                 "[{'name': 'root', 'children': [1], 'scale': [%f, %f, %f]},"
                 " {'name': 'hips', 'children': [2, 4], 'translation': [0, %f, 0]},"
                 " {'name': 'knee', 'children': [3], 'translation': [0, %f, 0]},"
                 " {'name': 'foot', 'translation': [0, %f, 0]},"
                 " {'name': 'head', 'translation': [0, %f, 0]}]",
                 1 / unit, 1 / unit, 1 / unit, leg * unit, -leg * unit / 2, -leg * unit / 2,
                 neck * unit);
    document_set("skins/0/joints", "[0, 1, 2, 3, 4]");
}

/// The knee bends by 120 degrees, which halves the leg. As exporters do, it keys still bones too.
static const ScrimModel *load_squat(void) {
    begin_figure(1, 0.7, 1);
    int times = FLOATS("SCALAR", 0, 1);
    document_channel(HIPS, "translation", "LINEAR", times, FLOATS("VEC3", 0, 1, 0, 0, 0.5f, 0));
    document_channel(HIPS, "rotation", "LINEAR", times,
                     FLOATS("VEC4", 0, 0, 0, 1, -0.5f, 0, 0, 0.8660254f));
    document_channel(KNEE, "rotation", "LINEAR", times,
                     FLOATS("VEC4", 0, 0, 0, 1, 0.8660254f, 0, 0, 0.5f));
    document_channel(HEAD, "translation", "LINEAR", times, FLOATS("VEC3", 0, 0.7f, 0, 0, 0.7f, 0));
    document_channel(ROOT, "scale", "LINEAR", times, FLOATS("VEC3", 1, 1, 1, 1, 1, 1));
    document_set("animations/0/name", "'Squat'");
    return document_load();
}

TEST(another_figure_keeps_its_proportions_and_its_foot_on_the_floor) {
    const ScrimModel *squat = load_squat();
    const double figures[][3] = {{1, 0.7, 1}, {0.6, 0.8, 1}, {1.3, 0.4, 1}, {0.8, 0.5, 100}};
    for (int figure = 0; figure < SCRIM_COUNT(figures); figure++) {
        double leg = figures[figure][0], neck = figures[figure][1];
        begin_figure(leg, neck, figures[figure][2]);
        const ScrimAffine *bones = play(squat, 1, 1, rest_pose(document_load()))->globals;
        assert_vec3_near(bones[FOOT].origin, scrim_vec3(0, 0, 0), 1e-5);
        assert_near(bones[HIPS].origin.y, leg / 2, 1e-5);
        assert_near(scrim_vec3_distance(bones[HEAD].origin, bones[HIPS].origin), neck, 1e-5);
    }
}

TEST(a_roots_travel_grows_with_the_legs) {
    begin_figure(1, 0.7, 1);
    int time = FLOATS("SCALAR", 0);
    document_channel(ROOT, "translation", "LINEAR", time, FLOATS("VEC3", 0, 0, 4));
    const ScrimModel *walk = document_load();
    begin_figure(0.5, 0.7, 1);
    assert_near(play(walk, 0, 1, rest_pose(document_load()))->globals[ROOT].origin.z, 2, 1e-6);
}

TEST(what_is_no_bone_moves_as_far_as_in_the_source) {
    document_begin();
    document_set("nodes", "[{'name': 'door', 'translation': [5, 0, 0]}]");
    int time = FLOATS("SCALAR", 0);
    document_channel(0, "translation", "LINEAR", time, FLOATS("VEC3", 7, 0, 0));
    const ScrimModel *slide = document_load();
    document_set("nodes/0/translation/0", "1");
    assert_near(play(slide, 0, 1, rest_pose(document_load()))->globals[0].origin.x, 3, 1e-6);
}

TEST(a_second_copy_of_a_file_plays_to_the_same_bits) {
    const ScrimModel *squat = load_squat();
    assert_memory_equal(play(squat, 0.3, 1, rest_pose(load_squat()))->globals,
                        pose_at(squat, 0.3)->globals, 5 * sizeof(ScrimAffine));
}

TEST(bones_are_found_by_name_and_before_meshes_of_that_name) {
    const ScrimModel *squat = load_squat();
    document_begin();
    document_set("nodes", "[{'name': 'tail'}, {'name': 'knee'}, {}, {'name': 'knee'}]");
    document_set("skins/0/joints", "[3]");
    const ScrimPose *pose = play(squat, 1, 1, rest_pose(document_load()));
    for (int node = 0; node < 4; node++) {
        assert_near(pose->locals[node].rotation.w, node == 3 ? 0.5 : 1, 1e-6);
    }
}

static const ScrimModel *load_face(const char *names) {
    document_begin_triangle();
    document_set("nodes", "[{'name': 'other', 'mesh': 0}, {'name': 'face', 'mesh': 0}]");
    document_set(PRIMITIVE "targets", "[{}, {}, {}]");
    document_set("meshes/0/extras/targetNames", "%s", names);
    int time = FLOATS("SCALAR", 0);
    document_channel(1, "weights", "LINEAR", time, FLOATS("SCALAR", 1, 2, 3));
    return document_load();
}

TEST(morphs_are_found_by_name_or_else_by_position) {
    const ScrimModel *source = load_face("['smile', 'blink', 'frown']");
    assert_memory_equal(
        play(source, 0, 1, rest_pose(load_face("['blink', 'pout', 'smile']")))->weights,
        ((float[]){0, 0, 0, 2, 0, 1}), 24);
    assert_memory_equal(play(source, 0, 1, rest_pose(load_face("[]")))->weights,
                        ((float[]){0, 0, 0, 1, 2, 3}), 24);
}

TEST(an_animation_that_fits_no_bone_is_refused_with_the_nearest_name) {
    const ScrimModel *squat = load_squat();
    document_begin();
    document_set("nodes", "[{'name': 'Hips'}, {}]");
    ScrimError error;
    assert_null(scrim_motion_bind(squat, 0, document_load(), &playing_arena, &error));
    assert_int_equal(error.code, SCRIM_ERROR_NAME);
    assert_contains(error.message, "animation \"Squat\" of ");
    assert_contains(error.message, "has no \"hips\"; did you mean \"Hips\"?");
    assert_null(scrim_motion_bind(squat, 1, squat, &playing_arena, &error));
    assert_int_equal(error.code, SCRIM_ERROR_VALUE);
}

static bool bind_once(void *context, ScrimError *error) {
    const ScrimModel **models = context;
    ScrimArena arena = {0};
    bool bound = scrim_motion_bind(models[0], 0, models[1], &arena, error) &&
                 (scrim_pose_create(models[1], &arena) || SCRIM_FAIL_MEMORY(error));
    scrim_arena_free(&arena);
    return bound;
}

TEST(running_out_of_memory_is_an_error) {
    document_begin_everything();
    for (int extra = 0; extra < 40; extra++) {
        document_add("nodes", "{}");
        fail_each_allocation(bind_once, (const ScrimModel *[]){document_load(), document_load()});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_figure_keeps_its_proportions_and_its_foot_on_the_floor),
        cmocka_unit_test(a_roots_travel_grows_with_the_legs),
        cmocka_unit_test(what_is_no_bone_moves_as_far_as_in_the_source),
        cmocka_unit_test(a_second_copy_of_a_file_plays_to_the_same_bits),
        cmocka_unit_test(bones_are_found_by_name_and_before_meshes_of_that_name),
        cmocka_unit_test(morphs_are_found_by_name_or_else_by_position),
        cmocka_unit_test(an_animation_that_fits_no_bone_is_refused_with_the_nearest_name),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

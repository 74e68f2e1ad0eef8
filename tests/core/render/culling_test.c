// A set is drawn as its instances would be one by one, and culling it changes no pixel.
#include "rig.h"

enum { MOST_DRAWS = 512 };

static const ScrimSet *set;
static uint64_t seed;

static int set_up(void **fixture) {
    seed = 1;
    int failed = rig_set_up(fixture);
    require(SCRIM_RESERVE(rig.frame.draws, MOST_DRAWS));
    rig.options.width = 160;
    rig.options.height = 90;
    rig.options.quality = SCRIM_QUALITY_DRAFT;
    return failed;
}

static int tear_down(void **fixture) {
    rig.frame.set = NULL;
    scrim_set_release(set);
    set = NULL;
    return rig_tear_down(fixture);
}

#define SET_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static float between(float low, float high) {
    return random_between(&seed, low, high);
}

static void use_set(const ScrimSet *made) {
    assert_non_null(made);
    scrim_set_release(set);
    rig.frame.set = set = made;
}

/// Moves the frame's draws from this one on into a set.
static void make_static(int first) {
    ScrimError error = {0};
    use_set(
        scrim_set_from_draws(rig.frame.draws.items + first, rig.frame.draws.count - first, &error));
    rig.frame.draws.count = first;
}

/// Another of the same mesh and material, which is turned, stretched, and at times mirrored.
static void add_copy(const ScrimDraw *model, ScrimVec3 position) {
    ScrimDraw *draw = &rig.frame.draws.items[rig.frame.draws.count++];
    ScrimQuat turn =
        scrim_quat_from_axis(unit(scrim_vec3(between(-1, 1), 1, between(-1, 1))), between(0, 6));
    float side = between(0, 1) < 0.3f ? -1 : 1;
    *draw = *model;
    draw->id = rig.frame.draws.count;
    draw->place.origin = scrim_double3_offset((ScrimDouble3){0}, position);
    draw->place.basis =
        (ScrimBasis){scrim_quat_rotate(turn, scrim_vec3(side * between(0.3f, 1), 0, 0)),
                     scrim_quat_rotate(turn, scrim_vec3(0, between(0.3f, 1.5f), 0)),
                     scrim_quat_rotate(turn, scrim_vec3(0, 0, between(0.3f, 1)))};
}

/// Boxes, and outlined and cut-out things, before and behind a wall.
static void add_yard(int count) {
    static const uint8_t HOLES[] = {255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 255};
    add_box(scrim_vec3(0, 1.5f, -4), scrim_vec3(7, 4, 0.3f));
    ScrimDraw *kinds[] = {add_box(scrim_vec3(2, 0, -2), WHITE), add_sphere(ORIGIN, 0.3f),
                          add_card(-3)};
    ScrimMaterial *toon = &kinds[1]->material, *cut = &kinds[2]->material;
    toon->is_toon = true;
    toon->toon.outline_mode = SCRIM_OUTLINE_WORLD;
    toon->toon.outline_width = 0.3f;
    cut->alpha_mode = SCRIM_ALPHA_MASK;
    cut->double_sided = true;
    cut->textures[SCRIM_TEXTURE_COLOR] = make_texture(2, 2, HOLES);
    for (int index = 0; index < count; index++) {
        add_copy(kinds[index % 3], scrim_vec3(between(-25, 25), between(0, 2), between(-40, 0)));
    }
    add_sun(scrim_vec3(0.4f, -1, -0.6f));
    rig.frame.environment.color = grey(0.2f);
    look(scrim_vec3(0, 1.5f, 5), scrim_vec3(0, 1, -4));
}

TEST(test_a_set_looks_like_its_draws) {
    add_yard(200);
    static const ScrimView VIEWS[] = {SCRIM_VIEW_LINEAR, SCRIM_VIEW_NORMAL};
    ScrimPicture plain[SCRIM_COUNT(VIEWS)];
    for (int index = 0; index < SCRIM_COUNT(VIEWS); index++) {
        rig.options.view = VIEWS[index];
        render();
        plain[index] = keep_picture();
    }
    int count = rig.frame.draws.count, calls = rig.stats.draw_calls;
    make_static(0);
    for (int index = 0; index < SCRIM_COUNT(VIEWS); index++) {
        rig.options.view = VIEWS[index];
        render();
        assert_near(mean_difference(plain[index]), 0, 2e-4);
    }
    assert_true(rig.stats.draw_calls < calls / 4);
    rig.options.culling = false;
    render();
    assert_int_equal(rig.stats.instances, count);
}

/// Gives the instances that are drawn with culling.
static int assert_culling_changes_nothing(void) {
    rig.options.culling = false;
    render();
    ScrimPicture whole = keep_picture();
    rig.options.culling = true;
    render();
    assert_near(largest_difference(whole), 0, 0);
    return rig.stats.instances;
}

TEST(test_culling_changes_no_pixel_from_anywhere) {
    add_yard(240);
    rig.frame.lights.count = 0;
    make_static(0);
    rig.options.width = 131;
    rig.options.height = 77;
    int drawn = 0;
    for (int view = 0; view < 12; view++) {
        look(scrim_vec3(between(-6, 6), between(0, 3), between(-12, 4)),
             scrim_vec3(between(-2, 2), 1, -4));
        rig.frame.camera.lens = between(18, 80);
        drawn += assert_culling_changes_nothing();
    }
    assert_in_range(drawn, 12, 12 * 240 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SET_TEST(test_a_set_looks_like_its_draws),
        SET_TEST(test_culling_changes_no_pixel_from_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}

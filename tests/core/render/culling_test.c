// A set is drawn as its instances would be one by one, and culling it changes no pixel.
#include "rig.h"

enum { MOST_DRAWS = 512 };

static const ScrimSet *set;
static uint64_t seed;
static float mirrored_share;

static int set_up(void **fixture) {
    seed = 1;
    mirrored_share = 0.3f;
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
    float side = between(0, 1) < mirrored_share ? -1 : 1;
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

static void paint(ScrimDraw *draw, ScrimVec3 color) {
    draw->material.unlit = true;
    draw->material.color = color;
}

/// Small red boxes, all over the plane at this z.
static void add_specks(int count, float half_side, float z) {
    const ScrimMesh *box = scrim_mesh_box(&rig.arena);
    ScrimDraw *model = add_mesh(box, scrim_vec3(0, 0, z), grey(0.2f));
    paint(model, scrim_vec3(1, 0, 0));
    for (int index = 1; index < count; index++) {
        ScrimDraw *draw = &rig.frame.draws.items[rig.frame.draws.count++];
        *draw = *model;
        draw->place.origin.x = between(-half_side, half_side);
        draw->place.origin.y = between(-half_side, half_side);
    }
}

TEST(test_a_wall_hides_on_the_first_picture_unless_it_has_holes) {
    ScrimDraw *wall = add_box(ORIGIN, scrim_vec3(9, 9, 0.1f));
    add_specks(100, 1, -3);
    make_static(1);
    assert_int_equal(assert_culling_changes_nothing(), 1);
    wall->place.origin.x = 20;
    assert_int_equal(assert_culling_changes_nothing(), 100);
    wall->place.origin.x = 0;
    wall->material.alpha_mode = SCRIM_ALPHA_MASK;
    assert_int_equal(assert_culling_changes_nothing(), 101);
}

TEST(test_a_flat_thing_does_not_hide_itself) {
    paint(add_card(0), WHITE);
    make_static(0);
    for (int step = 0; step < 12; step++) {
        look(scrim_vec3(0, 0, between(0.3f, 2)), ORIGIN);
        render();
        assert_near(pixel(80, 45).x, 1, 0);
    }
}

TEST(test_a_crack_that_few_sub_samples_see_through_stays_open) {
    // A pixel is 18 mm wide there, and the crack is far from the middle of any.
    paint(add_mesh(card_mesh(), scrim_vec3(-3.002f, 0, 0), grey(3)), ORIGIN);
    paint(add_mesh(card_mesh(), scrim_vec3(3.002f, 0, 0), grey(3)), ORIGIN);
    paint(add_box(scrim_vec3(0, 0, -3), grey(0.3f)), WHITE);
    make_static(0);
    assert_int_equal(assert_culling_changes_nothing(), 2);
    rig.options.sub_samples = 16;
    assert_culling_changes_nothing();
    assert_near(pixel(79, 45).x + pixel(80, 45).x, 4.0 / 18, 0.07);
}

static void turn_camera(float x) {
    look(scrim_vec3(x, 1.5f, 5), scrim_vec3(2 * x, 1, -4));
}

TEST(test_motion_is_that_of_the_same_draws) {
    add_yard(30);
    rig.frame.lights.count = 0;
    ScrimFrame earlier = {0};
    turn_camera(0.03f);
    require(scrim_frame_copy(&earlier, &rig.frame));
    turn_camera(0);
    rig.options.past = (ScrimPast){.frames = {&earlier}, .count = 1, .gap = 1};
    rig.options.view = SCRIM_VIEW_MOTION;
    render();
    ScrimPicture plain = keep_picture();
    assert_at_least(fabsf(pixel(80, 45).x - 0.5f), 0.05);
    make_static(0);
    earlier.draws.count = 0;
    render();
    assert_near(mean_difference(plain), 0, 2e-4);

    rig.options.view = SCRIM_VIEW_LINEAR;
    rig.options.quality = SCRIM_QUALITY_GOOD;
    rig.options.frames_per_second = 30;
    rig.frame.camera.shutter = 0.5f;
    assert_culling_changes_nothing();
    scrim_frame_free(&earlier);
}

TEST(test_a_set_far_from_the_origin_looks_the_same) {
    add_yard(60);
    rig.options.view = SCRIM_VIEW_NORMAL;
    render();
    ScrimPicture near = keep_picture();
    for (int index = 0; index < rig.frame.draws.count; index++) {
        rig.frame.draws.items[index].place.origin.x += 3e7;
    }
    rig.frame.camera.position.x += 3e7;
    make_static(0);
    assert_culling_changes_nothing();
    assert_near(mean_difference(near), 0, 2e-4);
}

/// Cards that overlap, each lit as it is turned, so that their order shows.
static void assert_blends_in_order(int count) {
    ScrimDraw *model = add_card(0);
    model->material.alpha_mode = SCRIM_ALPHA_BLEND;
    model->material.alpha = 0.5f;
    model->material.double_sided = true;
    for (int index = 0; index < count; index++) {
        add_copy(model, scrim_vec3(between(-5, 5), between(-3, 3), between(-12, -2)));
    }
    add_sun(scrim_vec3(1, -1, -1))->shadow = false;
    render();
    ScrimPicture plain = keep_picture();
    make_static(0);
    render();
    assert_near(mean_difference(plain), 0, 2e-4);
}

TEST(test_a_few_blended_instances_are_sorted_one_by_one) {
    assert_blends_in_order(40);
}

TEST(test_many_blended_instances_are_sorted_in_one_call) {
    mirrored_share = 0;
    assert_blends_in_order(300);
    assert_at_most(rig.stats.draw_calls, 20);
}

/// Tiny cards in three levels, over a field that is 100 m wide.
static void scatter_cards(int count) {
    ScrimMaterial material = scrim_material_default();
    ScrimSetLook look = scrim_set_look_plain(card_mesh(), &material);
    look.from = 5;
    look.level_count = 3;
    look.levels[0].until = 15;
    look.levels[1] = (ScrimLevel){card_mesh(), 30};
    look.levels[2] = (ScrimLevel){card_mesh(), 45};
    ScrimPlacement *placements = SCRIM_NEW(&rig.arena, ScrimPlacement, count);
    require(placements);
    for (int index = 0; index < count; index++) {
        placements[index] =
            (ScrimPlacement){.place = {scrim_basis_make(SCRIM_QUAT_IDENTITY, grey(1e-4f)),
                                       {between(-50, 50), between(-3, 3), between(-50, 50)}},
                             .distance_scale = between(0.5f, 2),
                             .number = index};
    }
    ScrimError error = {0};
    use_set(scrim_set_create(&look, placements, count, &error));
}

/// Those that have a level, and lie no farther out of the picture than this share of it.
static int count_by_brute_force(float slack) {
    const ScrimCamera *camera = &rig.frame.camera;
    int count = 0;
    for (const ScrimGroup *group = set->groups; group < set->groups + set->group_count; group++) {
        for (int index = 0; index < group->instance_count; index++) {
            const ScrimInstance *instance = &set->instances[group->first_instance + index];
            ScrimVec3 seen = scrim_camera_project(camera, 160.0f / 90,
                                                  scrim_instance_place(group, instance).origin);
            bool is_in =
                seen.z > 0 && fmaxf(fabsf(seen.x - 0.5f), fabsf(seen.y - 0.5f)) < 0.5f + slack;
            count += (is_in || isinf(slack)) &&
                     scrim_instance_level(group, instance, camera->position, camera->lens) >= 0;
        }
    }
    return count;
}

TEST(test_counts_agree_with_brute_force) {
    rig.options.view = SCRIM_VIEW_DEPTH;
    // More than two batches, and then a set that takes its place.
    static const int COUNTS[] = {40000, 700};
    for (int index = 0; index < 3 * SCRIM_COUNT(COUNTS); index++) {
        if (index % 3 == 0) {
            scatter_cards(COUNTS[index / 3]);
        }
        look(scrim_vec3(between(-20, 20), 0, between(-20, 20)), ORIGIN);
        rig.frame.camera.lens = between(20, 50);
        rig.options.culling = true;
        render();
        assert_at_least(rig.stats.instances, fmax(count_by_brute_force(0), 1));
        assert_at_most(rig.stats.instances, count_by_brute_force(1e-3f));
        rig.options.culling = false;
        render();
        assert_near(rig.stats.instances, count_by_brute_force(INFINITY), 1);
    }
}

TEST(test_a_group_out_of_view_gets_no_call) {
    render();
    int calls = rig.stats.draw_calls;
    add_specks(100, 5, 10);
    make_static(0);
    render();
    assert_int_equal(rig.stats.draw_calls, calls);
    assert_int_equal(rig.stats.instances, 0);
}

TEST(test_the_view_of_levels_changes_colour_with_distance) {
    ScrimMaterial material = scrim_material_default();
    ScrimSetLook cards = scrim_set_look_plain(card_mesh(), &material);
    cards.level_count = 2;
    cards.levels[0].until = 10;
    cards.levels[1] = (ScrimLevel){card_mesh(), 20};
    ScrimError error = {0};
    use_set(scrim_set_create(&cards, &(ScrimPlacement){.place.basis = SCRIM_BASIS_IDENTITY}, 1,
                             &error));
    rig.options.view = SCRIM_VIEW_LEVELS;
    rig.frame.camera.lens = 35;
    const ScrimVec3 wanted[] = {{0.2f, 0.9f, 0.2f}, {1, 0.9f, 0.1f}, {0, 0, 0}};
    for (int step = 0; step < SCRIM_COUNT(wanted); step++) {
        look(scrim_vec3(0, 0, 5 + 10.0f * step), ORIGIN);
        render();
        assert_vec3_near(pixel(80, 45), wanted[step], 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SET_TEST(test_a_set_looks_like_its_draws),
        SET_TEST(test_culling_changes_no_pixel_from_anywhere),
        SET_TEST(test_a_wall_hides_on_the_first_picture_unless_it_has_holes),
        SET_TEST(test_a_flat_thing_does_not_hide_itself),
        SET_TEST(test_a_crack_that_few_sub_samples_see_through_stays_open),
        SET_TEST(test_motion_is_that_of_the_same_draws),
        SET_TEST(test_a_set_far_from_the_origin_looks_the_same),
        SET_TEST(test_a_few_blended_instances_are_sorted_one_by_one),
        SET_TEST(test_many_blended_instances_are_sorted_in_one_call),
        SET_TEST(test_counts_agree_with_brute_force),
        SET_TEST(test_a_group_out_of_view_gets_no_call),
        SET_TEST(test_the_view_of_levels_changes_colour_with_distance),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}

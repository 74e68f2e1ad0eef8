#include "studio.h"

#include "view/free_camera.h"

#include <scrim/stage/camera.h>
#include <scrim/stage/inspection.h>

static const float ASPECT = 16.0f / 9;
/// Half a pixel of a picture 1920 wide.
static const double UNSEEN = 0.5 / 1920;

static const FreeCamera USUAL = {{1, 1.2, -2}, 4, .yaw = 30, .pitch = -15, .lens = 35};

static ScrimCamera camera_of(const char *shot) {
    ScrimShot made;
    ScrimError error;
    require(scrim_stage_camera(scrim_cutscene_stage(script("play({ %s })", shot)), &made, &error));
    return made.camera;
}

static ScrimVec3 seen(const FreeCamera *camera, ScrimDouble3 point) {
    ScrimCamera view = free_camera_view(camera);
    return scrim_camera_project(&view, ASPECT, point);
}

/// The corners of one's picture, as far away as its subject, are the corners of the other's.
static void expect_same_view(const ScrimCamera *a, const ScrimCamera *b) {
    float half = scrim_camera_half_width(a) * a->subject;
    for (int corner = 0; corner < 4; corner++) {
        ScrimVec3 own = {corner & 1 ? half : -half, (corner & 2 ? -half : half) / ASPECT,
                         -a->subject};
        ScrimVec3 place = scrim_camera_project(
            b, ASPECT, scrim_double3_offset(a->position, scrim_quat_rotate(a->rotation, own)));
        assert_near(place.x, corner & 1, UNSEEN);
        assert_near(place.y, corner >> 1, UNSEEN * ASPECT);
    }
    assert_near(b->subject, a->subject, 2e-3 * a->subject);
    assert_near(b->opening, a->opening, 1e-3);
    assert_near(a->opening > 0 ? b->focus : a->focus, a->focus, 2e-3 * a->subject);
}

TEST(it_starts_from_any_shot) {
    const char *shots[] = {
        "clip.shot({ at = 0, position = { 3, 2, -4 }, look_at = { 0, 1, 0 }, roll = 170 })",
        "clip.shot({ at = 0, position = { 0, 5, 0 }, look_at = { 0, 0, 0 }, roll = 30 })",
        "clip.shot({ at = 0, position = { 0, -5, 0 }, look_at = { 0, 0, 0 }, lens = 200 })",
        ("clip.shot({ at = 0, position = { 9e4, 1, 2 }, look_at = { 9e4, 1, 0 }, aperture = 2, "
         "focus = 7 }), clip.shake({ at = 0, duration = 1, amplitude = 20 })"),
        "clip.shake({ at = 0, duration = 1 })"};
    for (int index = 0; index < SCRIM_COUNT(shots); index++) {
        ScrimCamera shot = camera_of(shots[index]);
        FreeCamera camera = free_camera_from(&shot);
        ScrimCamera view = free_camera_view(&camera);
        expect_same_view(&shot, &view);
    }
}

TEST(its_text_is_a_shot_with_the_same_view) {
    const double pitches[] = {-90, 90, -89.99, 89.9};
    uint64_t seed = 3;
    for (int trial = 0; trial < 120; trial++) {
        FreeCamera camera = {
            {random_between(&seed, -50, 50), random_between(&seed, -1, 3), trial % 3 * 2500.0},
            exp((double)random_between(&seed, -3, 6)),
            random_between(&seed, -180, 180),
            trial < 40 ? pitches[trial % 4] : random_between(&seed, -90, 90),
            trial % 2 ? random_between(&seed, -180, 180) : 0,
            exp((double)random_between(&seed, 2, 6)),
            trial % 5 < 2 ? 2.8 : 0,
            trial % 5 == 0 ? 1.25 : 0};
        char text[SHOT_TEXT_SIZE];
        free_camera_write_shot(&camera, 0, text);
        ScrimCamera view = free_camera_view(&camera), pasted = camera_of(text);
        expect_same_view(&view, &pasted);
    }
}

TEST(its_text_is_what_an_author_would_write) {
    char text[SHOT_TEXT_SIZE];
    free_camera_write_shot(&(FreeCamera){{-1e-7, 1.5, -10}, 4, .yaw = 90, .lens = 50}, 61.0 / 60,
                           text);
    assert_string_equal(text, "clip.shot({ at = 1.017, position = { 4, 1.5, -10 }, "
                              "look_at = { 0, 1.5, -10 }, lens = 50 }),");
}

static void draw(ScrimRenderer *renderer, const char *shot, const ScrimCamera *camera,
                 ScrimPicture *picture) {
    ScrimCutscene *cutscene = script("stage:actor('mira', { figure = {} })\n"
                                     "stage:push_lighting({ rim = { intensity = 30 } })\n"
                                     "play({ %s })",
                                     shot);
    ScrimRenderOptions options = scrim_render_options_default();
    ScrimFrame frame = {0};
    ScrimRenderStats stats;
    ScrimError error;
    options.width = 240;
    options.height = 135;
    require(scrim_stage_describe_from(scrim_cutscene_stage(cutscene), camera, &frame, &error) &&
            scrim_renderer_draw(renderer, &frame, &options, picture, &stats, &error));
    scrim_frame_free(&frame);
}

TEST(the_pasted_shot_gives_the_same_picture_with_the_lights_that_follow_it) {
    FreeCamera camera = {{0, 1.4, 0}, 1.3, 110, -20, 8, 50, .aperture = 1.4};
    ScrimCamera view = free_camera_view(&camera);
    ScrimPicture pictures[2] = {0};
    ScrimError error;
    ScrimRenderer *renderer = scrim_renderer_create(&error);
    char text[SHOT_TEXT_SIZE];
    double mean, largest;
    require(renderer);
    free_camera_write_shot(&camera, 0, text);
    draw(renderer, "", &view, &pictures[0]);
    draw(renderer, text, NULL, &pictures[1]);
    require(scrim_picture_difference(&pictures[0], &pictures[1], &mean, &largest, &error));
    assert_at_most(mean, 5e-4);
    scrim_picture_free(&pictures[0]);
    scrim_picture_free(&pictures[1]);
    scrim_renderer_destroy(renderer);
}

TEST(an_orbit_turns_the_near_side_with_the_pointer) {
    for (int roll = 0; roll <= 90; roll += 90) {
        FreeCamera camera = USUAL;
        camera.roll = roll;
        ScrimDouble3 near =
            scrim_double3_lerp(camera.pivot, free_camera_view(&camera).position, 0.2);
        free_camera_orbit(&camera, 0.05, 0.02);
        assert_vec3_near(seen(&camera, USUAL.pivot), scrim_vec3(0.5f, 0.5f, 4), 1e-5);
        assert_at_least(seen(&camera, near).x, 0.54);
        assert_at_least(seen(&camera, near).y, 0.52);
    }
    FreeCamera camera = USUAL;
    free_camera_orbit(&camera, 0, 5);
    assert_near(free_camera_view(&camera).position.y, USUAL.pivot.y + 4, 1e-5);
}

TEST(a_pan_keeps_the_pivot_under_the_pointer) {
    FreeCamera camera = USUAL;
    camera.roll = 25;
    free_camera_pan(&camera, 0.2, -0.1);
    assert_vec3_near(seen(&camera, USUAL.pivot), scrim_vec3(0.7f, 0.5f - 0.1f * ASPECT, 4), 1e-5);
}

TEST(a_look_turns_on_the_spot) {
    FreeCamera camera = USUAL;
    free_camera_look(&camera, 0.1, 0);
    assert_near(seen(&camera, USUAL.pivot).x, 0.4, 0.005);
    assert_vec3_near(scrim_double3_relative(free_camera_view(&camera).position,
                                            free_camera_view(&USUAL).position),
                     (ScrimVec3){0}, 1e-5);
}

TEST(a_dolly_and_a_zoom_go_back_as_they_came_and_keep_within_a_shot) {
    FreeCamera camera = USUAL;
    camera.focus = 5;
    free_camera_dolly(&camera, 3);
    free_camera_zoom(&camera, 3);
    assert_true(camera.distance < 3 && camera.lens > 40);
    assert_near(camera.focus - camera.distance, 1, 1e-9);
    free_camera_dolly(&camera, -3);
    free_camera_zoom(&camera, -3);
    assert_near(camera.distance, 4, 1e-9);
    assert_near(camera.lens, 35, 1e-9);
    for (int steps = -9999; steps <= 9999; steps += 2 * 9999) {
        char text[SHOT_TEXT_SIZE];
        free_camera_dolly(&camera, steps);
        free_camera_zoom(&camera, steps);
        free_camera_write_shot(&camera, 0, text);
        assert_near(camera_of(text).subject, camera.distance, 1e-3 * camera.distance);
    }
}

TEST(it_flies_the_way_that_it_faces) {
    FreeCamera camera = USUAL;
    free_camera_fly(&camera, scrim_vec3(0, 0, 1), 0.25);
    assert_vec3_near(seen(&camera, USUAL.pivot), scrim_vec3(0.5f, 0.5f, 3), 1e-5);
    free_camera_fly(&camera, scrim_vec3(1, 0, 0), 0.25);
    assert_at_most(seen(&camera, USUAL.pivot).x, 0.2);
    camera = USUAL;
    free_camera_fly(&camera, scrim_vec3(0, 1, 0), 0.25);
    assert_vec3_near(scrim_double3_relative(camera.pivot, USUAL.pivot), scrim_vec3(0, 1, 0), 1e-5);
}

TEST(framing_shows_all_but_the_floor_and_fills_the_picture) {
    ScrimStage *stage = scrim_cutscene_stage(
        script("stage:prop('floor', { shape = 'box', size = { 90, 0.1, 90 } })\n"
               "stage:prop('hidden', { shape = 'box', position = { 50, 0, 0 }, visible = false })\n"
               "stage:actor('mira', { figure = {}, position = { -3, 0, 0 } })\n"
               "stage:prop('ball', { shape = 'sphere', radius = 1, position = { 2, 4, -5 } })"));
    ScrimDouble3 low, high, actor_low, actor_high;
    scrim_stage_contents(stage, &low, &high);
    require(scrim_stage_bounds(stage, scrim_stage_find(stage, "mira"), &actor_low, &actor_high));
    assert_vec3_near(scrim_vec3_from_double3(low), scrim_vec3(actor_low.x, actor_low.y, -6), 0.01);
    assert_vec3_near(scrim_vec3_from_double3(high), scrim_vec3(3, 5, actor_high.z), 0.01);
    FreeCamera camera = USUAL;
    free_camera_frame(&camera, low, high, ASPECT);
    float farthest = 0;
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 place =
            seen(&camera, (ScrimDouble3){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                                         corner & 4 ? high.z : low.z});
        farthest = scrim_max(farthest, scrim_max(fabsf(place.x - 0.5f), fabsf(place.y - 0.5f)));
        assert_at_least(place.z, 0);
    }
    assert_near(farthest, 0.45, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_from_any_shot),
        cmocka_unit_test(its_text_is_a_shot_with_the_same_view),
        cmocka_unit_test(its_text_is_what_an_author_would_write),
        cmocka_unit_test(the_pasted_shot_gives_the_same_picture_with_the_lights_that_follow_it),
        cmocka_unit_test(an_orbit_turns_the_near_side_with_the_pointer),
        cmocka_unit_test(a_pan_keeps_the_pivot_under_the_pointer),
        cmocka_unit_test(a_look_turns_on_the_spot),
        cmocka_unit_test(a_dolly_and_a_zoom_go_back_as_they_came_and_keep_within_a_shot),
        cmocka_unit_test(it_flies_the_way_that_it_faces),
        cmocka_unit_test(framing_shows_all_but_the_floor_and_fills_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, close_script);
}

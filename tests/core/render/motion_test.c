// Motion vectors, the shutter and live pictures, against geometry and brute force.
#include "rig.h"

enum { SIDE = 64, TICKS = 3, FINE_STEPS = 32 };

/// Puts the rig's frame as it is this many ticks from now.
typedef void Pose(float ticks);

static ScrimFrame earlier[TICKS];

static int finish(void **fixture) {
    for (int tick = 0; tick < TICKS; tick++) {
        scrim_frame_free(&earlier[tick]);
    }
    if (rig.renderer) {
        scrim_renderer_forget(rig.renderer);
    }
    return rig_tear_down(fixture);
}

static void record(Pose *pose) {
    rig.options.past = (ScrimPast){.count = TICKS, .gap = 1};
    for (int tick = 0; tick < TICKS; tick++) {
        pose((float)(-1 - tick));
        require(scrim_frame_copy(&earlier[tick], &rig.frame));
        rig.options.past.frames[tick] = &earlier[tick];
    }
    pose(0);
}

static ScrimDraw *add_flat(ScrimVec3 centre, ScrimVec3 half_size, ScrimVec3 color) {
    ScrimDraw *draw = add_mesh(card_mesh(), centre, half_size);
    draw->material.unlit = true;
    draw->material.color = color;
    return draw;
}

// Vectors.

/// Where a point of the world is, in widths of the picture to the right and up.
static ScrimVec3 projected(const ScrimFrame *frame, ScrimDouble3 point) {
    ScrimVec3 place = scrim_camera_project(&frame->camera, 1, point);
    return scrim_vec3(place.x, -place.y, 0);
}

/// The motion view at a pixel must show the way from one point to the other.
static void check_vector(int x, int y, ScrimVec3 now, ScrimVec3 before) {
    ScrimVec3 moved =
        scrim_vec3_subtract(projected(&rig.frame, (ScrimDouble3){now.x, now.y, now.z}),
                            projected(&earlier[0], (ScrimDouble3){before.x, before.y, before.z}));
    assert_vec3_near(pixel(x, y), scrim_vec3_add_scaled(grey(0.5f), moved, 30), 0.003);
}

/// Where a pixel's ray meets z = 0.
static ScrimVec3 on_card(int x, int y) {
    ScrimVec3 from = scrim_vec3_from_double3(rig.frame.camera.position), ray = pixel_ray(x, y);
    return scrim_vec3_add_scaled(from, ray, -from.z / ray.z);
}

static void move_camera(float ticks) {
    look(scrim_vec3(0.03f * ticks, 0, 4 + 0.05f * ticks), scrim_vec3(0, 0.02f * ticks, 0));
    rig.frame.camera.lens = 50 + 0.3f * ticks;
}

TEST(a_moving_camera_gives_vectors_to_the_set_and_the_background) {
    add_card(0);
    rig.options.view = SCRIM_VIEW_MOTION;
    record(move_camera);
    render();
    check_vector(20, 44, on_card(20, 44), on_card(20, 44));
    ScrimVec3 far = scrim_vec3_scale(pixel_ray(60, 3), 1e6f);
    check_vector(60, 3, far, far);
}

static const ScrimVec3 SLIDE = {0.01f, 0, 0}, BEND = {0, 0.02f, 0}, PUSH = {-0.03f, -0.005f, 0};

static void move_every_way(float ticks) {
    rig.frame.draws.items[0].place.origin.x = SLIDE.x * ticks;
    rig.frame.joints.items[0].origin = scrim_vec3_scale(BEND, ticks);
    rig.frame.weights.items[0] = ticks;
}

TEST(places_joints_and_morphs_add_up_in_the_vectors) {
    ScrimInfluences influences[4];
    ScrimVec3 pushes[4];
    for (int vertex = 0; vertex < 4; vertex++) {
        influences[vertex] = (ScrimInfluences){.weights = {1}};
        pushes[vertex] = PUSH;
    }
    ScrimMorph morph = {.positions = pushes, .reach = {PUSH, ORIGIN}};
    ScrimMesh *mesh = card_mesh();
    mesh->influences = influences;
    mesh->morphs = &morph;
    mesh->morph_count = 1;
    ScrimDraw *draw = add_mesh(mesh, ORIGIN, WHITE);
    draw->joint_count = 1;
    require(SCRIM_PUSH(rig.frame.joints, ((ScrimAffine){SCRIM_BASIS_IDENTITY, ORIGIN})) &&
            SCRIM_PUSH(rig.frame.weights, 0));
    rig.options.view = SCRIM_VIEW_MOTION;
    record(move_every_way);
    ScrimVec3 point = on_card(24, 30), step = scrim_vec3_add(SLIDE, scrim_vec3_add(BEND, PUSH));
    for (int blends = 0; blends < 2; blends++) {
        draw->material.alpha_mode = blends ? SCRIM_ALPHA_BLEND : SCRIM_ALPHA_OPAQUE;
        draw->material.alpha = 0.8f;
        render();
        check_vector(24, 30, point, scrim_vec3_subtract(point, step));
        assert_vec3_near(pixel(1, 1), grey(0.5f), 0);
    }
    draw->teleported = true;
    render();
    assert_vec3_near(pixel(24, 30), grey(0.5f), 0);
}

TEST(the_depth_view_is_mid_grey_at_the_subject) {
    add_flat(ORIGIN, grey(0.3f), WHITE);
    add_flat(scrim_vec3(0, 0, -8), grey(3), WHITE);
    rig.options.view = SCRIM_VIEW_DEPTH;
    render();
    assert_near(pixel(32, 32).x, 0.5, 0.002);
    assert_near(pixel(32, 20).x, 4.0 / (4 + 12), 0.002);
    assert_near(pixel(0, 0).x, 0, 0.002);
}

// The shutter.

/// The mean of many stills, over the last tick.
static ScrimPicture brute_force(Pose *pose) {
    rig.options.frames_per_second = 0;
    rig.options.sub_samples = 4;
    render();
    ScrimPicture mean = keep_picture();
    for (int step = 0; step < FINE_STEPS; step++) {
        pose(-(step + 0.5f) / FINE_STEPS);
        render();
        for (int index = 0; index < SIDE * SIDE; index++) {
            ScrimVec4 *to = &mean.pixels[index], from = rig.picture.pixels[index];
            float share = 1.0f / (step + 1);
            *to = (ScrimVec4){scrim_lerp(to->x, from.x, share), scrim_lerp(to->y, from.y, share),
                              scrim_lerp(to->z, from.z, share), 1};
        }
    }
    rig.options.sub_samples = 0;
    return mean;
}

static void open_shutter(Pose *pose) {
    rig.options.frames_per_second = 30;
    rig.frame.camera.shutter = 0.5f;
    record(pose);
}

/// 22 pixels a tick.
static void fly(float ticks) {
    rig.frame.draws.items[0].place.origin.x = 0.5f + ticks;
}

static void add_flying_bar(void) {
    add_flat(ORIGIN, scrim_vec3(0.09f, 2, 1), grey(10));
    rig.frame.environment.color = scrim_vec3(0, 0, 1);
}

TEST(a_thin_bright_thing_leaves_an_even_streak_at_every_quality) {
    add_flying_bar();
    ScrimPicture wanted = brute_force(fly);
    open_shutter(fly);
    for (int quality = SCRIM_QUALITY_DRAFT; quality <= SCRIM_QUALITY_FINAL; quality++) {
        rig.options.quality = (ScrimQuality)quality;
        render();
        assert_near(scrim_picture_mean(&rig.picture).x, scrim_picture_mean(&wanted).x, 0.02);
        // Four copies would have nothing between them.
        for (int x = 25; x < 39; x++) {
            double sum = 0;
            for (int y = 0; y < SIDE; y++) {
                sum += pixel(x, y).x;
            }
            assert_near(sum / SIDE, 10 * 0.18, 0.55);
        }
        assert_vec3_near(pixel(50, 32), rig.frame.environment.color, 0.002);
    }
}

TEST(a_still_thing_in_front_of_a_blur_stays_sharp) {
    add_flying_bar();
    add_flat(scrim_vec3(0, 0, 1), scrim_vec3(0.1f, 1, 1), scrim_vec3(0, 1, 0));
    open_shutter(fly);
    render();
    for (int x = 30; x < 34; x++) {
        assert_vec3_near(pixel(x, 32), scrim_vec3(0, 1, 0), 0.002);
    }
    assert_at_least(pixel(25, 32).x, 0.5);
}

static void spin(float ticks) {
    ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0, 0, 1), 1.2f * ticks);
    rig.frame.draws.items[0].place.basis = scrim_basis_make(turn, scrim_vec3(1.2f, 0.1f, 0.1f));
}

TEST(a_spinning_blade_and_its_shadow_sweep_arcs) {
    add_box(ORIGIN, WHITE)->material.color = scrim_vec3(1, 0, 0);
    add_mesh(card_mesh(), scrim_vec3(0, 0, -1), grey(3));
    add_sun(scrim_vec3(0.9f, -0.9f, -1));
    spin(0);
    ScrimPicture wanted = brute_force(spin);
    open_shutter(spin);
    double errors[3];
    for (int quality = 0; quality < SCRIM_COUNT(errors); quality++) {
        rig.options.quality = (ScrimQuality)quality;
        render();
        errors[quality] = mean_difference(wanted);
    }
    assert_at_most(errors[SCRIM_QUALITY_GOOD], errors[SCRIM_QUALITY_DRAFT] / 2);
    assert_at_most(errors[SCRIM_QUALITY_FINAL], errors[SCRIM_QUALITY_GOOD] / 1.5);
    assert_at_most(errors[SCRIM_QUALITY_FINAL], 0.003);
}

TEST(nothing_is_blurred_across_a_cut_or_with_the_shutter_shut) {
    add_flying_bar();
    fly(0);
    render();
    ScrimPicture still = keep_picture();
    open_shutter(fly);
    render();
    ScrimPicture blurred = keep_picture();
    assert_at_least(largest_difference(still), 1);
    rig.frame.cut = true;
    render();
    assert_near(largest_difference(still), 0, 0);
    rig.frame.cut = false;
    render();
    assert_near(largest_difference(blurred), 0, 0);
    rig.frame.camera.shutter = 0;
    render();
    assert_near(largest_difference(still), 0, 0);
}

// Live pictures.

static void add_slanted_bars(void) {
    ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0, 0, 1), 0.2f);
    for (int bar = -3; bar <= 3; bar++) {
        ScrimDraw *draw = add_flat(scrim_vec3(0.5f * bar, 0, -1), WHITE, scrim_vec3(0, 1, 1));
        draw->place.basis = scrim_basis_make(turn, scrim_vec3(0.13f, 3, 1));
    }
}

static void play(Pose *pose, int count) {
    rig.options.is_live = true;
    for (int tick = 1 - count; tick <= 0; tick++) {
        pose((float)tick);
        render();
    }
}

static void drift(float ticks) {
    look(scrim_vec3(0.02f * ticks, 0, 4), scrim_vec3(0.02f * ticks, 0, 0));
}

/// How far the rows are from their true light, around one edge. Mere softness costs nothing here.
static double jaggedness(ScrimPicture wanted) {
    double total = 0;
    for (int y = 28; y < 38; y++) {
        double error = 0;
        for (int x = 27; x < 32; x++) {
            error += pixel(x, y).y - wanted.pixels[y * SIDE + x].y;
        }
        total += fabs(error);
    }
    return total;
}

TEST(live_pictures_smooth_the_edges_of_a_moving_view_and_settle_on_a_still_one) {
    add_slanted_bars();
    rig.options.sub_samples = 16;
    render();
    ScrimPicture wanted = keep_picture();
    play(drift, 1);
    double steps = jaggedness(wanted), error = mean_difference(wanted);
    scrim_renderer_forget(rig.renderer);
    play(drift, 16);
    assert_at_most(jaggedness(wanted), 0.5 * steps);
    assert_at_most(mean_difference(wanted), 0.85 * error);
    for (int count = 0; count < 16; count++) {
        render();
    }
    assert_at_most(mean_difference(wanted), 0.4 * error);
}

static void cross(float ticks) {
    rig.frame.draws.items[0].place.origin.x = 0.9f + 0.25f * ticks;
}

TEST(a_thing_leaves_no_ghost_on_a_pattern_of_its_own_colours) {
    add_flat(ORIGIN, scrim_vec3(0.2f, 2, 1), WHITE);
    // Stripes of two pixels, so that white is among the neighbours of every pixel.
    static const uint8_t STRIPES[] = {0, 0, 0, 255, 255, 255, 255, 255};
    ScrimMaterial *wall = &add_flat(scrim_vec3(0, 0, -1), grey(1.8f), WHITE)->material;
    ScrimTexture stripes = make_texture(2, 1, STRIPES);
    stripes.u_axis.x = SIDE / 4.0f;
    wall->textures[SCRIM_TEXTURE_COLOR] = stripes;
    play(cross, 8);
    for (int x = 24; x < 44; x += 4) {
        assert_near(pixel(x, 32).x + pixel(x + 1, 32).x, 0, 0.5);
    }
}

TEST(a_cut_a_seek_a_new_size_and_a_still_each_start_afresh) {
    add_slanted_bars();
    play(drift, 1);
    ScrimPicture first = keep_picture();
    for (int cause = 0; cause < 4; cause++) {
        play(drift, 3);
        assert_at_least(largest_difference(first), 0.1);
        rig.frame.cut = cause == 0;
        rig.options.width = cause == 2 ? SIDE / 2 : SIDE;
        rig.options.is_live = cause != 3;
        if (cause == 1) {
            scrim_renderer_forget(rig.renderer);
        } else if (cause > 1) {
            render();
        }
        rig.options.width = SIDE;
        play(drift, 1);
        assert_near(largest_difference(first), 0, 0);
        rig.frame.cut = false;
    }
}

static bool count_down(void *passes) {
    return --*(int *)passes > 0;
}

TEST(a_picture_that_is_given_up_leaves_no_trace) {
    add_flying_bar();
    open_shutter(fly);
    render();
    ScrimPicture whole = keep_picture();
    int passes = 12;
    ScrimRenderOptions options = rig.options;
    options.patience = (ScrimRenderPatience){count_down, &passes};
    ScrimError error;
    assert_false(
        scrim_renderer_draw(rig.renderer, &rig.frame, &options, &rig.picture, NULL, &error));
    assert_int_equal(error.code, SCRIM_ERROR_GIVEN_UP);
    assert_int_equal(passes, 0);
    render();
    assert_near(largest_difference(whole), 0, 0);
}

int main(void) {
#define MOTION_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, finish)
    const struct CMUnitTest tests[] = {
        MOTION_TEST(a_moving_camera_gives_vectors_to_the_set_and_the_background),
        MOTION_TEST(places_joints_and_morphs_add_up_in_the_vectors),
        MOTION_TEST(the_depth_view_is_mid_grey_at_the_subject),
        MOTION_TEST(a_thin_bright_thing_leaves_an_even_streak_at_every_quality),
        MOTION_TEST(a_still_thing_in_front_of_a_blur_stays_sharp),
        MOTION_TEST(a_spinning_blade_and_its_shadow_sweep_arcs),
        MOTION_TEST(nothing_is_blurred_across_a_cut_or_with_the_shutter_shut),
        MOTION_TEST(live_pictures_smooth_the_edges_of_a_moving_view_and_settle_on_a_still_one),
        MOTION_TEST(a_thing_leaves_no_ghost_on_a_pattern_of_its_own_colours),
        MOTION_TEST(a_cut_a_seek_a_new_size_and_a_still_each_start_afresh),
        MOTION_TEST(a_picture_that_is_given_up_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}

// Depth of field, against the thin lens's formula and against rays through its aperture; and fades.
#include "rig.h"

enum { WIDTH = 321, HEIGHT = 161, RAYS = 1024 };

static const double LENS = 0.085, FOCUS = 2, FILM = 0.036;

/// A grey, unlit rectangle that faces the camera. Its sides are in pixels of a pinhole's picture.
typedef struct Sheet {
    double depth, left, right, top, bottom, grey;
} Sheet;

static void set_lens(double f_number) {
    rig.options.width = WIDTH;
    rig.options.height = HEIGHT;
    rig.options.view = SCRIM_VIEW_FINAL;
    look(ORIGIN, scrim_vec3(0, 0, (float)-FOCUS));
    rig.frame.camera.lens = (float)(LENS * 1000);
    rig.frame.camera.opening = (float)(1 / f_number);
    rig.frame.camera.focus = (float)FOCUS;
    rig.frame.draws.count = 0;
}

static void add_sheet(Sheet sheet) {
    double scale = sheet.depth * FILM / LENS / WIDTH / 2;
    ScrimVec3 centre = {(float)((sheet.left + sheet.right - WIDTH) * scale),
                        (float)((HEIGHT - sheet.top - sheet.bottom) * scale), (float)-sheet.depth};
    ScrimVec3 half = {(float)((sheet.right - sheet.left) * scale),
                      (float)((sheet.bottom - sheet.top) * scale), 1};
    ScrimDraw *draw = add_mesh(card_mesh(), centre, half);
    draw->material.unlit = true;
    draw->material.color = grey((float)sheet.grey);
}

/// Undoes the sRGB curve and the tone map, for a grey.
static double light_at(int x, int y) {
    double encoded = pixel(x, y).x;
    double tone = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
    return 0.45 * pow(tone / (1 - tone), 1 / 1.5);
}

/// In pixels. The sensor lies where the thin lens brings FOCUS to a point.
static double confusion(double f_number, double depth) {
    double sensor = 1 / (1 / LENS - 1 / FOCUS), image = 1 / (1 / LENS - 1 / depth);
    return LENS / f_number * fabs(image - sensor) / image * WIDTH / FILM;
}

TEST(a_point_spreads_over_its_circle_of_confusion_and_keeps_its_light) {
    static const double CASES[][2] = {{2, 6},    {1, 6},     {1, 50},  {0.6, 50},
                                      {2, 1.25}, {1.4, 1.1}, {1, 0.8}, {0.52, 50}};
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        double f_number = CASES[index][0], depth = CASES[index][1];
        double across = confusion(f_number, depth), light = 0.2 * SCRIM_PI * across * across / 4;
        set_lens(f_number);
        add_sheet((Sheet){depth, 159, 161, 79, 81, light / 4});
        if (depth > FOCUS) {
            add_sheet((Sheet){depth * 1.001, 0, WIDTH, 0, HEIGHT, 0});
        } else {
            add_sheet((Sheet){FOCUS, 0, WIDTH, 0, HEIGHT, 0});
        }
        render();
        double sum = 0, area = 0, middle = light_at(160, 80);
        for (int place = 0; place < WIDTH * HEIGHT; place++) {
            sum += light_at(place % WIDTH, place / WIDTH);
            area += light_at(place % WIDTH, place / WIDTH) > middle / 2;
        }
        assert_near(2 * sqrt(area / SCRIM_PI) / across, 1, 0.1);
        assert_near(sum / light, 1, 0.01);
    }
}

/// The mean of rays from all over the aperture, to where this pixel's own meets the focus.
static double trace(const Sheet *sheets, int count, double f_number, int x, int y) {
    double sum = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        double reach = sqrt((ray + 0.5) / RAYS) / 2, angle = ray * 2.39996323;
        for (const Sheet *sheet = sheets; sheet < sheets + count; sheet++) {
            double shift =
                copysign(confusion(f_number, sheet->depth), sheet->depth - FOCUS) * reach;
            double across = x + 0.5 + shift * cos(angle), down = y + 0.5 + shift * sin(angle);
            if (across > sheet->left && across < sheet->right && down > sheet->top &&
                down < sheet->bottom) {
                sum += sheet->grey;
                break;
            }
        }
    }
    return sum / RAYS;
}

/// Along the middle row, for sheets in order from the nearest. An 8-bit step is 0.008 at 0.5.
static double worst_error(const Sheet *sheets, int count, double f_number) {
    set_lens(f_number);
    for (int index = 0; index < count; index++) {
        add_sheet(sheets[index]);
    }
    render();
    double worst = 0;
    for (int x = 0; x < WIDTH; x++) {
        double wanted = trace(sheets, count, f_number, x, HEIGHT / 2);
        worst = fmax(worst, fabs(light_at(x, HEIGHT / 2) - wanted));
    }
    return worst;
}

#define TALL -999, 999

TEST(a_sharp_subject_has_no_halo_and_takes_none) {
    Sheet sheets[] = {{FOCUS, 101, 200, TALL, 0.5}, {50, -999, 999, TALL, 0.01}};
    assert_at_most(worst_error(sheets, 2, 0.7), 0.002);
    sheets[0].grey = 0.01;
    sheets[1].grey = 0.5;
    assert_at_most(worst_error(sheets, 2, 0.7), 0.012);
}

TEST(a_wide_blur_does_not_cross_a_narrow_one_in_front_of_it) {
    Sheet sheets[] = {
        {FOCUS, 110, 130, TALL, 0.05}, {2.5, 100, 200, TALL, 0.05}, {50, -999, 999, TALL, 0.55}};
    assert_at_most(worst_error(sheets, 3, 0.7), 0.02);
}

TEST(a_near_blur_spills_over_what_is_sharp_and_shows_it_through_its_edge) {
    Sheet sheets[] = {
        {1, 100, 200, TALL, 0.55}, {FOCUS, -999, 150, TALL, 0.05}, {50, -999, 999, TALL, 0.05}};
    assert_at_most(worst_error(sheets, 3, 1), 0.025);
    sheets[0].right = 106;
    assert_at_most(worst_error(sheets, 3, 1), 0.025);
}

TEST(a_surface_that_runs_through_the_focus_shows_no_seam) {
    for (int variant = 0; variant < 4; variant++) {
        set_lens(0.3);
        look(scrim_vec3(0, variant == 3 ? 0.2f : 0.5f, 0), scrim_vec3(0, 0, -2.2f));
        rig.frame.camera.focus = variant == 3 ? 100 : (float)FOCUS;
        rig.frame.environment.color = grey(0.3f);
        rig.options.sub_samples = variant == 2 ? 2 : 1;
        ScrimDraw *ground = add_ground();
        ground->material.unlit = true;
        ground->material.color = grey(0.3f);
        render();
        for (int place = 0; place < WIDTH * HEIGHT; place++) {
            assert_near(light_at(place % WIDTH, place / WIDTH), 0.3, 0.006);
        }
    }
}

TEST(a_near_thing_that_fills_the_picture_leaves_no_dark_corner) {
    set_lens(1.2);
    add_sheet((Sheet){0.8, -999, 999, TALL, 0.3});
    render();
    assert_near(light_at(0, 0), 0.3, 0.006);
    assert_near(light_at(WIDTH - 1, HEIGHT - 1), 0.3, 0.006);
}

TEST(each_quality_blurs_as_the_lens_does) {
    Sheet sheets[] = {
        {1, 40, 100, TALL, 0.55}, {FOCUS, 150, 200, TALL, 0.3}, {50, -999, 999, TALL, 0.05}};
    for (int quality = SCRIM_QUALITY_DRAFT; quality <= SCRIM_QUALITY_FINAL; quality++) {
        rig.options.quality = quality;
        rig.options.sub_samples = 1 << 2 * quality;
        assert_at_most(worst_error(sheets, 3, 1), 0.03);
    }
}

TEST(a_lamps_disc_is_even_up_to_the_outline_that_cuts_it) {
    set_lens(0.6);
    add_sheet((Sheet){50, 158, 162, 78, 82, 120});
    add_sheet((Sheet){FOCUS, 166, 999, TALL, 0});
    render();
    double across = confusion(0.6, 50), wanted = 16 * 120 / (SCRIM_PI * across * across / 4);
    for (int x = 145; x < 166; x++) {
        assert_near(light_at(x, 80) / wanted, 1, 0.1);
    }
}

TEST(wisps_of_hair_stay_sharp_and_so_does_a_face_behind_glass) {
    set_lens(0.7);
    add_sheet((Sheet){FOCUS, 100, 102, TALL, 1});
    ScrimMaterial *wisp = &rig.frame.draws.items[0].material;
    wisp->alpha_mode = SCRIM_ALPHA_BLEND;
    wisp->alpha = 0.45f;
    wisp->unlit = false;
    wisp->shading = SCRIM_SHADING_HAIR;
    wisp->emissive = WHITE;
    add_sheet((Sheet){FOCUS, 200, 202, TALL, 0.5});
    add_sheet((Sheet){1, 150, 999, TALL, 0});
    rig.frame.draws.items[2].material.alpha_mode = SCRIM_ALPHA_BLEND;
    rig.frame.draws.items[2].material.alpha = 0.3f;
    render();
    assert_near(light_at(100, 80), 0.45, 0.02);
    assert_near(light_at(200, 80), 0.35, 0.02);
    assert_at_most(light_at(104, 80) + light_at(204, 80), 0.005);
}

TEST(the_defocus_view_shows_each_discs_radius_and_side) {
    set_lens(4);
    rig.options.view = SCRIM_VIEW_DEFOCUS;
    add_sheet((Sheet){1.2, 0, 100, TALL, 1});
    add_sheet((Sheet){FOCUS, 100, 200, TALL, 1});
    add_sheet((Sheet){9, 200, 999, TALL, 1});
    render();
    assert_near(pixel(50, 80).x * WIDTH / 50, confusion(4, 1.2) / 2, 0.02);
    assert_near(pixel(250, 80).z * WIDTH / 50, confusion(4, 9) / 2, 0.02);
    assert_near(pixel(150, 80).y, 1, 0);
    assert_near(pixel(50, 80).z + pixel(250, 80).x + pixel(250, 80).y, 0, 0);
}

TEST(a_pinhole_costs_nothing_and_only_the_final_view_is_blurred_or_faded) {
    add_everything();
    rig.frame.camera.focus = 1;
    for (int view = 0; SCRIM_VIEW_NAMES[view]; view++) {
        rig.options.view = view;
        rig.frame.camera.opening = rig.frame.post.fade = 0;
        render();
        ScrimPicture sharp = keep_picture();
        int draw_calls = rig.stats.draw_calls;
        rig.frame.camera.opening = 2;
        rig.frame.post.fade = view == SCRIM_VIEW_FINAL ? 0 : 0.5f;
        render();
        bool has_lens = view == SCRIM_VIEW_FINAL || view == SCRIM_VIEW_DEFOCUS;
        assert_int_equal(largest_difference(sharp) > 0, has_lens);
        assert_int_equal(rig.stats.draw_calls > draw_calls, has_lens);
    }
}

TEST(a_fade_takes_even_steps_on_the_screen_and_ends_on_its_very_colour) {
    add_everything();
    rig.options.view = SCRIM_VIEW_FINAL;
    render();
    ScrimPicture clear = keep_picture();
    for (int step = 1; step <= 12; step++) {
        // Black, white, and what the screen shows as 128.
        double shown = step <= 4 ? 0 : step <= 8 ? 1 : 128 / 255.0;
        rig.frame.post.fade_color = grey(step <= 8 ? (float)shown : 0.21586f);
        rig.frame.post.fade = (float)((step - 1) % 4 + 1) / 4;
        render();
        for (int place = 0; place < clear.width * clear.height; place++) {
            double before = clear.pixels[place].y;
            assert_near(rig.picture.pixels[place].y,
                        before + (shown - before) * rig.frame.post.fade,
                        rig.frame.post.fade < 1 ? 2.0 / 255 : 1e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_point_spreads_over_its_circle_of_confusion_and_keeps_its_light),
        RIG_TEST(a_sharp_subject_has_no_halo_and_takes_none),
        RIG_TEST(a_wide_blur_does_not_cross_a_narrow_one_in_front_of_it),
        RIG_TEST(a_near_blur_spills_over_what_is_sharp_and_shows_it_through_its_edge),
        RIG_TEST(a_surface_that_runs_through_the_focus_shows_no_seam),
        RIG_TEST(a_near_thing_that_fills_the_picture_leaves_no_dark_corner),
        RIG_TEST(each_quality_blurs_as_the_lens_does),
        RIG_TEST(a_lamps_disc_is_even_up_to_the_outline_that_cuts_it),
        RIG_TEST(wisps_of_hair_stay_sharp_and_so_does_a_face_behind_glass),
        RIG_TEST(the_defocus_view_shows_each_discs_radius_and_side),
        RIG_TEST(a_pinhole_costs_nothing_and_only_the_final_view_is_blurred_or_faded),
        RIG_TEST(a_fade_takes_even_steps_on_the_screen_and_ends_on_its_very_colour),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}

// Bloom, the tone maps, grading, colour tables, the vignette and the letterbox.
#include "rig.h"

static const double STEP = 1 / 255.0;

static double encode(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static double decode(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static ScrimVec3 mean(void) {
    ScrimDouble3 sum = {0};
    int count = rig.picture.width * rig.picture.height;
    for (const ScrimVec4 *at = rig.picture.pixels; at < rig.picture.pixels + count; at++) {
        sum = (ScrimDouble3){sum.x + at->x, sum.y + at->y, sum.z + at->z};
    }
    return scrim_vec3_scale(scrim_vec3_from_double3(sum), 1 / (float)count);
}

/// What the screen shows for an even light. The mean over the dither is finer than one step.
static ScrimVec3 shown(ScrimVec3 light) {
    rig.options.view = SCRIM_VIEW_FINAL;
    rig.options.sub_samples = 1;
    rig.frame.environment.color = light;
    render();
    return mean();
}

static void assert_color(ScrimVec3 color, double red, double green, double blue) {
    assert_near(color.x, red, 0.002);
    assert_near(color.y, green, 0.002);
    assert_near(color.z, blue, 0.002);
}

static ScrimVec3 light_shown(ScrimVec3 light) {
    ScrimVec3 color = shown(light);
    return scrim_vec3((float)decode(color.x), (float)decode(color.y), (float)decode(color.z));
}

/// An unlit square in a square picture, by its middle and its side, all in pixels.
static void show_lamp(int side, float x, float y, float width, float light) {
    float pixel_size = 4 * 0.72f / (float)side;
    rig.options.width = rig.options.height = side;
    rig.options.sub_samples = 1;
    rig.frame.draws.count = 0;
    ScrimVec3 middle = {x - (float)side / 2, (float)side / 2 - y, 0};
    ScrimDraw *lamp =
        add_mesh(card_mesh(), scrim_vec3_scale(middle, pixel_size), grey(width * pixel_size / 2));
    lamp->material.unlit = true;
    lamp->material.color = grey(light);
    render();
}

TEST(a_glow_holds_its_lamps_light_and_is_the_same_at_any_size) {
    rig.options.view = SCRIM_VIEW_BLOOM;
    rig.frame.post.bloom_radius = 0.2f;
    double first[4] = {0};
    for (int side = 150; side <= 450; side += 100) {
        float scale = (float)side / 50;
        show_lamp(side, 25 * scale, 25 * scale, 2 * scale, 625);
        assert_near(mean().x, 1, 0.03);
        for (int step = 0; step < SCRIM_COUNT(first); step++) {
            double glow = seen_at(scrim_vec3(0.2f + 0.12f * (float)step, 0, 0)).x;
            first[step] = first[step] > 0 ? first[step] : glow;
            assert_at_least(glow, 0.1);
            assert_near(glow / first[step], 1, 0.2);
        }
    }
}

TEST(bloom_moves_its_share_of_the_light_and_makes_none) {
    rig.options.view = SCRIM_VIEW_FINAL;
    rig.frame.post =
        (ScrimPost){.bloom = 0.4f, .bloom_radius = 0.2f, .tone_map = SCRIM_TONE_MAP_NONE};
    show_lamp(128, 64, 64, 16, 1);
    double all = 0, outside = 0;
    for (int index = 0; index < 128 * 128; index++) {
        int x = index % 128, y = index / 128;
        all += decode(pixel(x, y).x) / 256;
        outside += x < 56 || x >= 72 || y < 56 || y >= 72 ? decode(pixel(x, y).x) / 256 : 0;
    }
    assert_near(all, 1, 0.01);
    assert_near(outside, 0.2, 0.1);
    rig.frame.draws.count = 0;
    assert_color(light_shown(grey(0.3f)), 0.3, 0.3, 0.3);
}

TEST(a_glint_of_one_pixel_scatters_little_and_a_moving_lamps_glow_is_steady) {
    rig.options.view = SCRIM_VIEW_BLOOM;
    rig.frame.post.bloom_radius = 0.3f;
    show_lamp(128, 64.5f, 64.5f, 1, 10000);
    assert_near(mean().x * 128 * 128, 8, 0.5);
    double least = INFINITY, most = 0;
    for (int x = 50; x < 66; x++) {
        show_lamp(128, (float)x, 64, 2, 10000);
        assert_near(mean().x * 128 * 128 / 40000, 1, 0.01);
        least = fmin(least, pixel(x + 14, 64).x);
        most = fmax(most, pixel(x + 14, 64).x);
    }
    assert_at_most(most / least, 1.08);
}

TEST(each_tone_map_follows_its_curve) {
    assert_color(light_shown(grey(0.45f)), 0.5, 0.5, 0.5);
    ScrimVec3 skin = light_shown(scrim_vec3(1.2f, 0.6f, 0.4f));
    assert_near((skin.y - skin.z) / (skin.x - skin.z), 0.25, 0.005);

    rig.frame.post.tone_map = SCRIM_TONE_MAP_NEUTRAL;
    assert_color(light_shown(scrim_vec3(0.74f, 0.34f, 0.14f)), 0.7, 0.3, 0.1);
    assert_color(light_shown(grey(1.04f)), 0.88, 0.88, 0.88);
    rig.frame.post.tone_map = SCRIM_TONE_MAP_NONE;
    rig.frame.post.exposure = 1;
    assert_color(light_shown(scrim_vec3(3, 0.25f, 0.01f)), 1, 0.5, 0.02);
}

TEST(each_control_of_the_grade_does_what_it_says) {
    ScrimGrade *grade = &rig.frame.post.grade;
    rig.frame.post.tone_map = SCRIM_TONE_MAP_NONE;
    *grade = (ScrimGrade){.contrast = 1};
    assert_color(light_shown(grey(0.36f)), 0.72, 0.72, 0.72);
    assert_color(light_shown(grey(0.09f)), 0.045, 0.045, 0.045);
    *grade = (ScrimGrade){.saturation = -1};
    assert_color(light_shown(scrim_vec3(1, 0, 0)), 0.2126, 0.2126, 0.2126);

    *grade = (ScrimGrade){.temperature = 1};
    ScrimVec3 warm = light_shown(grey(0.4f));
    assert_true(warm.x > 1.2 * warm.y && warm.y > 1.2 * warm.z);
    assert_near(0.2126 * warm.x + 0.7152 * warm.y + 0.0722 * warm.z, 0.4, 0.002);
    *grade = (ScrimGrade){.tint = 1};
    ScrimVec3 pink = light_shown(grey(0.4f));
    assert_true(pink.x > 1.2 * pink.y && fabsf(pink.x - pink.z) < 0.002);

    *grade = (ScrimGrade){.lift = {0.2f, 0, 0}, .gamma = {0, 1, 0}, .gain = {0, 0, -0.5f}};
    assert_color(shown(grey(0)), 0.2, 0, 0);
    assert_color(shown(grey((float)decode(0.25))), 0.4, 0.5, 0.125);
    assert_color(shown(grey(1)), 1, 1, 0.5);
}

TEST(a_colour_goes_through_curves_and_cubes_by_their_shares) {
    enum { SIDE = 17, CURVE = 3, COUNT = CURVE + SIDE * SIDE * SIDE };
    static ScrimVec3 entries[COUNT] = {{0, 0, 1}, {0.2f, 0.5f, 0.5f}, {1, 1, 0}};
    for (int index = 0; index < COUNT - CURVE; index++) {
        int red = index % SIDE, green = index / SIDE % SIDE, blue = index / SIDE / SIDE;
        entries[CURVE + index] =
            scrim_vec3((float)green / 16, (float)blue / 16, (float)(red * green) / 256);
    }
    ScrimColorGrid curves = {CURVE, {0, 0, 0}, {1, 1, 1}}, cube = {SIDE, {0, 0, 0}, {1, 1, 1}};
    ScrimColorTable bend = {scrim_unique_id(), curves, {0}, CURVE, entries};
    ScrimColorTable turn = {scrim_unique_id(), {0}, cube, COUNT - CURVE, entries + CURVE};
    ScrimColorTable both = {scrim_unique_id(), curves, cube, COUNT, entries};
    ScrimVec3 light = {(float)decode(0.75), (float)decode(0.4), (float)decode(0.1)};
    ScrimTableShare *tables = rig.frame.post.tables;
    rig.frame.post.tone_map = SCRIM_TONE_MAP_NONE;

    tables[2] = (ScrimTableShare){&bend, 1};
    assert_color(shown(light), 0.6, 0.4, 0.9);
    tables[2] = (ScrimTableShare){&turn, 1};
    assert_color(shown(light), 0.4, 0.1, 0.3);
    tables[2] = (ScrimTableShare){&both, 1};
    assert_color(shown(light), 0.4, 0.9, 0.24);
    tables[0] = (ScrimTableShare){&bend, 0.5f};
    tables[2] = (ScrimTableShare){&turn, 0.25f};
    assert_color(shown(light), 0.5875, 0.325, 0.55);

    bend.curves.low = grey(0.5f);
    tables[0].share = 1;
    tables[2] = (ScrimTableShare){0};
    assert_color(shown(light), 0.2, 0, 1);
}

TEST(the_letterbox_is_black_and_the_vignette_fits_what_it_leaves) {
    rig.options.width = 200;
    rig.options.height = 160;
    rig.frame.post = (ScrimPost){.vignette = 0.6f, .letterbox = 1, .letterbox_aspect = 2};
    rig.frame.post.tone_map = SCRIM_TONE_MAP_NONE;
    shown(grey(0.5f));
    assert_near(pixel(100, 29).x + pixel(100, 130).x, 0, 0);
    assert_near(pixel(100, 80).x, encode(0.5), STEP);
    assert_near(pixel(0, 30).x, encode(0.2), STEP);
    assert_near(pixel(199, 129).x, encode(0.2), STEP);

    rig.frame.post = (ScrimPost){.letterbox = 0.25f, .letterbox_aspect = 1, .fade = 1};
    rig.frame.post.fade_color = WHITE;
    assert_near(shown(grey(0.5f)).x, 0.95, 1e-4);
    assert_near(pixel(4, 0).x, 0, 0);
}

TEST(dither_shows_tones_between_two_steps) {
    rig.frame.post.tone_map = SCRIM_TONE_MAP_NONE;
    for (int fifth = 0; fifth <= 5; fifth++) {
        double wanted = (20 + fifth / 5.0) * STEP;
        assert_near(shown(grey((float)decode(wanted))).x, wanted, STEP / 20);
    }
}

TEST(no_effect_touches_the_linear_view) {
    add_everything();
    render();
    ScrimPicture plain = keep_picture();
    int draw_calls = rig.stats.draw_calls;
    rig.frame.post = (ScrimPost){.bloom = 0.5f,
                                 .bloom_radius = 0.2f,
                                 .exposure = 2,
                                 .vignette = 1,
                                 .tone_map = SCRIM_TONE_MAP_NEUTRAL,
                                 .grade = {1, 1, 1, 1, {0.1f, 0, 0}, {1, 1, 1}, {1, 1, 1}},
                                 .letterbox = 1,
                                 .letterbox_aspect = 2};
    render();
    assert_near(largest_difference(plain), 0, 0);
    assert_int_equal(rig.stats.draw_calls, draw_calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_glow_holds_its_lamps_light_and_is_the_same_at_any_size),
        RIG_TEST(bloom_moves_its_share_of_the_light_and_makes_none),
        RIG_TEST(a_glint_of_one_pixel_scatters_little_and_a_moving_lamps_glow_is_steady),
        RIG_TEST(each_tone_map_follows_its_curve),
        RIG_TEST(each_control_of_the_grade_does_what_it_says),
        RIG_TEST(a_colour_goes_through_curves_and_cubes_by_their_shares),
        RIG_TEST(the_letterbox_is_black_and_the_vignette_fits_what_it_leaves),
        RIG_TEST(dither_shows_tones_between_two_steps),
        RIG_TEST(no_effect_touches_the_linear_view),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}

// Blush and sweat, on a card that stands in for a face.
#include "rig.h"

static const ScrimVec3 PALE = {0.7f, 0.5f, 0.4f}, DARK = {0.07f, 0.03f, 0.018f};
static const ScrimVec3 CHEEKS = {-0.03f, 0.03f, 0}, EARS = {0.03f, 0.03f, 0};
static const ScrimVec3 NOSE = {-0.03f, -0.03f, 0}, BROW = {0.03f, -0.03f, 0};

/// The card is twice this wide, and so is the picture.
static const float HALF = 0.06f;

/// In an even white light, with its middle at the origin of face space.
static ScrimDraw *add_face(int pixels) {
    rig.options.width = rig.options.height = pixels;
    rig.options.sub_samples = 1;
    look(scrim_vec3(0, 0, HALF / 0.36f), ORIGIN);
    rig.frame.environment.color = WHITE;
    ScrimDraw *draw = add_mesh(card_mesh(), ORIGIN, grey(HALF));
    ScrimSkinVertex *vertices = SCRIM_NEW(&rig.arena, ScrimSkinVertex, 4);
    ScrimSkinChart *chart = SCRIM_NEW(&rig.arena, ScrimSkinChart, 1);
    require(vertices && chart);
    for (int index = 0; index < 4; index++) {
        vertices[index] = (ScrimSkinVertex){scrim_vec3_scale(draw->mesh->positions[index], HALF), 1,
                                            scrim_vec3(0, 0, 1), 0};
    }
    *chart = (ScrimSkinChart){scrim_unique_id(), 4, vertices, 1, true};
    draw->marks.chart = chart;
    draw->material.color = PALE;
    return draw;
}

/// A quarter for each channel.
static ScrimDraw *add_quartered_face(void) {
    ScrimDraw *draw = add_face(64);
    draw->material.skin_masks = make_texture(
        2, 2, (const uint8_t[]){255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255});
    draw->material.skin_masks.wrap_u = draw->material.skin_masks.wrap_v = SCRIM_WRAP_CLAMP;
    return draw;
}

static ScrimDraw *add_sweaty_face(int pixels, float sweat) {
    ScrimDraw *draw = add_face(pixels);
    draw->material.skin_masks = make_texture(1, 1, (const uint8_t[]){0, 0, 0, 255});
    draw->marks.sweat = sweat;
    return draw;
}

/// How much more red than green there is than in `plain`, as a logarithm.
static double redness_at(ScrimVec3 point, ScrimVec3 plain) {
    ScrimVec3 seen = seen_at(point);
    return log((double)(seen.x / seen.y) / (plain.x / plain.y));
}

TEST(ears_redden_first_and_the_nose_last) {
    ScrimDraw *draw = add_quartered_face();
    const ScrimVec3 places[] = {EARS, CHEEKS, NOSE};
    double full[3], early[3];
    for (int pass = 0; pass < 2; pass++) {
        draw->marks.blush = grey(pass ? 0.3f : 1);
        render();
        for (int part = 0; part < 3; part++) {
            (pass ? early : full)[part] = redness_at(places[part], PALE);
        }
        assert_near(redness_at(BROW, PALE), 0, 0.02);
    }
    assert_at_least(fmin(full[0], fmin(full[1], full[2])), 0.25);
    assert_near(early[0] / full[0], 0.66, 0.15);
    assert_near(early[1] / full[1], 0.22, 0.1);
    assert_near(early[2] / full[2], 0.03, 0.05);
}

TEST(each_part_has_its_own_value) {
    add_quartered_face()->marks.blush = scrim_vec3(1, 0, 0);
    render();
    assert_at_least(redness_at(CHEEKS, PALE), 0.4);
    assert_near(redness_at(EARS, PALE), 0, 0.02);
    assert_near(redness_at(NOSE, PALE), 0, 0.02);
}

TEST(dark_skin_reddens_as_much_and_turns_neither_grey_nor_black) {
    ScrimDraw *draw = add_quartered_face();
    draw->marks.blush = WHITE;
    draw->material.color = DARK;
    render();
    assert_at_least(redness_at(CHEEKS, DARK), 0.5);
    assert_near(seen_at(CHEEKS).x / DARK.x, 1.15, 0.15);
}

TEST(a_toon_reddens_in_its_shade_too_whatever_its_colour) {
    const ScrimVec3 teal = {0.02f, 0.3f, 0.3f};
    ScrimDraw *draw = add_quartered_face();
    draw->marks.blush = WHITE;
    draw->material.is_toon = true;
    draw->material.toon = (ScrimToon){.shade = teal, .sharpness = 0.9f};
    render();
    assert_at_least(redness_at(CHEEKS, PALE), 0.5);
    rig.frame.environment.color = ORIGIN;
    add_sun(scrim_vec3(0, 0, 1));
    render();
    assert_vec3_near(seen_at(BROW), teal, 0.01);
    assert_at_least(seen_at(CHEEKS).x, 2 * seen_at(CHEEKS).y);
}

TEST(derived_masks_lie_on_the_features_and_leave_out_what_is_not_skin) {
    static const ScrimFeatures FEATURES = {.eye = {0.03f, 0.03f, 0},
                                           .cheek = {0.04f, -0.005f, 0},
                                           .ear = {0.08f, 0, -0.1f},
                                           .mouth = {0, -0.04f, 0},
                                           .chin = {0, -0.08f, 0},
                                           .side = 0.075f};
    ScrimDraw *draw = add_face(64);
    draw->marks.features = &FEATURES;
    draw->marks.tone = PALE;
    rig.options.view = SCRIM_VIEW_SKIN_MASKS;
    render();
    assert_at_least(seen_at(FEATURES.cheek).x, 0.9);
    assert_at_least(seen_at(scrim_vec3(-0.04f, -0.005f, 0)).x, 0.9);
    assert_at_least(seen_at(FEATURES.nose).z, 0.9);
    assert_at_least(seen_at(scrim_vec3(0, 0.055f, 0)).y, 0.3);
    assert_at_most(seen_at(FEATURES.eye).x, 0.101);
    assert_at_most(seen_at(FEATURES.mouth).x, 0.101);
    // Dark hair, and a blue cloth as light as the skin.
    const ScrimVec3 others[] = {DARK, {0.25f, 0.5f, 0.9f}};
    for (int index = 0; index < SCRIM_COUNT(others); index++) {
        draw->material.color = others[index];
        render();
        assert_at_most(seen_at(FEATURES.cheek).x, 0.101);
    }
}

TEST(a_little_sweat_shines_inside_its_mask_alone) {
    ScrimDraw *draw = add_quartered_face();
    rig.frame.environment.color = ORIGIN;
    draw->material.color = DARK;
    add_sun(scrim_vec3(0, 0, -1));
    render();
    ScrimPicture dry = keep_picture();
    ScrimVec3 brow = seen_at(BROW), cheeks = seen_at(CHEEKS);
    draw->marks.sweat = 0.15f;
    render();
    assert_at_least(largest_difference(dry), 0.01);
    assert_at_least(seen_at(BROW).z, brow.z + 0.005);
    assert_vec3_near(seen_at(CHEEKS), cheeks, 1e-3);
}

/// In the normal view.
static bool is_wet(int x, int y) {
    return scrim_vec3_distance(pixel(x, y), scrim_vec3(0.5f, 0.5f, 1)) > 0.01f;
}

typedef struct Beads {
    int count;     ///< Of runs of wet pixels along the rows.
    double length; ///< Their mean, in pixels.
    int inverted;  ///< How many lean inward, as a pit does.
} Beads;

static Beads measure_beads(void) {
    rig.options.view = SCRIM_VIEW_NORMAL;
    render();
    Beads beads = {0};
    for (int y = 1; y < rig.options.height - 1; y++) {
        for (int x = 1; x < rig.options.width - 1; x++) {
            bool starts = is_wet(x, y) && !is_wet(x - 1, y);
            beads.count += starts;
            beads.inverted += starts && pixel(x, y).x > 0.53f;
            beads.length += is_wet(x, y);
        }
    }
    beads.length /= fmax(beads.count, 1);
    return beads;
}

TEST(beads_are_bumps_of_a_few_millimetres_that_multiply_with_sweat) {
    ScrimDraw *draw = add_sweaty_face(256, 0.1f);
    assert_int_equal(measure_beads().count, 0);
    draw->marks.sweat = 0.4f;
    int few = measure_beads().count;
    draw->marks.sweat = 1;
    Beads beads = measure_beads();
    assert_at_least(few, 20);
    assert_at_least(beads.count, 3 * few);
    assert_near(beads.length * 2000 * HALF / 256, 2, 1);
    assert_at_most(beads.inverted, 0.1 * beads.count);
}

TEST(sweat_is_the_same_whatever_the_uvs_and_is_sized_by_the_chart) {
    ScrimDraw *draw = add_sweaty_face(256, 1);
    Beads plain = measure_beads();
    ScrimPicture upright = keep_picture();
    ScrimMesh *turned = card_mesh();
    turned->uvs[0] = (const ScrimVec2[]){{0, 0}, {0, -7}, {0.1f, 0}, {0.1f, -7}};
    draw->mesh = turned;
    render();
    assert_near(largest_difference(upright), 0, 0);
    ScrimSkinChart half = *draw->marks.chart;
    half.metres = 0.5f;
    draw->marks.chart = &half;
    assert_near(measure_beads().length / plain.length, 1.9, 0.5);
}

enum { RUN_SIDE = 128 };

/// In the albedo view, damp skin has a red of 0.83, and water darkens that to 0.8.
static void note_water(double seconds, bool is_water[RUN_SIDE][RUN_SIDE]) {
    rig.frame.time = seconds;
    render();
    for (int at = 0; at < RUN_SIDE * RUN_SIDE; at++) {
        is_water[at / RUN_SIDE][at % RUN_SIDE] = pixel(at % RUN_SIDE, at / RUN_SIDE).x < 0.81f;
    }
}

// A drop that runs down and leaves a trail wets new skin under old water, and not over it.
TEST(drops_run_down_and_leave_trails) {
    static bool before[RUN_SIDE][RUN_SIDE], after[RUN_SIDE][RUN_SIDE];
    enum { REACH = 20 };
    add_sweaty_face(RUN_SIDE, 1);
    rig.options.view = SCRIM_VIEW_ALBEDO;
    int newly_wet = 0, wet_above = 0, wet_below = 0;
    for (int seconds = 0; seconds < 6; seconds++) {
        note_water(seconds, before);
        note_water(seconds + 0.15, after);
        for (int at = REACH * RUN_SIDE; at < (RUN_SIDE - REACH) * RUN_SIDE; at++) {
            int x = at % RUN_SIDE, y = at / RUN_SIDE;
            for (int step = 1; after[y][x] && !before[y][x] && step <= REACH; step++) {
                newly_wet++;
                wet_above += before[y - step][x];
                wet_below += before[y + step][x];
            }
        }
    }
    assert_at_least(newly_wet, 100 * REACH);
    assert_at_least(wet_above, 0.3 * newly_wet);
    assert_at_least(wet_above, 2 * wet_below);
}

TEST(a_toon_has_its_sweat_painted_on) {
    ScrimDraw *draw = add_sweaty_face(RUN_SIDE, 1);
    draw->material.is_toon = true;
    render();
    ScrimPicture first = keep_picture();
    rig.frame.time = 2;
    render();
    assert_at_least(largest_difference(first), 0.1);
    rig.frame.time = 0;
    render();
    assert_near(largest_difference(first), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(ears_redden_first_and_the_nose_last),
        RIG_TEST(each_part_has_its_own_value),
        RIG_TEST(dark_skin_reddens_as_much_and_turns_neither_grey_nor_black),
        RIG_TEST(a_toon_reddens_in_its_shade_too_whatever_its_colour),
        RIG_TEST(derived_masks_lie_on_the_features_and_leave_out_what_is_not_skin),
        RIG_TEST(a_little_sweat_shines_inside_its_mask_alone),
        RIG_TEST(beads_are_bumps_of_a_few_millimetres_that_multiply_with_sweat),
        RIG_TEST(sweat_is_the_same_whatever_the_uvs_and_is_sized_by_the_chart),
        RIG_TEST(drops_run_down_and_leave_trails),
        RIG_TEST(a_toon_has_its_sweat_painted_on),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}

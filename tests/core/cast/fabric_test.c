#include "dummy.h"

enum { STRANDS = 5, POINTS = 12 };

/// From the lightest and limpest to the heaviest and stiffest.
static const char *const WOVEN[] = {"silk", "cotton", "denim", "leather"};

static const ScrimVec3 HANGING = {0, -0.05f, 0}, JUTTING = {0, 0, 0.03f};

typedef struct Swatch {
    ScrimCloth *cloth;
    ScrimClothInput input;
} Swatch;

/// A strip of a fabric that leaves its pins in steps of `segment`, settled in this wind.
static Swatch hang(const char *fabric, ScrimVec3 segment, const ScrimWind *wind) {
    int counts[STRANDS];
    ScrimVec3 points[STRANDS * POINTS];
    for (int strand = 0; strand < STRANDS; strand++) {
        counts[strand] = POINTS;
        for (int i = 0; i < POINTS; i++) {
            points[strand * POINTS + i] =
                scrim_vec3_add_scaled(scrim_vec3(0.05f * (float)strand, 0, 0), segment, (float)i);
        }
    }
    int index = scrim_names_find(SCRIM_FABRIC_NAMES, fabric);
    require(index >= 0);
    ScrimClothShape shape = {.strand_count = STRANDS,
                             .point_counts = counts,
                             .points = points,
                             .links = SCRIM_LINKS_SHEET};
    ScrimError error;
    Swatch swatch = {.cloth = scrim_cloth_create(&shape, &error),
                     .input = {.place = SCRIM_PLACE_IDENTITY,
                               .material = scrim_fabric(index).material,
                               .gravity = {0, -9.81f, 0},
                               .substeps = 5,
                               .winds = wind,
                               .wind_count = 1}};
    require(swatch.cloth && scrim_cloth_start(swatch.cloth, &swatch.input, 4, NULL, &error));
    return swatch;
}

static ScrimVec3 tip_of(const Swatch *swatch) {
    return scrim_vec3_from_double3(scrim_cloth_point(swatch->cloth, STRANDS / 2, POINTS - 1));
}

static ScrimVec3 settled_tip(const char *fabric, ScrimVec3 segment, float wind_speed) {
    ScrimWind wind = {.id = 1, .velocity = {0, 0, wind_speed}};
    Swatch swatch = hang(fabric, segment, &wind);
    ScrimVec3 tip = tip_of(&swatch);
    assert_at_most(scrim_cloth_measure(swatch.cloth).speed, 0.02);
    scrim_cloth_destroy(swatch.cloth);
    return tip;
}

/// How far the tip still swings, in the third second after its pins were jerked 10 cm.
static float lasting_swing(const char *fabric) {
    ScrimWind calm = {.id = 1};
    Swatch swatch = hang(fabric, HANGING, &calm);
    float swing = 0;
    for (int tick = 0; tick < 180; tick++) {
        ScrimError error;
        swatch.input.place.origin.z = 0.1 * fmin(tick / 12.0, 1);
        require(scrim_cloth_step(swatch.cloth, &swatch.input, NULL, &error));
        swing = tick < 120 ? 0 : scrim_max(swing, fabsf(tip_of(&swatch).z - 0.1f));
    }
    scrim_cloth_destroy(swatch.cloth);
    return swing;
}

TEST(a_stiffer_fabric_droops_less_over_an_edge) {
    float last = INFINITY;
    for (int i = 0; i < SCRIM_COUNT(WOVEN); i++) {
        float droop = -settled_tip(WOVEN[i], JUTTING, 0).y;
        assert_at_most(droop, 0.95 * last);
        last = droop;
    }
    assert_at_most(last, 0.1);
    assert_at_most(settled_tip("chain", JUTTING, 0).y, -0.3);
}

TEST(a_breeze_lifts_a_lighter_fabric_further_and_leaves_chain_hanging) {
    float last = settled_tip("chain", HANGING, 1.5f).z;
    assert_at_most(last, 0.01);
    for (int i = SCRIM_COUNT(WOVEN) - 1; i >= 0; i--) {
        float lift = settled_tip(WOVEN[i], HANGING, 1.5f).z;
        assert_at_least(lift, 1.2 * last);
        last = lift;
    }
    assert_at_least(last, 0.2);
    assert_at_least(settled_tip("hair", HANGING, 1.5f).z, 0.1);
}

TEST(chain_swings_on_when_the_rest_have_stopped) {
    float chain = lasting_swing("chain");
    assert_at_least(chain, 0.03);
    for (int i = 0; i < SCRIM_COUNT(WOVEN); i++) {
        assert_at_most(lasting_swing(WOVEN[i]), chain / 4);
    }
    assert_at_most(lasting_swing("hair"), chain / 4);
}

TEST(a_woven_sheet_holds_its_shape_in_its_own_plane) {
    // Strands that slant from a level edge would hang straight down if they were only cords.
    for (int i = 0; i < SCRIM_COUNT(WOVEN); i++) {
        ScrimVec3 tip = settled_tip(WOVEN[i], scrim_vec3(0.02f, -0.04f, 0), 0);
        assert_at_least(tip.x, 0.1 + 0.8 * 0.02 * (POINTS - 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stiffer_fabric_droops_less_over_an_edge),
        cmocka_unit_test(a_breeze_lifts_a_lighter_fabric_further_and_leaves_chain_hanging),
        cmocka_unit_test(chain_swings_on_when_the_rest_have_stopped),
        cmocka_unit_test(a_woven_sheet_holds_its_shape_in_its_own_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

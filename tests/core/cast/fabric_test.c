#include "dummy.h"

enum { STRANDS = 5, POINTS = 12 };

typedef struct Swatch {
    ScrimVec3 tip; ///< Of its middle strand.
    float speed;
} Swatch;

/// Settles a strip of a fabric that leaves its pins in steps of `segment`.
static Swatch settle(const char *fabric, ScrimVec3 segment, float wind_speed) {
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
                             .links = SCRIM_LINKS_SHEET,
                             .normal = {0, 0, 0}};
    ScrimClothInput input = {.place = SCRIM_PLACE_IDENTITY,
                             .material = scrim_fabric(index).material,
                             .gravity = {0, -9.81f, 0},
                             .substeps = 5,
                             .winds = &(ScrimWind){.id = 1, .velocity = {0, 0, wind_speed}},
                             .wind_count = 1};
    ScrimError error;
    ScrimCloth *cloth = scrim_cloth_create(&shape, &error);
    require(cloth && scrim_cloth_start(cloth, &input, 4, NULL, &error));
    Swatch swatch = {scrim_vec3_from_double3(scrim_cloth_point(cloth, STRANDS / 2, POINTS - 1)),
                     scrim_cloth_measure(cloth).speed};
    scrim_cloth_destroy(cloth);
    return swatch;
}

TEST(silk_droops_more_than_cotton_over_an_edge) {
    Swatch silk = settle("silk", scrim_vec3(0, 0, 0.03f), 0);
    Swatch cotton = settle("cotton", scrim_vec3(0, 0, 0.03f), 0);
    assert_at_most(silk.tip.z, 0.85 * cotton.tip.z);
    assert_at_most(cotton.tip.y, -0.1);
    assert_at_most(silk.speed + cotton.speed, 0.02);
}

TEST(a_breeze_lifts_silk_further_than_cotton) {
    Swatch silk = settle("silk", scrim_vec3(0, -0.05f, 0), 1.5f);
    Swatch cotton = settle("cotton", scrim_vec3(0, -0.05f, 0), 1.5f);
    assert_at_least(cotton.tip.z, 0.1);
    assert_at_least(silk.tip.z, 1.2 * cotton.tip.z);
}

TEST(a_sheet_holds_its_shape_in_its_own_plane) {
    // Strands that slant from a level edge would hang straight down if they were only cords.
    for (int fabric = 0; SCRIM_FABRIC_NAMES[fabric]; fabric++) {
        Swatch swatch = settle(SCRIM_FABRIC_NAMES[fabric], scrim_vec3(0.02f, -0.04f, 0), 0);
        assert_at_least(swatch.tip.x, 0.1 + 0.8 * 0.02 * (POINTS - 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silk_droops_more_than_cotton_over_an_edge),
        cmocka_unit_test(a_sheet_holds_its_shape_in_its_own_plane),
        cmocka_unit_test(a_breeze_lifts_silk_further_than_cotton),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

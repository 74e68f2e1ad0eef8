// The reader of .cube files.
#include "support.h"

#include <scrim/frame.h>

#include <string.h>

#define CORNERS "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"
#define CURVES "0 0.25 -1\n1 0.5 2\n"

static ScrimArena arena;
static ScrimError error;

static int free_arena(void **fixture) {
    (void)fixture;
    scrim_arena_free(&arena);
    return 0;
}

static const ScrimColorTable *try_text(const char *text) {
    return scrim_color_table_load(scratch_file("look.cube", text, strlen(text)), &arena, &error);
}

static const ScrimColorTable *load(const char *text) {
    const ScrimColorTable *table = try_text(text);
    if (!table) {
        print_error("%s\n", error.message);
    }
    require(table);
    return table;
}

static void assert_grid(ScrimColorGrid grid, int size, ScrimVec3 low, ScrimVec3 high) {
    assert_int_equal(grid.size, size);
    assert_vec3_near(grid.low, low, 1e-6);
    assert_vec3_near(grid.high, high, 1e-6);
}

TEST(a_cube_has_the_unit_domain_unless_it_gives_one) {
    const ScrimColorTable *table = load("LUT_3D_SIZE 2\n" CORNERS);
    assert_grid(table->cube, 2, scrim_vec3(0, 0, 0), scrim_vec3(1, 1, 1));
    assert_int_equal(table->curves.size, 0);
    assert_int_equal(table->entry_count, 8);
    assert_vec3_near(table->entries[6], scrim_vec3(0, 1, 1), 0);
    table = load("DOMAIN_MAX 1 2 3\nTITLE \"A # 1\"\nLUT_3D_SIZE 2\nDOMAIN_MIN -1 0 .5\n" CORNERS);
    assert_grid(table->cube, 2, scrim_vec3(-1, 0, 0.5f), scrim_vec3(1, 2, 3));
}

TEST(curves_may_stand_alone_or_before_a_cube) {
    const ScrimColorTable *table = load("LUT_1D_SIZE 2\nDOMAIN_MAX 1 2 3\n" CURVES);
    assert_grid(table->curves, 2, scrim_vec3(0, 0, 0), scrim_vec3(1, 2, 3));
    assert_int_equal(table->cube.size, 0);
    table = load(
        "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 4\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE -1 2\n" CURVES
            CORNERS);
    assert_grid(table->curves, 2, scrim_vec3(0, 0, 0), scrim_vec3(4, 4, 4));
    assert_grid(table->cube, 2, scrim_vec3(-1, -1, -1), scrim_vec3(2, 2, 2));
    assert_vec3_near(table->entries[1], scrim_vec3(1, 0.5f, 2), 0);
    assert_vec3_near(table->entries[3], scrim_vec3(1, 0, 0), 0);
}

TEST(a_table_for_video_levels_is_widened_to_the_full_range) {
    const ScrimColorTable *table =
        load("LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" CORNERS);
    float low = -64 / 876.0f, high = 959 / 876.0f;
    assert_grid(table->cube, 2, scrim_vec3(low, low, low), scrim_vec3(high, high, high));
    assert_vec3_near(table->entries[1], scrim_vec3(high, low, low), 1e-6);
    table = load("LUT_OUT_VIDEO_RANGE\nLUT_1D_SIZE 2\nLUT_3D_SIZE 2\n" CURVES CORNERS);
    assert_vec3_near(table->entries[1], scrim_vec3(1, 0.5f, 2), 0);
    assert_vec3_near(table->entries[3], scrim_vec3(high, low, low), 1e-6);
}

TEST(a_file_means_the_same_however_it_was_saved) {
    static const char *const SAVED[] = {
        "\xef\xbb\xbfLUT_1D_SIZE 2\r\n0 0.25 -1\r\n1 0.5 2\r\n",
        "# Old\rLUT_1D_SIZE 2\r0 0.25 -1\r1 0.5 2",
        "TITLE \"\xe9t\xe9\"\n\n  lut_1d_size\t2 # two\n\n\t0\t.25\t-1.  \n# Next\n1 .5 2\n\n",
        "LUT_1D_SIZE 2\n-0 0.25 -1\n+1 5e-1 2E+00\n\x1a",
        "TITLE\"x\"\nLUT_1D_SIZE 2\n0,0 0,25 -1,0\n1,0 0,5 2,0\n",
    };
    for (int index = 0; index < SCRIM_COUNT(SAVED); index++) {
        const ScrimColorTable *table = load(SAVED[index]);
        assert_int_equal(table->entry_count, 2);
        assert_vec3_near(table->entries[0], scrim_vec3(0, 0.25f, -1), 0);
        assert_vec3_near(table->entries[1], scrim_vec3(1, 0.5f, 2), 0);
    }
}

TEST(a_refusal_gives_the_file_the_line_and_the_cause) {
    static const char *const CASES[][2] = {
        {"", ":1: LUT_3D_SIZE or LUT_1D_SIZE must come before"},
        {"# A\n" CORNERS, ":2: LUT_3D_SIZE or LUT_1D_SIZE must come before"},
        {"\nLUT_3D_SIZ 2\n",
         ":2: a .cube file has no keyword \"LUT_3D_SIZ\"; did you mean \"LUT_3D_SIZE\""},
        {"LUT_3D_SIZE\n2\n", ":1: LUT_3D_SIZE must have 1 number, not 0"},
        {"LUT_3D_SIZE 1\n", ":1: LUT_3D_SIZE must be a whole number from 2 to 144"},
        {"LUT_3D_SIZE 2.5\n", ":1: LUT_3D_SIZE must be a whole number"},
        {"LUT_3D_SIZE 145\n", ":1: LUT_3D_SIZE is 145; the limit is 144"},
        {"LUT_1D_SIZE 65537\n", ":1: LUT_1D_SIZE is 65537; the limit is 65536"},
        {"LUT_1D_SIZE 2\nLUT_1D_SIZE 2\n", ":2: LUT_1D_SIZE was given already, on line 1"},
        {"LUT_1D_SIZE 2\nDOMAIN_MIN 0 1 0\n", ":2: DOMAIN_MIN leaves no inputs"},
        {"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nDOMAIN_MAX 1 1 1\n", ":3: DOMAIN_MAX disagrees"},
        {"LUT_1D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n",
         ":2: there is LUT_3D_INPUT_RANGE but no LUT_3D_SIZE"},
        {"LUT_1D_SIZE 2\r\n0 0\r\n", ":2: an entry must have 3 numbers, not 2"},
        {"LUT_1D_SIZE 2\n0 0 0 1\n", ":2: an entry must have 3 numbers, not 4"},
        {"LUT_1D_SIZE 2\n0 0 0\nnan 1 1\n", ":3: there is \"nan\" in place of a number"},
        {"LUT_1D_SIZE 2\n0,0,0\n", ":2: there is \"0,0,0\" in place of a number; put only spaces"},
        {"LUT_1D_SIZE 2\n0 1e99 0\n", ":2: the number 1e99 is past the limit"},
        {"LUT_1D_SIZE 2\n" CURVES "DOMAIN_MAX 2 2 2\n", ":4: DOMAIN_MAX must come before"},
        {"LUT_3D_SIZE 3\n" CORNERS, ":9: the file ends after 8 of the 27 entries"},
        {"LUT_1D_SIZE 2\n" CORNERS, ":4: there are more than the 2 entries"},
    };
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        assert_null(try_text(CASES[index][0]));
        assert_contains(error.message, "look.cube:");
        assert_contains(error.message, CASES[index][1]);
    }
    assert_null(
        scrim_color_table_load(scratch_file("wide.cube", "\xff\xfeL\0U\0", 6), &arena, &error));
    assert_contains(error.message, "wide.cube:1: the file is saved as UTF-16");
}

static bool load_and_free(void *path, ScrimError *failure) {
    ScrimArena own = {0};
    bool is_loaded = scrim_color_table_load(path, &own, failure) != NULL;
    scrim_arena_free(&own);
    return is_loaded;
}

TEST(running_out_of_memory_is_an_error) {
    static const char TEXT[] = "LUT_3D_SIZE 2\n" CORNERS;
    fail_each_allocation(load_and_free, (void *)scratch_file("look.cube", TEXT, strlen(TEXT)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_has_the_unit_domain_unless_it_gives_one),
        cmocka_unit_test(curves_may_stand_alone_or_before_a_cube),
        cmocka_unit_test(a_table_for_video_levels_is_widened_to_the_full_range),
        cmocka_unit_test(a_file_means_the_same_however_it_was_saved),
        cmocka_unit_test(a_refusal_gives_the_file_the_line_and_the_cause),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}

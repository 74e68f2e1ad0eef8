#include "document.h"

#include <stdio.h>
#include <string.h>

#define HEADER "#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_rgbe\n\n"

// Eight pixels: red as one run, green as they come, blue as a run and three more, and exponents.
static const uint8_t PACKED_ROW[] = {2, 2, 0, 8,   136, 128, 8, 0, 1, 2,   3,  4,
                                     5, 6, 7, 133, 64,  3,   9, 8, 7, 136, 129};

static ScrimArena arena;

static const char *save(const char *header, const uint8_t *rows, size_t size) {
    char file[256];
    int length = sprintf(file, "%s", header);
    memcpy(file + length, rows, size);
    return document_save("sky.hdr", file, length + size);
}

static const ScrimPanorama *load(const char *path) {
    ScrimError error;
    const ScrimPanorama *panorama = scrim_panorama_load(path, &arena, &error);
    require(panorama && panorama->id > 0);
    return panorama;
}

static void expect_no_panorama(const char *path, ScrimErrorCode code, const char *part) {
    ScrimError error;
    assert_null(scrim_panorama_load(path, &arena, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

TEST(plain_rows_are_read_in_any_direction) {
    static const uint8_t rows[] = {128, 64, 32, 129, 255, 0, 0, 0, 1, 2, 3, 136, 0, 0, 128, 140};
    const ScrimVec3 want[] = {{1, 0.5f, 0.25f}, {0, 0, 0}, {1, 2, 3}, {0, 0, 2048}};
    const char *headers[] = {HEADER "-Y 2 +X 2\n", HEADER "-Y 2 -X 2\n", "#?RGBE\n\n+Y 2 +X 2\n"};
    for (int flip = 0; flip < SCRIM_COUNT(headers); flip++) {
        const ScrimPanorama *panorama = load(save(headers[flip], rows, sizeof rows));
        for (int pixel = 0; pixel < 4; pixel++) {
            assert_vec3_near(panorama->pixels[pixel ^ flip], want[pixel], 0);
        }
    }
}

TEST(packed_rows_are_unpacked) {
    const ScrimPanorama *panorama = load(save(HEADER "-Y 1 +X 8\n", PACKED_ROW, sizeof PACKED_ROW));
    assert_true(panorama->width == 8 && panorama->height == 1);
    for (int x = 0; x < 8; x++) {
        ScrimVec3 want = {1, x / 128.0f, (x < 5 ? 64 : 14 - x) / 128.0f};
        assert_vec3_near(panorama->pixels[x], want, 0);
    }
}

TEST(a_row_that_is_cut_anywhere_or_overruns_is_refused) {
    for (size_t size = 0; size < sizeof PACKED_ROW; size++) {
        expect_no_panorama(save(HEADER "-Y 1 +X 8\n", PACKED_ROW, size), SCRIM_ERROR_FORMAT,
                           "row 1 of 1 is damaged or cut short");
    }
    uint8_t row[sizeof PACKED_ROW];
    memcpy(row, PACKED_ROW, sizeof row);
    row[sizeof row - 2]++;
    expect_no_panorama(save(HEADER "-Y 1 +X 8\n", row, sizeof row), SCRIM_ERROR_FORMAT, "damaged");
}

TEST(a_bad_header_is_named) {
    static const struct {
        const char *header;
        ScrimErrorCode code;
        const char *message;
    } cases[] = {
        {"\x89PNG\r\n", SCRIM_ERROR_FORMAT, "not a Radiance"},
        {"#?RADIANCE\nFORMAT", SCRIM_ERROR_FORMAT, "ends inside its header"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n", SCRIM_ERROR_UNSUPPORTED, "xyze; save it as RGB"},
        {HEADER "-Y 0 +X 8\n", SCRIM_ERROR_FORMAT, "not followed by a size"},
        {HEADER "-Y 8 +X 99999999999999999999\n", SCRIM_ERROR_LIMIT, "limit is 16384 x 8192"},
        {HEADER "-Y 8192 +X 16384\n", SCRIM_ERROR_FORMAT, "too small for 16384 x 8192"},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        expect_no_panorama(save(cases[index].header, PACKED_ROW, 0), cases[index].code,
                           cases[index].message);
    }
    expect_no_panorama(scratch_path("lost.hdr"), SCRIM_ERROR_FILE, "No such file");
}

static bool load_once(void *path, ScrimError *error) {
    bool loaded = scrim_panorama_load(path, &arena, error) != NULL;
    scrim_arena_free(&arena);
    return loaded;
}

TEST(running_out_of_memory_is_an_error) {
    scrim_arena_free(&arena);
    fail_each_allocation(load_once,
                         (void *)save(HEADER "-Y 1 +X 8\n", PACKED_ROW, sizeof PACKED_ROW));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_rows_are_read_in_any_direction),
        cmocka_unit_test(packed_rows_are_unpacked),
        cmocka_unit_test(a_row_that_is_cut_anywhere_or_overruns_is_refused),
        cmocka_unit_test(a_bad_header_is_named),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Damages a good bake at random, and mends its checksum so that the damage reaches the sections'
// readers. Each must refuse it with a message, or give what the renderer can draw. It finds the
// most when built with sanitizers.
//
//     scrim-fuzz-bakes [ROUNDS [SEED]]
#include "support.h"

#include <scrim/bake.h>
#include <scrim/host.h>

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 24,
    CHECKSUM_AT = 16,
    SECTION_HEADER_SIZE = 40,
    SECTIONS = 4,
    DRAWN_ONE_IN = 25
};

static long rounds = 1500;
static uint64_t seed = 1;

static size_t pick(size_t count) {
    return (size_t)(scrim_random_next(&seed) * (double)count);
}

/// Most of a section is pixels, and its counts come first. So early bytes are picked more often.
static size_t pick_place(ScrimBytes intact) {
    size_t start = HEADER_SIZE, size = 0;
    for (size_t count = 1 + pick(SECTIONS); count > 0; count--) {
        uint32_t contents;
        start += size;
        memcpy(&contents, intact.data + start + 4, sizeof contents);
        size = SECTION_HEADER_SIZE + contents;
    }
    return start + pick(pick(2) && size > 160 ? 160 : size);
}

static void damage(ScrimBytes intact, ScrimBytes bytes) {
    static const uint8_t edges[] = {0, 1, 2, 0x7F, 0x80, 0xFF};
    memcpy(bytes.data, intact.data, intact.size);
    for (size_t count = 1 + pick(3); count > 0; count--) {
        uint8_t *byte = &bytes.data[pick_place(intact)];
        *byte = pick(2) ? edges[pick(sizeof edges)] : *byte ^ 1 << pick(8);
    }
    uint64_t checksum = scrim_hash_bytes(0, bytes.data + HEADER_SIZE, bytes.size - HEADER_SIZE);
    memcpy(bytes.data + CHECKSUM_AT, &checksum, sizeof checksum);
}

static void draw(ScrimCutscene *cutscene, const ScrimStoredBake *stored, ScrimRenderer *renderer) {
    ScrimError error = {0};
    ScrimRenderOptions options = scrim_render_options_default();
    options.width = options.height = 16;
    options.view = SCRIM_VIEW_LINEAR;
    options.quality = SCRIM_QUALITY_DRAFT;
    const ScrimFrame *intact = scrim_cutscene_shoot(cutscene, 0, &options, &error);
    require(intact);
    ScrimFrame frame = *intact;
    ScrimBakeFit fit = scrim_bake_fit(stored, &frame, &(ScrimBakeSettings)SCRIM_BAKE_DEFAULTS);
    frame.bake = &fit.bake;
    ScrimPicture picture = {0};
    ScrimRenderStats stats;
    scrim_renderer_draw(renderer, &frame, &options, &picture, &stats, &error);
    assert_string_equal(error.message, "");
    scrim_picture_free(&picture);
}

TEST(damaged_bakes) {
    ScrimArena arena = {0};
    ScrimError error;
    ScrimBytes intact, bytes;
    require(scrim_file_read(SAMPLE ".bake", SCRIM_BAKE_MAX_BYTES, &arena, &intact, &error));
    require(scrim_file_read(SAMPLE ".bake", SCRIM_BAKE_MAX_BYTES, &arena, &bytes, &error));
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    ScrimCutscene *cutscene = scrim_cutscene_open(SAMPLE ".lua", &options, &error);
    ScrimRenderer *renderer = scrim_renderer_create(&error);
    require(cutscene && renderer);
    long loaded = 0;
    for (long round = 0; round < rounds; round++) {
        ScrimArena scratch = {0};
        damage(intact, bytes);
        const ScrimStoredBake *stored = scrim_bake_read(bytes, &scratch, &error);
        if (!stored) {
            assert_contains(error.message, "it is damaged");
        } else if (loaded++ % DRAWN_ONE_IN == 0) {
            draw(cutscene, stored, renderer);
        }
        scrim_arena_free(&scratch);
    }
    print_message("%ld of %ld damaged files loaded\n", loaded, rounds);
    assert_in_range(loaded, rounds / 20, rounds - rounds / 20);
    scrim_renderer_destroy(renderer);
    scrim_cutscene_close(cutscene);
    scrim_arena_free(&arena);
}

int main(int count, char **arguments) {
    rounds = count > 1 ? strtol(arguments[1], NULL, 10) : rounds;
    seed = count > 2 ? strtoull(arguments[2], NULL, 10) : seed;
    const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_bakes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Damages good files at random. A reader must refuse each one with a message, or give a result that
// keeps its promises. It finds the most when built with sanitizers.
//
//     scrim-fuzz-readers [ROUNDS [SEED]]
#include "document.h"

#include <scrim/animation.h>
#include <scrim/frame/color_table.h>

#include <stdlib.h>
#include <string.h>

/// Values at the edges of what the reader checks, and words that change what it does.
static const char ODD_VALUES[] =
    "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, -1, 0.5, 255, 256, 65536, 2147483647, 2147483648,"
    " 4294967295, 4294967296, 1e-40, 1e11, 3e38, -3e38, 1e300, 5120, 5121, 5122, 5123, 5125, 5126,"
    " null, true, [], {}, [0], [{}], \"\", \"SCALAR\", \"VEC2\", \"VEC3\", \"VEC4\", \"MAT4\","
    " \"ATTRIBUTES\", \"INDICES\", \"QUATERNION\", \"CUBICSPLINE\", \"weights\", \"scale\","
    " \"data:;base64,AA=\", \"data:,%4\", \"data:\", \"%\", \"damaged.glb\"]";

static long rounds = 1500;
static uint64_t seed = 1;

static size_t pick(size_t count) {
    return (size_t)(scrim_random_next(&seed) * (double)count);
}

/// Walks down to a random value, and replaces it with an odd one, a near one or a neighbour.
static void damage_json(json_t *owner, const json_t *odd_values) {
    void *member = json_object_iter(owner);
    for (size_t step = pick(json_object_size(owner)); step > 0; step--) {
        member = json_object_iter_next(owner, member);
    }
    size_t index = pick(json_array_size(owner));
    json_t *old = member ? json_object_iter_value(member) : json_array_get(owner, index);
    if (json_object_size(old) + json_array_size(old) > 0 && pick(10) > 0) {
        damage_json(old, odd_values);
        return;
    }
    const json_t *donors = json_is_array(owner) && pick(2) ? owner : odd_values;
    json_t *value = json_is_integer(old) && pick(2)
                        ? json_integer(json_integer_value(old) + (int)pick(7) - 3)
                        : json_deep_copy(json_array_get(donors, pick(json_array_size(donors))));
    if (member) {
        json_object_iter_set_new(owner, member, value);
    } else {
        json_array_set_new(owner, index, value);
    }
}

static void damage_bytes(ScrimBytes bytes) {
    static const uint8_t edges[] = {0, 1, 2, 0x7F, 0x80, 0xFF};
    for (size_t count = 1 + pick(4); count > 0; count--) {
        uint8_t *byte = &bytes.data[pick(bytes.size)];
        *byte = pick(2) ? edges[pick(sizeof edges)] : *byte ^ 1 << pick(8);
    }
}

/// Plays each animation of one model on the other, so that sanitizers see every index in use.
static void play_all(const ScrimModel *source, const ScrimModel *target) {
    ScrimArena arena = {0};
    ScrimError error;
    ScrimPose *pose = scrim_pose_create(target, &arena);
    require(pose);
    for (int index = 0; index < source->animation_count; index++) {
        const ScrimMotion *motion = scrim_motion_bind(source, index, target, &arena, &error);
        for (int step = -1; motion && step < 4; step++) {
            scrim_motion_apply(motion, step * 0.4, 0.7f, pose);
        }
    }
    scrim_pose_finish(pose);
    scrim_pose_bounds(pose, SCRIM_BASIS_IDENTITY);
    scrim_arena_free(&arena);
}

static void check_refusal(const ScrimError *error, const char *path) {
    assert_contains(error->message, path);
    assert_true(error->code != SCRIM_ERROR_NONE && error->code != SCRIM_ERROR_MEMORY);
}

static bool try_model(ScrimBytes glb, const ScrimModel *intact) {
    const char *path = document_save("damaged.glb", glb.data, glb.size);
    ScrimError error = {0};
    ScrimModel *model = scrim_model_load(path, (ScrimReporter){0}, &error);
    if (!model) {
        check_refusal(&error, path);
        return false;
    }
    check_model(model);
    play_all(model, model);
    play_all(model, intact);
    play_all(intact, model);
    scrim_model_destroy(model);
    return true;
}

/// A run in which nearly all files load, or nearly none, has tried very little.
static void check_mix(long loaded) {
    print_message("%ld of %ld damaged files loaded\n", loaded, rounds);
    assert_in_range(loaded, rounds / 20, rounds - rounds / 20);
}

TEST(damaged_models) {
    document_begin_everything();
    const ScrimModel *intact = document_load();
    json_t *odd_values = json_loads(ODD_VALUES, 0, NULL);
    long loaded = 0;
    for (long round = 0; round < rounds; round++) {
        document_begin_everything();
        document_set("buffers/0/uri", "null");
        for (size_t count = round % 4 < 2 ? 1 + pick(3) : 0; count > 0; count--) {
            damage_json(document_root(), odd_values);
        }
        if (round % 4 == 2) {
            damage_bytes(document_buffer());
        }
        ScrimBytes glb = document_glb();
        if (round % 4 == 3) {
            damage_bytes((ScrimBytes){glb.data, pick(2) ? 24 : glb.size});
        }
        loaded += try_model(glb, intact);
    }
    json_decref(odd_values);
    check_mix(loaded);
}

TEST(damaged_panoramas) {
    // A packed row, and a plain one.
    static const char intact[] = "#?RGBE\n\n-Y 2 +X 8\n\2\2\0\10\210a\10abcdefgh\205a\3abc\210\201"
                                 "abcdefghijklmnopqrstuvwxyzABCDEF";
    long loaded = 0;
    for (long round = 0; round < rounds; round++) {
        uint8_t bytes[sizeof intact];
        memcpy(bytes, intact, sizeof bytes);
        damage_bytes((ScrimBytes){bytes, sizeof bytes});
        const char *path = document_save("damaged.hdr", bytes, sizeof bytes - pick(3));
        ScrimArena arena = {0};
        ScrimError error = {0};
        const ScrimPanorama *panorama = scrim_panorama_load(path, &arena, &error);
        for (int index = 0; panorama && index < panorama->width * panorama->height; index++) {
            ScrimVec3 pixel = panorama->pixels[index];
            require(isfinite(pixel.x) && isfinite(pixel.y) && isfinite(pixel.z));
        }
        if (!panorama) {
            check_refusal(&error, path);
        }
        loaded += panorama != NULL;
        scrim_arena_free(&arena);
    }
    check_mix(loaded);
}

TEST(damaged_color_tables) {
    static const char intact[] =
        "TITLE \"A look\"\n# It has curves before its cube, and this line has no other use.\n"
        "LUT_1D_SIZE 2\nDOMAIN_MIN 0 0 0\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE -1 2\n0 .25 -1\n1 5e-1 "
        "2\n"
        "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
    long loaded = 0;
    for (long round = 0; round < rounds; round++) {
        uint8_t bytes[sizeof intact - 1];
        memcpy(bytes, intact, sizeof bytes);
        damage_bytes((ScrimBytes){bytes, sizeof bytes});
        const char *path = document_save("damaged.cube", bytes, sizeof bytes);
        ScrimArena arena = {0};
        ScrimError error = {0};
        const ScrimColorTable *table = scrim_color_table_load(path, &arena, &error);
        for (int index = 0; table && index < table->entry_count; index++) {
            require(isfinite(scrim_vec3_length(table->entries[index])));
        }
        if (!table) {
            check_refusal(&error, path);
        }
        loaded += table != NULL;
        scrim_arena_free(&arena);
    }
    check_mix(loaded);
}

int main(int count, char **arguments) {
    rounds = count > 1 ? strtol(arguments[1], NULL, 10) : rounds;
    seed = count > 2 ? strtoull(arguments[2], NULL, 10) : seed;
    const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_models),
                                       cmocka_unit_test(damaged_panoramas),
                                       cmocka_unit_test(damaged_color_tables)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

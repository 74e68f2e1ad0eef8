#include "document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char CLEAN[] =
    "HIERARCHY\n"
    "ROOT Bip01 Pelvis\n"
    "{\n"
    " OFFSET 0 90 0\n"
    " CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
    " JOINT t\xc3\xaate:1\n"
    " {\n"
    "  OFFSET 1.5 -2e1 .25\n"
    "  CHANNELS 3 Yrotation Xrotation Zrotation\n"
    "  End Site\n"
    "  {\n"
    "   OFFSET 0 3 0\n"
    "  }\n"
    " }\n"
    "}\n"
    "MOTION\n"
    "Frames: 3\n"
    "Frame Time: 0.5\n"
    "0 90 0 0 0 0 0 0 0\n"
    "1 91.5 -3 10 20 30 40 50 60\n"
    "2 +92 -6E+0 -1.25e-1 0 0 0 0 90\n";

static char warning[512];

static void keep_warning(void *context, const char *message) {
    snprintf(context, sizeof warning, "%s", message);
}

static ScrimModel *load_bytes(const void *bytes, size_t size, ScrimError *error) {
    warning[0] = '\0';
    return scrim_model_load(document_save("take.BVH", bytes, size),
                            (ScrimReporter){keep_warning, warning}, error);
}

static ScrimModel *load(const char *text) {
    ScrimError error;
    ScrimModel *model = load_bytes(text, strlen(text), &error);
    if (!model) {
        fail_msg("%s", error.message);
    }
    require(model);
    return model;
}

/// The clean file with each `old` replaced.
static const char *changed(const char *old, const char *new) {
    static char text[4 * sizeof CLEAN];
    text[0] = '\0';
    const char *rest = CLEAN;
    require(strstr(rest, old));
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%.*s%s", (int)(found - rest),
                 rest, new);
    }
    snprintf(text + strlen(text), sizeof text - strlen(text), "%s", rest);
    return text;
}

TEST(joints_become_nodes_and_frames_become_keys) {
    ScrimModel *model = load(CLEAN);
    check_model(model);
    assert_int_equal(model->node_count, 3);
    assert_string_equal(model->nodes[0].name, "Bip01 Pelvis");
    assert_string_equal(model->nodes[2].name, "t\xc3\xaate:1_End");
    assert_int_equal(model->nodes[2].parent, 1);
    assert_vec3_near(model->nodes[1].rest.position, scrim_vec3(1.5f, -20, 0.25f), 0);
    const ScrimAnimation *animation = model->animations;
    assert_int_equal(animation->channel_count, 3);
    assert_near(animation->duration, 1, 0);
    assert_memory_equal(animation->channels[0].values,
                        ((float[]){0, 90, 0, 1, 91.5f, -3, 2, 92, -6}), 36);
    assert_string_equal(warning, "");
    scrim_model_destroy(model);
}

TEST(the_last_channel_turns_a_point_first_in_every_order) {
    static const char *const ORDERS[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"};
    for (int index = 0; index < SCRIM_COUNT(ORDERS); index++) {
        const char *order = ORDERS[index];
        char channels[64];
        snprintf(channels, sizeof channels, "3 %crotation %crotation %crotation", order[0],
                 order[1], order[2]);
        ScrimModel *model = load(changed("3 Yrotation Xrotation Zrotation", channels));
        double point[] = {1, 2, 3};
        for (int column = 2; column >= 0; column--) {
            double radians = (40 + 10 * column) * SCRIM_RADIANS_PER_DEGREE;
            double *u = &point[(order[column] - 'X' + 1) % 3],
                   *v = &point[(order[column] - 'X' + 2) % 3], old = *u;
            *u = old * cos(radians) - *v * sin(radians);
            *v = old * sin(radians) + *v * cos(radians);
        }
        const float *key = &model->animations->channels[2].values[4];
        ScrimVec3 got =
            scrim_quat_rotate((ScrimQuat){key[0], key[1], key[2], key[3]}, scrim_vec3(1, 2, 3));
        assert_vec3_near(got, scrim_vec3((float)point[0], (float)point[1], (float)point[2]), 1e-5);
        scrim_model_destroy(model);
    }
}

/// Takes over the model.
static void check_like_clean(ScrimModel *model) {
    require(model);
    ScrimModel *clean = load(CLEAN);
    assert_int_equal(model->node_count, clean->node_count);
    for (int index = 0; index < 3; index++) {
        assert_string_equal(model->nodes[index].name, clean->nodes[index].name);
        assert_vec3_near(model->nodes[index].rest.position, clean->nodes[index].rest.position, 0);
        const ScrimChannel *got = &model->animations->channels[index],
                           *wanted = &clean->animations->channels[index];
        assert_int_equal(got->key_count, 3);
        assert_memory_equal(got->values, wanted->values, 3 * sizeof(float) * wanted->width);
    }
    scrim_model_destroy(model);
    scrim_model_destroy(clean);
}

TEST(a_file_as_people_save_it_reads_as_a_clean_one) {
    static const char *const CHANGES[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n\n"},
        {"0 ", "0\t\t"},
        {"HIERARCHY", "\xef\xbb\xbfHierarchy"},
        {"rotation", "ROTATION"},
        {"\n {", "{"},
        {"End Site", "End site"},
        {"s: 3", "s:3"},
        {"Time:", "Time :"},
        {".", ","},
        {" 30 40", " 30\n40"},
        {"0 90\n", "0 90"},
    };
    for (int index = 0; index < SCRIM_COUNT(CHANGES); index++) {
        ScrimModel *model = load(changed(CHANGES[index][0], CHANGES[index][1]));
        assert_string_equal(warning, "");
        check_like_clean(model);
    }
}

TEST(text_that_is_not_utf8_is_refused_at_its_line) {
    const char *latin = changed("\xc3\xaa", "\xea");
    int line = 1;
    for (const char *letter = latin; *letter != '\xea'; letter++) {
        line += *letter == '\n';
    }
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "take.BVH:%d: this line is not UTF-8", line);
    ScrimError error;
    assert_null(load_bytes(latin, strlen(latin), &error));
    assert_contains(error.message, wanted);
    static const char *const WIDE[] = {"\xff\xfeH\0I\0", "\xfe\xff\0H\0I", "H\0I\0E\0",
                                       "\0H\0I\0E"};
    for (int index = 0; index < SCRIM_COUNT(WIDE); index++) {
        assert_null(load_bytes(WIDE[index], 6, &error));
        assert_contains(error.message, "take.BVH:1: ");
        assert_contains(error.message, " as UTF-8");
    }
}

TEST(a_wrong_count_or_a_last_frame_cut_short_is_only_a_warning) {
    static const char *const CASES[][3] = {
        {"s: 3", "s: 2", "take.BVH:17: it says 2 frames but has 3"},
        {"s: 3", "s: 999999999", "but has 3"},
        {"0 90\n", "0 90\n3 93 -9 1", "take.BVH:22: the last frame is cut short"},
    };
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        ScrimModel *model = load(changed(CASES[index][0], CASES[index][1]));
        assert_contains(warning, CASES[index][2]);
        check_like_clean(model);
    }
}

TEST(a_joints_position_is_whole_or_else_counts_from_its_offset) {
    ScrimModel *model =
        load(changed("3 Yrotation Xrotation Zrotation", "3 Zposition Xposition Yposition"));
    assert_memory_equal(model->animations->channels[2].values,
                        ((float[]){1.5f, -20, 0.25f, 51.5f, 40, 40.25f}), 24);
    scrim_model_destroy(model);
}

static void check_refusal(const char *text, ScrimErrorCode code, const char *message) {
    ScrimError error;
    assert_null(load_bytes(text, strlen(text), &error));
    assert_contains(error.message, message);
    assert_int_equal(error.code, code);
}

TEST(an_error_gives_the_file_the_line_and_the_cause) {
    static const char *const CASES[][3] = {
        {"HIERARCHY", "glTF", "take.BVH:1: it is not a BVH file"},
        {"-2e1", "nan", "take.BVH:8: there is \"nan\" in place of a number"},
        {"3 Yrotation", "3 Wrotation", "take.BVH:9: there is \"Wrotation\" in place of a channel"},
        {"CHANNELS 3", "CHANNELS 30", "take.BVH:9: a joint has from 0 to 9 channels"},
        {"\n}\nMOTION", "\nMOTION", "take.BVH:15: there is \"MOTION\" in place of OFFSET"},
        {"Time: 0.5", "Time: 0", "take.BVH:18: Frame Time must be"},
        {" 50 60", " 50", "take.BVH:20: frame 2 has 8 numbers, but the joints have 9 channels"},
        {" 50 60", " 50 60 70", "take.BVH:20: frame 2 has 10 numbers"},
    };
    for (int index = 0; index < SCRIM_COUNT(CASES); index++) {
        check_refusal(changed(CASES[index][0], CASES[index][1]), SCRIM_ERROR_FORMAT,
                      CASES[index][2]);
    }
    check_refusal("HIERARCHY\r\nROOT a\r\n{\r\nOFFSET 1", SCRIM_ERROR_FORMAT,
                  "take.BVH:4: the file ends");
    check_refusal(changed("91.5", "1e999"), SCRIM_ERROR_LIMIT,
                  "take.BVH:20: the number 1e999 is past");
}

static void check_repetition(const char *start, const char *piece, int count, const char *message) {
    size_t length = strlen(start), step = strlen(piece);
    char *text = calloc(length + step * count + 1, 1);
    require(text);
    memcpy(text, start, length + 1);
    for (int index = 0; index < count; index++) {
        memcpy(text + length + step * index, piece, step + 1);
    }
    check_refusal(text, SCRIM_ERROR_LIMIT, message);
    free(text);
}

TEST(too_many_joints_or_frames_are_refused) {
    check_repetition("HIERARCHY ROOT a {", "JOINT b {", 5000, "the limit is 4096 joints");
    check_repetition("HIERARCHY ROOT a { CHANNELS 1 Xrotation } MOTION Frames: 1 Frame Time: 1\n",
                     "0\n", 1000001, "the limit is 1000000");
}

TEST(a_damaged_file_is_refused_or_keeps_its_promises) {
    static const char ODD[] = "{}:-.e9 \n\r\xff\xc3";
    uint64_t seed = 1;
    int loaded = 0;
    for (int round = 0; round < 1000; round++) {
        char text[sizeof CLEAN];
        memcpy(text, CLEAN, sizeof text);
        text[(int)random_between(&seed, 0, sizeof text - 1)] =
            ODD[(int)random_between(&seed, 0, sizeof ODD - 0.01f)];
        ScrimError error;
        ScrimModel *model = load_bytes(text, sizeof text - 1, &error);
        if (model) {
            check_model(model);
        } else {
            assert_contains(error.message, "take.BVH:");
        }
        loaded += model != NULL;
        scrim_model_destroy(model);
    }
    assert_in_range(loaded, 100, 900);
}

static bool load_once(void *context, ScrimError *error) {
    ScrimModel *model = scrim_model_load(context, (ScrimReporter){0}, error);
    bool is_loaded = model != NULL;
    scrim_model_destroy(model);
    return is_loaded;
}

TEST(running_out_of_memory_is_an_error) {
    fail_each_allocation(load_once, (void *)scratch_file("whole.bvh", CLEAN, strlen(CLEAN)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_become_nodes_and_frames_become_keys),
        cmocka_unit_test(the_last_channel_turns_a_point_first_in_every_order),
        cmocka_unit_test(a_file_as_people_save_it_reads_as_a_clean_one),
        cmocka_unit_test(text_that_is_not_utf8_is_refused_at_its_line),
        cmocka_unit_test(a_wrong_count_or_a_last_frame_cut_short_is_only_a_warning),
        cmocka_unit_test(a_joints_position_is_whole_or_else_counts_from_its_offset),
        cmocka_unit_test(an_error_gives_the_file_the_line_and_the_cause),
        cmocka_unit_test(too_many_joints_or_frames_are_refused),
        cmocka_unit_test(a_damaged_file_is_refused_or_keeps_its_promises),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

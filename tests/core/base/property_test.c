#include "written.h"

typedef struct Inner {
    double amount, follower;
} Inner;

typedef struct Sample {
    bool flag;
    int choice, no_choice, count, no_count;
    ScrimPair taper, fade;
    ScrimDouble3 vector, direction, scale, color;
    ScrimQuat rotation, no_rotation;
    const char *name, *path;
    ScrimNamedNumber moment, index;
    ScrimNamedVector point, sky;
    const ScrimData *data;
    Inner group, inlined;
    double frozen;
} Sample;

#define TEN .low = -10, .high = 10

static const ScrimProperty INNER[] = {
    SCRIM_PROPERTY(Inner, amount, NUMBER, "", .unit = "m", .high = 1e6, .initial = {4}),
    SCRIM_PROPERTY(Inner, follower, NUMBER, "", TEN, .unset = "amount",
                   .leader = -(ptrdiff_t)offsetof(Inner, follower)),
    {0},
};

static const char *const CHOICES[] = {"sun", "point", "spot", NULL};

static const ScrimProperty TABLE[] = {
    SCRIM_PROPERTY(Sample, flag, BOOLEAN, "", .initial = {1}),
    {.type = SCRIM_PROPERTY_INLINE, .offset = offsetof(Sample, inlined), .table = INNER},
    SCRIM_PROPERTY(Sample, choice, CHOICE, "", .choices = CHOICES, .initial = {1}),
    SCRIM_PROPERTY(Sample, no_choice, CHOICE, "", .choices = CHOICES, .unset = "none"),
    SCRIM_PROPERTY(Sample, count, INTEGER, "", TEN, .initial = {-1}),
    SCRIM_PROPERTY(Sample, no_count, INTEGER, "", .low = 1, .high = 10, .unset = "none"),
    SCRIM_PROPERTY(Sample, taper, TAPER, "", TEN, .unset = "none"),
    SCRIM_PROPERTY(Sample, fade, FADE, "", .high = 10),
    SCRIM_PROPERTY(Sample, vector, VECTOR, "", TEN, .initial = {1, 2, 3}),
    SCRIM_PROPERTY(Sample, direction, DIRECTION, "", TEN),
    SCRIM_PROPERTY(Sample, scale, SCALE, "", TEN),
    SCRIM_PROPERTY(Sample, color, COLOR, "", .high = 1),
    SCRIM_PROPERTY(Sample, rotation, ROTATION, "", .low = -999, .high = 999),
    SCRIM_PROPERTY(Sample, no_rotation, ROTATION, "", .low = -999, .high = 999, .unset = "none"),
    SCRIM_PROPERTY(Sample, name, NAME, ""),
    SCRIM_PROPERTY(Sample, path, PATH, ""),
    SCRIM_PROPERTY(Sample, moment, MOMENT, "", .high = 10),
    SCRIM_PROPERTY(Sample, index, INDEX, "", .low = 1, .high = 10),
    SCRIM_PROPERTY(Sample, point, POINT, "", TEN),
    SCRIM_PROPERTY(Sample, sky, SKY, "", .high = 10),
    SCRIM_PROPERTY(Sample, data, DATA, ""),
    SCRIM_PROPERTY(Sample, group, GROUP, "", .table = INNER),
    SCRIM_PROPERTY(Sample, frozen, NUMBER, "", .fixed = true),
    {0},
};

static ScrimArena arena;
static ScrimError error;

static bool read_as(const char *name, const char *source, ScrimValue *value) {
    return scrim_property_read(scrim_properties_find(TABLE, name).property, written("%s", source),
                               "scenes/a.lua", &arena, value, &error);
}

static Sample fresh(void) {
    Sample sample = {.name = "stale", .vector = {9, 9, 9}};
    scrim_properties_reset(TABLE, &sample);
    return sample;
}

static Sample blended(Sample sample, const char *name, const char *source, double share) {
    ScrimValue value;
    require(read_as(name, source, &value));
    scrim_slot_blend(scrim_properties_find(TABLE, name), &sample, value, share);
    return sample;
}

TEST(inline_rows_count_as_the_table_s_own) {
    assert_string_equal(scrim_properties_at(TABLE, 2).property->name, "follower");
    assert_int_equal(scrim_properties_at(TABLE, 2).offset, offsetof(Sample, inlined.follower));
    assert_string_equal(scrim_properties_at(TABLE, 3).property->name, "choice");
    assert_string_equal(scrim_properties_at(TABLE, 23).property->name, "frozen");
    assert_null(scrim_properties_at(TABLE, 24).property);
    assert_int_equal(scrim_properties_find(TABLE, "amount").offset, offsetof(Sample, inlined));
    assert_null(scrim_properties_find(TABLE, "inlined").property);
    ScrimSuggestion suggestion = {.wanted = "ammount"};
    scrim_properties_offer(TABLE, &suggestion);
    assert_string_equal(suggestion.nearest, "amount");
}

TEST(a_reset_gives_the_defaults) {
    Sample sample = fresh();
    assert_true(sample.flag && sample.choice == 1 && sample.count == -1);
    assert_true(sample.no_choice == -1 && sample.no_count == -1 && isnan(sample.taper.second));
    assert_true(sample.vector.x == 1 && sample.vector.y == 2 && sample.vector.z == 3);
    assert_true(sample.rotation.w == 1 && sample.rotation.x == 0);
    assert_true(sample.group.amount == 4 && sample.inlined.amount == 4);
    assert_null(sample.name);
}

TEST(every_form_is_read_stored_and_loaded) {
    const struct {
        const char *name, *source;
        double numbers[4];
        const char *text;
    } cases[] = {
        {"flag", "false", {0}, NULL},
        {"choice", "'spot'", {2}, NULL},
        {"count", "-10", {-10}, NULL},
        {"amount", "1e6", {1e6}, NULL},
        {"taper", "3", {3, 3}, NULL},
        {"taper", "{ root = 1, tip = 2 }", {1, 2}, NULL},
        {"fade", "3", {3, 3}, NULL},
        {"fade", "{ 1, 2 }", {1, 2}, NULL},
        {"vector", "{ 4, 5, 6 }", {4, 5, 6}, NULL},
        {"direction", "scrim.vec3(0, 0, -2)", {0, 0, -2}, NULL},
        {"scale", "2", {2, 2, 2}, NULL},
        {"scale", "{ -1, 1, 2 }", {-1, 1, 2}, NULL},
        {"color", "{ 0.5, 0, 1 }", {0.5, 0, 1}, NULL},
        {"color", "'#Ff800a'", {1, 0.2158605, 0.0030353}, NULL},
        {"rotation", "scrim.quat(0, 3, 0, 4)", {0, 0.6, 0, 0.8}, NULL},
        {"rotation", "{ 90, 90, 0 }", {0.5, 0.5, -0.5, 0.5}, NULL},
        {"name", "'mira/head'", {0}, "mira/head"},
        {"path", "'b/c.glb'", {0}, "scenes/b/c.glb"},
        {"path", "'/c.glb'", {0}, "/c.glb"},
        {"moment", "2", {2}, NULL},
        {"moment", "'go'", {0}, "go"},
        {"moment", "{ 'go', -2 }", {-2}, "go"},
        {"index", "2", {2}, NULL},
        {"index", "'walk'", {0}, "walk"},
        {"point", "{ 1, 2, 3 }", {1, 2, 3}, NULL},
        {"point", "'mira'", {0}, "mira"},
        {"point", "{ 'mira', scrim.vec3(1, 2, 3) }", {1, 2, 3}, "mira"},
        {"sky", "'#ffffff'", {1, 1, 1}, NULL},
        {"sky", "'dusk.HDR'", {1, 1, 1}, "scenes/dusk.HDR"},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        Sample sample = blended(fresh(), cases[index].name, cases[index].source, 1);
        ScrimValue value =
            scrim_slot_load(scrim_properties_find(TABLE, cases[index].name), &sample);
        for (int number = 0; number < 4; number++) {
            assert_near(value.numbers[number], cases[index].numbers[number], 2e-7);
        }
        assert_string_equal(value.text ? value.text : "",
                            cases[index].text ? cases[index].text : "");
    }
}

TEST(a_refusal_says_what_is_allowed) {
    const char *const cases[][3] = {
        {"flag", "1", "must be true or false, not 1"},
        {"choice", "'spott'", "did you mean \"spot\"? The choices are: sun, point, spot"},
        {"choice", "0", "not 0. The choices are"},
        {"count", "1.5", "must be a whole number"},
        {"count", "inf", "must be from -10 to 10, not inf"},
        {"amount", "-0.1", "must be from 0 to 1000000 m, not -0.1"},
        {"amount", "nan", "not nan"},
        {"amount", "'1'", "must be a number, not \"1\""},
        {"taper", "{ 1, 2 }", "{ root = a, tip = b }"},
        {"taper", "{ root = 1, tip = 2, mid = 3 }", "{ root = a, tip = b }"},
        {"taper", "{ root = 1, tip = 11 }", "made of numbers from -10 to 10"},
        {"fade", "{ 1, -1 }", "from 0 to 10"},
        {"vector", "{ 1, 2 }", "a vector { x, y, z }"},
        {"vector", "{ 1, 2, 3, 4 }", "a vector"},
        {"vector", "{ 1, 2, '3' }", "a vector"},
        {"vector", "scrim.vec3(0, 0, nan)", "made of numbers"},
        {"direction", "{ 0, 0, 0 }", "not zero"},
        {"direction", "{ nan, 0, 0 }", "made of numbers"},
        {"color", "'#fff'", "#rrggbb"},
        {"color", "'#0x12ab'", "#rrggbb"},
        {"color", "{ 255, 0, 0 }", "from 0 to 1"},
        {"rotation", "90", "{ pitch, yaw, roll }"},
        {"rotation", "scrim.quat(0, 0, 0, nan)", "made of numbers"},
        {"name", "''", "must be a name"},
        {"path", "{}", "a file's path"},
        {"moment", "-1", "from 0 to 10"},
        {"moment", "{ 1, 'go' }", "{ marker, offset }"},
        {"index", "0", "from 1 to 10"},
        {"index", "1.5", "a name or an index"},
        {"point", "{ 'mira', 1 }", "{ name, offset }"},
        {"sky", "'dusk.png'", "an .hdr file"},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        ScrimValue value;
        assert_false(read_as(cases[index][0], cases[index][1], &value));
        assert_int_equal(error.code, SCRIM_ERROR_VALUE);
        assert_contains(error.message, cases[index][2]);
    }
}

TEST(text_and_data_are_copied) {
    char text[] = "mira";
    ScrimData data = {.type = SCRIM_DATA_TEXT, .text = text};
    ScrimValue name, any;
    require(scrim_property_read(scrim_properties_find(TABLE, "name").property, &data, NULL, &arena,
                                &name, &error));
    require(scrim_property_read(scrim_properties_find(TABLE, "data").property, &data, NULL, &arena,
                                &any, &error));
    text[0] = '?';
    assert_string_equal(name.text, "mira");
    assert_string_equal(any.data->text, "mira");
}

TEST(only_free_numbers_take_keys) {
    const char *const keyed[] = {"amount", "follower", "count",    "no_count",    "taper",
                                 "vector", "scale",    "rotation", "no_rotation", "direction",
                                 "color",  "point",    "sky",      NULL};
    const ScrimProperty *row;
    for (int index = 0; (row = scrim_properties_at(TABLE, index).property); index++) {
        assert_int_equal(scrim_property_takes_keys(row), scrim_names_find(keyed, row->name) >= 0);
    }
}

TEST(a_blend_goes_a_share_of_the_way) {
    assert_near(blended(fresh(), "vector", "{ 5, 2, -1 }", 0.25).vector.z, 2, 0);
    assert_near(blended(fresh(), "amount", "8", 0).inlined.amount, 4, 0);
    assert_int_equal(blended(fresh(), "count", "9", 0.38).count, 3);
    // 270 degrees is -90 by the shorter way.
    ScrimQuat turn = blended(fresh(), "rotation", "{ 0, 270, 0 }", 1.0 / 3).rotation;
    assert_near(2 * atanf(turn.y / turn.w), -SCRIM_PI / 6, 1e-6);
    Sample at_mira = blended(fresh(), "point", "'mira'", 1);
    assert_near(blended(at_mira, "point", "{ 'mira', { 4, 0, 0 } }", 0.5).point.vector.x, 2, 0);
}

TEST(what_has_no_way_between_changes_at_once) {
    assert_false(blended(fresh(), "flag", "false", 0.1).flag);
    assert_int_equal(blended(fresh(), "choice", "'sun'", 0.1).choice, 0);
    assert_near(blended(fresh(), "point", "{ 'mira', { 4, 0, 0 } }", 0.1).point.vector.x, 4, 0);
    assert_near(blended(fresh(), "taper", "2", 0.1).taper.second, 2, 0);
    assert_int_equal(blended(fresh(), "no_count", "8", 0.1).no_count, 8);
    assert_near(blended(fresh(), "no_rotation", "{ 0, 180, 0 }", 0.1).no_rotation.y, 1, 1e-6);
}

TEST(an_unset_member_follows_its_leader) {
    ScrimSlot slot = scrim_properties_find(TABLE, "follower");
    Sample sample = blended(fresh(), "amount", "6", 1);
    assert_near(scrim_slot_load(slot, &sample).numbers[0], 6, 0);
    sample = blended(blended(sample, "follower", "10", 0.5), "amount", "1", 1);
    assert_near(scrim_slot_load(slot, &sample).numbers[0], 8, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inline_rows_count_as_the_table_s_own),
        cmocka_unit_test(a_reset_gives_the_defaults),
        cmocka_unit_test(every_form_is_read_stored_and_loaded),
        cmocka_unit_test(a_refusal_says_what_is_allowed),
        cmocka_unit_test(text_and_data_are_copied),
        cmocka_unit_test(only_free_numbers_take_keys),
        cmocka_unit_test(a_blend_goes_a_share_of_the_way),
        cmocka_unit_test(what_has_no_way_between_changes_at_once),
        cmocka_unit_test(an_unset_member_follows_its_leader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

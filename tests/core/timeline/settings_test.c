#include "written.h"

#include <scrim/timeline.h>

typedef struct Paint {
    double gloss, depth;
} Paint;

typedef struct Lamp {
    const char *file;
    double bend, bend_side, mass;
    bool lit;
    Paint paint;
} Lamp;

static const ScrimProperty PAINT[] = {
    SCRIM_PROPERTY(Paint, gloss, NUMBER, "", .high = 1),
    SCRIM_PROPERTY(Paint, depth, NUMBER, "", .high = 9, .initial = {2}),
    {0},
};

static const ScrimProperty FILE_ROWS[] = {
    SCRIM_PROPERTY(Lamp, file, PATH, "Its model.", .required = true),
    {0},
};

static const ScrimProperty LAMP[] = {
    {.type = SCRIM_PROPERTY_INLINE, .table = FILE_ROWS},
    SCRIM_PROPERTY(Lamp, bend, NUMBER, "", .high = 100, .initial = {4}),
    SCRIM_PROPERTY(Lamp, bend_side, NUMBER, "", .high = 100, .unset = "bend",
                   .leader = -(ptrdiff_t)sizeof(double)),
    SCRIM_PROPERTY(Lamp, mass, NUMBER, "", .high = 100, .fixed = true),
    SCRIM_PROPERTY(Lamp, lit, BOOLEAN, ""),
    SCRIM_PROPERTY(Lamp, paint, GROUP, "", .table = PAINT),
    {0},
};

static const ScrimReading MAKE = {.table = LAMP, .purpose = SCRIM_PURPOSE_MAKE};
static const ScrimReading CLIP = {.table = LAMP, .purpose = SCRIM_PURPOSE_CLIP};
static const ScrimReading CHANGE = {.table = LAMP, .purpose = SCRIM_PURPOSE_CHANGE};

static ScrimArena arena;
static ScrimError error;
static ScrimSettings settings;

static bool accepts(ScrimReading reading, const char *fields) {
    return scrim_settings_read(written("%s", fields), reading, &arena, &settings, &error);
}

static Lamp changed(const char *fields, double seconds, double weight) {
    Lamp lamp;
    scrim_properties_reset(LAMP, &lamp);
    require(accepts(CHANGE, fields));
    scrim_settings_apply(settings, seconds, weight, &lamp);
    return lamp;
}

TEST(filling_lays_the_fields_over_the_defaults) {
    Lamp lamp;
    require(scrim_settings_fill(written("{ file = 'a.glb', lit = true, paint = { gloss = 1 } }"),
                                LAMP, "set/room.lua", &arena, &lamp, &error));
    assert_string_equal(lamp.file, "set/a.glb");
    assert_true(lamp.lit && lamp.bend == 4 && lamp.paint.gloss == 1 && lamp.paint.depth == 2);
}

TEST(keys_are_sampled_and_then_weighed) {
    Lamp lamp = changed("{ paint = { depth = scrim.keys({ { 0, 4 }, { 2, 8 } }) } }", 1, 0.25);
    assert_true(lamp.paint.depth == 3 && lamp.paint.gloss == 0 && lamp.bend == 4);
    const ScrimSetting *depth = scrim_settings_find(settings, offsetof(Lamp, paint.depth));
    require(depth);
    assert_near(depth->value.numbers[0], 4, 0);
    assert_near(scrim_setting_value(depth, 5).numbers[0], 8, 0);
    assert_null(scrim_settings_find(settings, offsetof(Lamp, paint.gloss)));
}

TEST(a_follower_blends_from_where_its_leader_was) {
    Lamp lamp = changed("{ bend = 20, bend_side = 8 }", 0, 0.5);
    assert_near(lamp.bend, 12, 0);
    assert_near(lamp.bend_side, 6, 0);
}

TEST(a_change_needs_no_field) {
    assert_true(accepts(CHANGE, "nil") && settings.count == 0);
    assert_true(accepts(CHANGE, "{}") && settings.count == 0);
}

TEST(a_refusal_names_the_field) {
    const struct {
        ScrimReading reading;
        const char *fields;
        ScrimErrorCode code;
        const char *message;
    } cases[] = {
        {MAKE, "nil", SCRIM_ERROR_VALUE, "the field \"file\" is missing. Its model."},
        {CLIP, "{ lit = true }", SCRIM_ERROR_VALUE, "\"file\" is missing"},
        {MAKE, "{ fiel = 'a' }", SCRIM_ERROR_NAME, "no field \"fiel\"; did you mean \"file\"?"},
        {MAKE, "{ 1, 2 }", SCRIM_ERROR_VALUE, "the fields must be a table of names and values"},
        {MAKE, "'lamp'", SCRIM_ERROR_VALUE, "the fields must be a table"},
        {MAKE, "{ bend = scrim.keys({ { 0, 1 } }) }", SCRIM_ERROR_VALUE, "bend takes no keys here"},
        {CLIP, "{ mass = scrim.keys({ { 0, 1 } }) }", SCRIM_ERROR_VALUE, "mass takes no keys; it"},
        {CLIP, "{ lit = scrim.keys({ { 0, true } }) }", SCRIM_ERROR_VALUE, "lit takes no keys"},
        {CLIP, "{ bend = scrim.keys({ { 0, -1 } }) }", SCRIM_ERROR_VALUE, "bend at key 1 must be"},
        {CHANGE, "{ mass = 1 }", SCRIM_ERROR_STATE, "mass cannot change"},
        {CHANGE, "{ paint = 1 }", SCRIM_ERROR_VALUE, "paint must be a table of named fields"},
        {CHANGE, "{ paint = { gloss = 2 } }", SCRIM_ERROR_VALUE, "in paint, gloss must be from 0"},
        {CHANGE, "{ paint = { lit = true } }", SCRIM_ERROR_NAME, "The fields are: gloss, depth"},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        assert_false(accepts(cases[index].reading, cases[index].fields));
        assert_contains(error.message, cases[index].message);
        assert_int_equal(error.code, cases[index].code);
    }
}

TEST(another_reading_s_fields_are_passed_over_but_offered) {
    ScrimReading reading = CHANGE;
    reading.others = SCRIM_SPAN_PROPERTIES;
    assert_true(accepts(reading, "{ duration = 'long', bend = 1 }") && settings.count == 1);
    assert_false(accepts(reading, "{ duraton = 1 }"));
    assert_contains(error.message, "did you mean \"duration\"?");
}

TEST(an_open_reading_passes_over_unknown_fields_outside_groups) {
    ScrimReading reading = CHANGE;
    reading.open = true;
    assert_true(accepts(reading, "{ anything = 1, bend = 1 }") && settings.count == 1);
    assert_false(accepts(reading, "{ paint = { anything = 1 } }"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filling_lays_the_fields_over_the_defaults),
        cmocka_unit_test(keys_are_sampled_and_then_weighed),
        cmocka_unit_test(a_follower_blends_from_where_its_leader_was),
        cmocka_unit_test(a_change_needs_no_field),
        cmocka_unit_test(a_refusal_names_the_field),
        cmocka_unit_test(another_reading_s_fields_are_passed_over_but_offered),
        cmocka_unit_test(an_open_reading_passes_over_unknown_fields_outside_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

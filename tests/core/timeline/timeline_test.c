#include "written.h"

#include <scrim/timeline.h>

static const ScrimKind OPEN = {.name = "open", .table = SCRIM_SPAN_PROPERTIES, .open = true};

static ScrimArena arena;
static ScrimError error;

/// Each item of `list` is a clip on the line of its index, and a marker if it has a name.
static const ScrimTimeline *make_in(ScrimArena *home, const ScrimData *list,
                                    const ScrimData *fields, ScrimError *failure) {
    const ScrimClip *clips[64];
    for (int index = 0; index < list->item_count; index++) {
        const ScrimData *clip = &list->items[index];
        const ScrimKind *kind = scrim_data_field(clip, "name") ? &SCRIM_MARKER_KIND : &OPEN;
        clips[index] =
            scrim_clip_make(kind, clip, (ScrimSource){"a.lua", index + 1}, home, failure);
        if (!clips[index]) {
            return NULL;
        }
    }
    return scrim_timeline_make(clips, list->item_count, fields, (ScrimSource){"a.lua", 99}, home,
                               failure);
}

static const ScrimTimeline *make(const char *clips) {
    const ScrimTimeline *timeline =
        make_in(&arena, written("{ %s }", clips), written("nil"), &error);
    require(timeline);
    return timeline;
}

static const ScrimSpan *span_of(const char *clip) {
    return &make(clip)->entries[0].span;
}

TEST(every_tick_survives_a_trip_through_seconds) {
    for (int tick = 0; tick <= SCRIM_MAX_SECONDS * SCRIM_TICKS_PER_SECOND; tick += 997) {
        assert_int_equal(scrim_ticks_from_seconds(scrim_seconds_from_ticks(tick)), tick);
    }
}

TEST(a_start_and_an_end_each_round_to_the_nearest_tick) {
    // 0.42 and 0.84 of a tick: rounding the duration alone would give nothing.
    const ScrimSpan *span = span_of("{ at = 0.007, duration = 0.007 }");
    assert_true(span->start == 0 && span->end == 1);
    span = span_of("{ at = 0.995, duration = 1.01 }");
    assert_true(span->start == 60 && span->end == 120);
}

TEST(a_clip_applies_up_to_its_end_unless_it_holds) {
    const ScrimSpan *undone = span_of("{ at = 1, duration = 1 }");
    const ScrimSpan *held = span_of("{ at = 1, duration = 1, hold = true }");
    const ScrimSpan *endless = span_of("{ at = 1 }"), *empty = span_of("{ at = 1, duration = 0 }");
    for (int tick = 0; tick < 200; tick++) {
        assert_int_equal(scrim_span_applies(undone, tick), tick >= 60 && tick < 120);
        assert_int_equal(scrim_span_applies(held, tick), tick >= 60);
        assert_int_equal(scrim_span_applies(endless, tick), tick >= 60);
        assert_false(scrim_span_applies(empty, tick));
    }
    assert_int_equal(scrim_span_age(held, 70), 10);
    assert_int_equal(scrim_span_age(held, 500), 60);
    assert_int_equal(scrim_span_age(endless, 500), 440);
}

TEST(a_blend_fades_inside_the_span) {
    const struct {
        const char *clip;
        int tick;
        double weight;
    } cases[] = {
        {"{ at = 1, duration = 4 }", 60, 1},
        {"{ at = 1, duration = 4, blend = { 1, 2 } }", 60, 0},
        {"{ at = 1, duration = 4, blend = { 1, 2 } }", 75, 0.25},
        {"{ at = 1, duration = 4, blend = { 1, 2 } }", 150, 1},
        {"{ at = 1, duration = 4, blend = { 1, 2 } }", 270, 0.25},
        {"{ duration = 1, blend = 1 }", 30, 0.5},
        {"{ duration = 4, blend = 1, hold = true }", 230, 1},
        {"{ duration = 1, blend = 4, hold = true }", 60, 1},
        {"{ duration = 0, blend = 4, hold = true }", 0, 1},
        {"{ blend = 1 }", 30, 0.5},
        {"{ blend = 1 }", 1000000, 1},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        assert_near(scrim_span_weight(span_of(cases[index].clip), cases[index].tick),
                    cases[index].weight, 0);
    }
}

TEST(a_shift_leaves_an_endless_span_endless) {
    ScrimSpan span = scrim_span_shifted(*span_of("{ at = 1 }"), 7);
    assert_true(span.start == 67 && span.end == SCRIM_NEVER);
    assert_int_equal(scrim_span_shifted(*span_of("{ duration = 1 }"), 7).end, 67);
}

TEST(entries_go_by_start_and_then_by_the_list) {
    const ScrimTimeline *timeline =
        make("{ at = 2 }, { at = 1.001 }, { at = 1 }, { at = 0 }, { at = 0.999 }");
    const int order[] = {3, 1, 2, 4, 0};
    assert_int_equal(timeline->entry_count, SCRIM_COUNT(order));
    for (int index = 0; index < SCRIM_COUNT(order); index++) {
        assert_int_equal(timeline->entries[index].order, order[index]);
        assert_int_equal(timeline->entries[index].clip->source.line, order[index] + 1);
    }
}

TEST(a_clip_follows_markers_wherever_they_are_listed) {
    const ScrimTimeline *timeline =
        make("{ at = { 'b', -0.5 } }, { at = { 'a', 2 }, name = 'b' }, { at = 1, name = 'a' }");
    assert_string_equal(scrim_clip_marker(timeline->entries[0].clip), "a");
    assert_null(scrim_clip_marker(timeline->entries[1].clip));
    assert_int_equal(timeline->entries[1].span.start, 150);
    assert_int_equal(timeline->entries[2].span.start, 180);
}

TEST(it_lasts_until_its_last_clip_or_key_ends) {
    assert_int_equal(make("")->length, 0);
    assert_int_equal(make("{ at = 1, duration = 4 }, { at = 2 }")->length, 300);
    assert_int_equal(make("{ duration = 1 }, { at = 2, name = 'end' }")->length, 120);
    assert_int_equal(make("{ at = 1, a = { b = scrim.keys({ { 0, 0 }, { 2, 0 } }) } }")->length,
                     180);
    assert_int_equal(make("{ duration = 1, a = scrim.keys({ { 2, 0 } }) }")->length, 60);
    assert_int_equal(make("{ a = scrim.keys({}), b = scrim.keys({ 1 }) }")->length, 0);
    assert_false(make("{ duration = 1 }")->has_own_length);
}

TEST(its_own_duration_overrides_that) {
    const ScrimTimeline *timeline =
        make_in(&arena, written("{ { duration = 9 } }"), written("{ duration = 2 }"), &error);
    require(timeline);
    assert_true(timeline->length == 120 && timeline->has_own_length);
}

TEST(an_error_starts_with_the_place_at_fault) {
    const char *const cases[][3] = {
        {"{ name = 'close' }, { at = 'clsoe' }", "nil",
         "a.lua:2: this timeline has no marker \"clsoe\"; did you mean \"close\"?"},
        {"{ at = 'a' }, { name = 'a', at = 'b' }", "nil", "a.lua:2: this timeline has no marker"},
        {"{ name = 'a' }, {}, { name = 'a' }", "nil", "a.lua:3: this timeline already has"},
        {"{ name = 'a', at = 'b' }, { name = 'b', at = 'b' }", "nil",
         "a.lua:2: the marker \"b\" is timed from itself"},
        {"{ name = 'a', at = 1 }, { at = { 'a', -2 } }", "nil", "a.lua:2: at comes to -1 s"},
        {"{ name = 'a', at = 86400 }, { at = { 'a', 1 } }", "nil", "a.lua:2: at comes to 86401 s"},
        {"", "{ durations = 1 }", "a.lua:99: timeline: there is no field \"durations\""},
    };
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        assert_null(make_in(&arena, written("{ %s }", cases[index][0]),
                            written("%s", cases[index][1]), &error));
        assert_contains(error.message, cases[index][2]);
    }
}

static bool make_and_free(void *list, ScrimError *failure) {
    ScrimArena home = {0};
    bool is_made = make_in(&home, list, written("{ duration = 1 }"), failure);
    scrim_arena_free(&home);
    return is_made;
}

TEST(running_out_of_memory_is_an_error) {
    const ScrimData *list = written("{ { name = '%2000d' }, { at = '%2000d', blend = 1 } }", 1, 1);
    fail_each_allocation(make_and_free, (void *)list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_survives_a_trip_through_seconds),
        cmocka_unit_test(a_start_and_an_end_each_round_to_the_nearest_tick),
        cmocka_unit_test(a_clip_applies_up_to_its_end_unless_it_holds),
        cmocka_unit_test(a_blend_fades_inside_the_span),
        cmocka_unit_test(a_shift_leaves_an_endless_span_endless),
        cmocka_unit_test(entries_go_by_start_and_then_by_the_list),
        cmocka_unit_test(a_clip_follows_markers_wherever_they_are_listed),
        cmocka_unit_test(it_lasts_until_its_last_clip_or_key_ends),
        cmocka_unit_test(its_own_duration_overrides_that),
        cmocka_unit_test(an_error_starts_with_the_place_at_fault),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// An outline says what the stage plays.
#include "theatre.h"

#include <scrim/stage/outline.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 300, SEEDS = 40 };

static int pick(Theatre *theatre, int count) {
    return (int)(count * scrim_random_next(&theatre->production.seed));
}

/// Lasts until exit, as `written` data does.
static const char *random_clips(Theatre *theatre, int depth) {
    char list[8000] = "{ { 'marker', { at = 0.3, name = 'mark' } }";
    for (int count = 2 + pick(theatre, 2); count > 0; count--) {
        static const char *const SPANS[] = {"", "duration = 0.4, blend = 0.1,", "duration = 0.9,",
                                            "duration = 0.25, hold = true,"};
        static const char *const SPEEDS[] = {"1", "0.63", "2.2",
                                             "scrim.keys({ { 0, 0.3 }, { 1, 2 } })"};
        char timing[96], *end = list + strlen(list);
        size_t room = sizeof list - strlen(list) - 2;
        (void)snprintf(timing, sizeof timing, "at = %g, %s", 0.07 * pick(theatre, 15),
                       SPANS[pick(theatre, 4)]);
        if (depth > 0 && pick(theatre, 3) == 0) {
            const char *speed = SPEEDS[pick(theatre, 4)],
                       *loop = pick(theatre, 3) ? "false" : "true";
            double offset = 0.15 * pick(theatre, 3);
            (void)snprintf(end, room,
                           ", { 'timeline', { %s timeline = 'inner', speed = %s, loop = %s, "
                           "offset = %g }, %s }",
                           timing, speed, loop, offset, random_clips(theatre, depth - 1));
        } else {
            (void)snprintf(end, room,
                           ", { 'set', { %s target = '%s', scale = scrim.keys({ { 0, 1 }, "
                           "{ 1, 3 } }) } }",
                           timing, pick(theatre, 2) ? "ball" : "pole");
        }
    }
    return scrim_arena_format(&theatre->arena, "%s }", list);
}

static void play_at_random(Theatre *theatre, int tick) {
    if (tick == 0) {
        theatre_make(theatre, SCRIM_OBJECT_NODE, "ball", written("{}"));
        theatre_make(theatre, SCRIM_OBJECT_NODE, "pole", written("{}"));
    }
    if (tick % 40 == 0 && tick <= 80) {
        const ScrimData *clips = written("%s", random_clips(theatre, 2));
        theatre_play(theatre, clips, written("{ loop = %s }", pick(theatre, 3) ? "false" : "true"));
    }
}

static void meddle(Theatre *theatre, int tick) {
    play_at_random(theatre, tick);
    int action = pick(theatre, 100), playback = pick(theatre, theatre->playback_count);
    if (action < 6) {
        theatre_pause(theatre, playback, action < 2);
    } else if (action < 9 && scrim_stage_is_playing(theatre->stage, playback)) {
        theatre_jump(theatre, playback, 0.11 * pick(theatre, 12));
    } else if (action == 9 && tick > 120) {
        theatre_stop(theatre, playback, written("{ blend = %g }", 0.2 * pick(theatre, 3)));
    } else if (tick == 250) {
        theatre_remove(theatre, "ball");
    }
}

static ScrimOutline *outline_of(Theatre *theatre) {
    ScrimError error;
    ScrimOutline *outline = scrim_stage_outline(theatre->stage, &error);
    require(outline);
    return outline;
}

static bool applies(const ScrimOutlineClip *clip, int tick) {
    return clip->start <= tick && tick < clip->end;
}

static void expect_scale(const ScrimOutlineClip *clip, int tick, double seconds) {
    ScrimOutlineValue value;
    for (int index = 0; scrim_outline_value(clip, index, tick, &value); index++) {
        if (strcmp(value.name, "scale") == 0 && *value.now) {
            assert_near(strtod(value.now + 2, NULL), 1 + 2 * fmin(seconds, 1), 1e-3);
        }
    }
}

/// Gives how many clips are active.
static int expect_as_active(Theatre *theatre, const ScrimOutline *outline, int tick,
                            bool has_random_keys) {
    ScrimActiveClips active = {0};
    theatre_seek(theatre, tick);
    require(scrim_stage_active(theatre->stage, &active, &theatre->error));
    int found = 0;
    for (int index = 0; index < outline->clip_count; index++) {
        const ScrimOutlineClip *clip = &outline->clips[index];
        const ScrimActiveClip *match = NULL;
        for (int other = 0; other < active.count; other++) {
            match = active.items[other].order == clip->order ? &active.items[other] : match;
        }
        // The stage does not list a shot that lies under another.
        bool may_hide = outline->tracks[clip->track].kind == SCRIM_CLIP_SHOT && !match;
        if (!clip->is_scripted && !may_hide) {
            assert_int_equal(applies(clip, tick), match != NULL);
        }
        if (match) {
            found++;
            assert_int_equal(clip->start, match->start);
            assert_int_equal(clip->source.line, match->clip->source.line);
            assert_true(tick <= clip->blended_in || tick >= clip->blending_out ||
                        match->weight == 1);
        }
        if (match && has_random_keys) {
            expect_scale(clip, tick, match->seconds);
        }
    }
    assert_int_equal(found, active.count);
    scrim_free(active.items);
    return found;
}

TEST(its_clips_are_the_active_ones_on_every_tick) {
    int seen = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Theatre theatre;
        bool improvises = seed % 20 == 0;
        theatre_open(&theatre, (Production){improvises ? improvise : meddle, TICKS, seed,
                                            .budget = AMPLE_BUDGET});
        theatre_seek(&theatre, TICKS);
        ScrimOutline *outline = outline_of(&theatre);
        for (int tick = 0; tick <= TICKS; tick++) {
            seen += expect_as_active(&theatre, outline, tick, !improvises);
        }
        scrim_outline_destroy(outline);
        theatre_close(&theatre);
    }
    assert_at_least(seen, 3 * TICKS * SEEDS);
}

/// A sum over what applies and what happens on a tick, whatever the order.
static uint64_t digest_tick(const ScrimOutline *outline, int tick) {
    uint64_t sum = 0;
    for (int index = 0; index < outline->clip_count; index++) {
        const ScrimOutlineClip *clip = &outline->clips[index];
        uint64_t digest = scrim_hash_text(clip->start, outline->tracks[clip->track].target);
        sum += applies(clip, tick) ? scrim_hash_text(digest, clip->name) : 0;
    }
    for (int index = 0; index < outline->moment_count; index++) {
        sum += outline->moments[index].tick == tick;
    }
    return sum;
}

TEST(what_it_foresees_comes_true) {
    int foreseen = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Theatre theatre;
        theatre_open(&theatre,
                     (Production){play_at_random, 4 * TICKS, seed, .budget = AMPLE_BUDGET});
        theatre_seek(&theatre, 85);
        ScrimOutline *early = outline_of(&theatre);
        theatre_seek(&theatre, early->length + 1);
        ScrimOutline *late = outline_of(&theatre);
        theatre_close(&theatre);
        for (int tick = 0; tick <= early->length; tick++) {
            if (digest_tick(early, tick) != digest_tick(late, tick)) {
                fail_msg("with seed %d, tick %d of %d is not as foreseen", (int)seed, tick,
                         early->length);
            }
        }
        for (int index = 0; index < early->clip_count; index++) {
            foreseen += early->clips[index].order < 0;
        }
        scrim_outline_destroy(early);
        scrim_outline_destroy(late);
    }
    assert_at_least(foreseen, 3 * SEEDS);
}

static void short_scene(Theatre *theatre, int tick) {
    if (tick == 0) {
        theatre_make(theatre, SCRIM_OBJECT_NODE, "ball", written("{}"));
        theatre_light(theatre, true,
                      written("{ preset = { rim = { intensity = 2 } }, blend = 0.5 }"));
        theatre_play(
            theatre,
            written("{ { 'shot', { position = { 0, 1, 4 }, look_at = 'ball', lens = 85 } },"
                    "  { 'shot', { at = 1, blend = 0.5, position = { 0, 1, 2 }, "
                    "              look_at = { 0, 0, 0 } } },"
                    "  { 'marker', { at = 2, name = 'end' } },"
                    "  { 'timeline', { at = 0.5, timeline = 'slow', speed = 0.5 }, {"
                    "    { 'set', { target = 'ball', position = scrim.keys({"
                    "      { 0.25, { 0, 0, 0 } }, { 0.5, { 4, 0, 0 } } }) } } } } }"),
            written("{}"));
    } else if (tick == 90) {
        theatre_light(theatre, false, written("{ blend = 0.25 }"));
    } else if (tick >= 100 && tick < 110) {
        ScrimHandle ball = {scrim_stage_find(theatre->stage, "ball"), -1};
        scrim_stage_set(theatre->stage, ball, written("{ scale = %d }", tick),
                        (ScrimSource){"play.lua", 7}, &theatre->error);
    }
}

static const ScrimOutlineClip *named(const ScrimOutline *outline, const char *name) {
    int index = 0;
    while (index < outline->clip_count && strcmp(outline->clips[index].name, name) != 0) {
        index++;
    }
    require(index < outline->clip_count);
    return &outline->clips[index];
}

TEST(it_tells_blends_keys_and_values_after_its_stage_is_gone) {
    Theatre theatre;
    ScrimOutlineValue value;
    theatre_open(&theatre, (Production){short_scene, 110, 0, .budget = AMPLE_BUDGET});
    theatre_seek(&theatre, 130);
    ScrimOutline *outline = outline_of(&theatre);
    theatre_close(&theatre);
    assert_true(outline->has_ended);
    assert_int_equal(outline->length, 120);
    assert_int_equal(named(outline, "ball, 85 mm")->hidden, 90);
    assert_int_equal(scrim_outline_next_moment(outline, SCRIM_MOMENT_SHOT, 0, 1), 60);
    assert_int_equal(scrim_outline_next_moment(outline, SCRIM_MOMENT_SHOT, 60, -1), 0);
    assert_int_equal(scrim_outline_next_moment(outline, SCRIM_MOMENT_MARKER, 120, 1), -1);

    const ScrimOutlineClip *light = named(outline, "rim");
    assert_true(light->blended_in == 30 && light->blending_out == 90 && light->end == 105);

    const ScrimOutlineClip *slowed = named(outline, "position");
    assert_true(slowed->key_count == 2 && slowed->keys[0] == 60 && slowed->keys[1] == 90);
    assert_true(slowed->rest == 90 && slowed->hidden == SCRIM_NEVER);
    require(scrim_outline_value(slowed, 0, 75, &value));
    assert_string_equal(value.written,
                        "scrim.keys({ { 0.25, { 0, 0, 0 } }, { 0.5, { 4, 0, 0 } } })");
    assert_string_equal(value.now, "{ 2, 0, 0 }");

    const ScrimOutlineClip *repeated = named(outline, "scale");
    assert_true(repeated->is_scripted && repeated->repeats == 10 && repeated->source.line == 7);
    assert_int_equal(outline->tracks[repeated->track].clip_count, 2);
    require(scrim_outline_value(repeated, 0, 104, &value));
    assert_string_equal(value.now, "{ 104, 104, 104 }");
    scrim_outline_destroy(outline);
}

static void keyed_lamp(Theatre *theatre, int tick) {
    if (tick == 0) {
        theatre_light(theatre, true,
                      written("{ preset = { name = 'lamps', extra = { { intensity = 7 },"
                              "  { intensity = scrim.keys({ { 0, 1 }, { 1, 3 } }) } } } }"));
    }
}

TEST(it_tells_the_values_of_each_lamp_of_a_preset) {
    Theatre theatre;
    theatre_open(&theatre, (Production){keyed_lamp, 70, 0, .budget = AMPLE_BUDGET});
    theatre_seek(&theatre, 70);
    ScrimOutline *outline = outline_of(&theatre);
    theatre_close(&theatre);
    ScrimOutlineValue value;
    int index = 0;
    do {
        require(scrim_outline_value(named(outline, "lamps"), index++, 30, &value));
    } while (!strstr(value.name, "extra.2.intensity"));
    assert_string_equal(value.now, "2");
    scrim_outline_destroy(outline);
}

static bool try_outline(void *stage, ScrimError *error) {
    ScrimOutline *outline = scrim_stage_outline(stage, error);
    scrim_outline_destroy(outline);
    return outline != NULL;
}

TEST(it_survives_running_out_of_memory) {
    Theatre theatre;
    theatre_open(&theatre, (Production){meddle, TICKS, 3, .budget = AMPLE_BUDGET});
    theatre_seek(&theatre, 100);
    fail_each_allocation(try_outline, theatre.stage);
    theatre_close(&theatre);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_clips_are_the_active_ones_on_every_tick),
        cmocka_unit_test(what_it_foresees_comes_true),
        cmocka_unit_test(it_tells_blends_keys_and_values_after_its_stage_is_gone),
        cmocka_unit_test(it_tells_the_values_of_each_lamp_of_a_preset),
        cmocka_unit_test(it_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What the journal gives back: the script's changes, each on its tick, with the script run once.
#include "theatre.h"

#include <stdio.h>

enum { TICKS = 400, MOST_LAYERS = 4 * TICKS };

/// A change of the box's x, as the manual describes one, in ticks.
typedef struct Layer {
    int start, end, fade_in, fade_out;
    int playback, stop, stop_fade;
    double x;
} Layer;

static Layer layers[MOST_LAYERS];
static int layer_count;

static int roll(Theatre *theatre, int count) {
    return (int)(scrim_random_next(&theatre->production.seed) * count);
}

static void add_layer(Theatre *theatre, int tick) {
    Layer layer = {.start = tick, .end = SCRIM_NEVER, .playback = -1, .stop = SCRIM_NEVER};
    layer.x = roll(theatre, 100);
    layer.fade_in = roll(theatre, 2) ? 1 + roll(theatre, 40) : 0;
    char duration[64] = "";
    if (roll(theatre, 8) > 0) {
        layer.end = tick + roll(theatre, 60);
        layer.fade_out = roll(theatre, 2) ? roll(theatre, 20) : 0;
        snprintf(duration, sizeof duration, "duration = %.17g", (layer.end - tick) / 60.0);
    }
    char fields[256];
    snprintf(fields, sizeof fields, "position = { %g, 0, 0 }, blend = { %.17g, %.17g }, %s",
             layer.x, layer.fade_in / 60.0, layer.fade_out / 60.0, duration);
    if (roll(theatre, 2)) {
        theatre_set(theatre, "box", written("{ %s }", fields));
    } else {
        layer.playback = theatre->playback_count;
        theatre_play(theatre, written("{ { 'set', { target = 'box', %s } } }", fields),
                     written("nil"));
    }
    layers[layer_count++] = layer;
}

static void pile_up_layers(Theatre *theatre, int tick) {
    if (tick == 0) {
        layer_count = 0;
        theatre_make(theatre, SCRIM_OBJECT_NODE, "box", written("{ position = { -7, 0, 0 } }"));
    }
    for (int count = roll(theatre, 4); count > 0; count--) {
        add_layer(theatre, tick);
    }
    int recent = layer_count - 1 - roll(theatre, 10);
    if (recent >= 0 && layers[recent].playback >= 0 && layers[recent].stop == SCRIM_NEVER) {
        layers[recent].stop = tick;
        layers[recent].stop_fade = roll(theatre, 2) ? roll(theatre, 30) : 0;
        theatre_stop(theatre, layers[recent].playback,
                     written("{ blend = %.17g }", layers[recent].stop_fade / 60.0));
    }
}

/// Lays every change that was ever made over the one before, with nothing pruned.
static double x_by_brute_force(int tick) {
    double x = -7;
    for (const Layer *layer = layers; layer < layers + layer_count; layer++) {
        if (tick < layer->start || tick >= layer->end || tick - layer->stop_fade >= layer->stop) {
            continue;
        }
        double weight =
            layer->fade_in ? fmin(1, (double)(tick - layer->start) / layer->fade_in) : 1;
        weight =
            layer->fade_out ? fmin(weight, (double)(layer->end - tick) / layer->fade_out) : weight;
        weight *= tick > layer->stop ? 1 - (double)(tick - layer->stop) / layer->stop_fade : 1;
        x += (layer->x - x) * weight;
    }
    return x;
}

TEST(clips_and_sets_lie_over_each_other_as_brute_force_says) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Theatre theatre;
        theatre_open(&theatre,
                     (Production){pile_up_layers, TICKS - 100, seed, .budget = AMPLE_BUDGET});
        for (int hop = 0; hop < TICKS; hop++) {
            int tick = hop * 157 % TICKS;
            theatre_seek(&theatre, tick);
            assert_near(theatre_position(&theatre, "box").x, x_by_brute_force(tick), 1e-9);
        }
        // The seeks went through the journal's own checkpoints.
        assert_at_least(scrim_stage_stats(theatre.stage).checkpoint_bytes, 1);
        theatre_close(&theatre);
    }
}

static void make_remove_and_remake(Theatre *theatre, int tick) {
    if (tick == 10 || tick == 30) {
        theatre_make(theatre, SCRIM_OBJECT_NODE, "lamp",
                     written("{ position = { %d, 0, 0 } }", tick));
    }
    if (tick == 10) {
        theatre_make(theatre, SCRIM_OBJECT_NODE, "shade", written("{ parent = 'lamp' }"));
        theatre_set(theatre, "lamp", written("{ position = { 11, 0, 0 } }"));
    } else if (tick == 20) {
        theatre_remove(theatre, "lamp");
    }
}

TEST(objects_come_and_go_with_the_playhead) {
    Theatre theatre;
    theatre_open(&theatre, (Production){make_remove_and_remake, 30, 0, .budget = AMPLE_BUDGET});
    const int ticks[] = {40, 9, 10, 30, 19, 20, 29, 0, 15};
    for (int index = 0; index < SCRIM_COUNT(ticks); index++) {
        int tick = ticks[index];
        bool has_first = tick >= 10 && tick < 20;
        theatre_seek(&theatre, tick);
        assert_int_equal(scrim_stage_find(theatre.stage, "shade") >= 0, has_first);
        assert_int_equal(scrim_stage_find(theatre.stage, "lamp") >= 0, has_first || tick >= 30);
        if (has_first || tick >= 30) {
            assert_near(theatre_position(&theatre, "lamp").x, has_first ? 11 : 30, 0);
        }
    }
    assert_int_equal(theatre.script_runs, 31);
    theatre_close(&theatre);
}

static int heard_ticks[16], heard_count;

static void ring_bells(Theatre *theatre, int tick) {
    if (tick == 5) {
        theatre_play(theatre,
                     written("{ { 'event', { name = 'bell' } }, { 'marker', { at = 0.25, name = "
                             "'half' } }, { 'event', { at = 0.5, name = 'bell' } } }"),
                     written("nil"));
    }
    for (ScrimEvent event; scrim_stage_take_event(theatre->stage, &event);) {
        require(heard_count < SCRIM_COUNT(heard_ticks));
        heard_ticks[heard_count++] = tick;
    }
}

TEST(an_event_fires_once_and_is_listed_up_to_the_playhead) {
    Theatre theatre;
    ScrimError error;
    theatre_open(&theatre, (Production){ring_bells, 40, 0, .budget = AMPLE_BUDGET});
    theatre_seek(&theatre, 0);
    require(scrim_stage_seek_marker(theatre.stage, "half", &error));
    assert_int_equal(scrim_stage_tick(theatre.stage), 20);
    const int cases[][2] = {{50, 2}, {4, 0}, {35, 2}, {34, 1}, {5, 1}, {50, 2}};
    for (int index = 0; index < SCRIM_COUNT(cases); index++) {
        theatre_seek(&theatre, cases[index][0]);
        assert_int_equal(scrim_stage_event_count(theatre.stage), cases[index][1]);
    }
    assert_true(heard_count == 2 && heard_ticks[0] == 5 && heard_ticks[1] == 35);
    theatre_close(&theatre);
}

static void fail_midway(Theatre *theatre, int tick) {
    if (tick == 0) {
        theatre_make(theatre, SCRIM_OBJECT_NODE, "box", written("nil"));
    }
    theatre_set(theatre, "box", written("{ position = { %d, 0, 0 } }", tick));
    if (tick == 20) {
        theatre_set(theatre, "box", written("{ position = 'left' }"));
    }
}

TEST(a_failed_tick_is_never_seen_or_run_again) {
    Theatre theatre;
    theatre_open(&theatre, (Production){fail_midway, 40, 0, .budget = AMPLE_BUDGET});
    for (int attempt = 0; attempt < 2; attempt++) {
        ScrimError error;
        assert_false(scrim_stage_seek(theatre.stage, 30, &error));
        assert_contains(error.message, "play.lua:21: ");
        assert_int_equal(scrim_stage_tick(theatre.stage), 19);
        assert_near(theatre_position(&theatre, "box").x, 19, 0);
        theatre_seek(&theatre, 7);
        assert_near(theatre_position(&theatre, "box").x, 7, 0);
    }
    assert_int_equal(theatre.script_runs, 21);
    theatre_close(&theatre);
}

static void try_to_seek(Theatre *theatre, int tick) {
    ScrimError error;
    assert_false(scrim_stage_seek(theatre->stage, tick + 1, &error));
    assert_int_equal(error.code, SCRIM_ERROR_STATE);
}

TEST(only_the_script_changes_a_stage_and_only_the_outside_moves_it) {
    Theatre theatre;
    theatre_open(&theatre, (Production){.script = try_to_seek});
    theatre_seek(&theatre, 3);
    assert_int_equal(theatre.script_runs, 1);
    theatre_make(&theatre, SCRIM_OBJECT_NODE, "box", written("nil"));
    assert_int_equal(theatre.error.code, SCRIM_ERROR_STATE);
    assert_int_equal(scrim_stage_find(theatre.stage, "box"), -1);
    theatre_close(&theatre);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_and_sets_lie_over_each_other_as_brute_force_says),
        cmocka_unit_test(objects_come_and_go_with_the_playhead),
        cmocka_unit_test(an_event_fires_once_and_is_listed_up_to_the_playhead),
        cmocka_unit_test(a_failed_tick_is_never_seen_or_run_again),
        cmocka_unit_test(only_the_script_changes_a_stage_and_only_the_outside_moves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

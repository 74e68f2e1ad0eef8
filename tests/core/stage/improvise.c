// A random script, with every kind of command and all that makes a tick depend on the past.
#include "theatre.h"

/// These come and go. The others stay.
static const char *const EXTRAS[] = {"scarf", "ribbon", "crate"};
static const char *const MOVERS[] = {"pole", "ball", "mira", "scarf", "ribbon", "crate"};

static const char STRANDS[] = "{ { { 0, 0, 0 }, { 0, -0.1, 0.02 }, { 0, -0.2, 0.04 } },"
                              "  { { 0.1, 0, 0 }, { 0.1, -0.1, 0.02 }, { 0.1, -0.2, 0.04 } } }";

static double roll(Theatre *theatre, double low, double high) {
    return low + (high - low) * scrim_random_next(&theatre->production.seed);
}

static int pick(Theatre *theatre, int count) {
    return (int)roll(theatre, 0, count);
}

static bool exists(const Theatre *theatre, const char *name) {
    return scrim_stage_find(theatre->stage, name) >= 0;
}

static void set_scene(Theatre *theatre) {
    theatre_make(theatre, SCRIM_OBJECT_NODE, "pole", written("{}"));
    theatre_make(theatre, SCRIM_OBJECT_NODE, "follower", written("{}"));
    theatre_make(theatre, SCRIM_OBJECT_ACTOR, "mira", written("{ model = '%s' }", theatre_model()));
    theatre_make(theatre, SCRIM_OBJECT_LIGHT, "sun", written("{ type = 'sun' }"));
    theatre_make(theatre, SCRIM_OBJECT_COLLIDER, "ball",
                 written("{ shape = 'sphere', radius = 0.1, position = { 0, -0.2, 0.1 } }"));
    theatre_make(theatre, SCRIM_OBJECT_CLOTH, "flag",
                 written("{ parent = 'pole', fabric = 'silk', links = 'sheet', warm_up = 0.1, "
                         "strands = %s }",
                         STRANDS));
    theatre_light(theatre, true, written("{ preset = {} }"));
}

static void make_or_remove(Theatre *theatre) {
    int extra = pick(theatre, SCRIM_COUNT(EXTRAS));
    if (exists(theatre, EXTRAS[extra])) {
        theatre_remove(theatre, EXTRAS[extra]);
    } else if (extra == 2) {
        theatre_make(theatre, SCRIM_OBJECT_PROP, EXTRAS[extra],
                     written("{ shape = 'box', size = { 0.2, 0.1, 0.2 }, collide = true, "
                             "position = { 0, -0.22, 0 } }"));
    } else {
        theatre_make(theatre, SCRIM_OBJECT_CLOTH, EXTRAS[extra],
                     written("{ parent = '%s', drag = 2, warm_up = 0.05, strands = %s }",
                             extra ? "mira/head" : "pole", STRANDS));
    }
}

static void change_something(Theatre *theatre) {
    const char *name = MOVERS[pick(theatre, SCRIM_COUNT(MOVERS))];
    int how = pick(theatre, 7);
    double near = roll(theatre, -0.2, 0.2), time = roll(theatre, 0, 0.7);
    const ScrimData *const changes[] = {
        written("{ position = { %g, -0.1, 0 }, blend = %g }", near, time),
        written("{ position = { 0, 0, %g }, duration = %g }", 15 * near, time),
        written("{ rotation = scrim.keys({ { 0, { 0, 0, 0 } }, { 1, { 0, %g, 0 } } }) }",
                900 * near),
        written("{ position = { %g, 0, 0 }, teleport = true }", near),
        written("{ visible = false, duration = %g }", time / 2),
        written("{ scale = %g, duration = %g, blend = 0.1, hold = true }", 1 + near, time),
        written("{ parent = '%s', duration = %g }", name[0] == 'p' ? "follower" : "pole", time),
    };
    if (exists(theatre, name)) {
        theatre_set(theatre, name, changes[how]);
    }
}

static void play_something(Theatre *theatre) {
    double time = roll(theatre, 0.1, 0.9), amount = roll(theatre, 0, 1);
    const ScrimData *const timelines[] = {
        written("{ { 'wind', { duration = %g, blend = 0.1, speed = 6, turbulence = %g } },"
                "  { 'event', { at = %g, name = 'gust' } } }",
                time, amount, time),
        written("{ { 'animate', { target = 'mira', blend = %g, duration = 1.5, "
                "speed = scrim.keys({ { 0, 0.2 }, { 1, %g } }) } },"
                "  { 'set', { at = 0.2, duration = 1, target = 'mira/head', scale = 1.1 } } }",
                time, 2 * amount),
        written("{ { 'shot', { duration = 1, blend = 0.2, position = { %g, 1, 4 }, "
                "look_at = 'mira/head' } },"
                "  { 'lighting', { at = %g, preset = { rim = { intensity = 2 } }, blend = 1 } } }",
                amount, time),
        written("{ { 'set', { duration = %g, target = 'stage', substeps = 3, exposure = 1 } },"
                "  { 'set', { at = 0.1, target = 'flag', bend = %g, blend = 0.3 } } }",
                time, amount / 1000),
    };
    const ScrimData *timeline = timelines[pick(theatre, SCRIM_COUNT(timelines))];
    theatre_play(theatre, timeline, written("{ loop = %s }", pick(theatre, 4) ? "false" : "true"));
}

/// What the script does then depends on the cloth.
static void follow_cloth(Theatre *theatre) {
    const ScrimCloth *cloth = scrim_stage_cloth(
        theatre->stage, scrim_stage_find(theatre->stage, "flag"), &theatre->error);
    if (cloth) {
        double height = scrim_cloth_point(cloth, 1, 2).y;
        theatre_set(theatre, "sun", written("{ intensity = %.17g }", fabs(height)));
    }
}

void improvise(Theatre *theatre, int tick) {
    if (tick == 0) {
        set_scene(theatre);
    }
    // So many commands that the journal needs checkpoints too.
    for (int repeat = 0; repeat < 3; repeat++) {
        theatre_set(theatre, "follower", written("{ position = { 0, %g, 0 } }", tick / 900.0));
    }
    for (int turn = 0; turn < 2 && !theatre->error.code; turn++) {
        int action = pick(theatre, 60);
        if (action < 2) {
            make_or_remove(theatre);
        } else if (action < 8) {
            change_something(theatre);
        } else if (action < 10) {
            play_something(theatre);
        } else if (action < 12 && theatre->playback_count > 0) {
            int playback = pick(theatre, theatre->playback_count);
            theatre_stop(theatre, playback, written("{ blend = %g }", roll(theatre, 0, 0.5)));
        } else if (action == 12) {
            theatre_light(theatre, false, written("{ blend = 0.3 }"));
            theatre_light(theatre, true,
                          written("{ preset = { key = { intensity = %d } }, blend = 0.2 }", tick));
        } else if (action == 13) {
            follow_cloth(theatre);
        }
    }
}

// The `wind` clip.
#include "clip_rules.h"

static const ScrimProperty WIND_OWN[] = {
    SCRIM_PROPERTY(WindValues, direction, DIRECTION, "The way that it blows.", ANY_DIRECTION,
                   .initial = {1, 0, 0}),
    SCRIM_PROPERTY(WindValues, speed, NUMBER, "The mean.", .unit = "m/s", .high = 200,
                   .initial = {3}),
    SCRIM_PROPERTY(WindValues, turbulence, NUMBER, "The speed of its gusts, as a share of that.",
                   .high = 10),
    SCRIM_PROPERTY(WindValues, seed, INTEGER, "Picks the gusts.", .low = -INT_MAX, .high = INT_MAX,
                   .fixed = true, .initial = {1}),
    AFFECTS(WindValues),
    {0},
};

static const ScrimProperty WIND[] = {
    INLINE_AT(ClipValues, wind, WIND_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static bool bind_wind(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    return scrim_stage_note_affects(stage, scrim_data_field(fields, "affects"), cue->source, error);
}

const ClipRules SCRIM_WIND_RULES = {
    .kind = {"wind", "Blows on all cloth that has `drag` or `lift`. Winds add up.", WIND, false},
    .bind = bind_wind};

static bool add_wind(Solver *solver, HeldCue held, double weight) {
    Scene *scene = &solver->scene;
    const Cue *cue = scrim_scene_cue(scene, held);
    WindValues values = scrim_cue_values(cue, scene->tick).wind;
    ScrimVec3 direction = scrim_vec3_normalize(to_floats(values.direction), (ScrimVec3){0});
    ScrimWind wind = {.id = (uint64_t)held.cue + 1,
                      .velocity = scrim_vec3_scale(direction, (float)(values.speed * weight)),
                      .turbulence = (float)values.turbulence,
                      .seed = (uint32_t)values.seed,
                      .age = scrim_seconds_from_ticks(scene->tick - cue->span.start)};
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        if (scrim_affects(values.affects, scene, part->object) && !SCRIM_PUSH(part->winds, wind)) {
            return false;
        }
        part->input.winds = part->winds.items;
        part->input.wind_count = part->winds.count;
    }
    return true;
}

bool scrim_solver_gather_winds(Solver *solver, ScrimError *error) {
    Scene *scene = &solver->scene;
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = 0; solver->due.count > 0 && index < cues.count; index++) {
        double weight;
        if (scrim_scene_cue(scene, cues.items[index])->kind == SCRIM_CLIP_WIND &&
            scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight) &&
            !add_wind(solver, cues.items[index], weight)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return true;
}

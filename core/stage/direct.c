// The changes that a script makes with no timeline: `:set` and the lighting stack.
#include "internal.h"

static bool fail_at(ScrimSource source, ScrimError *error) {
    scrim_error_locate(error, source);
    return false;
}

bool scrim_stage_read_options(ScrimStage *stage, const ScrimKind *kind, const ScrimData *options,
                              ScrimSource source, ClipValues *values, ScrimError *error) {
    return (scrim_stage_may_change(stage, error) &&
            scrim_settings_fill(options, kind->table, source.file, &stage->journal.arena, values,
                                error)) ||
           fail_at(source, error);
}

/// Starts a cue that has no clip, from fields whose table starts with a timing.
static bool start_own_cue(ScrimStage *stage, Cue cue, const ScrimData *fields, ScrimReading reading,
                          int *number, ScrimError *error) {
    reading.purpose = SCRIM_PURPOSE_CLIP;
    reading.file = cue.source.file;
    if (!scrim_stage_may_change(stage, error) ||
        !scrim_settings_read(fields, reading, &stage->journal.arena, &cue.settings, error)) {
        return fail_at(cue.source, error);
    }
    ScrimTiming timing = scrim_timing_from_settings(cue.settings);
    cue.span = scrim_span_shifted(scrim_span_make(&timing, 0), stage->scene.tick);
    cue.playback = NO_PLAYBACK;
    return scrim_stage_start_cue(stage, cue, fields, number, error);
}

bool scrim_stage_set(ScrimStage *stage, ScrimHandle target, const ScrimData *fields,
                     ScrimSource source, ScrimError *error) {
    Cue cue = {.kind = SCRIM_CLIP_SET, .source = source, .target = target};
    ScrimReading reading = {.table = SCRIM_SET_OPTIONS, .open = true};
    int number;
    return (scrim_stage_check_exists(stage, target.object, error) || fail_at(source, error)) &&
           start_own_cue(stage, cue, fields, reading, &number, error);
}

bool scrim_stage_push_lighting(ScrimStage *stage, const ScrimData *options, ScrimSource source,
                               ScrimError *error) {
    Cue cue = {.kind = SCRIM_CLIP_LIGHTING, .source = source, .target = SCRIM_HANDLE_NONE};
    ScrimReading reading = {.table = SCRIM_PUSH_OPTIONS.table};
    int number;
    return start_own_cue(stage, cue, options, reading, &number, error) &&
           (SCRIM_PUSH(stage->director.lighting_stack, number) || SCRIM_FAIL_MEMORY(error));
}

bool scrim_stage_pop_lighting(ScrimStage *stage, const ScrimData *options, ScrimSource source,
                              ScrimError *error) {
    Numbers *stack = &stage->director.lighting_stack;
    ClipValues values;
    if (!scrim_stage_read_options(stage, &SCRIM_RELEASE_OPTIONS, options, source, &values, error)) {
        return false;
    }
    if (stack->count == 0) {
        scrim_error_set(error, SCRIM_ERROR_STATE,
                        "pop_lighting finds the stack empty; it undoes only push_lighting, never a "
                        "lighting clip");
        return fail_at(source, error);
    }
    int fade = scrim_ticks_from_seconds(values.timing.blend.second);
    return scrim_stage_release_cue(stage, stack->items[--stack->count], fade, error);
}

bool scrim_stage_check_parents(ScrimStage *stage, ScrimError *error) {
    Scene *scene = &stage->scene;
    for (int index = 0; index < stage->director.reparented.count; index++) {
        int object = stage->director.reparented.items[index], above = object, depth = 0;
        for (; depth <= DEEPEST_NESTING && scrim_scene_exists(scene, above); depth++) {
            above = scrim_scene_object(scene, above)->parent.object;
        }
        const Cue *cue = depth > DEEPEST_NESTING ? scene->states.items[object]->parent_cue : NULL;
        if (cue) {
            scrim_error_set(error, SCRIM_ERROR_VALUE,
                            "at %g s the parents of \"%s\" form a ring, or are over %d deep",
                            scrim_seconds_from_ticks(scene->tick),
                            scrim_scene_record(scene, object)->name, DEEPEST_NESTING);
            return fail_at(cue->source, error);
        }
    }
    return true;
}

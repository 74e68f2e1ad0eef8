// Tying a cue to the objects, bones and files that it names, on the tick when it starts.
#include "clip_rules.h"

#include <string.h>

typedef enum Outcome { BOUND, WAITING, FAILED } Outcome;

bool scrim_find_named(const Scene *scene, const char *name, Prefer prefer, ScrimHandle *handle,
                      ScrimError *error) {
    return !name || scrim_resolve(scene, name, prefer, handle, error);
}

/// With no `error` it does not look for a near name, which takes time.
static bool find_names(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error) {
    const ClipRules *rules = scrim_clip_rules(cue->kind);
    const ScrimSetting *target = scrim_settings_find(cue->settings, offsetof(ClipValues, target));
    const ScrimData *parent = scrim_data_field(fields, "parent");
    Prefer prefer = rules->prefer ? rules->prefer(fields) : PREFER_PART;
    return (!target || scrim_resolve(scene, target->value.text, prefer, &cue->target, error)) &&
           (!parent || parent->type != SCRIM_DATA_TEXT ||
            scrim_resolve(scene, parent->text, PREFER_BONE, &cue->parent, error)) &&
           (!cue->set_in ||
            scrim_resolve(scene, cue->set_in->name, PREFER_BONE, &cue->origin, error)) &&
           (!rules->find || rules->find(scene, cue, fields, error));
}

static bool note_reparented(Numbers *reparented, int object) {
    for (int index = 0; index < reparented->count; index++) {
        if (reparented->items[index] == object) {
            return true;
        }
    }
    return SCRIM_PUSH(*reparented, object);
}

static bool bind_found(ScrimStage *stage, int number, Cue *cue, const ScrimData *fields,
                       ScrimError *error) {
    const ClipRules *rules = scrim_clip_rules(cue->kind);
    Director *director = &stage->director;
    cue->footprints =
        scrim_trail_length(scrim_scene_record(&stage->scene, scrim_cue_holder(cue))->trail);
    if (!scrim_static_admit_cue(stage, cue, error) ||
        (rules->bind && !rules->bind(stage, cue, fields, error)) ||
        (rules->is_slowed && !scrim_stage_pace_cue(stage, cue, error))) {
        return false;
    }
    bool reparents = cue->target.object >= 0 && cue->parent.object >= 0;
    bool must_settle = scrim_cue_stays(cue) && !cue->placing->is_settled;
    return ((!reparents || note_reparented(&director->reparented, cue->target.object)) &&
            (!must_settle || SCRIM_PUSH(director->placings, number))) ||
           SCRIM_FAIL_MEMORY(error);
}

static bool names_removed(const Scene *scene, ScrimHandle handle) {
    return handle.object >= 0 && !scrim_scene_exists(scene, handle.object);
}

static Outcome try_to_bind(ScrimStage *stage, int number, const ScrimData *fields, bool is_last_try,
                           ScrimError *error) {
    const Scene *scene = &stage->scene;
    Cue cue = stage->journal.cues.items[number];
    bool is_found = find_names(scene, &cue, fields, is_last_try ? error : NULL);
    // The script may yet make what is missing, or make again what it has removed.
    if (!is_last_try && (!is_found || names_removed(scene, cue.target))) {
        return WAITING;
    }
    // Removing an object releases its clips, the ones that are still to come included.
    if (is_found && names_removed(scene, cue.target)) {
        return BOUND;
    }
    // What a jump passed right over may name what one of its silent events would have made.
    if (!is_found && cue.is_late && !scrim_cue_applies(&cue, scene->tick)) {
        return BOUND;
    }
    if (is_found && bind_found(stage, number, &cue, fields, error)) {
        cue.is_bound = true;
        stage->journal.cues.items[number] = cue;
        return scrim_stage_record(stage, COMMAND_START, number, 0, error) ? BOUND : FAILED;
    }
    if (cue.clip) {
        scrim_error_prefix(error, "%s clip: ", cue.clip->kind->name);
    }
    scrim_error_locate(error, cue.source);
    return FAILED;
}

bool scrim_stage_start_cue(ScrimStage *stage, Cue cue, const ScrimData *fields, int *number,
                           ScrimError *error) {
    *number = stage->journal.cues.count;
    cue.parent = cue.origin = SCRIM_HANDLE_NONE;
    cue.started = stage->scene.tick;
    if (!SCRIM_PUSH(stage->journal.cues, cue)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    // A call of the script's own is answered at once.
    Outcome outcome = try_to_bind(stage, *number, fields, !cue.clip, error);
    return outcome == WAITING
               ? SCRIM_PUSH(stage->director.unbound, *number) || SCRIM_FAIL_MEMORY(error)
               : outcome == BOUND;
}

static void forget_unbound(Numbers *unbound, int index) {
    int *forgotten = &unbound->items[index];
    memmove(forgotten, forgotten + 1, (size_t)(--unbound->count - index) * sizeof *forgotten);
}

bool scrim_stage_bind_waiting(ScrimStage *stage, bool is_last_try, ScrimError *error) {
    Numbers *unbound = &stage->director.unbound;
    for (int index = 0; index < unbound->count;) {
        int number = unbound->items[index];
        const ScrimData *fields = stage->journal.cues.items[number].clip->fields;
        Outcome outcome = try_to_bind(stage, number, fields, is_last_try, error);
        if (outcome == WAITING) {
            index++;
            continue;
        }
        forget_unbound(unbound, index);
        if (outcome == FAILED) {
            return false;
        }
    }
    scrim_stage_settle_placings(stage, is_last_try);
    return true;
}

bool scrim_stage_release_cue(ScrimStage *stage, int number, int fade, ScrimError *error) {
    Numbers *unbound = &stage->director.unbound;
    for (int index = 0; index < unbound->count; index++) {
        if (unbound->items[index] == number) {
            forget_unbound(unbound, index);
        }
    }
    const Cue *cue = &stage->journal.cues.items[number];
    if (cue->is_bound && scrim_cue_stays(cue)) {
        cue->placing->last = scrim_placing_moment(cue, stage->scene.tick);
    }
    return !cue->is_bound || scrim_stage_record(stage, COMMAND_RELEASE, number, fade, error);
}

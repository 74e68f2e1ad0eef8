// Tying a cue to the objects, bones and files that it names, on the tick when it starts.
#include "clip_rules.h"

#include <string.h>

typedef enum Outcome { BOUND, WAITING, FAILED } Outcome;

static const char *given_name(ScrimSettings settings, size_t offset) {
    const ScrimSetting *setting = scrim_settings_find(settings, offset);
    return setting ? setting->value.text : NULL;
}

bool scrim_find_named(const Scene *scene, const char *name, Prefer prefer, ScrimHandle *handle,
                      ScrimError *error) {
    return !name || scrim_resolve(scene, name, prefer, handle, error);
}

/// The fields of a `set` say which of a bone, a mesh and a part its target is.
static Prefer preference(const Cue *cue, const ScrimData *fields) {
    if (cue->kind != SCRIM_CLIP_SET) {
        return cue->kind == SCRIM_CLIP_REACH ? PREFER_BONE : PREFER_PART;
    }
    bool places = scrim_data_field(fields, "position") || scrim_data_field(fields, "rotation") ||
                  scrim_data_field(fields, "scale");
    if (scrim_data_field(fields, "material") || (places && scrim_data_field(fields, "visible"))) {
        return PREFER_MESH;
    }
    return places ? PREFER_BONE : PREFER_PART;
}

static bool find_path(const Scene *scene, const ScrimData *path, ScrimError *error) {
    bool is_found = true;
    for (int index = 0; is_found && index < path->item_count; index++) {
        ScrimHandle space;
        is_found =
            scrim_find_named(scene, scrim_path_point(path, index).name, PREFER_BONE, &space, error);
    }
    return is_found;
}

/// With no `error` it does not look for a near name, which takes time.
static bool find_names(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error) {
    const char *target = given_name(cue->settings, offsetof(ClipValues, target));
    if (!scrim_find_named(scene, target, preference(cue, fields), &cue->target, error)) {
        return false;
    }
    const ScrimData *parent = scrim_data_field(fields, "parent");
    if (parent && parent->type == SCRIM_DATA_TEXT &&
        !scrim_find_named(scene, parent->text, PREFER_BONE, &cue->parent, error)) {
        return false;
    }
    if (cue->kind == SCRIM_CLIP_LOOK_AT || cue->kind == SCRIM_CLIP_REACH) {
        BendValues bend = scrim_cue_values(cue, scene->tick).bend;
        cue->bend.point = cue->bend.pole = SCRIM_HANDLE_NONE;
        return scrim_find_named(scene, bend.point.name, PREFER_BONE, &cue->bend.point, error) &&
               scrim_find_named(scene, bend.pole.name, PREFER_BONE, &cue->bend.pole, error);
    }
    if (scrim_clip_rules(cue->kind)->find) {
        return scrim_clip_rules(cue->kind)->find(scene, cue, fields, error);
    }
    return cue->kind != SCRIM_CLIP_MOVE ||
           find_path(scene, scrim_data_field(fields, "path"), error);
}

static bool note_reparented(Numbers *reparented, int object, ScrimError *error) {
    for (int index = 0; index < reparented->count; index++) {
        if (reparented->items[index] == object) {
            return true;
        }
    }
    return SCRIM_PUSH(*reparented, object) || SCRIM_FAIL_MEMORY(error);
}

static bool bind_set(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    const Object *target = scrim_scene_record(&stage->scene, cue->target.object);
    ScrimObjectKind kind = scrim_stage_kind(stage, cue->target);
    bool has_shape = kind == SCRIM_OBJECT_PROP || kind == SCRIM_OBJECT_COLLIDER;
    const ScrimSetting *teleport =
        scrim_settings_find(cue->settings, offsetof(ClipValues, teleport));
    cue->teleport = teleport ? (int)teleport->value.numbers[0] : -1;
    ScrimReading reading = {SCRIM_OBJECT_KINDS[kind].table, SCRIM_PURPOSE_CHANGE, cue->source.file,
                            cue->clip ? cue->clip->kind->table : SCRIM_SET_OPTIONS, false};
    if (!scrim_settings_read(fields, reading, &stage->journal.arena, &cue->settings, error) ||
        (has_shape && !scrim_shape_check_settings(&target->values.solid.shape, SHAPE_OFFSET,
                                                  cue->settings, error)) ||
        !scrim_stage_note_collision(stage, kind, cue->settings, error)) {
        scrim_error_prefix(error, "for the %s \"%s\", ", SCRIM_OBJECT_KINDS[kind].name,
                           scrim_stage_name(stage, cue->target));
        return false;
    }
    const ScrimSetting *affects =
        has_shape ? scrim_settings_find(cue->settings, offsetof(ObjectValues, solid.affects))
                  : NULL;
    if (affects && !scrim_stage_note_affects(stage, affects->value.data, cue->source, error)) {
        return false;
    }
    if (kind == SCRIM_OBJECT_STAGE &&
        scrim_settings_find(cue->settings, offsetof(ObjectValues, stage.time_scale))) {
        stage->director.scales_time = true;
    }
    // Loaded now, so that a missing file is told with this line and not in the midst of a render.
    const char *panorama =
        kind == SCRIM_OBJECT_STAGE
            ? given_name(cue->settings, offsetof(ObjectValues, stage.environment))
            : NULL;
    return (!panorama || scrim_assets_panorama(stage->options.assets, panorama, error)) &&
           (cue->parent.object < 0 ||
            note_reparented(&stage->director.reparented, cue->target.object, error));
}

static bool bind_found(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    if (scrim_clip_rules(cue->kind)->bind) {
        return scrim_clip_rules(cue->kind)->bind(stage, cue, fields, error);
    }
    switch (cue->kind) {
    case SCRIM_CLIP_SET:
        return bind_set(stage, cue, fields, error);
    case SCRIM_CLIP_ANIMATE:
        return scrim_stage_bind_animate(stage, cue, error);
    case SCRIM_CLIP_EXPRESSION:
        return scrim_stage_bind_expression(stage, cue, error);
    case SCRIM_CLIP_LOOK_AT:
        return scrim_stage_bind_look(stage, cue, error);
    case SCRIM_CLIP_REACH:
        return scrim_stage_bind_reach(stage, cue, error);
    case SCRIM_CLIP_MOVE:
        return scrim_stage_bind_placing(stage, cue, error);
    case SCRIM_CLIP_ATTACH:
        return scrim_stage_bind_placing(stage, cue, error) &&
               note_reparented(&stage->director.reparented, cue->target.object, error);
    default:
        return cue->target.object < 0 ||
               scrim_stage_kind(stage, cue->target) == SCRIM_OBJECT_ACTOR ||
               scrim_stage_refuse_target(stage, cue, "an actor", error);
    }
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
    if (is_found && bind_found(stage, &cue, fields, error) &&
        (!scrim_clip_rules(cue.kind)->is_slowed || scrim_stage_pace_cue(stage, &cue, error)) &&
        (!scrim_cue_stays(&cue) || SCRIM_PUSH(stage->director.placings, number) ||
         SCRIM_FAIL_MEMORY(error))) {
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
    cue.parent = SCRIM_HANDLE_NONE;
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
    return !stage->journal.cues.items[number].is_bound ||
           scrim_stage_record(stage, COMMAND_RELEASE, number, fade, error);
}

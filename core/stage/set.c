// The `set` clip, whose fields are those of its target.
#include "clip_rules.h"

const ScrimProperty SCRIM_SET_OPTIONS[] = {
    INLINE(SCRIM_FADE_PROPERTIES),
    SCRIM_PROPERTY(ClipValues, teleport, BOOLEAN,
                   "If true, its first tick is a jump, which carries cloth along unchanged and "
                   "sets off no trigger on the way. If false, none of its ticks is.",
                   .unset = "true for a move of over 1 m or 90 degrees"),
    {0},
};

static const ScrimProperty SET[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "An object, a bone, a mesh, a garment or \"stage\".",
                   .required = true),
    INLINE(SCRIM_MOMENT_PROPERTIES),
    INLINE(SCRIM_SET_OPTIONS),
    {0},
};

static bool knows(const ScrimProperty *table, const char *name) {
    return scrim_properties_find(table, name).property || scrim_properties_find(SET, name).property;
}

static bool check_known(const char *name, ScrimError *error) {
    ScrimSuggestion suggestion = {.wanted = name};
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        if (knows(SCRIM_OBJECT_KINDS[kind].table, name)) {
            return true;
        }
    }
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        scrim_properties_offer(SCRIM_OBJECT_KINDS[kind].table, &suggestion);
    }
    scrim_properties_offer(SET, &suggestion);
    // Only the nearest name is of use among the fields of all kinds, so the list is this clip's.
    ScrimSuggestion own = {.wanted = name};
    scrim_properties_offer(SET, &own);
    own.nearest = suggestion.nearest;
    scrim_error_set(error, SCRIM_ERROR_NAME, "there is no field \"%s\"", name);
    scrim_suggestion_explain(&own, "fields", error);
    scrim_error_append(error, ", and the properties of its target");
    return false;
}

/// Passes if some kind of object could take these fields. If none has them all, the fault is best
/// told later, when the target is known.
static bool check_set(const ScrimClip *clip, ScrimError *error) {
    const ScrimData *fields = clip->fields;
    for (int index = 0; index < fields->field_count; index++) {
        if (!check_known(fields->fields[index].name, error)) {
            return false;
        }
    }
    bool was_refused = false;
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        ScrimReading reading = {SCRIM_OBJECT_KINDS[kind].table, SCRIM_PURPOSE_CHANGE,
                                clip->source.file, SET, false};
        bool has_all = true;
        for (int index = 0; index < fields->field_count; index++) {
            has_all = has_all && knows(reading.table, fields->fields[index].name);
        }
        ScrimArena scratch = {0};
        ScrimSettings settings;
        ScrimError later_error;
        bool fits = has_all && scrim_settings_read(fields, reading, &scratch, &settings,
                                                   was_refused ? &later_error : error);
        scrim_arena_free(&scratch);
        if (fits) {
            return true;
        }
        was_refused = was_refused || has_all;
    }
    return !was_refused;
}

/// The fields of a `set` say which of a bone, a mesh and a part its target is.
static Prefer prefer_for_set(const ScrimData *fields) {
    bool places = scrim_data_field(fields, "position") || scrim_data_field(fields, "rotation") ||
                  scrim_data_field(fields, "scale");
    if (scrim_data_field(fields, "material") || (places && scrim_data_field(fields, "visible"))) {
        return PREFER_MESH;
    }
    return places ? PREFER_BONE : PREFER_PART;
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
        !scrim_stage_note_collision(stage, kind, cue->settings, error) ||
        !scrim_material_changes_bind(stage, fields, cue, error)) {
        scrim_error_prefix(error, "for the %s \"%s\", ", SCRIM_OBJECT_KINDS[kind].name,
                           scrim_stage_name(stage, cue->target));
        return false;
    }
    if (!scrim_static_admit_set(stage, cue, error)) {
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
    return kind != SCRIM_OBJECT_STAGE ||
           (scrim_post_load(stage, cue->settings, offsetof(ObjectValues, stage.post), error) &&
            scrim_environment_load(stage, cue->settings, offsetof(ObjectValues, stage.environment),
                                   error));
}

const ClipRules SCRIM_SET_RULES = {
    .kind = {"set", "Changes any properties of its target.", SET, true},
    .check = check_set,
    .prefer = prefer_for_set,
    .bind = bind_set,
    .covers = scrim_settings_cover};

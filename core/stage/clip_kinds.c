// The property table of each kind of clip, and of the directing calls' options.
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

static const ScrimProperty ANIMATE[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "An actor, or a prop with a model.", .required = true),
    INLINE_AT(ClipValues, animate, SCRIM_ANIMATE_PROPERTIES),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty PRESET_KEY[] = {
    SCRIM_PROPERTY(PresetLight, color, COLOR, "Its colour.", ANY_BRIGHTNESS, .unset = "as it was"),
    SCRIM_PROPERTY(PresetLight, intensity, NUMBER, "As for a sun.", ANY_BRIGHTNESS,
                   .unset = "as it was"),
    {0},
};

static const ScrimProperty PRESET_RIM[] = {
    INLINE(PRESET_KEY),
    SCRIM_PROPERTY(PresetLight, direction, DIRECTION, "The way that it shines.", ANY_DIRECTION,
                   .unset = "as it was, or from behind the subject toward the camera"),
    {0},
};

static const ScrimProperty PRESET[] = {
    SCRIM_PROPERTY(PresetValues, key, GROUP, "The sun as actors see it.", .table = PRESET_KEY,
                   .lua_type = "Key"),
    SCRIM_PROPERTY(PresetValues, rim, GROUP,
                   "A light on actors alone, with no shadow. It starts white, at intensity 0.",
                   .table = PRESET_RIM, .lua_type = "Rim"),
    {0},
};

static const ScrimProperty LIGHTING_OWN[] = {
    SCRIM_PROPERTY(ClipValues, preset, GROUP, "A table, a built-in name or a file.",
                   .table = PRESET, .required = true, .lua_type = "Preset|string"),
    SCRIM_PROPERTY(ClipValues, target, NAME, "The actor to light.", .unset = "every actor"),
    {0},
};

static const ScrimProperty EVENT_OWN[] = {
    SCRIM_PROPERTY(EventValues, name, NAME, "What `stage:on` listens for.", .required = true),
    SCRIM_PROPERTY(EventValues, data, DATA, "Plain data, of which each listener gets a copy.",
                   .lua_type = "any", .unset = "none"),
    {0},
};

#define KIND(kind_name, text, ...)                                                                 \
    {                                                                                              \
        .name = (kind_name), .documentation = (text), .table = (const ScrimProperty[]) {           \
            __VA_ARGS__, {                                                                         \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

static const ClipRules SET_RULES = {
    .kind = {"set", "Changes any properties of its target.", SET, true}};
static const ClipRules ANIMATE_RULES = {.kind = {"animate", "Plays an animation.", ANIMATE, false},
                                        .is_slowed = true};
static const ClipRules MOVE_RULES = {
    .kind = {"move",
             "Takes an object along a smooth curve, at an even speed. It stays where it gets to.",
             SCRIM_MOVE_PROPERTIES, false}};
static const ClipRules LOOK_AT_RULES = {.kind = {"look_at",
                                                 "Turns an actor's head and eyes to a point.",
                                                 SCRIM_LOOK_AT_PROPERTIES, false}};
static const ClipRules REACH_RULES = {.kind = {"reach",
                                               "Bends an arm or a leg to put its end on a point.",
                                               SCRIM_REACH_PROPERTIES, false}};
static const ClipRules ATTACH_RULES = {.kind = {"attach",
                                                "Hands an object to another parent, for good.",
                                                SCRIM_ATTACH_PROPERTIES, false}};
static const ClipRules EXPRESSION_RULES = {
    .kind = {"expression", "Shows an expression or a morph.", SCRIM_EXPRESSION_PROPERTIES, false}};
static const ClipRules LIGHTING_RULES = {
    .kind = KIND("lighting", "Lays a lighting preset over the stack.", INLINE(LIGHTING_OWN),
                 INLINE(SCRIM_SPAN_PROPERTIES))};
static const ClipRules EVENT_RULES = {.kind = KIND("event", "Calls the script's listeners, once.",
                                                   INLINE_AT(ClipValues, event, EVENT_OWN),
                                                   INLINE(SCRIM_MOMENT_PROPERTIES))};

const ScrimKind *const SCRIM_CLIP_KINDS[] = {
    [SCRIM_CLIP_SET] = &SET_RULES.kind,
    [SCRIM_CLIP_ANIMATE] = &ANIMATE_RULES.kind,
    [SCRIM_CLIP_MOVE] = &MOVE_RULES.kind,
    [SCRIM_CLIP_LOOK_AT] = &LOOK_AT_RULES.kind,
    [SCRIM_CLIP_REACH] = &REACH_RULES.kind,
    [SCRIM_CLIP_ATTACH] = &ATTACH_RULES.kind,
    [SCRIM_CLIP_EXPRESSION] = &EXPRESSION_RULES.kind,
    [SCRIM_CLIP_SHOT] = &SCRIM_SHOT_RULES.kind,
    [SCRIM_CLIP_LIGHTING] = &LIGHTING_RULES.kind,
    [SCRIM_CLIP_WIND] = &SCRIM_WIND_RULES.kind,
    [SCRIM_CLIP_SHAKE] = &SCRIM_SHAKE_RULES.kind,
    [SCRIM_CLIP_BLEND_POSE] = &SCRIM_BLEND_POSE_RULES.kind,
    [SCRIM_CLIP_CLOTH_POSE] = &SCRIM_CLOTH_POSE_RULES.kind,
    [SCRIM_CLIP_PARAM_EDIT] = &SCRIM_PARAM_EDIT_RULES.kind,
    [SCRIM_CLIP_PIN] = &SCRIM_PIN_RULES.kind,
    [SCRIM_CLIP_CLOTH_ANIMATION] = &SCRIM_CLOTH_ANIMATION_RULES.kind,
    [SCRIM_CLIP_COLLIDER] = &SCRIM_COLLIDER_RULES.kind,
    [SCRIM_CLIP_SUBTITLE] = &SCRIM_SUBTITLE_RULES.kind,
    [SCRIM_CLIP_SOUND] = &SCRIM_SOUND_RULES.kind,
    [SCRIM_CLIP_SAY] = &SCRIM_SAY_RULES.kind,
    [SCRIM_CLIP_EVENT] = &EVENT_RULES.kind,
    [SCRIM_CLIP_MARKER] = &SCRIM_MARKER_KIND,
};

#define BLEND(text)                                                                                \
    SCRIM_PROPERTY(ScrimTiming, blend, FADE, text, .unit = "s", .high = SCRIM_MAX_SECONDS)

const ScrimKind SCRIM_PLAY_OPTIONS =
    KIND("play", "The options of `stage:play`.",
         SCRIM_PROPERTY(ClipValues, loop, BOOLEAN, "Starts it again until the cutscene ends."));
const ScrimKind SCRIM_RELEASE_OPTIONS =
    KIND("release", "The options of `playback:stop` and `stage:pop_lighting`.",
         BLEND("How long it takes to fade out."));
const ScrimKind SCRIM_PUSH_OPTIONS =
    KIND("push", "The options of `stage:push_lighting`.", INLINE(LIGHTING_OWN),
         BLEND("How long it takes to fade in."));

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

const ScrimClip *scrim_stage_clip(ScrimClipKind kind, const ScrimData *fields, ScrimSource source,
                                  ScrimArena *arena, ScrimError *error) {
    const ScrimClip *clip = scrim_clip_make(SCRIM_CLIP_KINDS[kind], fields, source, arena, error);
    if (clip && (kind != SCRIM_CLIP_SET || check_set(clip, error)) &&
        (kind != SCRIM_CLIP_MOVE || scrim_move_check(clip, error)) &&
        (kind == SCRIM_CLIP_MARKER || !scrim_clip_rules(kind)->check ||
         scrim_clip_rules(kind)->check(clip, error)) &&
        scrim_affects_check(scrim_data_field(clip->fields, "affects"), error)) {
        return clip;
    }
    scrim_error_prefix(error, "%s clip: ", SCRIM_CLIP_KINDS[kind]->name);
    scrim_error_locate(error, source);
    return NULL;
}

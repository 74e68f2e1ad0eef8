// The list of the kinds of clip, the smallest of them, and the directing calls' options.
#include "clip_rules.h"

static const ScrimProperty LIGHTING_OWN[] = {
    SCRIM_PROPERTY(ClipValues, preset, GROUP, "A table, a built-in name or a file.",
                   .table = SCRIM_PRESET_PROPERTIES, .required = true, .lua_type = "Preset|string"),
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

static bool bind_lighting(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    if (cue->target.object >= 0 && scrim_stage_kind(stage, cue->target) != SCRIM_OBJECT_ACTOR) {
        return scrim_stage_refuse_target(stage, cue, "an actor", error);
    }
    return scrim_preset_load(stage, cue->settings, error);
}

static const ClipRules LIGHTING_RULES = {
    .kind = KIND("lighting", "Lays a lighting preset over the stack.", INLINE(LIGHTING_OWN),
                 INLINE(SCRIM_SPAN_PROPERTIES)),
    .bind = bind_lighting,
    .covers = scrim_settings_cover};
static const ClipRules EVENT_RULES = {.kind = KIND("event", "Calls the script's listeners, once.",
                                                   INLINE_AT(ClipValues, event, EVENT_OWN),
                                                   INLINE(SCRIM_MOMENT_PROPERTIES))};

const ScrimKind *const SCRIM_CLIP_KINDS[] = {
    [SCRIM_CLIP_SET] = &SCRIM_SET_RULES.kind,
    [SCRIM_CLIP_ANIMATE] = &SCRIM_ANIMATE_RULES.kind,
    [SCRIM_CLIP_MOVE] = &SCRIM_MOVE_RULES.kind,
    [SCRIM_CLIP_LOOK_AT] = &SCRIM_LOOK_AT_RULES.kind,
    [SCRIM_CLIP_REACH] = &SCRIM_REACH_RULES.kind,
    [SCRIM_CLIP_ATTACH] = &SCRIM_ATTACH_RULES.kind,
    [SCRIM_CLIP_EXPRESSION] = &SCRIM_EXPRESSION_RULES.kind,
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
    [SCRIM_CLIP_TIMELINE] = &SCRIM_TIMELINE_RULES.kind,
    [SCRIM_CLIP_EVENT] = &EVENT_RULES.kind,
    [SCRIM_CLIP_MARKER] = &SCRIM_MARKER_KIND,
};

#define BLEND(text)                                                                                \
    SCRIM_PROPERTY(ScrimTiming, blend, FADE, text, .unit = "s", .high = SCRIM_MAX_SECONDS)

const ScrimKind SCRIM_RELEASE_OPTIONS =
    KIND("release", "The options of `playback:stop` and `stage:pop_lighting`.",
         BLEND("How long it takes to fade out."));
const ScrimKind SCRIM_PUSH_OPTIONS =
    KIND("push", "The options of `stage:push_lighting`.", INLINE(LIGHTING_OWN),
         BLEND("How long it takes to fade in."));

const ClipRules *scrim_clip_rules(ScrimClipKind kind) {
    // A marker's kind is the timeline layer's, and has no rules behind it.
    static const ClipRules NONE = {0};
    return kind == SCRIM_CLIP_MARKER ? &NONE : (const ClipRules *)SCRIM_CLIP_KINDS[kind];
}

ScrimClipKind scrim_clip_kind(const ScrimClip *clip) {
    int kind = 0;
    while (kind < SCRIM_CLIP_MARKER && SCRIM_CLIP_KINDS[kind] != clip->kind) {
        kind++;
    }
    return (ScrimClipKind)kind;
}

const ScrimClip *scrim_stage_clip(ScrimClipKind kind, const ScrimData *fields, ScrimSource source,
                                  ScrimArena *arena, ScrimError *error) {
    const ClipRules *rules = scrim_clip_rules(kind);
    const ScrimClip *clip = scrim_clip_make(SCRIM_CLIP_KINDS[kind], fields, source, arena, error);
    if (clip && (!rules->check || rules->check(clip, error)) &&
        scrim_affects_check(scrim_data_field(clip->fields, "affects"), error)) {
        return clip;
    }
    scrim_error_prefix(error, "%s clip: ", SCRIM_CLIP_KINDS[kind]->name);
    scrim_error_locate(error, source);
    return NULL;
}

/// What each kind of clip does for itself on its way to becoming a cue.
#ifndef SCRIM_STAGE_CLIP_RULES_H
#define SCRIM_STAGE_CLIP_RULES_H

#include "internal.h"

/// Any of the functions may be NULL. The caller puts the clip's kind and place before an error.
typedef struct ClipRules {
    ScrimKind kind;
    bool is_slowed; ///< Its cues keep a time under `time_scale`.
    /// It changes something for good, and so is started even if an offset passes all of its span.
    bool leaves_a_mark;
    /// Checks what its table cannot, as the clip is made.
    bool (*check)(const ScrimClip *clip, ScrimError *error);
    /// What a name such as "mira/hair" means as its target; by default a part.
    Prefer (*prefer)(const ScrimData *fields);
    /// Finds what it names beside its target and its parent. If that fails, it is tried again as
    /// the script makes objects; `error` is NULL until the last try of the tick.
    bool (*find)(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error);
    /// Once all is found: checks the target, and loads files.
    bool (*bind)(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error);
    /// Whether one cue at full strength leaves nothing to see of an earlier one with its holder. It
    /// keeps that one hidden while their timeline fades.
    bool (*covers)(const Scene *scene, const Cue *upper, const Cue *lower);
} ClipRules;

extern const ClipRules SCRIM_SET_RULES, SCRIM_ANIMATE_RULES, SCRIM_MOVE_RULES, SCRIM_LOOK_AT_RULES,
    SCRIM_REACH_RULES, SCRIM_ATTACH_RULES, SCRIM_EXPRESSION_RULES, SCRIM_TIMELINE_RULES,
    SCRIM_SHOT_RULES, SCRIM_WIND_RULES, SCRIM_SHAKE_RULES, SCRIM_BLEND_POSE_RULES,
    SCRIM_CLOTH_POSE_RULES, SCRIM_PARAM_EDIT_RULES, SCRIM_PIN_RULES, SCRIM_CLOTH_ANIMATION_RULES,
    SCRIM_COLLIDER_RULES, SCRIM_SUBTITLE_RULES, SCRIM_SOUND_RULES, SCRIM_SAY_RULES;

const ClipRules *scrim_clip_rules(ScrimClipKind kind);
ScrimClipKind scrim_clip_kind(const ScrimClip *clip);

/// For `covers`: whether the two have one target, and the upper sets all that the lower does.
bool scrim_settings_cover(const Scene *scene, const Cue *upper, const Cue *lower);

/// As scrim_resolve, but a NULL name passes, and leaves the handle as it is.
bool scrim_find_named(const Scene *scene, const char *name, Prefer prefer, ScrimHandle *handle,
                      ScrimError *error);

#endif

/// The kinds of object and clip that a stage knows, each with its property table.
#ifndef SCRIM_STAGE_KINDS_H
#define SCRIM_STAGE_KINDS_H

#include <scrim/timeline.h>

typedef enum ScrimObjectKind {
    SCRIM_OBJECT_NODE,
    SCRIM_OBJECT_ACTOR,
    SCRIM_OBJECT_PROP,
    SCRIM_OBJECT_LIGHT,
    SCRIM_OBJECT_EMITTER,
    SCRIM_OBJECT_COLLIDER,
    SCRIM_OBJECT_CLOTH,
    SCRIM_OBJECT_GARMENT,
    SCRIM_OBJECT_CHAINS, ///< Cloth on an actor's own bones.
    SCRIM_OBJECT_STAGE,
    SCRIM_OBJECT_BONE, ///< A node of a model. It can be set and read, but is made with its model.
    SCRIM_OBJECT_MESH, ///< A bone that carries a mesh.
    SCRIM_OBJECT_KIND_COUNT,
} ScrimObjectKind;

/// Whether it is a part of an actor, which makes it and gives it the first half of its name.
static inline bool scrim_kind_is_part(ScrimObjectKind kind) {
    return kind == SCRIM_OBJECT_GARMENT || kind == SCRIM_OBJECT_CHAINS;
}

static inline bool scrim_kind_is_cloth(ScrimObjectKind kind) {
    return kind == SCRIM_OBJECT_CLOTH || scrim_kind_is_part(kind);
}

typedef enum ScrimClipKind {
    SCRIM_CLIP_SET,
    SCRIM_CLIP_ANIMATE,
    SCRIM_CLIP_MOVE,
    SCRIM_CLIP_LOOK_AT,
    SCRIM_CLIP_REACH,
    SCRIM_CLIP_ATTACH,
    SCRIM_CLIP_EXPRESSION,
    SCRIM_CLIP_SHOT,
    SCRIM_CLIP_SHAKE,
    SCRIM_CLIP_LIGHTING,
    SCRIM_CLIP_BLEND_POSE,
    SCRIM_CLIP_CLOTH_POSE,
    SCRIM_CLIP_PARAM_EDIT,
    SCRIM_CLIP_PIN,
    SCRIM_CLIP_CLOTH_ANIMATION,
    SCRIM_CLIP_COLLIDER,
    SCRIM_CLIP_WIND,
    SCRIM_CLIP_SUBTITLE,
    SCRIM_CLIP_SOUND,
    SCRIM_CLIP_SAY,
    SCRIM_CLIP_TIMELINE,
    SCRIM_CLIP_EVENT,
    SCRIM_CLIP_MARKER,
    SCRIM_CLIP_KIND_COUNT,
} ScrimClipKind;

extern const ScrimKind SCRIM_OBJECT_KINDS[SCRIM_OBJECT_KIND_COUNT];
extern const ScrimKind *const SCRIM_CLIP_KINDS[SCRIM_CLIP_KIND_COUNT];

/// For the reference and for editors: the tables against which some fields of plain data are read.
extern const ScrimProperty SCRIM_DATA_GROUPS[];

/// The options of the directing calls of the same names.
extern const ScrimKind SCRIM_PLAY_OPTIONS, SCRIM_RELEASE_OPTIONS, SCRIM_PUSH_OPTIONS;
extern const ScrimKind SCRIM_SCATTER_OPTIONS;

/// What `:set` takes beside the target's own fields: a `set` clip's, less `at` and `target`.
extern const ScrimProperty SCRIM_SET_OPTIONS[];

/// As scrim_clip_make, but it also checks a `set` as far as it can before the target is known, and
/// an error starts with `source`. It makes any kind but `timeline`.
const ScrimClip *scrim_stage_clip(ScrimClipKind kind, const ScrimData *fields, ScrimSource source,
                                  ScrimArena *arena, ScrimError *error);

/// A `timeline` clip, whose field `timeline` is only shown. The inner one must outlast it.
const ScrimClip *scrim_stage_timeline_clip(const ScrimTimeline *inner, const ScrimData *fields,
                                           ScrimSource source, ScrimArena *arena,
                                           ScrimError *error);

#endif

/// The structs that the property tables describe.
#ifndef SCRIM_STAGE_VALUES_H
#define SCRIM_STAGE_VALUES_H

#include "acting.h"
#include "animate.h"
#include "baking/baking.h"
#include "camera/camera.h"
#include "cloth_values.h"
#include "dialogue.h"
#include "look/emitter.h"
#include "look/light.h"
#include "look/material.h"
#include "look/post.h"
#include "look/preset.h"
#include "look/probe_points.h"
#include "look/skin.h"
#include "sequence/nesting.h"
#include "tracks/forces.h"
#include "tracks/holds.h"
#include "tracks/poses.h"

#include <scrim/stage/features.h>
#include <scrim/stage/kinds.h>

/// Of an actor, a prop or a collider.
typedef struct SolidValues {
    ShapeValues shape;
    SkinValues skin; ///< From here up to `layer`, they only change how it looks.
    ActorShadowValues shadow;
    ProbePointValues probes;
    const char *layer;
    const ScrimData *affects, *figure, *humanoid, *levels;
    bool collide, trigger, shared, springs, is_static;
    const ScrimData *on_enter, *on_stay, *on_exit; ///< Never set: a binding keeps its functions.
} SolidValues;

typedef struct LayerValues {
    const ScrimData *layers, *ignore;
} LayerValues;

typedef struct StageValues {
    LayerValues layers;
    ScrimDouble3 gravity;
    int substeps;
    double time_scale;
    EnvironmentValues environment;
    PostValues post;
    ScrimOptimisations features;
    BakeValues bake;
} StageValues;

typedef struct ObjectValues {
    const char *parent;
    ScrimDouble3 position, scale;
    ScrimQuat rotation;
    bool visible;
    MaterialFields paint; ///< As `get` reads it. What is drawn comes from MaterialChanges.
    union {
        SolidValues solid;
        LightValues light;
        EmitterValues emitter;
        ClothValues cloth;
        StageValues stage;
    };
} ObjectValues;

typedef struct EventValues {
    const char *name;
    const ScrimData *data;
} EventValues;

/// Of any clip, and of the options of a directing call.
typedef struct ClipValues {
    ScrimTiming timing;
    const char *target;
    bool teleport;
    union {
        AnimateValues animate;
        ExpressionValues expression;
        BendValues bend;
        MoveValues move;
        AttachValues attach;
        ShotValues shot;
        PresetValues preset;
        ShakeValues shake;
        WindValues wind;
        ColliderValues collider;
        HoldValues hold;
        ClothPoseValues cloth_pose;
        DialogueValues dialogue;
        NestingValues nesting;
        EventValues event;
    };
} ClipValues;

static inline ScrimVec3 to_floats(ScrimDouble3 vector) {
    return scrim_vec3_from_double3(vector);
}

static inline ScrimDouble3 to_doubles(ScrimVec3 vector) {
    return (ScrimDouble3){vector.x, vector.y, vector.z};
}

/// Keys and blends can take a direction through zero, and then it points down.
static inline ScrimVec3 to_direction(ScrimVec3 vector) {
    return scrim_vec3_normalize(vector, scrim_vec3(0, -1, 0));
}

/// Whether a value changes only how an object looks, so that no cloth can feel it.
bool scrim_slot_is_look(ScrimObjectKind kind, ScrimSlot slot);

/// The place of an object with these values, in its parent's.
ScrimPlace scrim_place_within(ScrimPlace parent, const ObjectValues *values);
/// Where a point of the world is in the space of this place.
ScrimDouble3 scrim_point_within(ScrimPlace place, ScrimDouble3 point);
/// The other way round, for a point and for a rotation.
ScrimDouble3 scrim_point_from(ScrimPlace place, ScrimDouble3 point);
ScrimQuat scrim_rotation_from(ScrimPlace place, ScrimQuat rotation);

extern const ScrimProperty SCRIM_LEVEL_PROPERTIES[];

// shapes.c. An `offset` is where the ShapeValues lie in the struct that the settings are for.

#define SHAPE_OFFSET offsetof(ObjectValues, solid.shape)

extern const char *const SCRIM_SHAPE_NAMES[];
extern const ScrimProperty SCRIM_SHAPE_PROPERTIES[];

/// Fails if the settings give a measure that this shape does not have.
bool scrim_shape_check_settings(const ShapeValues *values, size_t offset, ScrimSettings settings,
                                ScrimError *error);
/// The same for a new shape, which must also have all that its kind needs. Settles its kind. Only
/// a stage's collider may be a skin or a face.
bool scrim_shape_choose(ShapeValues *values, size_t offset, ScrimSettings settings,
                        bool may_be_skin, ScrimError *error);
/// Makes the geometry of a hull or a mesh. A hull that only moves through a world needs no faces.
bool scrim_shape_load(ShapeValues *values, bool needs_faces, ScrimAssets *assets, ScrimArena *arena,
                      ScrimError *error);
ScrimShape scrim_shape_from_values(const ShapeValues *values);
ScrimSolid scrim_solid_from_values(const ShapeValues *values, ScrimPlace place);
/// A mesh to draw it with, flat on each triangle; or NULL when memory runs out.
const ScrimMesh *scrim_shape_facets(const ScrimGeometry *geometry, ScrimArena *arena);
/// One point of a list. The error's message reads on from a name for it.
bool scrim_point_read(const ScrimData *data, ScrimVec3 *point, ScrimError *error);

// queries.c. Each list may be NULL.

extern const ScrimProperty SCRIM_LAYER_PROPERTIES[];

bool scrim_layers_declare(ScrimWorld *world, const ScrimData *layers, ScrimError *error);
/// From now on these pairs, and no others, never meet.
bool scrim_layers_ignore(ScrimWorld *world, const ScrimData *pairs, ScrimError *error);

// mirror.c

/// All but its tag, its group and whether it is disabled. With no world it is on layer 0.
bool scrim_collider_define(const SolidValues *values, ScrimPlace place, const ScrimWorld *world,
                           ScrimColliderDefinition *definition, ScrimError *error);

#endif

/// The structs that the property tables describe.
#ifndef SCRIM_STAGE_VALUES_H
#define SCRIM_STAGE_VALUES_H

#include <scrim/stage.h>

/// The range of a coordinate, in metres.
#define ANYWHERE .unit = "m", .low = -1e6, .high = 1e6
#define ANY_DIRECTION .low = -1e9, .high = 1e9
#define ANY_ANGLE .unit = "degrees", .low = -1e7, .high = 1e7
#define ANY_BRIGHTNESS .high = 1e6
#define INLINE_AT(Struct, member, rows)                                                            \
    { .type = SCRIM_PROPERTY_INLINE, .offset = offsetof(Struct, member), .table = (rows) }
#define INLINE(rows)                                                                               \
    { .type = SCRIM_PROPERTY_INLINE, .table = (rows) }

typedef struct ShapeValues {
    int shape; ///< A ScrimShapeKind, or -1.
    double radius;
    ScrimDouble3 from, to, size, normal;
} ShapeValues;

typedef struct MaterialValues {
    ScrimDouble3 color, emissive, sheen;
    double alpha, roughness, metallic, specular;
} MaterialValues;

/// Of an actor, a prop or a collider.
typedef struct SolidValues {
    ShapeValues shape;
    const char *model;
    MaterialValues material;
    bool collide;
} SolidValues;

typedef struct LightValues {
    int type; ///< A ScrimLightType.
    ScrimDouble3 color, direction;
    double intensity, range, angle, softness;
    bool shadow;
} LightValues;

/// Of a cloth or a garment.
typedef struct ClothValues {
    const ScrimData *strands;
    int garment, fabric, links;
    double length, width, warm_up;
    ScrimDouble3 normal, color;
    ScrimPair density, bend, bend_side, twist, damping, drag, lift, radius, friction;
} ClothValues;

typedef struct StageValues {
    ScrimDouble3 gravity;
    int substeps;
    ScrimNamedVector environment;
    double exposure;
} StageValues;

typedef struct ObjectValues {
    const char *parent;
    ScrimDouble3 position, scale;
    ScrimQuat rotation;
    bool visible;
    union {
        SolidValues solid;
        LightValues light;
        ClothValues cloth;
        StageValues stage;
    };
} ObjectValues;

typedef struct AnimateValues {
    ScrimNamedNumber animation;
    const char *file;
    double offset, speed, weight;
    bool loop;
} AnimateValues;

typedef struct ShotValues {
    ScrimNamedVector position, look_at;
    const char *parent;
    double lens, roll;
} ShotValues;

typedef struct PresetLight {
    ScrimDouble3 color, direction;
    double intensity;
} PresetLight;

typedef struct PresetValues {
    PresetLight key, rim;
} PresetValues;

typedef struct WindValues {
    ScrimDouble3 direction;
    double speed, turbulence;
    int seed;
} WindValues;

typedef struct EventValues {
    const char *name;
    const ScrimData *data;
} EventValues;

/// Of any clip, and of the options of a directing call.
typedef struct ClipValues {
    ScrimTiming timing;
    const char *target;
    bool teleport, loop;
    union {
        AnimateValues animate;
        ShotValues shot;
        PresetValues preset;
        WindValues wind;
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

ScrimShape scrim_shape_from_values(const ShapeValues *values);

/// Fails if the settings give a measure that this object's shape does not have.
bool scrim_shape_check_settings(ScrimObjectKind kind, const ObjectValues *values,
                                ScrimSettings settings, ScrimError *error);

#endif

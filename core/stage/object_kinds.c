// The property table of each kind of object.
#include "figure.h"
#include "values.h"

static const ScrimProperty TRANSFORM[] = {
    SCRIM_PROPERTY(ObjectValues, position, VECTOR, "Relative to its parent.", ANYWHERE),
    SCRIM_PROPERTY(ObjectValues, rotation, ROTATION, "Relative to its parent.", ANY_ANGLE),
    SCRIM_PROPERTY(ObjectValues, scale, SCALE, "Relative to its parent.", .low = -1e4, .high = 1e4,
                   .initial = {1, 1, 1}),
    {0},
};

static const ScrimProperty VISIBLE[] = {
    SCRIM_PROPERTY(
        ObjectValues, visible, BOOLEAN,
        "If false, it and its descendants are not drawn, lit, simulated or collided with.",
        .initial = {1}),
    {0},
};

static const ScrimProperty NODE[] = {
    SCRIM_PROPERTY(ObjectValues, parent, NAME, "The object or bone that carries it.",
                   .unset = "the stage"),
    INLINE(TRANSFORM),
    INLINE(VISIBLE),
    {0},
};

const ScrimProperty SCRIM_DATA_GROUPS[] = {
    SCRIM_PROPERTY(SolidValues, figure, GROUP, "The options of the built-in humanoid.",
                   .fixed = true, .table = SCRIM_FIGURE_PROPERTIES, .lua_type = "Figure"),
    SCRIM_PROPERTY(SolidValues, levels, GROUP, "One level of detail of a static prop.",
                   .fixed = true, .table = SCRIM_LEVEL_PROPERTIES, .lua_type = "Level"),
    {0},
};

static const ScrimProperty ACTOR_OWN[] = {
    SCRIM_PROPERTY(ShapeValues, model, PATH, "A glTF, GLB or VRM file.", .fixed = true,
                   .unset = "none: give this or `figure`"),
    SCRIM_PROPERTY(SolidValues, figure, DATA, "The built-in humanoid, with its options.",
                   .fixed = true, .unset = "none", .lua_type = "scrim.Figure"),
    SCRIM_PROPERTY(SolidValues, humanoid, DATA,
                   "Says which node is which humanoid bone, where the guess is wrong.",
                   .fixed = true, .unset = "from the model", .lua_type = "table<string, string>"),
    SCRIM_PROPERTY(SolidValues, springs, BOOLEAN, "Its file's spring bones become cloth parts.",
                   .fixed = true, .initial = {1}),
    INLINE_AT(SolidValues, skin, SCRIM_SKIN_PROPERTIES),
    INLINE_AT(SolidValues, shadow, SCRIM_ACTOR_SHADOW_PROPERTIES),
    INLINE_AT(SolidValues, probes, SCRIM_PROBE_POINT_PROPERTIES),
    {0},
};

static const ScrimProperty MESH[] = {
    SCRIM_PROPERTY(ObjectValues, visible, BOOLEAN, "If false, it is not drawn.", .initial = {1}),
    INLINE_AT(ObjectValues, paint, SCRIM_MESH_MATERIAL_FIELDS),
    INLINE(TRANSFORM),
    {0},
};

static const ScrimProperty LAYER[] = {
    SCRIM_PROPERTY(SolidValues, layer, NAME, "One of its world's collision layers.",
                   .unset = "\"default\""),
    {0},
};

static const ScrimProperty PROP_OWN[] = {
    INLINE(SCRIM_SHAPE_PROPERTIES),
    SCRIM_PROPERTY(SolidValues, collide, BOOLEAN, "Its shape is also a collider.", .fixed = true),
    {.name = "static",
     .type = SCRIM_PROPERTY_BOOLEAN,
     .offset = offsetof(SolidValues, is_static),
     .documentation =
         "It never moves, so it costs nothing on a tick, and light can be baked on it.",
     .fixed = true},
    SCRIM_PROPERTY(SolidValues, levels, DATA,
                   "What a static prop becomes from afar: a list of levels of detail, or \"auto\".",
                   .fixed = true, .unset = "none", .lua_type = "\"auto\"|scrim.Level[]"),
    INLINE_AT(SolidValues, probes, SCRIM_PROBE_POINT_PROPERTIES),
    INLINE(LAYER),
    {0},
};

#define CALLBACK(more)                                                                             \
    .fixed = true, .unset = "none",                                                                \
    .lua_type = "fun(trigger: scrim.Collider, other: scrim.Collider" more ")"

static const ScrimProperty COLLIDER_OWN[] = {
    INLINE(SCRIM_SHAPE_PROPERTIES),
    INLINE(LAYER),
    SCRIM_PROPERTY(ShapeValues, actor, NAME, "Whose skin or face it is.", .fixed = true,
                   .unset = "none"),
    SCRIM_PROPERTY(ShapeValues, bones, DATA, "The bones whose triangles a skin or a face takes.",
                   .fixed = true, .unset = "all, or the head for a face",
                   .lua_type = "(string|scrim.Bone)[]"),
    AFFECTS(SolidValues),
    SCRIM_PROPERTY(SolidValues, shared, BOOLEAN,
                   "If false, one on an actor stops only that actor's cloth, and cloth with it in "
                   "`collide_with`.",
                   .initial = {1}),
    SCRIM_PROPERTY(SolidValues, trigger, BOOLEAN,
                   "It notices other colliders, and stops no cloth and no plain query."),
    SCRIM_PROPERTY(SolidValues, on_enter, DATA,
                   "Called with the trigger and what has entered it. Only `:set`, and no clip, can "
                   "replace a callback.",
                   CALLBACK("")),
    SCRIM_PROPERTY(SolidValues, on_stay, DATA,
                   "The same, on each later tick or update while it is inside.", CALLBACK("")),
    SCRIM_PROPERTY(SolidValues, on_exit, DATA,
                   "The same, once for each enter, with \"left\", \"removed\" or \"disabled\".",
                   CALLBACK(", reason: string")),
    {0},
};

static const ScrimProperty STAGE_OWN[] = {
    SCRIM_PROPERTY(StageValues, gravity, VECTOR, "What pulls on cloth.", .unit = "m/s^2",
                   .low = -1e4, .high = 1e4, .initial = {0, -9.81, 0}),
    SCRIM_PROPERTY(StageValues, substeps, INTEGER, "Steps of the cloth solver in each tick.",
                   .low = 1, .high = SCRIM_CLOTH_MAX_SUBSTEPS,
                   .unset = "4 or 5, by the speed of the motion"),
    SCRIM_PROPERTY(StageValues, time_scale, NUMBER,
                   "The pace of animation, cloth and wind; 0 freezes them. Clip times, waits, "
                   "shots and sound keep to the screen's time.",
                   .high = 10, .initial = {1}),
    INLINE_AT(StageValues, environment, SCRIM_ENVIRONMENT_PROPERTIES),
    SCRIM_PROPERTY(StageValues, bake, GROUP,
                   "What `scrim bake` works out. It is read once, after the script's first tick.",
                   .table = SCRIM_BAKE_PROPERTIES, .has_shorthand = true,
                   .lua_type = "Bake|string|boolean"),
    INLINE_AT(StageValues, post, SCRIM_POST_PROPERTIES),
    INLINE_AT(StageValues, features, SCRIM_FEATURE_PROPERTIES),
    INLINE_AT(StageValues, layers, SCRIM_LAYER_PROPERTIES),
    {0},
};

#define TABLE(common, member, own)                                                                 \
    (const ScrimProperty[]) {                                                                      \
        INLINE_AT(ObjectValues, member, own), INLINE(common), {0},                                 \
    }

#define DRAWN_TABLE(common, member, own)                                                           \
    (const ScrimProperty[]) {                                                                      \
        INLINE_AT(ObjectValues, member, own),                                                      \
            INLINE_AT(ObjectValues, paint, SCRIM_MATERIAL_FIELDS), INLINE(common), {0},            \
    }

static const ScrimProperty STAGE[] = {INLINE_AT(ObjectValues, stage, STAGE_OWN), {0}};

const ScrimKind SCRIM_OBJECT_KINDS[] = {
    [SCRIM_OBJECT_NODE] = {"node", "A place that carries other objects.", NODE, false},
    [SCRIM_OBJECT_ACTOR] = {"actor", "A character. Lighting presets apply to it.",
                            DRAWN_TABLE(NODE, solid, ACTOR_OWN), false},
    [SCRIM_OBJECT_PROP] = {"prop", "A piece of the set: a model or a shape.",
                           DRAWN_TABLE(NODE, solid, PROP_OWN), false},
    [SCRIM_OBJECT_LIGHT] = {"light", "A sun, a point light or a spot light.",
                            TABLE(NODE, light, SCRIM_LIGHT_PROPERTIES), false},
    [SCRIM_OBJECT_EMITTER] = {"emitter", "A source of particles: sparks, rain, dust or drops.",
                              TABLE(NODE, emitter, SCRIM_EMITTER_PROPERTIES), false},
    [SCRIM_OBJECT_COLLIDER] = {"collider",
                               "An unseen shape that queries find, and that keeps cloth out.",
                               TABLE(NODE, solid, COLLIDER_OWN), false},
    [SCRIM_OBJECT_CLOTH] = {"cloth", "Strands that hang from their first points.",
                            DRAWN_TABLE(NODE, cloth, SCRIM_CLOTH_PROPERTIES), false},
    [SCRIM_OBJECT_GARMENT] = {"garment", "Cloth that an actor wears.",
                              DRAWN_TABLE(VISIBLE, cloth, SCRIM_GARMENT_PROPERTIES), false},
    [SCRIM_OBJECT_CHAINS] = {"chains",
                             "Bones of an actor that move as cloth, made by `actor:cloth`.",
                             TABLE(VISIBLE, cloth, SCRIM_CHAINS_PROPERTIES), false},
    [SCRIM_OBJECT_STAGE] = {"stage", "The whole stage, which clips name \"stage\".", STAGE, false},
    [SCRIM_OBJECT_BONE] = {"bone", "A node of a model.", TRANSFORM, false},
    [SCRIM_OBJECT_MESH] = {"mesh", "A node of a model that carries a mesh.", MESH, false},
};

bool scrim_slot_is_look(ScrimObjectKind kind, ScrimSlot slot) {
    size_t paint = offsetof(ObjectValues, paint);
    if (slot.property->type == SCRIM_PROPERTY_COLOR ||
        (slot.offset >= paint && slot.offset < paint + sizeof(MaterialFields))) {
        return true;
    }
    if (kind == SCRIM_OBJECT_ACTOR || kind == SCRIM_OBJECT_PROP) {
        return slot.offset >= offsetof(ObjectValues, solid.skin) &&
               slot.offset < offsetof(ObjectValues, solid.layer);
    }
    return (kind == SCRIM_OBJECT_LIGHT || kind == SCRIM_OBJECT_EMITTER) &&
           slot.offset >= offsetof(ObjectValues, light);
}

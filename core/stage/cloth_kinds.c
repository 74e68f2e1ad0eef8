// The fields of cloth, garments and bone chains.
#include "values.h"

static const char *const LINK_NAMES[] = {"none", "sheet", "ring", NULL};
static const char *const ATTACH_NAMES[] = {[ATTACH_BONE] = "bone", [ATTACH_SKIN] = "skin", NULL};

#define FROM_FABRIC(otherwise) .unset = "the fabric's, or " otherwise
#define NO_LIMIT FROM_FABRIC("no limit")
#define STIFFNESS .unit = "N m^2", .high = 1e6
#define RATE .unit = "per second", .high = 1e3
#define FOLLOWS_BEND(member)                                                                       \
    FROM_FABRIC("`bend`"), .leader = (ptrdiff_t)offsetof(ClothValues, bend) -                      \
                                     (ptrdiff_t)offsetof(ClothValues, member)

const ScrimProperty SCRIM_CLOTH_CHANGES[] = {
    SCRIM_PROPERTY(ClothValues, color, COLOR, "Its colour.", SHARE,
                   .unset = "0.7 grey, or the garment's"),
    SCRIM_PROPERTY(ClothValues, density, TAPER, "The mass of a strand.", .unit = "kg/m",
                   .low = 1e-6, .high = 1e3, FROM_FABRIC("0.03")),
    SCRIM_PROPERTY(ClothValues, bend, TAPER, "Stiffness against bending toward `normal`.",
                   STIFFNESS, FROM_FABRIC("0.00001")),
    SCRIM_PROPERTY(ClothValues, bend_side, TAPER, "Stiffness against bending across `normal`.",
                   STIFFNESS, FOLLOWS_BEND(bend_side)),
    SCRIM_PROPERTY(ClothValues, twist, TAPER, "Stiffness against twisting.", STIFFNESS,
                   FOLLOWS_BEND(twist)),
    SCRIM_PROPERTY(ClothValues, damping, TAPER, "Slows motion relative to the parent.", RATE,
                   FROM_FABRIC("1")),
    SCRIM_PROPERTY(ClothValues, drag, TAPER, "How fast a point takes the air's velocity.", RATE,
                   FROM_FABRIC("0")),
    SCRIM_PROPERTY(ClothValues, lift, TAPER, "The same, along the normal only.", RATE,
                   FROM_FABRIC("0")),
    SCRIM_PROPERTY(ClothValues, radius, TAPER, "For contact, and of the tube of a lone strand.",
                   .unit = "m", .high = 10, FROM_FABRIC("0.005")),
    SCRIM_PROPERTY(ClothValues, friction, TAPER, "Against colliders.", .high = 10,
                   FROM_FABRIC("0.3")),
    SCRIM_PROPERTY(ClothValues, stretch, TAPER, "The pull that would double a strand's length.",
                   .unit = "N", .low = 1e-6, .high = 1e6, FROM_FABRIC("it does not stretch")),
    SCRIM_PROPERTY(ClothValues, inertia, TAPER, "The share of its parent's motion that it feels.",
                   SHARE, .initial = {1, 1}),
    SCRIM_PROPERTY(ClothValues, gravity, NUMBER, "The share of the stage's gravity that it feels.",
                   .low = -100, .high = 100, .initial = {1}),
    SCRIM_PROPERTY(ClothValues, keep_shape, NUMBER,
                   "The share of its weight that its rest shape bears already. At 1 it does not "
                   "sag until it is tilted.",
                   SHARE),
    SCRIM_PROPERTY(ClothValues, max_speed, TAPER, "Relative to its parent.", .unit = "m/s",
                   .high = 1e4, NO_LIMIT),
    SCRIM_PROPERTY(ClothValues, angle_limit, TAPER, "How far a joint may bend from rest.",
                   .unit = "degrees", .high = 180, NO_LIMIT),
    SCRIM_PROPERTY(ClothValues, max_distance, TAPER, "How far a point may go from its rest pose.",
                   .unit = "m", .high = 1e4, NO_LIMIT),
    SCRIM_PROPERTY(ClothValues, backstop, TAPER,
                   "How far it may go behind that pose, against `normal`.", .unit = "m",
                   .high = 1e4, NO_LIMIT),
    SCRIM_PROPERTY(ClothValues, type, NAME, "A free word for `affects`, such as \"hair\".",
                   .unset = "none, or the garment"),
    SCRIM_PROPERTY(
        ClothValues, layer, INTEGER,
        "Higher is further out. Parts of one actor, or with one parent, meet if theirs differ.",
        .low = -1e6, .high = 1e6),
    {0},
};

static const ScrimProperty FABRIC[] = {
    SCRIM_PROPERTY(ClothValues, fabric, CHOICE, "A preset for the fields below, and for its look.",
                   .choices = SCRIM_FABRIC_NAMES, .fixed = true,
                   .unset = "none, or cotton for a garment"),
    INLINE(SCRIM_CLOTH_CHANGES),
    SCRIM_PROPERTY(ClothValues, attach, CHOICE,
                   "What the pins follow: their bone, or the nearest triangle of the body.",
                   .choices = ATTACH_NAMES, .fixed = true, .unset = "bone, or skin for a garment"),
    SCRIM_PROPERTY(ClothValues, body, BOOLEAN,
                   "Capsules that are fitted to its humanoid keep it out.", .fixed = true,
                   .unset = "true for a part of an actor"),
    SCRIM_PROPERTY(ClothValues, collide_with, DATA, "Other actors whose bodies and cloth it meets.",
                   .fixed = true, .unset = "none", .lua_type = "(string|scrim.Actor)[]"),
    SCRIM_PROPERTY(ClothValues, links, CHOICE, "Joins neighbouring strands into a surface.",
                   .choices = LINK_NAMES, .fixed = true, .unset = "none, or the garment's"),
    SCRIM_PROPERTY(ClothValues, normal, DIRECTION, "The outward side.", ANY_DIRECTION,
                   .fixed = true, .unset = "found from the neighbouring strands"),
    SCRIM_PROPERTY(ClothValues, warm_up, NUMBER, "How long it settles before it is first seen.",
                   .unit = "s", .high = 60, .fixed = true, .initial = {1}),
    {0},
};

static const ScrimProperty PIN_TIPS[] = {
    SCRIM_PROPERTY(ClothValues, pin_tips, BOOLEAN,
                   "Pins each strand's last point too, as for a necklace.", .fixed = true),
    {0},
};

const ScrimProperty SCRIM_CLOTH_PROPERTIES[] = {
    SCRIM_PROPERTY(ClothValues, strands, DATA,
                   "Lists of points in its own space. The first of each is pinned.", .fixed = true,
                   .required = true, .lua_type = "scrim.Vector[][]"),
    INLINE(PIN_TIPS),
    INLINE(FABRIC),
    {0},
};

static const ScrimProperty MEASURES[] = {
    SCRIM_PROPERTY(ScrimMeasures, length, NUMBER,
                   "To the hem: for hair, from the eyes; for a ponytail, from the tie. A "
                   "necklace's is all round.",
                   .unit = "m", .low = 1e-3, .high = 1e3, .fixed = true,
                   .unset = "fitted to the body"),
    SCRIM_PROPERTY(ScrimMeasures, width, NUMBER, "Along the hem, or across a scarf.", .unit = "m",
                   .low = 1e-3, .high = 1e3, .fixed = true, .unset = "fitted to the body"),
    SCRIM_PROPERTY(ScrimMeasures, parting, NUMBER,
                   "Where hair is parted, from the right temple to the left. 0 is the middle.",
                   .low = -1, .high = 1, .fixed = true, .initial = {0.4}),
    SCRIM_PROPERTY(ScrimMeasures, wave, NUMBER, "How wavy hair is.", SHARE, .fixed = true,
                   .initial = {0.4}),
    SCRIM_PROPERTY(ScrimMeasures, fringe, BOOLEAN, "Hair falls over the brow.", .fixed = true,
                   .initial = {1}),
    {0},
};

const ScrimProperty SCRIM_GARMENT_PROPERTIES[] = {
    SCRIM_PROPERTY(ClothValues, garment, CHOICE, "What to cut to fit the actor.",
                   .choices = SCRIM_GARMENT_NAMES, .fixed = true,
                   .unset = "none: give this or `model`"),
    SCRIM_PROPERTY(ClothValues, model, PATH,
                   "A skinned garment, whose bones are matched to the actor's.", .fixed = true,
                   .unset = "none"),
    SCRIM_PROPERTY(ClothValues, roots, DATA, "Bones of that model, each starting a chain of cloth.",
                   .fixed = true, .unset = "the chains that the actor lacks",
                   .lua_type = "string[]"),
    SCRIM_PROPERTY(
        ClothValues, petticoat, DATA,
        "Adds a layer under a skirt, as the part NAME_petticoat. A table gives its fields.",
        .fixed = true, .unset = "none", .lua_type = "boolean|table"),
    SCRIM_PROPERTY(ClothValues, trim_color, COLOR, "Of its hems and bands.", SHARE,
                   .unset = "a darker `color`"),
    INLINE_AT(ClothValues, measures, MEASURES),
    INLINE(FABRIC),
    {0},
};

const ScrimProperty SCRIM_CHAINS_PROPERTIES[] = {
    SCRIM_PROPERTY(ClothValues, roots, DATA,
                   "Bones of the model, each starting a chain. Links join them in this order.",
                   .fixed = true, .required = true, .lua_type = "(string|scrim.Bone)[]"),
    SCRIM_PROPERTY(ClothValues, leaf_length, NUMBER,
                   "From each last bone to the tip that it aims at. 0 adds no tip.", .unit = "m",
                   .high = 1e3, .fixed = true, .unset = "as far as that bone's mesh goes"),
    INLINE(PIN_TIPS),
    INLINE(FABRIC),
    {0},
};

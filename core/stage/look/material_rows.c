// The fields of a material.
#include "look/material.h"

#define FROM_MODEL(otherwise) .unset = "the model's own, or " otherwise
#define FOR_SHADING(value, kind) .unset = value " for " kind ", or else 0"
#define MAP(member, documentation)                                                                 \
    SCRIM_PROPERTY(MaterialValues, member, PATH, documentation, FROM_MODEL("none"))

static const char *const SHADING_NAMES[] = {[SCRIM_SHADING_STANDARD] = "standard",
                                            [SCRIM_SHADING_SKIN] = "skin",
                                            [SCRIM_SHADING_HAIR] = "hair",
                                            [SCRIM_SHADING_FABRIC] = "fabric",
                                            [SCRIM_SHADING_EYE] = "eye",
                                            [SCRIM_SHADING_FOLIAGE] = "foliage",
                                            NULL};
static const char *const GRAIN_NAMES[] = {
    [SCRIM_GRAIN_DOWN] = "down", [SCRIM_GRAIN_U] = "u", [SCRIM_GRAIN_V] = "v", NULL};

static const ScrimProperty LAYERS[] = {
    SCRIM_PROPERTY(MaterialValues, color, COLOR, "The base colour.", SHARE, FROM_MODEL("0.6 grey")),
    SCRIM_PROPERTY(MaterialValues, alpha, NUMBER, "Below 1 it is see-through.", SHARE,
                   FROM_MODEL("1")),
    SCRIM_PROPERTY(MaterialValues, alpha_cutoff, NUMBER,
                   "Cuts it away where its colour map's alpha is lower.", SHARE,
                   FROM_MODEL("no cut")),
    SCRIM_PROPERTY(MaterialValues, roughness, NUMBER, "0 is polished.", SHARE, FROM_MODEL("0.6")),
    SCRIM_PROPERTY(MaterialValues, mirror, BOOLEAN,
                   "Its largest flat face reflects the scene, and not just the environment."),
    SCRIM_PROPERTY(MaterialValues, metallic, NUMBER, "1 is a metal.", SHARE, FROM_MODEL("0")),
    SCRIM_PROPERTY(MaterialValues, specular, NUMBER, "Scales a non-metal's reflection.", SHARE,
                   FROM_MODEL("1")),
    SCRIM_PROPERTY(MaterialValues, specular_color, COLOR,
                   "Multiplies that reflection where it is seen head on.", .high = 25,
                   FROM_MODEL("white")),
    SCRIM_PROPERTY(MaterialValues, emissive, COLOR, "The light that it gives off.", ANY_BRIGHTNESS,
                   FROM_MODEL("black")),
    SCRIM_PROPERTY(MaterialValues, sheen, COLOR, "The glow of fibres at a grazing angle.", SHARE,
                   FROM_MODEL("black")),
    SCRIM_PROPERTY(MaterialValues, sheen_roughness, NUMBER,
                   "How far that glow spreads in from the edges.", SHARE, FROM_MODEL("0.5")),
    SCRIM_PROPERTY(MaterialValues, clearcoat, NUMBER, "A clear layer over all the rest.", SHARE,
                   FROM_MODEL("0")),
    SCRIM_PROPERTY(MaterialValues, clearcoat_roughness, NUMBER, "That layer's roughness.", SHARE,
                   FROM_MODEL("0")),
    SCRIM_PROPERTY(MaterialValues, reflection, PATH,
                   "An .hdr file that it mirrors in place of its surroundings.", .unset = "none"),
    {0},
};

static const ScrimProperty SHADINGS[] = {
    SCRIM_PROPERTY(MaterialValues, scatter, NUMBER,
                   "How far light moves sideways under skin, on average.", .unit = "m", .high = 1,
                   FOR_SHADING("0.0012", "skin")),
    SCRIM_PROPERTY(MaterialValues, scatter_color, COLOR,
                   "The share of that distance for red, green and blue.", SHARE,
                   .unset = "{ 1, 0.45, 0.3 }"),
    SCRIM_PROPERTY(MaterialValues, pores, NUMBER, "The depth of skin's pores and fine creases.",
                   SHARE, FOR_SHADING("0.5", "skin")),
    SCRIM_PROPERTY(
        MaterialValues, translucency, NUMBER,
        "The share of its diffuse light that comes out on the far side. On skin, it "
        "scales the glow of thin parts.",
        SHARE, .unset = "1 for skin, 0.3 for hair, 0.2 for fabric, 0.35 for foliage, or else 0"),
    SCRIM_PROPERTY(MaterialValues, anisotropy, NUMBER,
                   "How far highlights stretch across the `grain`.", SHARE,
                   FOR_SHADING("0.85", "hair")),
    SCRIM_PROPERTY(MaterialValues, grain, CHOICE,
                   "The way that hairs or threads run: downhill, or along an axis of its maps.",
                   .choices = GRAIN_NAMES,
                   .unset = "v for hair that is cut out or blended, or else down"),
    SCRIM_PROPERTY(MaterialValues, catchlight, NUMBER,
                   "The brightness of the highlight that an eye has in any light.", .high = 100,
                   FOR_SHADING("1", "an eye")),
    SCRIM_PROPERTY(MaterialValues, shading_color, COLOR,
                   "Confines `shading` to where the base colour is like this one.", SHARE,
                   .unset = "everywhere"),
    SCRIM_PROPERTY(MaterialValues, shading_tolerance, NUMBER, "How unlike it that may be.",
                   .low = 0.01, .high = 2, .unset = "0.3"),
    {0},
};

static const ScrimProperty MAPS[] = {
    MAP(color_map, "A PNG, JPEG or WebP file, in sRGB with alpha. It multiplies `color`."),
    MAP(normal_map, "In tangent space, with green toward the top of the picture."),
    SCRIM_PROPERTY(MaterialValues, normal_scale, NUMBER, "The depth of the normal map.",
                   .low = -100, .high = 100, FROM_MODEL("1")),
    MAP(roughness_map, "Its green multiplies `roughness`."),
    MAP(metallic_map, "Its blue multiplies `metallic`."),
    MAP(occlusion_map, "Its red multiplies the environment's light."),
    MAP(emissive_map, "In sRGB. It multiplies `emissive`."),
    MAP(specular_map, "Its red multiplies `specular`."),
    MAP(sheen_map, "In sRGB. It multiplies `sheen`."),
    MAP(clearcoat_map, "Its red multiplies `clearcoat`."),
    MAP(shading_map, "Confines `shading` to where its red is bright."),
    MAP(skin_masks,
        "Where skin blushes and sweats: cheeks in red, ears in green, nose in blue, sweat in "
        "alpha."),
    SCRIM_PROPERTY(MaterialValues, map_repeat, NUMBER,
                   "How many times the maps in this same table repeat along each side.",
                   .low = 1e-3, .high = 1e5, .unset = "1"),
    SCRIM_PROPERTY(MaterialValues, flip_maps, BOOLEAN,
                   "Turns those maps over, for a mesh whose v runs up the picture."),
    SCRIM_PROPERTY(MaterialValues, flip_green, BOOLEAN,
                   "That normal map's green points down, as in DirectX."),
    {0},
};

const ScrimProperty SCRIM_MATERIAL_PROPERTIES[] = {
    SCRIM_PROPERTY(MaterialValues, shading, CHOICE,
                   "How light meets it. Each kind brings its own roughness and specular.",
                   .choices = SHADING_NAMES, FROM_MODEL("standard")),
    INLINE(LAYERS),
    INLINE(SHADINGS),
    INLINE(MAPS),
    {0},
};

const ScrimProperty SCRIM_MESH_MATERIAL_FIELDS[] = {
    SCRIM_PROPERTY(MaterialFields, material, GROUP, "What it gives replaces the model's own.",
                   .table = SCRIM_MATERIAL_PROPERTIES, .lua_type = "Material"),
    {0},
};

const ScrimProperty SCRIM_MATERIAL_FIELDS[] = {
    INLINE(SCRIM_MESH_MATERIAL_FIELDS),
    SCRIM_PROPERTY(MaterialFields, materials, DATA,
                   "The same for some of it, each under the name of a material or of a mesh.",
                   .unset = "none", .lua_type = "table<string, scrim.Material>"),
    {0},
};

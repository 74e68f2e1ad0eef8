#include "figure.h"

#include "asset_store.h"

#include <scrim/cast/figure.h>

#define OF_BODY(woman, man) .unset = woman " for a woman, " man " for a man"

typedef struct FigureValues {
    int body, hair, outfit;
    double height, build;
    ScrimDouble3 skin, eyes, hair_color, top, shirt, trousers, shoes;
} FigureValues;

// In the order of their enums.
static const char *const BODY_NAMES[] = {"woman", "man", NULL};
static const char *const HAIR_NAMES[] = {"bob", "bun", "short", "close", "none", NULL};
static const char *const OUTFIT_NAMES[] = {"bodice", "waistcoat", "sweater", "leotard", NULL};

const ScrimProperty SCRIM_FIGURE_PROPERTIES[] = {
    SCRIM_PROPERTY(FigureValues, body, CHOICE, "Shapes the body and face, and sets the defaults.",
                   .choices = BODY_NAMES),
    SCRIM_PROPERTY(FigureValues, height, NUMBER, "From the soles to the scalp.", .unit = "m",
                   .low = 0.5, .high = 3, OF_BODY("1.7", "1.82")),
    SCRIM_PROPERTY(FigureValues, build, NUMBER, "0 is slight, and 1 is sturdy.", SHARE,
                   .initial = {0.4}),
    SCRIM_PROPERTY(FigureValues, skin, COLOR, "Lips and cheeks are tints of it.", SHARE,
                   OF_BODY("fair", "brown")),
    SCRIM_PROPERTY(FigureValues, eyes, COLOR, "The irises.", SHARE, OF_BODY("green", "brown")),
    SCRIM_PROPERTY(FigureValues, hair, CHOICE,
                   "The sculpted style. `close` lies flat, to go under hair that is worn.",
                   .choices = HAIR_NAMES, OF_BODY("`bob`", "`short`")),
    SCRIM_PROPERTY(FigureValues, hair_color, COLOR, "Of the brows too, and of hair that is worn.",
                   SHARE, OF_BODY("auburn", "black")),
    SCRIM_PROPERTY(FigureValues, outfit, CHOICE, "Each fits closely, to go under garments.",
                   .choices = OUTFIT_NAMES, OF_BODY("`bodice`", "`waistcoat`")),
    SCRIM_PROPERTY(FigureValues, top, COLOR, "The garment that names the outfit.", SHARE,
                   OF_BODY("teal", "wine")),
    SCRIM_PROPERTY(FigureValues, shirt, COLOR, "What is under it, or a sweater's stripe.", SHARE,
                   OF_BODY("cream", "white")),
    SCRIM_PROPERTY(FigureValues, trousers, COLOR, "Or leggings.", SHARE,
                   OF_BODY("charcoal", "navy")),
    SCRIM_PROPERTY(FigureValues, shoes, COLOR, "Or boots.", SHARE, .unset = "brown"),
    {0},
};

static ScrimVec3 color_or(ScrimDouble3 color, ScrimVec3 usual) {
    return isnan(color.x) ? usual : scrim_vec3_from_double3(color);
}

static ScrimFigureDef def_of(const FigureValues *values) {
    ScrimFigureDef def = scrim_figure_def_default((ScrimFigureBody)values->body);
    def.hair = values->hair < 0 ? def.hair : (ScrimFigureHair)values->hair;
    def.outfit = values->outfit < 0 ? def.outfit : (ScrimFigureOutfit)values->outfit;
    def.height = isnan(values->height) ? def.height : (float)values->height;
    def.build = (float)values->build;
    def.skin = color_or(values->skin, def.skin);
    def.eyes = color_or(values->eyes, def.eyes);
    def.hair_color = color_or(values->hair_color, def.hair_color);
    def.top = color_or(values->top, def.top);
    def.shirt = color_or(values->shirt, def.shirt);
    def.trousers = color_or(values->trousers, def.trousers);
    def.shoes = color_or(values->shoes, def.shoes);
    return def;
}

bool scrim_figure_hair_color(const ScrimData *options, ScrimVec3 *color, ScrimError *error) {
    ScrimArena scratch = {0};
    FigureValues values;
    bool is_well =
        scrim_settings_fill(options, SCRIM_FIGURE_PROPERTIES, NULL, &scratch, &values, error);
    if (is_well) {
        *color = def_of(&values).hair_color;
    }
    scrim_arena_free(&scratch);
    return is_well;
}

typedef struct Commission {
    ScrimFigureDef def;
    const char *name;
} Commission;

static const void *build_figure(const void *inputs, Asset *asset, ScrimError *error) {
    const Commission *commission = inputs;
    const ScrimFigureDef *def = &commission->def;
    const double form[] = {def->body, def->hair, def->outfit, def->height, def->build};
    return scrim_asset_take_model(asset, scrim_figure_create(def, commission->name, error),
                                  scrim_hash_bytes(0, form, sizeof form), error);
}

/// A figure is kept under its options as they were written, which also name it in errors.
static const ScrimModelAsset *find_or_build(ScrimAssets *assets, const ScrimData *options,
                                            ScrimArena *scratch, ScrimError *error) {
    FigureValues values;
    if (!scrim_settings_fill(options, SCRIM_FIGURE_PROPERTIES, NULL, scratch, &values, error)) {
        scrim_error_prefix(error, "figure: ");
        return NULL;
    }
    const char *written = scrim_data_format(options, scratch);
    const char *name = written ? scrim_arena_format(scratch, "figure = %s", written) : NULL;
    if (!(name || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    // The name rounds its numbers, so it is not enough.
    Commission commission = {def_of(&values), name};
    uint64_t key = scrim_hash_text(scrim_asset_key(ASSET_FIGURE), name);
    key = scrim_hash_bytes(key, &commission.def, sizeof commission.def);
    return scrim_assets_obtain(assets, key, build_figure, &commission, error);
}

const ScrimModelAsset *scrim_assets_figure(ScrimAssets *assets, const ScrimData *options,
                                           ScrimError *error) {
    ScrimArena scratch = {0};
    const ScrimModelAsset *asset = find_or_build(assets, options, &scratch, error);
    scrim_arena_free(&scratch);
    return asset;
}

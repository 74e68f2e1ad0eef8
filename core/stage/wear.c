// What `actor:wear` cuts.
#include "figure.h"
#include "fitted.h"
#include "internal.h"

#include <scrim/cast/hair.h>

#include <stdlib.h>
#include <string.h>

const char *const SCRIM_GARMENT_NAMES[] = {"cape",     "skirt", "petticoat", "scarf",
                                           "ponytail", "hair",  "necklace",  NULL};
const ScrimPattern *const SCRIM_PATTERNS[] = {&SCRIM_CAPE,    &SCRIM_SKIRT,    &SCRIM_PETTICOAT,
                                              &SCRIM_SCARF,   &SCRIM_PONYTAIL, &SCRIM_HAIR,
                                              &SCRIM_NECKLACE};

static bool takes(const ClothValues *values, const ScrimSetting *setting) {
    const char *name = setting->slot.property->name;
    size_t offset = setting->slot.offset - offsetof(ObjectValues, cloth);
    if (offset == offsetof(ClothValues, roots) || offset == offsetof(ClothValues, model)) {
        return values->garment < 0;
    }
    const ScrimPattern *pattern = values->garment < 0 ? NULL : SCRIM_PATTERNS[values->garment];
    if (offset == offsetof(ClothValues, petticoat)) {
        return pattern == &SCRIM_SKIRT;
    }
    bool is_measure = offset - offsetof(ClothValues, measures) < sizeof(ScrimMeasures);
    return !is_measure || (pattern && scrim_names_find(pattern->measures, name) >= 0);
}

bool scrim_garment_check(const ClothValues *values, ScrimSettings settings, ScrimError *error) {
    if (values->garment < 0 && !values->model) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "it needs a garment, such as \"cape\", or a model");
    }
    for (int index = 0; index < settings.count; index++) {
        if (!takes(values, &settings.items[index])) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s does not apply to the %s",
                              settings.items[index].slot.property->name,
                              values->garment < 0 ? "garment of a model"
                                                  : SCRIM_GARMENT_NAMES[values->garment]);
        }
    }
    const ScrimData *petticoat = values->petticoat;
    if (petticoat && petticoat->type != SCRIM_DATA_BOOLEAN &&
        (petticoat->type != SCRIM_DATA_TABLE || petticoat->item_count > 0)) {
        scrim_data_mismatch(petticoat, "true, false or a table of fields", error);
        scrim_error_prefix(error, "petticoat ");
        return false;
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ScrimData *)a)->name, ((const ScrimData *)b)->name);
}

const ScrimData *scrim_petticoat_fields(const ClothValues *skirt, ScrimArena *arena) {
    const ScrimData *given = skirt->petticoat->type == SCRIM_DATA_TABLE ? skirt->petticoat : NULL;
    const ScrimData shared[] = {
        {SCRIM_DATA_TEXT, "garment", .text = "petticoat"},
        {SCRIM_DATA_NUMBER, "layer", .numbers = {skirt->layer - 1}},
        {SCRIM_DATA_NUMBER, "length", .numbers = {skirt->measures.length}},
        {SCRIM_DATA_NUMBER, "warm_up", .numbers = {skirt->warm_up}},
        {SCRIM_DATA_NUMBER, "width", .numbers = {skirt->measures.width}},
    };
    int count = given ? given->field_count : 0;
    ScrimData *table = SCRIM_NEW(arena, ScrimData, (size_t)count + SCRIM_COUNT(shared) + 1);
    if (!table) {
        return NULL;
    }
    ScrimData *fields = table + 1;
    for (int index = 0; index < count; index++) {
        fields[index] = given->fields[index];
    }
    for (const ScrimData *field = shared; field < shared + SCRIM_COUNT(shared); field++) {
        bool is_fitted = field->type == SCRIM_DATA_NUMBER && isnan(field->numbers[0]);
        if (!is_fitted && !(given && scrim_data_field(given, field->name))) {
            fields[count++] = *field;
        }
    }
    qsort(fields, (size_t)count, sizeof *fields, compare_names);
    *table = (ScrimData){.type = SCRIM_DATA_TABLE, .field_count = count, .fields = fields};
    return table;
}

static double or_fitted(double measure) {
    return isnan(measure) ? 0 : measure;
}

/// Hair with no colour takes a figure's own. A model's is in its textures, so it gets chestnut.
static bool dye_hair(const Object *wearer, ClothValues *values, ScrimError *error) {
    const ScrimData *figure = wearer->values.solid.figure;
    ScrimVec3 color = {0.1f, 0.032f, 0.014f};
    bool is_well = !figure || scrim_figure_hair_color(figure, &color, error);
    values->color = to_doubles(color);
    return is_well;
}

static bool cut_pattern(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error) {
    ClothValues *values = &object->values.cloth;
    if (isnan(values->color.x) &&
        !dye_hair(scrim_scene_record(&stage->scene, cut->actor), values, error)) {
        return false;
    }
    GarmentOrder order = {.name = object->name,
                          .pattern = values->garment,
                          .wearer.asset = scrim_scene_record(&stage->scene, cut->actor)->asset,
                          .body = scrim_stage_body(stage, cut->actor, NULL, error),
                          .measures = values->measures};
    order.measures.length = or_fitted(order.measures.length);
    order.measures.width = or_fitted(order.measures.width);
    if (!order.body ||
        !scrim_stage_shape_of(stage, cut->actor, NULL, &order.wearer.humanoid, error) ||
        !(cut->garment = scrim_assets_garment(stage->options.assets, &order, error))) {
        return false;
    }
    cut->shape = cut->garment->shape;
    cut->offset = &cut->garment->offset;
    object->parent.bone = cut->garment->node;
    return true;
}

static bool read_roots(const ScrimModel *model, const ScrimData *names, ScrimArena *arena,
                       ScrimChainOptions *options, ScrimError *error) {
    if (!scrim_check_names(names, "roots", "a list of the names of bones", error)) {
        return false;
    }
    int *roots = SCRIM_NEW(arena, int, (size_t)names->item_count);
    for (int index = 0; roots && index < names->item_count; index++) {
        const char *name = names->items[index].text;
        if ((roots[index] = scrim_model_find_node(model, name)) >= 0) {
            continue;
        }
        ScrimSuggestion suggestion = {.wanted = name};
        for (int node = 0; node < model->node_count; node++) {
            scrim_suggestion_offer(&suggestion, model->nodes[node].name);
        }
        scrim_error_set(error, SCRIM_ERROR_NAME, "in roots, %s has no bone \"%s\"", model->path,
                        name);
        scrim_suggestion_explain(&suggestion, "bones", error);
        return false;
    }
    *options =
        (ScrimChainOptions){.roots = roots, .root_count = names->item_count, .leaf_length = -1};
    return roots || SCRIM_FAIL_MEMORY(error);
}

/// Its cloth rides on the wearer's bone that leads the costume's carrier.
static bool cut_costume_chains(ScrimStage *stage, Object *object, Cut *cut,
                               const ScrimChainOptions *options, ScrimError *error) {
    ScrimArena *arena = &stage->journal.arena;
    if (!(cut->chains = scrim_chains_make(&cut->costume->model, options, arena, error))) {
        return false;
    }
    int carrier = cut->chains->node;
    object->parent.bone = carrier < 0 ? -1 : cut->costume->leaders[carrier];
    ScrimAffine offset =
        carrier < 0 ? SCRIM_AFFINE_IDENTITY
                    : scrim_affine_multiply(cut->costume->offsets[carrier], cut->chains->offset);
    cut->shape = cut->chains->shape;
    return (cut->offset = scrim_arena_copy(arena, &offset, 1, sizeof offset)) ||
           SCRIM_FAIL_MEMORY(error);
}

static bool fit_costume(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error) {
    ClothValues *values = &object->values.cloth;
    ScrimArena *arena = &stage->journal.arena;
    Rig wearer = {.asset = scrim_scene_record(&stage->scene, cut->actor)->asset};
    const ScrimModelAsset *asset = scrim_assets_model(stage->options.assets, values->model, error);
    ScrimChainOptions options;
    if (!asset || !scrim_stage_shape_of(stage, cut->actor, NULL, &wearer.humanoid, error) ||
        !(cut->costume = scrim_assets_costume(stage->options.assets, &(Rig){asset, asset->humanoid},
                                              &wearer, error)) ||
        !(values->roots ? read_roots(asset->model, values->roots, arena, &options, error)
                        : scrim_costume_find_chains(cut->costume, &asset->humanoid, arena, &options,
                                                    error))) {
        return false;
    }
    options.links = values->links < 0 ? options.links : (ScrimLinks)values->links;
    return options.root_count == 0 || cut_costume_chains(stage, object, cut, &options, error);
}

bool scrim_stage_fit_garment(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error) {
    return (object->values.cloth.model ? fit_costume : cut_pattern)(stage, object, cut, error);
}

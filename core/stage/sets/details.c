// The `levels` of a static prop, as an author gives them.
#include "internal.h"

#include <string.h>

typedef struct LevelValues {
    double distance, detail;
    const char *model;
    bool visible;
} LevelValues;

const ScrimProperty SCRIM_LEVEL_PROPERTIES[] = {
    SCRIM_PROPERTY(LevelValues, distance, NUMBER,
                   "From here on it is used, for a prop of scale 1 seen through a 35 mm lens.",
                   .unit = "m", .low = 0.01, .high = 1e6, .required = true),
    SCRIM_PROPERTY(LevelValues, model, PATH, "Another model, to draw in the prop's place.",
                   .unset = "none"),
    SCRIM_PROPERTY(LevelValues, detail, NUMBER,
                   "The share to keep of the triangles of the last model before it.", .low = 0.001,
                   .high = 1, .unset = "none"),
    SCRIM_PROPERTY(LevelValues, visible, BOOLEAN, "If false, nothing is drawn from here on.",
                   .initial = {1}),
    {0},
};

static bool read_detail(ScrimStage *stage, const ScrimData *fields, const char *file,
                        const Detail *before, Detail *detail, ScrimError *error) {
    LevelValues values;
    if (fields->type != SCRIM_DATA_TABLE) {
        return SCRIM_FAIL_MISMATCH(fields, "a table such as { distance = 30, detail = 0.25 }",
                                   error);
    }
    if (!scrim_settings_fill(fields, SCRIM_LEVEL_PROPERTIES, file, &stage->journal.arena, &values,
                             error)) {
        return false;
    }
    if ((values.model != NULL) + !isnan(values.detail) + !values.visible != 1) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "it needs just one of model, detail and visible = false");
    }
    if (before && before->share == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "no level can follow visible = false");
    }
    if (before && (float)values.distance <= before->distance) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "distance must be more than the %g m of the level before, not %g",
                          before->distance, values.distance);
    }
    detail->distance = (float)values.distance;
    detail->share = values.model ? 1 : values.visible ? (float)values.detail : 0;
    return !values.model ||
           (detail->asset = scrim_assets_model(stage->options.assets, values.model, error));
}

bool scrim_details_read(ScrimStage *stage, const Object *object, Still *still, ScrimError *error) {
    const ScrimData *list = object->values.solid.levels;
    still->makes_levels = list && list->type == SCRIM_DATA_TEXT && strcmp(list->text, "auto") == 0;
    if (!list || still->makes_levels) {
        return true;
    }
    if (!scrim_data_is_list(list, -1)) {
        scrim_data_mismatch(list, "\"auto\" or a list, { { distance = 30, detail = 0.25 } }",
                            error);
        scrim_error_prefix(error, "levels ");
        return false;
    }
    Detail *details = SCRIM_NEW(&stage->journal.arena, Detail, list->item_count);
    if (!details) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; index < list->item_count; index++) {
        if (!read_detail(stage, &list->items[index], object->source.file,
                         index > 0 ? &details[index - 1] : NULL, &details[index], error)) {
            scrim_error_prefix(error, "in levels[%d], ", index + 1);
            return false;
        }
        if (index + 1 >= SCRIM_MAX_LEVELS && details[index].share > 0) {
            return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                              "levels has at most %d models and details, and then visible = false",
                              SCRIM_MAX_LEVELS - 1);
        }
    }
    still->details = details;
    still->detail_count = list->item_count;
    return true;
}

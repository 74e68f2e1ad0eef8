// The `affects` of a collider or a wind: `{ target = name, type = word, layer = number }`, each of
// which may be left out or be a list.
#include "internal.h"

#include <string.h>

/// A field's values, whether it is one or a list.
typedef struct Values {
    const ScrimData *items;
    int count;
} Values;

static Values values_of(const ScrimData *field) {
    return scrim_data_is_list(field, -1) ? (Values){field->items, field->item_count}
                                         : (Values){field, 1};
}

static bool check_field(const ScrimData *field, ScrimError *error) {
    static const char *const NAMES[] = {"target", "type", "layer", NULL};
    if (scrim_names_find(NAMES, field->name) < 0) {
        ScrimSuggestion suggestion = {.wanted = field->name};
        for (const char *const *name = NAMES; *name; name++) {
            scrim_suggestion_offer(&suggestion, *name);
        }
        scrim_error_set(error, SCRIM_ERROR_NAME, "there is no field \"%s\"", field->name);
        scrim_suggestion_explain(&suggestion, "fields", error);
        return false;
    }
    bool is_layer = strcmp(field->name, "layer") == 0;
    Values values = values_of(field);
    for (int index = 0; index < values.count; index++) {
        const ScrimData *value = &values.items[index];
        if (is_layer ? value->type != SCRIM_DATA_NUMBER || !isfinite(value->numbers[0])
                     : value->type != SCRIM_DATA_TEXT) {
            scrim_data_mismatch(
                field, is_layer ? "a number or a list of them" : "a name or a list of them", error);
            scrim_error_prefix(error, "%s ", field->name);
            return false;
        }
    }
    return true;
}

bool scrim_affects_check(const ScrimData *affects, ScrimError *error) {
    if (affects && (affects->type != SCRIM_DATA_TABLE || affects->item_count > 0)) {
        scrim_data_mismatch(affects, "a table such as { target = \"mira\", type = \"hair\" }",
                            error);
        scrim_error_prefix(error, "affects ");
        return false;
    }
    for (int index = 0; affects && index < affects->field_count; index++) {
        if (!check_field(&affects->fields[index], error)) {
            scrim_error_prefix(error, "in affects, ");
            return false;
        }
    }
    return true;
}

bool scrim_stage_note_affects(ScrimStage *stage, const ScrimData *affects, ScrimSource source,
                              ScrimError *error) {
    return scrim_affects_check(affects, error) &&
           (!affects || SCRIM_PUSH(stage->director.aims, (Aim){affects, source}) ||
            SCRIM_FAIL_MEMORY(error));
}

bool scrim_stage_check_aims(ScrimStage *stage, ScrimError *error) {
    while (stage->director.aims.count > 0) {
        Aim aim = stage->director.aims.items[--stage->director.aims.count];
        const ScrimData *target = scrim_data_field(aim.affects, "target");
        Values names = target ? values_of(target) : (Values){0};
        for (int index = 0, object; index < names.count; index++) {
            if (!scrim_stage_find_object(stage, names.items[index].text, &object, error)) {
                scrim_error_prefix(error, "in affects, ");
                scrim_error_locate(error, aim.source);
                return false;
            }
        }
    }
    return true;
}

static bool has_text(const ScrimData *field, const char *text) {
    Values values = values_of(field);
    for (int index = 0; text && index < values.count; index++) {
        if (strcmp(values.items[index].text, text) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_number(const ScrimData *field, double number) {
    Values values = values_of(field);
    for (int index = 0; index < values.count; index++) {
        if (values.items[index].numbers[0] == number) {
            return true;
        }
    }
    return false;
}

static bool names_it_or_ancestor(const ScrimData *field, Scene *scene, int object) {
    for (int depth = 0; depth <= DEEPEST_NESTING && scrim_scene_exists(scene, object); depth++) {
        if (has_text(field, scrim_scene_record(scene, object)->name)) {
            return true;
        }
        object = scrim_scene_values(scene, object)->parent.object;
    }
    return has_text(field, scrim_scene_record(scene, STAGE_OBJECT)->name);
}

bool scrim_affects(const ScrimData *affects, Scene *scene, int object) {
    if (!affects) {
        return true;
    }
    const ClothValues *cloth = &scrim_scene_values(scene, object)->values.cloth;
    const ScrimData *target = scrim_data_field(affects, "target");
    const ScrimData *type = scrim_data_field(affects, "type");
    const ScrimData *layer = scrim_data_field(affects, "layer");
    return (!type || has_text(type, cloth->type)) && (!layer || has_number(layer, cloth->layer)) &&
           (!target || names_it_or_ancestor(target, scene, object));
}

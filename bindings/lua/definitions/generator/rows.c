// What the definitions and the reference page both say of a row.
#include "describe.h"

#include <string.h>

const TypeNames TYPE_NAMES[] = {
    [SCRIM_PROPERTY_BOOLEAN] = {"boolean", NULL, "boolean"},
    [SCRIM_PROPERTY_INTEGER] = {"integer", NULL, "integer"},
    [SCRIM_PROPERTY_NUMBER] = {"number", NULL, "number"},
    [SCRIM_PROPERTY_TAPER] = {"taper", "scrim.Taper", "number|{ root: number, tip: number }"},
    [SCRIM_PROPERTY_FADE] = {"fade", "scrim.Fade", "number|[number, number]"},
    [SCRIM_PROPERTY_VECTOR] = {"vector", "scrim.Vector", "scrim.Vec3|number[]"},
    [SCRIM_PROPERTY_DIRECTION] = {"direction", "scrim.Direction", "scrim.Vector"},
    [SCRIM_PROPERTY_SCALE] = {"scale", "scrim.Scale", "number|scrim.Vector"},
    [SCRIM_PROPERTY_BLUSH] = {"blush", "scrim.Blush",
                              "number|number[]|{ cheeks?: number, ears?: number, nose?: number }"},
    [SCRIM_PROPERTY_COLOR] = {"colour", "scrim.Color", "string|scrim.Vector"},
    [SCRIM_PROPERTY_ROTATION] = {"rotation", "scrim.Rotation", "scrim.Quat|scrim.Vector"},
    [SCRIM_PROPERTY_NAME] = {"name", NULL, "string"},
    [SCRIM_PROPERTY_TEXT] = {"text", NULL, "string"},
    [SCRIM_PROPERTY_PATH] = {"path", NULL, "string"},
    [SCRIM_PROPERTY_MOMENT] = {"moment", "scrim.Moment", "number|string|[string, number]"},
    [SCRIM_PROPERTY_INDEX] = {"index", "scrim.Index", "integer|string"},
    [SCRIM_PROPERTY_POINT] = {"point", "scrim.Point", "scrim.Vector|string|[string, scrim.Vector]"},
    [SCRIM_PROPERTY_DISTANCE] = {"distance", "scrim.Distance", "number|scrim.Point"},
    [SCRIM_PROPERTY_SKY] = {"sky", "scrim.Sky", "scrim.Color"},
};

const ScrimKind *const OPTION_KINDS[] = {&SCRIM_TIMELINE_KIND,
                                         &SCRIM_SCATTER_OPTIONS,
                                         &SCRIM_PLAY_OPTIONS,
                                         &SCRIM_PUSH_OPTIONS,
                                         &SCRIM_RELEASE_OPTIONS,
                                         &SCRIM_WORLD_OPTIONS,
                                         &SCRIM_QUERY_KINDS[SCRIM_QUERY_RAYCAST],
                                         &SCRIM_QUERY_KINDS[SCRIM_QUERY_SWEEP],
                                         &SCRIM_QUERY_KINDS[SCRIM_QUERY_OVERLAP],
                                         NULL};

static bool add_groups(Rows *groups, const ScrimProperty *table) {
    const ScrimProperty *row;
    FOR_EACH_ROW(row, table) {
        bool is_new = row->type == SCRIM_PROPERTY_GROUP;
        for (int index = 0; is_new && index < groups->count; index++) {
            is_new = strcmp(groups->items[index]->lua_type, row->lua_type) != 0;
        }
        if (is_new && !(SCRIM_PUSH(*groups, row) && add_groups(groups, row->table))) {
            return false;
        }
    }
    return true;
}

bool find_groups(Rows *groups) {
    bool has_room = add_groups(groups, SCRIM_DATA_GROUPS);
    for (int kind = 0; kind < SCRIM_OBJECT_KIND_COUNT; kind++) {
        has_room = has_room && add_groups(groups, SCRIM_OBJECT_KINDS[kind].table);
    }
    for (int kind = 0; kind < SCRIM_CLIP_KIND_COUNT; kind++) {
        has_room = has_room && add_groups(groups, SCRIM_CLIP_KINDS[kind]->table);
    }
    for (const ScrimKind *const *kind = OPTION_KINDS; *kind; kind++) {
        has_room = has_room && add_groups(groups, (*kind)->table);
    }
    return has_room;
}

int group_name_length(const ScrimProperty *group) {
    return (int)strcspn(group->lua_type, "|[");
}

void put_words(FILE *out, const char *const *words, const char *mark, const char *separator) {
    for (int index = 0; words[index]; index++) {
        fprintf(out, "%s%s%s%s", index > 0 ? separator : "", mark, words[index], mark);
    }
}

bool has_range(const ScrimProperty *row) {
    return row->high > row->low && row->type != SCRIM_PROPERTY_DIRECTION;
}

void put_range(FILE *out, const ScrimProperty *row) {
    fprintf(out, "%.10g to %.10g%s%s", row->low, row->high, row->unit ? " " : "",
            row->unit ? row->unit : "");
}

bool has_default(const ScrimProperty *row) {
    return !row->required && (row->unset || scrim_property_width(row) > 0);
}

void put_default(FILE *out, const ScrimProperty *row) {
    const double *numbers = row->initial;
    if (row->unset) {
        fputs(row->unset, out);
    } else if (row->type == SCRIM_PROPERTY_BOOLEAN) {
        fputs(numbers[0] > 0 ? "true" : "false", out);
    } else if (row->type == SCRIM_PROPERTY_CHOICE) {
        fputs(row->choices[(int)numbers[0]], out);
    } else if (scrim_property_width(row) >= 3) {
        fprintf(out, "{ %g, %g, %g }", numbers[0], numbers[1], numbers[2]);
    } else if (scrim_property_width(row) == 2 && numbers[0] != numbers[1]) {
        fprintf(out, "%g and %g", numbers[0], numbers[1]);
    } else {
        fprintf(out, "%g", numbers[0]);
    }
}

// The fields of collision queries and of layers.
#include "values.h"

typedef struct QueryValues {
    ShapeValues shape;
    ScrimDouble3 position, direction;
    ScrimQuat rotation;
    double distance;
    const ScrimData *layers, *ignore;
    bool triggers;
} QueryValues;

const ScrimProperty SCRIM_LAYER_PROPERTIES[] = {
    SCRIM_PROPERTY(LayerValues, layers, DATA, "Names of collision layers, beside \"default\".",
                   .unset = "none", .lua_type = "string[]"),
    SCRIM_PROPERTY(LayerValues, ignore, DATA,
                   "Pairs of layers that never meet: a trigger on one does not notice the other.",
                   .unset = "none", .lua_type = "string[][]"),
    {0},
};

const ScrimKind SCRIM_WORLD_OPTIONS = {"world", "The options of `scrim.world`.",
                                       SCRIM_LAYER_PROPERTIES, false};

static const ScrimProperty FILTER[] = {
    SCRIM_PROPERTY(QueryValues, layers, DATA, "The layers to look in.", .unset = "all",
                   .lua_type = "string[]"),
    SCRIM_PROPERTY(QueryValues, ignore, DATA,
                   "Objects, bones or their names, to pass over with their descendants.",
                   .unset = "none", .lua_type = "(string|scrim.Placed)[]"),
    SCRIM_PROPERTY(QueryValues, triggers, BOOLEAN, "Finds triggers too."),
    {0},
};

static const ScrimProperty WAY[] = {
    SCRIM_PROPERTY(QueryValues, direction, DIRECTION, "Of any length.", ANY_DIRECTION,
                   .required = true),
    SCRIM_PROPERTY(QueryValues, distance, NUMBER, "How far it goes.", .unit = "m",
                   .high = SCRIM_COLLISION_RANGE, .unset = "no limit"),
    {0},
};

static const ScrimProperty RAYCAST[] = {
    {.name = "origin",
     .type = SCRIM_PROPERTY_VECTOR,
     .offset = offsetof(QueryValues, position),
     .documentation = "Where it starts.",
     ANYWHERE,
     .required = true},
    INLINE(WAY),
    INLINE(FILTER),
    {0},
};

static const ScrimProperty OVERLAP[] = {
    SCRIM_PROPERTY(QueryValues, position, VECTOR, "Of the shape, in the world.", ANYWHERE),
    SCRIM_PROPERTY(QueryValues, rotation, ROTATION, "Of the shape, in the world.", ANY_ANGLE),
    INLINE(SCRIM_SHAPE_PROPERTIES),
    INLINE(FILTER),
    {0},
};

static const ScrimProperty SWEEP[] = {INLINE(OVERLAP), INLINE(WAY), {0}};

const ScrimKind SCRIM_QUERY_KINDS[] = {
    [SCRIM_QUERY_RAYCAST] = {"raycast",
                             "The fields of `:raycast`, `:raycast_any` and `:raycast_all`.",
                             RAYCAST, false},
    [SCRIM_QUERY_SWEEP] = {"sweep", "The fields of `:sweep`, `:sweep_any` and `:sweep_all`.", SWEEP,
                           false},
    [SCRIM_QUERY_OVERLAP] = {"overlap", "The fields of `:overlap`.", OVERLAP, false},
};

/// Whether it is a list of this many names, or of any number if that is negative.
static bool is_names(const ScrimData *list, int count) {
    bool is_well = scrim_data_is_list(list, count);
    for (int index = 0; is_well && index < list->item_count; index++) {
        is_well = list->items[index].type == SCRIM_DATA_TEXT && list->items[index].text[0];
    }
    return is_well;
}

static bool check_names(const ScrimData *list, ScrimError *error) {
    if (list && !is_names(list, -1)) {
        scrim_data_mismatch(list, "a list of names", error);
        scrim_error_prefix(error, "layers ");
        return false;
    }
    return true;
}

bool scrim_layers_declare(ScrimWorld *world, const ScrimData *layers, ScrimError *error) {
    bool is_well = check_names(layers, error);
    for (int index = 0, layer; is_well && layers && index < layers->item_count; index++) {
        is_well = scrim_world_add_layer(world, layers->items[index].text, &layer, error);
    }
    return is_well;
}

bool scrim_layers_ignore(ScrimWorld *world, const ScrimData *pairs, ScrimError *error) {
    for (int layer = 0; scrim_world_layer_name(world, layer); layer++) {
        for (int other = 0; other <= layer; other++) {
            scrim_world_set_meeting(world, layer, other, true);
        }
    }
    bool is_list = !pairs || scrim_data_is_list(pairs, -1);
    for (int index = 0; is_list && pairs && index < pairs->item_count; index++) {
        const ScrimData *pair = &pairs->items[index];
        int a, b;
        is_list = is_names(pair, 2);
        if (is_list && !(scrim_world_find_layer(world, pair->items[0].text, &a, error) &&
                         scrim_world_find_layer(world, pair->items[1].text, &b, error))) {
            scrim_error_prefix(error, "in ignore, ");
            return false;
        }
        if (is_list) {
            scrim_world_set_meeting(world, a, b, false);
        }
    }
    if (!is_list) {
        scrim_data_mismatch(pairs, "a list of pairs of layers, { { \"a\", \"b\" } }", error);
        scrim_error_prefix(error, "ignore ");
    }
    return is_list;
}

static bool read_filter(const QueryValues *values, const ScrimWorld *world, ScrimFilter *filter,
                        ScrimError *error) {
    *filter = (ScrimFilter){.skipped_layers = values->layers ? UINT64_MAX : 0,
                            .triggers = values->triggers};
    if (!check_names(values->layers, error)) {
        return false;
    }
    for (int index = 0, layer; values->layers && index < values->layers->item_count; index++) {
        if (!scrim_world_find_layer(world, values->layers->items[index].text, &layer, error)) {
            return false;
        }
        filter->skipped_layers &= ~(UINT64_C(1) << layer);
    }
    return true;
}

bool scrim_query_read(ScrimQueryKind kind, const ScrimData *fields, ScrimQueryScope scope,
                      ScrimArena *arena, ScrimQuery *query, ScrimError *error) {
    ScrimReading reading = {.table = SCRIM_QUERY_KINDS[kind].table, .file = scope.file};
    QueryValues values = {0};
    ScrimSettings settings;
    if (!scrim_settings_read(fields, reading, arena, &settings, error)) {
        return false;
    }
    scrim_properties_reset(reading.table, &values);
    scrim_settings_apply(settings, 0, 1, &values);
    if (kind != SCRIM_QUERY_RAYCAST &&
        !(scrim_shape_choose(&values.shape, 0, settings, false, error) &&
          scrim_shape_load(&values.shape, false, scope.assets, arena, error))) {
        return false;
    }
    query->sweep = (ScrimSweep){
        {scrim_shape_from_values(&values.shape), values.position, values.rotation},
        values.direction,
        isnan(values.distance) ? INFINITY : values.distance,
    };
    return read_filter(&values, scope.world, &query->filter, error);
}

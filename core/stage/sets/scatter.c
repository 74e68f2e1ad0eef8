// Where the copies of a scatter go.
#include "camera/crew.h"
#include "statics.h"

typedef struct ScatterValues {
    const ScrimData *positions, *rotations, *scales;
    int count, seed;
    ScrimDouble3 area;
    const ScrimData *rotation_range, *scale_range;
} ScatterValues;

static const ScrimProperty SCATTER[] = {
    SCRIM_PROPERTY(ScatterValues, positions, DATA, "One for each copy, in the scatter's own space.",
                   .unset = "at random: give `count` and `area`", .lua_type = "scrim.Vector[]"),
    SCRIM_PROPERTY(ScatterValues, count, INTEGER, "How many copies to place at random.",
                   .high = SCRIM_MAX_INSTANCES, .unset = "one for each position"),
    SCRIM_PROPERTY(ScatterValues, area, VECTOR,
                   "The size of the box that they fill, whose middle is the scatter's position.",
                   .unit = "m", .high = 1e5, .unset = "none"),
    SCRIM_PROPERTY(ScatterValues, rotations, DATA, "One for each copy.",
                   .unset = "from `rotation_range`", .lua_type = "scrim.Rotation[]"),
    SCRIM_PROPERTY(ScatterValues, scales, DATA, "One for each copy.", .unset = "from `scale_range`",
                   .lua_type = "(number|scrim.Vector)[]"),
    SCRIM_PROPERTY(ScatterValues, rotation_range, DATA,
                   "The least and the most pitch, yaw and roll of a copy, in degrees.",
                   .unset = "none", .lua_type = "scrim.Vector[]"),
    SCRIM_PROPERTY(ScatterValues, scale_range, DATA, "The least and the most scale of a copy.",
                   .unset = "1", .lua_type = "(number|scrim.Vector)[]"),
    SCRIM_PROPERTY(ScatterValues, seed, INTEGER, "Chooses all that is random.", .high = 1e9,
                   .unset = "from its name"),
    {0},
};

const ScrimKind SCRIM_SCATTER_OPTIONS = {
    "scatter", "What `stage:scatter` takes beside the fields of a prop.", SCATTER, false};

static const ScrimProperty POSITION = {.type = SCRIM_PROPERTY_VECTOR, ANYWHERE};
static const ScrimProperty ROTATION = {.type = SCRIM_PROPERTY_ROTATION, ANY_ANGLE};
static const ScrimProperty ANGLES = {.type = SCRIM_PROPERTY_VECTOR, ANY_ANGLE};
static const ScrimProperty SCALE = {.type = SCRIM_PROPERTY_SCALE, .low = -1e4, .high = 1e4};

typedef struct Range {
    ScrimValue low, high;
} Range;

static bool read_item(const ScrimProperty *form, const ScrimData *list, const char *name, int index,
                      ScrimValue *value, ScrimError *error) {
    if (list && !scrim_property_read(form, &list->items[index], NULL, NULL, value, error)) {
        scrim_error_prefix(error, "%s[%d] ", name, index + 1);
        return false;
    }
    return true;
}

static bool read_range(const ScrimProperty *form, const ScrimData *list, const char *name,
                       Range *range, ScrimError *error) {
    if (list && !scrim_data_is_list(list, 2)) {
        scrim_data_mismatch(list, "a list of two, { least, most }", error);
        scrim_error_prefix(error, "%s ", name);
        return false;
    }
    return read_item(form, list, name, 0, &range->low, error) &&
           read_item(form, list, name, 1, &range->high, error);
}

static bool check_list(const ScrimData *list, const char *name, int count, ScrimError *error) {
    if (list && !scrim_data_is_list(list, -1)) {
        scrim_data_mismatch(list, "a list", error);
        scrim_error_prefix(error, "%s ", name);
        return false;
    }
    return !list || count < 0 || list->item_count == count ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s has %d items, but there are %d copies", name,
                      list->item_count, count);
}

/// Settles the count.
static bool check_values(ScatterValues *values, const Object *object, ScrimError *error) {
    bool has_count = values->count >= 0, has_area = !isnan(values->area.x);
    if (values->positions && (has_count || has_area)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "it cannot have both positions and %s",
                          has_count ? "a count" : "an area");
    }
    if (!values->positions && !(has_count && has_area)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "it needs either positions, or a count and an area such as "
                          "{ 20, 0, 20 }");
    }
    if ((values->rotations && values->rotation_range) || (values->scales && values->scale_range)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "it cannot have both %s",
                          values->scales && values->scale_range ? "scales and scale_range"
                                                                : "rotations and rotation_range");
    }
    if (object->values.solid.collide) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "a scatter cannot collide; make static props of the copies that must");
    }
    if (!check_list(values->positions, "positions", -1, error)) {
        return false;
    }
    values->count = values->positions ? values->positions->item_count : values->count;
    return check_list(values->rotations, "rotations", values->count, error) &&
           check_list(values->scales, "scales", values->count, error);
}

/// With `is_even` the three numbers go together, so that a copy keeps its proportions.
static ScrimValue pick(const Range *range, bool is_even, uint64_t *random) {
    ScrimValue value = range->low;
    double share = 0;
    for (int axis = 0; axis < 3; axis++) {
        share = axis == 0 || !is_even ? scrim_random_next(random) : share;
        value.numbers[axis] += (range->high.numbers[axis] - value.numbers[axis]) * share;
    }
    return value;
}

static ScrimVec3 to_vector(ScrimValue value) {
    return to_floats((ScrimDouble3){value.numbers[0], value.numbers[1], value.numbers[2]});
}

static bool place_copies(const ScatterValues *values, uint64_t random, ScrimAffine *copies,
                         ScrimError *error) {
    ScrimDouble3 area = values->positions ? (ScrimDouble3){0} : values->area;
    Range box = {{.numbers = {-area.x / 2, -area.y / 2, -area.z / 2}},
                 {.numbers = {area.x / 2, area.y / 2, area.z / 2}}};
    Range turns = {0}, sizes = {{.numbers = {1, 1, 1}}, {.numbers = {1, 1, 1}}};
    if (!read_range(&ANGLES, values->rotation_range, "rotation_range", &turns, error) ||
        !read_range(&SCALE, values->scale_range, "scale_range", &sizes, error)) {
        return false;
    }
    turns.low.is_euler = true;
    for (int copy = 0; copy < values->count; copy++) {
        // Each copy draws all of its numbers, so that a new range or count moves no other copy.
        ScrimValue position = pick(&box, false, &random);
        ScrimValue rotation = pick(&turns, false, &random);
        ScrimValue scale = pick(&sizes, true, &random);
        if (!read_item(&POSITION, values->positions, "positions", copy, &position, error) ||
            !read_item(&ROTATION, values->rotations, "rotations", copy, &rotation, error) ||
            !read_item(&SCALE, values->scales, "scales", copy, &scale, error)) {
            return false;
        }
        copies[copy] =
            (ScrimAffine){scrim_basis_make(scrim_value_rotation(&rotation), to_vector(scale)),
                          to_vector(position)};
    }
    return true;
}

static bool fill(const ScatterValues *values, const Object *object, ScrimArena *arena, Still *still,
                 ScrimError *error) {
    ScrimAffine *copies = SCRIM_NEW(arena, ScrimAffine, (size_t)values->count + 1);
    uint64_t seed = values->seed < 0 ? scrim_hash_text(0, object->name)
                                     : scrim_hash_integer(0, (uint64_t)values->seed);
    if (!(copies || SCRIM_FAIL_MEMORY(error)) || !place_copies(values, seed, copies, error)) {
        return false;
    }
    ScrimBounds one = scrim_solid_bounds(object, &object->values);
    still->copies = copies;
    still->copy_count = values->count;
    still->bounds = scrim_bounds_empty();
    for (int copy = 0; copy < values->count; copy++) {
        still->bounds = scrim_bounds_merge(still->bounds, scrim_affine_bounds(copies[copy], one));
    }
    return true;
}

bool scrim_scatter_read(const ScrimData *fields, const Object *object, ScrimArena *arena,
                        Still *still, ScrimError *error) {
    const ScrimData *is_static = scrim_data_field(fields, "static");
    if (is_static && is_static->numbers[0] == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a scatter is always static");
    }
    ScrimReading reading = {.table = SCATTER, .open = true};
    ScrimArena scratch = {0};
    ScrimSettings settings;
    ScatterValues values;
    bool is_well = scrim_settings_read(fields, reading, &scratch, &settings, error);
    if (is_well) {
        scrim_properties_reset(SCATTER, &values);
        scrim_settings_apply(settings, 0, 1, &values);
        is_well =
            check_values(&values, object, error) && fill(&values, object, arena, still, error);
    }
    scrim_arena_free(&scratch);
    return is_well;
}

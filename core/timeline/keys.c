#include <scrim/timeline.h>

#include <string.h>

static const ScrimProperty TIME = {
    .name = "time", .type = SCRIM_PROPERTY_NUMBER, .unit = "s", .high = SCRIM_MAX_SECONDS};
static const ScrimProperty EASE = {
    .name = "ease", .type = SCRIM_PROPERTY_CHOICE, .choices = SCRIM_EASE_NAMES};

static bool read_part(const ScrimProperty *part, const ScrimData *data, double *number,
                      ScrimError *error) {
    ScrimValue value;
    if (!scrim_property_read(part, data, NULL, NULL, &value, error)) {
        scrim_error_prefix(error, "has %s %s that ", part == &EASE ? "an" : "a", part->name);
        return false;
    }
    *number = value.numbers[0];
    return true;
}

static bool read_timing(const ScrimData *data, double earliest, ScrimKey *key, ScrimError *error) {
    double ease = SCRIM_EASE_LINEAR;
    if (!scrim_data_is_list(data, 2) && !scrim_data_is_list(data, 3)) {
        return SCRIM_FAIL_MISMATCH(data, "{ time, value } or { time, value, ease }", error);
    }
    if (!read_part(&TIME, &data->items[0], &key->time, error) ||
        (data->item_count == 3 && !read_part(&EASE, &data->items[2], &ease, error))) {
        return false;
    }
    key->ease = (int)ease;
    return key->time >= earliest ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "is at %g s, before the key ahead of it at %g s; keys go in order of time",
                      key->time, earliest);
}

bool scrim_keys_check(const ScrimData *list, ScrimError *error) {
    bool is_table = list->type == SCRIM_DATA_KEYS || list->type == SCRIM_DATA_TABLE;
    if (!is_table || list->item_count == 0 || list->field_count > 0) {
        scrim_data_mismatch(list, "a list such as { { 0, 1 }, { 2, 5, \"smooth\" } }", error);
        scrim_error_prefix(error, "keys ");
        return false;
    }
    ScrimKey key = {0};
    for (int index = 0; index < list->item_count; index++) {
        if (!read_timing(&list->items[index], key.time, &key, error)) {
            scrim_error_prefix(error, "key %d ", index + 1);
            return false;
        }
    }
    return true;
}

/// Angles interpolate as numbers only if every key is angles. Otherwise all become quaternions,
/// each on the side of the one before.
static void unify_rotations(ScrimKey *keys, int count) {
    bool all_euler = true;
    for (int index = 0; index < count; index++) {
        all_euler = all_euler && keys[index].value.is_euler;
    }
    ScrimQuat before = SCRIM_QUAT_IDENTITY;
    for (int index = 0; !all_euler && index < count; index++) {
        ScrimQuat turn = scrim_value_rotation(&keys[index].value);
        bool flips = scrim_quat_dot(turn, before) < 0;
        before = flips ? (ScrimQuat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
        keys[index].value = scrim_value_from_rotation(before);
    }
}

static bool same_name(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool scrim_keys_read(const ScrimProperty *property, const ScrimData *list, const char *file,
                     ScrimArena *arena, ScrimKeys *keys, ScrimError *error) {
    if (!scrim_keys_check(list, error)) {
        scrim_error_prefix(error, "is wrong: ");
        return false;
    }
    ScrimKey *items = SCRIM_NEW(arena, ScrimKey, (size_t)list->item_count);
    if (!items) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; index < list->item_count; index++) {
        const ScrimData *data = &list->items[index];
        ScrimKey *key = &items[index];
        if (!read_timing(data, 0, key, error) ||
            !scrim_property_read(property, &data->items[1], file, arena, &key->value, error)) {
            scrim_error_prefix(error, "at key %d ", index + 1);
            return false;
        }
        // A focus may be pulled from one thing to another.
        if (property->type != SCRIM_PROPERTY_DISTANCE &&
            !same_name(key->value.text, items[0].value.text)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "at key %d names another thing than at key 1; keys change only "
                              "numbers, so use a second clip with a blend",
                              index + 1);
        }
    }
    if (property->type == SCRIM_PROPERTY_ROTATION) {
        unify_rotations(items, list->item_count);
    }
    *keys = (ScrimKeys){list->item_count, items};
    return true;
}

/// The last key at or before this time, or -1.
static int find_key(ScrimKeys keys, double seconds) {
    // A time that an author summed, such as 0.1 + 0.2, still falls on its tick.
    double latest = seconds + 1e-9;
    int low = 0, high = keys.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (keys.items[middle].time <= latest) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low - 1;
}

static bool is_jump(const ScrimKey *from, const ScrimKey *to) {
    return to->time == from->time || to->ease == SCRIM_EASE_STEP;
}

/// The rate of change through a key, from its two neighbours (Catmull-Rom), but not across a jump.
static double slope(ScrimKeys keys, int index, int number) {
    const ScrimKey *key = &keys.items[index];
    const ScrimKey *before = index > 0 && !is_jump(key - 1, key) ? key - 1 : key;
    const ScrimKey *after = index + 1 < keys.count && !is_jump(key, key + 1) ? key + 1 : key;
    return (after->value.numbers[number] - before->value.numbers[number]) /
           (after->time - before->time);
}

/// What a cubic Hermite curve adds to the straight line from key `index` to the next.
static double spline_bulge(ScrimKeys keys, int index, int number, double share) {
    const ScrimKey *from = &keys.items[index], *to = from + 1;
    double span = to->time - from->time;
    double change = to->value.numbers[number] - from->value.numbers[number];
    double leaving = slope(keys, index, number) * span - change;
    double arriving = slope(keys, index + 1, number) * span - change;
    return share * (1 - share) * (leaving * (1 - share) - arriving * share);
}

/// A jump falls on the nearest tick, as a clip's start does, so that one time means one tick.
static double snap_to_jump(ScrimKeys keys, double seconds) {
    int index = find_key(keys, seconds) + 1;
    if (index == 0 || index == keys.count) {
        return seconds;
    }
    const ScrimKey *next = &keys.items[index];
    bool jumps = is_jump(next - 1, next) || (index + 1 < keys.count && next[1].time == next->time);
    double tick_time = scrim_seconds_from_ticks(scrim_ticks_from_seconds(next->time));
    return jumps && tick_time <= seconds + 1e-9 ? next->time : seconds;
}

ScrimValue scrim_keys_sample(const ScrimProperty *property, ScrimKeys keys, double seconds) {
    seconds = snap_to_jump(keys, seconds);
    int index = find_key(keys, seconds);
    if (index < 0 || index == keys.count - 1) {
        return keys.items[index < 0 ? 0 : index].value;
    }
    const ScrimKey *from = &keys.items[index], *to = from + 1;
    double share = scrim_ease(to->ease, (seconds - from->time) / (to->time - from->time));
    ScrimValue value = from->value;
    bool is_quat = property->type == SCRIM_PROPERTY_ROTATION && !value.is_euler;
    if (is_quat && to->ease != SCRIM_EASE_SPLINE) {
        return scrim_value_from_rotation(scrim_quat_slerp(
            scrim_value_rotation(&value), scrim_value_rotation(&to->value), (float)share));
    }
    for (int number = 0; number < scrim_property_width(property); number++) {
        double mixed = value.numbers[number];
        mixed += (to->value.numbers[number] - mixed) * share;
        if (to->ease == SCRIM_EASE_SPLINE) {
            mixed += spline_bulge(keys, index, number, share);
        }
        value.numbers[number] = fmin(fmax(mixed, property->low), property->high);
    }
    return is_quat ? scrim_value_from_rotation(scrim_quat_normalize(scrim_value_rotation(&value)))
                   : value;
}

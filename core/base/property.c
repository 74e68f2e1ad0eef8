// Finding the rows of a table, and moving values in and out of the struct that it describes.
#include <scrim/base/property.h>

#include <string.h>

typedef struct TypeTraits {
    int width;        ///< Numbers.
    bool has_pointer; ///< Text or data follows them.
    bool is_continuous;
    const char *form;
} TypeTraits;

static const TypeTraits TRAITS[] = {
    [SCRIM_PROPERTY_BOOLEAN] = {1, false, false, "true or false"},
    [SCRIM_PROPERTY_CHOICE] = {1, false, false, "a word in quotes"},
    [SCRIM_PROPERTY_INTEGER] = {1, false, true, "a whole number"},
    [SCRIM_PROPERTY_NUMBER] = {1, false, true, "a number"},
    [SCRIM_PROPERTY_TAPER] = {2, false, true, "a number or { root = a, tip = b }"},
    [SCRIM_PROPERTY_FADE] = {2, false, false, "a number or { in_seconds, out_seconds }"},
    [SCRIM_PROPERTY_VECTOR] = {3, false, true, "a vector { x, y, z }"},
    [SCRIM_PROPERTY_DIRECTION] = {3, false, true, "a vector { x, y, z } that is not zero"},
    [SCRIM_PROPERTY_SCALE] = {3, false, true, "a number or a vector { x, y, z }"},
    [SCRIM_PROPERTY_BLUSH] = {3, false, true, "a number or { cheeks = a, ears = b, nose = c }"},
    [SCRIM_PROPERTY_COLOR] = {3, false, true, "a colour, { r, g, b } or \"#rrggbb\""},
    [SCRIM_PROPERTY_ROTATION] = {4, false, true, "{ pitch, yaw, roll } or a scrim.quat"},
    [SCRIM_PROPERTY_NAME] = {0, true, false, "a name"},
    [SCRIM_PROPERTY_TEXT] = {0, true, false, "some text in quotes"},
    [SCRIM_PROPERTY_PATH] = {0, true, false, "a file's path"},
    [SCRIM_PROPERTY_MOMENT] = {1, true, false, "seconds, a marker's name or { marker, offset }"},
    [SCRIM_PROPERTY_INDEX] = {1, true, false, "a name or an index"},
    [SCRIM_PROPERTY_POINT] = {3, true, true, "a vector, a name or { name, offset }"},
    [SCRIM_PROPERTY_DISTANCE] = {4, true, true,
                                 "metres above 0, a vector, a name or { name, offset }"},
    [SCRIM_PROPERTY_SKY] = {3, true, true, "a colour or the path of an .hdr file"},
    [SCRIM_PROPERTY_DATA] = {0, true, false, "data"},
    [SCRIM_PROPERTY_GROUP] = {0, false, false, "a table of named fields"},
    [SCRIM_PROPERTY_INLINE] = {0, false, false, NULL},
};

int scrim_property_width(const ScrimProperty *property) {
    return TRAITS[property->type].width;
}

bool scrim_property_takes_keys(const ScrimProperty *property) {
    return TRAITS[property->type].is_continuous && !property->fixed;
}

const char *scrim_property_form(const ScrimProperty *property) {
    return TRAITS[property->type].form;
}

/// The first row with this name or, with no name, the row after `*skip` others.
static ScrimSlot search(const ScrimProperty *table, const char *name, int *skip) {
    for (const ScrimProperty *row = table; row->type != SCRIM_PROPERTY_END; row++) {
        if (row->type == SCRIM_PROPERTY_INLINE) {
            ScrimSlot inner = search(row->table, name, skip);
            if (inner.property) {
                return (ScrimSlot){inner.property, row->offset + inner.offset};
            }
        } else if (name ? strcmp(row->name, name) == 0 : (*skip)-- == 0) {
            return (ScrimSlot){row, row->offset};
        }
    }
    return (ScrimSlot){0};
}

ScrimSlot scrim_properties_at(const ScrimProperty *table, int index) {
    return search(table, NULL, &index);
}

ScrimSlot scrim_properties_find(const ScrimProperty *table, const char *name) {
    int unused = 0;
    return search(table, name, &unused);
}

ScrimSlot scrim_slot_of_shorthand(ScrimSlot group) {
    ScrimSlot first = scrim_properties_at(group.property->table, 0);
    return (ScrimSlot){first.property, group.offset + first.offset};
}

void scrim_properties_offer(const ScrimProperty *table, ScrimSuggestion *suggestion) {
    const ScrimProperty *row;
    for (int index = 0; (row = scrim_properties_at(table, index).property); index++) {
        scrim_suggestion_offer(suggestion, row->name);
    }
}

ScrimQuat scrim_value_rotation(const ScrimValue *value) {
    const double *numbers = value->numbers;
    if (value->is_euler) {
        return scrim_quat_from_euler((ScrimDouble3){numbers[0], numbers[1], numbers[2]});
    }
    return (ScrimQuat){(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
}

ScrimValue scrim_value_from_rotation(ScrimQuat rotation) {
    return (ScrimValue){.numbers = {rotation.x, rotation.y, rotation.z, rotation.w}};
}

static void store(const ScrimProperty *property, void *member, const ScrimValue *value) {
    size_t size = (size_t)scrim_property_width(property) * sizeof(double);
    switch (property->type) {
    case SCRIM_PROPERTY_BOOLEAN:
        *(bool *)member = value->numbers[0] > 0;
        break;
    case SCRIM_PROPERTY_CHOICE:
    case SCRIM_PROPERTY_INTEGER:
        *(int *)member = isnan(value->numbers[0]) ? -1 : (int)lround(value->numbers[0]);
        break;
    case SCRIM_PROPERTY_ROTATION:
        *(ScrimQuat *)member = scrim_value_rotation(value);
        break;
    default:
        memcpy(member, value->numbers, size);
        if (TRAITS[property->type].has_pointer) {
            memcpy((char *)member + size, &value->text, sizeof value->text);
        }
    }
}

static ScrimValue load(const ScrimProperty *property, const void *member) {
    size_t size = (size_t)scrim_property_width(property) * sizeof(double);
    ScrimValue value = {0};
    switch (property->type) {
    case SCRIM_PROPERTY_BOOLEAN:
        value.numbers[0] = *(const bool *)member;
        break;
    case SCRIM_PROPERTY_CHOICE:
    case SCRIM_PROPERTY_INTEGER:
        value.numbers[0] = *(const int *)member;
        break;
    case SCRIM_PROPERTY_ROTATION:
        return scrim_value_from_rotation(*(const ScrimQuat *)member);
    default:
        memcpy(value.numbers, member, size);
        if (TRAITS[property->type].has_pointer) {
            memcpy(&value.text, (const char *)member + size, sizeof value.text);
        }
    }
    return value;
}

void scrim_properties_reset(const ScrimProperty *table, void *values) {
    for (const ScrimProperty *row = table; row->type != SCRIM_PROPERTY_END; row++) {
        void *member = (char *)values + row->offset;
        if (row->table) {
            for (int item = 0; item == 0 || item < row->most_items; item++) {
                scrim_properties_reset(row->table, (char *)member + item * row->item_size);
            }
            continue;
        }
        if (row->cross_fades) {
            *(ScrimPathMix *)member = (ScrimPathMix){0};
        }
        ScrimValue value = {.numbers = {[3] = 1}};
        for (int index = 0; index < 3; index++) {
            value.numbers[index] = row->unset ? NAN : row->initial[index];
        }
        store(row, member, &value);
    }
}

ScrimValue scrim_slot_load(ScrimSlot slot, const void *values) {
    const char *member = (const char *)values + slot.offset;
    ScrimValue value = load(slot.property, member);
    return isnan(value.numbers[0]) ? load(slot.property, member + slot.property->leader) : value;
}

static ScrimValue mix(const ScrimProperty *property, ScrimValue from, ScrimValue to, double share) {
    bool is_unset = isnan(from.numbers[0]) || (property->type == SCRIM_PROPERTY_INTEGER &&
                                               property->unset && from.numbers[0] == -1);
    bool same_text = from.text && to.text ? strcmp(from.text, to.text) == 0 : from.text == to.text;
    if (is_unset || !same_text) {
        return to;
    }
    if (property->type == SCRIM_PROPERTY_ROTATION) {
        return scrim_value_from_rotation(
            scrim_quat_slerp(scrim_value_rotation(&from), scrim_value_rotation(&to), (float)share));
    }
    for (int index = 0; index < scrim_property_width(property); index++) {
        to.numbers[index] = from.numbers[index] + (to.numbers[index] - from.numbers[index]) * share;
    }
    return to;
}

/// With no room left, the new path takes over the share of the faintest.
static void cross_fade(ScrimPathMix *paths, const char *path, double share) {
    int same = -1, faintest = 0;
    for (int index = 0; index < SCRIM_PATH_MIX_PARTS; index++) {
        const char *held = paths->parts[index].path;
        paths->parts[index].share *= 1 - share;
        same = held && strcmp(held, path) == 0 ? index : same;
        faintest = paths->parts[index].share < paths->parts[faintest].share ? index : faintest;
    }
    int place = same >= 0 ? same : faintest;
    paths->parts[place].path = path;
    paths->parts[place].share += share;
}

void scrim_slot_blend(ScrimSlot slot, void *values, ScrimValue value, double share) {
    const ScrimProperty *property = slot.property;
    if (property->cross_fades) {
        cross_fade((ScrimPathMix *)((char *)values + slot.offset), value.text, share);
    }
    if (share < 1 && TRAITS[property->type].is_continuous) {
        value = mix(property, scrim_slot_load(slot, values), value, share);
    }
    store(property, (char *)values + slot.offset, &value);
}

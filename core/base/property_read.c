// Turning what an author wrote into a property's value, or into the reason why not.
#include <scrim/base/exact.h>
#include <scrim/base/file.h>
#include <scrim/base/property.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each match_ function is true if the data has that form, and then fills the value.

static bool match_number(const ScrimData *data, double *number) {
    if (!data || data->type != SCRIM_DATA_NUMBER) {
        return false;
    }
    *number = data->numbers[0];
    return true;
}

static bool match_repeated(const ScrimData *data, double *numbers) {
    return match_number(data, &numbers[0]) && match_number(data, &numbers[1]) &&
           match_number(data, &numbers[2]);
}

static bool match_numbers(const ScrimData *data, int count, double *numbers) {
    bool matches = scrim_data_is_list(data, count);
    for (int index = 0; matches && index < count; index++) {
        matches = match_number(&data->items[index], &numbers[index]);
    }
    return matches;
}

static bool match_vector(const ScrimData *data, double *numbers) {
    if (data->type == SCRIM_DATA_VECTOR) {
        memcpy(numbers, data->numbers, 3 * sizeof *numbers);
        return true;
    }
    return match_numbers(data, 3, numbers);
}

static bool match_text(const ScrimData *data, ScrimValue *value) {
    if (data->type != SCRIM_DATA_TEXT || !data->text[0]) {
        return false;
    }
    value->text = data->text;
    return true;
}

static bool match_taper(const ScrimData *data, double *numbers) {
    return match_number(scrim_data_field(data, "root"), &numbers[0]) &&
           match_number(scrim_data_field(data, "tip"), &numbers[1]) && data->field_count == 2 &&
           data->item_count == 0;
}

/// A part that is left out is 0.
static bool match_blush(const ScrimData *data, double *numbers) {
    static const char *const PARTS[] = {"cheeks", "ears", "nose"};
    int count = 0;
    for (int part = 0; part < SCRIM_COUNT(PARTS); part++) {
        numbers[part] = 0;
        count += match_number(scrim_data_field(data, PARTS[part]), &numbers[part]);
    }
    return count > 0 && count == data->field_count && data->item_count == 0;
}

static bool match_color(const ScrimData *data, double *numbers) {
    if (data->type != SCRIM_DATA_TEXT) {
        return match_vector(data, numbers);
    }
    const char *text = data->text;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        return false;
    }
    unsigned long bytes = strtoul(text + 1, NULL, 16);
    for (int channel = 0; channel < 3; channel++) {
        // The sRGB curve, IEC 61966-2-1.
        double encoded = (double)(bytes >> (16 - 8 * channel) & 255) / 255;
        numbers[channel] = encoded <= 0.04045 ? encoded / 12.92
                                              : fmin(scrim_pow((encoded + 0.055) / 1.055, 2.4), 1);
    }
    return true;
}

static bool match_rotation(const ScrimData *data, ScrimValue *value) {
    if (data->type != SCRIM_DATA_QUAT) {
        value->is_euler = true;
        return match_vector(data, value->numbers);
    }
    memcpy(value->numbers, data->numbers, sizeof value->numbers);
    return true;
}

static bool match_point(const ScrimData *data, ScrimValue *value) {
    return match_text(data, value) || match_vector(data, value->numbers) ||
           (scrim_data_is_list(data, 2) && match_text(data->items, value) &&
            match_vector(data->items + 1, value->numbers));
}

static bool match_sky(const ScrimData *data, ScrimValue *value) {
    if (data->type == SCRIM_DATA_TEXT && scrim_path_has_extension(data->text, ".hdr")) {
        *value = (ScrimValue){.numbers = {1, 1, 1}, .text = data->text};
        return true;
    }
    return match_color(data, value->numbers);
}

static bool match(ScrimPropertyType type, const ScrimData *data, ScrimValue *value) {
    double *numbers = value->numbers;
    bool is_pair = scrim_data_is_list(data, 2);
    switch (type) {
    case SCRIM_PROPERTY_BOOLEAN:
        numbers[0] = data->type == SCRIM_DATA_BOOLEAN && data->numbers[0] != 0;
        return data->type == SCRIM_DATA_BOOLEAN;
    case SCRIM_PROPERTY_INTEGER:
        return match_number(data, numbers) && numbers[0] == floor(numbers[0]);
    case SCRIM_PROPERTY_NUMBER:
        return match_number(data, numbers);
    case SCRIM_PROPERTY_TAPER:
        return match_repeated(data, numbers) || match_taper(data, numbers);
    case SCRIM_PROPERTY_FADE:
        return match_repeated(data, numbers) || match_numbers(data, 2, numbers);
    case SCRIM_PROPERTY_VECTOR:
        return match_vector(data, numbers);
    case SCRIM_PROPERTY_DIRECTION:
        return match_vector(data, numbers) &&
               !(fabs(numbers[0]) + fabs(numbers[1]) + fabs(numbers[2]) < 1e-12);
    case SCRIM_PROPERTY_SCALE:
        return match_repeated(data, numbers) || match_vector(data, numbers);
    case SCRIM_PROPERTY_BLUSH:
        return match_repeated(data, numbers) || match_vector(data, numbers) ||
               match_blush(data, numbers);
    case SCRIM_PROPERTY_COLOR:
        return match_color(data, numbers);
    case SCRIM_PROPERTY_ROTATION:
        return match_rotation(data, value);
    case SCRIM_PROPERTY_MOMENT:
        return match_number(data, numbers) || match_text(data, value) ||
               (is_pair && match_text(data->items, value) &&
                match_number(data->items + 1, numbers));
    case SCRIM_PROPERTY_INDEX:
        return match_text(data, value) ||
               (match_number(data, numbers) && numbers[0] == floor(numbers[0]));
    case SCRIM_PROPERTY_POINT:
        return match_point(data, value);
    case SCRIM_PROPERTY_DISTANCE:
        return match_number(data, &numbers[3]) ? numbers[3] > 0 : match_point(data, value);
    case SCRIM_PROPERTY_SKY:
        return match_sky(data, value);
    default:
        return match_text(data, value);
    }
}

static bool check_range(const ScrimProperty *property, const ScrimData *data,
                        const ScrimValue *value, ScrimError *error) {
    // A name stands in for the number, and an offset from a marker may reach back.
    if (value->text && property->type == SCRIM_PROPERTY_INDEX) {
        return true;
    }
    bool is_offset = value->text && property->type == SCRIM_PROPERTY_MOMENT;
    double low = is_offset ? -property->high : property->low;
    for (int index = 0; index < scrim_property_width(property); index++) {
        double number = value->numbers[index];
        if (!(number >= low && number <= property->high)) {
            char wanted[128];
            snprintf(wanted, sizeof wanted, "%sfrom %.10g to %.10g%s%s",
                     data->type == SCRIM_DATA_NUMBER ? "" : "made of numbers ", low, property->high,
                     property->unit ? " " : "", property->unit ? property->unit : "");
            return SCRIM_FAIL_MISMATCH(data, wanted, error);
        }
    }
    return true;
}

static bool choose(const ScrimProperty *property, const ScrimData *data, ScrimValue *value,
                   ScrimError *error) {
    ScrimSuggestion suggestion = {.wanted = data->type == SCRIM_DATA_TEXT ? data->text : ""};
    value->numbers[0] = scrim_names_find(property->choices, suggestion.wanted);
    if (value->numbers[0] >= 0) {
        return true;
    }
    for (const char *const *choice = property->choices; *choice; choice++) {
        scrim_suggestion_offer(&suggestion, *choice);
    }
    scrim_data_mismatch(data, "one of its choices", error);
    scrim_suggestion_explain(&suggestion, "choices", error);
    return false;
}

bool scrim_property_read(const ScrimProperty *property, const ScrimData *data, const char *file,
                         ScrimArena *arena, ScrimValue *value, ScrimError *error) {
    ScrimPropertyType type = property->type;
    *value = (ScrimValue){0};
    if (type == SCRIM_PROPERTY_CHOICE) {
        return choose(property, data, value, error);
    }
    if (type == SCRIM_PROPERTY_DATA) {
        return (value->data = scrim_data_copy(data, arena)) || SCRIM_FAIL_MEMORY(error);
    }
    if (property->choices && data->type == SCRIM_DATA_TEXT &&
        scrim_names_find(property->choices, data->text) >= 0) {
        const char *word = property->choices[scrim_names_find(property->choices, data->text)];
        *value = (ScrimValue){.numbers = {1, 1, 1}, .text = word};
        return true;
    }
    if (!match(type, data, value)) {
        scrim_data_mismatch(data, scrim_property_form(property), error);
        for (const char *const *word = property->choices; word && *word; word++) {
            scrim_error_append(error, "; it may also be \"%s\"", *word);
        }
        if (scrim_data_field(data, "x") || scrim_data_field(data, "r")) {
            scrim_error_append(error, "; give the numbers as a list, with no names");
        }
        return false;
    }
    if (type != SCRIM_PROPERTY_BOOLEAN && !check_range(property, data, value, error)) {
        return false;
    }
    if (type == SCRIM_PROPERTY_ROTATION && !value->is_euler) {
        *value = scrim_value_from_rotation(scrim_quat_normalize(scrim_value_rotation(value)));
    }
    if (!value->text) {
        return true;
    }
    bool is_path = type == SCRIM_PROPERTY_PATH || type == SCRIM_PROPERTY_SKY;
    value->text = is_path ? scrim_path_beside(file, value->text, arena)
                          : scrim_arena_format(arena, "%s", value->text);
    return value->text || SCRIM_FAIL_MEMORY(error);
}

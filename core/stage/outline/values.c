// A clip's values as text.
#include "draft.h"

#include <stdio.h>
#include <string.h>

/// Room for a value's text, which is cut short at the end of it.
typedef struct Line {
    char *text;
    size_t size;
} Line;

static void append(Line line, const char *text) {
    static const char ELLIPSIS[] = "…";
    size_t length = strlen(line.text);
    if ((size_t)snprintf(line.text + length, line.size - length, "%s", text) < line.size - length) {
        return;
    }
    size_t cut = line.size - sizeof ELLIPSIS;
    while (((unsigned char)line.text[cut] & 0xC0) == 0x80) {
        cut--;
    }
    // Padded, so that the line stays full and nothing later is added to it.
    memset(line.text + cut, ' ', line.size - 1 - cut);
    memcpy(line.text + cut, ELLIPSIS, sizeof ELLIPSIS - 1);
}

static void append_data(Line line, const ScrimData *data) {
    ScrimArena scratch = {0};
    const char *text = scrim_data_format(data, &scratch);
    append(line, text ? text : "…");
    scrim_arena_free(&scratch);
}

static void append_numbers(Line line, const double *numbers, int count) {
    for (int index = 0; index < count; index++) {
        char digits[32];
        // Five digits hide the noise of blending, and adding 0 the sign of a zero.
        (void)snprintf(digits, sizeof digits, "%.5g", round(numbers[index] * 1e9) / 1e9 + 0.0);
        append(line, index > 0 ? ", " : count > 1 ? "{ " : "");
        append(line, digits);
    }
    append(line, count > 1 ? " }" : "");
}

static void append_value(Line line, const ScrimProperty *property, ScrimValue value) {
    const double *numbers = value.numbers;
    int width = value.is_euler ? 3 : scrim_property_width(property);
    if (property->type == SCRIM_PROPERTY_DATA) {
        append_data(line, value.data ? value.data : &(ScrimData){0});
    } else if (property->type == SCRIM_PROPERTY_BOOLEAN) {
        append(line, numbers[0] != 0 ? "true" : "false");
    } else if (property->type == SCRIM_PROPERTY_CHOICE && numbers[0] >= 0) {
        append_data(line, &(ScrimData){.type = SCRIM_DATA_TEXT,
                                       .text = property->choices[(int)numbers[0]]});
    } else if (value.text) {
        bool is_placed = property->type != SCRIM_PROPERTY_SKY && width >= 3 &&
                         (numbers[0] != 0 || numbers[1] != 0 || numbers[2] != 0);
        append(line, is_placed ? "{ " : "");
        append_data(line, &(ScrimData){.type = SCRIM_DATA_TEXT, .text = value.text});
        append(line, is_placed ? ", " : "");
        append_numbers(line, numbers, is_placed ? 3 : 0);
        append(line, is_placed ? " }" : "");
    } else if (property->type == SCRIM_PROPERTY_DISTANCE) {
        append_numbers(line, numbers[3] > 0 ? &numbers[3] : numbers, numbers[3] > 0 ? 1 : 3);
    } else {
        append_numbers(line, numbers, width == 2 && numbers[0] == numbers[1] ? 1 : width);
    }
}

static void append_setting(Line line, const ScrimSetting *setting) {
    if (setting->keys.count == 0) {
        append_value(line, setting->slot.property, setting->value);
        return;
    }
    append(line, "scrim.keys({ ");
    for (int index = 0; index < setting->keys.count && strlen(line.text) + 1 < line.size; index++) {
        const ScrimKey *key = &setting->keys.items[index];
        append(line, index > 0 ? ", { " : "{ ");
        append_numbers(line, &key->time, 1);
        append(line, ", ");
        append_value(line, setting->slot.property, key->value);
        append(line, " }");
    }
    append(line, " })");
}

/// Between keys that name two different things, the numbers of neither would mean anything.
static void append_sample(Line line, const ScrimSetting *setting, double seconds) {
    const ScrimProperty *property = setting->slot.property;
    const ScrimKey *keys = setting->keys.items;
    for (int index = 1; index < setting->keys.count; index++) {
        // Equal texts have one copy.
        if (keys[index - 1].time < seconds && seconds < keys[index].time &&
            keys[index - 1].value.text != keys[index].value.text) {
            append_value(line, property, keys[index - 1].value);
            append(line, " → ");
            append_value(line, property, keys[index].value);
            return;
        }
    }
    append_value(line, property, scrim_setting_value(setting, seconds));
}

bool scrim_outline_value(const ScrimOutlineClip *clip, int index, int tick,
                         ScrimOutlineValue *value) {
    const struct ScrimOutlineFields *own = clip->fields;
    if (index < 0 || index >= own->sheet->field_count) {
        return false;
    }
    const Field *field = &own->sheet->fields[index];
    const ScrimProperty *property = field->setting.slot.property;
    Line written = {value->written, sizeof value->written}, now = {value->now, sizeof value->now};
    *value = (ScrimOutlineValue){.name = field->name};
    if (field->written) {
        append_data(written, field->written);
    } else {
        append_setting(written, &field->setting);
    }
    if (field->series) {
        int repeat = later_tick(earlier_tick(tick - clip->start, clip->repeats - 1), 0);
        append_value(now, property, field->series[repeat]);
    } else if (field->setting.keys.count > 0) {
        double time = scrim_clock_read(own->clock, later_tick(tick, clip->start)).now;
        double seconds = scrim_span_age(&own->span, time) / SCRIM_TICKS_PER_SECOND;
        append_sample(now, &field->setting, seconds);
    }
    return true;
}

#include <scrim/timeline.h>

#define SECONDS .unit = "s", .high = SCRIM_MAX_SECONDS, .fixed = true

const ScrimProperty SCRIM_MOMENT_PROPERTIES[] = {
    SCRIM_PROPERTY(ScrimTiming, at, MOMENT, "When it starts on the timeline.", SECONDS),
    {0},
};

const ScrimProperty SCRIM_FADE_PROPERTIES[] = {
    SCRIM_PROPERTY(ScrimTiming, duration, NUMBER, "How long it applies before it is undone.",
                   SECONDS, .unset = "it holds for ever"),
    SCRIM_PROPERTY(ScrimTiming, hold, BOOLEAN, "Keeps its last state after its duration."),
    SCRIM_PROPERTY(ScrimTiming, blend, FADE, "Fades it over what runs beneath, inside its span.",
                   SECONDS),
    {0},
};

const ScrimProperty SCRIM_SPAN_PROPERTIES[] = {
    {.type = SCRIM_PROPERTY_INLINE, .table = SCRIM_MOMENT_PROPERTIES},
    {.type = SCRIM_PROPERTY_INLINE, .table = SCRIM_FADE_PROPERTIES},
    {0},
};

typedef struct MarkerValues {
    ScrimTiming timing;
    const char *name;
} MarkerValues;

static const ScrimProperty MARKER_PROPERTIES[] = {
    {.type = SCRIM_PROPERTY_INLINE, .table = SCRIM_MOMENT_PROPERTIES},
    SCRIM_PROPERTY(MarkerValues, name, NAME, "What `at` and `stage:seek` call it.",
                   .required = true),
    {0},
};

const ScrimKind SCRIM_MARKER_KIND = {
    .name = "marker", .documentation = "Names a moment.", .table = MARKER_PROPERTIES};

const char *scrim_clip_marker(const ScrimClip *clip) {
    return clip->kind == &SCRIM_MARKER_KIND
               ? scrim_settings_find(clip->settings, offsetof(MarkerValues, name))->value.text
               : NULL;
}

int scrim_ticks_from_seconds(double seconds) {
    return (int)lround(seconds * SCRIM_TICKS_PER_SECOND);
}

double scrim_seconds_from_ticks(int ticks) {
    return (double)ticks / SCRIM_TICKS_PER_SECOND;
}

ScrimTiming scrim_timing_from_settings(ScrimSettings settings) {
    ScrimTiming timing;
    scrim_properties_reset(SCRIM_SPAN_PROPERTIES, &timing);
    for (int index = 0; index < settings.count; index++) {
        const ScrimSetting *setting = &settings.items[index];
        if (setting->slot.offset < sizeof timing) {
            scrim_slot_blend(setting->slot, &timing, setting->value, 1);
        }
    }
    return timing;
}

// From the fields and not the settings, since an open clip's keys are read only later.
static double find_last_key(const ScrimData *data) {
    if (data->type == SCRIM_DATA_KEYS) {
        ScrimError told_when_read;
        bool is_sound = scrim_keys_check(data, &told_when_read);
        return is_sound ? data->items[data->item_count - 1].items[0].numbers[0] : 0;
    }
    double last = 0;
    for (int index = 0; data->type == SCRIM_DATA_TABLE && index < data->field_count; index++) {
        last = fmax(last, find_last_key(&data->fields[index]));
    }
    for (int index = 0; data->type == SCRIM_DATA_TABLE && index < data->item_count; index++) {
        last = fmax(last, find_last_key(&data->items[index]));
    }
    return last;
}

const ScrimClip *scrim_clip_make(const ScrimKind *kind, const ScrimData *fields, ScrimSource source,
                                 ScrimArena *arena, ScrimError *error) {
    ScrimReading reading = {kind->table, SCRIM_PURPOSE_CLIP, source.file, NULL, kind->open};
    ScrimClip clip = {.kind = kind, .source = source};
    if (!scrim_settings_read(fields, reading, arena, &clip.settings, error)) {
        return NULL;
    }
    clip.timing = scrim_timing_from_settings(clip.settings);
    clip.last_key = find_last_key(fields);
    clip.fields = scrim_data_copy(fields, arena);
    const ScrimClip *made = clip.fields ? scrim_arena_copy(arena, &clip, 1, sizeof clip) : NULL;
    if (!made) {
        (void)SCRIM_FAIL_MEMORY(error);
    }
    return made;
}

ScrimSpan scrim_span_make(const ScrimTiming *timing, double start_seconds) {
    bool ends = !isnan(timing->duration);
    ScrimSpan span = {
        .start = scrim_ticks_from_seconds(start_seconds),
        .end = ends ? scrim_ticks_from_seconds(start_seconds + timing->duration) : SCRIM_NEVER,
        .hold = timing->hold || !ends,
        .blending = {timing->blend.first * SCRIM_TICKS_PER_SECOND,
                     timing->blend.second * SCRIM_TICKS_PER_SECOND},
    };
    // What is held must not go on changing, so its fade is over by its end.
    if (span.hold) {
        span.blending.first = fmin(span.blending.first, span.end - span.start);
    }
    return span;
}

ScrimSpan scrim_span_shifted(ScrimSpan span, int ticks) {
    span.start += ticks;
    span.end += span.end == SCRIM_NEVER ? 0 : ticks;
    return span;
}

bool scrim_span_applies(const ScrimSpan *span, double tick) {
    return tick >= span->start && (span->hold || tick < span->end);
}

double scrim_span_weight(const ScrimSpan *span, double tick) {
    double weight = 1;
    if (span->blending.first > 0) {
        weight = fmin(weight, (tick - span->start) / span->blending.first);
    }
    if (span->blending.second > 0 && !span->hold) {
        weight = fmin(weight, (span->end - tick) / span->blending.second);
    }
    return fmax(weight, 0);
}

double scrim_span_age(const ScrimSpan *span, double tick) {
    return fmax(fmin(tick, span->end) - span->start, 0);
}

#include <scrim/timeline.h>

#include <stdlib.h>
#include <string.h>

typedef struct TimelineValues {
    double duration;
} TimelineValues;

static const ScrimProperty TIMELINE_PROPERTIES[] = {
    SCRIM_PROPERTY(TimelineValues, duration, NUMBER, "How long it lasts. No clip starts later.",
                   .unit = "s", .high = SCRIM_MAX_SECONDS, .fixed = true,
                   .unset = "until its last clip, key or unlooped animation ends"),
    {0},
};

const ScrimKind SCRIM_TIMELINE_KIND = {
    .name = "timeline", .documentation = "A list of clips.", .table = TIMELINE_PROPERTIES};

typedef struct Marker {
    const char *name;
    const ScrimClip *clip;
    int order;
} Marker;

/// In the order of their names.
typedef struct Markers {
    Marker *items;
    int count;
} Markers;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Marker *)a)->name, ((const Marker *)b)->name);
}

static bool fail_at(const ScrimClip *clip, ScrimError *error) {
    scrim_error_locate(error, clip->source);
    return false;
}

static bool gather_markers(const ScrimClip *const *clips, int clip_count, Markers *markers,
                           ScrimError *error) {
    for (int index = 0; index < clip_count; index++) {
        const char *name = scrim_clip_marker(clips[index]);
        if (name) {
            markers->items[markers->count++] = (Marker){name, clips[index], index};
        }
    }
    qsort(markers->items, (size_t)markers->count, sizeof(Marker), compare_names);
    for (int index = 1; index < markers->count; index++) {
        const Marker *a = &markers->items[index - 1], *b = &markers->items[index];
        if (compare_names(a, b) == 0) {
            scrim_error_set(error, SCRIM_ERROR_NAME, "this timeline already has a marker \"%s\"",
                            a->name);
            return fail_at((a->order > b->order ? a : b)->clip, error);
        }
    }
    return true;
}

static bool fail_unknown_marker(const ScrimClip *clip, Markers markers, ScrimError *error) {
    ScrimSuggestion suggestion = {.wanted = clip->timing.at.name};
    for (int index = 0; index < markers.count; index++) {
        scrim_suggestion_offer(&suggestion, markers.items[index].name);
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "this timeline has no marker \"%s\"",
                    suggestion.wanted);
    scrim_suggestion_explain(&suggestion, "markers", error);
    return fail_at(clip, error);
}

/// Follows `at` from marker to marker, down to one that is a plain time.
static bool find_start(const ScrimClip *clip, Markers markers, double *seconds, ScrimError *error) {
    const ScrimClip *link = clip;
    *seconds = link->timing.at.number;
    for (int hops = 0; link->timing.at.name; hops++) {
        const Marker wanted = {.name = link->timing.at.name};
        const Marker *marker =
            bsearch(&wanted, markers.items, (size_t)markers.count, sizeof wanted, compare_names);
        if (!marker) {
            return fail_unknown_marker(link, markers, error);
        }
        if (hops == markers.count) {
            scrim_error_set(error, SCRIM_ERROR_VALUE,
                            "the marker \"%s\" is timed from itself; give it a time in seconds",
                            marker->name);
            return fail_at(marker->clip, error);
        }
        link = marker->clip;
        *seconds += link->timing.at.number;
    }
    if (*seconds < -1e-9 || *seconds > SCRIM_MAX_SECONDS) {
        scrim_error_set(error, SCRIM_ERROR_VALUE, "at comes to %g s, and must be from 0 to %g s",
                        *seconds, SCRIM_MAX_SECONDS);
        return fail_at(clip, error);
    }
    return true;
}

static int compare_entries(const void *first, const void *second) {
    const ScrimEntry *a = first, *b = second;
    return a->span.start != b->span.start ? a->span.start - b->span.start : a->order - b->order;
}

static int last_tick(const ScrimEntry *entry) {
    return entry->span.end != SCRIM_NEVER
               ? entry->span.end
               : entry->span.start + scrim_ticks_from_seconds(entry->clip->last_key);
}

static bool count_clip(ScrimTimeline *timeline, const ScrimClip *clip, ScrimError *error) {
    const ScrimTimeline *inner = clip->nesting ? clip->nesting->timeline : NULL;
    timeline->clip_count += 1 + (inner ? inner->clip_count : 0);
    if (inner && inner->depth >= timeline->depth) {
        timeline->depth = inner->depth + 1;
    }
    if (timeline->depth > SCRIM_DEEPEST_TIMELINE) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "timelines can be nested at most %d deep",
                          SCRIM_DEEPEST_TIMELINE);
    }
    return timeline->clip_count <= SCRIM_MOST_CLIPS ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                      "a timeline can have at most %d clips, with those of the timelines within it",
                      SCRIM_MOST_CLIPS);
}

static bool place_clips(const ScrimClip *const *clips, int clip_count, ScrimArena *arena,
                        ScrimTimeline *timeline, ScrimError *error) {
    ScrimEntry *entries = SCRIM_NEW(arena, ScrimEntry, (size_t)clip_count);
    Markers markers = {SCRIM_NEW(arena, Marker, (size_t)clip_count), 0};
    if (!entries || !markers.items) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!gather_markers(clips, clip_count, &markers, error)) {
        return false;
    }
    for (int index = 0; index < clip_count; index++) {
        double start;
        if (!count_clip(timeline, clips[index], error)) {
            return fail_at(clips[index], error);
        }
        if (!find_start(clips[index], markers, &start, error)) {
            return false;
        }
        ScrimSpan span = scrim_span_make(&clips[index]->timing, start);
        entries[index] = (ScrimEntry){clips[index], span, index};
        int last = last_tick(&entries[index]);
        timeline->length = last > timeline->length ? last : timeline->length;
    }
    qsort(entries, (size_t)clip_count, sizeof *entries, compare_entries);
    timeline->entries = entries;
    timeline->entry_count = clip_count;
    return true;
}

const ScrimTimeline *scrim_timeline_make(const ScrimClip *const *clips, int clip_count,
                                         const ScrimData *fields, ScrimSource source,
                                         ScrimArena *arena, ScrimError *error) {
    TimelineValues values;
    if (!scrim_settings_fill(fields, TIMELINE_PROPERTIES, source.file, arena, &values, error)) {
        scrim_error_prefix(error, "timeline: ");
        scrim_error_locate(error, source);
        return NULL;
    }
    ScrimTimeline *timeline = SCRIM_NEW(arena, ScrimTimeline, 1);
    if (!(timeline || SCRIM_FAIL_MEMORY(error)) ||
        !place_clips(clips, clip_count, arena, timeline, error)) {
        return NULL;
    }
    if (!isnan(values.duration)) {
        timeline->has_own_length = true;
        timeline->length = scrim_ticks_from_seconds(values.duration);
    }
    return timeline;
}

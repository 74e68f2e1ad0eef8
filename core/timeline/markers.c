// Finding a marker in a timeline, or in those that it holds.
#include <scrim/timeline.h>

#include <string.h>

/// Where the first marker of this name from `from` on lies, or infinity.
static double find_from(const ScrimTimeline *timeline, double from, ScrimSuggestion *name) {
    double nested = INFINITY;
    for (int index = 0; index < timeline->entry_count; index++) {
        const ScrimEntry *entry = &timeline->entries[index];
        const char *marker = scrim_clip_marker(entry->clip);
        const ScrimNesting *nesting = entry->clip->nesting;
        if (marker && entry->span.start >= from) {
            if (strcmp(marker, name->wanted) == 0) {
                return entry->span.start;
            }
            scrim_suggestion_offer(name, marker);
        } else if (nesting) {
            double played = find_from(nesting->timeline, nesting->offset, name) - nesting->offset;
            double tick = entry->span.start + scrim_speed_age(&nesting->speed, played);
            nested = tick >= from && tick <= entry->span.end ? fmin(nested, tick) : nested;
        }
    }
    return nested;
}

bool scrim_timeline_find_marker(const ScrimTimeline *timeline, const char *name, double *tick,
                                ScrimError *error) {
    ScrimSuggestion suggestion = {.wanted = name};
    *tick = find_from(timeline, 0, &suggestion);
    if (isinf(*tick)) {
        scrim_error_set(error, SCRIM_ERROR_NAME, "this timeline has no marker \"%s\"", name);
        scrim_suggestion_explain(&suggestion, "markers", error);
    }
    return !isinf(*tick);
}

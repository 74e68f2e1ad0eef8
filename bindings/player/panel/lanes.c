#include "lanes.h"

#include <stdlib.h>
#include <string.h>

void scrim_lanes_free(Lanes *lanes) {
    scrim_free(lanes->items.items);
    scrim_free(lanes->levels.items);
    scrim_free(lanes->folded.items);
}

int scrim_track_object_length(const ScrimOutlineTrack *track) {
    return (int)strcspn(track->target, "/");
}

static uint64_t digest_object(const ScrimOutlineTrack *track) {
    return scrim_hash_bytes(0, track->target, (size_t)scrim_track_object_length(track));
}

/// Gives each clip the first row that is free, and so uses as few as can be. Gives their number.
static int stack(Lanes *lanes, const ScrimOutline *outline, const ScrimOutlineTrack *track) {
    int free_from[MOST_STACKED] = {0}, count = 1;
    for (int index = track->first_clip; index < track->first_clip + track->clip_count; index++) {
        const ScrimOutlineClip *clip = &outline->clips[index];
        int level = 0;
        for (int other = 1; other < MOST_STACKED && free_from[level] > clip->start; other++) {
            level = free_from[other] < free_from[level] ? other : level;
        }
        int end = clip->hidden > clip->start ? clip->hidden : clip->start + 1;
        free_from[level] = end;
        lanes->levels.items[index] = (uint8_t)level;
        count = level < count ? count : level + 1;
    }
    return count;
}

static int find_folded(const Lanes *lanes, uint64_t object) {
    for (int index = 0; index < lanes->folded.count; index++) {
        if (lanes->folded.items[index] == object) {
            return index;
        }
    }
    return -1;
}

static void add_lane(Lanes *lanes, Lane lane) {
    lane.row = lanes->row_count;
    lanes->row_count += lane.row_count;
    lanes->items.items[lanes->items.count++] = lane;
}

/// There is room for a heading and a lane for each track.
static void arrange(Lanes *lanes, const ScrimOutline *outline) {
    for (int first = 0, end = 0; first < outline->track_count; first = end) {
        uint64_t object = digest_object(&outline->tracks[first]);
        while (end < outline->track_count && digest_object(&outline->tracks[end]) == object) {
            end++;
        }
        bool is_folded = find_folded(lanes, object) >= 0;
        add_lane(lanes, (Lane){true, is_folded, first, end - first, .row_count = 1});
        for (int track = first; !is_folded && track < end; track++) {
            add_lane(lanes, (Lane){.track = track,
                                   .track_count = 1,
                                   .row_count = stack(lanes, outline, &outline->tracks[track])});
        }
    }
}

static void clear(Lanes *lanes) {
    lanes->items.count = lanes->row_count = 0;
    lanes->version++;
}

static uint64_t digest_track(const ScrimOutlineTrack *track) {
    return scrim_hash_text(track->kind, track->target);
}

static Selection describe(const ScrimOutline *outline, int index) {
    const ScrimOutlineClip *clip = &outline->clips[index];
    return (Selection){.clip = index,
                       .is_made = true,
                       .track = digest_track(&outline->tracks[clip->track]),
                       .file = scrim_hash_text(0, clip->source.file ? clip->source.file : ""),
                       .name = scrim_hash_text(0, clip->name),
                       .line = clip->source.line,
                       .start = clip->start};
}

/// An edit may change a clip's time, its name or its line, but seldom two of them. Among the clips
/// of its track and file, it is the one that has kept most, and then the nearest.
static void find_selection(Lanes *lanes, const ScrimOutline *outline) {
    Selection was = lanes->selection;
    double best = 1;
    for (int track = 0; was.is_made && track < outline->track_count; track++) {
        const ScrimOutlineTrack *own = &outline->tracks[track];
        int count = digest_track(own) == was.track ? own->clip_count : 0;
        for (int index = own->first_clip; index < own->first_clip + count; index++) {
            Selection now = describe(outline, index);
            double likeness = 1.25 * (now.name == was.name) + (now.line == was.line) +
                              (now.start == was.start) - 1e-8 * abs(now.start - was.start);
            if (now.file == was.file && likeness > best) {
                best = likeness;
                lanes->selection = now;
            }
        }
    }
}

bool scrim_lanes_update(Lanes *lanes, const ScrimOutline *outline) {
    if (lanes->version > 0 && lanes->outline_id == (outline ? outline->id : 0)) {
        return true;
    }
    clear(lanes);
    lanes->outline_id = 0;
    lanes->selection.clip = -1;
    if (!outline) {
        return true;
    }
    if (!SCRIM_RESERVE(lanes->items, 2 * outline->track_count + 1) ||
        !SCRIM_RESERVE(lanes->levels, outline->clip_count + 1)) {
        return false;
    }
    lanes->outline_id = outline->id;
    arrange(lanes, outline);
    find_selection(lanes, outline);
    return true;
}

void scrim_lanes_fold(Lanes *lanes, const ScrimOutline *outline, const Lane *heading) {
    uint64_t object = digest_object(&outline->tracks[heading->track]);
    int index = find_folded(lanes, object);
    if (index >= 0) {
        lanes->folded.items[index] = lanes->folded.items[--lanes->folded.count];
    } else if (!SCRIM_PUSH(lanes->folded, object)) {
        return;
    }
    clear(lanes);
    arrange(lanes, outline);
}

void scrim_lanes_select(Lanes *lanes, const ScrimOutline *outline, int clip) {
    lanes->selection = clip < 0 ? (Selection){.clip = -1} : describe(outline, clip);
}

const ScrimOutlineClip *scrim_lanes_selected(const Lanes *lanes, const ScrimOutline *outline) {
    bool is_there = outline && outline->id == lanes->outline_id && lanes->selection.clip >= 0;
    return is_there ? &outline->clips[lanes->selection.clip] : NULL;
}

int scrim_lanes_at(const Lanes *lanes, int row) {
    if (row < 0 || row >= lanes->row_count) {
        return -1;
    }
    int low = 0, high = lanes->items.count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(lanes->items.items[middle].row <= row ? &low : &high) = middle;
    }
    return low;
}

int scrim_lanes_row_of(const Lanes *lanes, const ScrimOutline *outline, int clip) {
    for (int index = 0; index < lanes->items.count; index++) {
        const Lane *lane = &lanes->items.items[index];
        if (!lane->is_heading && lane->track == outline->clips[clip].track) {
            return lane->row + lanes->levels.items[clip];
        }
    }
    return -1;
}

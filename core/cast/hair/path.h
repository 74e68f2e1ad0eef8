/// A line that lies on the body, with the way out from the body at each of its points.
#ifndef SCRIM_CAST_HAIR_PATH_H
#define SCRIM_CAST_HAIR_PATH_H

#include <scrim/base.h>

enum { PATH_MOST_PLACES = 96 };

typedef struct PathPlace {
    ScrimVec3 point, outward;
} PathPlace;

/// A zeroed one is empty.
typedef struct Path {
    int count;
    PathPlace places[PATH_MOST_PLACES];
} Path;

/// The caller sees to it that there is room.
static inline void scrim_path_add(Path *path, ScrimVec3 point, ScrimVec3 outward) {
    path->places[path->count++] = (PathPlace){point, outward};
}

float scrim_path_length(const Path *path);
/// The place that is this far along a path of two or more.
PathPlace scrim_path_at(const Path *path, float distance);
/// Writes points that divide it evenly, from end to end.
void scrim_path_divide(const Path *path, int count, ScrimVec3 *points);
/// Slides its places along it, until they are evenly spaced.
void scrim_path_even_out(Path *path);
/// Rounds its corners, from the place of this index on. Its end stays where it is.
void scrim_path_smooth(Path *path, int first, int passes);

/// Lifts it across its hollows, and lowers it nowhere.
void scrim_path_bridge(Path *path, int passes);

/// From 0 to 1 as a value goes from `low` to `high`, starting and stopping gently.
static inline float scrim_ramp(float low, float high, float value) {
    float share = scrim_clamp((value - low) / (high - low), 0, 1);
    return share * share * (3 - 2 * share);
}

#endif

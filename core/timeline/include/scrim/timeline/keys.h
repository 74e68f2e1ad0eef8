/// Values that change over time.
#ifndef SCRIM_TIMELINE_KEYS_H
#define SCRIM_TIMELINE_KEYS_H

#include <scrim/base.h>

/// The longest span that an author can write, in seconds.
#define SCRIM_MAX_SECONDS 86400.0

/// An ease is an index among these. Ends with NULL.
extern const char *const SCRIM_EASE_NAMES[];
enum { SCRIM_EASE_LINEAR, SCRIM_EASE_STEP, SCRIM_EASE_SMOOTH, SCRIM_EASE_SPLINE };

/// How far a value has come when this share of the time has passed. It may overshoot. A spline's
/// shape comes from its neighbouring keys, so here it is linear.
double scrim_ease(int ease, double share);

typedef struct ScrimKey {
    double time;
    ScrimValue value;
    int ease; ///< Of the way into this key.
} ScrimKey;

typedef struct ScrimKeys {
    int count;
    const ScrimKey *items;
} ScrimKeys;

/// Checks all of a list of `{ time, value, ease }` but its values, which depend on the property.
bool scrim_keys_check(const ScrimData *list, ScrimError *error);

/// As scrim_property_read, for such a list.
bool scrim_keys_read(const ScrimProperty *property, const ScrimData *list, const char *file,
                     ScrimArena *arena, ScrimKeys *keys, ScrimError *error);

/// The first and last values hold outside the keys. An overshoot stays in the property's range.
ScrimValue scrim_keys_sample(const ScrimProperty *property, ScrimKeys keys, double seconds);

#endif

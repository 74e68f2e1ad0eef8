/// An author's fields, checked once against a property table and then applied on any tick.
#ifndef SCRIM_TIMELINE_SETTINGS_H
#define SCRIM_TIMELINE_SETTINGS_H

#include <scrim/timeline/keys.h>

typedef struct ScrimSetting {
    ScrimSlot slot;
    ScrimValue value; ///< With keys, the first of their values.
    ScrimKeys keys;   ///< Or none.
} ScrimSetting;

typedef struct ScrimSettings {
    int count;
    const ScrimSetting *items;
} ScrimSettings;

typedef enum ScrimPurpose {
    SCRIM_PURPOSE_MAKE,   ///< The fields of a new object: no keys.
    SCRIM_PURPOSE_CLIP,   ///< The fields of a new clip.
    SCRIM_PURPOSE_CHANGE, ///< Changes to an object: none is required, and none may be fixed.
} ScrimPurpose;

typedef struct ScrimReading {
    const ScrimProperty *table;
    ScrimPurpose purpose;
    const char *file; ///< Where they were written. Paths are relative to it.
    /// Fields of this table, which may be NULL, belong to another reading and are passed over.
    const ScrimProperty *others;
    bool open; ///< So are all unknown fields.
} ScrimReading;

/// The settings keep nothing of `fields`, which is a table or nil. An error names the field.
bool scrim_settings_read(const ScrimData *fields, ScrimReading reading, ScrimArena *arena,
                         ScrimSettings *settings, ScrimError *error);

/// Moves each member of `values` that they set by `weight` of the way to its value at this time.
void scrim_settings_apply(ScrimSettings settings, double seconds, double weight, void *values);

/// Reads fields that take no keys straight into `values`, over their defaults.
bool scrim_settings_fill(const ScrimData *fields, const ScrimProperty *table, const char *file,
                         ScrimArena *arena, void *values, ScrimError *error);

/// The setting of the member at this offset, or NULL.
const ScrimSetting *scrim_settings_find(ScrimSettings settings, size_t offset);

ScrimValue scrim_setting_value(const ScrimSetting *setting, double seconds);

#endif

/// Everything that a script has done, as commands stamped with their ticks, and the records that
/// they refer to. It only grows, and any number of scenes can replay it.
#ifndef SCRIM_STAGE_JOURNAL_H
#define SCRIM_STAGE_JOURNAL_H

#include "cut.h"
#include "look/material_changes.h"
#include "sequence/clock.h"
#include "values.h"

enum { STAGE_OBJECT = 0, NO_PLAYBACK = -1 };

/// What an object or a cue is to a stage that plays another version of the script.
typedef struct Hallmark {
    uint64_t key;    ///< Tells it from the others. Of cues, only winds and colliders have one.
    uint64_t digest; ///< Of the files that it has read, and of a cue's constant values.
} Hallmark;

typedef struct Object {
    Hallmark mark;
    ScrimObjectKind kind;
    const char *name;
    ScrimSource source;
    ObjectValues values; ///< As it was made, beneath all clips.
    MaterialChanges materials;
    ScrimHandle parent;
    const ScrimModelAsset *asset; ///< Or NULL.
    const Cut *cut;               ///< Or NULL.
    const ScrimMesh *facets;      ///< To draw a prop that is made of points; or NULL.
    const struct Still *still;    ///< If it is static; or NULL.
    int static_load; ///< How many static props hang from it, as of the last tick visited.
    bool has_carried_static;
    Skin *skin;            ///< Or NULL.
    const ScrimBody *body; ///< The last that was fitted to an actor, for the next cloth to share.
    bool has_chains;       ///< Some time or other.
    uint64_t rig;          ///< A digest of how its bones have become cloth, and ceased to be.
    struct Trail *trail;   ///< Of its root motion, or NULL.
    int namesake;          ///< The last object before it to have this name, or -1.
    int made_tick;
    int removal; ///< The command that removes it, or SCRIM_NEVER.
    /// Where it and its bones were then, for the shots that still look at them.
    ScrimPlace final_place;
    const ScrimAffine *final_bones;
} Object;

/// One use of a clip, with its names resolved. A `:set` and a pushed preset are cues with no clip.
/// A cue lies over those with lower numbers.
typedef struct Cue {
    ScrimClipKind kind;
    int playback; ///< Or NO_PLAYBACK.
    const ScrimClip *clip;
    ScrimSource source;
    ScrimSettings settings;    ///< Of ClipValues; but a bound `set` has its target's.
    MaterialChanges materials; ///< Of a `set`.
    const Clock *clock;        ///< Of its timeline, or NULL for the stage's own.
    ScrimSpan span;            ///< On that clock.
    int started;               ///< The stage's tick on which it started.
    bool is_late;              ///< A jump or an offset passed over its start.
    Legs *pace;                ///< Its time under `time_scale`, if its kind is slowed; or NULL.
    const Origin *set_in;      ///< Or NULL.
    int footprints;            ///< How many its target's trail had when it started.
    ScrimHandle origin;        ///< In whose space its timeline is set, or nothing.
    ScrimHandle target;        ///< What it changes or lights, or nothing.
    ScrimHandle parent;        ///< What a `set`, an `attach` or a shot names as one, or nothing.
    bool is_bound;
    Hallmark mark;
    union {
        int teleport; ///< 1, 0, or -1 to guess.
        CueAnimation animation;
        CueBend bend;
        Origin *inner_origin; ///< Of a `timeline` that names one.
        Placing *placing;
        CueShot shot;
        CueForce force;
        CueHold hold;
        CueClothPose cloth_pose;
        CueDialogue dialogue;
    };
} Cue;

typedef enum CommandType {
    COMMAND_MAKE,
    COMMAND_REMOVE,
    COMMAND_START,
    COMMAND_RELEASE
} CommandType;

typedef struct Command {
    CommandType type;
    int tick;
    int subject; ///< An object or a cue.
    int fade;    ///< The ticks over which a released cue lets go.
} Command;

typedef SCRIM_ARRAY(int) Numbers;

typedef struct Journal {
    ScrimArena arena;
    SCRIM_ARRAY(Command) commands;
    SCRIM_ARRAY(Object *) objects;
    SCRIM_ARRAY(Cue) cues;
    SCRIM_ARRAY(ScrimEvent) events, markers;
    Numbers colliders, skins; ///< The objects that queries meet, and those that only cloth does.
    Numbers awake;            ///< In order: all objects but the static props that sleep.
    int instance_count;       ///< Of all static props, removed or not.
    int *names;               ///< A hash table of the newest object of each name; -1 where empty.
    int name_capacity;
    struct Trail *trails; ///< The first of a list.
    Legs scaled_time;     ///< The stage's ticks under `time_scale`.
} Journal;

static inline bool scrim_object_collides(const Object *object) {
    return (object->kind == SCRIM_OBJECT_COLLIDER && !object->skin) ||
           (object->kind == SCRIM_OBJECT_PROP && object->values.solid.collide);
}

void scrim_journal_free(Journal *journal);

/// Fails once a script has done more than a journal may hold.
bool scrim_journal_check_size(const Journal *journal, ScrimError *error);

/// Keeps a copy of the object as the last of the list. It exists once a command has made it.
bool scrim_journal_add_object(Journal *journal, const Object *object, ScrimError *error);

/// Adds a static prop to those that are awake, for good. False if memory runs out.
bool scrim_journal_wake(Journal *journal, int object);
/// The first object after this one that is awake, or else the number of objects.
int scrim_journal_next_awake(const Journal *journal, int object);

/// The newest object with this name, which need not end in a zero byte; or -1.
int scrim_journal_find(const Journal *journal, const char *name, size_t length);

/// The object in whose list of cues a scene keeps this one.
int scrim_cue_holder(const Cue *cue);

/// Whether it is a `move` or an `attach`, which is never undone.
static inline bool scrim_cue_stays(const Cue *cue) {
    return cue->kind == SCRIM_CLIP_MOVE || cue->kind == SCRIM_CLIP_ATTACH;
}

/// Whether this is the first tick of the cue.
static inline bool scrim_cue_starts(const Cue *cue, int tick) {
    return cue->started == tick;
}

/// The cue's own time on this tick. It stops at the end of its duration.
double scrim_cue_seconds(const Cue *cue, int tick);

/// The same under `time_scale`, for a kind whose rules say that it is slowed.
double scrim_cue_scaled_seconds(const Cue *cue, int tick);

/// The cue's own time as a tick begins and as it ends. The two are equal in a pause, and a jump
/// lies wherever one tick's `to` is not the next one's `from`. In a nested timeline the first
/// `from` may be up to half a tick below 0.
typedef struct CueStep {
    double from, to;
} CueStep;

CueStep scrim_cue_step(const Cue *cue, int tick);

/// A space that a cue names; or its origin, if it names none or the stage.
static inline ScrimHandle scrim_cue_space_or_origin(const Cue *cue, ScrimHandle space) {
    return space.object > STAGE_OBJECT ? space : cue->origin;
}

/// Whether its span and those of the timelines around it hold this tick. It may have been released.
bool scrim_cue_applies(const Cue *cue, int tick);
/// Its weight if nothing ever faded out, for a cue that stays.
double scrim_cue_weight_in(const Cue *cue, int tick);

/// The values of any cue but a `set`, at a time of its own.
ClipValues scrim_cue_values_at(const Cue *cue, double seconds);
/// The same on a tick.
ClipValues scrim_cue_values(const Cue *cue, int tick);

#endif

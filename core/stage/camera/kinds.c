// The fields of `shot` and `shake`, and what they name.
#include "clip_rules.h"

static const ScrimProperty SHOT_OWN[] = {
    SCRIM_PROPERTY(ShotValues, position, POINT, "Where the camera is.", ANYWHERE,
                   .unset = "at its parent, or where the default camera is"),
    SCRIM_PROPERTY(ShotValues, look_at, POINT, "What is in the middle of the picture.", ANYWHERE,
                   .unset = "along its parent's -Z, or the middle of the stage's contents"),
    SCRIM_PROPERTY(ShotValues, parent, NAME, "The object or bone in whose space its vectors lie.",
                   .unset = "the stage"),
    SCRIM_PROPERTY(ShotValues, lens, NUMBER, "The focal length, on a frame 36 mm wide.",
                   .unit = "mm", .low = 1, .high = 5000, .initial = {35}),
    SCRIM_PROPERTY(ShotValues, roll, NUMBER, "Turns the camera anticlockwise, as seen from behind.",
                   ANY_ANGLE),
    SCRIM_PROPERTY(ShotValues, damping, NUMBER,
                   "How far the camera trails its `position` and `look_at`, which smooths them.",
                   .unit = "s", .high = MOST_DAMPING),
    SCRIM_PROPERTY(ShotValues, aperture, NUMBER,
                   "The f-number. The lower it is, the more is out of focus.", .low = 0.1,
                   .high = 1000, .unset = "all is sharp"),
    SCRIM_PROPERTY(ShotValues, focus, DISTANCE,
                   "What is sharp: metres ahead, or a point. Each key may be either.", ANYWHERE,
                   .unset = "`look_at`"),
    SCRIM_PROPERTY(ShotValues, shutter, NUMBER,
                   "How long it is open, where 360 is a whole frame. At 0 no motion is blurred.",
                   .unit = "degrees", .high = WHOLE_SHUTTER, .initial = {USUAL_SHUTTER}),
    {0},
};

static const ScrimProperty SHOT[] = {
    INLINE_AT(ClipValues, shot, SHOT_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty SHAKE_OWN[] = {
    SCRIM_PROPERTY(ShakeValues, amplitude, NUMBER, "The most that it pans or tilts either way.",
                   .unit = "degrees", .high = 90, .initial = {1}),
    SCRIM_PROPERTY(ShakeValues, frequency, NUMBER,
                   "About 0.5 for a camera in the hand, and 12 for an impact.", .unit = "Hz",
                   .high = SCRIM_TICKS_PER_SECOND / 2.0, .initial = {1}),
    SCRIM_PROPERTY(ShakeValues, seed, INTEGER, "Each gives another shake.", .high = INT_MAX,
                   .fixed = true),
    {0},
};

static const ScrimProperty SHAKE[] = {
    INLINE_AT(ClipValues, shake, SHAKE_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimSetting *focus_of(const Cue *cue) {
    return scrim_settings_find(cue->settings, offsetof(ClipValues, shot.focus));
}

/// With no `found` it only checks that they are there.
static bool find_focus(const Scene *scene, const ScrimSetting *focus, ScrimHandle *found,
                       ScrimError *error) {
    for (int key = 0; key == 0 || key < focus->keys.count; key++) {
        const char *name = key == 0 ? focus->value.text : focus->keys.items[key].value.text;
        ScrimHandle handle = SCRIM_HANDLE_NONE;
        if (!scrim_find_named(scene, name, PREFER_BONE, &handle, error)) {
            return false;
        }
        if (found) {
            found[key] = handle;
        }
    }
    return true;
}

static bool find_shot(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    ShotValues shot = scrim_cue_values(cue, scene->tick).shot;
    cue->shot = (CueShot){SCRIM_HANDLE_NONE, SCRIM_HANDLE_NONE, NULL};
    return scrim_find_named(scene, shot.position.name, PREFER_BONE, &cue->shot.position, error) &&
           scrim_find_named(scene, shot.look_at.name, PREFER_BONE, &cue->shot.look_at, error) &&
           (!focus_of(cue) || find_focus(scene, focus_of(cue), NULL, error));
}

static bool bind_shot(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    const ScrimSetting *focus = focus_of(cue);
    if (!focus) {
        return true;
    }
    size_t count = focus->keys.count > 0 ? (size_t)focus->keys.count : 1;
    ScrimHandle *found = SCRIM_NEW(&stage->journal.arena, ScrimHandle, count);
    cue->shot.focus = found;
    return found ? find_focus(&stage->scene, focus, found, error) : SCRIM_FAIL_MEMORY(error);
}

static bool replaces_all(const Scene *scene, const Cue *upper, const Cue *lower) {
    (void)scene, (void)upper, (void)lower;
    return true;
}

const ClipRules SCRIM_SHOT_RULES = {
    .kind = {"shot", "Places the camera, replacing the whole of the shot before.", SHOT, false},
    .find = find_shot,
    .bind = bind_shot,
    .covers = replaces_all};

const ClipRules SCRIM_SHAKE_RULES = {
    .kind = {"shake", "Shakes the camera, on top of the shot and of other shakes.", SHAKE, false}};

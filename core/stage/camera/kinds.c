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
    {0},
};

static const ScrimProperty SHOT[] = {
    INLINE_AT(ClipValues, shot, SHOT_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static bool find_shot(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    ShotValues shot = scrim_cue_values(cue, scene->tick).shot;
    cue->shot.position = cue->shot.look_at = SCRIM_HANDLE_NONE;
    return scrim_find_named(scene, shot.position.name, PREFER_BONE, &cue->shot.position, error) &&
           scrim_find_named(scene, shot.look_at.name, PREFER_BONE, &cue->shot.look_at, error);
}

const ClipRules SCRIM_SHOT_RULES = {
    .kind = {"shot", "Places the camera, replacing the whole of the shot before.", SHOT, false},
    .find = find_shot};

const ClipRules SCRIM_SHAKE_RULES = {.kind = {"shake", "TODO", SCRIM_SPAN_PROPERTIES, false}};

// The `collider` clip. obstacles.c hands it to the solver.
#include "tracks/force_clips.h"

static const ScrimProperty SKIN[] = {
    SCRIM_PROPERTY(ShapeValues, actor, NAME, "Who wears the skin or the face.", .fixed = true,
                   .unset = "none"),
    SCRIM_PROPERTY(ShapeValues, bones, DATA, "Limits that to the triangles of these bones.",
                   .fixed = true, .unset = "all, or the head for a face", .lua_type = "string[]"),
    {0},
};

static const ScrimProperty COLLIDER[] = {
    INLINE_AT(ClipValues, collider, SCRIM_REGION_PROPERTIES),
    INLINE_AT(ClipValues, collider.shape, SKIN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static bool check_collider(const ScrimClip *clip, ScrimError *error) {
    static const char *const PLACING[] = {"parent", "position", "rotation", "scale"};
    ShapeValues shape = scrim_force_first_values(clip).collider.shape;
    if (!scrim_shape_choose(&shape, REGION_SHAPE_OFFSET, clip->settings, true, error)) {
        return false;
    }
    for (int index = 0; shape.shape >= SHAPE_SKIN && index < SCRIM_COUNT(PLACING); index++) {
        if (scrim_data_field(clip->fields, PLACING[index])) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "a %s is where its actor is, so it takes no %s",
                              SCRIM_SHAPE_NAMES[shape.shape], PLACING[index]);
        }
    }
    return true;
}

/// A skin waits for the tick's last try, since it leaves out the bones that are cloth by then.
static bool find_collider(const Scene *scene, Cue *cue, const ScrimData *fields,
                          ScrimError *error) {
    (void)scene;
    (void)cue;
    return error || !scrim_data_field(fields, "actor");
}

const ClipRules SCRIM_COLLIDER_RULES = {
    .kind = {"collider",
             "An unseen shape that keeps cloth out, and that nothing else meets. It grows as it "
             "blends in.",
             COLLIDER, false},
    .check = check_collider,
    .find = find_collider,
    .bind = scrim_force_bind};

// The fields and the rules of the clips that act.
#include "clip_rules.h"

#include <string.h>

enum { MOST_PATH_POINTS = 10000 };

#define WEIGHT(Struct, text) SCRIM_PROPERTY(Struct, weight, NUMBER, text, SHARE, .initial = {1})
#define TARGET(text) SCRIM_PROPERTY(ClipValues, target, NAME, text, .required = true)

static const ScrimProperty EXPRESSION_OWN[] = {
    SCRIM_PROPERTY(ExpressionValues, name, NAME,
                   "A VRM expression, such as \"happy\" or \"blink_left\"; or else a morph.",
                   .required = true),
    WEIGHT(ExpressionValues, "How strongly it shows."),
    {0},
};

static const ScrimProperty EXPRESSION[] = {
    TARGET("An actor, or a prop with a model."),
    INLINE_AT(ClipValues, expression, EXPRESSION_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty LOOK_AT_OWN[] = {
    SCRIM_PROPERTY(BendValues, point, POINT, "What it looks at.", ANYWHERE, .required = true),
    WEIGHT(BendValues, "How much of it lies over the pose beneath."),
    SCRIM_PROPERTY(BendValues, head, NUMBER, "The share of the way that the head turns.", SHARE,
                   .initial = {1}),
    SCRIM_PROPERTY(BendValues, eyes, NUMBER, "The share of the rest that the eyes turn.", SHARE,
                   .initial = {1}),
    SCRIM_PROPERTY(BendValues, max_yaw, NUMBER, "How far the head may turn aside from the chest.",
                   .unit = "degrees", .high = 180, .initial = {75}),
    SCRIM_PROPERTY(BendValues, max_pitch, NUMBER, "How far it may turn up or down.",
                   .unit = "degrees", .high = 90, .initial = {50}),
    {0},
};

static const ScrimProperty LOOK_AT[] = {
    TARGET("An actor."),
    INLINE_AT(ClipValues, bend, LOOK_AT_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty REACH_OWN[] = {
    SCRIM_PROPERTY(BendValues, point, POINT, "Where the wrist or the ankle goes.", ANYWHERE,
                   .required = true),
    WEIGHT(BendValues, "How much of it lies over the pose beneath."),
    SCRIM_PROPERTY(BendValues, pole, POINT, "What the elbow or the knee points toward.", ANYWHERE,
                   .unset = "as animated, or the natural way on a long reach"),
    SCRIM_PROPERTY(BendValues, rotation, ROTATION,
                   "Of the hand's or the foot's bone, in the world.", ANY_ANGLE,
                   .unset = "a hand follows its forearm, and a foot stays as it was"),
    {0},
};

static const ScrimProperty REACH[] = {
    TARGET("A hand or a foot, such as \"mira/right_hand\"."),
    INLINE_AT(ClipValues, bend, REACH_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty MOVE_OWN[] = {
    SCRIM_PROPERTY(MoveValues, path, DATA,
                   "The points that it passes through, taken where they are when it starts. With "
                   "only one, it sets out from where it is.",
                   .required = true, .lua_type = "scrim.Point[]"),
    SCRIM_PROPERTY(MoveValues, face, BOOLEAN,
                   "Turns its +Z along the path. An actor stays upright."),
    SCRIM_PROPERTY(MoveValues, ease, CHOICE, "Shapes its speed, as for a key.",
                   .choices = SCRIM_EASE_NAMES),
    {0},
};

static const ScrimProperty MOVE[] = {
    TARGET("An object."),
    INLINE_AT(ClipValues, move, MOVE_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty ATTACH_OWN[] = {
    SCRIM_PROPERTY(AttachValues, parent, NAME,
                   "The object or bone that takes it, or \"stage\" to let it go.",
                   .required = true),
    SCRIM_PROPERTY(AttachValues, position, VECTOR, "Relative to that parent.", ANYWHERE,
                   .unset = "where it is"),
    SCRIM_PROPERTY(AttachValues, rotation, ROTATION, "Relative to that parent.", ANY_ANGLE,
                   .unset = "as it is"),
    {0},
};

static const ScrimProperty ATTACH[] = {
    TARGET("An object."),
    INLINE_AT(ClipValues, attach, ATTACH_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty PATH_POINT = {.name = "point", .type = SCRIM_PROPERTY_POINT, ANYWHERE};

static bool check_path(const ScrimData *path, ScrimError *error) {
    if (!scrim_data_is_list(path, -1) || path->item_count == 0 ||
        path->items[0].type == SCRIM_DATA_NUMBER) {
        return SCRIM_FAIL_MISMATCH(path, "a list of points, such as { { 0, 0, 0 }, \"door\" }",
                                   error);
    }
    if (path->item_count > MOST_PATH_POINTS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "has %d points; the limit is %d",
                          path->item_count, MOST_PATH_POINTS);
    }
    ScrimArena scratch = {0};
    bool is_well = true;
    for (int index = 0; is_well && index < path->item_count; index++) {
        ScrimValue value;
        is_well =
            scrim_property_read(&PATH_POINT, &path->items[index], NULL, &scratch, &value, error);
        if (!is_well) {
            scrim_error_prefix(error, "at point %d ", index + 1);
        }
    }
    scrim_arena_free(&scratch);
    return is_well;
}

static bool check_move(const ScrimClip *clip, ScrimError *error) {
    if (!check_path(scrim_data_field(clip->fields, "path"), error)) {
        scrim_error_prefix(error, "path ");
        return false;
    }
    return !isnan(clip->timing.duration) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "the field \"duration\" is missing. It is how long the way takes.");
}

ScrimNamedVector scrim_path_point(const ScrimData *path, int index) {
    const ScrimData *point = &path->items[index];
    if (point->type == SCRIM_DATA_TEXT) {
        return (ScrimNamedVector){.name = point->text};
    }
    bool is_pair = scrim_data_is_list(point, 2);
    ScrimValue value;
    ScrimError none;
    scrim_property_read(&PATH_POINT, is_pair ? &point->items[1] : point, NULL, NULL, &value, &none);
    return (ScrimNamedVector){{value.numbers[0], value.numbers[1], value.numbers[2]},
                              is_pair ? point->items[0].text : NULL};
}

static bool find_path(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)cue;
    const ScrimData *path = scrim_data_field(fields, "path");
    bool is_found = true;
    for (int index = 0; is_found && index < path->item_count; index++) {
        ScrimHandle space;
        is_found =
            scrim_find_named(scene, scrim_path_point(path, index).name, PREFER_BONE, &space, error);
    }
    return is_found;
}

static bool find_bend(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    BendValues bend = scrim_cue_values(cue, scene->tick).bend;
    cue->bend.point = cue->bend.pole = SCRIM_HANDLE_NONE;
    return scrim_find_named(scene, bend.point.name, PREFER_BONE, &cue->bend.point, error) &&
           scrim_find_named(scene, bend.pole.name, PREFER_BONE, &cue->bend.pole, error);
}

static Prefer prefer_bone(const ScrimData *fields) {
    (void)fields;
    return PREFER_BONE;
}

static bool covers_bend(const Scene *scene, const Cue *upper, const Cue *lower) {
    (void)scene;
    return upper->bend.root == lower->bend.root &&
           !scrim_settings_find(upper->settings, offsetof(ClipValues, bend.weight));
}

static bool covers_expression(const Scene *scene, const Cue *upper, const Cue *lower) {
    (void)scene;
    return strcmp(scrim_cue_values_at(upper, 0).expression.name,
                  scrim_cue_values_at(lower, 0).expression.name) == 0;
}

const ClipRules SCRIM_MOVE_RULES = {
    .kind = {"move",
             "Takes an object along a smooth curve, at an even speed. It stays where it gets to.",
             MOVE, false},
    .leaves_a_mark = true,
    .check = check_move,
    .find = find_path,
    .bind = scrim_stage_bind_placing};

const ClipRules SCRIM_ATTACH_RULES = {
    .kind = {"attach", "Hands an object to another parent, for good.", ATTACH, false},
    .leaves_a_mark = true,
    .bind = scrim_stage_bind_placing};

const ClipRules SCRIM_LOOK_AT_RULES = {
    .kind = {"look_at", "Turns an actor's head and eyes to a point.", LOOK_AT, false},
    .find = find_bend,
    .bind = scrim_stage_bind_look,
    .covers = covers_bend};

const ClipRules SCRIM_REACH_RULES = {
    .kind = {"reach", "Bends an arm or a leg to put its end on a point.", REACH, false},
    .prefer = prefer_bone,
    .find = find_bend,
    .bind = scrim_stage_bind_reach,
    .covers = covers_bend};

const ClipRules SCRIM_EXPRESSION_RULES = {
    .kind = {"expression", "Shows an expression or a morph.", EXPRESSION, false},
    .bind = scrim_stage_bind_expression,
    .covers = covers_expression};

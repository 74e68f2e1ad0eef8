// The `pin` clip.
#include "hold_clips.h"

/// A point that is farther than this in the cloth's own space only gives a direction.
static const float FARTHEST = 1e5f;

static const ScrimProperty OWN[] = {
    SCRIM_PROPERTY(PinValues, strand, INTEGER, "The strand to hold.", .low = 1,
                   .high = SCRIM_CLOTH_MAX_STRANDS, .fixed = true, .initial = {1}),
    SCRIM_PROPERTY(PinValues, index, INTEGER, "Which of its points.", .low = 1,
                   .high = SCRIM_CLOTH_MAX_STRAND_POINTS, .fixed = true, .unset = "its tip"),
    SCRIM_PROPERTY(PinValues, point, POINT, "Where to hold it, or as near as the cloth reaches.",
                   ANYWHERE, .required = true),
    SCRIM_PROPERTY(PinValues, weight, NUMBER, "About how much of the way there it is drawn.", SHARE,
                   .initial = {1}),
    {0},
};

static const ScrimProperty PIN[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "A cloth, or a part of an actor.", .required = true),
    INLINE_AT(ClipValues, hold.pin, OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static bool find_pin(const Scene *scene, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    cue->hold.point = SCRIM_HANDLE_NONE;
    return scrim_find_named(scene, scrim_cue_values_at(cue, 0).hold.pin.point.name, PREFER_BONE,
                            &cue->hold.point, error);
}

static bool bind_pin(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    if (!scrim_hold_check_target(stage, cue, false, error)) {
        return false;
    }
    const ScrimClothShape *shape = &scrim_hold_cut(&stage->scene, cue)->shape;
    const char *name = scrim_stage_name(stage, cue->target);
    PinValues values = scrim_cue_values_at(cue, 0).hold.pin;
    if (values.strand > shape->strand_count) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "strand is %d, but those of \"%s\" are from 1 to %d", values.strand, name,
                          shape->strand_count);
    }
    int count = shape->point_counts[values.strand - 1];
    if (values.index > count) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "index is %d, but the points of strand %d of \"%s\" are from 1 to %d",
                          values.index, values.strand, name, count);
    }
    ScrimClothPlace place = {values.strand - 1, (values.index > 0 ? values.index : count) - 1};
    // A branch's first point is its stem's.
    while (place.index == 0 && shape->stems && shape->stems[place.strand].strand >= 0) {
        place = shape->stems[place.strand];
    }
    cue->hold.place = place;
    return true;
}

static bool is_same_place(ScrimClothPlace a, ScrimClothPlace b) {
    return a.strand == b.strand && a.index == b.index;
}

static bool covers_pin(const Scene *scene, const Cue *upper, const Cue *lower) {
    (void)scene;
    return is_same_place(upper->hold.place, lower->hold.place);
}

const ClipRules SCRIM_PIN_RULES = {
    .kind = {"pin", "Holds one point of a cloth at a point.", PIN, false},
    .find = find_pin,
    .bind = bind_pin,
    .covers = covers_pin};

static ScrimVec3 locate(Scene *scene, const Part *part, const Cue *cue, ScrimDouble3 vector) {
    ScrimDouble3 point =
        scrim_point_within(part->input.place, scrim_cue_point(scene, cue, cue->hold.point, vector));
    double shrink = fmin(FARTHEST / (fabs(point.x) + fabs(point.y) + fabs(point.z) + 1), 1);
    return to_floats((ScrimDouble3){point.x * shrink, point.y * shrink, point.z * shrink});
}

static bool add_grip(Solver *solver, Part *part, HeldCue held, int *count, ScrimError *error) {
    const Cue *cue = scrim_scene_cue(&solver->scene, held);
    Holds *holds = scrim_part_holds(solver, part);
    if (!holds) {
        return SCRIM_FAIL_MEMORY(error);
    }
    int index = 0;
    while (index < *count && !is_same_place(holds->grips[index].place, cue->hold.place)) {
        index++;
    }
    if (index == SCRIM_CLOTH_MAX_GRIPS) {
        scrim_error_set(error, SCRIM_ERROR_LIMIT,
                        "pin clip: at most %d points of one cloth can be held at once", index);
        scrim_error_locate(error, cue->source);
        return false;
    }
    ScrimClothGrip *grip = &holds->grips[index];
    if (index == *count) {
        *grip = (ScrimClothGrip){.place = cue->hold.place};
        ++*count;
    }
    HoldMoment moment = scrim_hold_moment(solver, held);
    PinValues values = moment.values.pin;
    float own = scrim_hold_mix(&grip->weight, (float)values.weight, moment.share);
    ScrimVec3 point = locate(&solver->scene, part, cue, values.point.vector);
    grip->point = own < 1 ? scrim_vec3_lerp(grip->point, point, own) : point;
    grip->enters = (grip->enters && own < 1) || cue->hold.point.object > STAGE_OBJECT;
    return true;
}

bool scrim_part_gather_grips(Solver *solver, Part *part, ScrimError *error) {
    Scene *scene = &solver->scene;
    int count = 0;
    HeldCue held;
    for (CueWalk walk = scrim_cloth_cues(scene, part->object);
         scrim_cloth_next_cue(&walk, &held);) {
        if (scrim_scene_cue(scene, held)->kind == SCRIM_CLIP_PIN &&
            scrim_hold_share(scene, held, scene->tick) > 0 &&
            !add_grip(solver, part, held, &count, error)) {
            return false;
        }
    }
    const ScrimClothShape *shape = &part->cut->shape;
    for (int index = 0; index < count; index++) {
        ScrimClothGrip grip = part->holds->grips[index];
        int strand = grip.place.strand;
        bool is_tip = shape->pinned_tips && shape->pinned_tips[strand] &&
                      grip.place.index == shape->point_counts[strand] - 1;
        // What is pinned already is moved by its pin.
        if (grip.place.index == 0 || is_tip) {
            scrim_part_move_end(part, strand, is_tip, grip.point, grip.weight);
        } else if (grip.weight > 0) {
            part->holds->grips[part->input.grip_count++] = grip;
            part->input.grips = part->holds->grips;
        }
    }
    return true;
}

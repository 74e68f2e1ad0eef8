// Taking a frame's motion back through the ticks before it.
#include "blend.h"

#include <scrim/frame/past.h>

#include <stdlib.h>
#include <string.h>

/// The frames are numbered from the present one, 0. This many ticks lie between one and the next.
static float span_of(const ScrimPast *past, int number) {
    return number == 0 ? past->gap : 1;
}

static const ScrimFrame *frame_of(const ScrimPast *past, const ScrimFrame *frame, int number) {
    return number == 0 ? frame : past->frames[number - 1];
}

/// A frame between two ticks has the marks of the first, which tell of a jump before that tick.
static bool is_barred(const ScrimPast *past, int number, bool has_jumped) {
    return number == past->count || (has_jumped && span_of(past, number) == 1);
}

float scrim_past_reach(const ScrimPast *past, const ScrimFrame *frame) {
    float ticks = 0;
    for (int number = 0; !is_barred(past, number, frame_of(past, frame, number)->cut); number++) {
        ticks += span_of(past, number);
    }
    return ticks;
}

/// A moment that lies this share of the way from a frame to the one before it.
typedef struct Leg {
    int number;
    float share;
} Leg;

static Leg find_leg(const ScrimPast *past, float ticks) {
    int number = 0;
    for (; number + 1 < past->count && ticks > span_of(past, number); number++) {
        ticks -= span_of(past, number);
    }
    return (Leg){number, scrim_min(ticks / span_of(past, number), 1)};
}

static int compare_draws(const void *first, const void *second) {
    const ScrimDraw *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static const ScrimDraw *find_draw(const ScrimFrame *frame, const ScrimDraw *like) {
    const ScrimDraw *found = frame->draws.count == 0
                                 ? NULL
                                 : bsearch(like, frame->draws.items, (size_t)frame->draws.count,
                                           sizeof *like, compare_draws);
    bool is_alike = found && found->mesh == like->mesh && found->joint_count == like->joint_count;
    // A new mesh may have the address of one that is gone.
    return is_alike && found->first_weight + like->mesh->morph_count <= frame->weights.count ? found
                                                                                             : NULL;
}

/// A draw as one frame has it.
typedef struct Pose {
    const ScrimFrame *frame;
    const ScrimDraw *draw;
} Pose;

static void pose_draw(ScrimFrame *moment, ScrimDraw *draw, Pose later, Pose earlier, float share) {
    draw->place = scrim_blend_place(later.draw->place, earlier.draw->place, share);
    if (draw->joint_count > 0) {
        ScrimAffine *joints = moment->joints.items + draw->first_joint;
        memcpy(joints, later.frame->joints.items + later.draw->first_joint,
               (size_t)draw->joint_count * sizeof *joints);
        scrim_blend_joints(joints, earlier.frame->joints.items + earlier.draw->first_joint,
                           draw->joint_count, share);
    }
    for (int morph = 0; morph < draw->mesh->morph_count; morph++) {
        moment->weights.items[draw->first_weight + morph] =
            scrim_lerp(later.frame->weights.items[later.draw->first_weight + morph],
                       earlier.frame->weights.items[earlier.draw->first_weight + morph], share);
    }
}

static void rewind_draw(ScrimFrame *moment, int index, const ScrimFrame *frame,
                        const ScrimPast *past, Leg leg) {
    Pose later = {frame, &frame->draws.items[index]}, earlier = later;
    for (int number = 0; number <= leg.number; number++) {
        later = earlier;
        const ScrimDraw *found = is_barred(past, number, later.draw->teleported)
                                     ? NULL
                                     : find_draw(past->frames[number], later.draw);
        if (!found) {
            break;
        }
        earlier = (Pose){past->frames[number], found};
    }
    pose_draw(moment, &moment->draws.items[index], later, earlier, leg.share);
}

static const ScrimLight *find_light(const ScrimFrame *frame, const ScrimLight *like) {
    for (int index = 0; index < frame->lights.count; index++) {
        const ScrimLight *light = &frame->lights.items[index];
        if (light->id == like->id && light->type == like->type) {
            return light;
        }
    }
    return NULL;
}

/// A lamp must keep up with whoever carries it. Nobody carries a sun.
static void rewind_light(ScrimLight *light, const ScrimFrame *later_frame,
                         const ScrimFrame *earlier_frame, float share) {
    const ScrimLight *later = find_light(later_frame, light);
    const ScrimLight *earlier = find_light(earlier_frame, light);
    if (light->type == SCRIM_LIGHT_SUN || !later || !earlier) {
        return;
    }
    ScrimDouble3 position = scrim_double3_lerp(later->position, earlier->position, share);
    ScrimVec3 direction = scrim_vec3_lerp(later->direction, earlier->direction, share);
    light->position = position;
    light->direction = scrim_vec3_normalize(direction, later->direction);
}

static void rewind_by(ScrimFrame *moment, const ScrimFrame *frame, const ScrimPast *past, Leg leg) {
    const ScrimFrame *later = frame_of(past, frame, leg.number);
    const ScrimFrame *earlier = past->frames[leg.number];
    ScrimCamera camera = later->camera;
    scrim_blend_camera(&camera, &earlier->camera, leg.share);
    moment->camera.position = camera.position;
    moment->camera.rotation = camera.rotation;
    moment->camera.lens = camera.lens;
    moment->time = later->time + (earlier->time - later->time) * leg.share;
    for (int index = 0; index < frame->draws.count; index++) {
        rewind_draw(moment, index, frame, past, leg);
    }
    for (int index = 0; index < frame->lights.count; index++) {
        rewind_light(&moment->lights.items[index], later, earlier, leg.share);
    }
}

bool scrim_frame_rewind(ScrimFrame *moment, const ScrimFrame *frame, const ScrimPast *past,
                        float ticks) {
    if (!scrim_frame_copy(moment, frame)) {
        return false;
    }
    ticks = scrim_min(ticks, scrim_past_reach(past, frame));
    if (ticks > 0) {
        rewind_by(moment, frame, past, find_leg(past, ticks));
    }
    return true;
}

bool scrim_frame_rewind_to(ScrimFrame *moment, const ScrimFrame *frame, const ScrimFrame *earlier) {
    // With a gap of less than a tick, the frame's own marks are not heeded.
    ScrimPast past = {.frames = {earlier}, .count = 1, .gap = 0.5f};
    return scrim_frame_rewind(moment, frame, &past, past.gap);
}

// One shot on one tick: where it wants the camera, and where it focuses.
#include "camera/view.h"

/// Metres: how far ahead a camera looks that is aimed at nothing, and the nearest that any can.
#define UNAIMED_SUBJECT 5.0f
#define NEAREST_SUBJECT 1e-3f

static const ScrimDouble3 NOWHERE = {NAN, NAN, NAN};

static int teleport_of(Scene *scene, const Cue *cue, ScrimHandle named) {
    int object = scrim_cue_space_or_origin(cue, named.object >= 0 ? named : cue->parent).object;
    return object > STAGE_OBJECT && scrim_scene_exists(scene, object)
               ? scrim_scene_object(scene, object)->teleport
               : -1;
}

static ScrimDouble3 ahead_of(ScrimDouble3 position, ScrimQuat rotation, double metres) {
    return scrim_double3_offset(position,
                                scrim_quat_rotate(rotation, scrim_vec3(0, 0, (float)-metres)));
}

static bool leaps(const Cue *cue, int tick) {
    return tick > cue->started &&
           fabs(scrim_cue_step(cue, tick).from - scrim_cue_step(cue, tick - 1).to) > 1e-6;
}

Mark scrim_shot_mark(Scene *scene, const Cue *cue) {
    ShotValues shot = scrim_cue_values(cue, scene->tick).shot;
    bool has_parent = cue->parent.object >= 0;
    bool has_position = !isnan(shot.position.vector.x), has_aim = !isnan(shot.look_at.vector.x);
    ScrimCamera framing =
        has_parent || (has_position && has_aim) ? (ScrimCamera){0} : scrim_default_camera(scene);
    Mark mark = {.position = framing.position,
                 .aim = ahead_of(framing.position, framing.rotation, framing.subject),
                 .is_aimed = has_aim || !has_parent,
                 .has_leapt = leaps(cue, scene->tick),
                 .position_teleport = teleport_of(scene, cue, cue->shot.position),
                 .aim_teleport = teleport_of(scene, cue, cue->shot.look_at)};
    ScrimPlace level = mark.is_aimed ? scrim_cue_origin(scene, cue) : scrim_cue_space(scene, cue);
    mark.level = scrim_basis_rotation(level.basis);
    if (has_position || has_parent) {
        ScrimDouble3 vector = has_position ? shot.position.vector : (ScrimDouble3){0};
        mark.position = scrim_cue_point(scene, cue, cue->shot.position, vector);
    }
    if (has_aim) {
        mark.aim = scrim_cue_point(scene, cue, cue->shot.look_at, shot.look_at.vector);
    }
    return mark;
}

ScrimDouble3 scrim_view_aim(const View *view) {
    return ahead_of(view->position, view->rotation, view->subject);
}

double scrim_view_depth(const View *view, ScrimDouble3 point) {
    ScrimVec3 forward = scrim_quat_rotate(view->rotation, scrim_vec3(0, 0, -1));
    return scrim_max(scrim_vec3_dot(forward, scrim_double3_relative(point, view->position)),
                     NEAREST_SUBJECT);
}

/// Gives the metres of one value of `focus`, and its point if it is one.
static double measure_focus(Scene *scene, const Cue *cue, const View *view, int key,
                            const double numbers[4], ScrimDouble3 *point) {
    if (numbers[3] > 0) {
        *point = NOWHERE;
        return fmax(numbers[3], NEAREST_SUBJECT);
    }
    ScrimDouble3 vector = {numbers[0], numbers[1], numbers[2]};
    *point = scrim_cue_point(scene, cue, cue->shot.focus[key], vector);
    return scrim_view_depth(view, *point);
}

/// Keys may name different things, so each is measured first, and the metres are interpolated.
static void pull_focus(Scene *scene, const Cue *cue, ScrimKeys keys, View *view) {
    static const ScrimProperty METRES = {
        .type = SCRIM_PROPERTY_NUMBER, .low = NEAREST_SUBJECT, .high = INFINITY};
    double seconds = scrim_cue_seconds(cue, scene->tick);
    int next = 0;
    while (next < keys.count && keys.items[next].time <= seconds + 1e-9) {
        next++;
    }
    // A spline takes its shape from two keys on either side.
    ScrimKey near[4];
    int count = 0;
    for (int key = next > 2 ? next - 2 : 0; key < next + 2 && key < keys.count; key++) {
        ScrimDouble3 point;
        double metres = measure_focus(scene, cue, view, key, keys.items[key].value.numbers, &point);
        near[count] = keys.items[key];
        near[count++].value = (ScrimValue){.numbers = {metres}};
    }
    view->focus = scrim_keys_sample(&METRES, (ScrimKeys){count, near}, seconds).numbers[0];
    view->focus_point = NOWHERE;
}

/// The focus never lags: however far behind the camera is, its subject stays sharp.
static void set_focus(Scene *scene, const Cue *cue, const ShotValues *shot, View *view) {
    const ScrimSetting *focus =
        scrim_settings_find(cue->settings, offsetof(ClipValues, shot.focus));
    if (focus && focus->keys.count > 0) {
        pull_focus(scene, cue, focus->keys, view);
    } else if (focus) {
        view->focus = measure_focus(scene, cue, view, 0, focus->value.numbers, &view->focus_point);
    } else if (!isnan(shot->look_at.vector.x)) {
        view->focus_point = scrim_cue_point(scene, cue, cue->shot.look_at, shot->look_at.vector);
        view->focus = scrim_view_depth(view, view->focus_point);
    }
}

View scrim_shot_view(Scene *scene, const Cue *cue, const Mark *held) {
    ShotValues shot = scrim_cue_values(cue, scene->tick).shot;
    View view = {.position = held->position,
                 .rotation = held->level,
                 .subject = UNAIMED_SUBJECT,
                 .lens = shot.lens,
                 .roll = shot.roll,
                 .damping = shot.damping,
                 .shutter = shot.shutter,
                 .opening = isnan(shot.aperture) ? 0 : 1 / shot.aperture,
                 .focus_point = NOWHERE};
    if (held->is_aimed) {
        ScrimVec3 forward = scrim_double3_relative(held->aim, held->position);
        ScrimQuat turn = scrim_looking(scrim_quat_rotate(scrim_quat_inverse(held->level), forward));
        view.rotation = scrim_quat_multiply(held->level, turn);
        view.subject = scrim_max(scrim_vec3_length(forward), NEAREST_SUBJECT);
    }
    view.focus = view.subject;
    set_focus(scene, cue, &shot, &view);
    return view;
}

View scrim_default_view(Scene *scene) {
    ScrimCamera camera = scrim_default_camera(scene);
    return (View){.position = camera.position,
                  .rotation = camera.rotation,
                  .subject = camera.subject,
                  .lens = camera.lens,
                  .shutter = USUAL_SHUTTER,
                  .focus = camera.subject,
                  .focus_point = NOWHERE};
}

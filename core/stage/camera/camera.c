// The camera: the shots that apply, laid over each other, and the shakes on top.
#include "camera/view.h"

/// Zero for a cue that is no shot, or that does not apply.
static double shot_weight(const Scene *scene, HeldCue held, int tick) {
    double weight;
    bool is_shot = scrim_scene_cue(scene, held)->kind == SCRIM_CLIP_SHOT;
    return is_shot && scrim_scene_weigh(scene, held, tick, &weight) ? weight : 0;
}

/// The topmost shot that hides all beneath it, or -1.
static int find_whole(const Scene *scene, HeldCues cues) {
    int index = cues.count - 1;
    while (index >= 0 && shot_weight(scene, cues.items[index], scene->tick) < 1) {
        index--;
    }
    return index;
}

/// A camera has weight: it gathers speed, and it slows to a stop.
static double eased(double weight) {
    return scrim_ease(SCRIM_EASE_SMOOTH, weight);
}

static View undamped_view(Scene *scene, const Cue *cue) {
    Mark mark = scrim_shot_mark(scene, cue);
    return scrim_shot_view(scene, cue, &mark);
}

/// From what lies beneath a shot to that shot, with no damping.
static double rough_pan(Scene *scene, int number) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    while (cues.count > 0 && cues.items[cues.count - 1].cue >= number) {
        cues.count--;
    }
    int whole = find_whole(scene, cues);
    View beneath = whole < 0 ? scrim_default_view(scene)
                             : undamped_view(scene, scrim_scene_cue(scene, cues.items[whole]));
    for (int index = whole + 1; index < cues.count; index++) {
        double weight = shot_weight(scene, cues.items[index], scene->tick);
        if (weight > 0) {
            View over = undamped_view(scene, scrim_scene_cue(scene, cues.items[index]));
            scrim_view_blend(&beneath, &over, eased(weight), 0);
        }
    }
    View own = undamped_view(scene, &scene->journal->cues.items[number]);
    return scrim_view_pan(&beneath, &own);
}

/// Between a shot and its reverse, the short way round can change sides as the subject moves. So a
/// wide `pan` gives way to the one with which the blend set out.
static bool keep_to_one_side(ScrimStage *stage, HeldCue held, double *pan, ScrimError *error) {
    const Scene *scene = &stage->scene;
    int tick = scene->tick, started = scrim_scene_cue(scene, held)->started;
    if (fabs(*pan) < SCRIM_PI / 2 || tick == started) {
        return true;
    }
    for (double weight = 0.5; tick > started && weight > 0 && weight < 1;) {
        weight = shot_weight(scene, held, --tick);
    }
    const Outset *kept = scrim_hindsight_outset(stage);
    if (kept && kept->cue == held.cue && kept->tick == tick) {
        *pan = kept->pan;
        return true;
    }
    Scene *then = scrim_hindsight_scene(stage, tick, error);
    if (then) {
        *pan = rough_pan(then, held.cue);
        *scrim_hindsight_outset(stage) = (Outset){held.cue, tick, *pan};
    }
    return then != NULL;
}

/// Notes in the shot its parent, and whether it has followed a teleport.
static bool find_view(ScrimStage *stage, HeldCue held, View *view, ScrimShot *shot,
                      ScrimError *error) {
    Scene *scene = &stage->scene;
    const Cue *cue = scrim_scene_cue(scene, held);
    ShotValues values = scrim_cue_values(cue, scene->tick).shot;
    Mark mark;
    bool has_jumped;
    if (values.damping <= 0) {
        mark = scrim_shot_mark(scene, cue);
        has_jumped = mark.has_leapt || mark.position_teleport > 0 || mark.aim_teleport > 0;
    } else if (!scrim_damp_mark(stage, held.cue, values.damping, &mark, &has_jumped, error)) {
        return false;
    }
    *view = scrim_shot_view(scene, cue, &mark);
    shot->parent = values.parent;
    shot->is_cut = shot->is_cut || has_jumped;
    return true;
}

static bool blend_shots(ScrimStage *stage, View *view, ScrimShot *shot, ScrimError *error) {
    Scene *scene = &stage->scene;
    HeldCues cues = scrim_scene_stage_cues(scene);
    int whole = find_whole(scene, cues);
    shot->number = whole < 0 ? -1 : cues.items[whole].cue;
    if (whole < 0) {
        *view = scrim_default_view(scene);
    } else if (!find_view(stage, cues.items[whole], view, shot, error)) {
        return false;
    }
    for (int index = whole + 1; index < cues.count; index++) {
        double weight = shot_weight(scene, cues.items[index], scene->tick);
        View over;
        if (weight <= 0) {
            continue;
        }
        if (!find_view(stage, cues.items[index], &over, shot, error)) {
            return false;
        }
        double pan = scrim_view_pan(view, &over);
        if (!keep_to_one_side(stage, cues.items[index], &pan, error)) {
            return false;
        }
        scrim_view_blend(view, &over, eased(weight), pan);
    }
    return true;
}

/// Whether a shot starts or ends on this tick with no blend.
static bool cuts(const Scene *scene) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = cues.count - 1; index >= 0; index--) {
        double before = shot_weight(scene, cues.items[index], scene->tick - 1);
        double now = shot_weight(scene, cues.items[index], scene->tick);
        if (before == 1 || now == 1) {
            return before == 0 || now == 0;
        }
    }
    return false;
}

bool scrim_stage_camera(ScrimStage *stage, ScrimShot *shot, ScrimError *error) {
    View view;
    *shot = (ScrimShot){.is_cut = cuts(&stage->scene)};
    if (!blend_shots(stage, &view, shot, error)) {
        return false;
    }
    ScrimQuat rolled = scrim_quat_multiply(
        view.rotation,
        scrim_quat_from_axis(scrim_vec3(0, 0, 1), view.roll * SCRIM_RADIANS_PER_DEGREE));
    ScrimQuat shake = scrim_quat_from_euler(scrim_scene_shake(&stage->scene));
    shot->camera = (ScrimCamera){.position = view.position,
                                 .rotation = scrim_quat_multiply(rolled, shake),
                                 .lens = (float)view.lens,
                                 .subject = (float)view.subject,
                                 .opening = (float)view.opening,
                                 .focus = (float)view.focus,
                                 .shutter = (float)(view.shutter / WHOLE_SHUTTER)};
    shot->look_at = scrim_view_aim(&view);
    shot->lens = view.lens;
    shot->roll = view.roll;
    shot->damping = view.damping;
    shot->focus = view.focus;
    shot->shutter = view.shutter;
    shot->aperture = view.opening > 0 ? 1 / view.opening : NAN;
    return true;
}

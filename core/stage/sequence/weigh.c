// Whether a cue applies and how strongly, by its own span and those of the timelines around it.
#include "clip_rules.h"

static bool span_applies(const ScrimSpan *span, ClockReading time) {
    return scrim_span_applies(span, fmax(time.reach, span->start));
}

/// Leaves out a release, and the blends of the timelines around it.
static bool weigh_alone(const Cue *cue, int tick, double *weight) {
    ClockReading time = scrim_clock_read(cue->clock, tick);
    if (tick < cue->started || !span_applies(&cue->span, time)) {
        return false;
    }
    for (const Clock *clock = cue->clock; clock && clock->outer; clock = clock->outer) {
        if (!span_applies(&clock->span, scrim_clock_read(clock->outer, tick))) {
            return false;
        }
    }
    *weight = scrim_span_weight(&cue->span, time.now);
    return true;
}

bool scrim_cue_applies(const Cue *cue, int tick) {
    double weight;
    return weigh_alone(cue, tick, &weight);
}

static bool runs_within(const Cue *cue, const Clock *clock) {
    const Clock *own = cue->clock;
    while (own && own != clock) {
        own = own->outer;
    }
    return own == clock;
}

/// How much of a cue shows through the later ones that fade with it: those within a nested
/// timeline's clock or, given none, those of its playback.
static double share_shown(const Scene *scene, HeldCue held, const Clock *group, int tick) {
    const Cue *cue = scrim_scene_cue(scene, held);
    const ClipRules *rules = scrim_clip_rules(cue->kind);
    HeldCues cues = scene->states.items[scrim_cue_holder(cue)]->cues;
    double shown = 1, weight;
    for (int index = cues.count - 1;
         rules->covers && cue->clip && shown > 0 && index >= 0 && cues.items[index].cue > held.cue;
         index--) {
        const Cue *upper = scrim_scene_cue(scene, cues.items[index]);
        if (upper->kind == cue->kind && upper->playback == cue->playback &&
            cues.items[index].released == held.released && runs_within(upper, group) &&
            weigh_alone(upper, tick, &weight) && rules->covers(scene, upper, cue)) {
            shown *= 1 - weight;
        }
    }
    return shown;
}

/// A timeline fades as one: a clip that a later one covers must not show through on the way. The
/// later ones let 1 - fade (1 - shown) of it pass, and fade * shown of it should.
static double fade_with(const Scene *scene, HeldCue held, const Clock *group, int tick,
                        double fade) {
    if (fade == 1) {
        return 1;
    }
    double shown = share_shown(scene, held, group, tick);
    return shown == 1 ? fade : fade * shown / (1 - fade * (1 - shown));
}

bool scrim_scene_weigh(const Scene *scene, HeldCue held, int tick, double *weight) {
    const Cue *cue = scrim_scene_cue(scene, held);
    bool is_released = tick >= held.released;
    if ((is_released && tick - held.released >= held.fade) || !weigh_alone(cue, tick, weight)) {
        return false;
    }
    for (const Clock *clock = cue->clock; clock && clock->outer; clock = clock->outer) {
        double fade = scrim_span_weight(&clock->span, scrim_clock_read(clock->outer, tick).now);
        *weight *= fade_with(scene, held, clock, tick, fade);
    }
    if (is_released) {
        double fade = 1 - (double)(tick - held.released) / held.fade;
        *weight *= fade_with(scene, held, NULL, tick, fade);
    }
    return true;
}

static double weight_in(ScrimSpan span, const Clock *clock, int tick) {
    span.hold = true;
    span.blending.first = fmin(span.blending.first, span.end - span.start);
    return scrim_span_weight(&span, scrim_clock_read(clock, tick).now);
}

double scrim_cue_weight_in(const Cue *cue, int tick) {
    double weight = weight_in(cue->span, cue->clock, tick);
    for (const Clock *clock = cue->clock; clock && clock->outer; clock = clock->outer) {
        weight *= weight_in(clock->span, clock->outer, tick);
    }
    return weight;
}

bool scrim_settings_cover(const Scene *scene, const Cue *upper, const Cue *lower) {
    (void)scene;
    for (int index = 0; index < lower->settings.count; index++) {
        size_t offset = lower->settings.items[index].slot.offset;
        bool is_timing = lower->kind != SCRIM_CLIP_SET && offset < sizeof(ScrimTiming);
        if (!is_timing && !scrim_settings_find(upper->settings, offset)) {
            return false;
        }
    }
    return upper->target.object == lower->target.object &&
           upper->target.bone == lower->target.bone &&
           scrim_material_changes_cover(upper->materials, lower->materials);
}

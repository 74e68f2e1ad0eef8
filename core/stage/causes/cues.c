// What one cue does on one tick. Keys count by their value on that tick, so an edit to a late key
// leaves the earlier ticks as they were.
#include "moment.h"

CueNeeds scrim_cue_needs(const Cue *cue) {
    CueNeeds needs = {{cue->parent.object, cue->origin.object, -1, -1}};
    if (cue->kind == SCRIM_CLIP_LOOK_AT || cue->kind == SCRIM_CLIP_REACH) {
        needs.objects[2] = cue->bend.point.object;
        needs.objects[3] = cue->kind == SCRIM_CLIP_REACH ? cue->bend.pole.object : -1;
    } else if (cue->kind == SCRIM_CLIP_PIN) {
        needs.objects[2] = cue->hold.point.object;
    } else if (cue->kind == SCRIM_CLIP_COLLIDER && cue->force.form && cue->force.form->skin) {
        needs.objects[2] = cue->force.form->skin->actor;
    }
    return needs;
}

/// Its names are among its constants. This tells which of their bearers they have found.
static uint64_t digest_values(const Scene *scene, const Cue *cue) {
    const Journal *journal = scene->journal;
    uint64_t digest = scrim_digest_handle(DIGEST_OF(0, cue->mark), journal, cue->target);
    digest = scrim_digest_handle(digest, journal, cue->parent);
    digest = scrim_digest_handle(digest, journal, cue->origin);
    CueNeeds needs = scrim_cue_needs(cue);
    for (int index = 2; index < SCRIM_COUNT(needs.objects); index++) {
        digest = scrim_digest_handle(digest, journal, (ScrimHandle){needs.objects[index], -1});
    }
    for (int index = 0; index < cue->settings.count; index++) {
        const ScrimSetting *setting = &cue->settings.items[index];
        if (setting->keys.count > 0) {
            ScrimValue value = scrim_setting_value(setting, scrim_cue_seconds(cue, scene->tick));
            digest = scrim_digest_value(digest, setting->slot.property, value);
        }
    }
    return digest;
}

static uint64_t digest_playing(uint64_t digest, const Cue *cue, int tick) {
    AnimateMoment moment = scrim_animate_moment(cue, tick);
    return DIGEST_OF(digest, moment);
}

/// A mesh's material and visibility are set through its bone, but move nothing.
static uint64_t digest_bone_set(const Scene *scene, const Cue *cue) {
    uint64_t digest = 0;
    for (int index = 0; index < cue->settings.count; index++) {
        const ScrimSetting *setting = &cue->settings.items[index];
        if (setting->slot.offset < offsetof(ObjectValues, visible)) {
            ScrimValue value = scrim_setting_value(setting, scrim_cue_seconds(cue, scene->tick));
            digest = scrim_hash_integer(digest + setting->slot.offset, (uint64_t)cue->target.bone);
            digest = scrim_digest_value(digest, setting->slot.property, value);
        }
    }
    return digest;
}

/// Morphs move a skin, and pins that hold to it.
static uint64_t digest_speech(const Cue *cue, int tick, double weight) {
    Utterance utterance = scrim_say_utterance(cue, tick, weight);
    return utterance.share > 0 ? DIGEST_OF(0, utterance) : 0;
}

uint64_t scrim_digest_posing(const Scene *scene, HeldCue held) {
    const Cue *cue = scrim_scene_cue(scene, held);
    bool sets_bone = cue->kind == SCRIM_CLIP_SET && cue->target.bone >= 0;
    bool poses = sets_bone || cue->kind == SCRIM_CLIP_ANIMATE || cue->kind == SCRIM_CLIP_SAY ||
                 cue->kind == SCRIM_CLIP_EXPRESSION || cue->kind == SCRIM_CLIP_LOOK_AT ||
                 cue->kind == SCRIM_CLIP_REACH;
    double weight;
    if (!poses || !scrim_scene_weigh(scene, held, scene->tick, &weight)) {
        return 0;
    }
    uint64_t digest = sets_bone                     ? digest_bone_set(scene, cue)
                      : cue->kind == SCRIM_CLIP_SAY ? digest_speech(cue, scene->tick, weight)
                                                    : digest_values(scene, cue);
    if (cue->kind == SCRIM_CLIP_ANIMATE) {
        digest = digest_playing(digest, cue, scene->tick);
    } else if (cue->kind == SCRIM_CLIP_LOOK_AT || cue->kind == SCRIM_CLIP_REACH) {
        digest = scrim_digest_handle(digest, scene->journal, cue->bend.point);
        digest = cue->kind == SCRIM_CLIP_REACH
                     ? scrim_digest_handle(digest, scene->journal, cue->bend.pole)
                     : digest;
    }
    return digest ? scrim_digest_number(digest, weight) : 0;
}

/// All keys that shape its values up to this time. A spline looks one key past the next, and a step
/// may come half a tick early.
static uint64_t digest_keys(uint64_t digest, const Cue *cue, double seconds) {
    for (int index = 0; index < cue->settings.count; index++) {
        const ScrimSetting *setting = &cue->settings.items[index];
        const ScrimKey *keys = setting->keys.items;
        for (int key = 0; key < setting->keys.count && (key < 2 || keys[key - 2].time <= seconds);
             key++) {
            digest = scrim_digest_number(digest + (uint64_t)keys[key].ease, keys[key].time);
            digest = scrim_digest_value(digest, setting->slot.property, keys[key].value);
        }
    }
    return digest;
}

/// What a cue that acts on its target's cloth reads beside its values.
static uint64_t digest_hold(uint64_t digest, const Scene *scene, const Cue *cue) {
    int tick = scene->tick;
    if (cue->kind == SCRIM_CLIP_PIN) {
        return scrim_digest_handle(digest, scene->journal, cue->hold.point);
    }
    if (cue->kind == SCRIM_CLIP_CLOTH_POSE) {
        bool starts = scrim_cue_starts(cue, tick);
        const bool flags[] = {starts, starts && cue->is_late, isnan(cue->clip->timing.duration)};
        return DIGEST_OF(digest, flags);
    }
    digest = scrim_hash_integer(digest,
                                scrim_cue_step(cue, tick - 1).to == scrim_cue_step(cue, tick).from);
    return cue->animation.performance ? digest_playing(digest, cue, tick) : digest;
}

uint64_t scrim_digest_handling(const Scene *scene, HeldCue held, bool is_split) {
    const Cue *cue = scrim_scene_cue(scene, held);
    bool is_force = cue->kind == SCRIM_CLIP_WIND || cue->kind == SCRIM_CLIP_COLLIDER;
    if (!is_force && cue->kind != SCRIM_CLIP_PIN && cue->kind != SCRIM_CLIP_CLOTH_POSE &&
        cue->kind != SCRIM_CLIP_CLOTH_ANIMATION) {
        return 0;
    }
    double weight, weight_before;
    bool applies = scrim_scene_weigh(scene, held, scene->tick, &weight);
    bool has_applied = (!is_force || (applies && is_split)) &&
                       scrim_scene_weigh(scene, held, scene->tick - 1, &weight_before);
    if (!applies && !has_applied) {
        return 0;
    }
    uint64_t digest = scrim_digest_number(digest_values(scene, cue), applies ? weight : -1);
    digest = scrim_digest_number(digest, has_applied ? weight_before : -1);
    if (is_split && has_applied) {
        CueStep step = scrim_cue_step(cue, scene->tick - 1);
        digest = digest_keys(DIGEST_OF(digest, step), cue, step.to + scrim_seconds_from_ticks(1));
        bool plays = cue->kind == SCRIM_CLIP_CLOTH_ANIMATION && cue->animation.performance;
        digest = plays ? digest_playing(digest, cue, scene->tick - 1) : digest;
    }
    return is_force ? scrim_digest_number(digest, scrim_scene_scaled_seconds(scene, cue->started))
                    : digest_hold(digest, scene, cue);
}

// Which set a frame refers to. Only the objects that are awake are looked at to find that out.
#include "internal.h"

#include <string.h>

static bool holds_cues(const Scene *scene, int object) {
    return scrim_scene_exists(scene, object) && scene->states.items[object]->cues.count > 0;
}

static bool is_visible(Scene *scene, int object) {
    return holds_cues(scene, object) ? scrim_scene_values(scene, object)->values.visible
                                     : scrim_scene_record(scene, object)->values.visible;
}

uint64_t scrim_scene_statics_key(Scene *scene) {
    uint64_t key = (uint64_t)scene->progress.static_changes;
    for (int object = 0; key != 0 && object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const Object *record = scrim_scene_record(scene, object);
        if ((record->still || record->has_carried_static) &&
            is_visible(scene, object) != record->values.visible) {
            key = scrim_hash_integer(key, (uint64_t)object) | 1;
        }
    }
    return key;
}

bool scrim_scene_shows_static(Scene *scene, int object) {
    bool is_shown = scrim_scene_exists(scene, object);
    for (; is_shown && object > STAGE_OBJECT;
         object = scrim_scene_record(scene, object)->parent.object) {
        is_shown = is_visible(scene, object);
    }
    return is_shown;
}

static bool has_keys(ScrimSettings settings) {
    for (int index = 0; index < settings.count; index++) {
        if (settings.items[index].keys.count > 0) {
            return true;
        }
    }
    return false;
}

static bool has_keyed_paint(const Cue *cue) {
    bool is_keyed = cue->target.bone >= 0 && has_keys(cue->settings);
    for (int index = 0; index < cue->materials.count; index++) {
        is_keyed = is_keyed || has_keys(cue->materials.items[index].settings);
    }
    return is_keyed;
}

/// What cues do to the materials and meshes of a static prop just now.
typedef struct Paint {
    uint64_t digest; ///< 0 for nothing.
    bool is_changing;
} Paint;

static Paint find_paint(const Scene *scene, int object) {
    Paint paint = {0};
    HeldCues cues = scene->states.items[object]->cues;
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind != SCRIM_CLIP_SET || (cue->materials.count == 0 && cue->target.bone < 0) ||
            !scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            continue;
        }
        bool is_keyed = has_keyed_paint(cue);
        double numbers[] = {cues.items[index].cue, weight,
                            is_keyed ? scrim_cue_seconds(cue, scene->tick) : 0};
        paint.digest = scrim_hash_bytes(paint.digest, numbers, sizeof numbers);
        paint.is_changing = paint.is_changing || is_keyed || weight < 1;
    }
    return paint;
}

bool scrim_static_is_single(const Object *record) {
    const Still *still = record->still;
    return !still->copies && still->detail_count == 0 &&
           !(record->asset && record->asset->model->has_instances);
}

bool scrim_static_is_loose(const Scene *scene, int object) {
    // A material that is changing would need a new set on every tick.
    return scrim_static_is_single(scrim_scene_record(scene, object)) &&
           find_paint(scene, object).is_changing;
}

static uint64_t add_paints(const Scene *scene, uint64_t key) {
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const Object *record = scrim_scene_record(scene, object);
        Paint paint = record->still ? find_paint(scene, object) : (Paint){0};
        if (paint.digest != 0) {
            bool is_loose = paint.is_changing && scrim_static_is_single(record);
            key = scrim_hash_integer(key, (uint64_t)object);
            key = scrim_hash_integer(key, is_loose ? 0 : paint.digest);
        }
    }
    return key;
}

static const ScrimSet *obtain_set(ScrimStage *stage, uint64_t key, ScrimError *error) {
    SetCache *cache = &stage->sets;
    int place = 0;
    while (place < SCRIM_COUNT(cache->recent) - 1 && cache->recent[place].key != key) {
        place++;
    }
    const ScrimSet *set = cache->recent[place].set;
    if (!set || cache->recent[place].key != key) {
        if (!(set = scrim_stage_gather_set(stage, error))) {
            return NULL;
        }
        scrim_set_release(cache->recent[place].set);
    }
    memmove(cache->recent + 1, cache->recent, (size_t)place * sizeof *cache->recent);
    cache->recent[0].key = key;
    cache->recent[0].set = set;
    return set;
}

bool scrim_describe_set(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    uint64_t key = scrim_scene_statics_key(&stage->scene);
    if (key == 0) {
        return true;
    }
    const ScrimSet *set = obtain_set(stage, add_paints(&stage->scene, key), error);
    if (set && set->instance_count > 0) {
        frame->set = scrim_set_keep(set);
        frame->keeps_set = true;
    }
    return set != NULL;
}

void scrim_set_cache_free(SetCache *cache) {
    for (int place = 0; place < SCRIM_COUNT(cache->recent); place++) {
        scrim_set_release(cache->recent[place].set);
    }
}

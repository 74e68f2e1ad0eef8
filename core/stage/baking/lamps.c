// A lamp's bounced light is fixed in a bake, so an author is told when the two have parted.
#include "internal.h"

/// A flicker or a swing stays within these.
static const float MOST_RATIO = 4, MOST_METRES = 2, LEAST_COSINE = 0.5f;

static float sum_of(ScrimVec3 light) {
    return light.x + light.y + light.z;
}

bool scrim_baked_keep_lamps(Baked *baked, const ScrimFrame *frame) {
    ScrimLight *lamps = SCRIM_NEW(&baked->arena, ScrimLight, frame->lights.count + 1);
    baked->lamps = lamps;
    baked->lamp_count = 0;
    for (int index = 0; lamps && index < frame->lights.count; index++) {
        const ScrimLight *light = &frame->lights.items[index];
        if (light->type != SCRIM_LIGHT_SUN && scrim_light_is_baked(light) &&
            sum_of(light->radiance) > 0) {
            lamps[baked->lamp_count++] = *light;
        }
    }
    return lamps != NULL;
}

/// Frames list their lights in one order, so each search starts where the last one ended.
static const ScrimLight *find_light(const ScrimFrame *frame, uint64_t id, int *place) {
    for (int tried = 0; tried < frame->lights.count; tried++) {
        const ScrimLight *light = &frame->lights.items[*place];
        *place = (*place + 1) % frame->lights.count;
        if (light->id == id) {
            return light;
        }
    }
    return NULL;
}

/// Or NULL if it has changed little.
static const char *name_change(const ScrimLight *then, const ScrimLight *now) {
    float before = sum_of(then->radiance), after = now ? sum_of(now->radiance) : 0;
    if (!now || after * MOST_RATIO < before) {
        return after > 0 ? "dimmed" : "gone out";
    }
    if (after > before * MOST_RATIO) {
        return "brightened";
    }
    if (scrim_vec3_dot(then->radiance, now->radiance) <
        LEAST_COSINE * scrim_vec3_length(then->radiance) * scrim_vec3_length(now->radiance)) {
        return "changed colour";
    }
    if (scrim_vec3_length(scrim_double3_relative(now->position, then->position)) > MOST_METRES) {
        return "moved";
    }
    bool has_turned = then->type == SCRIM_LIGHT_SPOT &&
                      scrim_vec3_dot(then->direction, now->direction) < LEAST_COSINE;
    return has_turned ? "turned" : NULL;
}

void scrim_stage_watch_lamps(ScrimStage *stage, const ScrimFrame *frame) {
    Baked *baked = &stage->baked;
    bool holds_light = baked->bake->lightmaps || baked->bake->probes || baked->bake->reflections;
    for (int index = 0, place = 0; holds_light && index < baked->lamp_count; index++) {
        const ScrimLight *lamp = &baked->lamps[index];
        const char *change = name_change(lamp, find_light(frame, lamp->id, &place));
        if (change) {
            const Object *owner = scrim_scene_record(&stage->scene, (int)(lamp->id >> 32));
            bool is_own = owner->kind == SCRIM_OBJECT_LIGHT;
            scrim_report(scrim_assets_warnings(stage->options.assets),
                         "%s \"%s\" has %s, but its baked light stays as on the first tick; %s "
                         "`baked = false` and run `scrim bake` again, and it will bounce no light",
                         is_own ? "the lamp" : "a lamp of the model", owner->name, change,
                         is_own ? "make it with" : "replace it with a stage:light that has");
            baked->lamp_count = 0;
        }
    }
}

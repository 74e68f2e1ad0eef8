#include "look/sources.h"

#include "internal.h"

static const double USUAL_RATE = 20;
/// Sweat drips from above this value.
static const double DRIPPING = 0.6;
static const double DROP_LIFE = 0.8, DROP_METRES = 0.0045;
/// Drops a second, at the most.
static const double CHIN_RATE = 1.5, NOSE_RATE = 0.6;

static bool add_drips(ScrimStage *stage, Source source, Sources *sources, ScrimError *error) {
    const Object *record = scrim_scene_record(&stage->scene, source.object);
    if (!(source.head = scrim_assets_head(stage->options.assets, record->asset, error))) {
        return false;
    }
    source.longest_life = DROP_LIFE;
    const ScrimHeadAnchor *anchors[] = {&source.head->chin, &source.head->nose};
    for (int index = 0; source.head->piece >= 0 && index < SCRIM_COUNT(anchors); index++) {
        source.anchor = anchors[index];
        source.seed = scrim_hash_integer(source.seed, (uint64_t)index);
        if (!SCRIM_PUSH(*sources, source)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return true;
}

bool scrim_sources_list(ScrimStage *stage, const ScrimFrame *frame, Sources *sources,
                        ScrimError *error) {
    Scene *scene = &stage->scene;
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const Object *record = scrim_scene_record(scene, object);
        bool is_actor = record->kind == SCRIM_OBJECT_ACTOR;
        if (!(is_actor || record->kind == SCRIM_OBJECT_EMITTER) ||
            !scrim_scene_exists(scene, object)) {
            continue;
        }
        const ObjectState *state = scrim_scene_object(scene, object);
        if (!state->is_shown || (is_actor && state->values.solid.skin.sweat <= 0)) {
            continue;
        }
        Source source = {.object = object,
                         .seed = scrim_hash_text(0, record->name),
                         .longest_life = LONGEST_PARTICLE_LIFE,
                         .lighting =
                             is_actor ? scrim_describe_lighting_of(scene, frame, object) : -1,
                         .placed_tick = -1};
        if (!(is_actor ? add_drips(stage, source, sources, error)
                       : SCRIM_PUSH(*sources, source) || SCRIM_FAIL_MEMORY(error))) {
            return false;
        }
    }
    return true;
}

static EmitterValues drip_values(const Source *source, const ObjectValues *actor, double scale) {
    const ScrimHeadSurvey *head = source->head;
    double most = source->anchor == &head->chin ? CHIN_RATE : NOSE_RATE;
    double size = DROP_METRES * scale * head->to_model.basis.x.x / head->charts->metres;
    return (EmitterValues){.rate =
                               most * fmax(actor->solid.skin.sweat - DRIPPING, 0) / (1 - DRIPPING),
                           .life = DROP_LIFE,
                           .variation = 0.25,
                           .shading = SCRIM_PARTICLE_WATER,
                           .extent = {2 * size, 0, 0},
                           .gravity = {NAN, NAN, NAN},
                           .inherit = 1,
                           .color = {1, 1, 1},
                           .end_color = {1, 1, 1},
                           .size = size,
                           .end_size = size,
                           .alpha = 1,
                           .streak = 0.002};
}

/// Unlike scrim_scene_object, it poses nothing.
static bool is_shown(Scene *scene, int object) {
    for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
        const ObjectState *state = scrim_scene_values(scene, object);
        if (!state->values.visible) {
            return false;
        }
        object = state->parent.object;
        if (object <= STAGE_OBJECT || !scrim_scene_exists(scene, object)) {
            break;
        }
    }
    return true;
}

/// Keys and blends may overshoot a property's range.
static EmitterValues settle(EmitterValues values, const EmitterValues *as_made) {
    double usual_rate = as_made->burst < 0 ? USUAL_RATE : 0;
    values.rate = isnan(values.rate) ? usual_rate : fmax(values.rate, 0);
    values.burst = values.burst < 0 ? 0 : values.burst;
    values.life = fmin(values.life, LONGEST_PARTICLE_LIFE);
    values.end_size = isnan(values.end_size) ? values.size : values.end_size;
    values.end_color = isnan(values.end_color.x) ? values.color : values.end_color;
    return values;
}

EmitterValues scrim_source_values(const Source *source, Scene *scene) {
    if (!scrim_scene_exists(scene, source->object) || !is_shown(scene, source->object)) {
        return (EmitterValues){0};
    }
    if (source->head) {
        const ObjectState *actor = scrim_scene_object(scene, source->object);
        return drip_values(source, &actor->values, scrim_vec3_length(actor->place.basis.y));
    }
    return settle(scrim_scene_values(scene, source->object)->values.emitter,
                  &scrim_scene_record(scene, source->object)->values.emitter);
}

ScrimPlace scrim_source_place(Source *source, Scene *scene) {
    if (source->placed_tick == scene->tick) {
        return source->place;
    }
    source->placed_tick = scene->tick;
    source->place = scrim_scene_object(scene, source->object)->place;
    if (source->head) {
        const ScrimPose *pose = scrim_scene_pose(scene, source->object);
        source->place = scrim_place_multiply(source->place,
                                             scrim_head_follow(source->head, source->anchor, pose));
    }
    return source->place;
}

// A stage's colliders: its layers, its queries and its triggers.
//
// Triggers are looked at twice on a tick at most: before the script runs, and again when it has
// nothing left to do, if it has changed anything. What their callbacks change after that waits for
// the next tick, so callbacks that set each other off cannot keep one tick from ending.
#include "internal.h"

static const ScrimSetting *find_own(ScrimObjectKind kind, ScrimSettings settings, size_t offset) {
    bool is_solid = kind == SCRIM_OBJECT_COLLIDER || kind == SCRIM_OBJECT_PROP;
    return is_solid ? scrim_settings_find(settings, offset) : NULL;
}

/// The world for queries holds every layer that has been declared, and gives them their numbers.
static bool note_layers(ScrimStage *stage, ScrimSettings settings, ScrimError *error) {
    const ScrimSetting *layers =
        scrim_settings_find(settings, offsetof(ObjectValues, stage.layers.layers));
    const ScrimSetting *ignore =
        scrim_settings_find(settings, offsetof(ObjectValues, stage.layers.ignore));
    return (!layers && !ignore) ||
           (scrim_mirror_open(&stage->queries, error) &&
            scrim_layers_declare(stage->queries.world, layers ? layers->value.data : NULL, error) &&
            scrim_layers_ignore(stage->queries.world, ignore ? ignore->value.data : NULL, error));
}

bool scrim_stage_note_collision(ScrimStage *stage, ScrimObjectKind kind, ScrimSettings settings,
                                ScrimError *error) {
    if (kind == SCRIM_OBJECT_STAGE) {
        return note_layers(stage, settings, error);
    }
    const ScrimSetting *layer = find_own(kind, settings, offsetof(ObjectValues, solid.layer));
    const ScrimSetting *trigger = find_own(kind, settings, offsetof(ObjectValues, solid.trigger));
    int number;
    if (layer &&
        !(scrim_mirror_open(&stage->queries, error) &&
          scrim_world_find_layer(stage->queries.world, layer->value.text, &number, error))) {
        scrim_error_append(error, "; stage:set({ layers = { ... } }) declares more");
        return false;
    }
    return !trigger || scrim_mirror_open(&stage->triggers, error);
}

const ScrimWorld *scrim_stage_world(ScrimStage *stage, ScrimError *error) {
    bool is_ready = scrim_mirror_open(&stage->queries, error) &&
                    scrim_mirror_follow(&stage->queries, &stage->scene, error);
    return is_ready ? stage->queries.world : NULL;
}

ScrimAssets *scrim_stage_assets(const ScrimStage *stage) {
    return stage->options.assets;
}

bool scrim_stage_solid(ScrimStage *stage, int object, ScrimSolid *solid, ScrimError *error) {
    const Object *record = scrim_scene_record(&stage->scene, object);
    if (!scrim_object_collides(record)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "the %s \"%s\" takes no part in queries; only colliders other than skins "
                          "and faces do, and props with collide = true",
                          SCRIM_OBJECT_KINDS[record->kind].name, record->name);
    }
    const ObjectState *state = scrim_scene_object(&stage->scene, object);
    *solid = scrim_solid_from_values(&state->values.solid.shape, state->place);
    return scrim_solid_check(solid, error);
}

static bool follow_triggers(ScrimStage *stage, ScrimError *error) {
    const ScrimWorld *named = stage->queries.world;
    Mirror *mirror = &stage->triggers;
    for (int layer = 0, same; named && scrim_world_layer_name(named, layer); layer++) {
        if (!scrim_world_layer_name(mirror->world, layer) &&
            !scrim_world_add_layer(mirror->world, scrim_world_layer_name(named, layer), &same,
                                   error)) {
            return false;
        }
    }
    return scrim_mirror_follow(mirror, &stage->scene, error);
}

static bool update_triggers(ScrimStage *stage, ScrimError *error) {
    const StageValues *values = &scrim_scene_object(&stage->scene, STAGE_OBJECT)->values.stage;
    stage->director.updated_stamp = stage->scene.stamp;
    return follow_triggers(stage, error) &&
           scrim_layers_ignore(stage->triggers.world, values->layers.ignore, error) &&
           scrim_world_update(stage->triggers.world, error);
}

bool scrim_stage_start_triggers(ScrimStage *stage, ScrimError *error) {
    stage->director.has_looked_again = false;
    return !stage->triggers.world || update_triggers(stage, error);
}

bool scrim_stage_settle_triggers(ScrimStage *stage, bool *has_fired, ScrimError *error) {
    Director *director = &stage->director;
    *has_fired = false;
    if (!stage->triggers.world || director->updated_stamp == stage->scene.stamp) {
        return true;
    }
    if (!(director->has_looked_again ? follow_triggers(stage, error)
                                     : update_triggers(stage, error))) {
        return false;
    }
    director->has_looked_again = true;
    *has_fired = scrim_world_has_events(stage->triggers.world);
    return true;
}

bool scrim_stage_take_trigger(ScrimStage *stage, ScrimTriggerEvent *event, bool *is_taken,
                              ScrimError *error) {
    ScrimWorld *world = stage->triggers.world;
    *is_taken = false;
    if (!world || !scrim_world_has_events(world)) {
        return true;
    }
    // The last callback may have removed what the next would be told of.
    if (!follow_triggers(stage, error)) {
        return false;
    }
    do {
        *is_taken = scrim_world_take_event(world, event);
    } while (*is_taken && event->kind == SCRIM_TRIGGER_STAY && stage->director.has_looked_again);
    return true;
}

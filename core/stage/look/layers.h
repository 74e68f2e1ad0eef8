/// The presets that apply on one tick, and the spaces in which they place their lights.
#ifndef SCRIM_STAGE_LOOK_LAYERS_H
#define SCRIM_STAGE_LOOK_LAYERS_H

#include "internal.h"

typedef struct PresetLayer {
    const Cue *cue;
    double seconds, weight;
    PresetValues values; ///< What it omits is unset.
} PresetLayer;

/// From the lowest: the stack, and then the clips.
typedef SCRIM_ARRAY(PresetLayer) PresetLayers;

/// Whom a preset's lights are placed around.
typedef struct Subject {
    ScrimDouble3 head;
    ScrimVec3 facing, toward_camera; ///< Only their level parts count.
} Subject;

/// False if memory runs out.
bool scrim_presets_gather(Scene *scene, PresetLayers *layers);

static inline bool scrim_layer_lights(const PresetLayer *layer, int actor) {
    return layer->cue->target.object < 0 || layer->cue->target.object == actor;
}

Subject scrim_subject_of_actor(Scene *scene, const ScrimCamera *camera, int actor);
/// For a preset with no target. The frame must have its actors' entries.
Subject scrim_subject_of_shot(Scene *scene, const ScrimFrame *frame);
ScrimPlace scrim_layer_space(Scene *scene, const PresetLayer *layer, const Subject *subject,
                             PresetSpace space);

// extras.c

/// Adds the layers' extra lights to a frame that has its actors' entries. False if memory runs out.
bool scrim_describe_extras(Scene *scene, const PresetLayers *layers, ScrimFrame *frame);

#endif

// Presets' extra lights. Those with no target share one pair of lamps, and each actor who is aimed
// at has a pair more, which takes their place on that actor. A layer turns each lamp of its pair
// into its own.
#include "look/layers.h"

enum { EVERYONE = -1 };

// In the low half of an id, above any index of a model's light.
static const uint32_t FIRST_EXTRA_ID = 0x80000000u;

static bool lists_extras(const PresetLayer *layer) {
    return scrim_settings_find(layer->cue->settings, offsetof(ClipValues, preset.extra_count));
}

static ScrimLight make_extra(Scene *scene, const PresetLayer *layer, const Subject *subject,
                             int slot) {
    const ExtraValues *extra = &layer->values.extra[slot];
    LightValues values = extra->light;
    values.type += SCRIM_LIGHT_POINT;
    if (isnan(values.direction.x)) {
        values.direction = extra->space == SPACE_WORLD
                               ? (ScrimDouble3){0, -1, 0}
                               : to_doubles(scrim_vec3_scale(to_floats(extra->position), -1));
    }
    ScrimPlace place = scrim_layer_space(scene, layer, subject, (PresetSpace)extra->space);
    place.origin = scrim_point_from(place, extra->position);
    return scrim_describe_light(&values, place);
}

/// On a stage with one actor, to aim at that one is to aim at everyone.
static int owner_of(const PresetLayer *layer, const ScrimFrame *frame) {
    int target = layer->cue->target.object;
    bool is_alone = frame->lightings.count == 1 && (int)frame->lightings.items[0].id == target;
    return target < 0 || is_alone ? EVERYONE : target;
}

static bool add_pair(Scene *scene, const PresetLayers *layers, int owner, ScrimFrame *frame) {
    ScrimLight pair[PRESET_EXTRAS] = {0};
    Subject subject = owner == EVERYONE ? scrim_subject_of_shot(scene, frame)
                                        : scrim_subject_of_actor(scene, &frame->camera, owner);
    for (int index = 0; index < layers->count; index++) {
        const PresetLayer *layer = &layers->items[index];
        int its_owner = owner_of(layer, frame);
        if (!lists_extras(layer) || (its_owner != owner && its_owner != EVERYONE)) {
            continue;
        }
        // A layer for everyone puts out the lamps that actors have of their own beneath it.
        int count = its_owner == owner ? layer->values.extra_count : 0;
        for (int slot = 0; slot < PRESET_EXTRAS; slot++) {
            ScrimLight lamp = slot < count ? make_extra(scene, layer, &subject, slot)
                                           : (ScrimLight){.type = SCRIM_LIGHT_POINT};
            scrim_light_morph(&pair[slot], &lamp, subject.head, (float)layer->weight);
        }
    }
    for (int slot = 0; slot < PRESET_EXTRAS; slot++) {
        pair[slot].owner = owner == EVERYONE ? 0 : (uint64_t)owner;
        pair[slot].id = pair[slot].owner << 32 | (FIRST_EXTRA_ID + (uint32_t)slot);
        pair[slot].is_extra = true;
        if (scrim_vec3_length(pair[slot].radiance) > 0 && !SCRIM_PUSH(frame->lights, pair[slot])) {
            return false;
        }
    }
    return true;
}

static float screened_share(const PresetLayers *layers, int actor, const ScrimFrame *frame) {
    float share = 0;
    for (int index = 0; index < layers->count; index++) {
        const PresetLayer *layer = &layers->items[index];
        int owner = owner_of(layer, frame);
        if (lists_extras(layer) && (owner == actor || owner == EVERYONE)) {
            share = scrim_lerp(share, owner == actor ? 1 : 0, (float)layer->weight);
        }
    }
    return share;
}

bool scrim_describe_extras(Scene *scene, const PresetLayers *layers, ScrimFrame *frame) {
    if (layers->count == 0) {
        return true;
    }
    bool has_room = add_pair(scene, layers, EVERYONE, frame);
    for (int index = 0; has_room && index < frame->lightings.count; index++) {
        ScrimActorLighting *lighting = &frame->lightings.items[index];
        lighting->screened = screened_share(layers, (int)lighting->id, frame);
        has_room = add_pair(scene, layers, (int)lighting->id, frame);
    }
    return has_room;
}

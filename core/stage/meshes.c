// What expressions and `set`s do to the meshes of a model.
#include "scene.h"

ScrimMaterial scrim_scene_material(Scene *scene, int object, int piece) {
    const ScrimPose *pose = scrim_scene_pose(scene, object);
    return scrim_expressions_material(pose, pose->model->pieces[piece].material);
}

static ObjectValues values_of(const ScrimMaterial *material) {
    return (ObjectValues){.solid.material = {.color = to_doubles(material->color),
                                             .emissive = to_doubles(material->emissive),
                                             .sheen = to_doubles(material->sheen),
                                             .alpha = material->alpha,
                                             .roughness = material->roughness,
                                             .metallic = material->metallic,
                                             .specular = material->specular}};
}

/// Gives what the cue is about to set, and is so far unset, the value from which it blends.
static void lay_beneath(const Cue *cue, const ScrimMaterial *beneath, ObjectValues *values) {
    ObjectValues own = values_of(beneath);
    for (int index = 0; index < cue->settings.count; index++) {
        ScrimSlot slot = cue->settings.items[index].slot;
        if (isnan(scrim_slot_load(slot, values).numbers[0])) {
            scrim_slot_blend(slot, values, scrim_slot_load(slot, &own), 1);
        }
    }
}

MeshValues scrim_scene_mesh(const Scene *scene, int object, int node,
                            const ScrimMaterial *beneath) {
    HeldCues cues = scene->states.items[object]->cues;
    ObjectValues values = {0};
    scrim_properties_reset(SCRIM_OBJECT_KINDS[SCRIM_OBJECT_MESH].table, &values);
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind == SCRIM_CLIP_SET && cue->target.bone == node &&
            scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            lay_beneath(cue, beneath, &values);
            scrim_settings_apply(cue->settings, scrim_cue_seconds(cue, scene->tick), weight,
                                 &values);
        }
    }
    return (MeshValues){values.visible, values.solid.material};
}

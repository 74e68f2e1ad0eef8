// What expressions and `set`s do to the meshes of a model.
#include "scene.h"

ScrimMaterial scrim_scene_material(Scene *scene, int object, int piece) {
    const ScrimPose *pose = scrim_scene_pose(scene, object);
    return scrim_expressions_material(pose, pose->model->pieces[piece].material);
}

ObjectValues scrim_scene_mesh(const Scene *scene, int object, int node) {
    HeldCues cues = scene->states.items[object]->cues;
    ObjectValues values = {0};
    scrim_properties_reset(SCRIM_OBJECT_KINDS[SCRIM_OBJECT_MESH].table, &values);
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind == SCRIM_CLIP_SET && cue->target.bone == node &&
            scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            scrim_settings_apply(cue->settings, scrim_cue_seconds(cue, scene->tick), weight,
                                 &values);
        }
    }
    return values;
}

bool scrim_scene_shows_mesh(const Scene *scene, int object, int node) {
    // Most meshes have no cue, and so need no working out.
    HeldCues cues = scene->states.items[object]->cues;
    for (int index = 0; index < cues.count; index++) {
        if (scrim_scene_cue(scene, cues.items[index])->target.bone == node) {
            return scrim_scene_mesh(scene, object, node).visible;
        }
    }
    return true;
}

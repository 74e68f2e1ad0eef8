// Skeletons, and the bones of cloth.
#include "guides/guides.h"

#include <string.h>

static const ScrimVec4 SKELETON_COLOR = {0.95f, 0.95f, 1, 1};
/// A bone is as wide as this share of its length, so that fingers do not merge into a blot.
static const float SLENDERNESS = 0.06f, THINNEST = 1, THICKEST = 3;
static const float CLOTH_FINENESS = 0.6f, CLOTH_OPACITY = 0.75f;
/// Pixels across a 16:9 picture of the height for which lines' widths are given.
static const float USUAL_WIDTH = 1280;

/// The nodes that bend a mesh or stand for a humanoid's bones; in a model with no mesh, all.
static void find_bones(const ScrimModelAsset *asset, bool is_actor, bool *is_bone) {
    const ScrimModel *model = asset->model;
    memset(is_bone, model->piece_count == 0, (size_t)model->node_count * sizeof *is_bone);
    for (const ScrimSkin *skin = model->skins; skin != model->skins + model->skin_count; skin++) {
        for (int joint = 0; joint < skin->joint_count; joint++) {
            is_bone[skin->joints[joint]] = true;
        }
    }
    for (int bone = 0; is_actor && bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (asset->humanoid.nodes[bone] >= 0) {
            is_bone[asset->humanoid.nodes[bone]] = true;
        }
    }
}

static void sketch_bone(Sketching *sketching, ScrimDouble3 from, ScrimDouble3 to) {
    float pixels = scrim_vec3_length(scrim_double3_relative(to, from)) * USUAL_WIDTH /
                   scrim_max(scrim_sketch_span(sketching, to), 1e-6f);
    float width = scrim_clamp(pixels * SLENDERNESS, THINNEST, THICKEST);
    sketching->style = (ScrimLine){.color = SKELETON_COLOR, .width = width};
    scrim_sketch_line(sketching, from, to);
    sketching->style.width = 2.5f * width;
    scrim_sketch_line(sketching, to, to);
}

static void sketch_skeleton(Sketching *sketching, int object) {
    Scene *scene = &sketching->stage->scene;
    const Object *record = scrim_scene_record(scene, object);
    const ScrimModel *model = record->asset->model;
    bool *is_bone = scrim_allocate((size_t)model->node_count, sizeof *is_bone);
    if (!is_bone) {
        sketching->has_room = false;
        return;
    }
    find_bones(record->asset, record->kind == SCRIM_OBJECT_ACTOR, is_bone);
    ScrimPlace place = scrim_scene_object(scene, object)->place;
    const ScrimAffine *globals = scrim_scene_pose(scene, object)->globals;
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        while (is_bone[node] && parent >= 0 && !is_bone[parent]) {
            parent = model->nodes[parent].parent;
        }
        if (is_bone[node]) {
            sketch_bone(sketching,
                        scrim_place_apply(place, globals[parent >= 0 ? parent : node].origin),
                        scrim_place_apply(place, globals[node].origin));
        }
    }
    scrim_free(is_bone);
}

/// Finer than in the cloth's own view, so that the garment and the skeleton show through.
static bool sketch_cloth(Sketching *sketching) {
    ScrimFrame *frame = sketching->frame;
    int first = frame->lines.count;
    bool is_well = scrim_sketch_strokes(sketching, SCRIM_STROKE_LINK) &&
                   scrim_sketch_strokes(sketching, SCRIM_STROKE_BONE) &&
                   scrim_sketch_strokes(sketching, SCRIM_STROKE_PIN);
    for (int index = first; index < frame->lines.count; index++) {
        frame->lines.items[index].width *= CLOTH_FINENESS;
        frame->lines.items[index].color.w *= CLOTH_OPACITY;
    }
    return is_well;
}

bool scrim_sketch_bones(Sketching *sketching) {
    Scene *scene = &sketching->stage->scene;
    if (!sketch_cloth(sketching)) {
        return false;
    }
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const Object *record = scrim_scene_record(scene, object);
        bool is_posed = record->kind == SCRIM_OBJECT_ACTOR || record->kind == SCRIM_OBJECT_PROP;
        if (is_posed && record->asset && scrim_scene_exists(scene, object) &&
            scrim_scene_object(scene, object)->is_shown) {
            sketch_skeleton(sketching, object);
        }
    }
    return true;
}

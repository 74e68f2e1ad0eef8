// The materials of an object at the playhead.
#include "asset_store.h"
#include "internal.h"

#include <string.h>

/// One material on its way through the changes of one scope.
typedef struct Subject {
    ScrimAssets *assets;
    ScrimMaterial material;
    int node;
    MaterialScope scope;
    bool has_alpha; ///< An author has given it one.
} Subject;

static bool concerns(const MaterialChange *change, const Subject *subject) {
    const char *name = subject->material.name;
    if (change->scope != subject->scope) {
        return false;
    }
    return change->scope == SCOPE_MATERIAL ? name && strcmp(name, change->name) == 0
                                           : change->node < 0 || change->node == subject->node;
}

static void apply_changes(Subject *subject, MaterialChanges changes, double seconds,
                          double weight) {
    for (int index = 0; index < changes.count; index++) {
        if (!concerns(&changes.items[index], subject)) {
            continue;
        }
        MaterialValues values;
        ScrimError cannot_happen;
        ScrimMaterial beneath = subject->material;
        scrim_properties_reset(SCRIM_MATERIAL_PROPERTIES, &values);
        scrim_settings_apply(changes.items[index].settings, seconds, 1, &values);
        scrim_material_values_apply(&values, subject->assets, &subject->material, &cannot_happen);
        if (weight < 1) {
            scrim_material_blend(&subject->material, &beneath, 1 - (float)weight);
        }
        subject->has_alpha = subject->has_alpha || !isnan(values.alpha);
    }
}

ScrimMaterial scrim_stage_change_material(ScrimStage *stage, int object, int node,
                                          ScrimMaterial material) {
    const Scene *scene = &stage->scene;
    HeldCues cues = scene->states.items[object]->cues;
    Subject subject = {.assets = stage->options.assets, .material = material, .node = node};
    for (; subject.scope < SCOPE_COUNT; subject.scope++) {
        apply_changes(&subject, scrim_scene_record(scene, object)->materials, 0, 1);
        for (int index = 0; index < cues.count; index++) {
            const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
            double weight;
            if (cue->materials.count > 0 &&
                scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight) && weight > 0) {
                apply_changes(&subject, cue->materials, scrim_cue_seconds(cue, scene->tick),
                              weight);
            }
        }
    }
    material = subject.material;
    if (subject.has_alpha && material.alpha < 1 && material.alpha_mode != SCRIM_ALPHA_BLEND) {
        material.alpha_mode = SCRIM_ALPHA_BLEND;
        // An outline would otherwise show through the whole of a fading body.
        material.hiding = material.is_toon ? SCRIM_HIDES_EVERYWHERE : SCRIM_HIDES_WHERE_SOLID;
    }
    return material;
}

typedef struct Tangents {
    const ScrimMesh *mesh;
    int uv_set;
} Tangents;

static const void *add_tangents(const void *inputs, Asset *asset, ScrimError *error) {
    const Tangents *wanted = inputs;
    const ScrimMesh *mesh = scrim_mesh_with_tangents(wanted->mesh, wanted->uv_set, &asset->arena);
    return mesh || SCRIM_FAIL_MEMORY(error) ? mesh : NULL;
}

const ScrimMesh *scrim_assets_with_tangents(ScrimAssets *assets, const ScrimMesh *mesh,
                                            const ScrimMaterial *material, ScrimError *error) {
    if (mesh->tangents || !scrim_material_needs_tangents(material)) {
        return mesh;
    }
    Tangents wanted = {mesh, material->textures[SCRIM_TEXTURE_NORMAL].uv_set};
    uint64_t key =
        scrim_hash_integer(scrim_asset_key(ASSET_TANGENTS), 2 * mesh->id + (uint64_t)wanted.uv_set);
    return scrim_assets_obtain(assets, key, add_tangents, &wanted, error);
}

bool scrim_describe_tangents(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    for (int index = 0; index < frame->draws.count; index++) {
        ScrimDraw *draw = &frame->draws.items[index];
        const ScrimMesh *mesh =
            scrim_assets_with_tangents(stage->options.assets, draw->mesh, &draw->material, error);
        if (!mesh) {
            return false;
        }
        draw->mesh = mesh;
    }
    return true;
}

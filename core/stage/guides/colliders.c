// Colliders and triggers.
#include "guides/guides.h"
#include "tracks/force_clips.h"

#include <stdlib.h>
#include <string.h>

static const ScrimLine OBJECT_STYLE = {.color = {0.35f, 1, 0.45f, 0.95f}, .width = 1.5f};
static const ScrimLine BODY_STYLE = {.color = {0.35f, 1, 0.45f, 0.6f}, .width = 1};
static const ScrimLine CLIP_STYLE = {.color = {1, 0.5f, 0.1f, 1}, .width = 1.5f};
static const ScrimLine EMPTY_TRIGGER_STYLE = {.color = {0.7f, 0.55f, 1, 0.85f}, .width = 1.25f};
static const ScrimLine LIT_TRIGGER_STYLE = {.color = {1, 0.3f, 0.35f, 1}, .width = 3};

/// Past this, the edges of a mesh would hide the picture and slow the window, so its box is drawn.
enum { MOST_TRIANGLES = 20000 };

/// It has the id by which cloth knows it.
typedef struct Shown {
    ScrimClothCollider collider;
    const ScrimLine *style;
    int order; ///< Of those with one id, only the lowest is drawn.
} Shown;

typedef SCRIM_ARRAY(Shown) ShownList;

static ScrimClothCollider collider_of(uint64_t id, ScrimSolid solid) {
    return (ScrimClothCollider){
        .id = id, .shape = solid.shape, .position = solid.position, .rotation = solid.rotation};
}

static void sketch_collider(Sketching *sketching, ScrimClothCollider collider, ScrimLine style) {
    const ScrimGeometry *geometry = collider.surface ? NULL : collider.shape.geometry;
    bool is_fine = collider.surface || collider.shape.kind == SCRIM_SHAPE_PLANE ||
                   (geometry && geometry->triangle_count > 200);
    if (geometry && geometry->triangle_count > MOST_TRIANGLES) {
        ScrimVec3 scale = scrim_shape_scaled(collider.shape, scrim_vec3(1, 1, 1)).scale;
        ScrimVec3 middle = scrim_vec3_multiply(scrim_bounds_centre(geometry->bounds), scale);
        ScrimVec3 size = scrim_vec3_subtract(geometry->bounds.high, geometry->bounds.low);
        collider.position =
            scrim_double3_offset(collider.position, scrim_quat_rotate(collider.rotation, middle));
        collider.shape =
            (ScrimShape){.kind = SCRIM_SHAPE_BOX, .size = scrim_vec3_multiply(size, scale)};
    } else if (is_fine) {
        style.width = 1;
        style.color.w *= 0.6f;
    }
    // A plane's grid keeps to whole steps of a power of two, and so does not slide with the camera.
    ScrimDouble3 near = scrim_sketch_subject(sketching);
    double step = exp2(round(log2(fmax(sketching->frame->camera.subject / 3, 0.01))));
    near = (ScrimDouble3){round(near.x / step) * step, round(near.y / step) * step,
                          round(near.z / step) * step};
    sketching->style = style;
    scrim_cloth_sketch_collider(&collider, near, 2 * (float)step, scrim_sketch_pen(sketching));
}

static void list(Sketching *sketching, ShownList *shown, ScrimClothCollider collider,
                 const ScrimLine *style) {
    int order = shown->count;
    sketching->has_room =
        sketching->has_room && SCRIM_PUSH(*shown, (Shown){collider, style, order});
}

/// What the world for queries holds of one of the journal's colliders, if it is shown; or NULL.
static const ScrimColliderDefinition *definition_of(const ScrimStage *stage, int index) {
    const ScrimColliderDefinition *definition =
        scrim_world_get(stage->queries.world, stage->queries.reflections.items[index].collider);
    return definition && !definition->is_disabled ? definition : NULL;
}

static void list_objects(Sketching *sketching, ShownList *shown) {
    for (int index = 0; index < sketching->stage->queries.reflections.count; index++) {
        const ScrimColliderDefinition *definition = definition_of(sketching->stage, index);
        if (definition && !definition->is_trigger) {
            const Object *record =
                scrim_scene_record(&sketching->stage->scene, (int)definition->tag);
            list(sketching, shown, collider_of(record->mark.key, definition->solid), &OBJECT_STYLE);
        }
    }
}

static bool is_of_clip(const Scene *scene, uint64_t id) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = 0; index < cues.count; index++) {
        if (scrim_scene_cue(scene, cues.items[index])->mark.key == id) {
            return true;
        }
    }
    return false;
}

/// A surface has no id. One that is no skin is drawn from its object or its clip.
static void list_surface(Sketching *sketching, ShownList *shown, ScrimClothCollider collider) {
    const Solver *solver = &sketching->stage->solver;
    for (int index = 0; index < shown->count; index++) {
        if (shown->items[index].collider.surface == collider.surface) {
            return;
        }
    }
    for (int index = 0; index < solver->coverings.count; index++) {
        const Covering *covering = &solver->coverings.items[index];
        if (covering->surface == collider.surface && covering->skin) {
            list(sketching, shown, collider, covering->object < 0 ? &CLIP_STYLE : &BODY_STYLE);
        }
    }
}

/// Bodies and skins, and `collider` clips at the size to which they have grown.
static void list_met_by_cloth(Sketching *sketching, ShownList *shown) {
    for (int object = 0; object < sketching->stage->scene.progress.object_count; object++) {
        const ScrimCloth *cloth = scrim_sketch_cloth_of(sketching, object);
        int count = 0;
        const ScrimClothCollider *met = cloth ? scrim_cloth_met_colliders(cloth, &count) : NULL;
        for (int index = 0; index < count; index++) {
            if (met[index].surface) {
                list_surface(sketching, shown, met[index]);
                continue;
            }
            bool is_clip = is_of_clip(&sketching->stage->scene, met[index].id);
            list(sketching, shown, met[index], is_clip ? &CLIP_STYLE : &BODY_STYLE);
        }
    }
}

/// For those that affect no cloth.
static void list_clips(Sketching *sketching, ShownList *shown) {
    Scene *scene = &sketching->stage->scene;
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = 0; index < cues.count; index++) {
        Force force;
        if (scrim_force_find(scene, cues.items[index], SCRIM_CLIP_COLLIDER, 0, &force) &&
            !(force.cue->force.form && force.cue->force.form->skin)) {
            ScrimSolid solid = scrim_solid_from_values(&force.values.collider.shape, force.place);
            list(sketching, shown, collider_of(force.cue->mark.key, solid), &CLIP_STYLE);
        }
    }
}

static int compare_shown(const void *first, const void *second) {
    const Shown *a = first, *b = second;
    return a->collider.id != b->collider.id ? (a->collider.id < b->collider.id ? -1 : 1)
                                            : a->order - b->order;
}

bool scrim_sketch_colliders(Sketching *sketching) {
    if (!scrim_stage_world(sketching->stage, sketching->error) || !scrim_sketch_solve(sketching)) {
        return false;
    }
    ShownList shown = {0};
    list_objects(sketching, &shown);
    list_met_by_cloth(sketching, &shown);
    list_clips(sketching, &shown);
    if (shown.count > 0) {
        qsort(shown.items, (size_t)shown.count, sizeof *shown.items, compare_shown);
    }
    for (int index = 0; index < shown.count; index++) {
        const Shown *one = &shown.items[index];
        if (index == 0 || one->collider.surface || one->collider.id != one[-1].collider.id) {
            sketch_collider(sketching, one->collider, *one->style);
        }
    }
    scrim_free(shown.items);
    return true;
}

/// The layers that the stage's `ignore` keeps a trigger on this layer from noticing.
static uint64_t ignored_by(ScrimStage *stage, int layer) {
    const ScrimData *pairs =
        scrim_scene_values(&stage->scene, STAGE_OBJECT)->values.stage.layers.ignore;
    const char *name = scrim_world_layer_name(stage->queries.world, layer);
    uint64_t layers = 0;
    for (int index = 0; pairs && index < 2 * pairs->item_count; index++) {
        const ScrimData *pair = pairs->items[index / 2].items;
        ScrimError unknown;
        int other;
        if (strcmp(pair[index % 2].text, name) == 0 &&
            scrim_world_find_layer(stage->queries.world, pair[1 - index % 2].text, &other,
                                   &unknown)) {
            layers |= UINT64_C(1) << other;
        }
    }
    return layers;
}

// The stage's own world for triggers is as far ahead as the script, and so cannot say.
bool scrim_sketch_triggers(Sketching *sketching) {
    ScrimStage *stage = sketching->stage;
    const ScrimWorld *world = scrim_stage_world(stage, sketching->error);
    for (int index = 0; world && index < stage->queries.reflections.count; index++) {
        const ScrimColliderDefinition *trigger = definition_of(stage, index);
        if (trigger && trigger->is_trigger) {
            ScrimFilter filter = {.skipped_layers = ignored_by(stage, trigger->layer)};
            ScrimHit hit;
            bool is_lit = scrim_world_overlap(world, &trigger->solid, &filter, &hit, 1) > 0;
            sketch_collider(sketching, collider_of(0, trigger->solid),
                            is_lit ? LIT_TRIGGER_STYLE : EMPTY_TRIGGER_STYLE);
        }
    }
    return world != NULL;
}

// The shape and the place of a `wind` or a `collider` clip.
#include "tracks/force_clips.h"

const ScrimProperty SCRIM_REGION_PROPERTIES[] = {
    INLINE_AT(ColliderValues, shape, SCRIM_SHAPE_PROPERTIES),
    SCRIM_PROPERTY(ColliderValues, parent, NAME,
                   "The object or bone that carries it. It stops while that is hidden.",
                   .fixed = true, .unset = "the stage"),
    SCRIM_PROPERTY(ColliderValues, position, VECTOR, "Of its centre, in that space.", ANYWHERE),
    SCRIM_PROPERTY(ColliderValues, rotation, ROTATION, "About its centre.", ANY_ANGLE),
    SCRIM_PROPERTY(ColliderValues, scale, SCALE, "Of its shape.", .low = -1e4, .high = 1e4,
                   .initial = {1, 1, 1}),
    AFFECTS(ColliderValues),
    {0},
};

ClipValues scrim_force_first_values(const ScrimClip *clip) {
    ClipValues values = {0};
    scrim_properties_reset(clip->kind->table, &values);
    scrim_settings_apply(clip->settings, 0, 1, &values);
    return values;
}

static bool is_in_use(const Scene *scene, const Form *form) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind == SCRIM_CLIP_COLLIDER && cue->force.form == form &&
            scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            return true;
        }
    }
    return false;
}

/// One that the same clip has finished with, so that an endless loop needs no more memory. A new
/// object may be another actor of the same name, or cloth that a skin must leave out.
static Form *find_spare_form(const ScrimStage *stage, const Cue *cue) {
    const Journal *journal = &stage->journal;
    for (int number = journal->cues.count - 1; number >= 0; number--) {
        const Cue *other = &journal->cues.items[number];
        Form *form = other->clip == cue->clip && other->is_bound ? other->force.form : NULL;
        if (form && form->skin && form->object_count != journal->objects.count) {
            break;
        }
        if (form && !is_in_use(&stage->scene, form)) {
            return form;
        }
    }
    return NULL;
}

static bool cut_skin(ScrimStage *stage, const ShapeValues *shape, Form *form, ScrimError *error) {
    Object collider = {.values.solid.shape = *shape};
    if (!scrim_stage_make_skin(stage, &collider, (ScrimSettings){0}, error)) {
        return false;
    }
    const ScrimModel *model = scrim_scene_record(&stage->scene, collider.skin->actor)->asset->model;
    form->skin = collider.skin;
    form->geometry = collider.skin->patch->geometry;
    form->bones = SCRIM_NEW(&stage->journal.arena, ScrimAffine, (size_t)model->node_count);
    return form->bones || SCRIM_FAIL_MEMORY(error);
}

static Form *make_form(ScrimStage *stage, ShapeValues shape, ScrimError *error) {
    Form *form = SCRIM_NEW(&stage->journal.arena, Form, 1);
    if (!form) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    *form = (Form){.number = stage->journal.commands.count,
                   .object_count = stage->journal.objects.count};
    if (shape.shape >= SHAPE_SKIN) {
        return cut_skin(stage, &shape, form, error) ? form : NULL;
    }
    bool is_loaded =
        scrim_shape_load(&shape, true, stage->options.assets, &stage->journal.arena, error);
    form->geometry = shape.geometry;
    return is_loaded ? form : NULL;
}

bool scrim_force_bind(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    ShapeValues shape = scrim_force_first_values(cue->clip).collider.shape;
    shape.shape = shape.shape < 0 && shape.model ? SCRIM_SHAPE_MESH : shape.shape;
    cue->force = (CueForce){.shape = shape.shape};
    if (shape.shape >= SCRIM_SHAPE_CONVEX) {
        Form *spare = find_spare_form(stage, cue);
        cue->force.form = spare ? spare : make_form(stage, shape, error);
        if (!cue->force.form) {
            return false;
        }
    }
    return scrim_stage_note_affects(stage, scrim_data_field(fields, "affects"), cue->source, error);
}

static void read_cue(const Scene *scene, HeldCue held, float way_left, Force *force) {
    double seconds = scrim_cue_seconds(force->cue, scene->tick), weight_before;
    if (way_left > 0 && scrim_scene_weigh(scene, held, scene->tick - 1, &weight_before)) {
        CueStep step = scrim_cue_step(force->cue, scene->tick - 1);
        seconds = step.to + (step.from - step.to) * way_left;
        force->weight += (weight_before - force->weight) * way_left;
    }
    force->values = scrim_cue_values_at(force->cue, seconds);
}

bool scrim_force_find(Scene *scene, HeldCue held, ScrimClipKind kind, float way_left,
                      Force *force) {
    const Cue *cue = scrim_scene_cue(scene, held);
    if (cue->kind != kind || !scrim_scene_weigh(scene, held, scene->tick, &force->weight)) {
        return false;
    }
    const Form *form = cue->force.form;
    const Skin *skin = form ? form->skin : NULL;
    ScrimHandle parent = skin ? (ScrimHandle){skin->actor, -1} : cue->parent;
    if (parent.object > STAGE_OBJECT && !(scrim_scene_exists(scene, parent.object) &&
                                          scrim_scene_object(scene, parent.object)->is_shown)) {
        return false;
    }
    force->cue = cue;
    read_cue(scene, held, way_left, force);
    force->carrier = scrim_cue_space_or_origin(cue, parent);
    ColliderValues *region = &force->values.collider;
    region->shape.shape = cue->force.shape;
    region->shape.geometry = form ? form->geometry : NULL;
    ObjectValues within = {
        .position = region->position, .rotation = region->rotation, .scale = region->scale};
    ScrimPlace space = skin ? scrim_scene_place(scene, parent) : scrim_cue_space(scene, cue);
    force->place = scrim_place_within(space, &within);
    force->turning =
        scrim_basis_multiply(space.basis, scrim_basis_make(region->rotation, scrim_vec3(1, 1, 1)));
    return true;
}

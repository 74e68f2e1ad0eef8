// The cloth parts that an actor's spring bones become.
#include "internal.h"

#include <string.h>

enum { MOST_SPRING_PARTS = 256 };

/// The spring's own name where that is free, or else with a number.
static const char *choose_name(ScrimStage *stage, int actor, const ScrimSpring *spring) {
    ScrimArena *arena = &stage->journal.arena;
    const char *owner = scrim_scene_record(&stage->scene, actor)->name;
    const char *stem = spring->name[0] && !strchr(spring->name, '/') ? spring->name : "springs";
    const char *name = scrim_arena_format(arena, "%s/%s", owner, stem);
    for (int number = 2; name && scrim_stage_find(stage, name) >= 0; number++) {
        name = scrim_arena_format(arena, "%s/%s_%d", owner, stem, number);
    }
    return name ? name + strlen(owner) + 1 : NULL;
}

static bool make_part(ScrimStage *stage, int actor, const ScrimSpringSet *set, ScrimError *error) {
    const Object *record = scrim_scene_record(&stage->scene, actor);
    const ScrimSprungCloth *springs =
        scrim_springs_cut(record->asset->model, set, &stage->journal.arena, error);
    const char *name = choose_name(stage, actor, set->spring);
    if (!springs || !(name || SCRIM_FAIL_MEMORY(error))) {
        return false;
    }
    Object part = {.kind = SCRIM_OBJECT_CHAINS, .source = record->source};
    ClothValues *values = &part.values.cloth;
    scrim_properties_reset(SCRIM_OBJECT_KINDS[SCRIM_OBJECT_NODE].table, &part.values);
    scrim_properties_reset(SCRIM_OBJECT_KINDS[part.kind].table, &part.values);
    scrim_cloth_take_fabric(part.kind, values);
    scrim_cloth_take_material(&springs->material, values);
    values->springs = springs;
    values->type = "springs";
    values->gravity = springs->gravity;
    values->keep_shape = 1;
    values->body = false;
    return scrim_stage_may_change(stage, error) &&
           scrim_stage_add_part(stage, name, actor, &part, error);
}

bool scrim_stage_make_springs(ScrimStage *stage, int actor, ScrimError *error) {
    const ScrimModel *model = scrim_scene_record(&stage->scene, actor)->asset->model;
    ScrimReporter warnings = scrim_assets_warnings(stage->options.assets);
    int count = 0;
    const ScrimSpringSet *sets = scrim_springs_sort(model, &stage->journal.arena, &count);
    if (!sets) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (count > MOST_SPRING_PARTS) {
        scrim_report(warnings, "%s: it has %d kinds of spring, and only the first %d will move",
                     model->path, count, MOST_SPRING_PARTS);
    }
    for (int index = 0; index < count && index < MOST_SPRING_PARTS; index++) {
        if (make_part(stage, actor, &sets[index], error)) {
            continue;
        }
        if (error->code == SCRIM_ERROR_MEMORY) {
            return false;
        }
        scrim_report(warnings, "%s: the spring that starts at \"%s\" will not move: %s",
                     model->path, model->nodes[sets[index].spring->root].name, error->message);
    }
    return true;
}

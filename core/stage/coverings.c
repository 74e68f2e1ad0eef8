#include "coverings.h"

Covering *scrim_covering_find(Solver *solver, int owner, const Skin *skin,
                              const ScrimGeometry *geometry, ScrimError *error) {
    for (int index = 0; index < solver->coverings.count; index++) {
        if (solver->coverings.items[index].object == owner &&
            solver->coverings.items[index].skin == skin) {
            return &solver->coverings.items[index];
        }
    }
    ScrimVec3 centre = scrim_bounds_centre(geometry->bounds);
    Covering covering = {.object = owner, .skin = skin, .posed_tick = SCRIM_NEVER};
    if (!SCRIM_RESERVE(solver->coverings, solver->coverings.count + 1) ||
        (skin && !skin->is_face &&
         !(covering.points =
               SCRIM_NEW(&solver->scene.arena, ScrimVec3, (size_t)geometry->point_count)))) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    covering.surface =
        scrim_cloth_surface_create(geometry, skin && skin->is_face ? &centre : NULL, error);
    solver->coverings.items[solver->coverings.count] = covering;
    return covering.surface ? &solver->coverings.items[solver->coverings.count++] : NULL;
}

ScrimPlace scrim_skin_place(Scene *scene, const Skin *skin) {
    return scrim_place_multiply(scrim_scene_place(scene, (ScrimHandle){skin->actor, skin->node}),
                                skin->offset);
}

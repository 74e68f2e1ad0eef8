// Matches a bake's lightmaps to a set, and cuts the set's meshes as the bake did.
#include "lightmaps/lightmaps.h"

#include <scrim/frame/bake.h>
#include <scrim/frame/lightmaps.h>
#include <scrim/frame/set.h>

#include <string.h>

typedef struct Copier {
    const ScrimUnwrap *unwrap;
    ScrimArena *arena;
    bool has_failed;
} Copier;

static void *copy_attribute(Copier *copier, const void *values, size_t size) {
    const ScrimUnwrap *unwrap = copier->unwrap;
    char *copies = values ? scrim_arena_allocate(copier->arena, unwrap->vertex_count, size) : NULL;
    copier->has_failed |= values && !copies;
    for (int vertex = 0; copies && vertex < unwrap->vertex_count; vertex++) {
        memcpy(copies + vertex * size, (const char *)values + unwrap->sources[vertex] * size, size);
    }
    return copies;
}

/// Its charts are numbered on from those of the finer levels.
static const ScrimMesh *cut_mesh(const ScrimMesh *mesh, const ScrimUnwrap *unwrap, int first_chart,
                                 ScrimArena *arena) {
    Copier copier = {unwrap, arena, false};
    ScrimVec3 *places =
        scrim_arena_copy(arena, unwrap->places, unwrap->vertex_count, sizeof *places);
    for (int vertex = 0; places && vertex < unwrap->vertex_count; vertex++) {
        places[vertex].z += (float)first_chart;
    }
    ScrimMesh cut = {
        .id = scrim_unique_id(),
        .vertex_count = unwrap->vertex_count,
        .index_count = unwrap->index_count,
        .indices = scrim_arena_copy(arena, unwrap->indices, unwrap->index_count, sizeof(uint32_t)),
        .positions = copy_attribute(&copier, mesh->positions, sizeof(ScrimVec3)),
        .normals = copy_attribute(&copier, mesh->normals, sizeof(ScrimVec3)),
        .tangents = copy_attribute(&copier, mesh->tangents, sizeof(ScrimVec4)),
        .uvs = {copy_attribute(&copier, mesh->uvs[0], sizeof(ScrimVec2)),
                copy_attribute(&copier, mesh->uvs[1], sizeof(ScrimVec2))},
        .colors = copy_attribute(&copier, mesh->colors, sizeof(ScrimVec4)),
        .lightmap_places = places,
        .bounds = mesh->bounds};
    return places && cut.indices && !copier.has_failed
               ? scrim_arena_copy(arena, &cut, 1, sizeof cut)
               : NULL;
}

/// NULL if the instance has no lightmap that fits this look.
static const ScrimLightmapUse *find_use(const ScrimLightmaps *maps, const ScrimSetLook *look,
                                        const ScrimInstance *instance) {
    if (instance->number >= maps->use_count ||
        maps->uses[instance->number].level_count != look->level_count) {
        return NULL;
    }
    const ScrimLightmapUse *use = &maps->uses[instance->number];
    for (int level = 0; level < look->level_count; level++) {
        const ScrimUnwrap *unwrap = &maps->unwraps[use->first_unwrap + level];
        const ScrimMesh *mesh = look->levels[level].mesh;
        if (unwrap->source_count != mesh->vertex_count ||
            unwrap->index_count != mesh->index_count) {
            return NULL;
        }
    }
    return use;
}

static bool arrange_group(ScrimLightmapState *state, const ScrimLightmaps *maps,
                          const ScrimSet *set, int index) {
    const ScrimGroup *group = &set->groups[index];
    const ScrimInstance *instances = &set->instances[group->first_instance];
    const ScrimLightmapUse *first = NULL;
    for (int next = 0; !first && next < group->instance_count; next++) {
        first = find_use(maps, &group->look, &instances[next]);
    }
    if (!first) {
        return true;
    }
    for (int next = 0; next < group->instance_count; next++) {
        const ScrimLightmapUse *use = find_use(maps, &group->look, &instances[next]);
        float number = (float)(instances[next].number + 1);
        state->spares[group->first_instance + next] =
            use && use->first_unwrap == first->first_unwrap
                ? (ScrimVec4){(float)use->first_area, (float)use->side_count, 1, number}
                : (ScrimVec4){0, 0, 0, number};
    }
    for (int level = 0, charts = 0; level < group->look.level_count; level++) {
        const ScrimUnwrap *unwrap = &maps->unwraps[first->first_unwrap + level];
        const ScrimMesh **mesh = &state->meshes[index * SCRIM_MAX_LEVELS + level];
        *mesh = cut_mesh(group->look.levels[level].mesh, unwrap, charts, &state->arena);
        charts += unwrap->chart_count;
        if (!*mesh) {
            return false;
        }
    }
    return true;
}

bool scrim_lightmaps_arrange(ScrimLightmapState *state, const ScrimFrame *frame) {
    const ScrimSet *set = frame->set;
    const ScrimLightmaps *maps = set && frame->bake ? frame->bake->lightmaps : NULL;
    uint64_t version = maps ? scrim_hash_integer(set->version, frame->bake->id) | 1 : 0;
    if (version == state->version) {
        return true;
    }
    scrim_arena_free(&state->arena);
    state->version = 0;
    if (!maps) {
        return true;
    }
    state->meshes =
        SCRIM_NEW(&state->arena, const ScrimMesh *, (size_t)set->group_count *SCRIM_MAX_LEVELS);
    state->spares = SCRIM_NEW(&state->arena, ScrimVec4, set->instance_count);
    bool has_memory = state->meshes && state->spares;
    for (int group = 0; has_memory && group < set->group_count; group++) {
        has_memory = arrange_group(state, maps, set, group);
    }
    state->version = has_memory ? version : 0;
    return has_memory;
}

const ScrimMesh *scrim_lightmaps_mesh(const ScrimLightmapState *state, const ScrimSet *set,
                                      int group, int level) {
    const ScrimMesh *cut = state->version ? state->meshes[group * SCRIM_MAX_LEVELS + level] : NULL;
    return cut ? cut : set->groups[group].look.levels[level].mesh;
}

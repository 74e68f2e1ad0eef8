// Each set of probes is an octree, with a probe in every cell that has room, large ones too. The
// cells that need it most are split first, until they are fine enough or the set is full.
#include "probes/steps.h"
#include "probes/survey.h"

#include <stdlib.h>

enum { LANDMARKS = 4096, MOST_CELLS = SCRIM_PROBE_SETS * SCRIM_MOST_PROBES };

/// A bare plane is lit alike all over, so it gets only this many cells along the set.
static const float PLAIN_CELLS = 8;

typedef struct Want {
    float urgency;
    int cell;
} Want;

typedef struct Placing {
    const ScrimBaking *baking;
    ScrimBounds bounds;
    float spacing, extent;
    /// Lamps, and points on triangles. The rays of a large cell would miss a small building.
    ScrimVec3 landmarks[LANDMARKS];
    int landmark_count;
    ScrimProbeCell cells[MOST_CELLS];
    ScrimCellSurvey surveys[MOST_CELLS];
    float urgencies[MOST_CELLS]; ///< 0 for a cell that is not to be split.
    Want wants[MOST_CELLS];
    int cell_count;
    ScrimProbeSet set; ///< That is growing.
    int first_new;     ///< The cell of the first job.
} Placing;

static void find_landmarks(Placing *placing) {
    const ScrimFrame *frame = placing->baking->frame;
    const ScrimSet *set = frame->set;
    ScrimDouble3 origin = scrim_tracer_origin(placing->baking->tracer);
    for (int index = 0; index < frame->lights.count && index < LANDMARKS / 2; index++) {
        if (frame->lights.items[index].type != SCRIM_LIGHT_SUN) {
            placing->landmarks[placing->landmark_count++] =
                scrim_double3_relative(frame->lights.items[index].position, origin);
        }
    }
    uint64_t random = 0;
    const ScrimGroup *group = set->groups;
    for (int index = 0; set->instance_count > 0 && index < LANDMARKS / 2; index++) {
        int instance = (int)((int64_t)index * set->instance_count / (LANDMARKS / 2));
        while (instance >= group->first_instance + group->instance_count) {
            group++;
        }
        const ScrimMesh *mesh = group->look.levels[0].mesh;
        if (mesh->index_count > 0 && group->look.from <= 0) {
            int corner = (int)(scrim_random_next(&random) * mesh->index_count);
            placing->landmarks[placing->landmark_count++] = scrim_double3_relative(
                scrim_place_apply(scrim_instance_place(group, &set->instances[instance]),
                                  mesh->positions[mesh->indices[corner]]),
                origin);
        }
    }
}

static bool holds_landmark(const Placing *placing, const ScrimProbeCell *cell) {
    float reach = 0.6f * cell->size;
    for (int index = 0; index < placing->landmark_count; index++) {
        ScrimVec3 offset = scrim_vec3_subtract(placing->landmarks[index], cell->centre);
        if (fabsf(offset.x) < reach && fabsf(offset.y) < reach && fabsf(offset.z) < reach) {
            return true;
        }
    }
    return false;
}

static float urgency_of(const Placing *placing, const ScrimProbeCell *cell,
                        const ScrimCellSurvey *survey) {
    bool is_for_actors = placing->set == SCRIM_ACTORS_PROBES;
    bool is_trodden = is_for_actors && survey->is_standing;
    if (cell->size < placing->spacing * (is_trodden ? 0.75f : 1.5f)) {
        return 0;
    }
    bool is_varied = !survey->is_plain || cell->size > placing->extent / PLAIN_CELLS;
    if (!((survey->is_near || is_trodden) && is_varied) && !holds_landmark(placing, cell)) {
        return 0;
    }
    return cell->size * (is_for_actors && !is_trodden ? 0.4f : 1);
}

static void survey_cell(void *context, int job) {
    Placing *placing = context;
    int index = placing->first_new + job;
    placing->surveys[index] = scrim_cell_survey(placing->baking->tracer, &placing->cells[index]);
    placing->urgencies[index] =
        urgency_of(placing, &placing->cells[index], &placing->surveys[index]);
}

static void split(Placing *placing, int index) {
    ScrimProbeCell *cell = &placing->cells[index];
    const ScrimBounds *bounds = &placing->bounds;
    float quarter = cell->size / 4;
    cell->first_child = placing->cell_count;
    placing->urgencies[index] = 0;
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 side = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        ScrimVec3 centre = scrim_vec3_add_scaled(cell->centre, side, quarter);
        ScrimVec3 past = scrim_vec3_max(scrim_vec3_subtract(bounds->low, centre),
                                        scrim_vec3_subtract(centre, bounds->high));
        if (past.x < quarter && past.y < quarter && past.z < quarter) {
            placing->cells[placing->cell_count++] = (ScrimProbeCell){centre, 2 * quarter, 0, 0, -1};
            cell->child_count++;
        }
    }
}

// Among equals the order is shuffled, so that a set that runs out is not fine at one end only.
static int compare_wants(const void *first, const void *second) {
    const Want *a = first, *b = second;
    if (a->urgency != b->urgency) {
        return a->urgency > b->urgency ? -1 : 1;
    }
    uint64_t one = scrim_hash_integer(0, (uint64_t)a->cell);
    uint64_t other = scrim_hash_integer(0, (uint64_t)b->cell);
    return (one > other) - (one < other);
}

/// Splits all of the most urgent cells that fit below `end`.
static void split_most_urgent(Placing *placing, int end) {
    int count = 0;
    for (int index = 0; index < placing->cell_count; index++) {
        if (placing->urgencies[index] > 0) {
            placing->wants[count++] = (Want){placing->urgencies[index], index};
        }
    }
    qsort(placing->wants, (size_t)count, sizeof(Want), compare_wants);
    for (int index = 0; index < count && placing->cell_count + 8 <= end &&
                        placing->wants[index].urgency == placing->wants[0].urgency;
         index++) {
        split(placing, placing->wants[index].cell);
    }
}

static void grow(Placing *placing, ScrimProbeSet set) {
    int end = placing->cell_count + SCRIM_MOST_PROBES - 1;
    placing->set = set;
    placing->first_new = (int)set;
    for (int count = 1; count > 0; count = placing->cell_count - placing->first_new) {
        scrim_jobs_run(placing->baking->jobs, count, survey_cell, placing);
        placing->first_new = placing->cell_count;
        split_most_urgent(placing, end);
    }
    for (int index = 0; index < placing->cell_count; index++) {
        placing->urgencies[index] = 0;
    }
}

static void plant_roots(Placing *placing) {
    ScrimBounds bounds = scrim_tracer_bounds(placing->baking->tracer);
    float diagonal = scrim_max(scrim_vec3_distance(bounds.low, bounds.high), 0.01f);
    // A model of a room gets some probes inside it, and a landscape no deeper a tree than is read.
    float spacing =
        scrim_clamp(placing->baking->settings.probe_spacing, diagonal / (1 << 18), diagonal / 4);
    placing->spacing = spacing;
    placing->bounds =
        (ScrimBounds){scrim_vec3_subtract(bounds.low, scrim_vec3(spacing, spacing, spacing)),
                      scrim_vec3_add(bounds.high, scrim_vec3(spacing, 2 * spacing, spacing))};
    ScrimVec3 sides = scrim_vec3_subtract(placing->bounds.high, placing->bounds.low);
    placing->extent = scrim_max(sides.x, scrim_max(sides.y, sides.z));
    float size = spacing;
    while (size < placing->extent + spacing / 8) {
        size *= 2;
    }
    // The odd offset keeps centres off the round numbers on which walls are built.
    float half = size / 2 - 0.0371f * spacing;
    ScrimVec3 centre = scrim_vec3_add(placing->bounds.low, scrim_vec3(half, half, half));
    while (placing->cell_count < SCRIM_PROBE_SETS) {
        placing->cells[placing->cell_count++] = (ScrimProbeCell){centre, size, 0, 0, -1};
    }
}

static ScrimLightProbe *keep(Placing *placing, ScrimLightProbes *probes) {
    ScrimArena *arena = placing->baking->arena;
    ScrimLightProbe *placed = SCRIM_NEW(arena, ScrimLightProbe, placing->cell_count);
    for (int index = 0; placed && index < placing->cell_count; index++) {
        ScrimProbeCell *cell = &placing->cells[index];
        if (placing->surveys[index].has_room) {
            cell->probe = probes->probe_count++;
            placed[cell->probe] = (ScrimLightProbe){.position = placing->surveys[index].position,
                                                    .size = cell->size,
                                                    .reach = SCRIM_PROBE_REACH * cell->size};
        }
    }
    probes->origin = scrim_tracer_origin(placing->baking->tracer);
    probes->bounds = placing->bounds;
    probes->fade = scrim_max(2 * placing->spacing, placing->extent / 4);
    probes->probes = placed;
    probes->cell_count = placing->cell_count;
    probes->cells =
        scrim_arena_copy(arena, placing->cells, placing->cell_count, sizeof(ScrimProbeCell));
    return probes->cells ? placed : NULL;
}

ScrimLightProbe *scrim_probes_place(const ScrimBaking *baking, ScrimLightProbes *probes,
                                    ScrimError *error) {
    Placing *placing = scrim_allocate(1, sizeof *placing);
    ScrimLightProbe *placed = NULL;
    if (placing) {
        placing->baking = baking;
        plant_roots(placing);
        find_landmarks(placing);
        grow(placing, SCRIM_PROPS_PROBES);
        grow(placing, SCRIM_ACTORS_PROBES);
        placed = keep(placing, probes);
    }
    scrim_free(placing);
    return placed || SCRIM_FAIL_MEMORY(error) ? placed : NULL;
}

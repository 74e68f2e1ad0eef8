// A cluster is hidden from a cell only if walls are proved to stop every line between their boxes.
#include "file/sections.h"
#include "visible/walls.h"

#include <scrim/frame/visible_set.h>

#include <string.h>

enum { MOST_CELLS = 1 << 14, LEAST_CELLS = 64, MOST_BITS = 1 << 22 };

/// A box that no one wall hides is halved, this many times at most, for walls to share the work.
enum { MOST_SPLITS = 3 };

// Metres. The grid reaches this far past the set, since cameras often stand outside it.
static const float LEAST_CELL = 1, BORDER = 4;

typedef struct Survey {
    const ScrimVisibleSet *visible;
    ScrimVec3 corner; ///< From the tracer's origin, as all else here is.
    int wall_count;
    Wall walls[MOST_WALLS];
    ScrimBounds *clusters;
    ScrimBounds *from_walls; ///< For each cluster, its box in the space of each wall.
    uint8_t *bits;
} Survey;

/// The walls that a cell is wholly in front of, and its box in the space of each.
typedef struct Outlook {
    int count;
    int walls[MOST_WALLS];
    ScrimBounds eyes[MOST_WALLS];
} Outlook;

static ScrimBounds grown(ScrimBounds bounds, float metres) {
    ScrimVec3 step = {metres, metres, metres};
    return (ScrimBounds){scrim_vec3_subtract(bounds.low, step), scrim_vec3_add(bounds.high, step)};
}

static void halve(ScrimBounds box, ScrimBounds *first, ScrimBounds *second) {
    ScrimVec3 size = scrim_vec3_subtract(box.high, box.low), middle = scrim_bounds_centre(box);
    *first = *second = box;
    if (size.x >= size.y && size.x >= size.z) {
        first->high.x = second->low.x = middle.x;
    } else if (size.z >= size.y) {
        first->high.z = second->low.z = middle.z;
    } else {
        first->high.y = second->low.y = middle.y;
    }
}

/// Most clusters are in plain sight, which the line between the two middles shows quickly.
static bool is_middle_hidden(const Survey *survey, const Outlook *outlook,
                             const ScrimBounds *from_walls) {
    for (int index = 0; index < outlook->count; index++) {
        int wall = outlook->walls[index];
        ScrimVec3 eye = scrim_bounds_centre(outlook->eyes[index]);
        ScrimVec3 middle = scrim_bounds_centre(from_walls[wall]);
        if (middle.z < 0 && scrim_wall_hides(&survey->walls[wall], (ScrimBounds){eye, eye},
                                             (ScrimBounds){middle, middle})) {
            return true;
        }
    }
    return false;
}

/// `box` is all or a part of the cluster that `from_walls` is for.
static bool is_hidden(const Survey *survey, const Outlook *outlook, const ScrimBounds *from_walls,
                      ScrimBounds box, int splits) {
    bool is_behind_any = false;
    for (int index = 0; index < outlook->count; index++) {
        const Wall *wall = &survey->walls[outlook->walls[index]];
        if (from_walls[outlook->walls[index]].low.z >= 0) {
            continue;
        }
        is_behind_any = true;
        if (scrim_wall_hides(wall, outlook->eyes[index], scrim_affine_bounds(wall->to_own, box))) {
            return true;
        }
    }
    ScrimBounds first, second;
    halve(box, &first, &second);
    return is_behind_any && splits > 0 &&
           is_hidden(survey, outlook, from_walls, first, splits - 1) &&
           is_hidden(survey, outlook, from_walls, second, splits - 1);
}

static void survey_cell(void *context, int cell) {
    const Survey *survey = context;
    const ScrimVisibleSet *visible = survey->visible;
    int x = cell % visible->cells[0], y = cell / visible->cells[0] % visible->cells[1];
    int z = cell / visible->cells[0] / visible->cells[1];
    ScrimVec3 steps = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
    ScrimVec3 middle = scrim_vec3_add_scaled(survey->corner, steps, visible->cell_size);
    ScrimBounds box =
        grown((ScrimBounds){middle, middle}, visible->cell_size / 2 + SCRIM_VISIBLE_SET_MARGIN);
    Outlook outlook = {0};
    for (int wall = 0; wall < survey->wall_count; wall++) {
        ScrimBounds eyes = scrim_affine_bounds(survey->walls[wall].to_own, box);
        if (eyes.low.z > 0) {
            outlook.walls[outlook.count] = wall;
            outlook.eyes[outlook.count++] = eyes;
        }
    }
    uint8_t *row = survey->bits + (size_t)cell * scrim_visible_set_row_size(visible);
    memset(row, 0xff, scrim_visible_set_row_size(visible));
    for (int cluster = 0; cluster < visible->cluster_count; cluster++) {
        const ScrimBounds *from_walls = survey->from_walls + (size_t)cluster * survey->wall_count;
        if (is_middle_hidden(survey, &outlook, from_walls) &&
            is_hidden(survey, &outlook, from_walls, survey->clusters[cluster], MOST_SPLITS)) {
            row[cluster / 8] &= (uint8_t) ~(1u << cluster % 8);
        }
    }
}

static size_t count_cells(const ScrimVisibleSet *visible) {
    return (size_t)visible->cells[0] * visible->cells[1] * visible->cells[2];
}

static size_t count_bytes(const ScrimVisibleSet *visible) {
    return count_cells(visible) * scrim_visible_set_row_size(visible);
}

/// The cells are as small as the limits allow.
static void lay_out_grid(ScrimVisibleSet *visible, ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    int fitting = MOST_BITS / visible->cluster_count;
    float most = scrim_clamp((float)fitting, LEAST_CELLS, MOST_CELLS), side = LEAST_CELL;
    while (ceilf(size.x / side) * ceilf(size.y / side) * ceilf(size.z / side) > most) {
        side *= 1.1f;
    }
    visible->cell_size = side;
    visible->cells[0] = (int)ceilf(size.x / side);
    visible->cells[1] = (int)ceilf(size.y / side);
    visible->cells[2] = (int)ceilf(size.z / side);
}

/// Gives the box for the grid. It leaves out a ground or a backdrop that dwarfs all else.
static ScrimBounds place_clusters(const ScrimBaking *baking, Survey *survey) {
    const float HUGE_METRES = 500;
    const ScrimSet *set = baking->frame->set;
    ScrimBounds all = scrim_bounds_empty(), small = all;
    for (int index = 0; index < set->cluster_count; index++) {
        const ScrimCluster *cluster = &set->clusters[index];
        ScrimAffine shift = {SCRIM_BASIS_IDENTITY,
                             scrim_double3_relative(set->groups[cluster->group].origin,
                                                    scrim_tracer_origin(baking->tracer))};
        ScrimBounds box =
            grown(scrim_affine_bounds(shift, cluster->bounds), SCRIM_VISIBLE_SET_MARGIN);
        survey->clusters[index] = box;
        for (int wall = 0; wall < survey->wall_count; wall++) {
            survey->from_walls[(size_t)index * survey->wall_count + wall] =
                scrim_affine_bounds(survey->walls[wall].to_own, box);
        }
        all = scrim_bounds_merge(all, box);
        small = scrim_vec3_distance(box.low, box.high) < HUGE_METRES
                    ? scrim_bounds_merge(small, box)
                    : small;
    }
    return grown(scrim_bounds_is_empty(small) ? all : small, BORDER);
}

static bool hides_anything(const ScrimVisibleSet *visible) {
    for (size_t index = 0; index < count_bytes(visible); index++) {
        if (visible->bits[index] != 0xff) {
            return true;
        }
    }
    return false;
}

static bool run_survey(const ScrimBaking *baking, ScrimArena *scratch, ScrimBake *bake,
                       ScrimError *error) {
    size_t cluster_count = (size_t)baking->frame->set->cluster_count;
    ScrimVisibleSet *visible = SCRIM_NEW(baking->arena, ScrimVisibleSet, 1);
    Survey survey = {.visible = visible,
                     .clusters = SCRIM_NEW(scratch, ScrimBounds, cluster_count)};
    if (!visible || !survey.clusters ||
        (survey.wall_count = scrim_walls_find(baking, scratch, survey.walls)) < 0 ||
        !(survey.from_walls =
              SCRIM_NEW(scratch, ScrimBounds, (size_t)survey.wall_count * cluster_count))) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (survey.wall_count == 0) {
        return true;
    }
    ScrimBounds bounds = place_clusters(baking, &survey);
    survey.corner = bounds.low;
    visible->corner = scrim_double3_offset(scrim_tracer_origin(baking->tracer), bounds.low);
    visible->cluster_count = (int)cluster_count;
    lay_out_grid(visible, bounds);
    visible->bits = survey.bits = SCRIM_NEW(baking->arena, uint8_t, count_bytes(visible));
    if (!(survey.bits || SCRIM_FAIL_MEMORY(error)) ||
        !scrim_baking_run(baking, "visible set", (int)count_cells(visible), survey_cell, &survey,
                          error)) {
        return false;
    }
    bake->visible_set = hides_anything(visible) ? visible : NULL;
    return true;
}

static bool bake_visible_set(const ScrimBaking *baking, ScrimBake *bake, ScrimError *error) {
    ScrimArena scratch = {0};
    bool is_well = run_survey(baking, &scratch, bake, error);
    scrim_arena_free(&scratch);
    return is_well;
}

static ScrimBakerNeeds needs(const ScrimBakeSettings *settings) {
    (void)settings;
    return (ScrimBakerNeeds){.is_wanted = true};
}

/// It is exact, and takes the clusters in order, since a wrong bit would remove what can be seen.
static uint64_t digest_set(const ScrimSet *set) {
    uint64_t digest = 0;
    for (int index = 0; index < set->cluster_count; index++) {
        const ScrimCluster *cluster = &set->clusters[index];
        digest = scrim_hash_bytes(digest, &cluster->bounds, sizeof cluster->bounds);
        digest = scrim_hash_integer(digest, (uint64_t)cluster->group);
    }
    for (const ScrimGroup *group = set->groups; group < set->groups + set->group_count; group++) {
        digest = scrim_hash_bytes(digest, &group->origin, sizeof group->origin);
        if (!scrim_group_hides(group)) {
            continue;
        }
        digest = scrim_hash_integer(digest, scrim_bake_digest_mesh(group->look.levels[0].mesh));
        digest = scrim_hash_integer(digest, group->look.material.double_sided);
        for (int count = 0; count < group->instance_count; count++) {
            const ScrimAffine *place = &set->instances[group->first_instance + count].place;
            digest = scrim_hash_bytes(digest, place, sizeof *place);
        }
    }
    return digest;
}

static void write_visible_set(const ScrimBake *bake, ScrimWriter *writer) {
    const ScrimVisibleSet *visible = bake->visible_set;
    SCRIM_WRITE(writer, visible->corner);
    SCRIM_WRITE(writer, visible->cell_size);
    for (int axis = 0; axis < 3; axis++) {
        scrim_write_int(writer, visible->cells[axis]);
    }
    scrim_write_int(writer, visible->cluster_count);
    scrim_write_items(writer, visible->bits, count_bytes(visible), 1);
}

static void read_visible_set(ScrimReader *reader, ScrimBake *bake) {
    ScrimVisibleSet *visible = scrim_read_room(reader, 1, sizeof *visible);
    if (!visible) {
        return;
    }
    visible->corner = scrim_read_position(reader);
    SCRIM_READ(reader, visible->cell_size);
    scrim_read_require(reader, visible->cell_size > 0, "its cells have no size");
    for (int axis = 0; axis < 3; axis++) {
        visible->cells[axis] = scrim_read_int(reader, 1, MOST_CELLS);
    }
    visible->cluster_count = scrim_read_int(reader, 1, SCRIM_MAX_INSTANCES);
    visible->bits = scrim_read_items(reader, count_bytes(visible), 1);
    bake->visible_set = visible;
}

const ScrimBaker scrim_visible_set_baker = {.tag = {'S', 'E', 'E', 'N'},
                                            .name = "visible set",
                                            .needs = needs,
                                            .bake = bake_visible_set,
                                            .write = write_visible_set,
                                            .read = read_visible_set,
                                            .digest_set = digest_set};

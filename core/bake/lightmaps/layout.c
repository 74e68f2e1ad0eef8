// Chooses the groups that have lightmaps, and packs their patches on shelves.
#include "lightmaps/atlas.h"

#include <stdlib.h>

/// A group whose instances are all smaller than this across is lit as well by probes.
static const float LEAST_METRES = 0.5f;
/// So that one vast ground does not take the atlas, and the bake's time, from all else.
enum { LONGEST_SIDE = 512 };
/// At the least size of two texels by two, they fill a quarter of the atlas.
enum { MOST_PATCHES = SCRIM_LIGHTMAP_SIDE * SCRIM_LIGHTMAP_SIDE / 16 };
enum { LEAST_WIDTH = 32 };

typedef struct Ranked {
    float rank;
    int index;
} Ranked;

static int compare_highest_first(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    return a->rank != b->rank ? (a->rank < b->rank ? 1 : -1) : a->index - b->index;
}

static float largest_instance(const ScrimSet *set, const ScrimGroup *group) {
    ScrimVec3 size = scrim_vec3_subtract(group->mesh_bounds.high, group->mesh_bounds.low);
    float largest = 0;
    for (int index = 0; index < group->instance_count; index++) {
        ScrimBasis basis = set->instances[group->first_instance + index].place.basis;
        largest = scrim_max(largest, scrim_vec3_length(scrim_basis_apply(basis, size)));
    }
    return largest;
}

/// Many files mark all their materials as two-sided. A wall is told from a tent by being closed,
/// and from a hut by being too slim to stand in.
static bool is_solid(const ScrimMesh *mesh, ScrimBasis basis) {
    ScrimVec3 centre = scrim_bounds_centre(mesh->bounds), opening = {0};
    float area = 0, volume = 0;
    for (int first = 0; first < mesh->index_count; first += 3) {
        ScrimVec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = scrim_basis_apply(
                basis, scrim_vec3_subtract(mesh->positions[mesh->indices[first + corner]], centre));
        }
        ScrimVec3 span = scrim_vec3_cross(scrim_vec3_subtract(corners[1], corners[0]),
                                          scrim_vec3_subtract(corners[2], corners[0]));
        opening = scrim_vec3_add(opening, span);
        area += scrim_vec3_length(span) / 2;
        volume += scrim_vec3_dot(corners[0], span) / 6;
    }
    float thickness = (scrim_basis_determinant(basis) < 0 ? -2 : 2) * volume / area;
    return scrim_vec3_length(opening) / 2 < 0.15f * area && thickness > 0.005f && thickness < 0.8f;
}

static bool wants_lightmap(const ScrimSetLook *look, float metres) {
    return metres >= LEAST_METRES && !look->material.unlit &&
           look->material.alpha_mode != SCRIM_ALPHA_BLEND;
}

static int64_t count_patches(const ScrimGroup *group, const ScrimGroupPlan *plan) {
    int64_t charts = 0;
    for (int level = 0; level < group->look.level_count; level++) {
        charts += plan->levels[level].unwrap.chart_count;
    }
    return charts * plan->side_count * group->instance_count;
}

/// Its rank is about the area that each of its patches would light.
static bool plan_group(ScrimAtlas *atlas, int index, Ranked *ranked) {
    const ScrimGroup *group = &atlas->set->groups[index];
    const ScrimSetLook *look = &group->look;
    ScrimGroupPlan *plan = &atlas->plans[index];
    float metres = largest_instance(atlas->set, group);
    *ranked = (Ranked){0, index};
    plan->is_solid =
        look->material.double_sided &&
        is_solid(look->levels[0].mesh, atlas->set->instances[group->first_instance].place.basis);
    if (!wants_lightmap(look, metres) || group->instance_count > MOST_PATCHES) {
        return true;
    }
    for (int level = 0; level < look->level_count; level++) {
        if (!scrim_unwrap(look->levels[level].mesh, &atlas->scratch, &plan->levels[level])) {
            return false;
        }
    }
    plan->side_count = look->material.double_sided && !plan->is_solid ? 2 : 1;
    ranked->rank = metres * metres / (float)(count_patches(group, plan) + 1);
    return true;
}

static bool plan_groups(ScrimAtlas *atlas) {
    int count = atlas->set->group_count;
    Ranked *ranks = SCRIM_NEW(&atlas->scratch, Ranked, count);
    for (int index = 0; index < count; index++) {
        if (!ranks || !plan_group(atlas, index, &ranks[index])) {
            return false;
        }
    }
    if (count > 0) {
        qsort(ranks, (size_t)count, sizeof *ranks, compare_highest_first);
    }
    for (int next = 0; next < count; next++) {
        ScrimGroupPlan *plan = &atlas->plans[ranks[next].index];
        int64_t patches = count_patches(&atlas->set->groups[ranks[next].index], plan);
        if (patches == 0 || atlas->patch_count + patches > MOST_PATCHES) {
            plan->side_count = 0;
        } else {
            atlas->patch_count += (int)patches;
        }
    }
    return true;
}

/// Gives the patch after its last.
static ScrimPatch *add_patches(const ScrimAtlas *atlas, int instance, ScrimPatch *patch) {
    const ScrimSetLook *look = &atlas->set->groups[atlas->groups[instance]].look;
    const ScrimGroupPlan *plan = &atlas->plans[atlas->groups[instance]];
    ScrimBasis basis = atlas->set->instances[instance].place.basis;
    for (int level = 0; level < look->level_count; level++) {
        const ScrimCharts *charts = &plan->levels[level];
        for (int next = 0; next < charts->unwrap.chart_count * plan->side_count; next++) {
            const ScrimChart *chart = &charts->charts[next / plan->side_count];
            *patch++ =
                (ScrimPatch){.instance = instance,
                             .level = level,
                             .is_back = next % plan->side_count,
                             .mesh = look->levels[level].mesh,
                             .charts = charts,
                             .chart = chart,
                             .metres = {scrim_vec3_length(scrim_basis_apply(basis, chart->across)),
                                        scrim_vec3_length(scrim_basis_apply(basis, chart->down))}};
        }
    }
    return patch;
}

static uint16_t count_texels(float metres, float texel_size) {
    return (uint16_t)scrim_clamp(ceilf(metres / texel_size - 0.25f) + 1, 2, LONGEST_SIDE);
}

/// Gives the width of an atlas that is about square.
static int size_patches(ScrimAtlas *atlas, Ranked *order) {
    int64_t total = 0;
    int widest = 0, width = LEAST_WIDTH;
    for (int index = 0; index < atlas->patch_count; index++) {
        ScrimPatch *patch = &atlas->patches[index];
        float size = atlas->texel_size * (patch->level > 0 ? 2.0f : 1.0f);
        ScrimChartArea *area = &patch->area;
        area->width = count_texels(patch->metres.x, size);
        area->height = count_texels(patch->metres.y, size);
        patch->texel_size = scrim_max(size, scrim_max(patch->metres.x / (float)(area->width - 1),
                                                      patch->metres.y / (float)(area->height - 1)));
        order[index] = (Ranked){area->height, index};
        total += (int64_t)area->width * area->height;
        widest = area->width > widest ? area->width : widest;
    }
    while (width < SCRIM_LIGHTMAP_SIDE && (width < widest || (int64_t)width * width < total)) {
        width *= 2;
    }
    return width;
}

/// Whether they fit.
static bool pack(ScrimAtlas *atlas, Ranked *order) {
    atlas->width = size_patches(atlas, order);
    atlas->height = 0;
    qsort(order, (size_t)atlas->patch_count, sizeof *order, compare_highest_first);
    int x = atlas->width, y = 0;
    for (int next = 0; next < atlas->patch_count; next++) {
        ScrimChartArea *area = &atlas->patches[order[next].index].area;
        if (x + area->width > atlas->width) {
            x = 0;
            y = atlas->height;
            atlas->height += area->height;
        }
        area->x = (uint16_t)x;
        area->y = (uint16_t)y;
        x += area->width;
    }
    return atlas->height + scrim_lightmap_table_rows(atlas->patch_count, atlas->width) <=
           SCRIM_LIGHTMAP_SIDE;
}

bool scrim_atlas_lay_out(ScrimAtlas *atlas) {
    const ScrimSet *set = atlas->set;
    atlas->plans = SCRIM_NEW(&atlas->scratch, ScrimGroupPlan, set->group_count);
    atlas->groups = SCRIM_NEW(&atlas->scratch, int, set->instance_count);
    atlas->first_patches = SCRIM_NEW(&atlas->scratch, int, set->instance_count);
    if (!atlas->plans || !atlas->groups || !atlas->first_patches || !plan_groups(atlas)) {
        return false;
    }
    atlas->patches = SCRIM_NEW(&atlas->scratch, ScrimPatch, atlas->patch_count);
    Ranked *order = SCRIM_NEW(&atlas->scratch, Ranked, atlas->patch_count);
    if (!atlas->patches || !order) {
        return false;
    }
    ScrimPatch *next = atlas->patches;
    for (int group = 0; group < set->group_count; group++) {
        for (int index = 0; index < set->groups[group].instance_count; index++) {
            int instance = set->groups[group].first_instance + index;
            atlas->groups[instance] = group;
            atlas->first_patches[instance] = (int)(next - atlas->patches);
            next = add_patches(atlas, instance, next);
        }
    }
    atlas->texel_size = atlas->baking->settings.texel_size;
    while (!pack(atlas, order)) {
        atlas->texel_size *= 1.15f;
    }
    return true;
}

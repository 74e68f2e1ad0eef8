// Finds where each texel of the lightmaps lies in the set, and which probes light it.
#include "passes/passes.h"

#include <scrim/frame/lightmaps.h>

/// Metres from a surface to where its probes are weighed, clear of those behind it.
static const float STANDOFF = 0.2f;

/// The point of a surface that a texel stands for.
typedef struct Spot {
    ScrimVec3 position;
    float nearness; ///< 1 if the texel's centre is on it, and 0 if there is none.
} Spot;

typedef struct Finding {
    const ScrimLightmaps *maps;
    ScrimRelight baked;
    Spot *spots;
    ScrimProbedTexel *texels;
} Finding;

/// The columns of each basis are the three corners.
typedef struct Triangle {
    ScrimBasis positions, normals;
    ScrimBasis places; ///< In the atlas, where whole numbers are the centres of texels.
} Triangle;

static float span(ScrimVec3 a, ScrimVec3 b, ScrimVec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Gives a texel a point of the triangle at or near its centre, unless it has a nearer one.
static void offer(const Finding *finding, const Triangle *triangle, int x, int y) {
    ScrimVec3 a = triangle->places.x, b = triangle->places.y, c = triangle->places.z;
    ScrimVec3 centre = {(float)x, (float)y, 0};
    ScrimVec3 weights = {span(centre, b, c), span(a, centre, c), span(a, b, centre)};
    weights = scrim_vec3_max(scrim_vec3_scale(weights, 1 / span(a, b, c)), (ScrimVec3){0});
    weights = scrim_vec3_scale(weights, 1 / (weights.x + weights.y + weights.z));
    float nearness =
        1 / (1 + scrim_vec3_distance(scrim_basis_apply(triangle->places, weights), centre));
    int index = y * finding->maps->width + x;
    if (nearness > finding->spots[index].nearness) {
        finding->spots[index] = (Spot){scrim_basis_apply(triangle->positions, weights), nearness};
        finding->texels[index].normal = scrim_vec3_normalize(
            scrim_basis_apply(triangle->normals, weights), scrim_vec3(0, 1, 0));
    }
}

static void cover(const Finding *finding, const Triangle *triangle) {
    ScrimBasis places = triangle->places;
    ScrimVec3 low = scrim_vec3_min(places.x, scrim_vec3_min(places.y, places.z));
    ScrimVec3 high = scrim_vec3_max(places.x, scrim_vec3_max(places.y, places.z));
    for (int y = (int)low.y; y <= (int)ceilf(high.y); y++) {
        for (int x = (int)low.x; x <= (int)ceilf(high.x); x++) {
            offer(finding, triangle, x, y);
        }
    }
}

static float place_along(int first, int count, float share) {
    return (float)first + scrim_clamp(share, 0, 1) * (float)(count - 1);
}

/// `side` is 0 for its front, and 1 for its back.
static void cover_mesh(const Finding *finding, const ScrimMesh *mesh, ScrimAffine place,
                       const ScrimLightmapUse *use, int side) {
    ScrimBasis basis = place.basis;
    ScrimBasis turn = {scrim_vec3_cross(basis.y, basis.z), scrim_vec3_cross(basis.z, basis.x),
                       scrim_vec3_cross(basis.x, basis.y)};
    float sign = (scrim_basis_determinant(basis) < 0) == (side == 1) ? 1 : -1;
    for (int first = 0; first + 2 < mesh->index_count; first += 3) {
        int chart = (int)mesh->lightmap_places[mesh->indices[first]].z;
        ScrimChartArea area =
            finding->maps->areas[use->first_area + chart * use->side_count + side];
        ScrimVec3 positions[3], normals[3], places[3];
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = mesh->indices[first + corner];
            ScrimVec3 flat = mesh->lightmap_places[vertex];
            positions[corner] = scrim_affine_apply(place, mesh->positions[vertex]);
            normals[corner] =
                scrim_vec3_scale(scrim_basis_apply(turn, mesh->normals[vertex]), sign);
            places[corner] = scrim_vec3(place_along(area.x, area.width, flat.x),
                                        place_along(area.y, area.height, flat.y), 0);
        }
        if (area.width > 0 && area.height > 0 && span(places[0], places[1], places[2]) != 0) {
            cover(finding, &(Triangle){{positions[0], positions[1], positions[2]},
                                       {normals[0], normals[1], normals[2]},
                                       {places[0], places[1], places[2]}});
        }
    }
}

static void cover_group(const Finding *finding, const ScrimLightmapState *lightmaps,
                        const ScrimSet *set, int index) {
    const ScrimGroup *group = &set->groups[index];
    for (int next = group->first_instance; next < group->first_instance + group->instance_count;
         next++) {
        if (lightmaps->spares[next].z == 0) {
            continue;
        }
        const ScrimLightmapUse *use = &finding->maps->uses[set->instances[next].number];
        ScrimAffine place = scrim_place_relative(scrim_instance_place(group, &set->instances[next]),
                                                 finding->baked.probes->origin);
        for (int part = 0; part < use->level_count * use->side_count; part++) {
            cover_mesh(finding, scrim_lightmaps_mesh(lightmaps, set, index, part / use->side_count),
                       place, use, part % use->side_count);
        }
    }
}

typedef struct Likeness {
    const ScrimHarmonics *probes;
    ScrimVec3 normal;
    float light;
} Likeness;

// A texel in a corner is near the probes on both sides of a wall. Those that had several times
// more or less light than it are on the other side.
static float trust_if_alike(const void *context, int probe) {
    const float DARK = 1e-4f;
    const Likeness *texel = context;
    float light = scrim_light_sum(scrim_harmonics_light(&texel->probes[probe], texel->normal));
    float ratio = (scrim_max(light, 0) + DARK) / (scrim_max(texel->light, 0) + DARK);
    float unlike = (ratio + 1 / ratio) / 4, root = 1 / (1 + unlike * unlike);
    return root * root;
}

static void mix_row(void *context, int row) {
    Finding *finding = context;
    int width = finding->maps->width;
    for (int index = row * width; index < (row + 1) * width; index++) {
        ScrimProbedTexel *texel = &finding->texels[index];
        if (finding->spots[index].nearness > 0) {
            Likeness likeness = {finding->baked.lit, texel->normal,
                                 scrim_light_sum(finding->maps->texels[index].light)};
            texel->mix = scrim_probes_mix(
                finding->baked.probes,
                scrim_vec3_add_scaled(finding->spots[index].position, texel->normal, STANDOFF),
                trust_if_alike, &likeness);
            texel->baked = scrim_probed_texel_light(texel, &finding->baked);
        }
    }
}

static void find(Finding *finding, const ScrimGraph *graph, bool *is_used) {
    const ScrimSet *set = graph->scene.frame->set;
    const ScrimLightProbes *probes = finding->baked.probes;
    scrim_relight_shine(&finding->baked, probes->daylight);
    for (int probe = 0; probe < probes->probe_count; probe++) {
        scrim_relight_probe(&finding->baked, probe);
    }
    for (int group = 0; group < set->group_count; group++) {
        cover_group(finding, &graph->scene.lightmaps, set, group);
    }
    scrim_jobs_run(graph->scene.options.jobs, finding->maps->height, mix_row, finding);
    for (int index = 0; index < finding->maps->width * finding->maps->height; index++) {
        const ScrimProbeMix *mix = &finding->texels[index].mix;
        for (int place = 0; place < SCRIM_MIXED_PROBES && mix->shares[place] > 0; place++) {
            is_used[mix->probes[place]] = true;
        }
    }
}

bool scrim_probed_texels_find(ScrimProbedTexels *probed, const ScrimGraph *graph) {
    if (probed->version == graph->scene.lightmaps.version) {
        return true;
    }
    const ScrimBake *bake = graph->scene.frame->bake;
    size_t count = (size_t)bake->lightmaps->width * bake->lightmaps->height;
    scrim_probed_texels_free(probed);
    probed->texels = scrim_allocate(count, sizeof *probed->texels);
    probed->is_used = scrim_allocate((size_t)bake->probes->probe_count, sizeof(bool));
    Finding finding = {.maps = bake->lightmaps,
                       .spots = scrim_allocate(count, sizeof(Spot)),
                       .texels = probed->texels};
    if (probed->texels && probed->is_used && finding.spots &&
        scrim_relight_begin(&finding.baked, bake->probes)) {
        find(&finding, graph, probed->is_used);
        probed->version = graph->scene.lightmaps.version;
    }
    scrim_relight_free(&finding.baked);
    scrim_free(finding.spots);
    return probed->version != 0;
}

void scrim_probed_texels_free(ScrimProbedTexels *probed) {
    scrim_free(probed->texels);
    scrim_free(probed->is_used);
    *probed = (ScrimProbedTexels){0};
}

ScrimVec3 scrim_probed_texel_light(const ScrimProbedTexel *texel, ScrimRelight *relight) {
    ScrimHarmonics light = scrim_relight_mix(relight, &texel->mix);
    return scrim_vec3_max(scrim_harmonics_light(&light, texel->normal), (ScrimVec3){0});
}

// Between the set's surfaces and the atlas.
#include "lightmaps/atlas.h"

const int SCRIM_STEPS[SCRIM_AROUND][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                          {1, 0},   {-1, 1}, {0, 1},  {1, 1}};

static ScrimAffine place_of(const ScrimAtlas *atlas, int instance) {
    return scrim_place_relative(scrim_instance_place(&atlas->set->groups[atlas->groups[instance]],
                                                     &atlas->set->instances[instance]),
                                scrim_tracer_origin(atlas->tracer));
}

/// It turns normals, but for their length.
static ScrimBasis cofactors(ScrimBasis basis) {
    return (ScrimBasis){scrim_vec3_cross(basis.y, basis.z), scrim_vec3_cross(basis.z, basis.x),
                        scrim_vec3_cross(basis.x, basis.y)};
}

static ScrimVec3 front_of(const ScrimMesh *mesh, int triangle, ScrimBasis basis) {
    const uint32_t *indices = &mesh->indices[3 * (size_t)triangle];
    ScrimVec3 first = mesh->positions[indices[0]];
    ScrimVec3 span = scrim_vec3_cross(scrim_vec3_subtract(mesh->positions[indices[1]], first),
                                      scrim_vec3_subtract(mesh->positions[indices[2]], first));
    return scrim_vec3_scale(scrim_basis_apply(cofactors(basis), span),
                            scrim_basis_determinant(basis) < 0 ? -1 : 1);
}

ScrimFacet scrim_patch_facet(const ScrimAtlas *atlas, const ScrimPatch *patch, int triangle) {
    const ScrimMesh *mesh = patch->mesh;
    const ScrimUnwrap *unwrap = &patch->charts->unwrap;
    ScrimAffine place = place_of(atlas, patch->instance);
    ScrimBasis turn = cofactors(place.basis);
    float side = patch->is_back ? -1 : 1;
    float sign = scrim_basis_determinant(place.basis) < 0 ? -side : side;
    ScrimFacet facet;
    facet.face = scrim_vec3_normalize(scrim_vec3_scale(front_of(mesh, triangle, place.basis), side),
                                      scrim_vec3(0, 1, 0));
    for (int corner = 0; corner < 3; corner++) {
        uint32_t vertex = mesh->indices[3 * triangle + corner];
        ScrimVec3 flat = unwrap->places[unwrap->indices[3 * triangle + corner]];
        ScrimVec3 normal = scrim_vec3_scale(scrim_basis_apply(turn, mesh->normals[vertex]), sign);
        facet.corners[corner] =
            (ScrimSpot){scrim_affine_apply(place, mesh->positions[vertex]),
                        scrim_vec3_normalize(normal, facet.face),
                        {(float)patch->area.x + flat.x * (float)(patch->area.width - 1),
                         (float)patch->area.y + flat.y * (float)(patch->area.height - 1)}};
    }
    return facet;
}

ScrimSpot scrim_facet_spot(const ScrimFacet *facet, ScrimVec3 weights) {
    ScrimSpot spot = facet->corners[0];
    for (int corner = 1; corner < 3; corner++) {
        const ScrimSpot *first = &facet->corners[0], *other = &facet->corners[corner];
        float weight = corner == 1 ? weights.y : weights.z;
        spot.position = scrim_vec3_add_scaled(
            spot.position, scrim_vec3_subtract(other->position, first->position), weight);
        spot.normal = scrim_vec3_add_scaled(
            spot.normal, scrim_vec3_subtract(other->normal, first->normal), weight);
        spot.place.x += (other->place.x - first->place.x) * weight;
        spot.place.y += (other->place.y - first->place.y) * weight;
    }
    spot.normal = scrim_vec3_normalize(spot.normal, facet->face);
    return spot;
}

static ScrimVec3 weights_at(const ScrimFacet *facet, ScrimVec3 position) {
    ScrimVec3 first = facet->corners[0].position, offset = scrim_vec3_subtract(position, first);
    ScrimVec3 a = scrim_vec3_subtract(facet->corners[1].position, first);
    ScrimVec3 b = scrim_vec3_subtract(facet->corners[2].position, first);
    ScrimVec3 span = scrim_vec3_cross(a, b);
    float scale = 1 / scrim_max(scrim_vec3_dot(span, span), 1e-30f);
    float second = scrim_vec3_dot(scrim_vec3_cross(offset, b), span) * scale;
    float third = scrim_vec3_dot(scrim_vec3_cross(a, offset), span) * scale;
    return scrim_vec3(1 - second - third, second, third);
}

static bool is_from_behind(const ScrimAtlas *atlas, const ScrimSurfaceHit *hit) {
    const ScrimMesh *mesh = atlas->set->groups[atlas->groups[hit->instance]].look.levels[0].mesh;
    ScrimBasis basis = atlas->set->instances[hit->instance].place.basis;
    return scrim_vec3_dot(front_of(mesh, hit->triangle, basis), hit->normal) < 0;
}

bool scrim_atlas_is_within(const ScrimAtlas *atlas, const ScrimSurfaceHit *hit) {
    return hit->is_back ||
           (atlas->plans[atlas->groups[hit->instance]].is_solid && is_from_behind(atlas, hit));
}

const ScrimPatch *scrim_atlas_find(const ScrimAtlas *atlas, const ScrimSurfaceHit *hit,
                                   ScrimSpot *spot) {
    const ScrimGroupPlan *plan = &atlas->plans[atlas->groups[hit->instance]];
    if (plan->side_count == 0) {
        return NULL;
    }
    const ScrimUnwrap *unwrap = &plan->levels[0].unwrap;
    int chart = (int)unwrap->places[unwrap->indices[3 * (size_t)hit->triangle]].z;
    int side = plan->side_count == 2 && is_from_behind(atlas, hit);
    const ScrimPatch *patch =
        &atlas->patches[atlas->first_patches[hit->instance] + chart * plan->side_count + side];
    ScrimFacet facet = scrim_patch_facet(atlas, patch, hit->triangle);
    *spot = scrim_facet_spot(&facet, weights_at(&facet, hit->position));
    return patch;
}

bool scrim_atlas_is_clear(const ScrimAtlas *atlas, ScrimVec3 from, ScrimVec3 to) {
    ScrimVec3 offset = scrim_vec3_subtract(to, from);
    float length = scrim_vec3_length(offset);
    return length < 1e-6f || !scrim_tracer_is_blocked(atlas->tracer, from,
                                                      scrim_vec3_scale(offset, 1 / length), length);
}

/// As in lightmaps/light.glsl.
static float rank_corner(const ScrimTexel *texel, int corner, ScrimVec2 gap) {
    float across = (float)scrim_texel_reach(texel, corner % 2 ? 0 : 1) * SCRIM_LIGHTMAP_REACH_STEP;
    float down = (float)scrim_texel_reach(texel, corner / 2 ? 2 : 3) * SCRIM_LIGHTMAP_REACH_STEP;
    float overshoot = across + down > 0 ? scrim_max(gap.x - across, gap.y - down) : 2;
    return overshoot >= 0                                  ? -overshoot
           : gap.x * down + gap.y * across < across * down ? 2.0f
                                                           : 1.0f;
}

ScrimFootprint scrim_patch_footprint(const ScrimAtlas *atlas, const ScrimPatch *patch,
                                     ScrimVec2 place) {
    ScrimChartArea area = patch->area;
    int x = (int)scrim_clamp(place.x, area.x, (float)(area.x + area.width - 2));
    int y = (int)scrim_clamp(place.y, area.y, (float)(area.y + area.height - 2));
    float right = scrim_clamp(place.x - (float)x, 0, 1),
          down = scrim_clamp(place.y - (float)y, 0, 1);
    ScrimLightmapPocket pocket = atlas->texels[y * atlas->width + x].pocket;
    if (pocket.radius > 0 && hypotf(255 * right - (float)pocket.x, 255 * down - (float)pocket.y) <
                                 (float)pocket.radius) {
        int source = (y + pocket.source / 4 - 1) * atlas->width + x + pocket.source % 4 - 1;
        return (ScrimFootprint){{source, source, source, source}, {1, 0, 0, 0}};
    }
    ScrimFootprint footprint;
    float ranks[4], best = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        ScrimVec2 gap = {corner % 2 ? 1 - right : right, corner / 2 ? 1 - down : down};
        footprint.texels[corner] = (y + corner / 2) * atlas->width + x + corner % 2;
        footprint.weights[corner] = (1 - gap.x) * (1 - gap.y) + 1e-6f;
        ranks[corner] = rank_corner(&atlas->texels[footprint.texels[corner]], corner, gap);
        best = ranks[corner] > best ? ranks[corner] : best;
    }
    float total = 0;
    for (int corner = 0; corner < 4; corner++) {
        footprint.weights[corner] *= ranks[corner] == best ? 1.0f : 0.0f;
        total += footprint.weights[corner];
    }
    for (int corner = 0; corner < 4; corner++) {
        footprint.weights[corner] /= total;
    }
    return footprint;
}

ScrimShine scrim_footprint_read(const ScrimFootprint *footprint, const ScrimShine *shines) {
    ScrimShine sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        sum = scrim_shine_add(sum, shines[footprint->texels[corner]], footprint->weights[corner]);
    }
    return sum;
}

int scrim_atlas_neighbour(const ScrimAtlas *atlas, int texel, int step) {
    ScrimChartArea area = atlas->patches[atlas->texels[texel].patch].area;
    int x = texel % atlas->width + SCRIM_STEPS[step][0];
    int y = texel / atlas->width + SCRIM_STEPS[step][1];
    bool is_within =
        x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
    return is_within ? y * atlas->width + x : -1;
}

ScrimVec3 scrim_texel_step(const ScrimAtlas *atlas, const ScrimTexel *texel, int axis) {
    const ScrimPatch *patch = &atlas->patches[texel->patch];
    ScrimVec3 whole = scrim_basis_apply(atlas->set->instances[patch->instance].place.basis,
                                        axis ? patch->chart->down : patch->chart->across);
    whole = scrim_vec3_add_scaled(whole, texel->face, -scrim_vec3_dot(whole, texel->face));
    return scrim_vec3_scale(whole,
                            1 / (float)((axis ? patch->area.height : patch->area.width) - 1));
}

// A Fibonacci spiral on the unit disc, raised onto the hemisphere.
ScrimVec3 scrim_texel_direction(const ScrimTexel *texel, int index, int count, ScrimVec2 shift) {
    const float GOLDEN = 0.618034f;
    float share = ((float)index + shift.x) / (float)count, radius = sqrtf(share);
    float angle = 2 * (float)SCRIM_PI * fmodf((float)index * GOLDEN + shift.y, 1);
    ScrimVec3 right = scrim_vec3_perpendicular(texel->normal);
    ScrimVec3 way = scrim_vec3_scale(texel->normal, sqrtf(scrim_max(1 - share, 0)));
    way = scrim_vec3_add_scaled(way, right, radius * cosf(angle));
    way = scrim_vec3_add_scaled(way, scrim_vec3_cross(texel->normal, right), radius * sinf(angle));
    // A smooth normal leans from its triangle, and some of its sky is under the surface.
    return scrim_vec3_add_scaled(way, texel->face,
                                 -2 * scrim_min(scrim_vec3_dot(way, texel->face), 0));
}

typedef struct Run {
    const ScrimAtlas *atlas;
    ScrimTexelJob *job;
} Run;

/// It divides any atlas's width.
enum { TEXELS_A_JOB = 32 };

static void run_texels(void *context, int index) {
    const Run *run = context;
    for (int texel = index * TEXELS_A_JOB; texel < (index + 1) * TEXELS_A_JOB; texel++) {
        if (run->atlas->texels[texel].state != SCRIM_TEXEL_EMPTY) {
            run->job(run->atlas, texel);
        }
    }
}

bool scrim_atlas_run(const ScrimAtlas *atlas, const char *step, ScrimTexelJob *job,
                     ScrimError *error) {
    return scrim_baking_run(atlas->baking, step, atlas->width * atlas->height / TEXELS_A_JOB,
                            run_texels, &(Run){atlas, job}, error);
}

/// Rays from the skeleton through the skin find where the cloth lies too deep. Those places are
/// pulled out, and take the cloth around them along. That is a smooth function of position, so
/// linings, seams and buttons stay together. The first pulls reach far and shift the whole
/// garment; the last ones only clear bumps.
#include "girding.h"

#include "girth.h"

enum { MOST_SKIN_POINTS = 12000, MOST_PULLS = 2048 };

/// Shares of the body's height to the neck.
static const float EASE = 0.009f;   ///< Between the skin and cloth that is let out.
static const float DEEPEST = 0.15f; ///< What stands further out of the cloth is a tail or a wing.
static const float REACHES[] = {0.25f, 0.25f, 0.17f, 0.12f, 0.12f,
                                0.08f, 0.08f, 0.06f, 0.06f, 0.06f};

typedef struct Probe {
    ScrimVec3 origin, direction; ///< From the skeleton.
    float skin;                  ///< The distance to it.
    int region;                  ///< Whose cloth should cover it.
} Probe;

typedef struct Pull {
    Stitch at;
    ScrimVec3 move;
} Pull;

typedef struct Fitter {
    Girding *girding;
    const Surface *surface;
    Probe *probes;
    ScrimVec3 *points, *needs; ///< For each stitch.
    ScrimTriangle *chosen;     ///< Those of one region.
    Pull *pulls;
    int probe_count, pull_count;
    int covered, showing; ///< Counts of probes.
} Fitter;

int scrim_region_of_bone(int bone) {
    int side = bone >= SCRIM_BONE_FIRST_RIGHT;
    int left = side ? bone - SCRIM_BONE_FIRST_RIGHT + SCRIM_BONE_EYE : bone;
    if (left < SCRIM_BONE_HEAD || left == SCRIM_BONE_SHOULDER) {
        return REGION_TRUNK;
    }
    return left <= SCRIM_BONE_EYE ? REGION_HEAD
                                  : (left <= SCRIM_BONE_TOES ? REGION_LEG : REGION_ARM) + side;
}

static ScrimVec3 nearest_on(ScrimVec3 from, ScrimVec3 to, ScrimVec3 point) {
    ScrimVec3 way = scrim_vec3_subtract(to, from);
    float along = scrim_vec3_dot(scrim_vec3_subtract(point, from), way) /
                  scrim_max(scrim_vec3_dot(way, way), 1e-30f);
    return scrim_vec3_add_scaled(from, way, scrim_clamp(along, 0, 1));
}

/// The nearest place on the bones of a region.
static ScrimVec3 nearest_bone(const Surface *surface, const ScrimVec3 *joints, int region,
                              ScrimVec3 point) {
    const int *nodes = surface->humanoid->nodes;
    ScrimVec3 nearest = joints[SCRIM_BONE_HEAD];
    float least = INFINITY;
    for (int bone = 1; region != REGION_HEAD && bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        int parent = scrim_bone_parent(bone);
        while (parent > 0 && nodes[parent] < 0) {
            parent = scrim_bone_parent(parent);
        }
        if (nodes[bone] >= 0 && scrim_region_of_bone(parent) == region) {
            ScrimVec3 place = nearest_on(joints[parent], joints[bone], point);
            float distance = scrim_vec3_distance(place, point);
            nearest = distance < least ? place : nearest;
            least = scrim_min(least, distance);
        }
    }
    return nearest;
}

/// Some rigs let an arm move much of the chest and the back. A sleeve need not go round those.
static bool lies_behind_arm(const ScrimVec3 *joints, int region, ScrimVec3 point) {
    if (region < REGION_ARM || region >= REGION_LEG) {
        return false;
    }
    const ScrimVec3 *arm =
        &joints[scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, (ScrimSide)(region - REGION_ARM))];
    ScrimVec3 way = scrim_vec3_normalize(scrim_vec3_subtract(arm[1], arm[0]), (ScrimVec3){0});
    ScrimVec3 offset = scrim_vec3_subtract(point, arm[0]);
    return scrim_vec3_dot(offset, way) < 0.6f * scrim_vec3_length(offset);
}

static void add_probe(Fitter *fitter, int region, ScrimVec3 origin, ScrimVec3 point) {
    ScrimVec3 way = scrim_vec3_subtract(point, origin);
    fitter->probes[fitter->probe_count++] = (Probe){
        origin, scrim_vec3_normalize(way, scrim_vec3(0, 0, 1)), scrim_vec3_length(way), region};
}

static void lay_probes(Fitter *fitter) {
    const Surface *surface = fitter->surface;
    ScrimVec3 joints[SCRIM_HUMANOID_BONE_COUNT] = {0};
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (surface->humanoid->nodes[bone] >= 0) {
            joints[bone] = scrim_surface_joint(surface, bone);
        }
    }
    ScrimVec3 pelvis =
        scrim_vec3_lerp(joints[SCRIM_BONE_UPPER_LEG],
                        joints[scrim_bone_on_side(SCRIM_BONE_UPPER_LEG, SCRIM_SIDE_RIGHT)], 0.5f);
    // Each triangle offers its corners and its middle. An odd stride takes all four kinds.
    int offered = 4 * surface->triangle_count, stride = (offered / MOST_SKIN_POINTS + 1) | 1;
    for (int i = 0; i < offered; i += stride) {
        const SurfaceTriangle *triangle = &surface->triangles[i / 4];
        const ScrimVec3 *corners = triangle->corners;
        ScrimVec3 point = i % 4 < 3 ? corners[i % 4]
                                    : scrim_vec3_lerp(scrim_vec3_lerp(corners[0], corners[1], 0.5f),
                                                      corners[2], 1.0f / 3);
        int region = scrim_region_of_bone(triangle->bone);
        region = lies_behind_arm(joints, region, point) ? REGION_TRUNK : region;
        // A cuff goes round the wrist, and not round the thumb.
        if (!(scrim_bone_pair(SCRIM_BONE_HAND) >> triangle->bone & 1)) {
            add_probe(fitter, region, nearest_bone(surface, joints, region, point), point);
        }
        if (region >= REGION_LEG) {
            // A skirt goes round both legs.
            add_probe(fitter, REGION_TRUNK, scrim_vec3(pelvis.x, point.y, pelvis.z), point);
        }
    }
}

static int choose_triangles(Fitter *fitter, int region) {
    const Girding *girding = fitter->girding;
    int count = 0;
    for (int i = 0; i < girding->triangle_count; i++) {
        float share = 0;
        for (int corner = 0; corner < 3; corner++) {
            const float *shares = girding->stitches[girding->triangles[i].corners[corner]].shares;
            // The seat of a pair of trousers, or a whole skirt, may be skinned to the legs.
            float legs = region == REGION_TRUNK ? shares[REGION_LEG] + shares[REGION_LEG + 1] : 0;
            share = scrim_max(share, shares[region] + legs);
        }
        if (share > 0.2f) {
            fitter->chosen[count++] = girding->triangles[i];
        }
    }
    return count;
}

/// Gives the corners of a triangle the least moves that move a point of it as it needs.
static void share_need(Fitter *fitter, const int *corners, ScrimVec3 point, ScrimVec3 need) {
    float areas[3], sum = 0, squares = 0;
    for (int i = 0; i < 3; i++) {
        areas[i] = scrim_vec3_length(
            scrim_vec3_cross(scrim_vec3_subtract(fitter->points[corners[(i + 1) % 3]], point),
                             scrim_vec3_subtract(fitter->points[corners[(i + 2) % 3]], point)));
        sum += areas[i];
        squares += areas[i] * areas[i];
    }
    for (int i = 0; squares > 0 && i < 3; i++) {
        ScrimVec3 move = scrim_vec3_scale(need, scrim_min(areas[i] * sum / squares, 1));
        if (scrim_vec3_length(move) > scrim_vec3_length(fitter->needs[corners[i]])) {
            fitter->needs[corners[i]] = move;
        }
    }
}

/// Only the outermost cloth need clear the skin, so the ray comes from outside.
static void cast_probe(Fitter *fitter, const ScrimWorld *world, const Probe *probe) {
    float height = fitter->surface->height, start = probe->skin + DEEPEST * height;
    ScrimVec3 way = probe->direction, from = scrim_vec3_add_scaled(probe->origin, way, start);
    ScrimRay ray = {
        {from.x, from.y, from.z}, {-way.x, -way.y, -way.z}, scrim_min(start, 2 * DEEPEST * height)};
    ScrimHit hit;
    if (!scrim_world_raycast(world, &ray, NULL, &hit) || hit.triangle < 0) {
        return;
    }
    float facing = scrim_vec3_dot(hit.normal, way);
    float depth = ((float)hit.distance - DEEPEST * height) * fabsf(facing);
    fitter->covered++;
    fitter->showing += depth > 1e-4f * height;
    float lack = depth + EASE * height;
    if (lack > 0) {
        share_need(fitter, fitter->chosen[hit.triangle].corners, scrim_vec3_from_double3(hit.point),
                   scrim_vec3_scale(hit.normal, copysignf(lack, facing)));
    }
}

static bool probe_region(Fitter *fitter, int region, ScrimError *error) {
    int count = choose_triangles(fitter, region);
    if (count == 0) {
        return true;
    }
    ScrimArena scratch = {0};
    const ScrimGeometry *mesh = scrim_geometry_mesh(fitter->points, fitter->girding->stitch_count,
                                                    fitter->chosen, count, &scratch, error);
    ScrimWorld *world = mesh ? scrim_world_create(error) : NULL;
    ScrimColliderDefinition cloth = {.solid.shape = {.kind = SCRIM_SHAPE_MESH, .geometry = mesh}};
    ScrimCollider collider;
    bool is_well = world && scrim_world_add(world, &cloth, &collider, error);
    for (int i = 0; is_well && i < fitter->probe_count; i++) {
        if (fitter->probes[i].region == region) {
            cast_probe(fitter, world, &fitter->probes[i]);
        }
    }
    scrim_world_destroy(world);
    scrim_arena_free(&scratch);
    return is_well;
}

static bool find_needs(Fitter *fitter, ScrimError *error) {
    for (int i = 0; i < fitter->girding->stitch_count; i++) {
        fitter->points[i] = fitter->girding->stitches[i].point;
        fitter->needs[i] = (ScrimVec3){0};
    }
    bool is_well = true;
    for (int region = 0; is_well && region < REGION_COUNT; region++) {
        is_well = probe_region(fitter, region, error);
    }
    return is_well;
}

/// How much of a pull at one stitch reaches another.
static float closeness(const Stitch *a, const Stitch *b, float reach) {
    ScrimVec3 offset = scrim_vec3_subtract(a->point, b->point);
    float near = 1 - scrim_vec3_dot(offset, offset) / (reach * reach), kinship = 0;
    for (int region = 0; near > 0 && region < REGION_COUNT; region++) {
        kinship += scrim_min(a->shares[region], b->shares[region]);
    }
    return near * near * kinship;
}

/// Of the needs that lie close together and agree, only the greatest is kept.
static void gather_pulls(Fitter *fitter, float reach) {
    fitter->pull_count = 0;
    for (int i = 0; i < fitter->girding->stitch_count; i++) {
        Pull pull = {fitter->girding->stitches[i], fitter->needs[i]};
        float size = scrim_vec3_length(pull.move);
        Pull *slot = fitter->pulls, *end = slot + fitter->pull_count;
        while (size > 0 && slot < end &&
               !(closeness(&slot->at, &pull.at, reach) > 0.85f &&
                 scrim_vec3_dot(slot->move, pull.move) > 0)) {
            slot++;
        }
        if (size > 0 &&
            (slot < end ? size > scrim_vec3_length(slot->move) : fitter->pull_count < MOST_PULLS)) {
            fitter->pull_count += slot == end;
            *slot = pull;
        }
    }
}

/// The mean of the pulls, in which the near and the strong count most. It fades past the last.
static ScrimVec3 pull_on(const Fitter *fitter, const Stitch *stitch, float reach) {
    ScrimVec3 sum = {0};
    float total = 0, slack = 1;
    for (const Pull *pull = fitter->pulls; pull < fitter->pulls + fitter->pull_count; pull++) {
        float near = closeness(&pull->at, stitch, reach);
        if (near > 0) {
            float weight = near * near * scrim_vec3_length(pull->move);
            sum = scrim_vec3_add_scaled(sum, pull->move, weight);
            total += weight;
            slack *= 1 - scrim_min(near, 1);
        }
    }
    return total > 0 ? scrim_vec3_scale(sum, (1 - slack) / total) : sum;
}

static bool let_out(Fitter *fitter, ScrimError *error) {
    Girding *girding = fitter->girding;
    lay_probes(fitter);
    for (int round = 0; round < SCRIM_COUNT(REACHES); round++) {
        if (!find_needs(fitter, error)) {
            return false;
        }
        if (round == 0 && (float)fitter->showing <= girding->tolerance * (float)fitter->covered) {
            return true;
        }
        float reach = REACHES[round] * fitter->surface->height;
        gather_pulls(fitter, reach);
        for (int i = 0; i < girding->stitch_count; i++) {
            Stitch *stitch = &girding->stitches[i];
            stitch->point = scrim_vec3_add(stitch->point, pull_on(fitter, stitch, reach));
        }
        girding->has_moved = true;
    }
    return true;
}

bool scrim_gird(Girding *girding, const Surface *surface, ScrimError *error) {
    ScrimArena scratch = {0};
    Fitter fitter = {.girding = girding,
                     .surface = surface,
                     .probes = SCRIM_NEW(&scratch, Probe, 2 * MOST_SKIN_POINTS),
                     .points = SCRIM_NEW(&scratch, ScrimVec3, girding->stitch_count),
                     .needs = SCRIM_NEW(&scratch, ScrimVec3, girding->stitch_count),
                     .chosen = SCRIM_NEW(&scratch, ScrimTriangle, girding->triangle_count),
                     .pulls = SCRIM_NEW(&scratch, Pull, MOST_PULLS)};
    bool is_well = fitter.probes && fitter.points && fitter.needs && fitter.chosen && fitter.pulls
                       ? let_out(&fitter, error)
                       : SCRIM_FAIL_MEMORY(error);
    scrim_arena_free(&scratch);
    return is_well;
}

#include "capsule_fit.h"
#include "hull.h"

enum { OWN_POINTS = 400, NEARBY_POINTS = 300, MAX_ROWS = 6 };

/// Shares of the body's height to the neck: for an adult, 7 mm and 8 cm.
static const float TOLERANCE = 0.005f;
static const float ROW_HEIGHT = 0.055f;

/// How one part of the body is covered at first.
typedef struct Part {
    ScrimBone bone;
    int count;       ///< Capsules end to end along the bone. With 0, a stack that lies across it.
    int spare_count; ///< More, for whatever those leave bare: a pouch, a heel, a shoulder plate.
    /// Weights divide the shoulders into ragged patches. To cover each alone would pad them out, so
    /// these parts leave to earlier ones what those cover.
    bool shares;
} Part;

static const Part PARTS[] = {
    {SCRIM_BONE_HIPS, 0, 3, false},      {SCRIM_BONE_SPINE, 0, 2, true},
    {SCRIM_BONE_CHEST, 0, 2, true},      {SCRIM_BONE_UPPER_CHEST, 0, 2, true},
    {SCRIM_BONE_SHOULDER, 1, 2, true},   {SCRIM_BONE_NECK, 1, 1, true},
    {SCRIM_BONE_UPPER_ARM, 2, 2, false}, {SCRIM_BONE_LOWER_ARM, 1, 1, false},
    {SCRIM_BONE_HAND, 1, 1, false},      {SCRIM_BONE_HEAD, 1, 1, false},
    {SCRIM_BONE_UPPER_LEG, 2, 2, false}, {SCRIM_BONE_LOWER_LEG, 2, 0, false},
    {SCRIM_BONE_FOOT, 1, 1, false},
};

enum { MAX_CAPSULES = 2 * SCRIM_COUNT(PARTS) * FIT_MAX_CAPSULES };

/// Capsules in the surface's space.
typedef struct Fitted {
    int count;
    ScrimBodyCapsule capsules[MAX_CAPSULES];
} Fitted;

static float area_of(const SurfaceTriangle *triangle) {
    const ScrimVec3 *corners = triangle->corners;
    return scrim_vec3_length(scrim_vec3_cross(scrim_vec3_subtract(corners[1], corners[0]),
                                              scrim_vec3_subtract(corners[2], corners[0]))) /
           2;
}

/// The triangles of a bone, or else those of other bones that begin within some bounds.
typedef struct Region {
    int bone;
    const ScrimBounds *around;
} Region;

static bool holds(Region region, const SurfaceTriangle *triangle) {
    if (!region.around) {
        return triangle->bone == region.bone;
    }
    ScrimVec3 point = triangle->corners[0];
    ScrimVec3 low = region.around->low;
    ScrimVec3 high = region.around->high;
    return triangle->bone != region.bone && point.x > low.x && point.y > low.y && point.z > low.z &&
           point.x < high.x && point.y < high.y && point.z < high.z;
}

/// Adds points spread evenly by area, since vertices crowd into faces and fingers.
static void scatter(const Surface *surface, Region region, int count, CapsuleFit *fit) {
    double total = 0;
    for (int i = 0; i < surface->triangle_count; i++) {
        total += holds(region, &surface->triangles[i]) ? area_of(&surface->triangles[i]) : 0;
    }
    uint64_t seed = 1;
    double passed = 0;
    int placed = 0;
    for (int i = 0; i < surface->triangle_count && total > 0; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i];
        passed += holds(region, triangle) ? area_of(triangle) : 0;
        for (; placed < count && (placed + 0.5) * total < passed * count; placed++) {
            ScrimVec3 base = scrim_vec3_lerp(triangle->corners[1], triangle->corners[2],
                                             (float)scrim_random_next(&seed));
            fit->points[fit->point_count++] =
                scrim_vec3_lerp(triangle->corners[0], base, sqrtf((float)scrim_random_next(&seed)));
        }
    }
}

static ScrimBounds own_bounds(const CapsuleFit *fit, ScrimBasis axes) {
    ScrimBounds bounds = scrim_bounds_empty();
    ScrimBasis to_axes = scrim_basis_inverse(axes);
    for (int i = 0; i < fit->own_count; i++) {
        bounds = scrim_bounds_include(bounds, scrim_basis_apply(to_axes, fit->points[i]));
    }
    return bounds;
}

/// Cuts the points into slices along the Y of `axes`, and lays a capsule in the box of each.
static void guess_slices(CapsuleFit *fit, ScrimBasis axes, int count, bool across) {
    ScrimBounds whole = own_bounds(fit, axes);
    ScrimBasis to_axes = scrim_basis_inverse(axes);
    for (int slice = 0; slice < count; slice++) {
        float low = scrim_lerp(whole.low.y, whole.high.y, (float)slice / (float)count);
        float high = scrim_lerp(whole.low.y, whole.high.y, (float)(slice + 1) / (float)count);
        ScrimBounds box = scrim_bounds_empty();
        // A slice of the trunk goes right through it, even where the bone moves only the back.
        for (int i = 0; i < (across ? fit->point_count : fit->own_count); i++) {
            ScrimVec3 point = scrim_basis_apply(to_axes, fit->points[i]);
            if (point.y >= low && point.y <= high && point.x >= whole.low.x &&
                point.x <= whole.high.x) {
                box = scrim_bounds_include(box, point);
            }
        }
        if (scrim_bounds_is_empty(box)) {
            continue;
        }
        ScrimVec3 half = scrim_vec3_scale(scrim_vec3_subtract(box.high, box.low), 0.5f);
        float radius = scrim_max(across ? half.z : (half.x + half.z) / 2, fit->tolerance);
        ScrimVec3 reach = across ? scrim_vec3(scrim_max(half.x - radius, 0), 0, 0)
                                 : scrim_vec3(0, scrim_max(half.y - radius / 2, 0), 0);
        ScrimVec3 centre = scrim_bounds_centre(box);
        fit->capsules[fit->capsule_count++] =
            (ScrimShape){.kind = SCRIM_SHAPE_CAPSULE,
                         .radius = radius,
                         .from = scrim_basis_apply(axes, scrim_vec3_subtract(centre, reach)),
                         .to = scrim_basis_apply(axes, scrim_vec3_add(centre, reach))};
    }
}

static void guess(const Surface *surface, const Part *part, int bone, ScrimBounds bounds,
                  CapsuleFit *fit) {
    if (part->count == 0) {
        float rows = (bounds.high.y - bounds.low.y) / (ROW_HEIGHT * surface->height);
        guess_slices(fit, SCRIM_BASIS_IDENTITY, (int)scrim_clamp(rows, 1, MAX_ROWS), true);
        return;
    }
    ScrimVec3 up = {0, 1, 0};
    ScrimVec3 along =
        scrim_vec3_subtract(scrim_bounds_centre(bounds), scrim_surface_joint(surface, bone));
    ScrimQuat turn = scrim_quat_between(up, scrim_vec3_normalize(along, up));
    guess_slices(fit, scrim_basis_make(turn, scrim_vec3(1, 1, 1)), part->count, false);
}

static void fit_part(const Surface *surface, const Part *part, int bone, Fitted *fitted) {
    CapsuleFit fit = {.tolerance = TOLERANCE * surface->height};
    scatter(surface, (Region){bone, NULL}, OWN_POINTS, &fit);
    fit.own_count = fit.point_count;
    if (fit.own_count == 0) {
        return;
    }
    ScrimBounds bounds = own_bounds(&fit, SCRIM_BASIS_IDENTITY);
    float margin = ROW_HEIGHT * surface->height;
    ScrimBounds around = {scrim_vec3_add_scaled(bounds.low, scrim_vec3(1, 1, 1), -margin),
                          scrim_vec3_add_scaled(bounds.high, scrim_vec3(1, 1, 1), margin)};
    scatter(surface, (Region){bone, &around}, NEARBY_POINTS, &fit);
    for (int i = 0; i < fit.point_count; i++) {
        fit.covered[i] = INFINITY;
        for (int other = 0; part->shares && other < fitted->count; other++) {
            float distance = scrim_shape_distance(&fitted->capsules[other].shape, fit.points[i]);
            fit.covered[i] = scrim_min(fit.covered[i], scrim_max(distance, 0));
        }
    }
    guess(surface, part, bone, bounds, &fit);
    scrim_capsules_fit(&fit, part->spare_count);
    for (int i = 0; i < fit.capsule_count; i++) {
        fitted->capsules[fitted->count++] =
            (ScrimBodyCapsule){.node = surface->humanoid->nodes[bone], .shape = fit.capsules[i]};
    }
}

static const ScrimBody *fit_body(const Surface *surface, ScrimArena *arena, ScrimError *error) {
    Fitted fitted = {0};
    for (int i = 0; i < SCRIM_COUNT(PARTS); i++) {
        int sides = PARTS[i].bone >= SCRIM_BONE_EYE ? 2 : 1;
        for (int side = 0; side < sides; side++) {
            fit_part(surface, &PARTS[i], scrim_bone_on_side(PARTS[i].bone, side), &fitted);
        }
    }
    ScrimBody *body = SCRIM_NEW(arena, ScrimBody, 1);
    ScrimBodyCapsule *capsules = SCRIM_NEW(arena, ScrimBodyCapsule, fitted.count);
    if (!body || !capsules) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    for (int i = 0; i < fitted.count; i++) {
        int node = fitted.capsules[i].node;
        ScrimAffine to_node = scrim_affine_inverse(scrim_surface_node(surface, node));
        capsules[i] = (ScrimBodyCapsule){
            .node = node, .shape = scrim_capsule_moved(fitted.capsules[i].shape, to_node)};
    }
    *body = (ScrimBody){.capsule_count = fitted.count, .capsules = capsules};
    return scrim_body_add_hulls(body, surface, arena, error) ? body : NULL;
}

const ScrimBody *scrim_body_fit(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    Surface surface;
    const ScrimBody *body = scrim_surface_make(model, humanoid, &scratch, &surface, error)
                                ? fit_body(&surface, arena, error)
                                : NULL;
    scrim_arena_free(&scratch);
    return body;
}

#include "capsule_fit.h"

/// A point one tolerance outside costs as much as this many that are one tolerance inside: skin
/// that shows through cloth is far worse than cloth that stands off it.
static const float BARE_COST = 30;
/// What a capsule pays, for each point, for its own size. It keeps the ends from wandering off.
static const float SIZE_COST = 0.02f;

/// The share of the cost that one more capsule must save, since cloth pays for it on every tick.
static const float LEAST_GAIN = 0.12f;

/// The search for one capsule's place, while the others stay.
typedef struct Search {
    const CapsuleFit *fit;
    float others[FIT_MAX_POINTS]; ///< From each point to the nearest other capsule.
    ScrimShape capsule;
    float cost;
} Search;

static float distance_to_others(const CapsuleFit *fit, int skipped, int point) {
    float nearest = fit->covered[point];
    for (int i = 0; i < fit->capsule_count; i++) {
        if (i != skipped) {
            nearest =
                scrim_min(nearest, scrim_shape_distance(&fit->capsules[i], fit->points[point]));
        }
    }
    return nearest;
}

/// What it costs that a point is this many tolerances outside the capsules.
static float point_cost(float outside, bool own) {
    if (outside < 0) {
        // It rises no faster past some depth, where points are those of teeth and inner layers.
        return -outside * (1 + scrim_min(-outside, 4) / 2);
    }
    // It levels off far away, so that a plume or a wing does not swell the body.
    return own ? BARE_COST * 2 * outside * outside / (1 + outside * (1 + outside / 8)) : 0;
}

static float cost_of(const Search *search, const ScrimShape *capsule) {
    const CapsuleFit *fit = search->fit;
    ScrimVec3 axis = scrim_vec3_subtract(capsule->to, capsule->from);
    float length = scrim_max(scrim_vec3_length(axis), 0.01f * fit->tolerance);
    ScrimVec3 gradient = scrim_vec3_scale(axis, 1 / (length * length));
    float per_tolerance = 1 / fit->tolerance;
    float cost = SIZE_COST * (float)fit->own_count * (capsule->radius + length / 2) * per_tolerance;
    for (int i = 0; i < fit->point_count; i++) {
        // Nearly all of a fit's time is spent here, so the distance is worked out in line.
        ScrimVec3 offset = scrim_vec3_subtract(fit->points[i], capsule->from);
        float along = scrim_clamp(scrim_vec3_dot(offset, gradient), 0, 1);
        float distance =
            scrim_vec3_length(scrim_vec3_add_scaled(offset, axis, -along)) - capsule->radius;
        cost +=
            point_cost(scrim_min(distance, search->others[i]) * per_tolerance, i < fit->own_count);
    }
    return cost;
}

static bool try_move(Search *search, ScrimVec3 from, ScrimVec3 to, float radius) {
    ScrimShape moved = search->capsule;
    moved.from = scrim_vec3_add(moved.from, from);
    moved.to = scrim_vec3_add(moved.to, to);
    moved.radius = scrim_max(moved.radius + radius, 2 * search->fit->tolerance);
    float cost = cost_of(search, &moved);
    if (!(cost < search->cost)) {
        return false;
    }
    search->capsule = moved;
    search->cost = cost;
    return true;
}

/// Tries a step each way for each of the capsule's seven numbers.
static bool try_moves(Search *search, float step) {
    const ScrimVec3 still = {0};
    const ScrimVec3 axes[] = {{step, 0, 0},  {0, step, 0},  {0, 0, step},
                              {-step, 0, 0}, {0, -step, 0}, {0, 0, -step}};
    bool moved =
        try_move(search, still, still, step / 2) || try_move(search, still, still, -step / 2);
    for (int i = 0; i < 3; i++) {
        moved |= try_move(search, axes[i], still, 0) || try_move(search, axes[i + 3], still, 0);
        moved |= try_move(search, still, axes[i], 0) || try_move(search, still, axes[i + 3], 0);
    }
    return moved;
}

static void improve(CapsuleFit *fit, int index, float step) {
    Search search = {.fit = fit, .capsule = fit->capsules[index]};
    for (int i = 0; i < fit->point_count; i++) {
        search.others[i] = distance_to_others(fit, index, i);
    }
    search.cost = cost_of(&search, &search.capsule);
    for (int round = 0; round < 3 && try_moves(&search, step); round++) {
    }
    fit->capsules[index] = search.capsule;
}

/// A pattern search with shrinking steps. Gives the cost at its end.
static float settle(CapsuleFit *fit) {
    static const float STEPS[] = {2, 1.4f, 1, 0.6f, 0.3f};
    for (int i = 0; i < SCRIM_COUNT(STEPS); i++) {
        for (int index = fit->capsule_count - 1; index >= 0; index--) {
            improve(fit, index, STEPS[i] * fit->tolerance);
        }
    }
    float cost = 0;
    for (int i = 0; i < fit->point_count; i++) {
        float outside = distance_to_others(fit, -1, i) / fit->tolerance;
        cost += point_cost(outside, i < fit->own_count);
    }
    return cost;
}

/// Puts a ball just under the point that is farthest outside.
static void add_capsule(CapsuleFit *fit) {
    float farthest = -INFINITY;
    ScrimVec3 barest = {0};
    ScrimVec3 centre = {0};
    for (int i = 0; i < fit->own_count; i++) {
        float distance = distance_to_others(fit, -1, i);
        if (distance > farthest) {
            farthest = distance;
            barest = fit->points[i];
        }
        centre = scrim_vec3_add_scaled(centre, fit->points[i], 1 / (float)fit->own_count);
    }
    float radius = scrim_max(farthest, 5 * fit->tolerance);
    ScrimVec3 inward =
        scrim_vec3_normalize(scrim_vec3_subtract(centre, barest), scrim_vec3(0, 0, 0));
    ScrimVec3 place = scrim_vec3_add_scaled(barest, inward, radius);
    fit->capsules[fit->capsule_count++] =
        (ScrimShape){.kind = SCRIM_SHAPE_CAPSULE, .radius = radius, .from = place, .to = place};
}

void scrim_capsules_fit(CapsuleFit *fit, int spare_count) {
    float cost = settle(fit);
    for (; spare_count > 0 && fit->capsule_count < FIT_MAX_CAPSULES; spare_count--) {
        CapsuleFit trial = *fit;
        add_capsule(&trial);
        float trial_cost = settle(&trial);
        if (!(trial_cost < cost * (1 - LEAST_GAIN))) {
            break;
        }
        *fit = trial;
        cost = trial_cost;
    }
}

ScrimShape scrim_capsule_moved(ScrimShape capsule, ScrimAffine move) {
    ScrimShape moved = scrim_shape_scaled(capsule, scrim_basis_scale(move.basis));
    moved.from = scrim_affine_apply(move, capsule.from);
    moved.to = scrim_affine_apply(move, capsule.to);
    return moved;
}

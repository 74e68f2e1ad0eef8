// Torn segments. One has no length and no joint at its start, and that start is free: it goes
// wherever the cost of all that lies beyond is least. So a loose piece is solved as directly as a
// pinned strand.
#include "kernels/sweep.h"

/// Metres from the pins, at a scale of 1, at which a loose piece stops. Farther on, a float could
/// not tell its points apart.
static const float FARTHEST = 1000;
/// Metres, at a scale of 1. A torn segment spins as one of this length would.
static const float STUB = 0.01f;

void loosen_drift(const Bundle *bundle, int row) {
    const Tick *tick = bundle->tick;
    Point *point = &bundle->points[row];
    unsigned lanes = lanes_below(all(0), traits_at(&tick->layout, bundle->index, row)->is_adrift);
    if (!lanes) {
        return;
    }
    // Damping draws it to the world's rest, and no longer to the motion of its place.
    Vector spin = spread(tick->parent_spin), frame = spread(tick->frame_velocity);
    Real damping = only_in(lanes, point->makeup.damping);
    point->drift = subtract_scaled(point->drift, add_cross(frame, spin, point->position),
                                   damping * tick->substep_seconds);
    point->motion.spin =
        subtract_scaled(point->motion.spin, spin, damping / (point->makeup.keep + TINY));
    lanes &= lanes_below(all(FARTHEST * tick->scale), length(point->position));
    point->drift = choose(scrim_mask_from_bits(lanes), scale(frame, all(-tick->substep_seconds)),
                          point->drift);
}

void weigh_stubs(const Bundle *bundle, int row, Cost *cost) {
    float stub = STUB * bundle->tick->scale;
    cost->turn = add_diagonal(
        cost->turn, only_in(bundle->rows[row].torn, bundle->points[row].makeup.mass * stub * stub));
}

static Load keep_lanes(const Load *load, unsigned lanes) {
    enum { COUNT = sizeof(Load) / sizeof(Real) };
    union {
        Load load;
        Real reals[COUNT];
    } kept = {*load};
    for (int index = 0; index < COUNT; index++) {
        kept.reals[index] = only_in(lanes, kept.reals[index]);
    }
    return kept.load;
}

Vector cut_load(const Bundle *bundle, int row, Load *load) {
    Vector inverse_pivots;
    Lower lower =
        factorise(load->cost.move, bundle->points[row].makeup.mass * 0.1f + TINY, &inverse_pivots);
    Vector shift = solve_upper(
        lower, multiply(solve_lower(lower, scale(load->cost.move_slope, all(-1))), inverse_pivots));
    *load = keep_lanes(load, ALL_LANES & ~(unsigned)bundle->rows[row].torn);
    return choose(scrim_lanes_less(dot(shift, shift), all(1e30f)), shift, zero_vector());
}

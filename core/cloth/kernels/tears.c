// Torn segments. One has no length and no joint at its start, and that start is free: it goes
// wherever the cost of all that lies beyond is least. So a loose piece is solved as directly as a
// pinned strand.
#include "kernels/sweep.h"

/// Metres from the pins, at a scale of 1, at which a loose piece stops. Farther on, a float could
/// not tell its points apart.
static const float FARTHEST = 1000;
/// Metres, at a scale of 1. A torn segment spins as one of this length would.
static const float STUB = 0.01f;
/// The share of a diagonal's stretch that a substep undoes. It acts as a plain force, so it is
/// soft.
static const float BRACE_SHARE = 0.5f;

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

SCRIM_INLINE Vector pull_of(const Brace *brace, Vector span, float share) {
    Real distance = length(span);
    return scale(span, larger(distance - brace->length, all(0)) * brace->share * share / distance);
}

/// Links carry no shear, so a flap that hangs by its side would close up like a pair of scissors.
void brace_row(const Tick *tick, int row) {
    const Layout *layout = &tick->layout;
    float share = BRACE_SHARE * tick->brevity * tick->brevity;
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        const Braces *braces =
            (const Braces *)layout->braces + (size_t)bundle * layout->row_count + row;
        Point *point = point_at(layout, bundle, row);
        for (int below = 0; below < 2 && row + below < layout->row_count; below++) {
            const Vector *level = &point[below ? 1 : -1].position;
            Vector ends[] = {
                vector_from_previous(layout, bundle, level, layout->row_count * sizeof(Point)),
                from_next_point(layout, bundle, level)};
            for (int side = 0; side < 2; side++) {
                point->drift =
                    add(point->drift, pull_of(&braces->diagonals[side][below],
                                              subtract(ends[side], point->position), share));
            }
        }
    }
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

/// Takes one segment's unknowns out of the cost, and leaves the rules that give them back.
#ifndef SCRIM_CLOTH_ELIMINATE_H
#define SCRIM_CLOTH_ELIMINATE_H

#include "kernels/kernels.h"

/// The unit lower triangle of a symmetric matrix's L D L' factors.
typedef struct Lower {
    Real yx, zx, zy;
} Lower;

/// A segment's best turn, given the turn s of the segment before and the move p of its start:
/// L' t = follow' s - lever' p - bias.
typedef struct Rule {
    Matrix follow, lever;
    Vector bias;
    Lower lower;
} Rule;

/// How much a segment lengthens, given its turn t and the move d that its end would make without
/// that: -(by_move' d + by_turn' t + bias).
typedef struct Give {
    Vector by_move, by_turn;
    Real bias;
} Give;

SCRIM_INLINE Cost add_costs(Cost a, const Cost *b) {
    return (Cost){
        add_symmetric(a.move, b->move),
        {add(a.mixed.x, b->mixed.x), add(a.mixed.y, b->mixed.y), add(a.mixed.z, b->mixed.z)},
        add_symmetric(a.turn, b->turn),
        add(a.move_slope, b->move_slope),
        add(a.turn_slope, b->turn_slope)};
}

/// No true pivot is below `least`, so holding them there only undoes rounding.
SCRIM_INLINE Lower factorise(Symmetric m, Real least, Vector *inverse_pivots) {
    Lower lower;
    inverse_pivots->x = 1.0f / larger(m.xx, least);
    lower.yx = m.xy * inverse_pivots->x;
    lower.zx = m.xz * inverse_pivots->x;
    inverse_pivots->y = 1.0f / larger(minus(m.yy, lower.yx, m.xy), least);
    Real yz = minus(m.yz, lower.yx, m.xz);
    lower.zy = yz * inverse_pivots->y;
    inverse_pivots->z = 1.0f / larger(minus(minus(m.zz, lower.zx, m.xz), lower.zy, yz), least);
    return lower;
}

SCRIM_INLINE Vector solve_lower(Lower lower, Vector v) {
    Real y = minus(v.y, lower.yx, v.x);
    return (Vector){v.x, y, minus(minus(v.z, lower.zx, v.x), lower.zy, y)};
}

SCRIM_INLINE Vector solve_upper(Lower lower, Vector v) {
    Real y = minus(v.y, lower.zy, v.z);
    return (Vector){minus(minus(v.x, lower.zx, v.z), lower.yx, y), y, v.z};
}

SCRIM_INLINE Matrix solve_rows(Lower lower, Matrix m) {
    return (Matrix){solve_lower(lower, m.x), solve_lower(lower, m.y), solve_lower(lower, m.z)};
}

SCRIM_INLINE Matrix multiply_rows(Matrix m, Vector factors) {
    return (Matrix){multiply(m.x, factors), multiply(m.y, factors), multiply(m.z, factors)};
}

/// Adds segment x row to each row of `base`.
SCRIM_INLINE Matrix add_crossed_rows(Matrix base, Vector segment, Matrix m) {
    return (Matrix){add_cross(base.x, segment, m.x), add_cross(base.y, segment, m.y),
                    add_cross(base.z, segment, m.z)};
}

/// a b'
SCRIM_INLINE Matrix row_products(Matrix a, Matrix b) {
    return (Matrix){apply(b, a.x), apply(b, a.y), apply(b, a.z)};
}

/// Solves for the segment's turn, which leaves a cost on the point and the segment before it.
SCRIM_INLINE void eliminate(Cost *cost, Vector segment, Symmetric joint, Vector torque,
                            Real inertia, Rule *rule) {
    Matrix move = unfold(cost->move);
    Matrix coupling = add_crossed_rows(cost->mixed, segment, move);
    Matrix swing = unfold(add_diagonal(cost->turn, inertia));
    swing = add_crossed_rows(swing, segment, transpose(cost->mixed));
    swing =
        unfold(fold(transpose(add_crossed_rows(transpose(swing), segment, transpose(coupling)))));

    Vector inverse_pivots;
    Lower lower = factorise(add_symmetric(fold(swing), joint), inertia, &inverse_pivots);
    Vector slope = add_cross(add(cost->turn_slope, torque), segment, cost->move_slope);
    slope = solve_lower(lower, slope);
    rule->lower = lower;
    rule->bias = multiply(slope, inverse_pivots);

    Matrix follow = rule->follow = multiply_rows(solve_rows(lower, unfold(joint)), inverse_pivots);
    cost->turn = fold(row_products(follow, solve_rows(lower, swing)));
    cost->turn_slope = subtract(apply(follow, slope), torque);

    coupling = solve_rows(lower, coupling);
    cost->mixed = row_products(coupling, follow);
    Matrix lever = rule->lever = multiply_rows(coupling, inverse_pivots);
    cost->move = fold((Matrix){subtract_applied(move.x, coupling, lever.x),
                               subtract_applied(move.y, coupling, lever.y),
                               subtract_applied(move.z, coupling, lever.z)});
    cost->move_slope = subtract_applied(cost->move_slope, lever, slope);
}

/// Solves for the segment's change of length, which leaves a softer cost on the same point. It is
/// `extension` too long already. A `compliance` of zero changes nothing.
SCRIM_INLINE void eliminate_stretch(Cost *cost, Vector along, Real compliance, Real extension,
                                    Give *give) {
    Vector by_move = apply(unfold(cost->move), along);
    Vector by_turn = apply(transpose(cost->mixed), along);
    Real share = 1.0f / plus(all(1), compliance, larger(dot(by_move, along), all(0)));
    *give = (Give){scale(by_move, compliance * share), scale(by_turn, compliance * share),
                   plus(extension, compliance, dot(cost->move_slope, along)) * share};
    Vector less_move = scale(by_move, all(-1)), less_turn = scale(by_turn, all(-1));
    cost->move = fold(add_outer(unfold(cost->move), less_move, give->by_move));
    cost->mixed = add_outer(cost->mixed, less_move, give->by_turn);
    cost->turn = fold(add_outer(unfold(cost->turn), less_turn, give->by_turn));
    cost->move_slope = add_scaled(cost->move_slope, less_move, give->bias);
    cost->turn_slope = add_scaled(cost->turn_slope, less_turn, give->bias);
}

#endif

// Links join the points of one row across the strands. They change each point's drift, and the
// sweep then spreads that pull along its strand.
#include "kernels/drift.h"
#include "kernels/surface.h"

/// Rounds of projected Jacobi with momentum, on the tensions of a row.
enum { ROUNDS = 4 };
static const float RELAXATION = 0.6f, MOMENTUM = 0.5f;
/// A bunched link pushes back as a soft spring, of this stiffness over its mass, in 1/s^2. So a
/// sheet has one shape at any number of substeps, unless they are too long for the most push.
static const float PUSH_RATE = 3600, MOST_PUSH = 0.1f;
/// The most of its length by which a link may move an end. Beyond this a taut row would zigzag.
static const float MOST_PULL = 0.3f;

typedef struct Link {
    Vector direction;
    Real wanted;           ///< The tension that would give it its length, were it alone.
    Real least, most;      ///< Of its tension.
    Real joined;           ///< How the previous link's tension moves their shared point along it.
    Real previous, next;   ///< How its neighbours' tensions add to `wanted`.
    Real tension[2], step; ///< The rounds take turns with the two tensions.
    Vector pull;
    PointCost far_end;
    bool touched;
} Link;

size_t link_scratch_size(const Layout *layout) {
    return layout->bundle_count * sizeof(Link);
}

/// The line across the sheet at a point: the sum of the links that it has.
SCRIM_INLINE Vector across(const Layout *layout, int bundle, const Point *point) {
    size_t stride = layout->row_count * sizeof(Point);
    Real previous_mass = from_previous(layout, bundle, &point->makeup.link_mass, stride);
    Vector previous =
        choose(scrim_lanes_less(all(0), previous_mass),
               vector_from_previous(layout, bundle, &point->position, stride), point->position);
    Vector next = choose(scrim_lanes_less(all(0), point->makeup.link_mass),
                         from_next_point(layout, bundle, &point->position), point->position);
    return subtract(next, previous);
}

static void drift_row(const Tick *tick, int row) {
    const Layout *layout = &tick->layout;
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        Point *point = point_at(layout, bundle, row);
        if (is_tempered(tick)) {
            temper_velocity(tick, bundle, row);
        }
        find_drift(tick, tick->substep, point);
        if (tick->has_lift) {
            Vector along = point->segment;
            if (row + 1 < layout->row_count) {
                along = add(along, point[1].segment);
            }
            add_lift(tick, tick->substep, point, cross(along, across(layout, bundle, point)));
        }
    }
}

static void measure_links(const Layout *layout, int row, float push, float lenience, Link *links) {
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        const Point *point = point_at(layout, bundle, row);
        Link *link = &links[bundle];
        Vector span = subtract(from_next_point(layout, bundle, &point->position), point->position);
        Real wanted_length =
            layout->guides ? guide_at(layout, bundle, row)->link_length : point->makeup.link_length;
        if (lenience > 0) {
            wanted_length =
                plus(wanted_length, larger(length(span) - wanted_length, all(0)), all(lenience));
        }
        span = add(span, subtract(from_next_point(layout, bundle, &point->drift), point->drift));
        Real distance = length(span), mass = point->makeup.link_mass;
        link->direction = scale(span, 1.0f / distance);
        link->wanted = (distance - wanted_length) * mass;
        link->least = smaller(link->wanted * push, all(0));
        link->most = distance * mass * (2 * MOST_PULL);
        link->tension[0] = link->step = larger(link->wanted * RELAXATION, link->least);
    }
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        Link *link = &links[bundle];
        Vector before = vector_from_previous(layout, bundle, &link->direction, sizeof *link);
        link->joined =
            dot(before, link->direction) * point_at(layout, bundle, row)->makeup.inverse_mass;
    }
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        Link *link = &links[bundle];
        Real mass = point_at(layout, bundle, row)->makeup.link_mass;
        link->previous = link->joined * mass;
        link->next = from_next(layout, bundle, &link->joined, sizeof *link) * mass;
    }
}

SCRIM_INLINE void relax_links(const Layout *layout, Link *links, int from) {
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        Link *link = &links[bundle];
        const Real *tension = &link->tension[from];
        Real lacking = link->wanted - *tension;
        lacking =
            plus(lacking, link->previous, from_previous(layout, bundle, tension, sizeof *link));
        lacking = plus(lacking, link->next, from_next(layout, bundle, tension, sizeof *link));
        Real next = plus(plus(*tension, link->step, all(MOMENTUM)), lacking, all(RELAXATION));
        next = between(next, link->least, link->most);
        link->step = next - *tension;
        link->tension[1 - from] = next;
    }
}

static void pull_links(const Layout *layout, int row, float push, float lenience, Link *links) {
    measure_links(layout, row, push, lenience, links);
    for (int round = 0; round < ROUNDS; round++) {
        relax_links(layout, links, round % 2);
    }
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        links[bundle].pull = scale(links[bundle].direction, links[bundle].tension[ROUNDS % 2]);
    }
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        Point *point = point_at(layout, bundle, row);
        Vector before = vector_from_previous(layout, bundle, &links[bundle].pull, sizeof *links);
        point->drift = add_scaled(point->drift, subtract(links[bundle].pull, before),
                                  point->makeup.inverse_mass);
    }
}

/// Adds to each point the cost on the far end of the link before it.
static void pass_on_pressure(const Layout *layout, int bundle, const Link *link,
                             PointCost *pressure) {
    const Symmetric *stiffness = &link->far_end.stiffness;
    Symmetric before = {from_previous(layout, bundle, &stiffness->xx, sizeof *link),
                        from_previous(layout, bundle, &stiffness->xy, sizeof *link),
                        from_previous(layout, bundle, &stiffness->xz, sizeof *link),
                        from_previous(layout, bundle, &stiffness->yy, sizeof *link),
                        from_previous(layout, bundle, &stiffness->yz, sizeof *link),
                        from_previous(layout, bundle, &stiffness->zz, sizeof *link)};
    pressure->stiffness = add_symmetric(pressure->stiffness, before);
    pressure->slope = add(pressure->slope,
                          vector_from_previous(layout, bundle, &link->far_end.slope, sizeof *link));
}

static void screen_links(const Tick *tick, int row, Link *links) {
    const Layout *layout = &tick->layout;
    for (int index = 0; index < layout->bundle_count; index++) {
        const Row *known = &layout->rows[(size_t)index * layout->row_count + row];
        int count = known->near_link_count;
        links[index].touched = known->link_touch_count > 0;
        if (count > 0) {
            Bundle bundle = bundle_at(tick, index, tick->substep);
            const Point *point = &bundle.points[row];
            links[index].touched |= screen_edge(
                bundle.solids, near_links(&bundle, row), count, link_of(&bundle, point),
                point->drift, from_next_point(layout, index, &point->drift), point->makeup.radius);
        }
    }
}

static void press_links(const Tick *tick, int row, Link *links) {
    const Layout *layout = &tick->layout;
    for (int index = 0; index < layout->bundle_count; index++) {
        Link *link = &links[index];
        if (link->touched) {
            Bundle bundle = bundle_at(tick, index, tick->substep);
            link->touched = touch_link(&bundle, row, &bundle.points[row].pressure, &link->far_end);
        }
    }
    for (int bundle = 0; bundle < layout->bundle_count; bundle++) {
        Link *link = &links[bundle];
        Link *before = &links[(bundle > 0 ? bundle : layout->bundle_count) - 1];
        PointCost *pressure = &point_at(layout, bundle, row)->pressure;
        bool pressed = link->touched || before->touched;
        layout->rows[(size_t)bundle * layout->row_count + row].pressed = pressed;
        if (!pressed) {
            continue;
        }
        if (!link->touched) {
            *pressure = link->far_end = (PointCost){0};
        } else if (!before->touched) {
            before->far_end = (PointCost){0};
        }
        pass_on_pressure(layout, bundle, link, pressure);
    }
}

void link_row(const Tick *tick, int row, void *scratch) {
    // A copy that no store can alias stays in registers.
    const Layout layout = tick->layout;
    drift_row(tick, row);
    for (int bundle = 0; tick->uses.guide && bundle < layout.bundle_count; bundle++) {
        relieve_drift(tick, guide_at(&layout, bundle, row), point_at(&layout, bundle, row));
    }
    if (tick->uses.tears) {
        brace_row(tick, row);
    }
    float push = PUSH_RATE * tick->substep_seconds * tick->substep_seconds;
    pull_links(&layout, row, scrim_min(push, MOST_PUSH), 1 - tick->brevity * tick->brevity,
               scratch);
    screen_links(tick, row, scratch);
    press_links(tick, row, scratch);
}

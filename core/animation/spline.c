// A centripetal Catmull-Rom spline, which neither loops nor overshoots between uneven points
// (Yuksel, Schaefer and Keyser, "Parameterization and applications of Catmull-Rom curves").
#include <scrim/animation/spline.h>

/// Lengths are kept for this many stretches of each arc, and found within one by halving it.
enum { STRETCHES = 16, HALVINGS = 10 };

/// Points nearer than this, in metres, count as one.
#define SAME_PLACE 1e-6f

/// A cubic Hermite curve from one point to the next.
typedef struct Arc {
    ScrimDouble3 start;
    ScrimVec3 chord, leaving, arriving;
    double distances[STRETCHES]; ///< From the spline's start to that of each stretch.
} Arc;

struct ScrimSpline {
    Arc *arcs;
    int arc_count;
    ScrimDouble3 end;
    double length;
};

ScrimSpline *scrim_spline_create(int capacity, ScrimArena *arena) {
    ScrimSpline *spline = SCRIM_NEW(arena, ScrimSpline, 1);
    return spline && (spline->arcs = SCRIM_NEW(arena, Arc, (size_t)capacity)) ? spline : NULL;
}

static ScrimVec3 combine(const Arc *arc, float chord, float leaving, float arriving) {
    ScrimVec3 sum =
        scrim_vec3_add_scaled(scrim_vec3_scale(arc->chord, chord), arc->leaving, leaving);
    return scrim_vec3_add_scaled(sum, arc->arriving, arriving);
}

static ScrimVec3 offset_at(const Arc *arc, float t) {
    return combine(arc, t * t * (3 - 2 * t), t * (1 - t) * (1 - t), t * t * (t - 1));
}

static ScrimVec3 velocity_at(const Arc *arc, float t) {
    return combine(arc, 6 * t * (1 - t), (1 - t) * (1 - 3 * t), t * (3 * t - 2));
}

/// By Gauss-Legendre quadrature with three points.
static double length_between(const Arc *arc, double from, double to) {
    double middle = (from + to) / 2, aside = (to - from) / 2 * 0.7745966692414834;
    double before = scrim_vec3_length(velocity_at(arc, (float)(middle - aside)));
    double midway = scrim_vec3_length(velocity_at(arc, (float)middle));
    double after = scrim_vec3_length(velocity_at(arc, (float)(middle + aside)));
    return (to - from) * (5 * before + 8 * midway + 5 * after) / 18;
}

/// Gives two arcs one direction where they meet. Each takes the root of its chord's length in time.
static void join(Arc *before, Arc *after) {
    float first = sqrtf(scrim_vec3_length(before->chord));
    float second = sqrtf(scrim_vec3_length(after->chord));
    ScrimVec3 velocity =
        scrim_vec3_lerp(scrim_vec3_scale(before->chord, 1 / first),
                        scrim_vec3_scale(after->chord, 1 / second), first / (first + second));
    before->arriving = scrim_vec3_scale(velocity, first);
    after->leaving = scrim_vec3_scale(velocity, second);
}

static void shape_arcs(ScrimSpline *spline) {
    Arc *first = spline->arcs, *last = first + spline->arc_count - 1;
    for (Arc *arc = first; arc < last; arc++) {
        join(arc, arc + 1);
    }
    float gap = scrim_vec3_length(scrim_double3_relative(spline->end, first->start));
    if (spline->arc_count > 2 && gap < SAME_PLACE) {
        join(last, first);
    } else if (first < last) {
        // An open end has no curvature.
        first->leaving = scrim_vec3_lerp(first->arriving, first->chord, 1.5f);
        last->arriving = scrim_vec3_lerp(last->leaving, last->chord, 1.5f);
    }
}

void scrim_spline_fit(ScrimSpline *spline, const ScrimDouble3 *points, int count) {
    *spline = (ScrimSpline){.arcs = spline->arcs, .end = points[0]};
    for (int index = 1; index < count; index++) {
        ScrimVec3 chord = scrim_double3_relative(points[index], spline->end);
        if (scrim_vec3_length(chord) >= SAME_PLACE) {
            spline->arcs[spline->arc_count++] =
                (Arc){.start = spline->end, .chord = chord, .leaving = chord, .arriving = chord};
            spline->end = points[index];
        }
    }
    if (spline->arc_count > 0) {
        shape_arcs(spline);
    }
    for (int index = 0; index < spline->arc_count; index++) {
        Arc *arc = &spline->arcs[index];
        for (int stretch = 0; stretch < STRETCHES; stretch++) {
            arc->distances[stretch] = spline->length;
            spline->length +=
                length_between(arc, (double)stretch / STRETCHES, (stretch + 1.0) / STRETCHES);
        }
    }
}

/// Counted through all the arcs.
static int find_stretch(const ScrimSpline *spline, double distance) {
    int low = 0, high = spline->arc_count * STRETCHES;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        bool is_past = spline->arcs[middle / STRETCHES].distances[middle % STRETCHES] <= distance;
        low = is_past ? middle : low;
        high = is_past ? high : middle;
    }
    return low;
}

/// The parameter that lies this far into a stretch. Halving is safe even where the curve stops to
/// turn back.
static float find_parameter(const Arc *arc, int stretch, double distance) {
    double low = (double)stretch / STRETCHES, width = 1.0 / STRETCHES;
    for (int halving = 0; halving < HALVINGS; halving++) {
        width /= 2;
        double length = length_between(arc, low, low + width);
        if (length <= distance) {
            low += width;
            distance -= length;
        }
    }
    double last = length_between(arc, low, low + width);
    return (float)(low + (last > distance ? width * distance / last : width));
}

ScrimSplinePoint scrim_spline_at(const ScrimSpline *spline, double share) {
    if (spline->arc_count == 0) {
        return (ScrimSplinePoint){.position = spline->end};
    }
    double distance = fmax(share, 0) * spline->length;
    int stretch = find_stretch(spline, distance);
    const Arc *arc = &spline->arcs[stretch / STRETCHES];
    stretch %= STRETCHES;
    float t = share >= 1 ? 1 : find_parameter(arc, stretch, distance - arc->distances[stretch]);
    ScrimVec3 straight = scrim_vec3_normalize(arc->chord, (ScrimVec3){0});
    return (ScrimSplinePoint){share >= 1 ? spline->end
                                         : scrim_double3_offset(arc->start, offset_at(arc, t)),
                              scrim_vec3_normalize(velocity_at(arc, t), straight)};
}

#include "probes/survey.h"

enum { RAYS = 64, MOST_MOVES = 3 };

/// In sizes of the cell: how far a probe is kept from surfaces, and the least that will do.
static const float CLEARANCE = 0.2f, LEAST_CLEARANCE = 0.03f;

typedef struct Look {
    ScrimSurfaceHit hits[RAYS];
    int count;
    bool is_inside;
    float bareness; ///< How much sky it sees, with that below the horizon counting double.
} Look;

static float longest_side(ScrimVec3 offset) {
    return scrim_max(fabsf(offset.x), scrim_max(fabsf(offset.y), fabsf(offset.z)));
}

static void look_around(const ScrimTracer *tracer, ScrimVec3 from, float limit, Look *look) {
    int backs = 0;
    look->count = 0;
    look->bareness = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        ScrimSurfaceHit *hit = &look->hits[look->count];
        if (scrim_tracer_cast(tracer, from, scrim_even_direction(ray, RAYS), INFINITY, hit)) {
            backs += hit->is_back;
            look->count += hit->distance < limit;
        } else {
            look->bareness += (ray < RAYS / 2 ? 1.0f : 2.0f) / RAYS;
        }
    }
    // Models have open backs and stray faces, so a few backs do not make an inside.
    look->is_inside = backs > RAYS / 4;
}

/// From inside a solid that is the nearest way out, and otherwise the nearest surface. Or NULL.
static const ScrimSurfaceHit *nearest_hit(const Look *look) {
    const ScrimSurfaceHit *nearest = NULL;
    for (const ScrimSurfaceHit *hit = look->hits; hit < look->hits + look->count; hit++) {
        if ((hit->is_back || !look->is_inside) && (!nearest || hit->distance < nearest->distance)) {
            nearest = hit;
        }
    }
    return nearest;
}

static void describe(const Look *look, const ScrimProbeCell *cell, ScrimCellSurvey *survey) {
    const ScrimSurfaceHit *first = look->hits;
    bool is_flat = true, is_buried = true;
    for (const ScrimSurfaceHit *hit = first; hit < first + look->count; hit++) {
        ScrimVec3 offset = scrim_vec3_subtract(hit->position, cell->centre);
        float rise =
            scrim_vec3_dot(scrim_vec3_subtract(hit->position, first->position), first->normal);
        survey->is_near |= longest_side(offset) < 0.8f * cell->size;
        survey->is_standing |=
            !hit->is_back && hit->normal.y > 0.7f && -offset.y < SCRIM_HEADROOM + cell->size / 4;
        is_flat &= fabsf(rise) < 0.002f * cell->size;
        is_buried &= hit->is_back && fabsf(scrim_vec3_dot(hit->normal, first->normal)) > 0.99f;
    }
    survey->is_plain &= is_flat || is_buried;
}

/// Moves a probe out of a solid and off surfaces, as far as its cell allows. It gives the bareness
/// of the last place.
static float settle(const ScrimTracer *tracer, const ScrimProbeCell *cell,
                    ScrimCellSurvey *survey) {
    for (int move = 0;; move++) {
        Look look;
        look_around(tracer, survey->position, cell->size + scrim_max(cell->size, SCRIM_HEADROOM),
                    &look);
        describe(&look, cell, survey);
        const ScrimSurfaceHit *nearest = nearest_hit(&look);
        float clear = nearest ? nearest->distance / cell->size : INFINITY;
        survey->has_room = !look.is_inside && clear > LEAST_CLEARANCE;
        if (!nearest || move == MOST_MOVES || (survey->has_room && clear > 0.75f * CLEARANCE)) {
            return look.bareness;
        }
        float height = scrim_vec3_dot(scrim_vec3_subtract(survey->position, nearest->position),
                                      nearest->normal);
        float wanted = CLEARANCE * cell->size * (look.is_inside ? -1.0f : 1.0f);
        ScrimVec3 next = scrim_vec3_add_scaled(survey->position, nearest->normal, wanted - height);
        if (longest_side(scrim_vec3_subtract(next, cell->centre)) >
            SCRIM_PROBE_NUDGE * cell->size) {
            return look.bareness;
        }
        survey->position = next;
    }
}

// Where a wall or a floor cuts the cell, the probe goes on the more sheltered side. That is where
// things stand, and where the light changes most.
ScrimCellSurvey scrim_cell_survey(const ScrimTracer *tracer, const ScrimProbeCell *cell) {
    ScrimCellSurvey best = {.position = cell->centre, .is_plain = true};
    float least = settle(tracer, cell, &best), reach = 0.99f * SCRIM_PROBE_NUDGE * cell->size;
    for (int side = 0; side < 6; side++) {
        float sign = side % 2 ? -1 : 1;
        ScrimVec3 way = {side / 2 == 1 ? sign : 0, side / 2 == 0 ? sign : 0,
                         side / 2 == 2 ? sign : 0};
        if (!scrim_tracer_is_blocked(tracer, cell->centre, way, reach)) {
            continue;
        }
        ScrimCellSurvey other = best;
        other.position = scrim_vec3_add_scaled(cell->centre, way, reach);
        float bareness = settle(tracer, cell, &other);
        if (other.has_room && (!best.has_room || bareness < least - 0.15f)) {
            least = bareness;
        } else {
            other.position = best.position;
            other.has_room = best.has_room;
        }
        best = other;
    }
    return best;
}

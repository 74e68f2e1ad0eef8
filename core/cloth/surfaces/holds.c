// Chooses what a point, its segment and its link are kept off, until the next search.
#include "surfaces/guard.h"

/// Metres, at a scale of 1, of the deepest cut into a ridge that is undone.
static const float CUT_RANGE = 0.03f;

/// A guard's holds as they are being chosen. Of too many, the nearest are kept.
typedef struct Choice {
    const Subject *subject;
    float distances[MOST_HOLDS];
    int view;
} Choice;

static bool is_on(const Subject *subject, unsigned mechanism) {
    return !(subject->cloth->surfaces->disabled & mechanism);
}

static void add_hold(Choice *choice, Hold hold, float distance) {
    Guard *guard = choice->subject->guard;
    hold.view = (uint8_t)choice->view;
    distance *= choice->subject->cloth->surfaces->views[choice->view].scale;
    int place = guard->hold_count;
    if (place == MOST_HOLDS) {
        place = 0;
        for (int index = 1; index < MOST_HOLDS; index++) {
            place = choice->distances[index] > choice->distances[place] ? index : place;
        }
        if (choice->distances[place] <= distance) {
            return;
        }
    } else {
        guard->hold_count++;
    }
    guard->holds[place] = hold;
    choice->distances[place] = distance;
}

/// A point could not obey a plane that is farther from the pin than the strand is long, and would
/// shake as it tried.
static float excuse_of(const Choice *choice, const Spot *way_out) {
    const Subject *subject = choice->subject;
    const ScrimCloth *cloth = subject->cloth;
    if (is_loose(cloth, subject->strand, subject->row)) {
        return 0;
    }
    const View *view = &cloth->surfaces->views[choice->view];
    ScrimVec3 way = scrim_basis_apply(view->outward.basis, scrim_vec3_scale(way_out->apart, -1));
    ScrimVec3 from_pin = scrim_vec3_subtract(scrim_vec3_add(subject->own.position, way),
                                             scrim_cloth_position(cloth, subject->strand, 0));
    float arc = subject->guard->arc - *POINT_FIELD(cloth, subject->strand, 0, makeup.arc);
    float height = scrim_vec3_dot(from_pin, scrim_vec3_normalize(way, scrim_vec3(0, 0, 0)));
    float reach = arc - (1 - CLIMB) * (subject->guard->arc - subject->guard[-1].arc);
    return scrim_max(height + subject->guard->radius - reach, 0);
}

static void hold_spot(Choice *choice, const Moment *moment, const Spot *spot, HoldKind kind,
                      bool is_sunk) {
    float sign = is_sunk ? -1 : 1;
    add_hold(choice,
             (Hold){.triangle = spot->triangle,
                    .normal = scrim_vec3_scale(spot->apart, sign),
                    .excuse = is_sunk && kind == HOLD_POINT ? excuse_of(choice, spot) : 0,
                    .kind = (uint8_t)kind,
                    .side = (int8_t)(is_sunk ? SIDE_FRONT : scrim_surface_side(moment, spot)),
                    .is_at_rim = scrim_surface_is_rim(moment->surface, spot)},
             sign * sqrtf(spot->squared));
}

static void hold_ridge(Choice *choice, const Ridge *ridge, HoldKind kind, float sign) {
    add_hold(choice,
             (Hold){.triangle = ridge->triangle,
                    .edge = (uint8_t)ridge->edge,
                    .normal = scrim_vec3_scale(ridge->apart, sign),
                    .kind = (uint8_t)kind},
             sign * ridge->distance);
}

static void hold_ridges(Choice *choice, const View *view, const Probe *probe,
                        const Finding *finding, HoldKind kind) {
    Ridge cut;
    if (!finding->enters && !finding->leaves) {
        for (int index = 0; index < finding->ridge_count; index++) {
            hold_ridge(choice, &finding->ridges[index], kind, 1);
        }
    } else if (probe->has_ridges && finding->enters && finding->leaves &&
               scrim_surface_find_cut(&view->moment, probe,
                                      CUT_RANGE * choice->subject->cloth->scale / view->scale,
                                      &cut)) {
        hold_ridge(choice, &cut, kind, -1);
    }
}

static ScrimVec3 end_of_way(const ScrimCloth *cloth, Mover mover) {
    int left = cloth->tick.substep_count - cloth->surfaces->substep;
    return scrim_vec3_add_scaled(mover.position, mover.step, (float)left);
}

static float reach_of(const Subject *subject) {
    return subject->guard->radius + STRAY * subject->cloth->scale;
}

static ScrimBounds way_of(const Subject *subject, Mover start, Mover end) {
    const ScrimCloth *cloth = subject->cloth;
    return bounds_grown(scrim_bounds_merge(bounds_between(start.position, end_of_way(cloth, start)),
                                           bounds_between(end.position, end_of_way(cloth, end))),
                        reach_of(subject));
}

static Probe make_probe(const Subject *subject, const View *view, Mover start, Mover end) {
    const ScrimCloth *cloth = subject->cloth;
    Probe probe = {.start = scrim_affine_apply(view->inward, start.position),
                   .end = scrim_affine_apply(view->inward, end.position),
                   .reach = reach_of(subject) / view->scale,
                   .has_ridges = is_on(subject, SCRIM_CLOTH_RIDGES)};
    if (is_on(subject, SCRIM_CLOTH_LOOKING_AHEAD)) {
        probe.start_travel = scrim_vec3_subtract(
            scrim_affine_apply(view->inward_at_end, end_of_way(cloth, start)), probe.start);
        probe.end_travel = scrim_vec3_subtract(
            scrim_affine_apply(view->inward_at_end, end_of_way(cloth, end)), probe.end);
    }
    return probe;
}

static void hold_root(Choice *choice, const Moment *moment, Probe probe) {
    probe.end = scrim_vec3_lerp(probe.start, probe.end, ROOT_AT);
    probe.end_travel = scrim_vec3_lerp(probe.start_travel, probe.end_travel, ROOT_AT);
    probe.has_ridges = false;
    Finding finding;
    scrim_surface_search(moment, &probe, &finding);
    if (finding.spot_count > 0) {
        bool is_sunk = finding.enters && scrim_surface_side(moment, finding.spots) == SIDE_BACK;
        hold_spot(choice, moment, finding.spots, HOLD_ROOT, is_sunk);
    }
}

/// Whether the point's segment is whole, and starts in the view's surface.
static bool comes_from_inside(const Subject *subject, int view) {
    return subject->guard[-1].sunk >> view & 1 &&
           !is_torn(subject->cloth, subject->strand, subject->row);
}

/// Says whether the point has sunk.
static bool hold_segment(Choice *choice, const View *view) {
    const Subject *subject = choice->subject;
    const Moment *moment = &view->moment;
    const Guard *before = subject->guard - 1;
    bool starts_sunk = comes_from_inside(subject, choice->view);
    Probe probe = make_probe(subject, view, subject->before, subject->own);
    probe.has_point = true;
    bool climbs = subject->row > 1 && CLIMB * before->arc < *pin_depth_of(subject, choice->view);
    probe.has_ridges &=
        !starts_sunk && !climbs && !is_torn(subject->cloth, subject->strand, subject->row);
    probe.least_at = subject->row == 1 ? ROOT_AT : 0;
    Finding finding;
    scrim_surface_search(moment, &probe, &finding);
    Sinking sinking = {0};
    if (is_on(subject, SCRIM_CLOTH_RESCUE)) {
        sinking = scrim_surface_sinking(moment, probe.end, &finding, starts_sunk || finding.enters,
                                        scrim_surface_rescue_range(view, subject->cloth->scale),
                                        is_on(subject, SCRIM_CLOTH_CUBE_MAP));
    }
    if (sinking.is_sunk) {
        if (sinking.way_out.triangle != NO_TRIANGLE) {
            hold_spot(choice, moment, &sinking.way_out, HOLD_POINT, true);
        }
        return true;
    }
    int most = is_on(subject, SCRIM_CLOTH_CREASES) ? MOST_SPOTS : 1;
    for (int index = 0; index < finding.spot_count && index < most; index++) {
        hold_spot(choice, moment, &finding.spots[index], HOLD_POINT, false);
    }
    if (subject->row == 1 && probe.has_ridges) {
        hold_root(choice, moment, probe);
    }
    hold_ridges(choice, view, &probe, &finding, HOLD_SEGMENT);
    return false;
}

static void hold_link(Choice *choice, const View *view) {
    Probe probe = make_probe(choice->subject, view, choice->subject->own, choice->subject->beside);
    Finding finding;
    scrim_surface_search(&view->moment, &probe, &finding);
    hold_ridges(choice, view, &probe, &finding, HOLD_LINK);
}

void scrim_surface_find_holds(const Subject *subject) {
    const Surfaces *surfaces = subject->cloth->surfaces;
    Guard *guard = subject->guard;
    guard->hold_count = 0;
    guard->sunk = 0;
    guard->is_lost = false;
    ScrimBounds way = way_of(subject, subject->before, subject->own);
    ScrimBounds link_way = subject->is_linked && is_on(subject, SCRIM_CLOTH_RIDGES)
                               ? way_of(subject, subject->own, subject->beside)
                               : scrim_bounds_empty();
    Choice choice = {.subject = subject};
    for (; choice.view < surfaces->view_count; choice.view++) {
        const View *view = &surfaces->views[choice.view];
        bool starts_sunk = comes_from_inside(subject, choice.view);
        if ((starts_sunk || bounds_overlap(&way, &view->bounds)) && hold_segment(&choice, view)) {
            guard->sunk |= (uint64_t)1 << choice.view;
        } else if (bounds_overlap(&link_way, &view->bounds)) {
            hold_link(&choice, view);
        }
    }
}

void scrim_surface_find_pin(const Subject *first_point) {
    const ScrimCloth *cloth = first_point->cloth;
    Surfaces *surfaces = cloth->surfaces;
    Guard *guard = first_point->guard - 1;
    ScrimVec3 position = first_point->before.position;
    for (int index = 0; index < surfaces->view_count; index++) {
        const View *view = &surfaces->views[index];
        float range = scrim_surface_rescue_range(view, cloth->scale);
        ScrimBounds around = bounds_grown((ScrimBounds){position, position}, range * view->scale);
        if (!bounds_overlap(&around, &view->bounds)) {
            continue;
        }
        Sinking sinking =
            scrim_surface_pin_sinking(&view->moment, scrim_affine_apply(view->inward, position),
                                      scrim_affine_apply(view->inward, first_point->own.position),
                                      range, is_on(first_point, SCRIM_CLOTH_CUBE_MAP));
        float distance = sqrtf(sinking.way_out.squared) * view->scale;
        guard->sunk |= (uint64_t)sinking.is_sunk << index;
        *pin_depth_of(first_point, index) =
            guard->radius + (sinking.is_sunk ? distance : -distance);
    }
}

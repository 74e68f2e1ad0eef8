// Decides which points are searched around, and when: those near a surface once a tick, and again
// if they stray from the way that they were going.
#include "surfaces/guard.h"

#include <string.h>

/// Metres, at a scale of 1, that a point which is not guarded may stray in a tick.
static const float FAR_STRAY = 0.02f;

static bool has_room(ScrimCloth *cloth) {
    if (cloth->surfaces) {
        return true;
    }
    size_t strand_count = cloth->layout.strand_count;
    Surfaces *surfaces = scrim_allocate(1, sizeof *surfaces);
    if (surfaces) {
        surfaces->guards = scrim_allocate(cloth->point_count, sizeof(Guard));
        surfaces->near_rows = scrim_allocate(strand_count, sizeof(Rows));
        surfaces->pin_depths =
            scrim_allocate(strand_count * SCRIM_CLOTH_MAX_NEAR_SURFACES, sizeof(float));
    }
    if (!surfaces || !surfaces->guards || !surfaces->near_rows || !surfaces->pin_depths ||
        !scrim_cloth_reserve_touches(cloth)) {
        scrim_cloth_free_surfaces(surfaces);
        return false;
    }
    cloth->surfaces = surfaces;
    return true;
}

void scrim_cloth_free_surfaces(Surfaces *surfaces) {
    if (surfaces) {
        scrim_free(surfaces->guards);
        scrim_free(surfaces->near_rows);
        scrim_free(surfaces->pin_depths);
        scrim_free(surfaces);
    }
}

bool scrim_cloth_admit_surfaces(ScrimCloth *cloth, const ScrimClothInput *input,
                                ScrimError *error) {
    for (int index = 0; index < input->collider_count; index++) {
        const ScrimClothSurface *surface = input->colliders[index].surface;
        if (surface && surface->is_unusable) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "a mesh collider must be within 1e+09 m of the origin, and its scale "
                              "and its moving points must be numbers within 1e+06");
        }
        if (surface && !has_room(cloth)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return true;
}

bool scrim_cloth_find_surfaces(ScrimCloth *cloth, const ScrimClothInput *input, bool warms_up,
                               ScrimError *error) {
    Surfaces *surfaces = cloth->surfaces;
    if (!surfaces) {
        return true;
    }
    ScrimDouble3 end = cloth->next.origin;
    ScrimBounds reach =
        bounds_grown((ScrimBounds){0}, scrim_cloth_pin_spread(cloth) + cloth->reach);
    ScrimBounds loose = scrim_cloth_loose_bounds(cloth);
    surfaces->view_count = 0;
    surfaces->disabled = input->disabled;
    for (int index = 0; index < input->collider_count; index++) {
        const ScrimClothSurface *surface = input->colliders[index].surface;
        if (!surface || surface->is_absent || input->disabled & SCRIM_CLOTH_CONTACTS) {
            continue;
        }
        bool appears = surface->teleported || input->colliders[index].teleported;
        bool rides_along = appears && input->teleported;
        ScrimBounds bounds =
            scrim_surface_bounds(surface, rides_along ? end : cloth->anchor.origin, end);
        if (!bounds_overlap(&bounds, &reach) && !bounds_overlap(&bounds, &loose)) {
            continue;
        }
        if (surfaces->view_count == SCRIM_CLOTH_MAX_NEAR_SURFACES) {
            return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                              "more than the limit of %d mesh colliders are within its reach",
                              surfaces->view_count);
        }
        View *view = &surfaces->views[surfaces->view_count++];
        *view = scrim_surface_view_still(surface, end);
        view->stands_still = warms_up || appears;
        view->rides_along = rides_along;
        view->bounds = bounds;
    }
    return true;
}

bool scrim_cloth_has_surfaces(const ScrimCloth *cloth) {
    return cloth->surfaces && cloth->surfaces->view_count > 0;
}

bool scrim_cloth_surfaces_move(const ScrimCloth *cloth) {
    for (int index = 0; cloth->surfaces && index < cloth->surfaces->view_count; index++) {
        if (cloth->surfaces->views[index].moment.surface->moves) {
            return true;
        }
    }
    return false;
}

uint64_t scrim_cloth_digest_surfaces(const ScrimCloth *cloth, uint64_t digest) {
    for (int index = 0; cloth->surfaces && index < cloth->surfaces->view_count; index++) {
        digest =
            scrim_hash_bytes(digest, &cloth->surfaces->views[index].bounds, sizeof(ScrimBounds));
    }
    return digest;
}

/// Walks along a strand's points in their lanes.
typedef struct Reader {
    const float *pin;
    int lanes;
    float seconds;
} Reader;

static Reader reader_of(const ScrimCloth *cloth, int strand) {
    return (Reader){point_field(cloth, strand, 0, 0), cloth->kernels->lane_count,
                    cloth->tick.substep_seconds};
}

static const float *field_at(const Reader *reader, int row, size_t offset) {
    return reader->pin + (row * sizeof(Point) + offset) / sizeof(float) * reader->lanes;
}

static inline Mover mover_at(const Reader *reader, int row) {
    ScrimVec3 velocity =
        vector_in(field_at(reader, row, offsetof(Point, motion.velocity)), reader->lanes);
    return (Mover){vector_in(field_at(reader, row, offsetof(Point, position)), reader->lanes),
                   scrim_vec3_scale(velocity, reader->seconds)};
}

/// Finds the rows whose segment or link comes near any surface's bounds.
static Rows find_near_rows(const ScrimCloth *cloth, int strand) {
    const Surfaces *surfaces = cloth->surfaces;
    Reader reader = reader_of(cloth, strand);
    Rows rows = {0, 0};
    ScrimVec3 before = mover_at(&reader, 0).position;
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        Mover mover = mover_at(&reader, row);
        before = is_torn(cloth, strand, row) ? mover.position : before;
        ScrimVec3 end =
            scrim_vec3_add_scaled(mover.position, mover.step, (float)cloth->tick.substep_count);
        float margin = FAR_STRAY * cloth->scale +
                       *field_at(&reader, row, offsetof(Point, makeup.radius)) +
                       *field_at(&reader, row, offsetof(Point, makeup.link_length));
        ScrimBounds way =
            bounds_grown(scrim_bounds_include(bounds_between(mover.position, end), before), margin);
        for (int view = 0; view < surfaces->view_count; view++) {
            if (bounds_overlap(&way, &surfaces->views[view].bounds)) {
                rows = (Rows){rows.first > 0 ? rows.first : row, row + 1};
            }
        }
        before = mover.position;
    }
    return rows;
}

static void begin_guard(const Reader *reader, int row, Guard *guard) {
    guard->radius = *field_at(reader, row, offsetof(Point, makeup.radius));
    guard->arc = *field_at(reader, row, offsetof(Point, makeup.arc));
    guard->sunk = 0;
    guard->is_lost = true;
}

static void begin_strand(ScrimCloth *cloth, int strand) {
    Surfaces *surfaces = cloth->surfaces;
    Rows rows = surfaces->near_rows[strand] = find_near_rows(cloth, strand);
    Reader reader = reader_of(cloth, strand);
    Guard *guards = surfaces->guards + cloth->strands[strand].first;
    for (int row = rows.first - 1; row >= 0 && row < rows.end; row++) {
        begin_guard(&reader, row, &guards[row]);
    }
    memset(surfaces->pin_depths + (size_t)strand * surfaces->view_count, 0,
           surfaces->view_count * sizeof(float));
    if (rows.first == 1) {
        scrim_surface_find_pin(&(Subject){.cloth = cloth,
                                          .guard = &guards[1],
                                          .strand = strand,
                                          .before = mover_at(&reader, 0),
                                          .own = mover_at(&reader, 1)});
    }
}

static void attend(ScrimCloth *cloth, Reader reader, int strand, int row, bool searches) {
    Subject subject = {.cloth = cloth,
                       .guard = &cloth->surfaces->guards[cloth->strands[strand].first + row],
                       .strand = strand,
                       .row = row,
                       .own = mover_at(&reader, row),
                       .before = mover_at(&reader, row - !is_torn(cloth, strand, row)),
                       .is_linked = *field_at(&reader, row, offsetof(Point, makeup.link_mass)) > 0};
    if (subject.is_linked) {
        Reader next = reader_of(cloth, scrim_cloth_neighbour(cloth, strand, row, 1));
        subject.beside = mover_at(&next, row);
    }
    if (searches) {
        subject.guard->step = subject.own.step;
        subject.guard->expected = scrim_vec3_add(subject.own.position, subject.own.step);
        scrim_surface_find_holds(&subject);
    }
    scrim_surface_keep_holds(&subject);
}

static void guard_strand(ScrimCloth *cloth, int strand) {
    const Surfaces *surfaces = cloth->surfaces;
    Rows *rows = &surfaces->near_rows[strand];
    if (rows->end == 0) {
        return;
    }
    Reader reader = reader_of(cloth, strand);
    Guard *guards = surfaces->guards + cloth->strands[strand].first;
    float stray = surfaces->disabled & SCRIM_CLOTH_LOOKING_AHEAD ? INFINITY : STRAY * cloth->scale;
    for (int row = rows->first; row < rows->end; row++) {
        Guard *guard = &guards[row];
        bool searches = guard->is_lost;
        if (!searches) {
            Mover mover = mover_at(&reader, row);
            guard->expected = scrim_vec3_add(guard->expected, guard->step);
            searches =
                length_squared(scrim_vec3_subtract(scrim_vec3_add(mover.position, mover.step),
                                                   guard->expected)) > stray * stray;
        }
        if (searches || guard->hold_count > 0) {
            attend(cloth, reader, strand, row, searches);
        }
        // What has sunk through a flat mesh is soon outside its bounds.
        if (guard->sunk && row + 1 == rows->end && rows->end < cloth->strands[strand].count) {
            begin_guard(&reader, rows->end++, guard + 1);
        }
    }
}

/// The strands of a bundle share their rows' counts of touches, so one task takes them all.
static void guard_bundles(void *context, int task) {
    ScrimCloth *cloth = context;
    int lanes = cloth->kernels->lane_count, bundles = cloth->layout.bundle_count;
    int end = bundles * (task + 1) / cloth->tick.task_count * lanes;
    for (int strand = bundles * task / cloth->tick.task_count * lanes;
         strand < end && strand < cloth->layout.strand_count; strand++) {
        if (cloth->surfaces->substep == 0) {
            begin_strand(cloth, strand);
        }
        guard_strand(cloth, strand);
    }
}

void scrim_cloth_touch_surfaces(ScrimCloth *cloth, int substep, ScrimJobs *jobs) {
    if (!cloth->is_moving || !scrim_cloth_has_surfaces(cloth)) {
        return;
    }
    Surfaces *surfaces = cloth->surfaces;
    surfaces->substep = substep;
    for (int index = 0; index < surfaces->view_count; index++) {
        scrim_surface_aim_view(cloth, &surfaces->views[index], substep);
    }
    scrim_jobs_run(jobs, cloth->tick.task_count, guard_bundles, cloth);
}

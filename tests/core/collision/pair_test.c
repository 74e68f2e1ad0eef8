// Every query on every pair of shapes, against brute force.
#include "specimen.h"

enum { TRIALS = 30 };

static const Maker SETTINGS[] = {
    {.size = 1},
    {.size = 1, .is_on_grid = true},
    {.size = 1e-3f},
    {.size = 1e4f},
    {.size = 1, .origin = {3e7, -2e8, 5e6}},
    {.size = 1, .origin = {1 << 20, -(1 << 24), 0}, .is_on_grid = true},
};

/// A solid, and a world that holds only the target.
typedef struct Trial {
    Maker maker;
    int kind, target_kind, number;
    Specimen moving, target;
    ScrimWorld *world;
    double doubt;
    int *hits, *faults;
} Trial;

#define expect(condition) expect_at(trial, condition, #condition)

static void expect_at(const Trial *trial, bool holds, const char *what) {
    if (!holds) {
        ++*trial->faults;
        print_error("kinds %d and %d, setting %d, trial %d: %s\n", trial->kind, trial->target_kind,
                    trial->number % SCRIM_COUNT(SETTINGS), trial->number, what);
    }
}

static void run_trials(void (*check)(Trial *), int kind_count, int trials) {
    int hits = 0, faults = 0, count = kind_count * SPECIMEN_KINDS * trials;
    for (int number = 0; number < count; number++) {
        Trial trial = {SETTINGS[number % SCRIM_COUNT(SETTINGS)],
                       number / trials / SPECIMEN_KINDS,
                       number / trials % SPECIMEN_KINDS,
                       number,
                       .hits = &hits,
                       .faults = &faults};
        trial.maker.seed = scrim_hash_integer(0, number);
        trial.doubt = 1e-5 * trial.maker.size + 3e-6;
        trial.target = random_specimen(&trial.maker, trial.target_kind, 0.5f);
        trial.moving = random_specimen(&trial.maker, trial.kind, number % 5 < 3 ? 1.5f : 4);
        trial.world = new_world();
        add_collider(trial.world, (ScrimColliderDefinition){.solid = trial.target.solid});
        check(&trial);
        scrim_world_destroy(trial.world);
        scrim_arena_free(&trial.maker.arena);
    }
    assert_int_equal(faults, 0);
    assert_in_range(hits, count / 10, count * 9 / 10);
}

static double gap_to(const Figure *figure, Point point) {
    Figure dot = figure_of_point(point);
    return figure_gap(&dot, figure, (Point){0});
}

/// On the grid nothing rounds, so two that just touch must be told as touching.
static bool must_meet(const Trial *trial, const Figure *figure, Point way) {
    const Figure *target = &trial->target.figure;
    return trial->maker.is_on_grid && length_of(way) == 0
               ? figure_gap(figure, target, way) < 1e-12
               : figures_surely_meet(figure, target, way, trial->doubt);
}

static void check_overlap(Trial *trial) {
    int count = scrim_world_overlap(trial->world, &trial->moving.solid, NULL, NULL, 0);
    const Figure *figure = &trial->moving.figure;
    *trial->hits += count;
    expect(count ? figure_gap(figure, &trial->target.figure, (Point){0}) <= trial->doubt
                 : !must_meet(trial, figure, (Point){0}));
}

TEST(overlaps_agree_with_brute_force) {
    run_trials(check_overlap, SPECIMEN_KINDS, 2 * TRIALS);
}

static void check_penetration(Trial *trial) {
    const Figure *figure = &trial->moving.figure, *target = &trial->target.figure;
    ScrimPenetration found;
    if (!scrim_solid_penetration(&trial->moving.solid, &trial->target.solid, &found)) {
        expect(!must_meet(trial, figure, (Point){0}));
        return;
    }
    ++*trial->hits;
    Point direction = point_of(found.direction);
    expect(fabs(length_of(direction) - 1) < 1e-5 && found.depth >= 0);
    if (found.depth == INFINITY) {
        expect(figure_gap(figure, target, (Point){0}) == -INFINITY);
        return;
    }
    Figure parted = figure_moved(figure, direction, found.depth);
    expect(fabs(figure_gap(&parted, target, (Point){0})) <= trial->doubt);
    // In a crease every nudge is blocked, but the way out goes on.
    Figure beyond = figure_moved(&parted, direction, trial->doubt / 10);
    expect(figure_gap(&beyond, target, (Point){0}) > 0 ||
           !figures_surely_meet(&parted, target, (Point){0}, trial->doubt));
    if (figure->is_convex && target->is_convex) {
        expect(fabs(found.depth - figure_depth(figure, target)) <= trial->doubt);
    }
}

TEST(a_penetration_parts_the_two_and_is_shortest_if_they_are_convex) {
    run_trials(check_penetration, SPECIMEN_KINDS, TRIALS);
}

static void check_closest_point(Trial *trial) {
    Point point = point_of(random_vector(&trial->maker, 1.5f)), origin = trial->maker.origin;
    Point found = scrim_solid_closest_point(&trial->target.solid, add(origin, point, 1));
    double gap = gap_to(&trial->target.figure, point);
    found = add(found, origin, -1);
    *trial->hits += gap <= 0;
    expect(gap_to(&trial->target.figure, found) <= trial->doubt);
    expect(fabs(length_of(add(found, point, -1)) - fmax(gap, 0)) <= trial->doubt);
}

TEST(closest_points_agree_with_brute_force) {
    run_trials(check_closest_point, 1, 10 * TRIALS);
}

/// The point is on both, and the normal parts the figure from the target or from its triangle.
static void check_contact(const Trial *trial, const Figure *moved, const ScrimHit *hit) {
    Figure target = trial->target.figure;
    Point point = add(hit->point, trial->maker.origin, -1), normal = point_of(hit->normal);
    expect((hit->triangle >= 0) == !target.is_convex || moved->is_plane);
    if (hit->triangle >= 0) {
        target = (Figure){{target.facets[hit->triangle]}, .count = 1};
    }
    expect(fabs(gap_to(&target, point)) <= trial->doubt);
    expect(fabs(gap_to(moved, point)) <= 10 * trial->doubt);
    if (moved->is_convex) {
        expect(figure_overhang(moved, &target, normal) <= 100 * trial->doubt);
    }
}

static void check_way(const Trial *trial, const Figure *figure, Point direction, double limit,
                      const ScrimHit *hit) {
    if (!hit) {
        expect(!must_meet(trial, figure, scaled(direction, limit)));
        return;
    }
    ++*trial->hits;
    Figure moved = figure_moved(figure, direction, hit->distance);
    expect(hit->distance >= 0 && hit->distance <= limit);
    expect(fabs(length_of(point_of(hit->normal)) - 1) < 1e-5 && isfinite(length_of(hit->point)));
    expect(figure_gap(&moved, &trial->target.figure, (Point){0}) <= trial->doubt);
    if (hit->distance > 0) {
        expect(!must_meet(trial, figure, scaled(direction, hit->distance - trial->doubt)));
        expect(inner(point_of(hit->normal), direction) < 1e-3);
        check_contact(trial, &moved, hit);
    }
}

/// Mostly toward the target.
static Point choose_direction(Trial *trial, Point from) {
    Point direction = random_direction(&trial->maker);
    if (!trial->maker.is_on_grid) {
        direction = add(scaled(direction, trial->maker.size), from, -1);
    } else if (inner(direction, from) > 0) {
        direction = scaled(direction, -1);
    }
    return scaled(direction, 1 / length_of(direction));
}

static void check_sweep(Trial *trial) {
    const ScrimSolid *solid = &trial->moving.solid;
    Point direction = choose_direction(trial, add(solid->position, trial->maker.origin, -1));
    ScrimSweep sweep = {*solid, scaled(direction, 3), 4 * trial->maker.size};
    ScrimHit hit;
    bool is_hit = scrim_world_sweep(trial->world, &sweep, NULL, &hit);
    check_way(trial, &trial->moving.figure, direction, sweep.distance, is_hit ? &hit : NULL);
}

TEST(sweeps_stop_at_the_first_contact) {
    run_trials(check_sweep, SPECIMEN_KINDS, TRIALS);
}

static void check_ray(Trial *trial) {
    Point from = point_of(random_vector(&trial->maker, 2));
    Point direction = choose_direction(trial, from);
    ScrimRay ray = {add(trial->maker.origin, from, 1), direction, 3 * trial->maker.size};
    const Figure dot = figure_of_point(from), *target = &trial->target.figure;
    ScrimHit hit;
    bool is_hit = scrim_world_raycast(trial->world, &ray, NULL, &hit);
    if (gap_to(target, from) > trial->doubt) {
        check_way(trial, &dot, direction, ray.distance, is_hit ? &hit : NULL);
    } else {
        expect(!is_hit || !figures_surely_meet(&dot, target, (Point){0}, trial->doubt));
    }
}

TEST(rays_hit_the_first_surface_unless_they_start_inside) {
    run_trials(check_ray, 1, 30 * TRIALS);
}

TEST(a_point_that_is_swept_stops_on_a_large_flat_box) {
    Maker maker = {.seed = 1, .size = 1};
    for (int number = 0; number < 300; number++) {
        ScrimQuat turn = random_rotation(&maker);
        ScrimVec3 up = scrim_quat_rotate(turn, scrim_vec3(0, 1, 0));
        ScrimWorld *world = new_world();
        ScrimShape sheet = {SCRIM_SHAPE_BOX, .size = {1e4f, number % 2, 1e4f}};
        add_collider(world, (ScrimColliderDefinition){.solid = {sheet, .rotation = turn}});
        Point start = add(point_of(random_vector(&maker, 1000)), point_of(up), 2500);
        Point direction = add(random_direction(&maker), point_of(up), -4);
        ScrimSweep sweep = {{.position = start}, direction, INFINITY};
        ScrimHit hit;
        require(scrim_world_sweep(world, &sweep, NULL, &hit));
        assert_vec3_near(hit.normal, up, 1e-3);
        scrim_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_agree_with_brute_force),
        cmocka_unit_test(a_penetration_parts_the_two_and_is_shortest_if_they_are_convex),
        cmocka_unit_test(closest_points_agree_with_brute_force),
        cmocka_unit_test(sweeps_stop_at_the_first_contact),
        cmocka_unit_test(rays_hit_the_first_surface_unless_they_start_inside),
        cmocka_unit_test(a_point_that_is_swept_stops_on_a_large_flat_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

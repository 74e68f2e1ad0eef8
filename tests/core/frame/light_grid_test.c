// The light grid, against asking every light about every point.
#include "support.h"

#include <scrim/frame/light_grid.h>

enum { LIGHTS = 120 };

static ScrimLightGrid grid, other_grid;
static ScrimLight lights[LIGHTS];

static ScrimCamera camera_at(ScrimDouble3 position, double yaw) {
    return (ScrimCamera){.position = position,
                         .rotation = scrim_quat_from_euler((ScrimDouble3){-10, yaw, 0}),
                         .subject = 3};
}

static ScrimDouble3 random_point(uint64_t *seed, float reach) {
    double x = random_between(seed, -reach, reach), y = random_between(seed, -3, 3);
    return (ScrimDouble3){x, y, random_between(seed, -reach, reach)};
}

static ScrimLight lamp(uint64_t id, ScrimDouble3 position, float intensity, float range) {
    return (ScrimLight){.id = id,
                        .type = SCRIM_LIGHT_POINT,
                        .position = position,
                        .radiance = {intensity, intensity, intensity},
                        .range = range};
}

static void scatter(float reach, float longest_range, bool has_spots) {
    uint64_t seed = 5;
    for (int index = 0; index < LIGHTS; index++) {
        ScrimDouble3 position = random_point(&seed, reach);
        float range = random_between(&seed, 0.1f, 1) * longest_range;
        // Few intensities, so that there are ties.
        lights[index] = lamp((uint64_t)index, position, 1.0f + index % 3, range);
        if (has_spots && index % 2) {
            ScrimVec3 way = scrim_vec3_from_double3(random_point(&seed, 3));
            lights[index].type = SCRIM_LIGHT_SPOT;
            lights[index].direction = scrim_vec3_normalize(way, way);
            lights[index].outer_angle = random_between(&seed, 0.2f, 1.5f);
        }
    }
}

static bool reaches(const ScrimLight *light, ScrimDouble3 point) {
    ScrimVec3 path = scrim_double3_relative(point, light->position);
    float distance = scrim_vec3_length(path);
    return distance < light->range &&
           (light->type == SCRIM_LIGHT_POINT ||
            scrim_vec3_dot(path, light->direction) > distance * cosf(light->outer_angle));
}

static bool holds(const ScrimLightTile *tile, int light) {
    bool is_held = false;
    for (int index = 0; index < tile->count; index++) {
        is_held |= tile->lights[index] == light;
    }
    return is_held;
}

TEST(a_tile_with_room_holds_every_light_that_reaches_into_it_even_beyond_the_grid) {
    scatter(200, 12, true);
    ScrimCamera camera = camera_at((ScrimDouble3){3, 1, 7}, 40);
    scrim_light_grid_build(&grid, &camera, lights, LIGHTS);
    uint64_t seed = 9;
    int inside = 0, beyond = 0;
    for (int round = 0; round < 100000; round++) {
        int light = round % LIGHTS;
        ScrimDouble3 point = scrim_double3_offset(lights[light].position,
                                                  scrim_vec3_from_double3(random_point(&seed, 10)));
        const ScrimLightTile *tile = scrim_light_grid_tile(&grid, point);
        if (reaches(&lights[light], point) && tile->count < SCRIM_TILE_LIGHTS) {
            assert_true(holds(tile, light));
            *(point.x < grid.x || point.z > grid.z + 256 ? &beyond : &inside) += 1;
        }
    }
    assert_at_least(inside, 1000);
    assert_at_least(beyond, 1000);
}

TEST(a_light_takes_no_tile_that_its_range_or_its_cone_is_far_from) {
    lights[0] = lamp(0, (ScrimDouble3){1, 3, 1}, 1, 10);
    lights[1] = lights[0];
    lights[1].type = SCRIM_LIGHT_SPOT;
    lights[1].direction = scrim_vec3(1, 0, 0);
    lights[1].outer_angle = 0.2f;
    lights[2] = lamp(2, lights[0].position, 0, 10);
    ScrimCamera camera = camera_at((ScrimDouble3){0, 1, 5}, 0);
    scrim_light_grid_build(&grid, &camera, lights, 3);
    assert_int_equal(scrim_light_grid_tile(&grid, (ScrimDouble3){9, 0, 1})->count, 2);
    assert_int_equal(scrim_light_grid_tile(&grid, (ScrimDouble3){-1, 0, 1})->count, 1);
    assert_int_equal(scrim_light_grid_tile(&grid, (ScrimDouble3){5, 0, 5})->count, 1);
    assert_int_equal(scrim_light_grid_tile(&grid, (ScrimDouble3){11, 0, 11})->count, 0);
}

/// By the manual's rule, for the tile whose lowest corner is here.
static double strength(const ScrimLight *light, double x, double z) {
    double across = fmax(fmax(x - light->position.x, light->position.x - x - 2), 0);
    double along = fmax(fmax(z - light->position.z, light->position.z - z - 2), 0);
    double distance = hypot(across, along);
    double window = light->range > 0 ? fmax(1 - pow(distance / light->range, 4), 0) : 1;
    return light->radiance.x * window / fmax(distance * distance, 1);
}

static bool check_strongest(int row, int column) {
    const ScrimLightTile *tile = &grid.tiles[row][column];
    double weakest_kept = INFINITY, strongest_dropped = 0;
    for (int light = 0; light < LIGHTS; light++) {
        double own = strength(&lights[light], grid.x + 2 * column, grid.z + 2 * row);
        weakest_kept = holds(tile, light) ? fmin(weakest_kept, own) : weakest_kept;
        strongest_dropped = holds(tile, light) ? strongest_dropped : fmax(strongest_dropped, own);
    }
    assert_at_least(weakest_kept + 1e-4, strongest_dropped);
    if (fabs(strongest_dropped - 0.003) > 1e-4) {
        assert_int_equal(tile->overflows, strongest_dropped > 0.003);
    }
    return tile->overflows;
}

TEST(a_tile_keeps_its_four_strongest_lights_with_or_without_a_range) {
    ScrimCamera camera = camera_at((ScrimDouble3){0, 1, 90}, 0);
    for (int range = 0; range <= 10; range += 10) {
        scatter(20, (float)range, false);
        scrim_light_grid_build(&grid, &camera, lights, LIGHTS);
        int overflowing = 0;
        for (int tile = 0; tile < 50 * 50; tile++) {
            overflowing += check_strongest(40 + tile / 50, 40 + tile % 50);
        }
        assert_at_least(overflowing, 100);
    }
}

TEST(the_same_lights_stay_in_any_order_and_from_any_camera) {
    scatter(8, 8, true);
    ScrimLight reversed[LIGHTS];
    for (int index = 0; index < LIGHTS; index++) {
        reversed[index] = lights[LIGHTS - 1 - index];
    }
    ScrimCamera camera = camera_at((ScrimDouble3){0, 1, 5}, 0);
    scrim_light_grid_build(&grid, &camera, lights, LIGHTS);
    uint64_t seed = 3;
    for (int round = 0; round < 12; round++) {
        camera = camera_at(random_point(&seed, 15), 31.0 * round);
        scrim_light_grid_build(&other_grid, &camera, reversed, LIGHTS);
        for (int sample = 0; sample < 300; sample++) {
            ScrimDouble3 point = random_point(&seed, 12);
            const ScrimLightTile *tile = scrim_light_grid_tile(&grid, point);
            const ScrimLightTile *other = scrim_light_grid_tile(&other_grid, point);
            assert_int_equal(tile->count, other->count);
            for (int index = 0; index < tile->count; index++) {
                assert_true(holds(tile, (int)reversed[other->lights[index]].id));
            }
        }
    }
}

TEST(presets_have_two_places_of_a_tile_however_strong_their_lights_are) {
    ScrimDouble3 middle = {1, 1, 1};
    for (int index = 0; index < 5; index++) {
        lights[index] = lamp((uint64_t)index, middle, 1.0f + index, 3);
        lights[index].is_extra = index >= 2;
    }
    ScrimCamera camera = camera_at((ScrimDouble3){0, 1, 5}, 0);
    scrim_light_grid_build(&grid, &camera, lights, 5);
    const ScrimLightTile *tile = scrim_light_grid_tile(&grid, middle);
    assert_true(holds(tile, 0) && holds(tile, 1) && holds(tile, 3) && holds(tile, 4));
    assert_true(tile->overflows);
}

TEST(the_grid_follows_a_long_lens_to_its_subject) {
    ScrimCamera camera = {.position = {1e5, 0, 0}, .rotation = SCRIM_QUAT_IDENTITY, .subject = 900};
    scrim_light_grid_build(&grid, &camera, lights, 0);
    assert_near(grid.x + 128, 1e5, 2.1);
    assert_near(grid.z + 128, -900, 2.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_tile_with_room_holds_every_light_that_reaches_into_it_even_beyond_the_grid),
        cmocka_unit_test(a_light_takes_no_tile_that_its_range_or_its_cone_is_far_from),
        cmocka_unit_test(a_tile_keeps_its_four_strongest_lights_with_or_without_a_range),
        cmocka_unit_test(the_same_lights_stay_in_any_order_and_from_any_camera),
        cmocka_unit_test(presets_have_two_places_of_a_tile_however_strong_their_lights_are),
        cmocka_unit_test(the_grid_follows_a_long_lens_to_its_subject),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Light probes from the bake to the pixel, against theory and the path tracer.
#include "rig.h"

#include <scrim/bake.h>
#include <scrim/bake/tracer.h>
#include <scrim/frame/relight.h>

static const ScrimVec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

static ScrimBakeFit fit;

static ScrimDouble3 in_world(ScrimVec3 point) {
    return (ScrimDouble3){point.x, point.y, point.z};
}

static void bake_with(ScrimLightmapMode lightmaps, ScrimProbeMode probes) {
    ScrimError error;
    ScrimBytes contents;
    ScrimBakeSettings settings = {.lightmaps = lightmaps,
                                  .texel_size = 0.5f,
                                  .probes = probes,
                                  .probe_spacing = 1.5f,
                                  .bounces = 32};
    if (!rig.frame.set) {
        rig.frame.set = scrim_set_from_draws(rig.frame.draws.items, rig.frame.draws.count, &error);
        rig.frame.keeps_set = true;
        rig.frame.draws.count = 0;
    }
    require(rig.frame.set);
    require(scrim_bake_make(&rig.frame, &settings, &(ScrimBakeOptions){.quality = SCRIM_BAKE_DRAFT},
                            NULL, &rig.arena, &contents, &error));
    const ScrimStoredBake *stored = scrim_bake_read(contents, &rig.arena, &error);
    require(stored);
    fit = scrim_bake_fit(stored, &rig.frame, &settings);
    require(fit.bake.probes);
    rig.frame.bake = &fit.bake;
}

/// Makes a set of the draws so far, and bakes its probes.
static void bake(void) {
    bake_with(SCRIM_LIGHTMAPS_NONE, SCRIM_PROBES_RELIT);
}

static ScrimDraw *add_slab(ScrimVec3 centre, ScrimVec3 size, float albedo, float emission) {
    ScrimDraw *slab = add_box(centre, size);
    slab->material.color = grey(albedo);
    slab->material.emissive = grey(emission);
    return slab;
}

/// Slabs around a hollow of this half size, in the order -x, +x, -y, +y, -z and +z.
static ScrimDraw *add_room(ScrimVec3 half, float albedo, float emission) {
    const float halves[] = {half.x, half.y, half.z};
    ScrimDraw *first = rig.frame.draws.items + rig.frame.draws.count;
    for (int side = 0; side < 6; side++) {
        float centre[3] = {0}, size[3] = {2 * half.x + 0.3f, 2 * half.y + 0.3f, 2 * half.z + 0.3f};
        centre[side / 2] = (side % 2 ? 1.0f : -1.0f) * (halves[side / 2] + 0.05f);
        size[side / 2] = 0.1f;
        add_slab(scrim_vec3(centre[0], centre[1], centre[2]), scrim_vec3(size[0], size[1], size[2]),
                 albedo, emission);
    }
    return first;
}

/// The red of a small white ball where it faces this way, which must not be straight up or down.
static float on_ball(ScrimVec3 centre, ScrimVec3 normal) {
    normal = unit(normal);
    look(scrim_vec3_add_scaled(centre, normal, 0.2f), centre);
    render();
    return seen_at(centre).x;
}

static float ball_at(ScrimVec3 centre, ScrimVec3 normal) {
    add_sphere(centre, 0.05f);
    float light = on_ball(centre, normal);
    rig.frame.draws.count--;
    return light;
}

/// The ambient light there by path tracing, with the frame's present lights.
static float traced_at(ScrimVec3 point, ScrimVec3 normal) {
    ScrimError error;
    ScrimTracer *tracer = scrim_tracer_create(&rig.frame, 32, &error);
    require(tracer);
    ScrimGather gather = {.position =
                              scrim_double3_relative(in_world(point), scrim_tracer_origin(tracer)),
                          .normal = unit(normal),
                          .sample_count = 8000,
                          .sources = SCRIM_FROM_ALL};
    float light = scrim_tracer_gather(tracer, &gather).light.x;
    scrim_tracer_destroy(tracer);
    return light;
}

static void begin_relight(ScrimRelight *relight) {
    *relight = (ScrimRelight){0};
    require(scrim_relight_begin(relight, fit.bake.probes));
    scrim_relight_shine(relight, fit.bake.probes->daylight);
}

static float probed_at(ScrimRelight *relight, int set, ScrimVec3 point, ScrimVec3 normal) {
    ScrimHarmonics light = scrim_relight_point(relight, (ScrimProbeSet)set, in_world(point));
    return scrim_harmonics_light(&light, normal).x;
}

TEST(all_in_a_closed_box_shows_its_emission_over_one_less_its_albedo) {
    const float albedo = 0.8f, emission = 0.1f, expected = emission / (1 - albedo);
    const ScrimVec3 centre = {0.5f, -0.6f, 0.2f}, normal = {1, 2, 3};
    rig.frame.environment.color = grey(20);
    add_room(scrim_vec3(1.5f, 1, 1.2f), albedo, emission);
    bake();
    assert_near(ball_at(centre, normal), expected, 0.02 * expected);
    assert_near(ball_at(scrim_vec3(1.3f, 0.8f, 1), scrim_vec3(-1, -1, -1)), expected,
                0.05 * expected);
    // The walls have no lightmaps, and a bright sky behind them.
    look(ORIGIN, scrim_vec3(1, 0, 0));
    render();
    assert_near(seen_at(scrim_vec3(1.5f, 0, 0)).x, expected, 0.05 * expected);

    ScrimDraw *ball = add_sphere(centre, 0.05f);
    light_as_actor(ball, (ScrimActorLighting){0});
    assert_near(on_ball(centre, normal), expected, 0.02 * expected);
    ScrimProbe *ambient = &rig.frame.lightings.items[0].ambient;
    ambient->removed = grey(-1);
    assert_near(on_ball(centre, normal), 2 * expected, 0.04 * expected);
    *ambient = (ScrimProbe){.removed = grey(0.5f), .sky = WHITE, .ground = WHITE};
    assert_near(on_ball(centre, normal), 1 + expected / 2, 0.02);
    *ambient = (ScrimProbe){0};
    ball->material.is_toon = true;
    assert_near(on_ball(centre, normal), expected, 0.05 * expected);
    ball->material.is_toon = false;
    ball->material.metallic = 1;
    ball->material.roughness = 0.2f;
    assert_near(on_ball(centre, normal), expected, 0.05 * expected);
}

TEST(a_particle_takes_the_light_of_the_room) {
    ScrimParticle speck = {
        .position = in_world(ORIGIN), .color = WHITE, .alpha = 1, .size = 0.5f, .lighting = -1};
    require(SCRIM_PUSH(rig.frame.particles, speck));
    look(scrim_vec3(0, 0, 0.9f), ORIGIN);
    // A speck is partly clear. Against an even light that it gives back in full, it vanishes.
    rig.frame.environment.color = grey(20);
    add_room(grey(1), 0.5f, 0.2f);
    bake();
    render();
    assert_near(seen_at(ORIGIN).x, 0.4, 0.02);
    rig.frame.particles.items[0].color = ORIGIN;
    render();
    assert_true(seen_at(ORIGIN).x < 0.2f);
}

/// Two rooms under one floor and ceiling, with a wall of 4 cm between them at x = 0.
static void add_two_rooms(bool has_door) {
    add_room(scrim_vec3(3, 1.25f, 2), 0.6f, 0)[1].material.emissive = grey(10);
    add_slab(scrim_vec3(0, 0, has_door ? -1.1f : 0), scrim_vec3(0.04f, 2.6f, 4.1f), 0.6f, 0);
}

TEST(no_light_leaks_into_a_sealed_room) {
    rig.frame.environment.color = grey(10);
    add_sun(scrim_vec3(1, -2, 0.5f));
    add_two_rooms(false);
    bake();
    ScrimRelight relight;
    begin_relight(&relight);
    uint64_t random = 1;
    float brightest = 0, dimmest = INFINITY;
    for (int index = 0; index < 2000; index++) {
        // From 10 cm off each surface.
        ScrimVec3 point = {0.12f + 2.78f * (float)scrim_random_next(&random),
                           2.3f * (float)scrim_random_next(&random) - 1.15f,
                           3.8f * (float)scrim_random_next(&random) - 1.9f};
        dimmest = scrim_min(dimmest, probed_at(&relight, index % 2, point, UP));
        point.x = -point.x;
        brightest = scrim_max(brightest, probed_at(&relight, index % 2, point, UP));
    }
    scrim_relight_free(&relight);
    assert_true(dimmest > 1.5f);
    assert_true(brightest < 0.001f * dimmest);
    assert_true(ball_at(scrim_vec3(-0.3f, -1, 0), scrim_vec3(1, 0, 1)) < 0.001f * dimmest);
    // The wall between them is lit on one side only.
    look(scrim_vec3(-1, 0, 0), ORIGIN);
    render();
    assert_true(seen_at(ORIGIN).x < 0.005f * dimmest);
    look(scrim_vec3(1, 0, 0), ORIGIN);
    render();
    assert_true(seen_at(ORIGIN).x > 0.6f * dimmest);
}

TEST(light_changes_smoothly_through_a_door_and_no_probe_is_in_a_solid) {
    add_two_rooms(true);
    add_slab(scrim_vec3(-1.5f, -0.5f, -0.8f), scrim_vec3(1.5f, 1.5f, 1.5f), 0.6f, 0);
    bake();
    const ScrimLightProbes *probes = fit.bake.probes;
    for (int index = 0; index < probes->probe_count; index++) {
        ScrimVec3 at = scrim_double3_relative(
            scrim_double3_offset(probes->origin, probes->probes[index].position),
            in_world(scrim_vec3(-1.5f, -0.5f, -0.8f)));
        assert_true(fabsf(at.x) > 0.75f || fabsf(at.y) > 0.75f || fabsf(at.z) > 0.75f);
    }
    ScrimRelight relight;
    begin_relight(&relight);
    for (int set = 0; set < SCRIM_PROBE_SETS; set++) {
        float first = 0, last = 0, steepest = 0;
        for (int step = 0; step <= 500; step++) {
            float light =
                probed_at(&relight, set, scrim_vec3(0.01f * step - 2.5f, 0.3f, 1.45f), UP);
            first = step == 0 ? light : first;
            steepest = step == 0 ? 0 : scrim_max(steepest, fabsf(light - last) / light);
            last = light;
        }
        assert_true(last > 5 * first);
        assert_true(steepest < 0.05f);
    }
    scrim_relight_free(&relight);
}

/// A dark court with one pale wall at x = -2 and a pale floor, open to the sky.
static void add_court(void) {
    ScrimDraw *sides = add_room(scrim_vec3(2, 1, 2), 0.3f, 0);
    sides[0].material.color = sides[2].material.color = grey(0.8f);
    sides[3] = sides[5];
    rig.frame.draws.count--;
}

TEST(relit_probes_match_the_tracer_and_a_fresh_bake) {
    const ScrimVec3 point = {-0.6f, -0.1f, 0.3f};
    const ScrimVec3 normals[] = {{-1, -0.2f, 0.4f}, {0.1f, -1, 0.3f}, {0.2f, -0.3f, -1}};
    add_court();
    ScrimLight *sun = add_sun(scrim_vec3(1, -0.6f, 0));
    bake();
    light_as_actor(add_sphere(point, 0.05f), (ScrimActorLighting){0});
    float before = on_ball(point, normals[1]);
    // Each normal faces away from this sun.
    sun->direction = unit(scrim_vec3(-1, -1.3f, -0.3f));
    sun->radiance = grey(6);
    rig.frame.environment.color = grey(0.2f);
    float relit[SCRIM_COUNT(normals)];
    for (int index = 0; index < SCRIM_COUNT(normals); index++) {
        relit[index] = on_ball(point, normals[index]);
        float traced = traced_at(point, normals[index]);
        assert_near(relit[index], traced, 0.12 * traced);
    }
    assert_at_least(relit[1], 5 * before);
    bake_with(SCRIM_LIGHTMAPS_NONE, SCRIM_PROBES_FIXED);
    for (int index = 0; index < SCRIM_COUNT(normals); index++) {
        assert_near(on_ball(point, normals[index]), relit[index], 0.002);
    }
    // Fixed probes keep their light.
    sun->radiance = rig.frame.environment.color = ORIGIN;
    assert_near(on_ball(point, normals[0]), relit[0], 0.002);
}

TEST(a_lightmap_follows_the_sun) {
    const ScrimVec3 wall = {2, 0, 0};
    add_court();
    ScrimLight *sun = add_sun(scrim_vec3(-0.3f, -1, 0.5f));
    rig.frame.environment.color = grey(0.05f);
    look(ORIGIN, wall);
    bake_with(SCRIM_LIGHTMAPS_INDIRECT, SCRIM_PROBES_RELIT);
    render();
    float before = seen_at(wall).x;
    sun->direction = unit(scrim_vec3(-1, -0.5f, 0));
    sun->radiance = grey(12);
    render();
    float relit = seen_at(wall).x;
    bake_with(SCRIM_LIGHTMAPS_INDIRECT, SCRIM_PROBES_FIXED);
    render();
    float fresh = seen_at(wall).x;
    assert_true(fresh > 1.5f * before);
    assert_near(relit, fresh, 0.2 * fresh);
}

TEST(flush_tiles_stay_seamless_under_a_turned_sun) {
    const ScrimVec3 left = {-0.02f, -1, 0}, right = {0.02f, -1, 0};
    ScrimDraw *sides = add_room(scrim_vec3(3, 1, 1), 0.7f, 0);
    // The floor is two tiles, and the sun comes in past each end of the roof.
    sides[2] = sides[5];
    sides[3] = sides[4];
    rig.frame.draws.count -= 2;
    add_slab(scrim_vec3(0, 1.05f, 0), scrim_vec3(4, 0.1f, 2.2f), 0.7f, 0);
    add_slab(scrim_vec3(-1.5f, -1.05f, 0), scrim_vec3(3, 0.1f, 2.2f), 0.7f, 0);
    add_slab(scrim_vec3(1.5f, -1.05f, 0), scrim_vec3(3, 0.1f, 2.2f), 0.7f, 0);
    ScrimLight *sun = add_sun(scrim_vec3(0.5f, -1, 0));
    sun->shadow = true;
    sun->radiance = grey(10);
    const ScrimLight baked = *sun;
    look(scrim_vec3(0, -0.7f, 0.1f), scrim_vec3(0, -1, 0));
    bake_with(SCRIM_LIGHTMAPS_INDIRECT, SCRIM_PROBES_RELIT);
    render();
    float before = seen_at(left).x;
    sun->direction = unit(scrim_vec3(-0.5f, -1, 0));
    sun->radiance = grey(30);
    render();
    float relit = seen_at(left).x;
    assert_true(relit > 2 * before);
    assert_near(seen_at(right).x, relit, 0.05 * relit);
    // The bake's own light comes back.
    *sun = baked;
    render();
    assert_near(seen_at(left).x, before, 1e-6);
}

TEST(a_lightmap_does_not_follow_the_light_behind_its_wall) {
    const ScrimVec3 spots[] = {{-0.1f, -1.25f, 0},
                               {-0.02f, 0, 0.3f},
                               {-0.1f, -1.25f, 1.9f},
                               {-0.02f, -1.2f, 1.95f},
                               {-2.95f, -1.25f, 1.95f}};
    // The sky lights the room at +x, and a glow the sealed one.
    ScrimDraw *sides = add_room(scrim_vec3(3, 1.25f, 2), 0.6f, 0);
    sides[0].material.emissive = grey(0.5f);
    sides[1] = sides[5];
    rig.frame.draws.count--;
    add_slab(ORIGIN, scrim_vec3(0.04f, 2.6f, 4.1f), 0.6f, 0);
    rig.frame.environment.color = grey(10);
    bake_with(SCRIM_LIGHTMAPS_INDIRECT, SCRIM_PROBES_RELIT);
    for (int index = 0; index < SCRIM_COUNT(spots); index++) {
        look(scrim_vec3_lerp(spots[index], scrim_vec3(-1.5f, 0, 0), 0.3f), spots[index]);
        rig.frame.environment.color = grey(10);
        render();
        float before = seen_at(spots[index]).x;
        rig.frame.environment.color = grey(40);
        render();
        assert_true(before > 0.02f);
        assert_near(seen_at(spots[index]).x, before, 0.05 * before);
    }
}

TEST(an_object_blends_its_points) {
    ScrimDraw *sides = add_room(scrim_vec3(3, 1, 1), 0.3f, 0);
    sides[1].material.emissive = grey(4);
    bake();
    ScrimRelight relight;
    begin_relight(&relight);
    const ScrimVec3 front = {0, 0, 1};
    const ScrimVec3 corners[] = {{-2, 0, 0}, {2, -0.4f, 0}, {2, 0.4f, 0}, {0, 0, -0.5f}};
    float lights[4];
    for (int index = 0; index < 4; index++) {
        lights[index] = probed_at(&relight, SCRIM_PROPS_PROBES, corners[index], front);
    }
    float middle = probed_at(&relight, SCRIM_PROPS_PROBES, ORIGIN, front);
    float left = probed_at(&relight, SCRIM_PROPS_PROBES, scrim_vec3(-1.5f, 0, 0), front);
    float right = probed_at(&relight, SCRIM_PROPS_PROBES, scrim_vec3(1.5f, 0, 0), front);
    scrim_relight_free(&relight);
    assert_true(right > 5 * left);

    // Its light is blended at its corners, where it is held at that of the nearer point.
    ScrimDraw *card = add_mesh(card_mesh(), ORIGIN, scrim_vec3(2, 0.4f, 1));
    const ScrimVec3 spot = {1, 0, 0};
    look(scrim_vec3(1, 0, 0.8f), spot);
    render();
    assert_near(seen_at(spot).x, 0.25f * left + 0.75f * right, 0.02 * right);
    card->probe_points.count = 1;
    render();
    assert_near(seen_at(spot).x, middle, 0.02 * middle);

    // A speck of a card, at known barycentric coordinates.
    for (int count = 3; count <= 4; count++) {
        const float shares[2][4] = {{0.5f, 0.2f, 0.3f, 0}, {0.1f, 0.3f, 0.2f, 0.4f}};
        ScrimVec3 place = {0};
        float expected = 0;
        for (int index = 0; index < count; index++) {
            place = scrim_vec3_add_scaled(place, corners[index], shares[count - 3][index]);
            expected += lights[index] * shares[count - 3][index];
        }
        rig.frame.draws.count = 0;
        card = add_mesh(card_mesh(), place, grey(0.02f));
        card->probe_points = (ScrimProbePoints){.count = count, .is_placed = true};
        for (int index = 0; index < count; index++) {
            card->probe_points.offsets[index] = scrim_vec3_subtract(corners[index], place);
        }
        assert_near(on_ball(place, front), expected, 0.04 * expected);
    }
}

static size_t bytes_for_a_step_of_the_camera(void) {
    render();
    rig.frame.camera.position.x += 0.01;
    render();
    return rig.stats.uploaded_bytes;
}

TEST(a_moving_camera_uploads_no_objects_light_again) {
    add_room(scrim_vec3(3, 1, 1), 0.3f, 1);
    bake();
    look(scrim_vec3(0, 0, 0.8f), ORIGIN);
    add_mesh(card_mesh(), ORIGIN, grey(0.1f));
    size_t for_one = bytes_for_a_step_of_the_camera();
    for (int index = 1; index <= 20; index++) {
        add_mesh(card_mesh(), scrim_vec3(0.005f * index, 0, 0), grey(0.1f));
    }
    assert_int_equal(bytes_for_a_step_of_the_camera(), for_one);
}

TEST(past_the_set_the_environment_takes_over) {
    rig.frame.environment.color = grey(1);
    add_slab(ORIGIN, scrim_vec3(8, 0.2f, 8), 0, 0);
    bake();
    const ScrimVec3 under = {0.05f, -1, 0};
    assert_true(ball_at(scrim_vec3(0, 0.5f, 0), under) < 0.15f);
    assert_near(ball_at(scrim_vec3(0, 30, 0), under), 1, 0.01);
    ScrimRelight relight;
    begin_relight(&relight);
    float last = probed_at(&relight, SCRIM_ACTORS_PROBES, scrim_vec3(0, 0.3f, 0), DOWN);
    for (int step = 1; step < 1000; step++) {
        float light =
            probed_at(&relight, SCRIM_ACTORS_PROBES, scrim_vec3(0, 0.3f + 0.01f * step, 0), DOWN);
        assert_near(light, last, 0.01);
        last = light;
    }
    scrim_relight_free(&relight);
    assert_near(last, 1, 0.01);
}

TEST(a_small_bright_source_leaves_no_negative_light) {
    float shares[SCRIM_HARMONICS];
    ScrimVec3 toward = unit(scrim_vec3(1, 2, 3));
    scrim_harmonics_of_ray(toward, 4, shares);
    ScrimHarmonics sharp;
    for (int term = 0; term < SCRIM_HARMONICS; term++) {
        sharp.terms[term] = grey(shares[term]);
    }
    ScrimHarmonics soft = sharp;
    scrim_harmonics_soften(&soft);
    float least_sharp = 0, least_soft = 0;
    for (int index = 0; index < 2000; index++) {
        ScrimVec3 normal = scrim_even_direction(index, 2000);
        float light = scrim_harmonics_light(&sharp, normal).x;
        assert_near(light, scrim_max(scrim_vec3_dot(normal, toward), 0), 0.1);
        least_sharp = scrim_min(least_sharp, light);
        least_soft = scrim_min(least_soft, scrim_harmonics_light(&soft, normal).x);
    }
    assert_true(least_sharp < -0.03f);
    assert_true(least_soft > -0.002f);
}

TEST(the_view_shows_both_sets) {
    add_room(scrim_vec3(2, 1.2f, 2), 0.5f, 0.2f);
    bake();
    rig.options.view = SCRIM_VIEW_PROBES;
    rig.options.width = rig.options.height = 256;
    look(scrim_vec3(0, 0, 1.9f), ORIGIN);
    rig.frame.camera.lens = 18;
    render();
    int blue = 0, orange = 0;
    for (int index = 0; index < 256 * 256; index++) {
        ScrimVec3 color = pixel(index % 256, index / 256);
        blue += color.z > color.x + 0.5f;
        orange += color.x > color.z + 0.5f;
    }
    assert_true(blue > 20 && orange > blue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(all_in_a_closed_box_shows_its_emission_over_one_less_its_albedo),
        RIG_TEST(a_particle_takes_the_light_of_the_room),
        RIG_TEST(no_light_leaks_into_a_sealed_room),
        RIG_TEST(light_changes_smoothly_through_a_door_and_no_probe_is_in_a_solid),
        RIG_TEST(relit_probes_match_the_tracer_and_a_fresh_bake),
        RIG_TEST(a_lightmap_follows_the_sun),
        RIG_TEST(flush_tiles_stay_seamless_under_a_turned_sun),
        RIG_TEST(a_lightmap_does_not_follow_the_light_behind_its_wall),
        RIG_TEST(an_object_blends_its_points),
        RIG_TEST(a_moving_camera_uploads_no_objects_light_again),
        RIG_TEST(past_the_set_the_environment_takes_over),
        RIG_TEST(a_small_bright_source_leaves_no_negative_light),
        RIG_TEST(the_view_shows_both_sets),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}

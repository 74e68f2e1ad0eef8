// What surfaces promise in any scene: an honest measure, the same bits, and clear refusals.
#include "body.h"

#include <stdlib.h>

static const ScrimVec3 STILL = {0, 0, 0};

static ScrimVec3 random_offset(uint64_t *seed, float size) {
    float x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return scrim_vec3(x, y, random_between(seed, -size, size));
}

/// Closed, with hollows and ridges, and with long slivers round its poles.
static Body *create_lump(uint64_t *seed, ScrimVec3 centre) {
    Body *body = body_create();
    body_add_ball(body, STILL, 1, (int)random_between(seed, 3, 30));
    ScrimVec3 wave = random_offset(seed, 7);
    for (int index = 0; index < body->point_count; index++) {
        ScrimVec3 way = body->points[index];
        float radius = 0.12f + 0.04f * (float)scrim_sin(scrim_vec3_dot(way, wave));
        body->points[index] = scrim_vec3_add_scaled(centre, way, radius);
    }
    return body;
}

TEST(the_measure_agrees_with_the_collision_layer) {
    int inside = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        uint64_t random = seed;
        Rig *rig = rig_create();
        Body *body = create_lump(&random, STILL);
        rig_add_line(rig, STILL, random_offset(&random, 0.04f), 4);
        body_place(body, rig, NULL);
        ScrimShape shape = {.kind = SCRIM_SHAPE_MESH, .geometry = body->geometry};
        for (int trial = 0; trial < 25; trial++) {
            ScrimVec3 pin = random_offset(&random, 0.16f);
            rig->input.place.origin = (ScrimDouble3){pin.x, pin.y, pin.z};
            rig_start(rig, 0);
            float depth = 0;
            for (int index = 1; index < 4; index++) {
                ScrimVec3 point = scrim_vec3_add(pin, rig_point(rig, 0, index));
                depth = scrim_max(depth, 0.005f - scrim_shape_distance(&shape, point));
            }
            assert_near(scrim_cloth_measure(rig->cloth).penetration, depth, 1e-5);
            inside += depth > 0.005f;
        }
        rig_destroy(rig);
        body_destroy(body);
    }
    assert_at_least(inside, 200);
}

/// The pose follows from the tick alone. It bends, and later only turns.
static void pose_at(Body *body, int tick) {
    float time = (float)tick / SCRIM_TICKS_PER_SECOND;
    for (int index = 0; index < body->point_count; index++) {
        ScrimVec3 point = body->geometry->points[index];
        body->points[index].y = point.y + 0.03f * (float)scrim_sin(9 * time + 20 * point.x);
    }
    body->pose.points = tick % 16 < 10 ? body->points : NULL;
    body->pose.place.basis = scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), 2 * time),
                                              scrim_vec3(1.2f, 1, 1));
    scrim_cloth_surface_pose(body->surface, &body->pose);
}

static uint64_t play(Rig *rig, Body *body, int first, int end) {
    uint64_t digest = 0;
    for (int tick = first; tick < end; tick++) {
        pose_at(body, tick);
        rig_run(rig, 1);
        digest = scrim_cloth_hash(rig->cloth, digest);
    }
    return digest;
}

/// It also checks that a restore goes on as before, given only the surface's last pose.
static uint64_t play_skirt(ScrimIsa isa, int thread_count, ScrimLinks links, int strands) {
    ScrimError error;
    uint64_t seed = 3;
    ScrimVec3 centre = {0.03f, -0.2f, 0};
    Rig *rig = rig_create();
    Body *body = create_lump(&seed, centre);
    rig->jobs = scrim_jobs_create(thread_count, &error);
    rig_add_skirt(rig, strands, 32, 0.1f);
    rig->shape.links = links;
    body_place(body, rig, links == SCRIM_LINKS_NONE ? &centre : NULL);
    require(rig->jobs && setenv("SCRIM_ISA", scrim_isa_name(isa), 1) == 0);
    rig_start(rig, 0);
    require(unsetenv("SCRIM_ISA") == 0);
    play(rig, body, 0, 8);
    void *snapshot = malloc(scrim_cloth_snapshot_size(rig->cloth));
    require(snapshot);
    scrim_cloth_save(rig->cloth, snapshot);
    uint64_t digest = play(rig, body, 8, 18);
    scrim_cloth_restore(rig->cloth, snapshot);
    pose_at(body, 7);
    assert_int_equal(play(rig, body, 8, 18), digest);
    free(snapshot);
    scrim_jobs_destroy(rig->jobs);
    rig_destroy(rig);
    body_destroy(body);
    return digest;
}

TEST(the_bits_are_the_same_on_every_path_at_any_thread_count_and_after_a_restore) {
    ScrimIsa fastest = scrim_isa_available(SCRIM_ISA_AVX2) ? SCRIM_ISA_AVX2 : SCRIM_ISA_SCALAR;
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_RING; links += 2) {
        assert_int_equal(play_skirt(SCRIM_ISA_SCALAR, 1, links, 13),
                         play_skirt(fastest, 1, links, 13));
        int enough = links == SCRIM_LINKS_NONE ? 29 : 125;
        assert_int_equal(play_skirt(fastest, 3, links, enough),
                         play_skirt(fastest, 1, links, enough));
    }
}

TEST(any_cloth_stays_finite_in_any_heap_of_triangles) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        uint64_t random = seed;
        Rig *rig = rig_create_random(&random);
        Body *body = body_create();
        ScrimVec3 centre = {0, -0.2f, 0};
        for (; body->point_count < 30; body->point_count++) {
            float size = (float)scrim_pow(10, random_between(&random, -4, 2));
            body->points[body->point_count] = scrim_vec3_add(centre, random_offset(&random, size));
        }
        for (body->triangle_count = 0; body->triangle_count < 60; body->triangle_count++) {
            for (int corner = 0; corner < 3; corner++) {
                body->triangles[body->triangle_count].corners[corner] =
                    (int)random_between(&random, 0, 29.9f);
            }
        }
        body_place(body, rig, seed % 2 ? &centre : NULL);
        rig_start(rig, 0);
        play(rig, body, 0, 12);
        // Every triangle then shrinks to a point.
        for (int index = 0; index < body->point_count; index++) {
            body->points[index] = centre;
        }
        body->pose.points = body->points;
        ScrimClothMeasure worst = body_run(body, rig, STILL, 3);
        assert_true(isfinite(worst.penetration) && isfinite(scrim_vec3_length(rig_tip(rig, 0))));
        assert_int_equal(scrim_cloth_reset_count(rig->cloth), 0);
        rig_destroy(rig);
        body_destroy(body);
    }
}

TEST(a_mesh_that_jumps_sweeps_nothing_and_one_scaled_to_nothing_holds_nothing) {
    Rig *rig = rig_create();
    Body *body = body_create();
    rig_add_line(rig, STILL, scrim_vec3(0, -SEGMENT, 0), 9);
    body_add_ball(body, scrim_vec3(-0.2f, -0.2f, 0), 0.1f, 8);
    body_place(body, rig, NULL);
    rig_start(rig, 0);
    body->pose.teleported = true;
    assert_at_most(body_run(body, rig, scrim_vec3(24, 0, 0), 1).speed, 1e-4);
    body->pose.place = (ScrimPlace){.origin = {0, -0.2, 0}};
    assert_at_most(body_run(body, rig, STILL, 2).speed, 1e-4);
    rig_destroy(rig);
    body_destroy(body);
}

TEST(a_pose_that_is_not_finite_and_too_many_meshes_are_refused) {
    ScrimError error;
    Rig *rig = rig_create();
    Body *body = body_create();
    rig_add_line(rig, STILL, scrim_vec3(0, -SEGMENT, 0), 9);
    body_add_ball(body, scrim_vec3(0, -0.2f, 0), 0.1f, 4);
    body_place(body, rig, NULL);
    rig_start(rig, 0);
    ScrimClothCollider crowd[SCRIM_CLOTH_MAX_NEAR_SURFACES + 1];
    for (int index = 0; index < SCRIM_COUNT(crowd); index++) {
        crowd[index] = rig->colliders[0];
    }
    ScrimClothInput crowded = rig->input;
    crowded.colliders = crowd;
    crowded.collider_count = SCRIM_CLOTH_MAX_NEAR_SURFACES;
    assert_true(scrim_cloth_step(rig->cloth, &crowded, NULL, &error));
    crowded.collider_count++;
    assert_false(scrim_cloth_step(rig->cloth, &crowded, NULL, &error));
    assert_contains(error.message, "limit of 64 mesh colliders");
    body->points[3].y = NAN;
    body->pose.points = body->points;
    scrim_cloth_surface_pose(body->surface, &body->pose);
    assert_false(scrim_cloth_step(rig->cloth, &rig->input, NULL, &error));
    assert_contains(error.message, "a mesh collider must be");
    assert_null(scrim_cloth_surface_create(body->geometry, &body->points[3], &error));
    assert_contains(error.message, "centre");
    rig_destroy(rig);
    body_destroy(body);
}

static bool meet_face(void *context, ScrimError *error) {
    Rig *rig = rig_create();
    rig_add_curtain(rig, 3, 6, 0.03f);
    ScrimClothSurface *surface = scrim_cloth_surface_create(context, &STILL, error);
    rig->colliders[rig->input.collider_count++].surface = surface;
    if (surface) {
        scrim_cloth_surface_pose(surface, &(ScrimSurfacePose){.place = SCRIM_PLACE_IDENTITY});
        rig->cloth = scrim_cloth_create(&rig->shape, error);
    }
    bool is_done = rig->cloth && scrim_cloth_start(rig->cloth, &rig->input, 0.05f, NULL, error);
    rig_destroy(rig);
    scrim_cloth_surface_destroy(surface);
    return is_done;
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    Rig *rig = rig_create();
    Body *body = body_create();
    body_add_ball(body, STILL, 0.1f, 6);
    body_place(body, rig, NULL);
    ScrimGeometry geometry = *body->geometry;
    fail_each_allocation(meet_face, &geometry);
    rig_destroy(rig);
    body_destroy(body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_measure_agrees_with_the_collision_layer),
        cmocka_unit_test(
            the_bits_are_the_same_on_every_path_at_any_thread_count_and_after_a_restore),
        cmocka_unit_test(any_cloth_stays_finite_in_any_heap_of_triangles),
        cmocka_unit_test(a_mesh_that_jumps_sweeps_nothing_and_one_scaled_to_nothing_holds_nothing),
        cmocka_unit_test(a_pose_that_is_not_finite_and_too_many_meshes_are_refused),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

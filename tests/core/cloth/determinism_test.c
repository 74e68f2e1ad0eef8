// The same inputs give the same bits: on every path, at every thread count, and after a restore.
#include "rig.h"

#include <stdlib.h>

static uint64_t stir_and_hash(Rig *rig, uint64_t seed, int ticks) {
    uint64_t digest = 0;
    bool meddles = seed % 2;
    for (int tick = 0; tick < ticks; tick++) {
        if (meddles) {
            rig_meddle(rig, &seed);
        }
        rig_stir(rig, &seed);
        rig->input.teleported = tick % 17 == 16;
        rig_run(rig, 1);
        digest = scrim_cloth_hash(rig->cloth, digest);
    }
    return digest;
}

static uint64_t play_on(ScrimIsa isa, uint64_t seed) {
    require(setenv("SCRIM_ISA", scrim_isa_name(isa), 1) == 0);
    Rig *rig = rig_create_random(&seed);
    rig_complicate(rig, &seed);
    rig_start(rig, 0.1f);
    require(unsetenv("SCRIM_ISA") == 0);
    assert_int_equal(scrim_cloth_isa(rig->cloth), isa);
    uint64_t digest = stir_and_hash(rig, seed, 40);
    rig_destroy(rig);
    return digest;
}

TEST(every_instruction_set_gives_the_bits_of_the_scalar_path) {
    if (!scrim_isa_available(SCRIM_ISA_AVX2)) {
        skip();
    }
    for (uint64_t seed = 0; seed < 60; seed++) {
        assert_int_equal(play_on(SCRIM_ISA_AVX2, seed), play_on(SCRIM_ISA_SCALAR, seed));
    }
}

/// It is large enough to be shared out, and its strands do not fill the last bundle.
static uint64_t play_large(ScrimLinks links, int thread_count) {
    ScrimError error;
    Rig *rig = rig_create();
    rig->jobs = scrim_jobs_create(thread_count, &error);
    require(rig->jobs);
    rig_add_skirt(rig, 125, 32, 0.18f);
    rig->shape.links = links;
    rig->input.material.lift = EVEN(3);
    rig_add_wind(rig, scrim_vec3(3, 0, 0), 0.5f);
    rig_add_collider(rig, sphere_shape(0.2f), scrim_vec3(-0.1f, -0.4f, 0));
    rig_start(rig, 0);
    uint64_t digest = stir_and_hash(rig, 1, 20);
    scrim_jobs_destroy(rig->jobs);
    rig_destroy(rig);
    return digest;
}

TEST(the_thread_count_changes_nothing) {
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_RING; links += 2) {
        uint64_t alone = play_large(links, 1);
        assert_int_equal(play_large(links, 2), alone);
        assert_int_equal(play_large(links, 7), alone);
    }
}

/// Takes the cloth through a different material, scale and surroundings, and puts the rig back.
static void wander(Rig *rig) {
    static Rig kept;
    kept = *rig;
    rig->input.substeps = 2;
    rig->input.material.density = EVEN(1);
    rig->input.material.stretch = rig->input.material.backstop = EVEN(0.5f);
    rig->input.place.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(1, 2, 1));
    rig->input.wind_count = 0;
    rig_add_collider(rig, sphere_shape(0.1f), scrim_vec3(0.1f, -0.2f, 0));
    stir_and_hash(rig, 5, 5);
    *rig = kept;
}

TEST(a_restored_cloth_goes_on_as_it_did) {
    static Rig then;
    for (uint64_t seed = 100; seed < 130; seed++) {
        uint64_t random = seed;
        Rig *rig = rig_create_random(&random);
        rig_complicate(rig, &random);
        rig_start(rig, 0);
        stir_and_hash(rig, seed, 12);
        char *block = malloc(scrim_cloth_snapshot_size(rig->cloth) + 1);
        require(block);
        scrim_cloth_save(rig->cloth, block + 1);
        then = *rig;
        uint64_t state = scrim_cloth_hash(rig->cloth, 0), future = stir_and_hash(rig, seed, 12);
        wander(rig);
        assert_int_not_equal(scrim_cloth_hash(rig->cloth, 0), state);
        *rig = then;
        scrim_cloth_restore(rig->cloth, block + 1);
        assert_int_equal(scrim_cloth_hash(rig->cloth, 0), state);
        assert_int_equal(stir_and_hash(rig, seed, 12), future);
        free(block);
        rig_destroy(rig);
    }
}

TEST(a_start_forgets_the_past) {
    for (uint64_t seed = 200; seed < 220; seed++) {
        uint64_t first = seed, second = seed;
        Rig *fresh = rig_create_random(&first), *used = rig_create_random(&second);
        rig_complicate(fresh, &first);
        rig_complicate(used, &second);
        rig_start(used, 0);
        wander(used);
        rig_start(used, 0.1f);
        rig_start(fresh, 0.1f);
        assert_int_equal(stir_and_hash(used, seed, 10), stir_and_hash(fresh, seed, 10));
        rig_destroy(fresh);
        rig_destroy(used);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_bits_of_the_scalar_path),
        cmocka_unit_test(the_thread_count_changes_nothing),
        cmocka_unit_test(a_restored_cloth_goes_on_as_it_did),
        cmocka_unit_test(a_start_forgets_the_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "sitter.h"

#include <stdlib.h>
#include <string.h>

/// The way from the base of the neck, along the axes of the dummy as it stands, in its own size.
static ScrimVec3 from_neck(const Sitter *sitter, ScrimVec3 point) {
    const Dummy *dummy = sitter->dummy;
    ScrimVec3 neck = dummy->pose->globals[dummy->humanoid.nodes[SCRIM_BONE_NECK]].origin;
    return scrim_quat_rotate(scrim_quat_inverse(dummy->model.nodes[0].rest.rotation),
                             scrim_vec3_scale(scrim_vec3_subtract(point, neck), 1 / sitter->size));
}

TEST(a_chain_goes_from_behind_any_neck_down_to_the_chest_and_lies_on_the_skin) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        ScrimError error;
        Sitter sitter = sitter_create(seed);
        Dummy *dummy = sitter.dummy;
        // It lies on the fitted torso where there is one, and else on the skin itself.
        if (seed % 3 == 0) {
            const ScrimBody *body =
                scrim_body_fit(&dummy->model, &dummy->humanoid, &dummy->model.arena, &error);
            require(body && body->torso);
            sitter.body = *body;
        }
        require(sitter_wear(&sitter, &SCRIM_NECKLACE, (ScrimMeasures){0}, &error));
        check_garment_is_sound(sitter.garment);
        const ScrimClothShape *shape = &sitter.garment->shape;
        ScrimVec3 left = from_neck(&sitter, sitter_point(&sitter, 0, 0));
        ScrimVec3 right = from_neck(&sitter, sitter_point(&sitter, 0, -1));
        ScrimVec3 pendant = from_neck(&sitter, sitter_point(&sitter, 1, -1));
        assert_true(shape->pinned_tips[0] && !shape->pinned_tips[1]);
        assert_true(left.x > 0.03f && left.z < 0);
        assert_vec3_near(right, scrim_vec3(-left.x, left.y, left.z), 0.003);
        assert_true(fabsf(pendant.x) < 0.002f && pendant.y < left.y - 0.1f && pendant.z > 0.06f);
        for (int i = 0; i < shape->point_counts[0] + 2; i++) {
            ScrimVec3 point = scrim_affine_apply(sitter.cloth, shape->points[i]);
            assert_false(sitter_holds(&sitter, point));
            // The dummy's vertices are up to 4 cm apart.
            assert_at_most(dummy_skin_distance(sitter.dummy, point), 0.028 * sitter.size);
        }
        dummy_destroy(sitter.dummy);
    }
}

TEST(a_longer_chain_hangs_lower_by_half_of_what_is_added) {
    Sitter shorter = sitter_in(0, &SCRIM_NECKLACE, (ScrimMeasures){.length = 0.6});
    Sitter longer = sitter_in(0, &SCRIM_NECKLACE, (ScrimMeasures){.length = 0.9});
    assert_near(sitter_strand_length(&longer, 0) - sitter_strand_length(&shorter, 0), 0.3, 0.01);
    assert_near(sitter_point(&shorter, 1, 0).y - sitter_point(&longer, 1, 0).y, 0.15, 0.025);
    // What is left of the length goes behind the neck, on a third of a circle.
    float radius =
        scrim_vec3_length(scrim_vec3_multiply(sitter_point(&longer, 0, 0), scrim_vec3(1, 0, 1)));
    assert_near(0.9 - sitter_strand_length(&longer, 0), 2 * SCRIM_PI * radius / 3, 0.025);
    dummy_destroy(shorter.dummy);
    dummy_destroy(longer.dummy);
}

TEST(a_length_that_cannot_go_round_the_neck_is_refused_with_those_that_can) {
    ScrimError error;
    Sitter sitter = sitter_create(0);
    assert_false(sitter_wear(&sitter, &SCRIM_NECKLACE, (ScrimMeasures){.length = 0.1}, &error));
    assert_int_equal(error.code, SCRIM_ERROR_VALUE);
    const char *range = strstr(error.message, "a length from ");
    require(range);
    char *end;
    double least = strtod(range + strlen("a length from "), &end), most = strtod(end + 3, NULL);
    assert_true(sitter_wear(&sitter, &SCRIM_NECKLACE, (ScrimMeasures){.length = least}, &error));
    assert_true(sitter_wear(&sitter, &SCRIM_NECKLACE, (ScrimMeasures){.length = most}, &error));
    assert_false(
        sitter_wear(&sitter, &SCRIM_NECKLACE, (ScrimMeasures){.length = 1.05 * most}, &error));
    dummy_destroy(sitter.dummy);
}

static bool cut_necklace(void *context, ScrimError *error) {
    const Dummy *dummy = context;
    ScrimArena arena = {0};
    ScrimFitting fitting = {
        .model = &dummy->model, .humanoid = &dummy->humanoid, .body = &(ScrimBody){0}};
    bool is_cut = SCRIM_NECKLACE.cut(&fitting, &arena, error);
    scrim_arena_free(&arena);
    return is_cut;
}

TEST(running_out_of_memory_is_an_error) {
    Dummy *dummy = dummy_create((DummyStyle){0});
    fail_each_allocation(cut_necklace, dummy);
    dummy_destroy(dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_goes_from_behind_any_neck_down_to_the_chest_and_lies_on_the_skin),
        cmocka_unit_test(a_longer_chain_hangs_lower_by_half_of_what_is_added),
        cmocka_unit_test(a_length_that_cannot_go_round_the_neck_is_refused_with_those_that_can),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

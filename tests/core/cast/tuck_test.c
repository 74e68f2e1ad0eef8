#include "wearer.h"

enum { JOINTS = 48 * 16, SPOKES = 90 };

/// How far from the upright axis a level ray last meets the skinned mesh, or 0.
static float exit_of(const ScrimMesh *mesh, const ScrimVec3 *points, ScrimVec3 from,
                     ScrimVec3 way) {
    float furthest = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        ScrimVec3 a = points[at[0]];
        ScrimBasis axes = {scrim_vec3_subtract(points[at[1]], a),
                           scrim_vec3_subtract(points[at[2]], a), scrim_vec3_scale(way, -1)};
        if (fabsf(a.y - from.y) < 0.05f && fabsf(scrim_basis_determinant(axes)) > 1e-9f) {
            ScrimVec3 hit =
                scrim_basis_apply(scrim_basis_inverse(axes), scrim_vec3_subtract(from, a));
            bool is_inside = hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1;
            furthest = is_inside ? scrim_max(furthest, hit.z) : furthest;
        }
    }
    return furthest;
}

/// Of rays at three heights above the hem, those that meet the petticoat outside the skirt.
static int count_showing(const ScrimGarment *inner, const ScrimAffine *joints,
                         const ScrimGarment *outer) {
    ScrimVec3 *points = scrim_allocate(inner->mesh->vertex_count, sizeof *points);
    require(points);
    for (int i = 0; i < inner->mesh->vertex_count * SCRIM_MAX_INFLUENCES; i++) {
        int vertex = i / SCRIM_MAX_INFLUENCES, slot = i % SCRIM_MAX_INFLUENCES;
        const ScrimInfluences *influences = &inner->mesh->influences[vertex];
        ScrimVec3 moved =
            scrim_affine_apply(joints[influences->joints[slot]], inner->mesh->positions[vertex]);
        points[vertex] = scrim_vec3_add_scaled(points[vertex], moved, influences->weights[slot]);
    }
    int count = 0;
    for (int ray = 0; ray < SPOKES; ray++) {
        double turn = 2 * SCRIM_PI * ray / SPOKES;
        ScrimVec3 way = {(float)scrim_sin(turn), 0, (float)scrim_cos(turn)};
        ScrimVec3 from = {0, outer->shape.points[8 + ray % 3 * 2].y, 0};
        count += exit_of(inner->mesh, points, from, way) >
                 exit_of(outer->mesh, outer->mesh->positions, from, way);
    }
    scrim_free(points);
    return count;
}

/// Moves each point of a garment out from the axis, by a distance within a range.
static void swell(const ScrimGarment *garment, float least, float most, ScrimAffine *joints) {
    uint64_t seed = 1;
    for (int joint = 0; joint < JOINTS; joint++) {
        ScrimVec3 point = garment->shape.points[joint];
        ScrimVec3 out = scrim_vec3_normalize(scrim_vec3(point.x, 0, point.z), point);
        joints[joint] = (ScrimAffine){SCRIM_BASIS_IDENTITY,
                                      scrim_vec3_scale(out, random_between(&seed, least, most))};
    }
}

TEST(a_layer_sinks_only_where_it_would_show_through_the_next) {
    Wearer skirt = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    Wearer petticoat = wearer_dress((DummyStyle){0}, &SCRIM_PETTICOAT);
    const ScrimGarment *outer = skirt.garment, *inner = petticoat.garment;
    require(skirt.strands * skirt.points == JOINTS);
    static ScrimAffine still[JOINTS], joints[JOINTS], before[JOINTS];
    swell(outer, 0, 0, still);
    swell(inner, 0.02f, 0.06f, joints);
    assert_at_least(count_showing(inner, joints, outer), SPOKES / 4.0);
    scrim_garment_tuck(inner, joints, outer, still, (ScrimVec3){0});
    assert_int_equal(count_showing(inner, joints, outer), 0);

    swell(inner, -0.06f, -0.06f, joints);
    swell(inner, -0.06f, -0.06f, before);
    scrim_garment_tuck(inner, joints, outer, still, (ScrimVec3){0});
    for (int joint = 0; joint < JOINTS; joint++) {
        assert_near(scrim_vec3_distance(joints[joint].origin, before[joint].origin), 0, 1e-3);
    }
    wearer_destroy(&skirt);
    wearer_destroy(&petticoat);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_sinks_only_where_it_would_show_through_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

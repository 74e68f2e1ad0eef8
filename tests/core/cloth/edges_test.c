// The depth of segments and links in colliders, against a walk along each of them.
#include "rig.h"

#include <scrim/cloth/edges.h>

static const float RADIUS = 0.005f;

static float edge_penetration(const Rig *rig) {
    return scrim_cloth_edge_penetration(rig->cloth, scrim_cloth_measure(rig->cloth).penetration);
}

static float walked_depth(const ScrimClothCollider *solid, ScrimVec3 from, ScrimVec3 to) {
    enum { STEPS = 2000 };
    float deepest = 0;
    for (int step = 0; step <= STEPS; step++) {
        ScrimVec3 arm = scrim_vec3_subtract(scrim_vec3_lerp(from, to, (float)step / STEPS),
                                            scrim_vec3_from_double3(solid->position));
        ScrimVec3 own = scrim_quat_rotate(scrim_quat_inverse(solid->rotation), arm);
        deepest = scrim_max(deepest, RADIUS - scrim_shape_distance(&solid->shape, own));
    }
    return deepest;
}

/// Of a sheet whose pins are clear of the solid.
static float walked_penetration(const Rig *rig, const ScrimClothCollider *solid) {
    float deepest = 0;
    for (int strand = 0; strand < rig->shape.strand_count; strand++) {
        for (int row = 1; row < rig->counts[strand]; row++) {
            ScrimVec3 point = rig_point(rig, strand, row);
            ScrimVec3 beside = rig_point(rig, strand > 0 ? strand - 1 : 0, row);
            deepest =
                scrim_max(deepest, walked_depth(solid, rig_point(rig, strand, row - 1), point));
            deepest = scrim_max(deepest, walked_depth(solid, beside, point));
        }
    }
    return deepest;
}

/// Its cells are 20 cm wide.
static Rig *create_net(void) {
    Rig *rig = rig_create();
    for (int strand = 0; strand < 3; strand++) {
        rig_add_line(rig, scrim_vec3(0.2f * (float)(strand - 1), 0, 0), scrim_vec3(0, -0.2f, 0), 4);
    }
    rig->shape.links = SCRIM_LINKS_SHEET;
    rig->input.material.radius = EVEN(RADIUS);
    return rig;
}

static float between(uint64_t *seed, float low, float high) {
    return scrim_lerp(low, high, (float)scrim_random_next(seed));
}

static ScrimClothCollider *add_any_solid(Rig *rig, int kind, uint64_t *seed) {
    float sizes[3], turn[4];
    for (int index = 0; index < 4; index++) {
        sizes[index % 3] = between(seed, 0.02f, 0.12f);
        turn[index] = between(seed, -1, 1);
    }
    const ScrimShape shapes[] = {
        sphere_shape(sizes[0] / 2),
        capsule_shape(scrim_vec3(-sizes[1], 0, 0), scrim_vec3(sizes[1], 0, 0), sizes[0] / 4),
        box_shape(sizes[0], sizes[1], sizes[2])};
    ScrimClothCollider *solid = rig_add_collider(rig, shapes[kind], scrim_vec3(0, 0, 0));
    solid->position.x = between(seed, -0.2f, 0.2f);
    solid->position.y = between(seed, -0.6f, -0.16f);
    solid->position.z = between(seed, -0.03f, 0.03f);
    solid->rotation = scrim_quat_normalize((ScrimQuat){turn[0], turn[1], turn[2], turn[3]});
    return solid;
}

TEST(it_is_the_deepest_place_on_any_edge_in_a_solid) {
    int unseen_by_points = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        uint64_t random = seed;
        Rig *rig = create_net();
        const ScrimClothCollider *solid = add_any_solid(rig, (int)(seed % 3), &random);
        rig_start(rig, 0);
        assert_near(edge_penetration(rig), walked_penetration(rig, solid), 1e-4);
        unseen_by_points +=
            edge_penetration(rig) > scrim_cloth_measure(rig->cloth).penetration + 0.005f;
        rig_destroy(rig);
    }
    assert_at_least(unseen_by_points, 50);
}

/// Makes a box's triangles the collider, at half size in a place that doubles them.
static ScrimClothSurface *cover_box(ScrimClothCollider *box, ScrimArena *arena) {
    ScrimError error;
    ScrimVec3 corners[8];
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 signs = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        corners[corner] = scrim_vec3_multiply(scrim_vec3_scale(box->shape.size, 0.25f), signs);
    }
    const ScrimGeometry *hull = scrim_geometry_hull(corners, 8, arena, &error);
    ScrimClothSurface *surface = hull ? scrim_cloth_surface_create(hull, NULL, &error) : NULL;
    require(surface);
    ScrimPlace place = {scrim_basis_make(box->rotation, scrim_vec3(2, 2, 2)), box->position};
    scrim_cloth_surface_pose(surface, &(ScrimSurfacePose){place, NULL, true});
    box->surface = surface;
    return surface;
}

TEST(it_is_the_same_in_a_mesh_to_within_its_steps) {
    int grazes = 0, cuts = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        uint64_t random = seed;
        ScrimArena arena = {0};
        Rig *rig = create_net();
        ScrimClothCollider *box = add_any_solid(rig, 2, &random);
        ScrimClothSurface *surface = cover_box(box, &arena);
        rig_start(rig, 0);
        float wanted = walked_penetration(rig, box);
        assert_near(edge_penetration(rig), wanted, wanted > RADIUS ? 0.002 : 1e-4);
        grazes += wanted > 0 && wanted < RADIUS;
        cuts += wanted > RADIUS && scrim_cloth_measure(rig->cloth).penetration == 0;
        rig_destroy(rig);
        scrim_cloth_surface_destroy(surface);
        scrim_arena_free(&arena);
    }
    assert_at_least(grazes, 5);
    assert_at_least(cuts, 30);
}

TEST(a_pin_may_be_inside_a_collider) {
    for (int variant = 0; variant < 4; variant++) {
        bool is_mesh = variant & 1, holds_pin = variant & 2;
        ScrimArena arena = {0};
        Rig *rig = create_net();
        ScrimClothCollider *box = rig_add_collider(rig, box_shape(0.1f, 0.1f, 0.1f),
                                                   scrim_vec3(0, holds_pin ? 0 : -0.1f, 0));
        ScrimClothSurface *surface = is_mesh ? cover_box(box, &arena) : NULL;
        rig_start(rig, 0);
        assert_near(edge_penetration(rig), holds_pin ? 0 : 0.05 + RADIUS, 1e-4);
        rig_destroy(rig);
        scrim_cloth_surface_destroy(surface);
        scrim_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_deepest_place_on_any_edge_in_a_solid),
        cmocka_unit_test(it_is_the_same_in_a_mesh_to_within_its_steps),
        cmocka_unit_test(a_pin_may_be_inside_a_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

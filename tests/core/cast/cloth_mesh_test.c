#include "dummy.h"

enum { MAX_STRANDS = 16, MAX_POINTS = 256 };

static const float SPACING = 0.1f;

typedef struct Sample {
    int counts[MAX_STRANDS];
    ScrimVec3 points[MAX_POINTS];
    int point_count;
    ScrimClothShape shape;
    ScrimArena arena;
    bool has_rings;
} Sample;

/// Strands that hang from a line along X or, for a ring, from a circle of radius `ring`, whose sign
/// says which way round. `taper` takes that many points off each further strand.
static void lay_out(Sample *sample, ScrimLinks links, int strands, int points, int taper,
                    float ring) {
    *sample = (Sample){.shape = {.strand_count = strands,
                                 .point_counts = sample->counts,
                                 .points = sample->points,
                                 .links = links}};
    for (int strand = 0; strand < strands; strand++) {
        sample->counts[strand] = points - taper * strand;
        float angle = 2 * (float)SCRIM_PI * (float)strand / (float)strands;
        ScrimVec3 pin = ring ? scrim_vec3(ring * cosf(angle), 0, fabsf(ring) * sinf(angle))
                             : scrim_vec3(SPACING * (float)strand, 0, 0);
        for (int i = 0; i < sample->counts[strand]; i++) {
            sample->points[sample->point_count++] = scrim_vec3(pin.x, -SPACING * (float)i, pin.z);
        }
    }
}

static ScrimVec3 face_of(const ScrimVec3 *positions, const uint32_t *corners) {
    return scrim_vec3_cross(scrim_vec3_subtract(positions[corners[1]], positions[corners[0]]),
                            scrim_vec3_subtract(positions[corners[2]], positions[corners[0]]));
}

/// Makes the mesh, and checks what a renderer takes on trust.
static const ScrimMesh *mesh_of(Sample *sample, ScrimTaper radius) {
    ScrimError error;
    const ScrimMesh *mesh = (sample->has_rings ? scrim_cloth_mesh_of_rings : scrim_cloth_mesh)(
        &sample->shape, radius, &sample->arena, &error);
    require(mesh && mesh->index_count > 0);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const ScrimInfluences *influences = &mesh->influences[i];
        float total = 0;
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            assert_in_range(influences->joints[slot], 0, sample->point_count - 1);
            assert_at_most(influences->weights[slot], slot ? influences->weights[slot - 1] : 1);
            assert_at_least(influences->weights[slot], 0);
            total += influences->weights[slot];
        }
        assert_near(total, 1, 1e-5);
        assert_near(scrim_vec3_length(mesh->normals[i]), 1, 1e-4);
        assert_near(mesh->uvs[0][i].x, 0.5, 0.5);
        assert_near(mesh->uvs[0][i].y, 0.5, 0.5);
        assert_at_least(mesh->positions[i].y, mesh->bounds.low.y);
    }
    for (int i = 0; i < mesh->index_count; i++) {
        assert_in_range(mesh->indices[i], 0, mesh->vertex_count - 1);
        ScrimVec3 face = face_of(mesh->positions, mesh->indices + i - i % 3);
        assert_at_least(scrim_vec3_dot(face, mesh->normals[mesh->indices[i]]), -1e-9);
    }
    return mesh;
}

static ScrimVec3 skin(const ScrimMesh *mesh, int vertex, const ScrimAffine *matrices) {
    const ScrimInfluences *influences = &mesh->influences[vertex];
    ScrimVec3 sum = {0};
    for (int i = 0; i < SCRIM_MAX_INFLUENCES; i++) {
        ScrimVec3 moved =
            scrim_affine_apply(matrices[influences->joints[i]], mesh->positions[vertex]);
        sum = scrim_vec3_add_scaled(sum, moved, influences->weights[i]);
    }
    return sum;
}

static float area_of(const ScrimMesh *mesh) {
    float area = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
        area += scrim_vec3_length(face_of(mesh->positions, mesh->indices + i)) / 2;
    }
    return area;
}

/// Turns about `pivot`, and puts that at `place`.
static ScrimAffine turned(ScrimVec3 axis, float angle, ScrimVec3 pivot, ScrimVec3 place) {
    ScrimBasis basis = scrim_basis_make(scrim_quat_from_axis(axis, angle), scrim_vec3(1, 1, 1));
    return (ScrimAffine){basis, scrim_vec3_subtract(place, scrim_basis_apply(basis, pivot))};
}

TEST(a_sheet_covers_its_strands_and_faces_its_normal) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Sample sample;
        lay_out(&sample, SCRIM_LINKS_SHEET, 5, 9, 0, 0);
        sample.shape.normal.z = (float)sign;
        const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0});
        assert_near(area_of(mesh), 0.4 * 0.8, 1e-4);
        assert_at_least(mesh->vertex_count, 4 * sample.point_count);
        for (int i = 0; i < mesh->vertex_count; i++) {
            assert_vec3_near(mesh->normals[i], sample.shape.normal, 1e-4);
            assert_near(mesh->uvs[0][i].x, mesh->positions[i].x / 0.4, 1e-4);
            assert_near(mesh->uvs[0][i].y, -mesh->positions[i].y / 0.8, 1e-4);
        }
        scrim_arena_free(&sample.arena);
    }
}

TEST(strands_of_unequal_length_give_a_straight_hem) {
    Sample sample;
    lay_out(&sample, SCRIM_LINKS_SHEET, 4, 11, 3, 0);
    const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0});
    assert_near(area_of(mesh), 0.3 * (1 + 0.1) / 2, 1e-4);
    for (int i = 0; i < mesh->vertex_count; i++) {
        assert_at_least(mesh->positions[i].y, -1 + 3 * mesh->positions[i].x - 1e-4);
    }
    scrim_arena_free(&sample.arena);
}

TEST(a_ring_is_round_and_closed_and_faces_outward) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Sample sample;
        lay_out(&sample, SCRIM_LINKS_RING, 8, 6, 0, (float)sign * 0.2f);
        const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0});
        assert_near(area_of(mesh) / (2 * SCRIM_PI * 0.2 * 0.5), 1, 0.01);
        for (int i = 0; i < mesh->vertex_count; i++) {
            // Halfway between two strands, a flat facet would be 8% short.
            ScrimVec3 out = scrim_vec3_multiply(mesh->positions[i], scrim_vec3(5, 0, 5));
            assert_near(scrim_vec3_length(out), 1, 0.01);
            assert_vec3_near(mesh->normals[i], out, 0.05);
        }
        scrim_arena_free(&sample.arena);
    }
}

TEST(a_sheet_that_is_rolled_up_has_no_facets) {
    const float radius = 0.25f;
    Sample sample;
    lay_out(&sample, SCRIM_LINKS_SHEET, 8, 8, 0, 0);
    const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0});
    // On a slant, so that the weights are tried in both directions at once.
    ScrimVec3 axis = {0.6f, 0.8f, 0};
    ScrimVec3 across = {0.8f, -0.6f, 0};
    ScrimAffine matrices[MAX_POINTS];
    for (int i = 0; i < sample.point_count; i++) {
        ScrimVec3 point = sample.points[i];
        float angle = scrim_vec3_dot(point, across) / radius;
        ScrimVec3 place = scrim_vec3_add_scaled(scrim_vec3_scale(axis, scrim_vec3_dot(point, axis)),
                                                across, radius * sinf(angle));
        place.z = radius * cosf(angle);
        matrices[i] = turned(axis, angle, point, place);
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        ScrimVec3 rest = mesh->positions[i];
        float distance = scrim_vec3_length(scrim_vec3_cross(skin(mesh, i, matrices), axis));
        assert_near(distance, radius, 0.008);
        if (rest.x > 0.05f && rest.x < 0.65f && rest.y < -0.05f && rest.y > -0.65f) {
            // Facets would swing by spacing^2 / (8 radius), which is 5 mm.
            assert_near(distance, radius + 0.005, 0.0003);
        }
    }
    scrim_arena_free(&sample.arena);
}

TEST(the_top_edge_stays_with_the_pins) {
    Sample sample;
    lay_out(&sample, SCRIM_LINKS_SHEET, 4, 5, 0, 0);
    const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0});
    ScrimAffine matrices[MAX_POINTS];
    for (int i = 0; i < sample.point_count; i++) {
        matrices[i] = (ScrimAffine){SCRIM_BASIS_IDENTITY, {0, 0, i % 5 ? 1 : 0}};
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        float depth = -mesh->positions[i].y;
        if (depth == 0 || depth > 1.5f * SPACING) {
            assert_near(skin(mesh, i, matrices).z, depth > 0, 1e-6);
        }
    }
    scrim_arena_free(&sample.arena);
}

TEST(loose_strands_are_closed_tapering_tubes) {
    Sample sample;
    lay_out(&sample, SCRIM_LINKS_NONE, 3, 11, 0, 0);
    const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0.02f, 0.01f});
    // Only on a closed surface do the faces' areas cancel, and then they give its volume.
    ScrimVec3 sum = {0};
    float volume = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
        ScrimVec3 face = face_of(mesh->positions, mesh->indices + i);
        sum = scrim_vec3_add(sum, face);
        volume += scrim_vec3_dot(face, mesh->positions[mesh->indices[i]]) / 6;
    }
    assert_at_most(scrim_vec3_length(sum), 1e-6);
    double cone = SCRIM_PI / 3 * (0.02 * 0.02 + 0.02 * 0.01 + 0.01 * 0.01);
    assert_near(volume / (3 * cone), 0.95, 0.05);
    scrim_arena_free(&sample.arena);
}

TEST(a_chain_is_rings_that_hook_into_each_other_at_right_angles) {
    Sample sample;
    lay_out(&sample, SCRIM_LINKS_NONE, 1, 4, 0, 0);
    sample.has_rings = true;
    const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0.01f, 0.01f});
    // Rings 2 cm apart, on 30 cm of strand.
    const int rings = 15;
    int each = mesh->vertex_count / rings;
    ScrimBounds last = scrim_bounds_empty();
    for (int ring = 0; ring < rings; ring++) {
        ScrimBounds bounds = scrim_bounds_empty();
        for (int i = 0; i < each; i++) {
            bounds = scrim_bounds_include(bounds, mesh->positions[ring * each + i]);
        }
        ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
        assert_near(scrim_bounds_centre(bounds).y, -0.02 * (ring + 0.5), 1e-4);
        assert_near(scrim_max(size.x, size.z), 0.02, 0.002);
        assert_at_most(scrim_min(size.x, size.z), 0.006);
        if (ring > 0) {
            assert_near(bounds.high.y - last.low.y, 0.012, 0.001);
            assert_at_least(fabsf(size.x - (last.high.x - last.low.x)), 0.01);
        }
        last = bounds;
    }
    scrim_arena_free(&sample.arena);
}

TEST(a_twisted_tube_keeps_its_girth) {
    Sample sample;
    lay_out(&sample, SCRIM_LINKS_SHEET, 1, 12, 0, 0);
    const ScrimMesh *mesh = mesh_of(&sample, (ScrimTaper){0.01f, 0.01f});
    ScrimAffine matrices[MAX_POINTS];
    for (int i = 0; i < sample.point_count; i++) {
        matrices[i] = turned(scrim_vec3(0, 1, 0), (float)i, sample.points[i], sample.points[i]);
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        ScrimVec3 point = skin(mesh, i, matrices);
        if (point.y < -0.06f && point.y > -1.04f) {
            assert_near(hypotf(point.x, point.z), 0.0088, 0.0002);
        }
    }
    scrim_arena_free(&sample.arena);
}

TEST(any_tangle_of_points_gives_a_finite_mesh) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 60; trial++) {
        Sample sample;
        lay_out(&sample, (ScrimLinks)(trial % 3), 1 + trial % 5, 2 + trial % 4, 0, 0);
        for (int i = 0; i < sample.point_count; i++) {
            // On a coarse grid, many points coincide and many strands double back.
            sample.points[i] = scrim_vec3(0, floorf(random_between(&seed, 0, 2)),
                                          floorf(random_between(&seed, 0, 2)));
        }
        ScrimError error;
        const ScrimMesh *mesh =
            scrim_cloth_mesh(&sample.shape, (ScrimTaper){0}, &sample.arena, &error);
        require(mesh);
        for (int i = 0; i < mesh->vertex_count; i++) {
            assert_at_most(scrim_vec3_length(mesh->positions[i]), 3);
            assert_near(scrim_vec3_length(mesh->normals[i]), 1, 1e-3);
            assert_near(mesh->uvs[0][i].y, 0.5, 0.5);
        }
        scrim_arena_free(&sample.arena);
    }
}

static bool make_mesh(void *context, ScrimError *error) {
    ScrimArena arena = {0};
    bool made = scrim_cloth_mesh(context, (ScrimTaper){0}, &arena, error) &&
                scrim_cloth_mesh_of_rings(context, (ScrimTaper){0}, &arena, error);
    scrim_arena_free(&arena);
    return made;
}

TEST(running_out_of_memory_is_an_error) {
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_SHEET; links++) {
        Sample sample;
        lay_out(&sample, (ScrimLinks)links, 3, 6, 0, 0);
        fail_each_allocation(make_mesh, &sample.shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_covers_its_strands_and_faces_its_normal),
        cmocka_unit_test(strands_of_unequal_length_give_a_straight_hem),
        cmocka_unit_test(a_ring_is_round_and_closed_and_faces_outward),
        cmocka_unit_test(a_sheet_that_is_rolled_up_has_no_facets),
        cmocka_unit_test(the_top_edge_stays_with_the_pins),
        cmocka_unit_test(loose_strands_are_closed_tapering_tubes),
        cmocka_unit_test(a_chain_is_rings_that_hook_into_each_other_at_right_angles),
        cmocka_unit_test(a_twisted_tube_keeps_its_girth),
        cmocka_unit_test(any_tangle_of_points_gives_a_finite_mesh),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

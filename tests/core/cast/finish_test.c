// The meshes of sewn garments.
#include "wearer.h"

static const ScrimPattern *const PATTERNS[] = {&SCRIM_CAPE, &SCRIM_SKIRT, &SCRIM_PETTICOAT,
                                               &SCRIM_SCARF};

static void check_vertices(const ScrimMesh *mesh, int joint_count) {
    for (int i = 0; i < mesh->vertex_count; i++) {
        float total = 0;
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            total += mesh->influences[i].weights[slot];
            assert_true(mesh->influences[i].joints[slot] < joint_count);
        }
        assert_near(total, 1, 1e-5);
        assert_near(scrim_vec3_length(mesh->normals[i]), 1, 1e-4);
        assert_near(mesh->uvs[0][i].x, 0.5, 0.5);
        assert_near(mesh->uvs[0][i].y, 0.5, 0.5);
    }
}

/// The share of its area whose normals point out of the front of its triangles.
static float share_facing_front(const ScrimMesh *mesh) {
    float area = 0, agreeing = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        ScrimVec3 corner = mesh->positions[at[0]];
        ScrimVec3 front = scrim_vec3_cross(scrim_vec3_subtract(mesh->positions[at[1]], corner),
                                           scrim_vec3_subtract(mesh->positions[at[2]], corner));
        ScrimVec3 normal = scrim_vec3_add(
            mesh->normals[at[0]], scrim_vec3_add(mesh->normals[at[1]], mesh->normals[at[2]]));
        float size = scrim_vec3_length(front);
        area += size;
        agreeing +=
            scrim_vec3_dot(front, normal) > 0.7f * size * scrim_vec3_length(normal) ? size : 0;
    }
    return agreeing / area;
}

/// By the divergence theorem. Negative if it is inside out.
static float volume_of(const ScrimMesh *mesh) {
    double volume = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        volume += scrim_basis_determinant(
            (ScrimBasis){mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]]});
    }
    return (float)volume / 6;
}

TEST(every_mesh_is_skinned_and_mapped_and_its_normals_follow_its_wrinkles) {
    for (int i = 0; i < SCRIM_COUNT(PATTERNS); i++) {
        Wearer wearer = wearer_dress((DummyStyle){0}, PATTERNS[i]);
        const ScrimGarment *garment = wearer.garment;
        const ScrimMesh *meshes[] = {garment->mesh, garment->border, garment->trim};
        require(garment->mesh && garment->border);
        for (int mesh = 0; mesh < 3 && meshes[mesh]; mesh++) {
            check_vertices(meshes[mesh],
                           mesh < 2 ? wearer.strands * wearer.points : garment->trim_joint_count);
            assert_at_least(share_facing_front(meshes[mesh]), 0.93);
        }
        wearer_destroy(&wearer);
    }
}

TEST(a_skirt_faces_outward_and_is_mapped_from_waist_to_hem_with_no_gap_at_its_seam) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    const ScrimMesh *mesh = wearer.garment->mesh;
    int rows = 0;
    while (mesh->uvs[0][rows].x == 0) {
        rows++;
    }
    for (int row = 0, last = mesh->vertex_count - rows; row < rows; row++) {
        assert_near(mesh->uvs[0][last + row].x, 1, 0);
        assert_vec3_near(mesh->positions[last + row], mesh->positions[row], 1e-6);
        assert_at_least(mesh->normals[row].z, 0.2);
        float down = scrim_vec3_distance(mesh->positions[row], mesh->positions[0]);
        assert_near(mesh->uvs[0][row].y, down / wearer_length(&wearer, 0), 0.03);
    }
    wearer_destroy(&wearer);
}

TEST(a_skirts_hem_has_thickness) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SKIRT);
    // Its two tapes are 4 cm wide in all, and about 3 mm thick.
    float section = volume_of(wearer.garment->border) / wearer_width(&wearer, wearer.points - 1);
    assert_near(section / 0.04, 0.003, 0.0007);
    wearer_destroy(&wearer);
}

TEST(no_triangle_spans_the_slit_of_a_scarf) {
    Wearer wearer = wearer_dress((DummyStyle){0}, &SCRIM_SCARF);
    const ScrimMesh *mesh = wearer.garment->mesh;
    int half = wearer.strands * wearer.points / 2;
    for (int i = 0; i < mesh->index_count; i++) {
        const ScrimInfluences *first = &mesh->influences[mesh->indices[i - i % 3]];
        const ScrimInfluences *own = &mesh->influences[mesh->indices[i]];
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES && own->weights[slot] > 0; slot++) {
            assert_int_equal(own->joints[slot] / half, first->joints[0] / half);
        }
    }
    wearer_destroy(&wearer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mesh_is_skinned_and_mapped_and_its_normals_follow_its_wrinkles),
        cmocka_unit_test(
            a_skirt_faces_outward_and_is_mapped_from_waist_to_hem_with_no_gap_at_its_seam),
        cmocka_unit_test(a_skirts_hem_has_thickness),
        cmocka_unit_test(no_triangle_spans_the_slit_of_a_scarf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "document.h"

typedef struct Measures {
    double area, volume;
} Measures;

/// Also checks that each triangle faces as its normals do, and that its tangents follow its
/// texture.
static Measures measure(const ScrimMesh *mesh, float length) {
    require(mesh);
    check_mesh(mesh);
    Measures sum = {0};
    for (int first = 0; first < mesh->index_count; first += 3) {
        const uint32_t *corners = &mesh->indices[first];
        ScrimVec3 points[3];
        for (int corner = 0; corner < 3; corner++) {
            points[corner] = mesh->positions[corners[corner]];
            points[corner].y +=
                mesh->influences ? length * mesh->influences[corners[corner]].joints[0] : 0;
        }
        ScrimVec3 face = scrim_vec3_cross(scrim_vec3_subtract(points[1], points[0]),
                                          scrim_vec3_subtract(points[2], points[0]));
        ScrimVec3 normal = mesh->normals[corners[0]];
        assert_at_least(scrim_vec3_dot(scrim_vec3_normalize(face, scrim_vec3(0, 0, 0)), normal),
                        0.99);
        ScrimVec4 tangent = mesh->tangents[corners[0]];
        ScrimVec3 up = scrim_vec3_cross(normal, scrim_vec3(tangent.x, tangent.y, tangent.z));
        float descent = mesh->uvs[0][corners[1]].y - mesh->uvs[0][corners[0]].y;
        float rise = tangent.w * scrim_vec3_dot(up, scrim_vec3_subtract(points[1], points[0]));
        assert_true(descent > 0 && rise < 0);
        sum.area += scrim_vec3_length(face) / 2;
        sum.volume += scrim_vec3_dot(face, points[0]) / 6;
    }
    return sum;
}

static void expect_shape(const ScrimMesh *(*make)(ScrimArena *), float length, Measures want,
                         ScrimVec3 corner) {
    ScrimArena arena = {0};
    const ScrimMesh *mesh = make(&arena);
    Measures got = measure(mesh, length);
    assert_near(got.area, want.area, 0.005 * want.area);
    assert_near(got.volume, want.volume, 0.005 * want.volume);
    assert_vec3_near(mesh->bounds.high, corner, 1e-6);
    assert_vec3_near(mesh->bounds.low, scrim_vec3_scale(corner, -1), 1e-6);
    scrim_arena_free(&arena);
}

TEST(each_shape_has_the_area_and_the_volume_that_geometry_gives) {
    ScrimVec3 unit = {1, 1, 1};
    expect_shape(scrim_mesh_square, 0, (Measures){1, 0}, scrim_vec3(0.5f, 0, 0.5f));
    expect_shape(scrim_mesh_box, 0, (Measures){6, 1}, scrim_vec3_scale(unit, 0.5f));
    expect_shape(scrim_mesh_sphere, 0, (Measures){4 * SCRIM_PI, 4 * SCRIM_PI / 3}, unit);
    expect_shape(scrim_mesh_capsule, 3, (Measures){10 * SCRIM_PI, 13 * SCRIM_PI / 3}, unit);
}

static bool make_all(void *context, ScrimError *error) {
    ScrimArena *arena = context;
    bool made = scrim_mesh_square(arena) && scrim_mesh_box(arena) && scrim_mesh_sphere(arena) &&
                scrim_mesh_capsule(arena);
    scrim_arena_free(arena);
    return made || SCRIM_FAIL_MEMORY(error);
}

TEST(the_square_faces_up) {
    ScrimArena arena = {0};
    assert_vec3_near(scrim_mesh_square(&arena)->normals[0], scrim_vec3(0, 1, 0), 0);
    scrim_arena_free(&arena);
}

TEST(running_out_of_memory_gives_no_mesh) {
    fail_each_allocation(make_all, &(ScrimArena){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_the_area_and_the_volume_that_geometry_gives),
        cmocka_unit_test(the_square_faces_up),
        cmocka_unit_test(running_out_of_memory_gives_no_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The meshing that the figure is made with, on solids whose measures are known.
#include "../../../core/cast/figure/fans.h"

#include <support.h>

static const float RING_RADIUS = 0.2f, TUBE_RADIUS = 0.07f;

static float torus_distance(const void *context, ScrimVec3 point) {
    (void)context;
    float out = sqrtf(squared(point.x) + squared(point.z)) - RING_RADIUS;
    return sqrtf(squared(out) + squared(point.y)) - TUBE_RADIUS;
}

static int three_sizes(const void *context, ScrimVec3 point) {
    (void)context;
    return (point.x > 0) + (point.x > 0.15f);
}

static Shell torus(void) {
    Shell shell = scrim_shell_contour(
        &(Contour){{torus_distance, NULL}, {{-1, -1, -1}, {1, 1, 1}}, 0.021f, three_sizes});
    require(!shell.failed);
    return shell;
}

static ScrimVec3 corner_position(const Shell *shell, int triangle, int corner) {
    return shell->vertices.items[shell->triangles.items[triangle].corners[corner]].position;
}

/// Twice the triangle's area, along its normal.
static ScrimVec3 span(const Shell *shell, int triangle) {
    ScrimVec3 first = corner_position(shell, triangle, 0);
    return scrim_vec3_cross(scrim_vec3_subtract(corner_position(shell, triangle, 1), first),
                            scrim_vec3_subtract(corner_position(shell, triangle, 2), first));
}

static double area(const Shell *shell) {
    double sum = 0;
    for (int triangle = 0; triangle < shell->triangles.count; triangle++) {
        sum += scrim_vec3_length(span(shell, triangle)) / 2;
    }
    return sum;
}

static double border_length(Shell *shell) {
    Fans fans = fans_of(shell);
    require(fans.first);
    double length = 0;
    for (int corner = 0; corner < 3 * shell->triangles.count; corner++) {
        int from = corner_vertex(shell, corner, 0), to = corner_vertex(shell, corner, 1);
        if (!has_edge(shell, fans, to, from)) {
            length += scrim_vec3_distance(shell->vertices.items[from].position,
                                          shell->vertices.items[to].position);
        }
    }
    scrim_free(fans.first);
    return length;
}

static void check_is_the_torus(Shell *shell, float tolerance) {
    double volume = 0, wanted = 2 * SCRIM_PI * SCRIM_PI * RING_RADIUS * squared(TUBE_RADIUS);
    for (int triangle = 0; triangle < shell->triangles.count; triangle++) {
        ScrimVec3 first = corner_position(shell, triangle, 0);
        ScrimVec3 normal =
            shell->vertices.items[shell->triangles.items[triangle].corners[0]].normal;
        volume += scrim_vec3_dot(first, span(shell, triangle)) / 6;
        assert_near(torus_distance(NULL, scrim_vec3_add_scaled(first, normal, 0.01f)), 0.01, 1e-4);
        assert_near(
            torus_distance(NULL, scrim_vec3_lerp(first, corner_position(shell, triangle, 1), 0.5f)),
            0, tolerance);
    }
    assert_near(volume, wanted, 0.03 * wanted);
    assert_near(border_length(shell), 0, 0);
}

TEST(cells_of_three_sizes_join_into_one_closed_surface) {
    Shell shell = torus();
    check_is_the_torus(&shell, 0.002f);
    // Euler's formula, for one hole.
    assert_int_equal(shell.triangles.count, 2 * shell.vertices.count);
    scrim_shell_free(&shell);
}

TEST(simplifying_keeps_the_shape_with_far_fewer_triangles) {
    Shell shell = torus();
    int before = shell.triangles.count;
    scrim_shell_simplify(&shell, 0.0015f, 0.05f);
    check_is_the_torus(&shell, 0.002f);
    assert_at_most(shell.triangles.count, before / 3.0);
    scrim_shell_free(&shell);
}

TEST(a_cut_follows_its_line_and_a_hem_hangs_from_all_of_it) {
    Shell whole = torus();
    float *heights = scrim_allocate(whole.vertices.count, sizeof(float));
    require(heights);
    for (int vertex = 0; vertex < whole.vertices.count; vertex++) {
        // Hems are for the left side, so move it there.
        whole.vertices.items[vertex].position.x += 1;
        heights[vertex] = whole.vertices.items[vertex].position.y;
    }
    Shell half = scrim_shell_cut(&whole, heights);
    int before = half.triangles.count;
    scrim_shell_simplify_borders(&half, 0.001f, 0.05f);
    assert_at_most(half.triangles.count, before - 100);
    // The two borders are circles, whose radii add up to twice the ring's.
    double border = 4 * SCRIM_PI * RING_RADIUS, bare = area(&half);
    assert_near(border_length(&half), border, 0.005 * border);
    assert_near(bare, area(&whole) / 2, 0.005 * bare);
    scrim_shell_hem(&half, 0.01f);
    assert_near(area(&half) - bare, 0.01 * border, 0.0005 * border);
    scrim_free(heights);
    scrim_shell_free(&half);
    scrim_shell_free(&whole);
}

TEST(surfaces_lie_where_their_measures_say) {
    const FormSection sections[3] = {{0, 0.1f, 0.2f, -0.1f, 0}, {1, 0.3f, 0.1f, -0.2f, 0}};
    Form form = scrim_form_sweep(SCRIM_AFFINE_IDENTITY, sections, 0.05f, 0.15f);
    const ScrimVec3 surface[] = {{0, 0, 0.2f},    {0.1f, 0, 0.05f},   {0, 1, -0.2f},
                                 {0.2f, 0.5f, 0}, {0, -0.05f, 0.05f}, {0, 1.15f, -0.05f}};
    for (int point = 0; point < SCRIM_COUNT(surface); point++) {
        assert_near(scrim_form_distance(&form, surface[point]), 0, 1e-6);
    }
    assert_near(scrim_solid_exit((Solid){torus_distance, NULL}, scrim_vec3(RING_RADIUS, 0.042f, 0),
                                 scrim_vec3(1, 0, 0), 1),
                0.056, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_of_three_sizes_join_into_one_closed_surface),
        cmocka_unit_test(simplifying_keeps_the_shape_with_far_fewer_triangles),
        cmocka_unit_test(a_cut_follows_its_line_and_a_hem_hangs_from_all_of_it),
        cmocka_unit_test(surfaces_lie_where_their_measures_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

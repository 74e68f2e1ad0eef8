// Charts, against brute force: points of the plane are counted, and areas compared.
#include "../../../core/bake/lightmaps/unwrap.h"
#include "support.h"

static ScrimVec2 flat_corner(const ScrimCharts *charts, int triangle, int corner) {
    ScrimVec3 place = charts->unwrap.places[charts->unwrap.indices[3 * triangle + corner]];
    return (ScrimVec2){place.x, place.y};
}

static bool covers(const ScrimCharts *charts, int triangle, ScrimVec2 point) {
    int lefts = 0;
    for (int edge = 0; edge < 3; edge++) {
        lefts += scrim_flat_span(flat_corner(charts, triangle, edge),
                                 flat_corner(charts, triangle, (edge + 1) % 3), point) > 0;
    }
    return lefts % 3 == 0;
}

static void check_chart(const ScrimMesh *mesh, const ScrimCharts *charts, const ScrimChart *chart) {
    const int *triangles = &charts->triangles[chart->first];
    uint64_t seed = 1;
    for (int sample = 0; sample < 200; sample++) {
        ScrimVec2 point = {random_between(&seed, 0, 1), 0};
        point.y = random_between(&seed, 0, 1);
        int layers = 0;
        for (int next = 0; next < chart->count; next++) {
            layers += covers(charts, triangles[next], point);
        }
        assert_at_most(layers, 1);
    }
    float whole = scrim_vec3_length(scrim_vec3_cross(chart->across, chart->down));
    for (int next = 0; next < chart->count; next++) {
        int triangle = triangles[next];
        ScrimVec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            uint32_t source = charts->unwrap.sources[charts->unwrap.indices[3 * triangle + corner]];
            assert_int_equal(source, mesh->indices[3 * triangle + corner]);
            corners[corner] = mesh->positions[source];
        }
        float span =
            scrim_vec3_length(scrim_vec3_cross(scrim_vec3_subtract(corners[1], corners[0]),
                                               scrim_vec3_subtract(corners[2], corners[0])));
        float flat =
            scrim_flat_span(flat_corner(charts, triangle, 0), flat_corner(charts, triangle, 1),
                            flat_corner(charts, triangle, 2));
        assert_near(fabsf(flat) * whole / span, 1, 0.31);
    }
}

static int count_sound_charts(const ScrimMesh *mesh, ScrimArena *arena) {
    ScrimCharts charts;
    require(mesh && scrim_unwrap(mesh, arena, &charts));
    int triangles = 0;
    for (int chart = 0; chart < charts.unwrap.chart_count; chart++) {
        check_chart(mesh, &charts, &charts.charts[chart]);
        triangles += charts.charts[chart].count;
    }
    assert_int_equal(3 * triangles, mesh->index_count);
    return charts.unwrap.chart_count;
}

enum { STEPS = 64 };

/// A ramp that winds twice around Y, or with `is_wall` a band that stands on its outer edge. The
/// second set of coordinates unrolls it.
static ScrimMesh make_spiral(bool is_wall, ScrimArena *arena) {
    ScrimVec3 *positions = SCRIM_NEW(arena, ScrimVec3, 2 * STEPS + 2);
    ScrimVec3 *normals = SCRIM_NEW(arena, ScrimVec3, 2 * STEPS + 2);
    ScrimVec2 *uvs = SCRIM_NEW(arena, ScrimVec2, 2 * STEPS + 2);
    uint32_t *indices = SCRIM_NEW(arena, uint32_t, 6 * STEPS);
    require(positions && normals && uvs && indices);
    for (int vertex = 0; vertex < 2 * STEPS + 2; vertex++) {
        int step = vertex / 2, side = vertex % 2;
        float turn = 4 * (float)SCRIM_PI * (float)step / STEPS;
        ScrimVec3 outward = {cosf(turn), 0, sinf(turn)};
        positions[vertex] = scrim_vec3_scale(outward, is_wall ? 2 : (float)(1 + side));
        positions[vertex].y = 0.1f * turn + (is_wall ? 0.5f * (float)side : 0);
        normals[vertex] = is_wall ? outward : scrim_vec3(0, 1, 0);
        uvs[vertex] = (ScrimVec2){(float)step / STEPS, (float)side};
    }
    for (int corner = 0; corner < 6 * STEPS; corner++) {
        indices[corner] = (uint32_t)(corner / 6 * 2 + (int[]){0, 2, 1, 1, 2, 3}[corner % 6]);
    }
    return (ScrimMesh){.vertex_count = 2 * STEPS + 2,
                       .index_count = 6 * STEPS,
                       .indices = indices,
                       .positions = positions,
                       .normals = normals,
                       .uvs = {NULL, uvs},
                       .bounds = {{-2, 0, -2}, {2, 2, 2}}};
}

TEST(shapes_lie_flat_evenly_and_without_overlaps) {
    ScrimArena arena = {0};
    assert_int_equal(count_sound_charts(scrim_mesh_box(&arena), &arena), 6);
    assert_at_most(count_sound_charts(scrim_mesh_sphere(&arena), &arena), 40);
    scrim_arena_free(&arena);
}

TEST(a_ramp_that_winds_over_itself_is_cut) {
    ScrimArena arena = {0};
    ScrimMesh ramp = make_spiral(false, &arena);
    ramp.uvs[1] = NULL;
    assert_in_range(count_sound_charts(&ramp, &arena), 2, 8);
    scrim_arena_free(&arena);
}

TEST(a_second_set_is_kept_only_if_it_is_fit) {
    ScrimArena arena = {0};
    ScrimMesh band = make_spiral(true, &arena);
    assert_int_equal(count_sound_charts(&band, &arena), 1);
    ScrimVec2 folded[2 * STEPS + 2], collapsed[2 * STEPS + 2] = {0};
    for (int vertex = 0; vertex < band.vertex_count; vertex++) {
        folded[vertex] = (ScrimVec2){fabsf(band.uvs[1][vertex].x - 0.5f), band.uvs[1][vertex].y};
    }
    band.uvs[1] = folded;
    assert_at_least(count_sound_charts(&band, &arena), 8);
    band.uvs[1] = collapsed;
    assert_at_least(count_sound_charts(&band, &arena), 8);
    scrim_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_lie_flat_evenly_and_without_overlaps),
        cmocka_unit_test(a_ramp_that_winds_over_itself_is_cut),
        cmocka_unit_test(a_second_set_is_kept_only_if_it_is_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

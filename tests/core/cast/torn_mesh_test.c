// A mesh that is skinned to torn cloth: nothing spans a gap, and nothing opens elsewhere.
#include "support.h"

#include <scrim/cast/torn_mesh.h>

enum { STRANDS = 8, ROWS = 10, POINTS = STRANDS * ROWS, TORN_ROW = 5 };
static const float SPACING = 0.1f;

typedef struct Sample {
    int counts[STRANDS];
    ScrimVec3 points[POINTS], moves[POINTS];
    bool torn[POINTS];
    int pieces[POINTS];
    ScrimClothShape shape;
    ScrimTearing tearing;
    ScrimArena arena;
    const ScrimMesh *whole;
} Sample;

/// Tears the first strands of a curtain, and drops what is past that by 5 m.
static void tear_curtain(Sample *sample, ScrimLinks links, int torn_strands) {
    *sample = (Sample){0};
    for (int point = 0; point < POINTS; point++) {
        int strand = point / ROWS, row = point % ROWS;
        bool is_past = strand < torn_strands && row >= TORN_ROW;
        bool is_adrift = is_past && (links == SCRIM_LINKS_NONE || torn_strands == STRANDS);
        sample->counts[strand] = ROWS;
        sample->points[point] = scrim_vec3(SPACING * (float)strand, -SPACING * (float)row, 0);
        sample->torn[point] = is_past && row == TORN_ROW;
        sample->pieces[point] = is_adrift ? TORN_ROW + (links ? 0 : strand * ROWS) : 0;
        sample->moves[point].y = is_past ? -5 : 0;
    }
    sample->shape = (ScrimClothShape){.strand_count = STRANDS,
                                      .point_counts = sample->counts,
                                      .points = sample->points,
                                      .links = links};
    sample->tearing = (ScrimTearing){.shape = &sample->shape,
                                     .tears = {torn_strands, sample->torn, sample->pieces},
                                     .joint_count = POINTS};
    ScrimError error;
    sample->whole =
        scrim_cloth_mesh(&sample->shape, (ScrimTaper){0.01f, 0.01f}, &sample->arena, &error);
    require(sample->whole);
}

static ScrimVec3 corner_of(const Sample *sample, const ScrimMesh *mesh, int index) {
    const ScrimInfluences *influences = &mesh->influences[mesh->indices[index]];
    ScrimVec3 place = mesh->positions[mesh->indices[index]];
    float total = 0;
    for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
        total += influences->weights[slot];
        place = scrim_vec3_add_scaled(place, sample->moves[influences->joints[slot]],
                                      influences->weights[slot]);
    }
    assert_near(total, 1, 1e-5);
    return place;
}

/// Of the edges that start at rest on this side of `most_x`.
static float most_growth(const Sample *sample, const ScrimMesh *mesh, float most_x) {
    float most = 0;
    for (int index = 0; index < mesh->index_count; index++) {
        int next = index - index % 3 + (index + 1) % 3;
        ScrimVec3 rest = mesh->positions[mesh->indices[index]];
        float growth =
            scrim_vec3_distance(corner_of(sample, mesh, index), corner_of(sample, mesh, next)) -
            scrim_vec3_distance(rest, mesh->positions[mesh->indices[next]]);
        most = rest.x < most_x ? scrim_max(most, growth) : most;
    }
    return most;
}

static const ScrimMesh *tear(Sample *sample) {
    const ScrimMesh *torn = scrim_mesh_tear(sample->whole, &sample->tearing, &sample->arena);
    require(torn && torn->index_count == sample->whole->index_count);
    for (int index = 0; index < torn->index_count; index++) {
        uint32_t vertex = torn->indices[index], source = sample->whole->indices[index];
        assert_vec3_near(torn->positions[vertex], sample->whole->positions[source], 0);
        assert_near(torn->uvs[0][vertex].y, sample->whole->uvs[0][source].y, 0);
    }
    return torn;
}

TEST(no_triangle_of_a_sheet_or_a_tube_spans_the_gap) {
    static Sample sample;
    for (int links = SCRIM_LINKS_NONE; links <= SCRIM_LINKS_RING; links++) {
        tear_curtain(&sample, links, STRANDS);
        const ScrimMesh *torn = tear(&sample);
        assert_at_least(most_growth(&sample, sample.whole, INFINITY), 0.5);
        assert_at_most(most_growth(&sample, torn, INFINITY), 1e-4);
        // It parts within the torn segment.
        for (int index = 0; index < torn->index_count; index++) {
            float row = -torn->positions[torn->indices[index]].y / SPACING;
            assert_true(corner_of(&sample, torn, index).y < -5 ? row > TORN_ROW - 1.51f
                                                               : row < TORN_ROW + 0.51f);
        }
        scrim_arena_free(&sample.arena);
    }
}

TEST(a_tear_across_some_strands_opens_only_there) {
    static Sample sample;
    tear_curtain(&sample, SCRIM_LINKS_SHEET, 4);
    const ScrimMesh *torn = tear(&sample);
    assert_at_most(most_growth(&sample, torn, 2.2f * SPACING), 1e-4);
    for (int index = 0; index < torn->index_count; index++) {
        ScrimVec3 rest = torn->positions[torn->indices[index]];
        if (rest.x > 4.51f * SPACING || fabsf(rest.y / SPACING + TORN_ROW - 0.5f) > 1.6f) {
            assert_int_equal(torn->indices[index], sample.whole->indices[index]);
        }
    }
    scrim_arena_free(&sample.arena);
}

/// As a model's skirt does, whose spring bones have no links.
TEST(a_mesh_that_spans_loose_chains_parts_between_them_and_keeps_its_morphs) {
    static Sample sample, loose;
    tear_curtain(&sample, SCRIM_LINKS_SHEET, 3);
    tear_curtain(&loose, SCRIM_LINKS_NONE, 3);
    ScrimMesh morphed = *sample.whole;
    morphed.morph_count = 1;
    morphed.morphs = &(ScrimMorph){.positions = morphed.positions};
    loose.whole = &morphed;
    const ScrimMesh *torn = tear(&loose);
    assert_at_most(most_growth(&loose, torn, INFINITY), 1e-4);
    assert_memory_equal(torn->morphs[0].positions, torn->positions,
                        torn->vertex_count * sizeof(ScrimVec3));
    scrim_arena_free(&sample.arena);
    scrim_arena_free(&loose.arena);
}

static bool tear_afresh(void *context, ScrimError *error) {
    const Sample *sample = context;
    ScrimArena arena = {0};
    bool is_torn = scrim_mesh_tear(sample->whole, &sample->tearing, &arena) != NULL;
    scrim_arena_free(&arena);
    return is_torn || SCRIM_FAIL_MEMORY(error);
}

TEST(it_survives_each_failed_allocation) {
    static Sample sample;
    tear_curtain(&sample, SCRIM_LINKS_SHEET, STRANDS);
    fail_each_allocation(tear_afresh, &sample);
    scrim_arena_free(&sample.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_triangle_of_a_sheet_or_a_tube_spans_the_gap),
        cmocka_unit_test(a_tear_across_some_strands_opens_only_there),
        cmocka_unit_test(a_mesh_that_spans_loose_chains_parts_between_them_and_keeps_its_morphs),
        cmocka_unit_test(it_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

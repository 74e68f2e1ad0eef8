#include "sitter.h"

static const ScrimPattern *const STYLES[] = {&SCRIM_HAIR, &SCRIM_PONYTAIL};
static const ScrimMeasures USUAL = {.parting = 0.4, .wave = 0.4, .fringe = true};
/// The middle of the dummy's head, in the head's own space. Its eyes would be level with this.
static const ScrimVec3 MIDDLE = {0, 0.083f, 0.02f};

static ScrimVec3 on_head(const Sitter *sitter, ScrimVec3 offset) {
    return scrim_affine_apply(sitter->head, scrim_vec3_add(MIDDLE, offset));
}

static ScrimVec3 from_head(const Sitter *sitter, ScrimVec3 way) {
    return scrim_vec3_normalize(scrim_basis_apply(sitter->head.basis, way), way);
}

static float lowest_tip(const Sitter *sitter) {
    float lowest = INFINITY;
    for (int strand = 0; strand < sitter->garment->shape.strand_count; strand++) {
        lowest = scrim_min(lowest, sitter_point(sitter, strand, -1).y);
    }
    return lowest;
}

TEST(hair_lies_close_over_the_whole_scalp_of_any_head) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        Sitter sitter = sitter_in(seed, STYLES[seed % 2], USUAL);
        check_garment_is_sound(sitter.garment);
        uint64_t random = seed;
        for (int ray = 0; ray < 40; ray++) {
            // The top of the head, and its back down to the level of the eyes.
            float back = random_between(&random, -0.4f, 1);
            ScrimVec3 way = {random_between(&random, -0.6f, 0.6f), 1 - back * back, -back};
            ScrimVec3 origin = on_head(&sitter, (ScrimVec3){0});
            float skin = sitter_skin_exit(&sitter, origin, from_head(&sitter, way));
            float hair = sitter_garment_exit(&sitter, origin, from_head(&sitter, way));
            assert_at_least(hair, 1.005f * skin);
            assert_at_most(hair, STYLES[seed % 2] == &SCRIM_HAIR || back < 0.3f ? 1.35f * skin
                                                                                : INFINITY);
        }
        dummy_destroy(sitter.dummy);
    }
}

TEST(no_hair_comes_before_the_eyes_however_it_is_parted) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        ScrimMeasures measures = {.parting = (double)(seed % 3) - 1, .wave = 1};
        Sitter sitter = sitter_in(seed, STYLES[seed % 2], measures);
        for (int ray = 0; ray < 27; ray++) {
            // From one eye's outer corner to the other's, and from below them up to the lids.
            int column = ray % 9, row = ray / 9;
            ScrimVec3 eye = {0.0125f * (float)(column - 4), 0.012f * (float)(row - 1), 0};
            assert_true(sitter_garment_exit(&sitter, on_head(&sitter, eye),
                                            from_head(&sitter, scrim_vec3(0, 0, 1))) == 0);
        }
        dummy_destroy(sitter.dummy);
    }
}

TEST(strands_start_outside_the_body_at_any_length) {
    const double lengths[] = {0, 0.12, 0.75, 0.001, 0.25, 3};
    for (uint64_t seed = 0; seed < 12; seed++) {
        ScrimError error;
        Sitter sitter = sitter_create(seed);
        ScrimMeasures measures = {.length = lengths[seed / 2] * sitter.size, .wave = 1};
        require(sitter_wear(&sitter, STYLES[seed % 2], measures, &error));
        const ScrimClothShape *shape = &sitter.garment->shape;
        for (int strand = 0; strand < shape->strand_count; strand++) {
            for (int i = strand % 3; i < shape->point_counts[strand]; i += 3) {
                assert_false(sitter_holds(&sitter, sitter_point(&sitter, strand, i)));
            }
        }
        check_garment_is_sound(sitter.garment);
        dummy_destroy(sitter.dummy);
    }
}

TEST(length_is_below_the_eyes_for_loose_hair_and_from_the_tie_for_a_tail) {
    const float lengths[] = {0.12f, 0.35f, 0.7f};
    for (int i = 0; i < SCRIM_COUNT(lengths); i++) {
        Sitter loose = sitter_in(0, &SCRIM_HAIR, (ScrimMeasures){.length = lengths[i]});
        assert_near(on_head(&loose, (ScrimVec3){0}).y - lowest_tip(&loose), lengths[i],
                    0.04 * lengths[i]);
        Sitter tied = sitter_in(0, &SCRIM_PONYTAIL, (ScrimMeasures){.length = lengths[i]});
        // This strand runs over the outside of the tail's arch.
        assert_near(sitter_strand_length(&tied, 0), lengths[i] + 0.012, 0.012);
        dummy_destroy(loose.dummy);
        dummy_destroy(tied.dummy);
    }
}

TEST(long_hair_falls_both_before_and_behind_each_shoulder) {
    Sitter sitter = sitter_in(0, &SCRIM_HAIR, USUAL);
    int counts[2][2] = {{0}};
    for (int strand = 0; strand < sitter.garment->shape.strand_count; strand++) {
        ScrimVec3 tip = sitter_point(&sitter, strand, -1);
        assert_at_most(tip.y, 1.36);
        counts[tip.x > 0][tip.z > 0]++;
    }
    for (int side = 0; side < 2; side++) {
        assert_at_least(counts[side][1], 2);
        assert_at_least(counts[side][0], 2 * counts[side][1]);
    }
    dummy_destroy(sitter.dummy);
}

/// The x at which the forehead is bare furthest up.
static float find_parting(const Sitter *sitter) {
    for (int row = 0; row < 20; row++) {
        for (int column = -12; column <= 12; column++) {
            ScrimVec3 way = {0.05f * (float)column, 0.9f - 0.03f * (float)row, 1};
            ScrimVec3 origin = on_head(sitter, (ScrimVec3){0});
            way = from_head(sitter, way);
            if (sitter_garment_exit(sitter, origin, way) == 0) {
                return way.x;
            }
        }
    }
    return NAN;
}

TEST(the_parting_is_on_the_side_that_was_asked_for) {
    for (int side = -1; side <= 1; side++) {
        Sitter sitter = sitter_in(0, &SCRIM_HAIR,
                                  (ScrimMeasures){.length = 0.1, .parting = side, .fringe = true});
        assert_near(find_parting(&sitter), 0.4 * side, 0.13);
        dummy_destroy(sitter.dummy);
    }
}

TEST(waves_move_the_locks_aside_and_leave_the_scalp_alone) {
    for (int style = 0; style < SCRIM_COUNT(STYLES); style++) {
        Sitter straight = sitter_in(0, STYLES[style], (ScrimMeasures){.length = 0.9});
        Sitter wavy = sitter_in(0, STYLES[style], (ScrimMeasures){.length = 0.9, .wave = 1});
        const ScrimMesh *before = straight.garment->mesh, *after = wavy.garment->mesh;
        assert_at_least(before->bounds.low.z - after->bounds.low.z, 0.008);
        assert_near(before->bounds.high.y, after->bounds.high.y, 0.001);
        dummy_destroy(straight.dummy);
        dummy_destroy(wavy.dummy);
    }
}

/// Adds a copy of the head's mesh, on a node of this name.
static void add_mesh(Dummy *dummy, const char *name, ScrimVec3 position, float scale) {
    ScrimModel *model = &dummy->model;
    int head = dummy->humanoid.nodes[SCRIM_BONE_HEAD];
    // The mesh is in the model's space, round a middle at this point.
    position = scrim_vec3_add_scaled(position, scrim_vec3(0, 1.61f, 0.02f), -scale);
    ((ScrimNode *)model->nodes)[model->node_count] = (ScrimNode){
        .name = name,
        .parent = head,
        .rest = {scrim_vec3_add(position, MIDDLE), SCRIM_QUAT_IDENTITY, {scale, scale, scale}}};
    ((ScrimPiece *)model->pieces)[model->piece_count++] =
        (ScrimPiece){.node = model->node_count++, .skin = -1, .mesh = model->pieces[head - 1].mesh};
    dummy->pose = scrim_pose_create(model, &model->arena);
    require(dummy->pose);
}

TEST(worn_hair_replaces_a_mesh_that_is_named_hair_and_goes_over_any_other) {
    const char *names[] = {"Wolf_HAIR.001", "Hat"};
    for (int is_kept = 0; is_kept < 2; is_kept++) {
        ScrimError error;
        Sitter sitter = sitter_create(0);
        int first = sitter.dummy->model.piece_count;
        add_mesh(sitter.dummy, names[is_kept], scrim_vec3(0, 0.03f, -0.01f), 1.2f);
        add_mesh(sitter.dummy, "facial_hair", scrim_vec3(0, -0.06f, 0.07f), 0.3f);
        require(sitter_wear(&sitter, &SCRIM_HAIR, USUAL, &error));
        float top =
            sitter_garment_exit(&sitter, on_head(&sitter, (ScrimVec3){0}), scrim_vec3(0.01f, 1, 0));
        assert_near(top, is_kept ? 0.15 : 0.1, 0.012);
        const bool *replaced = sitter.garment->replaced;
        assert_true(is_kept ? !replaced : replaced && replaced[first] && !replaced[first + 1]);
        assert_true(is_kept == !sitter.garment->body);
        dummy_destroy(sitter.dummy);
    }
}

TEST(brows_stay_when_the_hair_that_they_are_part_of_is_replaced) {
    ScrimError error;
    Sitter sitter = sitter_create(0);
    ScrimModel *model = &sitter.dummy->model;
    int first = model->piece_count;
    add_mesh(sitter.dummy, "hair", scrim_vec3(0, 0.03f, -0.01f), 1.2f);
    // A triangle for the crown, one for a brow, and one for a lock that hangs beside it.
    ScrimVec3 points[] = {{-0.1f, 0.1f, 0},       {0.1f, 0.1f, 0},         {0, 0, -0.1f},
                          {0.01f, -0.02f, 0.08f}, {0.04f, -0.02f, 0.07f},  {0.02f, -0.015f, 0.08f},
                          {0.05f, -0.02f, 0.07f}, {0.055f, -0.02f, 0.07f}, {0.05f, -0.04f, 0.07f}};
    for (int i = 0; i < SCRIM_COUNT(points); i++) {
        points[i] = scrim_vec3_add(points[i], scrim_vec3(0, 1.61f, 0.02f));
    }
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    ScrimMesh mesh = {.vertex_count = 9, .index_count = 9, .positions = points, .indices = indices};
    ((ScrimPiece *)model->pieces)[first].mesh = &mesh;
    require(sitter_wear(&sitter, &SCRIM_HAIR, USUAL, &error) && sitter.garment->replaced);
    const ScrimMesh *kept = sitter.garment->remnants[first];
    require(kept && kept->index_count == 3);
    assert_memory_equal(kept->indices, indices + 3, 3 * sizeof *indices);
    dummy_destroy(sitter.dummy);
}

TEST(a_body_with_no_head_is_refused) {
    ScrimError error;
    Sitter sitter = sitter_create(0);
    // The head and the neck are the fifth and the fourth of the dummy's pieces.
    ScrimPiece *pieces = (ScrimPiece *)sitter.dummy->model.pieces;
    pieces[4] = pieces[3] = pieces[0];
    assert_false(sitter_wear(&sitter, &SCRIM_PONYTAIL, USUAL, &error));
    assert_int_equal(error.code, SCRIM_ERROR_UNSUPPORTED);
    assert_contains(error.message, "dummy.glb has no head");
    dummy_destroy(sitter.dummy);
}

static bool cut_ponytail(void *context, ScrimError *error) {
    const Dummy *dummy = context;
    ScrimArena arena = {0};
    ScrimFitting fitting = {
        .model = &dummy->model, .humanoid = &dummy->humanoid, .measures = USUAL};
    bool is_cut = SCRIM_PONYTAIL.cut(&fitting, &arena, error);
    scrim_arena_free(&arena);
    return is_cut;
}

TEST(running_out_of_memory_is_an_error) {
    Dummy *dummy = dummy_create((DummyStyle){0});
    fail_each_allocation(cut_ponytail, dummy);
    dummy_destroy(dummy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hair_lies_close_over_the_whole_scalp_of_any_head),
        cmocka_unit_test(no_hair_comes_before_the_eyes_however_it_is_parted),
        cmocka_unit_test(strands_start_outside_the_body_at_any_length),
        cmocka_unit_test(length_is_below_the_eyes_for_loose_hair_and_from_the_tie_for_a_tail),
        cmocka_unit_test(long_hair_falls_both_before_and_behind_each_shoulder),
        cmocka_unit_test(the_parting_is_on_the_side_that_was_asked_for),
        cmocka_unit_test(waves_move_the_locks_aside_and_leave_the_scalp_alone),
        cmocka_unit_test(worn_hair_replaces_a_mesh_that_is_named_hair_and_goes_over_any_other),
        cmocka_unit_test(brows_stay_when_the_hair_that_they_are_part_of_is_replaced),
        cmocka_unit_test(a_body_with_no_head_is_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

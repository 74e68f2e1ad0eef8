#include <scrim/animation/acting.h>
#include <scrim/cast/figure.h>
#include <scrim/cast/humanoid.h>

#include <support.h>

#include <stdlib.h>
#include <string.h>

enum { FIGURE_COUNT = 4 };

/// Between them they have each outfit, and the ends of each range. The first is the default.
static ScrimFigureDef defs[FIGURE_COUNT];
static ScrimModel *figures[FIGURE_COUNT];

static int build_figures(void **fixture) {
    (void)fixture;
    for (int index = 0; index < FIGURE_COUNT; index++) {
        ScrimError error;
        defs[index] = scrim_figure_def_default((ScrimFigureBody)(index % 2));
        defs[index].outfit = (ScrimFigureOutfit)index;
        if (index > 0) {
            defs[index].hair = (ScrimFigureHair[]){0, SCRIM_FIGURE_SHORT, SCRIM_FIGURE_BUN,
                                                   SCRIM_FIGURE_BALD}[index];
            defs[index].build = (float[]){0, 1, 1, 0}[index];
            defs[index].height = (float[]){0, 1.82f, 0.5f, 3}[index];
        }
        if (!(figures[index] = scrim_figure_create(&defs[index], "figure", &error))) {
            return 1;
        }
    }
    return 0;
}

static int destroy_figures(void **fixture) {
    (void)fixture;
    for (int index = 0; index < FIGURE_COUNT; index++) {
        scrim_model_destroy(figures[index]);
    }
    return 0;
}

static ScrimVec3 joint(const ScrimModel *model, const char *name) {
    ScrimVec3 position = {0, 0, 0};
    int node = scrim_model_find_node(model, name);
    require(node >= 0);
    for (; node >= 0; node = model->nodes[node].parent) {
        position = scrim_vec3_add(position, model->nodes[node].rest.position);
    }
    return position;
}

static int morph_named(const ScrimModel *model, const char *name) {
    for (int morph = 0; morph < model->weight_count; morph++) {
        if (strcmp(model->weight_names[morph], name) == 0) {
            return morph;
        }
    }
    fail_requirement(name, __FILE__, __LINE__);
}

typedef struct Sight {
    const ScrimPiece *piece; ///< NULL if nothing is there.
    float z;
    int vertex;
} Sight;

/// The opaque surface that is seen at a place from the front, or with `side` -1 from behind.
static Sight look(const ScrimModel *model, float x, float y, float side, const char *expression) {
    Sight sight = {.z = -side * INFINITY};
    int morph = expression ? morph_named(model, expression) : -1;
    for (const ScrimPiece *piece = model->pieces; piece < model->pieces + model->piece_count;
         piece++) {
        const ScrimMesh *mesh = piece->mesh;
        const ScrimVec3 *moves = morph >= 0 && mesh->morphs ? mesh->morphs[morph].positions : NULL;
        bool is_clear = piece->material->alpha_mode == SCRIM_ALPHA_BLEND;
        for (int first = 0; !is_clear && first < mesh->index_count; first += 3) {
            ScrimVec3 at[3];
            for (int corner = 0; corner < 3; corner++) {
                uint32_t vertex = mesh->indices[first + corner];
                at[corner] = scrim_vec3_subtract(mesh->positions[vertex], scrim_vec3(x, y, 0));
                at[corner] = moves ? scrim_vec3_add(at[corner], moves[vertex]) : at[corner];
            }
            float a = scrim_vec3_cross(at[1], at[2]).z, b = scrim_vec3_cross(at[2], at[0]).z;
            float c = scrim_vec3_cross(at[0], at[1]).z;
            float facing = piece->material->double_sided ? a + b + c : side;
            if (a * facing >= 0 && b * facing >= 0 && c * facing >= 0 && a + b + c != 0) {
                float z = (a * at[0].z + b * at[1].z + c * at[2].z) / (a + b + c);
                sight =
                    (z - sight.z) * side > 0 ? (Sight){piece, z, (int)mesh->indices[first]} : sight;
            }
        }
    }
    return sight;
}

static bool sees(const ScrimModel *model, Sight sight, const char *node) {
    return sight.piece && strcmp(model->nodes[sight.piece->node].name, node) == 0;
}

static void check_mesh(const ScrimModel *model, const ScrimMesh *mesh) {
    for (int index = 0; index < mesh->index_count; index++) {
        require(mesh->indices[index] < (uint32_t)mesh->vertex_count);
    }
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const ScrimInfluences *influences = &mesh->influences[vertex];
        float total = 0;
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            require(influences->joints[slot] < model->skins->joint_count);
            require(influences->weights[slot] >= 0);
            require(slot == 0 || influences->weights[slot] <= influences->weights[slot - 1]);
            total += influences->weights[slot];
        }
        require(fabsf(total - 1) < 1e-5f);
        require(fabsf(scrim_vec3_length(mesh->normals[vertex]) - 1) < 0.02f);
        require(isfinite(scrim_vec3_length(mesh->positions[vertex]) + mesh->uvs[0][vertex].x));
    }
}

TEST(each_figure_is_a_sound_model_of_its_height_that_stands_on_the_floor) {
    for (int index = 0; index < FIGURE_COUNT; index++) {
        const ScrimModel *model = figures[index];
        ScrimBounds bounds = scrim_bounds_empty();
        int triangles = 0;
        for (const ScrimPiece *piece = model->pieces; piece < model->pieces + model->piece_count;
             piece++) {
            check_mesh(model, piece->mesh);
            assert_int_equal(piece->mesh->morph_count, model->nodes[piece->node].weight_count);
            triangles += piece->mesh->index_count / 3;
            if (piece->node != scrim_model_find_node(model, "hair")) {
                bounds = scrim_bounds_merge(bounds, piece->mesh->bounds);
            }
        }
        assert_near(bounds.low.y, 0, 1e-6);
        assert_near(bounds.high.y, defs[index].height, 0.001 * defs[index].height);
        assert_at_most(triangles, 65000);
    }
}

TEST(every_humanoid_bone_but_the_jaw_is_declared_and_moves_the_skin_that_is_near_it) {
    const ScrimModel *model = figures[0];
    ScrimHumanoid humanoid = scrim_humanoid_map(model);
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (bone == SCRIM_BONE_JAW) {
            continue;
        }
        const char *name = SCRIM_HUMANOID_BONE_NAMES[bone];
        assert_int_equal(humanoid.nodes[bone], scrim_model_find_node(model, name));
        ScrimVec3 at = joint(model, name);
        ScrimBounds moved = scrim_bounds_empty();
        for (int piece = 0; piece < model->piece_count; piece++) {
            const ScrimMesh *mesh = model->pieces[piece].mesh;
            for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
                int heaviest = mesh->influences[vertex].joints[0];
                if (model->skins->joints[heaviest] == humanoid.nodes[bone]) {
                    moved = scrim_bounds_include(moved, mesh->positions[vertex]);
                }
            }
        }
        assert_vec3_near(scrim_vec3_min(scrim_vec3_max(at, moved.low), moved.high), at, 0.07);
        assert_at_most(scrim_vec3_distance(moved.low, moved.high),
                       strstr(name, "distal") ? 0.05 : 0.6);
    }
}

TEST(an_arm_keeps_its_girth_through_a_quarter_twist_at_the_shoulder_or_the_wrist) {
    static const char *const BONES[] = {"right_upper_arm", "right_hand"};
    const ScrimModel *model = figures[3];
    ScrimArena arena = {0};
    for (int bone = 0; bone < SCRIM_COUNT(BONES); bone++) {
        ScrimVec3 pivot = joint(model, BONES[bone]);
        ScrimVec3 axis = scrim_vec3_normalize(
            scrim_vec3_subtract(joint(model, "right_lower_arm"), pivot), pivot);
        ScrimPose *pose = scrim_pose_create(model, &arena);
        require(pose);
        pose->locals[scrim_model_find_node(model, BONES[bone])].rotation =
            scrim_quat_from_axis(axis, SCRIM_PI / 2);
        scrim_constraints_apply(pose);
        scrim_pose_finish(pose);
        const ScrimPiece *skin = &model->pieces[0];
        for (int vertex = 0; vertex < skin->mesh->vertex_count; vertex++) {
            ScrimVec3 before = scrim_vec3_subtract(skin->mesh->positions[vertex], pivot);
            ScrimVec3 after = scrim_vec3_subtract(scrim_pose_vertex(pose, skin, vertex), pivot);
            // Blending two bones alone would leave the cosine of 45 degrees. With a helper it is
            // of 22.5.
            assert_at_least(scrim_vec3_length(scrim_vec3_cross(after, axis)),
                            0.92 * scrim_vec3_length(scrim_vec3_cross(before, axis)) - 1e-5);
        }
    }
    scrim_arena_free(&arena);
}

TEST(no_outfit_leaves_a_gap_from_the_head_to_the_wrist_or_the_ankle) {
    static const char *const SPANS[][2] = {{"head", "neck"},
                                           {"neck", "hips"},
                                           {"left_shoulder", "left_upper_arm"},
                                           {"left_upper_arm", "left_hand"},
                                           {"right_upper_leg", "right_foot"}};
    for (int index = 0; index < FIGURE_COUNT; index++) {
        for (int span = 0; span < SCRIM_COUNT(SPANS); span++) {
            for (int step = 0; step < 24; step++) {
                ScrimVec3 inside =
                    scrim_vec3_lerp(joint(figures[index], SPANS[span][0]),
                                    joint(figures[index], SPANS[span][1]), (float)step / 24);
                float side = step % 2 ? 1 : -1;
                Sight sight = look(figures[index], inside.x + 0.001f, inside.y, side, NULL);
                assert_at_least((sight.z - inside.z) * side, 0.002 * defs[index].height);
            }
        }
    }
}

TEST(a_blink_covers_all_of_its_own_eye_and_none_of_the_other) {
    for (int index = 0; index < 2; index++) {
        const ScrimModel *model = figures[index];
        ScrimVec3 left = joint(model, "left_eye"), right = joint(model, "right_eye");
        assert_true(sees(model, look(model, left.x, left.y, 1, NULL), "eyes"));
        assert_true(sees(model, look(model, left.x, left.y, 1, "blink_right"), "eyes"));
        assert_true(sees(model, look(model, right.x, right.y, 1, "blink_left"), "eyes"));
        assert_false(sees(model, look(model, left.x, left.y, 1, "blink_left"), "eyes"));
        uint64_t seed = 1;
        for (int trial = 0; trial < 40; trial++) {
            float x = right.x + random_between(&seed, -0.02f, 0.015f);
            float y = right.y + random_between(&seed, -0.01f, 0.012f);
            assert_false(sees(model, look(model, x, y, 1, "blink"), "eyes"));
        }
    }
}

/// The lowest and the highest place at which the left eye shows, up from its middle. With none,
/// the first is above the second.
static ScrimVec2 eye_opening(const ScrimModel *model, float degrees_down, const char *mood,
                             float blink) {
    ScrimArena arena = {0};
    ScrimHumanoid humanoid = scrim_humanoid_map(model);
    ScrimPose *pose = scrim_pose_create(model, &arena);
    ScrimPiece *pieces =
        scrim_arena_copy(&arena, model->pieces, model->piece_count, sizeof *pieces);
    pose->locals[humanoid.nodes[SCRIM_BONE_EYE]].rotation =
        scrim_quat_from_axis(scrim_vec3(1, 0, 0), degrees_down * SCRIM_RADIANS_PER_DEGREE);
    pose->weights[morph_named(model, "blink")] = blink;
    pose->weights[morph_named(model, mood ? mood : "aa")] = mood != NULL;
    scrim_figure_move_lids(pose, &humanoid);
    for (ScrimPiece *piece = pieces; piece < pieces + model->piece_count; piece++) {
        ScrimMesh *mesh = scrim_arena_copy(&arena, piece->mesh, 1, sizeof *mesh);
        ScrimVec3 *points = SCRIM_NEW(&arena, ScrimVec3, mesh->vertex_count);
        for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
            points[vertex] = scrim_pose_vertex(pose, piece, vertex);
        }
        mesh->positions = points;
        // Lashes are two-sided, and would hide a gap or an overlap.
        mesh->index_count = piece->material->double_sided ? 0 : mesh->index_count;
        piece->mesh = mesh;
    }
    ScrimModel posed = *model;
    posed.pieces = pieces;
    ScrimVec3 eye = joint(model, "left_eye");
    ScrimVec2 opening = {1, -1};
    for (int step = -24; step <= 24; step++) {
        float up = 0.0005f * (float)step;
        if (sees(model, look(&posed, eye.x, eye.y + up, 1, NULL), "eyes")) {
            opening = (ScrimVec2){scrim_min(opening.x, up), up};
        }
    }
    scrim_arena_free(&arena);
    return opening;
}

TEST(the_lids_follow_the_gaze_and_a_blink_shuts_them_from_wherever_they_are) {
    const ScrimModel *model = figures[0];
    ScrimVec2 level = eye_opening(model, 0, NULL, 0), down = eye_opening(model, 25, NULL, 0);
    ScrimVec2 up = eye_opening(model, -20, NULL, 0);
    // The iris goes 8 mm down, or 7 mm up.
    assert_near(down.y - level.y, -0.007, 0.0015);
    assert_at_least(level.x - down.x, 0.001);
    assert_at_least(up.y - level.y, 0.001);
    assert_at_least(up.x - level.x, 0.001);
    ScrimVec2 shut = eye_opening(model, -20, "surprised", 1);
    assert_at_least(shut.x, shut.y);
    // Lids that added a blink to a glance and a mood would have met long before this.
    ScrimVec2 half = eye_opening(model, 25, "sad", 0.6f);
    assert_at_least(half.y - half.x, 0.001);
}

/// The height of the gap between the lips, which shows what is two-sided: teeth, and the mouth.
static float mouth_gap(const ScrimModel *model, const char *expression) {
    float gap = 0, eyes = joint(model, "left_eye").y;
    for (int step = 50; step < 80; step++) {
        Sight sight = look(model, 0.001f, eyes - 0.001f * (float)step, 1, expression);
        require(sees(model, sight, "face") && sight.z > 0);
        gap += sight.piece->material->double_sided ? 0.001f : 0;
    }
    return gap;
}

TEST(the_mouth_is_shut_at_rest_and_opens_to_speak) {
    assert_near(mouth_gap(figures[0], NULL), 0, 0);
    assert_near(mouth_gap(figures[0], "ih"), 0.006, 0.003);
    assert_near(mouth_gap(figures[0], "aa"), 0.016, 0.004);
}

static const uint8_t *mask_at(const ScrimModel *model, float x, float above_eyes) {
    Sight sight = look(model, x, joint(model, "left_eye").y + above_eyes, 1, NULL);
    require(sight.piece && sight.piece->material->skin_masks.image);
    const ScrimImage *image = sight.piece->material->skin_masks.image;
    ScrimVec2 uv = sight.piece->mesh->uvs[0][sight.vertex];
    return image->pixels + 4 * ((int)(uv.y * (float)image->height) * image->width +
                                (int)(uv.x * (float)image->width));
}

TEST(the_masks_lie_on_the_cheeks_the_ears_the_nose_and_the_brow) {
    // Across and up from between the eyes, in the order of the channels.
    static const ScrimVec2 PLACES[] = {
        {-0.045f, -0.032f}, {0.085f, -0.01f}, {0.001f, -0.03f}, {0.01f, 0.045f}};
    for (int place = 0; place < 4; place++) {
        const uint8_t *mask = mask_at(figures[1], PLACES[place].x, PLACES[place].y);
        for (int channel = 0; channel < 3; channel++) {
            assert_near(mask[channel], channel == place ? 255 : 0, 40);
        }
        assert_at_least(mask[place], 215);
    }
}

TEST(the_default_figure_has_the_same_bits_on_every_machine) {
    uint64_t digest = 0;
    for (int piece = 0; piece < figures[0]->piece_count; piece++) {
        const ScrimMesh *mesh = figures[0]->pieces[piece].mesh;
        digest = scrim_hash_bytes(digest, mesh->positions, mesh->vertex_count * sizeof(ScrimVec3));
        digest = scrim_hash_bytes(digest, mesh->influences,
                                  mesh->vertex_count * sizeof(ScrimInfluences));
        digest = scrim_hash_bytes(digest, mesh->indices, mesh->index_count * sizeof(uint32_t));
    }
    // Any change to its shape changes this, and the hash of every scene in which it wears cloth.
    assert_int_equal(digest, 0x0df1b450a1106865ULL);
}

static int allocations_left, live_blocks;

static void *allocate_all_but_one(size_t size) {
    void *block = allocations_left-- == 0 ? NULL : aligned_alloc(SCRIM_ALIGNMENT, size);
    live_blocks += block != NULL;
    return block;
}

static void release_counted(void *block) {
    live_blocks -= block != NULL;
    free(block);
}

/// A figure takes too long to build for each of its allocations to be failed in turn.
TEST(running_out_of_memory_is_an_error) {
    for (int allowed = 0; allowed < 2000; allowed = 3 * allowed + 2) {
        ScrimError error;
        allocations_left = allowed;
        scrim_set_allocator(&(ScrimAllocator){allocate_all_but_one, release_counted});
        ScrimModel *model = scrim_figure_create(&defs[0], "figure", &error);
        scrim_set_allocator(NULL);
        assert_null(model);
        assert_int_equal(error.code, SCRIM_ERROR_MEMORY);
        assert_int_equal(live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_figure_is_a_sound_model_of_its_height_that_stands_on_the_floor),
        cmocka_unit_test(
            every_humanoid_bone_but_the_jaw_is_declared_and_moves_the_skin_that_is_near_it),
        cmocka_unit_test(
            an_arm_keeps_its_girth_through_a_quarter_twist_at_the_shoulder_or_the_wrist),
        cmocka_unit_test(no_outfit_leaves_a_gap_from_the_head_to_the_wrist_or_the_ankle),
        cmocka_unit_test(a_blink_covers_all_of_its_own_eye_and_none_of_the_other),
        cmocka_unit_test(the_lids_follow_the_gaze_and_a_blink_shuts_them_from_wherever_they_are),
        cmocka_unit_test(the_mouth_is_shut_at_rest_and_opens_to_speak),
        cmocka_unit_test(the_masks_lie_on_the_cheeks_the_ears_the_nose_and_the_brow),
        cmocka_unit_test(the_default_figure_has_the_same_bits_on_every_machine),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, build_figures, destroy_figures);
}

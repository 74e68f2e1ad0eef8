// Finding a face, against the figure, whose bones and painted masks say where its features are.
#include <scrim/cast/figure.h>
#include <scrim/cast/head.h>

#include <support.h>

static ScrimArena arena;
static ScrimModel *figure;
static ScrimHumanoid humanoid;

static int build_figure(void **fixture) {
    (void)fixture;
    ScrimError error;
    ScrimFigureDef def = scrim_figure_def_default(SCRIM_FIGURE_MAN);
    if (!(figure = scrim_figure_create(&def, "figure", &error))) {
        return 1;
    }
    humanoid = scrim_humanoid_map(figure);
    return 0;
}

static int destroy_figure(void **fixture) {
    (void)fixture;
    scrim_model_destroy(figure);
    scrim_arena_free(&arena);
    return 0;
}

static ScrimHumanoid no_bones(void) {
    ScrimHumanoid none = {0};
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        none.nodes[bone] = -1;
    }
    return none;
}

static const ScrimHeadSurvey *survey(const ScrimModel *model, ScrimHumanoid bones) {
    const ScrimHeadSurvey *head = scrim_head_survey(model, &bones, &arena);
    require(head && head->piece >= 0);
    return head;
}

/// The figure's own masks, at the vertex of its face that is nearest to a feature.
static const uint8_t *painted_at(const ScrimHeadSurvey *head, ScrimVec3 feature) {
    const ScrimPiece *piece = &figure->pieces[head->piece];
    const ScrimSkinVertex *vertices = head->charts[head->piece].vertices;
    int nearest = 0;
    for (int vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
        if (scrim_vec3_distance(vertices[vertex].position, feature) <
            scrim_vec3_distance(vertices[nearest].position, feature)) {
            nearest = vertex;
        }
    }
    const ScrimImage *image = piece->material->skin_masks.image;
    require(image);
    ScrimVec2 uv = piece->mesh->uvs[0][nearest];
    return image->pixels + 4 * (size_t)((int)(uv.y * (float)image->height) * image->width +
                                        (int)(uv.x * (float)image->width));
}

static void check_features(const ScrimHeadSurvey *head) {
    const ScrimPose *rest = scrim_pose_create(figure, &arena);
    require(rest);
    ScrimVec3 pivot = rest->globals[humanoid.nodes[SCRIM_BONE_EYE]].origin;
    ScrimVec3 eye = scrim_affine_apply(head->to_model, head->features.eye);
    assert_near(eye.x, pivot.x, 0.006);
    assert_near(eye.y, pivot.y, 0.006);
    assert_at_least(painted_at(head, head->features.cheek)[0], 200);
    assert_at_least(painted_at(head, head->features.ear)[1], 200);
    assert_at_least(painted_at(head, head->features.nose)[2], 200);
    assert_at_most(painted_at(head, head->features.mouth)[3], 20);
}

TEST(the_features_lie_where_the_figure_has_painted_them) {
    check_features(survey(figure, humanoid));
}

TEST(they_are_found_with_no_skeleton_too) {
    check_features(survey(figure, no_bones()));
}

TEST(only_skin_is_charted_as_skin) {
    const ScrimHeadSurvey *head = survey(figure, humanoid);
    for (int piece = 0; piece < figure->piece_count; piece++) {
        bool is_skin = figure->pieces[piece].material->skin_masks.image != NULL;
        assert_true(is_skin || !head->charts[piece].has_skin);
    }
    assert_true(head->charts[head->piece].has_skin);
}

static ScrimModel scaled_figure(float scale) {
    ScrimModel model = *figure;
    ScrimNode *nodes =
        scrim_arena_copy(&arena, model.nodes, (size_t)model.node_count, sizeof *nodes);
    require(nodes);
    for (int node = 0; node < model.node_count; node++) {
        if (nodes[node].parent < 0) {
            nodes[node].rest.position = scrim_vec3_scale(nodes[node].rest.position, scale);
            nodes[node].rest.scale = scrim_vec3_scale(nodes[node].rest.scale, scale);
        }
    }
    model.nodes = nodes;
    return model;
}

TEST(beads_go_by_the_models_metres_unless_its_head_is_of_no_human_size) {
    const ScrimHeadSurvey *plain = survey(figure, humanoid);
    ScrimModel large = scaled_figure(1.5f), in_centimetres = scaled_figure(100);
    assert_near(plain->charts->metres, 1, 0.1);
    assert_near(survey(&large, humanoid)->charts->metres / plain->charts->metres, 1.5, 0.02);
    const ScrimHeadSurvey *huge = survey(&in_centimetres, humanoid);
    assert_near(huge->charts->metres, 1, 0);
    assert_vec3_near(huge->features.chin, plain->features.chin, 0.003);
}

TEST(the_chin_follows_the_head) {
    const ScrimHeadSurvey *head = survey(figure, humanoid);
    ScrimPose *pose = scrim_pose_create(figure, &arena);
    require(pose);
    int bone = humanoid.nodes[SCRIM_BONE_HEAD];
    ScrimVec3 chin = scrim_affine_apply(scrim_affine_inverse(pose->globals[bone]),
                                        scrim_affine_apply(head->to_model, head->features.chin));
    pose->locals[bone].rotation = scrim_quat_from_euler((ScrimDouble3){-20, 50, 0});
    scrim_pose_finish(pose);
    assert_vec3_near(scrim_head_follow(head, &head->chin, pose).origin,
                     scrim_affine_apply(pose->globals[bone], chin), 0.005);
}

TEST(a_dolls_face_is_laid_out_around_its_eyes) {
    const ScrimTransform parts[] = {
        {{0, 0, 0}, SCRIM_QUAT_IDENTITY, {0.4f, 0.4f, 0.2f}},
        {{0.03f, 0.1f, 0.1f}, SCRIM_QUAT_IDENTITY, {0.02f, 0.02f, 0.01f}},
        {{-0.03f, 0.1f, 0.1f}, SCRIM_QUAT_IDENTITY, {0.02f, 0.02f, 0.01f}}};
    ScrimMaterial material = scrim_material_default();
    ScrimNode nodes[3];
    ScrimPiece pieces[3];
    for (int part = 0; part < 3; part++) {
        nodes[part] = (ScrimNode){.name = "part", .parent = -1, .rest = parts[part]};
        pieces[part] = (ScrimPiece){
            .node = part, .skin = -1, .mesh = scrim_mesh_box(&arena), .material = &material};
    }
    ScrimModel doll = {.root = SCRIM_AFFINE_IDENTITY,
                       .node_count = 3,
                       .nodes = nodes,
                       .piece_count = 3,
                       .pieces = pieces};
    const ScrimHeadSurvey *head = survey(&doll, no_bones());
    ScrimVec3 cheek = scrim_affine_apply(head->to_model, head->features.cheek);
    assert_vec3_near(cheek, scrim_vec3(0.05f, 0.07f, 0.1f), 0.01);
    assert_false(head->charts[1].has_skin);
}

TEST(a_model_with_no_mesh_has_no_face) {
    ScrimModel bare = *figure;
    bare.piece_count = 0;
    const ScrimHeadSurvey *head = scrim_head_survey(&bare, &humanoid, &arena);
    require(head);
    assert_int_equal(head->piece, -1);
}

static bool attempt_survey(void *context, ScrimError *error) {
    (void)context;
    ScrimArena own = {0};
    bool is_done = scrim_head_survey(figure, &humanoid, &own) || SCRIM_FAIL_MEMORY(error);
    scrim_arena_free(&own);
    return is_done;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(attempt_survey, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_features_lie_where_the_figure_has_painted_them),
        cmocka_unit_test(they_are_found_with_no_skeleton_too),
        cmocka_unit_test(only_skin_is_charted_as_skin),
        cmocka_unit_test(beads_go_by_the_models_metres_unless_its_head_is_of_no_human_size),
        cmocka_unit_test(the_chin_follows_the_head),
        cmocka_unit_test(a_dolls_face_is_laid_out_around_its_eyes),
        cmocka_unit_test(a_model_with_no_mesh_has_no_face),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, build_figure, destroy_figure);
}

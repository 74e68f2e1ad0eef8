#include <scrim/animation/acting.h>

ScrimPose *scrim_pose_create(const ScrimModel *model, ScrimArena *arena) {
    ScrimPose *pose = SCRIM_NEW(arena, ScrimPose, 1);
    if (!pose) {
        return NULL;
    }
    *pose = (ScrimPose){.model = model,
                        .locals = SCRIM_NEW(arena, ScrimTransform, model->node_count),
                        .weights = SCRIM_NEW(arena, float, model->weight_count),
                        .expressions = SCRIM_NEW(arena, float, scrim_expression_count(model)),
                        .globals = SCRIM_NEW(arena, ScrimAffine, model->node_count)};
    if (!pose->locals || !pose->weights || !pose->expressions || !pose->globals) {
        return NULL;
    }
    scrim_pose_reset(pose);
    scrim_pose_finish(pose);
    return pose;
}

void scrim_pose_reset(ScrimPose *pose) {
    const ScrimModel *model = pose->model;
    for (int node = 0; node < model->node_count; node++) {
        pose->locals[node] = model->nodes[node].rest;
    }
    for (int weight = 0; weight < model->weight_count; weight++) {
        pose->weights[weight] = model->rest_weights[weight];
    }
    for (int expression = 0; expression < scrim_expression_count(model); expression++) {
        pose->expressions[expression] = 0;
    }
}

void scrim_pose_finish(ScrimPose *pose) {
    const ScrimModel *model = pose->model;
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        pose->globals[node] =
            scrim_affine_multiply(parent < 0 ? model->root : pose->globals[parent],
                                  scrim_affine_from_transform(pose->locals[node]));
    }
}

void scrim_pose_skin(const ScrimPose *pose, const ScrimSkin *skin, ScrimAffine *matrices) {
    for (int joint = 0; joint < skin->joint_count; joint++) {
        matrices[joint] =
            scrim_affine_multiply(pose->globals[skin->joints[joint]], skin->inverse_binds[joint]);
    }
}

static ScrimVec3 morph_vertex(const ScrimPose *pose, const ScrimPiece *piece, int vertex) {
    const ScrimMesh *mesh = piece->mesh;
    const float *weights = &pose->weights[pose->model->nodes[piece->node].first_weight];
    ScrimVec3 position = mesh->positions[vertex];
    for (int morph = 0; morph < mesh->morph_count; morph++) {
        if (weights[morph] != 0 && mesh->morphs[morph].positions) {
            position = scrim_vec3_add_scaled(position, mesh->morphs[morph].positions[vertex],
                                             weights[morph]);
        }
    }
    return position;
}

ScrimVec3 scrim_pose_vertex(const ScrimPose *pose, const ScrimPiece *piece, int vertex) {
    ScrimVec3 position = morph_vertex(pose, piece, vertex);
    if (piece->skin < 0) {
        return scrim_affine_apply(scrim_pose_piece_place(pose, piece), position);
    }
    const ScrimSkin *skin = &pose->model->skins[piece->skin];
    const ScrimInfluences *influences = &piece->mesh->influences[vertex];
    ScrimVec3 sum = {0, 0, 0};
    for (int place = 0; place < SCRIM_MAX_INFLUENCES && influences->weights[place] > 0; place++) {
        int joint = influences->joints[place];
        ScrimVec3 local = scrim_affine_apply(skin->inverse_binds[joint], position);
        ScrimVec3 moved = scrim_affine_apply(pose->globals[skin->joints[joint]], local);
        sum = scrim_vec3_add_scaled(sum, moved, influences->weights[place]);
    }
    return sum;
}

ScrimAffine scrim_pose_vertex_move(const ScrimPose *pose, const ScrimPiece *piece, int vertex) {
    if (piece->skin < 0) {
        return scrim_pose_piece_place(pose, piece);
    }
    const ScrimSkin *skin = &pose->model->skins[piece->skin];
    const ScrimInfluences *influences = &piece->mesh->influences[vertex];
    ScrimAffine sum = {0};
    for (int place = 0; place < SCRIM_MAX_INFLUENCES && influences->weights[place] > 0; place++) {
        int joint = influences->joints[place];
        ScrimAffine move =
            scrim_affine_multiply(pose->globals[skin->joints[joint]], skin->inverse_binds[joint]);
        sum = scrim_affine_add_scaled(sum, move, influences->weights[place]);
    }
    return sum;
}

ScrimBounds scrim_pose_bounds(const ScrimPose *pose, ScrimBasis basis) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int index = 0; index < pose->model->piece_count; index++) {
        const ScrimPiece *piece = &pose->model->pieces[index];
        for (int vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
            ScrimVec3 position = scrim_pose_vertex(pose, piece, vertex);
            bounds = scrim_bounds_include(bounds, scrim_basis_apply(basis, position));
        }
    }
    return bounds;
}

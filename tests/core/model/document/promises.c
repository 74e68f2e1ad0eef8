// What the layers above take on trust.
#include "document.h"

static void check_finite(const void *floats, size_t size) {
    for (size_t index = 0; floats && index < size / sizeof(float); index++) {
        require(isfinite(((const float *)floats)[index]));
    }
}

static bool is_below(int index, int count) {
    return index >= 0 && index < count;
}

static void check_inside(ScrimVec3 point, ScrimBounds bounds) {
    require(scrim_vec3_distance(scrim_vec3_max(point, bounds.low), point) == 0);
    require(scrim_vec3_distance(scrim_vec3_min(point, bounds.high), point) == 0);
}

static void check_influences(const ScrimInfluences *influences) {
    float sum = 0;
    for (int place = 0; place < SCRIM_MAX_INFLUENCES; place++) {
        require(influences->weights[place] >= 0);
        require(place == 0 || influences->weights[place] <= influences->weights[place - 1]);
        sum += influences->weights[place];
    }
    assert_near(sum, 1, 1e-5);
}

static void check_vertex(const ScrimMesh *mesh, int vertex) {
    check_inside(mesh->positions[vertex], mesh->bounds);
    assert_near(scrim_vec3_length(mesh->normals[vertex]), 1, 1e-4);
    if (mesh->tangents) {
        ScrimVec4 tangent = mesh->tangents[vertex];
        assert_near(scrim_vec3_length(scrim_vec3(tangent.x, tangent.y, tangent.z)), 1, 1e-4);
        require(fabsf(tangent.w) == 1);
    }
    if (mesh->influences) {
        check_influences(&mesh->influences[vertex]);
    }
    for (int index = 0; index < mesh->morph_count; index++) {
        const ScrimMorph *morph = &mesh->morphs[index];
        check_inside(scrim_vec3(0, 0, 0), morph->reach);
        if (morph->positions) {
            check_inside(morph->positions[vertex], morph->reach);
        }
    }
}

void check_mesh(const ScrimMesh *mesh) {
    require(mesh->id > 0 && mesh->index_count > 0 && mesh->index_count % 3 == 0);
    for (int index = 0; index < mesh->index_count; index++) {
        require(mesh->indices[index] < (uint32_t)mesh->vertex_count);
    }
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        check_vertex(mesh, vertex);
    }
    check_finite(mesh->uvs[0], mesh->vertex_count * sizeof(ScrimVec2));
    check_finite(mesh->uvs[1], mesh->vertex_count * sizeof(ScrimVec2));
    check_finite(mesh->colors, mesh->vertex_count * sizeof(ScrimVec4));
    for (int morph = 0; morph < mesh->morph_count; morph++) {
        check_finite(mesh->morphs[morph].normals, mesh->vertex_count * sizeof(ScrimVec3));
        check_finite(mesh->morphs[morph].tangents, mesh->vertex_count * sizeof(ScrimVec3));
    }
}

static void check_piece(const ScrimModel *model, const ScrimPiece *piece) {
    const ScrimMesh *mesh = piece->mesh;
    check_mesh(mesh);
    require(is_below(piece->node, model->node_count));
    require(mesh->morph_count == model->nodes[piece->node].weight_count);
    require(piece->skin == -1 || (is_below(piece->skin, model->skin_count) && mesh->influences));
    for (int vertex = 0; piece->skin >= 0 && vertex < mesh->vertex_count; vertex++) {
        for (int place = 0; place < SCRIM_MAX_INFLUENCES; place++) {
            require(mesh->influences[vertex].joints[place] < model->skins[piece->skin].joint_count);
        }
    }
    const ScrimMaterial *material = piece->material;
    check_finite(material, offsetof(ScrimMaterial, alpha_mode));
    require(mesh->tangents || !material->textures[SCRIM_TEXTURE_NORMAL].image);
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        const ScrimImage *image = material->textures[slot].image;
        require(is_below(material->textures[slot].uv_set, 2));
        require(!image ||
                (image->id > 0 && image->width > 0 && image->height > 0 && image->pixels));
    }
}

static void check_channel(const ScrimModel *model, const ScrimChannel *channel) {
    require(is_below(channel->node, model->node_count) && channel->key_count > 0);
    int widths[] = {3, 4, 3, model->nodes[channel->node].weight_count};
    require(channel->width > 0 && channel->width == widths[channel->path]);
    for (int key = 1; key < channel->key_count; key++) {
        require(channel->times[key] >= channel->times[key - 1]);
    }
    size_t per_key = channel->interpolation == SCRIM_INTERPOLATION_CUBIC ? 3 : 1;
    check_finite(channel->values, per_key * channel->key_count * channel->width * sizeof(float));
}

void check_model(const ScrimModel *model) {
    for (int index = 0; index < model->node_count; index++) {
        const ScrimNode *node = &model->nodes[index];
        require(node->name && node->parent >= -1 && node->parent < index);
        require(node->first_weight + node->weight_count <= model->weight_count);
        check_finite(&node->rest, sizeof node->rest);
        assert_near(scrim_quat_dot(node->rest.rotation, node->rest.rotation), 1, 1e-5);
    }
    for (int index = 0; index < model->piece_count; index++) {
        check_piece(model, &model->pieces[index]);
    }
    for (int index = 0; index < model->skin_count; index++) {
        const ScrimSkin *skin = &model->skins[index];
        check_finite(skin->inverse_binds, skin->joint_count * sizeof(ScrimAffine));
        for (int joint = 0; joint < skin->joint_count; joint++) {
            require(is_below(skin->joints[joint], model->node_count));
        }
    }
    for (int index = 0; index < model->animation_count; index++) {
        for (int channel = 0; channel < model->animations[index].channel_count; channel++) {
            check_channel(model, &model->animations[index].channels[channel]);
        }
    }
    for (int index = 0; index < model->light_count; index++) {
        require(is_below(model->lights[index].node, model->node_count));
    }
    for (int index = 0; index < model->declared_bone_count; index++) {
        require(is_below(model->declared_bones[index].node, model->node_count));
    }
    for (int index = 0; index < model->weight_count; index++) {
        require(model->weight_names[index] && isfinite(model->rest_weights[index]));
    }
}

#include "assembly.h"

#include "paint.h"

static ScrimInfluences influences_at(const Assembly *assembly, Binding binding, ScrimVec3 point) {
    int eye = scrim_bone_on_side(SCRIM_BONE_EYE, point.x < 0 ? SCRIM_SIDE_RIGHT : SCRIM_SIDE_LEFT);
    ScrimInfluences influences = {{binding == BINDING_EYE ? eye : SCRIM_BONE_HEAD}, {1}};
    if (binding == BINDING_BODY) {
        influences = scrim_anatomy_weigh(assembly->anatomy, point);
    }
    for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
        influences.joints[slot] = (uint16_t)assembly->joints[influences.joints[slot]];
    }
    return influences;
}

/// Gives a mesh the UVs and tangents that its folds need. The back is the right half of its UVs.
static bool map_folds(const Shell *shell, ScrimMesh *mesh, ScrimArena *arena) {
    ScrimVec2 *uvs = SCRIM_NEW(arena, ScrimVec2, mesh->vertex_count);
    ScrimVec4 *tangents = SCRIM_NEW(arena, ScrimVec4, mesh->vertex_count);
    for (int index = 0; uvs && tangents && index < mesh->vertex_count; index++) {
        const ShellVertex *vertex = &shell->vertices.items[index];
        uvs[index] = scrim_paint_folds_uv(vertex->position);
        tangents[index] =
            scrim_paint_folds_tangent(vertex->position, vertex->normal, vertex->uv.x > 0.5f);
    }
    mesh->uvs[1] = uvs;
    mesh->tangents = tangents;
    return uvs && tangents;
}

ScrimMesh *scrim_assembly_add(Assembly *assembly, Shell *shell, Holder holder, Binding binding,
                              ScrimMaterial material) {
    ScrimArena *arena = &assembly->model->arena;
    int count = shell->vertices.count, index_count = 3 * shell->triangles.count;
    ScrimMesh *mesh = SCRIM_NEW(arena, ScrimMesh, 1);
    ScrimVec3 *positions = SCRIM_NEW(arena, ScrimVec3, 2 * count);
    ScrimVec2 *uvs = SCRIM_NEW(arena, ScrimVec2, 2 * count);
    ScrimVec4 *colors = SCRIM_NEW(arena, ScrimVec4, count);
    ScrimInfluences *influences = SCRIM_NEW(arena, ScrimInfluences, count);
    uint32_t *indices = SCRIM_NEW(arena, uint32_t, index_count);
    const ScrimMaterial *kept = scrim_arena_copy(arena, &material, 1, sizeof material);
    if (shell->failed || !mesh || !positions || !uvs || !colors || !influences || !indices ||
        !kept) {
        scrim_shell_free(shell);
        return NULL;
    }
    bool is_painted = material.textures[SCRIM_TEXTURE_COLOR].uv_set == 1;
    *mesh = (ScrimMesh){.id = scrim_unique_id(),
                        .vertex_count = count,
                        .index_count = index_count,
                        .indices = indices,
                        .positions = positions,
                        .normals = positions + count,
                        .uvs = {uvs, is_painted ? uvs + count : NULL},
                        .colors = colors,
                        .influences = influences,
                        .bounds = scrim_bounds_empty()};
    for (int index = 0; index < count; index++) {
        ShellVertex vertex = shell->vertices.items[index];
        ScrimVec3 point =
            scrim_vec3_add_scaled(vertex.position, HEAD_ORIGIN, holder != HOLDER_BODY);
        positions[index] = scrim_vec3_scale(point, assembly->scale);
        positions[count + index] = vertex.normal;
        uvs[index] = vertex.uv;
        uvs[count + index] = scrim_paint_face_uv(vertex.uv);
        colors[index] =
            (ScrimVec4){vertex.color.x, vertex.color.y, vertex.color.z, 1 - vertex.clearness};
        influences[index] = influences_at(assembly, binding, point);
        mesh->bounds = scrim_bounds_include(mesh->bounds, positions[index]);
    }
    for (int index = 0; index < index_count; index++) {
        indices[index] = (uint32_t)shell->triangles.items[index / 3].corners[index % 3];
    }
    if (index_count > 0) {
        assembly->pieces[assembly->model->piece_count++] =
            (ScrimPiece){holder, 0, mesh, kept, NULL};
    }
    bool is_whole = !material.textures[SCRIM_TEXTURE_NORMAL].image || map_folds(shell, mesh, arena);
    scrim_shell_free(shell);
    return is_whole ? mesh : NULL;
}

bool scrim_assembly_morph(Assembly *assembly, const ScrimMesh *mesh, Shell *shell, float only_side,
                          ScrimMorph *morph) {
    int count = mesh->vertex_count;
    ScrimVec3 *changes =
        shell->failed ? NULL : SCRIM_NEW(&assembly->model->arena, ScrimVec3, 2 * count);
    if (changes) {
        *morph = (ScrimMorph){.positions = changes, .normals = changes + count};
    }
    for (int index = 0; changes && index < count; index++) {
        const ShellVertex *vertex = &shell->vertices.items[index];
        if (vertex->position.x * only_side >= 0) {
            ScrimVec3 point =
                scrim_vec3_scale(scrim_vec3_add(vertex->position, HEAD_ORIGIN), assembly->scale);
            changes[index] = scrim_vec3_subtract(point, mesh->positions[index]);
            changes[count + index] = scrim_vec3_subtract(vertex->normal, mesh->normals[index]);
            morph->reach = scrim_bounds_include(morph->reach, changes[index]);
        }
    }
    scrim_shell_free(shell);
    return changes != NULL;
}

#include <scrim/model/simplify.h>

#include <meshoptimizer.h>

typedef struct Vertex {
    ScrimVec3 position, normal, tangent;
} Vertex;

static ScrimVec3 add_morph(ScrimVec3 value, const ScrimVec3 *changes, int vertex, float weight) {
    return changes ? scrim_vec3_add_scaled(value, changes[vertex], weight) : value;
}

static Vertex morph_vertex(const ScrimMesh *mesh, const float *weights, int index) {
    ScrimVec4 tangent = mesh->tangents ? mesh->tangents[index] : (ScrimVec4){1, 0, 0, 1};
    Vertex vertex = {
        mesh->positions[index], mesh->normals[index], {tangent.x, tangent.y, tangent.z}};
    for (int number = 0; number < mesh->morph_count; number++) {
        const ScrimMorph *morph = &mesh->morphs[number];
        vertex.position = add_morph(vertex.position, morph->positions, index, weights[number]);
        vertex.normal = add_morph(vertex.normal, morph->normals, index, weights[number]);
        vertex.tangent = add_morph(vertex.tangent, morph->tangents, index, weights[number]);
    }
    return vertex;
}

static Vertex skin_vertex(Vertex vertex, const ScrimInfluences *influences,
                          const ScrimAffine *joints) {
    ScrimAffine move = {0};
    for (int place = 0; place < SCRIM_MAX_INFLUENCES && influences->weights[place] > 0; place++) {
        move = scrim_affine_add_scaled(move, joints[influences->joints[place]],
                                       influences->weights[place]);
    }
    // Normals go by the transpose of the inverse, which keeps them square to a stretched surface.
    ScrimBasis inverse = scrim_basis_inverse(move.basis);
    return (Vertex){scrim_affine_apply(move, vertex.position),
                    {scrim_vec3_dot(inverse.x, vertex.normal),
                     scrim_vec3_dot(inverse.y, vertex.normal),
                     scrim_vec3_dot(inverse.z, vertex.normal)},
                    scrim_basis_apply(move.basis, vertex.tangent)};
}

const ScrimMesh *scrim_mesh_frozen(const ScrimMesh *mesh, const ScrimAffine *joints,
                                   const float *weights, ScrimArena *arena) {
    ScrimVec3 *positions = SCRIM_NEW(arena, ScrimVec3, mesh->vertex_count);
    ScrimVec3 *normals = SCRIM_NEW(arena, ScrimVec3, mesh->vertex_count);
    ScrimVec4 *tangents = SCRIM_NEW(arena, ScrimVec4, mesh->tangents ? mesh->vertex_count : 0);
    if (!positions || !normals || !tangents) {
        return NULL;
    }
    ScrimMesh frozen = {.id = scrim_unique_id(),
                        .vertex_count = mesh->vertex_count,
                        .index_count = mesh->index_count,
                        .indices = mesh->indices,
                        .positions = positions,
                        .normals = normals,
                        .tangents = mesh->tangents ? tangents : NULL,
                        .uvs = {mesh->uvs[0], mesh->uvs[1]},
                        .colors = mesh->colors,
                        .bounds = scrim_bounds_empty()};
    for (int index = 0; index < mesh->vertex_count; index++) {
        Vertex vertex = morph_vertex(mesh, weights, index);
        vertex = joints ? skin_vertex(vertex, &mesh->influences[index], joints) : vertex;
        positions[index] = vertex.position;
        normals[index] = scrim_vec3_normalize(vertex.normal, mesh->normals[index]);
        if (mesh->tangents) {
            ScrimVec3 tangent = scrim_vec3_normalize(vertex.tangent, scrim_vec3(1, 0, 0));
            tangents[index] = (ScrimVec4){tangent.x, tangent.y, tangent.z, mesh->tangents[index].w};
        }
        frozen.bounds = scrim_bounds_include(frozen.bounds, vertex.position);
    }
    return scrim_arena_copy(arena, &frozen, 1, sizeof frozen);
}

/// A mesh that has lost every triangle would leave a hole, so that one stays as it was.
static const ScrimMesh *with_indices(const ScrimMesh *mesh, const uint32_t *indices, size_t count,
                                     ScrimArena *arena) {
    if (count == 0) {
        return mesh;
    }
    ScrimMesh simpler = *mesh;
    simpler.id = scrim_unique_id();
    simpler.index_count = (int)count;
    simpler.indices = scrim_arena_copy(arena, indices, count, sizeof *indices);
    return simpler.indices ? scrim_arena_copy(arena, &simpler, 1, sizeof simpler) : NULL;
}

const ScrimMesh *scrim_mesh_simplified(const ScrimMesh *mesh, float most_flaw, float *flaw,
                                       ScrimArena *arena) {
    uint32_t *indices = scrim_allocate((size_t)mesh->index_count, sizeof *indices);
    if (!indices) {
        return NULL;
    }
    const float *points = &mesh->positions->x;
    size_t count =
        meshopt_simplify(indices, mesh->indices, (size_t)mesh->index_count, points,
                         (size_t)mesh->vertex_count, sizeof(ScrimVec3), 0, most_flaw, 0, flaw);
    *flaw *= meshopt_simplifyScale(points, (size_t)mesh->vertex_count, sizeof(ScrimVec3));
    const ScrimMesh *simpler = with_indices(mesh, indices, count, arena);
    scrim_free(indices);
    return simpler;
}

const ScrimMesh *scrim_mesh_thinned(const ScrimMesh *mesh, float share, ScrimArena *arena) {
    size_t all = (size_t)mesh->index_count, vertices = (size_t)mesh->vertex_count;
    uint32_t *careful = scrim_allocate(2 * all, sizeof *careful);
    if (!careful) {
        return NULL;
    }
    uint32_t *rough = careful + all;
    const float *points = &mesh->positions->x;
    size_t wanted = (size_t)((double)all * share / 3) * 3;
    size_t count = meshopt_simplify(careful, mesh->indices, all, points, vertices,
                                    sizeof(ScrimVec3), wanted, 1, 0, NULL);
    // The careful way keeps seams and hard edges, so it gets nowhere on a mesh that is all seams.
    size_t rough_count = count > wanted + wanted / 2
                             ? meshopt_simplifySloppy(rough, mesh->indices, all, points, vertices,
                                                      sizeof(ScrimVec3), wanted, 1, NULL)
                             : 0;
    const ScrimMesh *simpler = rough_count > 0 ? with_indices(mesh, rough, rough_count, arena)
                                               : with_indices(mesh, careful, count, arena);
    scrim_free(careful);
    return simpler;
}

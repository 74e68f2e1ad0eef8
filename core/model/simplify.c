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

/// Vertices that differ only in their normals are *twins*. The simplifier keeps every seam between
/// two vertices, so it would get nowhere on a mesh with hard edges unless twins were made one.
typedef struct Welded {
    uint32_t *indices;
    uint32_t *next_twins; ///< For each vertex: a ring.
} Welded;

static void weld(const ScrimMesh *mesh, Welded welded) {
    struct meshopt_Stream streams[4] = {{mesh->positions, sizeof(ScrimVec3), sizeof(ScrimVec3)}};
    size_t count = 1;
    for (int set = 0; set < 2; set++) {
        if (mesh->uvs[set]) {
            streams[count++] =
                (struct meshopt_Stream){mesh->uvs[set], sizeof(ScrimVec2), sizeof(ScrimVec2)};
        }
    }
    if (mesh->colors) {
        streams[count++] =
            (struct meshopt_Stream){mesh->colors, sizeof(ScrimVec4), sizeof(ScrimVec4)};
    }
    meshopt_generateShadowIndexBufferMulti(welded.indices, mesh->indices, (size_t)mesh->index_count,
                                           (size_t)mesh->vertex_count, streams, count);
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        welded.next_twins[vertex] = (uint32_t)vertex;
    }
    for (int corner = 0; corner < mesh->index_count; corner++) {
        uint32_t own = mesh->indices[corner], first = welded.indices[corner];
        if (own != first && welded.next_twins[own] == own) {
            welded.next_twins[own] = welded.next_twins[first];
            welded.next_twins[first] = own;
        }
    }
}

/// Gives each corner of a triangle the twin that faces most as the triangle does.
static void choose_twins(const ScrimMesh *mesh, const uint32_t *next_twins, uint32_t corners[3]) {
    enum { MOST_TRIED = 64 };
    const ScrimVec3 *at = mesh->positions;
    ScrimVec3 facing = scrim_vec3_cross(scrim_vec3_subtract(at[corners[1]], at[corners[0]]),
                                        scrim_vec3_subtract(at[corners[2]], at[corners[0]]));
    for (int corner = 0; corner < 3; corner++) {
        uint32_t first = corners[corner], twin = next_twins[first];
        for (int tried = 0; twin != first && tried < MOST_TRIED; twin = next_twins[twin], tried++) {
            if (scrim_vec3_dot(mesh->normals[twin], facing) >
                scrim_vec3_dot(mesh->normals[corners[corner]], facing)) {
                corners[corner] = twin;
            }
        }
    }
}

/// A mesh that has lost every triangle would leave a hole, so that one stays as it was.
static const ScrimMesh *with_indices(const ScrimMesh *mesh, const uint32_t *indices, size_t count,
                                     ScrimArena *arena) {
    if (count == 0 || count == (size_t)mesh->index_count) {
        return mesh;
    }
    ScrimMesh simpler = *mesh;
    simpler.id = scrim_unique_id();
    simpler.index_count = (int)count;
    simpler.indices = scrim_arena_copy(arena, indices, count, sizeof *indices);
    return simpler.indices ? scrim_arena_copy(arena, &simpler, 1, sizeof simpler) : NULL;
}

const ScrimMesh *scrim_mesh_simplified(const ScrimMesh *mesh, float least_share, float most_flaw,
                                       float *flaw, ScrimArena *arena) {
    size_t all = (size_t)mesh->index_count, vertices = (size_t)mesh->vertex_count;
    uint32_t *indices = scrim_allocate(2 * all + vertices, sizeof *indices);
    if (!indices) {
        return NULL;
    }
    Welded welded = {indices + all, indices + 2 * all};
    weld(mesh, welded);
    const float *points = &mesh->positions->x;
    size_t count =
        meshopt_simplify(indices, welded.indices, all, points, vertices, sizeof(ScrimVec3),
                         (size_t)((double)all * least_share / 3) * 3, most_flaw, 0, flaw);
    *flaw *= meshopt_simplifyScale(points, vertices, sizeof(ScrimVec3));
    for (size_t first = 0; first < count; first += 3) {
        choose_twins(mesh, welded.next_twins, indices + first);
    }
    const ScrimMesh *simpler = with_indices(mesh, indices, count, arena);
    scrim_free(indices);
    return simpler;
}

// Which triangles a primitive has, and which vertices they need.
#include "meshes.h"

#include "surface.h"

static uint32_t *borrow(GltfDraft *draft, size_t count) {
    return gltf_allocate(draft->reader, draft->primitive, &draft->scratch, count, sizeof(uint32_t));
}

/// The file's vertices in the order of drawing.
static const uint32_t *read_order(GltfDraft *draft, int *count) {
    GltfReader *reader = draft->reader;
    if (!gltf_has(reader, draft->primitive, "indices")) {
        *count = draft->file_vertex_count;
        uint32_t *order = borrow(draft, *count);
        for (int position = 0; order && position < *count; position++) {
            order[position] = position;
        }
        return order;
    }
    uint32_t *order =
        gltf_read_indices(reader, draft->primitive, "indices", &draft->scratch, count);
    for (int position = 0; order && position < *count; position++) {
        if (order[position] >= (uint32_t)draft->file_vertex_count) {
            (void)GLTF_FAIL(reader, draft->primitive, "indices",
                            "element %d is %u, but there are only %d vertices", position,
                            order[position], draft->file_vertex_count);
            return NULL;
        }
    }
    return order;
}

/// Where in that order a corner of a triangle is. Every other triangle of a strip is turned over.
static int corner_position(GltfMode mode, int triangle, int corner) {
    switch (mode) {
    case GLTF_STRIP:
        return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
    case GLTF_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return 3 * triangle + corner;
    }
}

static uint32_t *read_triangles(GltfDraft *draft, GltfMode mode) {
    int count = 0;
    const uint32_t *order = read_order(draft, &count);
    if (!order) {
        return NULL;
    }
    if (count < 3 || (mode == GLTF_TRIANGLES && count % 3 != 0)) {
        (void)GLTF_FAIL(draft->reader, draft->primitive, NULL,
                        "has %d corners, which do not make whole triangles", count);
        return NULL;
    }
    int index_count = mode == GLTF_TRIANGLES ? count : 3 * (count - 2);
    uint32_t *indices = GLTF_KEEP(draft->reader, draft->primitive, uint32_t, index_count);
    for (int index = 0; indices && index < index_count; index++) {
        indices[index] = order[corner_position(mode, index / 3, index % 3)];
    }
    draft->mesh->index_count = index_count;
    return indices;
}

/// For flat normals, every corner is a vertex of its own.
static bool separate_corners(GltfDraft *draft, uint32_t *indices) {
    draft->mesh->vertex_count = draft->mesh->index_count;
    draft->sources = borrow(draft, draft->mesh->vertex_count);
    for (int index = 0; draft->sources && index < draft->mesh->index_count; index++) {
        draft->sources[index] = indices[index];
        indices[index] = index;
    }
    return draft->sources != NULL;
}

static bool is_mirrored(const GltfAccessor *uvs, const uint32_t *corners) {
    ScrimVec2 points[3];
    for (int corner = 0; corner < 3; corner++) {
        const float *uv = &uvs->values[2 * corners[corner]];
        points[corner] = (ScrimVec2){uv[0], uv[1]};
    }
    return surface_uv_area(points[0], points[1], points[2]) > 0;
}

/// Keeps the vertices in use, in their order: a VRM's primitives each use a part of one long list.
/// With `uvs`, a vertex is doubled where a mirrored texture meets itself, since the tangents of the
/// two sides would cancel.
static bool keep_used_vertices(GltfDraft *draft, const GltfAccessor *uvs, uint32_t *indices) {
    ScrimMesh *mesh = draft->mesh;
    int sides = uvs ? 2 : 1, slot_count = sides * draft->file_vertex_count;
    uint32_t *slots = borrow(draft, slot_count);
    draft->sources = borrow(draft, slot_count < mesh->index_count ? slot_count : mesh->index_count);
    if (!slots || !draft->sources) {
        return false;
    }
    for (int first = 0; first < mesh->index_count; first += 3) {
        bool side = uvs && is_mirrored(uvs, &indices[first]);
        for (int index = first; index < first + 3; index++) {
            indices[index] = sides * indices[index] + side;
            slots[indices[index]] = true;
        }
    }
    for (int slot = 0; slot < slot_count; slot++) {
        if (slots[slot]) {
            draft->sources[mesh->vertex_count] = slot / sides;
            slots[slot] = mesh->vertex_count++;
        }
    }
    for (int index = 0; index < mesh->index_count; index++) {
        indices[index] = slots[indices[index]];
    }
    return true;
}

bool gltf_build_topology(GltfDraft *draft, GltfMode mode) {
    uint32_t *indices = read_triangles(draft, mode);
    if (!indices) {
        return false;
    }
    draft->mesh->indices = indices;
    if (draft->makes_normals) {
        return separate_corners(draft, indices);
    }
    int uv_set = draft->material->material->textures[SCRIM_TEXTURE_NORMAL].uv_set;
    return keep_used_vertices(draft, draft->makes_tangents ? gltf_read_uvs(draft, uv_set) : NULL,
                              indices);
}

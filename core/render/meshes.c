#include "meshes.h"

typedef struct Paint {
    ScrimVec2 uvs[2];
    ScrimVec4 color;
    ScrimVec3 lightmap_place;
} Paint;

// As in skin.comp.glsl.
typedef struct Influence {
    uint32_t joint;
    float weight;
} Influence;

const ScrimGpuLayout SCRIM_MESH_LAYOUT = {
    .strides = {sizeof(ScrimVertex), sizeof(Paint), 0, 4 * sizeof(ScrimVec4)},
    .per_instance = {[3] = true},
    .attributes = {{0, offsetof(ScrimVertex, position), 3},
                   {0, offsetof(ScrimVertex, normal), 3},
                   {0, offsetof(ScrimVertex, tangent), 4},
                   {1, offsetof(Paint, uvs), 4},
                   {1, offsetof(Paint, color), 4},
                   [6] = {1, offsetof(Paint, lightmap_place), 3},
                   [8] = {3, 0, 4},
                   {3, sizeof(ScrimVec4), 4},
                   {3, 2 * sizeof(ScrimVec4), 4},
                   {3, 3 * sizeof(ScrimVec4), 4}},
};

// A mesh is posed from a range of storage, which must be aligned.
static const ScrimShelfKind VERTICES = {.strides = {sizeof(ScrimVertex), sizeof(Paint)},
                                        .step = 16};
_Static_assert(16 * sizeof(ScrimVertex) % SCRIM_GPU_OFFSET_ALIGNMENT == 0, "a step is aligned");
static const ScrimShelfKind INDICES = {
    .strides = {sizeof(uint32_t)}, .step = 1, .has_indices = true};

static ScrimGpuRange vertex_range(const ScrimDeviceMesh *copy, int buffer) {
    size_t stride = VERTICES.strides[buffer];
    return (ScrimGpuRange){copy->shelves->vertices.buffers[buffer],
                           copy->vertex_span.first * stride, copy->vertex_count * stride};
}

static ScrimVec4 widen(const ScrimVec3 *vectors, int index) {
    return vectors ? (ScrimVec4){vectors[index].x, vectors[index].y, vectors[index].z, 0}
                   : (ScrimVec4){0};
}

static bool upload_vertices(ScrimDeviceMesh *copy, ScrimGpu *gpu, const ScrimMesh *mesh) {
    size_t count = (size_t)mesh->vertex_count;
    ScrimVertex *vertices = scrim_allocate(count, sizeof *vertices);
    Paint *paint = scrim_allocate(count, sizeof *paint);
    bool has_memory = vertices && paint;
    if (has_memory) {
        for (int index = 0; index < mesh->vertex_count; index++) {
            vertices[index].position = widen(mesh->positions, index);
            vertices[index].normal = widen(mesh->normals, index);
            vertices[index].tangent = mesh->tangents ? mesh->tangents[index] : (ScrimVec4){0};
            paint[index].color = mesh->colors ? mesh->colors[index] : (ScrimVec4){1, 1, 1, 1};
            paint[index].lightmap_place =
                mesh->lightmap_places ? mesh->lightmap_places[index] : (ScrimVec3){0};
            for (int set = 0; set < 2; set++) {
                paint[index].uvs[set] = mesh->uvs[set] ? mesh->uvs[set][index] : (ScrimVec2){0};
            }
        }
        scrim_gpu_buffer_write(gpu, vertex_range(copy, 0), vertices);
        scrim_gpu_buffer_write(gpu, vertex_range(copy, 1), paint);
    }
    scrim_free(vertices);
    scrim_free(paint);
    return has_memory;
}

static void count_influences(ScrimDeviceMesh *copy, const ScrimMesh *mesh) {
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const ScrimInfluences *influences = &mesh->influences[vertex];
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            if (influences->weights[slot] > 0 && slot >= copy->influence_count) {
                copy->influence_count = slot + 1;
            }
            if (influences->weights[slot] > 0 && influences->joints[slot] >= copy->joint_count) {
                copy->joint_count = influences->joints[slot] + 1;
            }
        }
    }
}

static bool upload_influences(ScrimDeviceMesh *copy, ScrimGpu *gpu, const ScrimMesh *mesh) {
    count_influences(copy, mesh);
    size_t count = (size_t)mesh->vertex_count * (size_t)copy->influence_count;
    copy->joint_bounds = scrim_allocate(copy->joint_count, sizeof *copy->joint_bounds);
    Influence *packed = copy->joint_bounds ? scrim_allocate(count, sizeof *packed) : NULL;
    if (!packed) {
        return false;
    }
    for (int joint = 0; joint < copy->joint_count; joint++) {
        copy->joint_bounds[joint] = scrim_bounds_empty();
    }
    Influence *next = packed;
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const ScrimInfluences *influences = &mesh->influences[vertex];
        for (int slot = 0; slot < copy->influence_count; slot++, next++) {
            if (influences->weights[slot] > 0) {
                *next = (Influence){influences->joints[slot], influences->weights[slot]};
                ScrimBounds *bounds = &copy->joint_bounds[next->joint];
                *bounds = scrim_bounds_include(*bounds, mesh->positions[vertex]);
            }
        }
    }
    scrim_gpu_buffer_fill(gpu, &copy->influences, packed, count * sizeof *packed);
    scrim_free(packed);
    return true;
}

bool scrim_device_mesh_upload(ScrimDeviceMesh *copy, ScrimMeshShelves *shelves, ScrimGpu *gpu,
                              const ScrimMesh *mesh) {
    copy->morphs = scrim_allocate(mesh->morph_count, sizeof *copy->morphs);
    if (!copy->morphs) {
        return false;
    }
    copy->morph_count = mesh->morph_count;
    copy->shelves = shelves;
    copy->vertex_count = mesh->vertex_count;
    copy->vertex_span = scrim_shelf_take(&shelves->vertices, &VERTICES, gpu, mesh->vertex_count);
    copy->index_span = scrim_shelf_take(&shelves->indices, &INDICES, gpu, mesh->index_count);
    if (copy->vertex_span.count < mesh->vertex_count ||
        copy->index_span.count < mesh->index_count) {
        return false;
    }
    ScrimGpuRange indices = {shelves->indices.buffers[0], copy->index_span.first * sizeof(uint32_t),
                             mesh->index_count * sizeof(uint32_t)};
    scrim_gpu_buffer_write(gpu, indices, mesh->indices);
    return upload_vertices(copy, gpu, mesh) &&
           (!mesh->influences || upload_influences(copy, gpu, mesh));
}

bool scrim_device_mesh_upload_morph(ScrimDeviceMesh *copy, ScrimGpu *gpu, const ScrimMesh *mesh,
                                    int morph) {
    if (copy->morphs[morph].name) {
        return true;
    }
    const ScrimMorph *source = &mesh->morphs[morph];
    ScrimVertex *changes = scrim_allocate(mesh->vertex_count, sizeof *changes);
    if (!changes) {
        return false;
    }
    for (int index = 0; index < mesh->vertex_count; index++) {
        changes[index] =
            (ScrimVertex){widen(source->positions, index), widen(source->normals, index),
                          widen(source->tangents, index)};
    }
    scrim_gpu_buffer_fill(gpu, &copy->morphs[morph], changes,
                          (size_t)mesh->vertex_count * sizeof *changes);
    scrim_free(changes);
    return true;
}

void scrim_device_mesh_free(ScrimDeviceMesh *copy, const ScrimGpu *gpu) {
    if (gpu && copy->shelves) {
        scrim_shelf_give_back(&copy->shelves->vertices, copy->vertex_span);
        scrim_shelf_give_back(&copy->shelves->indices, copy->index_span);
        scrim_gpu_buffer_free(&copy->influences);
        for (int morph = 0; morph < copy->morph_count; morph++) {
            scrim_gpu_buffer_free(&copy->morphs[morph]);
        }
    }
    scrim_free(copy->morphs);
    scrim_free(copy->joint_bounds);
    *copy = (ScrimDeviceMesh){0};
}

void scrim_mesh_shelves_trim(ScrimMeshShelves *shelves, ScrimGpu *gpu) {
    scrim_shelf_trim(&shelves->vertices, &VERTICES, gpu);
    scrim_shelf_trim(&shelves->indices, &INDICES, gpu);
}

ScrimGpuRange scrim_device_mesh_vertices(const ScrimDeviceMesh *copy) {
    return vertex_range(copy, 0);
}

ScrimGpuGeometry scrim_device_mesh_geometry(const ScrimDeviceMesh *copy) {
    return (ScrimGpuGeometry){.streams = {vertex_range(copy, 0), vertex_range(copy, 1)},
                              .indices = copy->shelves->indices.buffers[0],
                              .first_index = copy->index_span.first,
                              .index_count = copy->index_span.count};
}

static ScrimBounds add_bounds(ScrimBounds a, ScrimBounds b) {
    return (ScrimBounds){scrim_vec3_add(a.low, b.low), scrim_vec3_add(a.high, b.high)};
}

static ScrimBounds morph_reach(const ScrimMesh *mesh, const float *weights) {
    ScrimBounds total = {0};
    for (int morph = 0; morph < mesh->morph_count; morph++) {
        ScrimVec3 one = scrim_vec3_scale(mesh->morphs[morph].reach.low, weights[morph]);
        ScrimVec3 other = scrim_vec3_scale(mesh->morphs[morph].reach.high, weights[morph]);
        total = add_bounds(total,
                           (ScrimBounds){scrim_vec3_min(one, other), scrim_vec3_max(one, other)});
    }
    return total;
}

// A skinned vertex is a weighted mean of where each joint alone would put it, so it cannot leave
// the box around those places.
ScrimBounds scrim_device_mesh_bounds(const ScrimDeviceMesh *copy, const ScrimMesh *mesh,
                                     const float *weights, const ScrimAffine *joints,
                                     ScrimAffine place) {
    ScrimBounds reach = morph_reach(mesh, weights);
    if (!joints) {
        return scrim_affine_bounds(place, add_bounds(mesh->bounds, reach));
    }
    ScrimBounds bounds = scrim_bounds_empty();
    for (int joint = 0; joint < copy->joint_count; joint++) {
        ScrimAffine moved = scrim_affine_multiply(place, joints[joint]);
        bounds = scrim_bounds_merge(
            bounds, scrim_affine_bounds(moved, add_bounds(copy->joint_bounds[joint], reach)));
    }
    return bounds;
}

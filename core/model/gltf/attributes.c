// What each vertex of a mesh holds, and how its morphs change that.
#include "meshes.h"

#include "surface.h"

#include <stdio.h>

enum { KEY_SIZE = 32 };

const GltfAccessor *gltf_read_attribute(GltfDraft *draft, const json_t *owner, const char *key,
                                        int shape) {
    GltfReader *reader = draft->reader;
    const GltfAccessor *accessor =
        gltf_has(reader, owner, key) ? gltf_read_accessor(reader, owner, key, shape) : NULL;
    if (!accessor) {
        return NULL;
    }
    if (accessor->count != draft->file_vertex_count) {
        (void)GLTF_FAIL(reader, owner, key, "has %d elements, but the primitive has %d vertices",
                        accessor->count, draft->file_vertex_count);
    }
    // Each vertex is about to be looked at, whether or not that leads to an allocation.
    uint64_t work = (uint64_t)draft->mesh->vertex_count * accessor->width;
    return gltf_spend(reader, owner, work) ? accessor : NULL;
}

const GltfAccessor *gltf_read_uvs(GltfDraft *draft, int uv_set) {
    uint32_t second = draft->material->second_uv_set ? draft->material->second_uv_set : 1;
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "TEXCOORD_%u", uv_set == 0 ? 0 : second);
    return gltf_read_attribute(draft, draft->attributes, key, GLTF_VEC2);
}

static const float *element(const GltfDraft *draft, const GltfAccessor *accessor, int vertex) {
    return &accessor->values[draft->sources[vertex] * accessor->width];
}

#define PER_VERTEX(draft, Item)                                                                    \
    GLTF_KEEP((draft)->reader, (draft)->primitive, Item, (draft)->mesh->vertex_count)

static ScrimVec3 *gather_vectors(GltfDraft *draft, const GltfAccessor *accessor) {
    ScrimVec3 *vectors = accessor ? PER_VERTEX(draft, ScrimVec3) : NULL;
    for (int vertex = 0; vectors && vertex < draft->mesh->vertex_count; vertex++) {
        const float *value = element(draft, accessor, vertex);
        vectors[vertex] = scrim_vec3(value[0], value[1], value[2]);
    }
    return vectors;
}

static const ScrimVec2 *read_uvs(GltfDraft *draft, int uv_set) {
    const GltfAccessor *accessor = gltf_read_uvs(draft, uv_set);
    ScrimVec2 *uvs = accessor ? PER_VERTEX(draft, ScrimVec2) : NULL;
    for (int vertex = 0; uvs && vertex < draft->mesh->vertex_count; vertex++) {
        const float *value = element(draft, accessor, vertex);
        uvs[vertex] = (ScrimVec2){value[0], value[1]};
    }
    return uvs;
}

static const ScrimVec4 *read_colors(GltfDraft *draft) {
    const GltfAccessor *accessor =
        gltf_read_attribute(draft, draft->attributes, "COLOR_0", GLTF_VEC3 | GLTF_VEC4);
    ScrimVec4 *colors = accessor ? PER_VERTEX(draft, ScrimVec4) : NULL;
    for (int vertex = 0; colors && vertex < draft->mesh->vertex_count; vertex++) {
        float parts[4] = {1, 1, 1, 1};
        for (int part = 0; part < accessor->width; part++) {
            parts[part] = scrim_clamp(element(draft, accessor, vertex)[part], 0, 1);
        }
        colors[vertex] = (ScrimVec4){parts[0], parts[1], parts[2], parts[3]};
    }
    return colors;
}

/// The normals of a mesh whose corners are separate. With `moves`, gives how those change them.
static const ScrimVec3 *make_flat_normals(GltfDraft *draft, const ScrimVec3 *moves) {
    const ScrimMesh *mesh = draft->mesh;
    ScrimVec3 *normals = PER_VERTEX(draft, ScrimVec3);
    for (int first = 0; normals && first < mesh->vertex_count; first += 3) {
        ScrimVec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            ScrimVec3 position = mesh->positions[first + corner];
            corners[corner] = moves ? scrim_vec3_add(position, moves[first + corner]) : position;
        }
        ScrimVec3 normal = surface_flat_normal(corners);
        normal = moves ? scrim_vec3_subtract(normal, mesh->normals[first]) : normal;
        normals[first] = normals[first + 1] = normals[first + 2] = normal;
    }
    return normals;
}

static const ScrimVec3 *read_normals(GltfDraft *draft) {
    if (draft->makes_normals) {
        return make_flat_normals(draft, NULL);
    }
    ScrimVec3 *normals =
        gather_vectors(draft, gltf_read_attribute(draft, draft->attributes, "NORMAL", GLTF_VEC3));
    for (int vertex = 0; normals && vertex < draft->mesh->vertex_count; vertex++) {
        normals[vertex] = scrim_vec3_normalize(normals[vertex], scrim_vec3(0, 1, 0));
    }
    return normals;
}

static const ScrimVec4 *read_tangents(GltfDraft *draft) {
    const ScrimMesh *mesh = draft->mesh;
    const GltfAccessor *accessor =
        draft->makes_normals ? NULL
                             : gltf_read_attribute(draft, draft->attributes, "TANGENT", GLTF_VEC4);
    ScrimVec4 *tangents = accessor || draft->makes_tangents ? PER_VERTEX(draft, ScrimVec4) : NULL;
    if (tangents && !accessor) {
        surface_tangents(mesh, &draft->material->material->textures[SCRIM_TEXTURE_NORMAL],
                         tangents);
        return tangents;
    }
    for (int vertex = 0; tangents && vertex < mesh->vertex_count; vertex++) {
        const float *value = element(draft, accessor, vertex);
        ScrimVec3 unit = scrim_vec3_normalize(scrim_vec3(value[0], value[1], value[2]),
                                              scrim_vec3_perpendicular(mesh->normals[vertex]));
        tangents[vertex] = (ScrimVec4){unit.x, unit.y, unit.z, value[3] < 0 ? -1.0f : 1.0f};
    }
    return tangents;
}

/// Keeps the heaviest joints, in order.
static void add_influence(ScrimInfluences *influences, uint16_t joint, float weight) {
    int place = SCRIM_MAX_INFLUENCES;
    for (; place > 0 && influences->weights[place - 1] < weight; place--) {
        if (place < SCRIM_MAX_INFLUENCES) {
            influences->joints[place] = influences->joints[place - 1];
            influences->weights[place] = influences->weights[place - 1];
        }
    }
    if (place < SCRIM_MAX_INFLUENCES) {
        influences->joints[place] = joint;
        influences->weights[place] = weight;
    }
}

static bool add_influence_set(GltfDraft *draft, int set, ScrimInfluences *influences) {
    GltfReader *reader = draft->reader;
    char joints_key[KEY_SIZE], weights_key[KEY_SIZE];
    snprintf(joints_key, sizeof joints_key, "JOINTS_%d", set);
    snprintf(weights_key, sizeof weights_key, "WEIGHTS_%d", set);
    const GltfAccessor *joints =
        gltf_read_attribute(draft, draft->attributes, joints_key, GLTF_VEC4 | GLTF_UNSIGNED);
    const GltfAccessor *weights =
        gltf_read_attribute(draft, draft->attributes, weights_key, GLTF_VEC4);
    if (!joints || !weights) {
        return joints && GLTF_FAIL(reader, draft->attributes, weights_key, "is missing");
    }
    for (int vertex = 0; vertex < draft->mesh->vertex_count; vertex++) {
        for (int part = 0; part < 4; part++) {
            float joint = element(draft, joints, vertex)[part];
            float weight = element(draft, weights, vertex)[part];
            if (weight > 0 && joint >= GLTF_MAX_JOINTS) {
                return GLTF_FAIL(reader, draft->attributes, joints_key,
                                 "holds %.0f, which no skin has", joint);
            }
            if (weight > 0) {
                add_influence(&influences[vertex], (uint16_t)joint, weight);
            }
        }
    }
    return true;
}

/// Gives how many joints a skin needs for this vertex. One with no weight follows the first joint.
static int normalize_influences(ScrimInfluences *influences) {
    double sum = 0;
    int needed = 0;
    if (influences->weights[0] == 0) {
        influences->weights[0] = 1;
    }
    for (int place = 0; place < SCRIM_MAX_INFLUENCES; place++) {
        sum += influences->weights[place];
        needed = influences->joints[place] < needed ? needed : influences->joints[place] + 1;
    }
    for (int place = 0; place < SCRIM_MAX_INFLUENCES; place++) {
        influences->weights[place] = (float)(influences->weights[place] / sum);
    }
    return needed;
}

static const ScrimInfluences *read_influences(GltfDraft *draft) {
    ScrimInfluences *influences = gltf_has(draft->reader, draft->attributes, "JOINTS_0")
                                      ? PER_VERTEX(draft, ScrimInfluences)
                                      : NULL;
    if (!influences) {
        return NULL;
    }
    int set = 0;
    while (add_influence_set(draft, set, influences)) {
        set++;
    }
    for (int vertex = 0; vertex < draft->mesh->vertex_count; vertex++) {
        int needed = normalize_influences(&influences[vertex]);
        draft->joints_needed = needed > draft->joints_needed ? needed : draft->joints_needed;
    }
    return influences;
}

/// NULL if nothing changes, as for most primitives under most of a face's morphs.
static const ScrimVec3 *read_changes(GltfDraft *draft, const json_t *target, const char *key) {
    const GltfAccessor *accessor = gltf_read_attribute(draft, target, key, GLTF_VEC3);
    for (int vertex = 0; accessor && vertex < draft->mesh->vertex_count; vertex++) {
        const float *value = element(draft, accessor, vertex);
        if (value[0] != 0 || value[1] != 0 || value[2] != 0) {
            return gather_vectors(draft, accessor);
        }
    }
    return NULL;
}

static ScrimMorph read_morph(GltfDraft *draft, const json_t *target) {
    ScrimMorph morph = {.positions = read_changes(draft, target, "POSITION")};
    if (morph.positions) {
        morph.reach = scrim_bounds_merge(
            morph.reach, surface_bounds(morph.positions, draft->mesh->vertex_count));
    }
    if (draft->makes_normals) {
        morph.normals = morph.positions ? make_flat_normals(draft, morph.positions) : NULL;
        return morph;
    }
    morph.normals = read_changes(draft, target, "NORMAL");
    if (draft->mesh->tangents && !draft->makes_tangents) {
        morph.tangents = read_changes(draft, target, "TANGENT");
    }
    return morph;
}

bool gltf_build_vertices(GltfDraft *draft) {
    GltfReader *reader = draft->reader;
    ScrimMesh *mesh = draft->mesh;
    mesh->positions =
        gather_vectors(draft, gltf_read_attribute(draft, draft->attributes, "POSITION", GLTF_VEC3));
    if (!mesh->positions || !(mesh->normals = read_normals(draft))) {
        return false;
    }
    mesh->bounds = surface_bounds(mesh->positions, mesh->vertex_count);
    mesh->uvs[0] = read_uvs(draft, 0);
    mesh->uvs[1] = read_uvs(draft, 1);
    mesh->tangents = read_tangents(draft);
    mesh->colors = read_colors(draft);
    mesh->influences = read_influences(draft);
    const json_t *targets = gltf_array(reader, draft->primitive, "targets");
    ScrimMorph *morphs = GLTF_KEEP(reader, draft->primitive, ScrimMorph, mesh->morph_count);
    for (int morph = 0; morphs && morph < mesh->morph_count; morph++) {
        morphs[morph] = read_morph(draft, json_array_get(targets, morph));
    }
    mesh->morphs = morphs;
    return !reader->failed;
}

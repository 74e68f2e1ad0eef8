#include "cloth_mesh.h"

ScrimVec3 scrim_curve_between(const ScrimVec3 points[4], float share) {
    float rest = 1 - share;
    ScrimVec3 chord = scrim_vec3_subtract(points[2], points[1]);
    ScrimVec3 bend_in = scrim_vec3_subtract(scrim_vec3_subtract(points[1], points[0]), chord);
    ScrimVec3 bend_out = scrim_vec3_subtract(chord, scrim_vec3_subtract(points[3], points[2]));
    return scrim_vec3_add_scaled(scrim_vec3_add_scaled(points[1], chord, share),
                                 scrim_vec3_lerp(bend_in, bend_out, share), share * rest / 2);
}

ScrimVec3 scrim_strand_curve(const Strand *strand, float along) {
    int segment = (int)floorf(along);
    ScrimVec3 near[4];
    for (int i = 0; i < 4; i++) {
        int index = segment + i - 1;
        int inner = (int)scrim_clamp((float)index, 0, (float)strand->count - 2);
        near[i] = scrim_vec3_lerp(strand->points[inner], strand->points[inner + 1],
                                  (float)(index - inner));
    }
    return scrim_curve_between(near, along - (float)segment);
}

void scrim_strand_weigh(const Strand *strand, int index, float along, float weight,
                        ScrimInfluences *influences) {
    if (index > 0 && along < 0.5f) {
        weight *= scrim_max(4 * along * (1 - along), 0);
    }
    int joint = strand->first_joint + (int)scrim_clamp((float)index, 0, (float)strand->count - 1);
    scrim_influences_add(influences, joint, weight);
}

void scrim_influences_add(ScrimInfluences *influences, int joint, float weight) {
    for (int i = 0; i < SCRIM_MAX_INFLUENCES && weight > 1e-6f; i++) {
        if (influences->weights[i] == 0 || influences->joints[i] == joint) {
            influences->joints[i] = (uint16_t)joint;
            influences->weights[i] += weight;
            return;
        }
    }
}

ScrimInfluences scrim_influences_finish(ScrimInfluences unsorted) {
    float total = 0;
    for (int i = 0; i < SCRIM_MAX_INFLUENCES; i++) {
        total += unsorted.weights[i];
    }
    ScrimInfluences sorted;
    for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
        int heaviest = 0;
        for (int i = 1; i < SCRIM_MAX_INFLUENCES; i++) {
            heaviest = unsorted.weights[i] > unsorted.weights[heaviest] ? i : heaviest;
        }
        sorted.joints[slot] = unsorted.joints[heaviest];
        sorted.weights[slot] = unsorted.weights[heaviest] / total;
        unsorted.weights[heaviest] = 0;
    }
    return sorted;
}

bool scrim_mesher_join_grid(ClothMesher *mesher, int columns, int rows, bool flipped) {
    int first = mesher->vertices.count - columns * rows;
    for (int column = 0; column + 1 < columns; column++) {
        for (int row = 0; row + 1 < rows; row++) {
            const int corners[6] = {0, 1, rows, rows, 1, rows + 1};
            for (int i = 0; i < 6; i++) {
                int vertex = first + column * rows + row + corners[flipped ? 5 - i : i];
                if (!SCRIM_PUSH(mesher->indices, (uint32_t)vertex)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool keep_shadows(const ClothMesher *mesher, ScrimArena *arena, ScrimMesh *mesh) {
    bool has_any = false;
    for (int i = 0; i < mesh->vertex_count; i++) {
        has_any = has_any || mesher->vertices.items[i].shadow != 0;
    }
    ScrimVec4 *colors = has_any ? SCRIM_NEW(arena, ScrimVec4, mesh->vertex_count) : NULL;
    for (int i = 0; colors && i < mesh->vertex_count; i++) {
        float light = 1 - mesher->vertices.items[i].shadow;
        colors[i] = (ScrimVec4){light, light, light, 1};
    }
    mesh->colors = colors;
    return colors || !has_any;
}

const ScrimMesh *scrim_mesher_keep(const ClothMesher *mesher, ScrimArena *arena) {
    int count = mesher->vertices.count;
    ScrimVec3 *positions = SCRIM_NEW(arena, ScrimVec3, count);
    ScrimVec3 *normals = SCRIM_NEW(arena, ScrimVec3, count);
    ScrimVec4 *tangents = SCRIM_NEW(arena, ScrimVec4, count);
    ScrimVec2 *uvs = SCRIM_NEW(arena, ScrimVec2, count);
    ScrimInfluences *influences = SCRIM_NEW(arena, ScrimInfluences, count);
    const uint32_t *indices =
        scrim_arena_copy(arena, mesher->indices.items, mesher->indices.count, sizeof *indices);
    if (!positions || !normals || !tangents || !uvs || !influences || !indices) {
        return NULL;
    }
    ScrimMesh mesh = {.id = scrim_unique_id(),
                      .vertex_count = count,
                      .index_count = mesher->indices.count,
                      .indices = indices,
                      .positions = positions,
                      .normals = normals,
                      .tangents = tangents,
                      .uvs = {uvs},
                      .influences = influences,
                      .bounds = scrim_bounds_empty()};
    for (int i = 0; i < count; i++) {
        const ClothVertex *vertex = &mesher->vertices.items[i];
        positions[i] = vertex->position;
        normals[i] = vertex->normal;
        tangents[i] = vertex->tangent;
        uvs[i] = vertex->uv;
        influences[i] = scrim_influences_finish(vertex->influences);
        mesh.bounds = scrim_bounds_include(mesh.bounds, vertex->position);
    }
    return keep_shadows(mesher, arena, &mesh) ? scrim_arena_copy(arena, &mesh, 1, sizeof mesh)
                                              : NULL;
}

static bool add_surfaces(ClothMesher *mesher, Strand *strands, ScrimTaper radius) {
    const ScrimClothShape *shape = mesher->shape;
    int point_count = 0;
    for (int i = 0; i < shape->strand_count; i++) {
        strands[i] = (Strand){shape->points + point_count, shape->point_counts[i], point_count};
        point_count += shape->point_counts[i];
    }
    // The more points a cloth has, the less room there is between them to smooth.
    mesher->detail = point_count <= 256 ? 4 : point_count <= 2048 ? 3 : 2;
    if (shape->links != SCRIM_LINKS_NONE && shape->strand_count > 1) {
        return scrim_mesher_add_sheet(mesher);
    }
    for (int i = 0; i < shape->strand_count; i++) {
        if (mesher->has_rings ? !scrim_mesher_add_rings(mesher, &strands[i], radius)
                              : !scrim_mesher_add_tube(mesher, &strands[i], radius)) {
            return false;
        }
    }
    return true;
}

static const ScrimMesh *make_mesh(const ScrimClothShape *shape, ScrimTaper radius, bool has_rings,
                                  ScrimArena *arena, ScrimError *error) {
    Strand *strands = scrim_allocate(shape->strand_count, sizeof *strands);
    ClothMesher mesher = {.shape = shape, .strands = strands, .has_rings = has_rings};
    const ScrimMesh *mesh = strands && add_surfaces(&mesher, strands, radius)
                                ? scrim_mesher_keep(&mesher, arena)
                                : NULL;
    if (!mesh) {
        (void)SCRIM_FAIL_MEMORY(error);
    }
    scrim_free(mesher.vertices.items);
    scrim_free(mesher.indices.items);
    scrim_free(strands);
    return mesh;
}

const ScrimMesh *scrim_cloth_mesh(const ScrimClothShape *shape, ScrimTaper radius,
                                  ScrimArena *arena, ScrimError *error) {
    return make_mesh(shape, radius, false, arena, error);
}

const ScrimMesh *scrim_cloth_mesh_of_rings(const ScrimClothShape *shape, ScrimTaper radius,
                                           ScrimArena *arena, ScrimError *error) {
    return make_mesh(shape, radius, true, arena, error);
}

// The meshes of props.
#include "surface.h"

// A sphere's outline is then within 0.12% of its radius.
enum { SEGMENTS = 64, HALF_RINGS = 16 };

typedef struct Builder {
    ScrimMesh *mesh;
    uint32_t *indices;
    ScrimVec3 *positions, *normals;
    ScrimVec4 *tangents;
    ScrimVec2 *uvs;
} Builder;

static bool begin(Builder *builder, int most_vertices, int most_triangles, ScrimArena *arena) {
    *builder = (Builder){.mesh = SCRIM_NEW(arena, ScrimMesh, 1),
                         .indices = SCRIM_NEW(arena, uint32_t, 3 * most_triangles),
                         .positions = SCRIM_NEW(arena, ScrimVec3, most_vertices),
                         .normals = SCRIM_NEW(arena, ScrimVec3, most_vertices),
                         .tangents = SCRIM_NEW(arena, ScrimVec4, most_vertices),
                         .uvs = SCRIM_NEW(arena, ScrimVec2, most_vertices)};
    return builder->mesh && builder->indices && builder->positions && builder->normals &&
           builder->tangents && builder->uvs;
}

static ScrimMesh *finish(const Builder *builder) {
    ScrimMesh *mesh = builder->mesh;
    mesh->id = scrim_unique_id();
    mesh->indices = builder->indices;
    mesh->positions = builder->positions;
    mesh->normals = builder->normals;
    mesh->tangents = builder->tangents;
    mesh->uvs[0] = builder->uvs;
    mesh->bounds = surface_bounds(mesh->positions, mesh->vertex_count);
    return mesh;
}

static void add_vertex(Builder *builder, ScrimVec3 position, ScrimVec3 normal, ScrimVec3 right,
                       ScrimVec2 uv) {
    int vertex = builder->mesh->vertex_count++;
    builder->positions[vertex] = position;
    builder->normals[vertex] = normal;
    builder->tangents[vertex] = (ScrimVec4){right.x, right.y, right.z, 1};
    builder->uvs[vertex] = uv;
}

static void add_triangle(Builder *builder, int a, int b, int c) {
    builder->indices[builder->mesh->index_count++] = a;
    builder->indices[builder->mesh->index_count++] = b;
    builder->indices[builder->mesh->index_count++] = c;
}

/// A unit square that shows a whole texture, `distance` along its normal from the origin.
static void add_face(Builder *builder, ScrimVec3 normal, float distance) {
    ScrimVec3 up = normal.y == 0 ? scrim_vec3(0, 1, 0) : scrim_vec3(0, 0, -normal.y);
    ScrimVec3 right = scrim_vec3_cross(up, normal);
    int first = builder->mesh->vertex_count;
    for (int v = 0; v < 2; v++) {
        for (int u = 0; u < 2; u++) {
            ScrimVec3 position = scrim_vec3_scale(normal, distance);
            position = scrim_vec3_add_scaled(position, right, u - 0.5f);
            position = scrim_vec3_add_scaled(position, up, 0.5f - v);
            add_vertex(builder, position, normal, right, (ScrimVec2){u, v});
        }
    }
    add_triangle(builder, first, first + 2, first + 3);
    add_triangle(builder, first, first + 3, first + 1);
}

const ScrimMesh *scrim_mesh_square(ScrimArena *arena) {
    Builder builder;
    if (!begin(&builder, 4, 2, arena)) {
        return NULL;
    }
    add_face(&builder, scrim_vec3(0, 1, 0), 0);
    return finish(&builder);
}

const ScrimMesh *scrim_mesh_box(ScrimArena *arena) {
    static const ScrimVec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                        {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    Builder builder;
    if (!begin(&builder, 24, 12, arena)) {
        return NULL;
    }
    for (int face = 0; face < SCRIM_COUNT(normals); face++) {
        add_face(&builder, normals[face], 0.5f);
    }
    return finish(&builder);
}

/// A circle of latitude, `step` steps down from the top. Its seam is at -Z.
static void add_ring(Builder *builder, int step, float v) {
    double descent = SCRIM_PI * step / (2 * HALF_RINGS);
    float radius = step == 2 * HALF_RINGS ? 0 : (float)scrim_sin(descent);
    float height = step == HALF_RINGS ? 0 : (float)scrim_cos(descent);
    for (int segment = 0; segment <= SEGMENTS; segment++) {
        double turn = 2 * SCRIM_PI * (segment % SEGMENTS) / SEGMENTS;
        float sine = (float)scrim_sin(turn), cosine = (float)scrim_cos(turn);
        ScrimVec3 point = {-radius * sine, height, -radius * cosine};
        add_vertex(builder, point, point, scrim_vec3(-cosine, 0, sine),
                   (ScrimVec2){(float)segment / SEGMENTS, v});
    }
}

/// With `split`, each half has an equator of its own, and a band of no height joins the two.
static ScrimMesh *make_ball(bool split, ScrimArena *arena) {
    int bands = 2 * HALF_RINGS + split;
    Builder builder;
    if (!begin(&builder, (bands + 1) * (SEGMENTS + 1), 2 * bands * SEGMENTS, arena)) {
        return NULL;
    }
    for (int ring = 0; ring <= bands; ring++) {
        add_ring(&builder, ring > HALF_RINGS ? ring - split : ring, (float)ring / bands);
    }
    for (int band = 0; band < bands; band++) {
        for (int segment = 0; segment < SEGMENTS; segment++) {
            int above = band * (SEGMENTS + 1) + segment, below = above + SEGMENTS + 1;
            if (band < bands - 1) {
                add_triangle(&builder, above, below, below + 1);
            }
            if (band > 0) {
                add_triangle(&builder, above, below + 1, above + 1);
            }
        }
    }
    return finish(&builder);
}

const ScrimMesh *scrim_mesh_sphere(ScrimArena *arena) {
    return make_ball(false, arena);
}

const ScrimMesh *scrim_mesh_capsule(ScrimArena *arena) {
    ScrimMesh *mesh = make_ball(true, arena);
    ScrimInfluences *influences =
        mesh ? SCRIM_NEW(arena, ScrimInfluences, mesh->vertex_count) : NULL;
    if (!influences) {
        return NULL;
    }
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        influences[vertex].joints[0] = vertex < mesh->vertex_count / 2;
        influences[vertex].weights[0] = 1;
    }
    mesh->influences = influences;
    return mesh;
}

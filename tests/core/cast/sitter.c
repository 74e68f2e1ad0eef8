#include "sitter.h"

static void stretch(Dummy *dummy, const char *name, uint64_t *seed, float least, float most) {
    ScrimNode *node = (ScrimNode *)&dummy->model.nodes[scrim_model_find_node(&dummy->model, name)];
    node->rest.scale.x = random_between(seed, least, most);
    node->rest.scale.y = random_between(seed, least, most);
    node->rest.scale.z = random_between(seed, least, most);
}

Sitter sitter_create(uint64_t seed) {
    const float sizes[] = {1, 0.05f, 30, 1.2f};
    Sitter sitter = {.size = sizes[seed % 4]};
    sitter.dummy = dummy_create((DummyStyle){.size = sitter.size,
                                             .armature_scale = seed % 3 == 2 ? 0.01f : 1,
                                             .arm_drop = (float)(seed % 2 * 45),
                                             .yaw = (float)(seed * 70 % 360)});
    Dummy *dummy = sitter.dummy;
    if (seed > 0) {
        stretch(dummy, "Spine1", &seed, 0.85f, 1.2f);
        stretch(dummy, "Neck", &seed, 0.9f, 1.15f);
        stretch(dummy, "Head", &seed, 0.95f, 1.45f);
        scrim_pose_reset(dummy->pose);
        scrim_pose_finish(dummy->pose);
    }
    sitter.head = dummy->pose->globals[dummy->humanoid.nodes[SCRIM_BONE_HEAD]];
    float units = sitter.size / dummy->model.nodes[0].rest.scale.x;
    sitter.head.basis = scrim_basis_multiply(
        sitter.head.basis, scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(units, units, units)));
    return sitter;
}

bool sitter_wear(Sitter *sitter, const ScrimPattern *pattern, ScrimMeasures measures,
                 ScrimError *error) {
    Dummy *dummy = sitter->dummy;
    ScrimFitting fitting = {.model = &dummy->model,
                            .humanoid = &dummy->humanoid,
                            .body = &sitter->body,
                            .measures = measures};
    sitter->garment = pattern->cut(&fitting, &dummy->model.arena, error);
    if (sitter->garment) {
        sitter->cloth = scrim_affine_multiply(dummy->pose->globals[sitter->garment->node],
                                              sitter->garment->offset);
    }
    return sitter->garment;
}

Sitter sitter_in(uint64_t seed, const ScrimPattern *pattern, ScrimMeasures measures) {
    ScrimError error;
    Sitter sitter = sitter_create(seed);
    require(sitter_wear(&sitter, pattern, measures, &error));
    return sitter;
}

ScrimVec3 sitter_point(const Sitter *sitter, int strand, int index) {
    const ScrimClothShape *shape = &sitter->garment->shape;
    const ScrimVec3 *points = shape->points;
    for (int before = 0; before < strand + (index < 0); before++) {
        points += shape->point_counts[before];
    }
    return scrim_affine_apply(sitter->cloth, points[index]);
}

float sitter_strand_length(const Sitter *sitter, int strand) {
    float length = 0;
    for (int i = 1; i < sitter->garment->shape.point_counts[strand]; i++) {
        length += scrim_vec3_distance(sitter_point(sitter, strand, i - 1),
                                      sitter_point(sitter, strand, i));
    }
    return length;
}

/// The ray passes through a triangle if it has the same side of all three edges.
static float mesh_exit(const ScrimMesh *mesh, ScrimAffine place, ScrimVec3 origin,
                       ScrimVec3 direction) {
    ScrimAffine back = scrim_affine_inverse(place);
    origin = scrim_affine_apply(back, origin);
    direction = scrim_basis_apply(back.basis, direction);
    float farthest = 0;
    for (int first = 0; first < mesh->index_count; first += 3) {
        ScrimVec3 a = scrim_vec3_subtract(mesh->positions[mesh->indices[first]], origin);
        ScrimVec3 b = scrim_vec3_subtract(mesh->positions[mesh->indices[first + 1]], origin);
        ScrimVec3 c = scrim_vec3_subtract(mesh->positions[mesh->indices[first + 2]], origin);
        float ab = scrim_basis_determinant((ScrimBasis){direction, a, b});
        float bc = scrim_basis_determinant((ScrimBasis){direction, b, c});
        float ca = scrim_basis_determinant((ScrimBasis){direction, c, a});
        if ((ab > 0 && bc > 0 && ca > 0) || (ab < 0 && bc < 0 && ca < 0)) {
            farthest = scrim_max(farthest,
                                 scrim_basis_determinant((ScrimBasis){a, b, c}) / (ab + bc + ca));
        }
    }
    return farthest;
}

float sitter_garment_exit(const Sitter *sitter, ScrimVec3 origin, ScrimVec3 direction) {
    return mesh_exit(sitter->garment->mesh, sitter->cloth, origin, direction);
}

/// Each piece of a dummy moves with one bone.
static float piece_exit(const Dummy *dummy, int index, ScrimVec3 origin, ScrimVec3 direction) {
    const ScrimPiece *piece = &dummy->model.pieces[index];
    return mesh_exit(piece->mesh, scrim_pose_vertex_move(dummy->pose, piece, 0), origin, direction);
}

float sitter_skin_exit(const Sitter *sitter, ScrimVec3 origin, ScrimVec3 direction) {
    float farthest = 0;
    for (int piece = 0; piece < sitter->dummy->model.piece_count; piece++) {
        farthest = scrim_max(farthest, piece_exit(sitter->dummy, piece, origin, direction));
    }
    return farthest;
}

/// The pieces are convex, so a point is in one if it meets that both ways.
bool sitter_holds(const Sitter *sitter, ScrimVec3 point) {
    ScrimVec3 way = {0.31f, 0.12f, 0.94f};
    for (int piece = 0; piece < sitter->dummy->model.piece_count; piece++) {
        if (piece_exit(sitter->dummy, piece, point, way) > 0 &&
            piece_exit(sitter->dummy, piece, point, scrim_vec3_scale(way, -1)) > 0) {
            return true;
        }
    }
    return false;
}

static void check_mesh(const ScrimMesh *mesh, int joint_count) {
    require(mesh && mesh->index_count > 0 && mesh->uvs[0] && mesh->tangents);
    for (int i = 0; i < mesh->vertex_count; i++) {
        float total = 0;
        for (int slot = 0; slot < SCRIM_MAX_INFLUENCES; slot++) {
            total += mesh->influences[i].weights[slot];
            require(mesh->influences[i].joints[slot] < joint_count);
        }
        require(fabsf(total - 1) < 1e-5f && fabsf(scrim_vec3_length(mesh->normals[i]) - 1) < 1e-4f);
        require(isfinite(scrim_vec3_length(mesh->positions[i]) + mesh->uvs[0][i].x +
                         mesh->uvs[0][i].y));
    }
    double facing = 0, whole = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        const ScrimVec3 *positions = mesh->positions;
        ScrimVec3 area = scrim_vec3_cross(scrim_vec3_subtract(positions[at[1]], positions[at[0]]),
                                          scrim_vec3_subtract(positions[at[2]], positions[at[0]]));
        whole += scrim_vec3_length(area);
        facing += scrim_vec3_dot(area, mesh->normals[at[0]]) > 0 ? scrim_vec3_length(area) : 0;
    }
    assert_at_least(facing / whole, 0.98);
}

void check_garment_is_sound(const ScrimGarment *garment) {
    ScrimError error;
    ScrimCloth *cloth = scrim_cloth_create(&garment->shape, &error);
    require(cloth);
    scrim_cloth_destroy(cloth);
    int point_count = 0;
    for (int strand = 0; strand < garment->shape.strand_count; strand++) {
        point_count += garment->shape.point_counts[strand];
    }
    assert_at_most(point_count, 500);
    check_mesh(garment->mesh, point_count);
    if (garment->ornament) {
        check_mesh(garment->ornament, point_count);
    }
}

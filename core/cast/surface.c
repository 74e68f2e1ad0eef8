#include "surface.h"

#include "influence.h"

static const ScrimBone NEEDED_BONES[] = {
    SCRIM_BONE_HIPS,      SCRIM_BONE_SPINE,     SCRIM_BONE_HEAD,     SCRIM_BONE_UPPER_LEG,
    SCRIM_BONE_LOWER_LEG, SCRIM_BONE_UPPER_ARM, SCRIM_BONE_LOWER_ARM};

static bool check_bones(const ScrimModel *model, const ScrimHumanoid *humanoid, ScrimError *error) {
    int missing = 0;
    for (int i = 0; i < SCRIM_COUNT(NEEDED_BONES); i++) {
        int sides = NEEDED_BONES[i] >= SCRIM_BONE_EYE ? 2 : 1;
        for (int side = 0; side < sides; side++) {
            int bone = scrim_bone_on_side(NEEDED_BONES[i], side);
            if (humanoid->nodes[bone] >= 0) {
                continue;
            }
            if (missing++ == 0) {
                scrim_error_set(error, SCRIM_ERROR_UNSUPPORTED,
                                "%s is not a humanoid: no bone's name stands for", model->path);
            }
            scrim_error_append(error, "%s %s", missing > 1 ? "," : "",
                               SCRIM_HUMANOID_BONE_NAMES[bone]);
        }
    }
    return missing == 0;
}

ScrimAffine scrim_surface_node(const Surface *surface, int node) {
    return scrim_affine_multiply(surface->from_model, surface->rest->globals[node]);
}

ScrimVec3 scrim_surface_joint(const Surface *surface, int bone) {
    return scrim_surface_node(surface, surface->humanoid->nodes[bone]).origin;
}

/// The unit axis that is nearest to a direction.
static ScrimVec3 nearest_axis(ScrimVec3 direction) {
    ScrimVec3 size = {fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)};
    if (size.y >= size.x && size.y >= size.z) {
        return scrim_vec3(0, copysignf(1, direction.y), 0);
    }
    return size.x > size.z ? scrim_vec3(copysignf(1, direction.x), 0, 0)
                           : scrim_vec3(0, 0, copysignf(1, direction.z));
}

/// From a bone on the right to its twin on the left.
static ScrimVec3 span_of(const ScrimPose *rest, const int *nodes, int bone) {
    return scrim_vec3_subtract(
        rest->globals[nodes[bone]].origin,
        rest->globals[nodes[scrim_bone_on_side(bone, SCRIM_SIDE_RIGHT)]].origin);
}

/// Goes by the skeleton, since files come lying down or facing away.
static ScrimAffine find_stance(const ScrimPose *rest, const int *nodes) {
    ScrimAffine hips = rest->globals[nodes[SCRIM_BONE_HIPS]];
    ScrimVec3 head = rest->globals[nodes[SCRIM_BONE_HEAD]].origin;
    ScrimVec3 up = nearest_axis(scrim_vec3_subtract(head, hips.origin));
    ScrimVec3 forward =
        scrim_vec3_normalize(scrim_vec3_cross(span_of(rest, nodes, SCRIM_BONE_UPPER_ARM), up),
                             scrim_vec3_perpendicular(up));
    if (scrim_basis_determinant(hips.basis) < 0) {
        forward = scrim_vec3_scale(forward, -1);
    }
    int neck = nodes[SCRIM_BONE_NECK];
    return (ScrimAffine){{scrim_vec3_cross(up, forward), up, forward},
                         neck >= 0 ? rest->globals[neck].origin : head};
}

/// From the neck to the ankle with the leg straight, which it may not be at rest.
static float skeleton_height(const Surface *surface) {
    ScrimVec3 hip = scrim_surface_joint(surface, SCRIM_BONE_UPPER_LEG);
    ScrimVec3 knee = scrim_surface_joint(surface, SCRIM_BONE_LOWER_LEG);
    bool has_foot = surface->humanoid->nodes[SCRIM_BONE_FOOT] >= 0;
    ScrimVec3 ankle = has_foot ? scrim_surface_joint(surface, SCRIM_BONE_FOOT) : knee;
    return -hip.y + scrim_vec3_distance(hip, knee) + scrim_vec3_distance(knee, ankle);
}

static bool has_own_surface(int bone) {
    int left =
        bone >= SCRIM_BONE_FIRST_RIGHT ? bone - SCRIM_BONE_FIRST_RIGHT + SCRIM_BONE_EYE : bone;
    return left < SCRIM_BONE_FINGERS && left != SCRIM_BONE_JAW && left != SCRIM_BONE_EYE &&
           left != SCRIM_BONE_TOES;
}

/// Gives each node the bone that it is or that it hangs from, or -1.
static void assign_nodes(const ScrimModel *model, const ScrimHumanoid *humanoid, int *bones) {
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        bones[node] = parent >= 0 ? bones[parent] : -1;
        for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
            if (humanoid->nodes[bone] == node && has_own_surface(bone)) {
                bones[node] = bone;
            }
        }
    }
}

int scrim_surface_corner_nodes(const Surface *surface, const SurfaceTriangle *triangle, int corner,
                               int nodes[SCRIM_MAX_INFLUENCES],
                               float weights[SCRIM_MAX_INFLUENCES]) {
    const ScrimModel *model = surface->rest->model;
    const ScrimPiece *piece = &model->pieces[triangle->piece];
    if (piece->skin < 0 || !piece->mesh->influences) {
        nodes[0] = piece->node;
        weights[0] = 1;
        return 1;
    }
    const ScrimInfluences *influences =
        &piece->mesh->influences[piece->mesh->indices[triangle->first_index + corner]];
    int count = 0;
    for (; count < SCRIM_MAX_INFLUENCES && influences->weights[count] > 0; count++) {
        nodes[count] = model->skins[piece->skin].joints[influences->joints[count]];
        weights[count] = influences->weights[count];
    }
    return count;
}

static int heaviest_bone(const Surface *surface, const SurfaceTriangle *triangle,
                         const int *node_bones) {
    float totals[SCRIM_HUMANOID_BONE_COUNT] = {0};
    int heaviest = -1;
    for (int corner = 0; corner < 3; corner++) {
        int nodes[SCRIM_MAX_INFLUENCES];
        float weights[SCRIM_MAX_INFLUENCES];
        int count = scrim_surface_corner_nodes(surface, triangle, corner, nodes, weights);
        for (int i = 0; i < count; i++) {
            int bone = node_bones[nodes[i]];
            if (bone >= 0) {
                totals[bone] += weights[i];
                heaviest = heaviest < 0 || totals[bone] > totals[heaviest] ? bone : heaviest;
            }
        }
    }
    return heaviest;
}

/// A rigid mesh in the hand of a skinned body is something that it holds, such as a sword.
static bool is_held(const ScrimModel *model, const ScrimPiece *piece, const int *node_bones) {
    int bone = node_bones[piece->node];
    return model->skin_count > 0 && piece->skin < 0 &&
           (bone == SCRIM_BONE_HAND ||
            bone == scrim_bone_on_side(SCRIM_BONE_HAND, SCRIM_SIDE_RIGHT));
}

/// Long hair moves with the head, but a garment goes under it. Skin on the back that the neck
/// tugs at is still the back.
static int correct_bone(const Surface *surface, int bone, float level) {
    if (level < 0 && bone == SCRIM_BONE_HEAD) {
        return -1;
    }
    return level < 0 && bone == SCRIM_BONE_NECK ? surface->chest : bone;
}

static bool add_piece(Surface *surface, int index, const int *node_bones,
                      SurfaceTriangle *triangles) {
    const ScrimPiece *piece = &surface->rest->model->pieces[index];
    ScrimVec3 *positions = scrim_allocate(piece->mesh->vertex_count, sizeof *positions);
    if (!positions) {
        return false;
    }
    for (int i = 0; i < piece->mesh->vertex_count; i++) {
        positions[i] =
            scrim_affine_apply(surface->from_model, scrim_pose_vertex(surface->rest, piece, i));
    }
    for (int first = 0; first + 2 < piece->mesh->index_count; first += 3) {
        SurfaceTriangle triangle = {.piece = index, .first_index = first};
        for (int corner = 0; corner < 3; corner++) {
            triangle.corners[corner] = positions[piece->mesh->indices[first + corner]];
        }
        float level = (triangle.corners[0].y + triangle.corners[1].y + triangle.corners[2].y) / 3;
        triangle.bone = correct_bone(surface, heaviest_bone(surface, &triangle, node_bones), level);
        const bool *is_loose = surface->humanoid->is_loose;
        if (triangle.bone >= 0 && (!is_loose || scrim_triangle_share(surface->rest->model, piece,
                                                                     first, is_loose) < 0.1f)) {
            surface->height = scrim_max(surface->height, -level);
            triangles[surface->triangle_count++] = triangle;
        }
    }
    scrim_free(positions);
    return true;
}

/// The pose is NULL if memory ran out.
static bool measure(const ScrimModel *model, const ScrimPose *pose, const ScrimHumanoid *humanoid,
                    ScrimArena *arena, Surface *surface, ScrimError *error) {
    size_t capacity = 0;
    for (int i = 0; i < model->piece_count; i++) {
        capacity += model->pieces[i].mesh->index_count / 3;
    }
    if (capacity > SCRIM_BODY_MAX_TRIANGLES) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "%s has %zu triangles, and a body to dress may have %d", model->path,
                          capacity, SCRIM_BODY_MAX_TRIANGLES);
    }
    SurfaceTriangle *triangles = SCRIM_NEW(arena, SurfaceTriangle, capacity);
    int *node_bones = SCRIM_NEW(arena, int, model->node_count);
    *surface = (Surface){.humanoid = humanoid, .rest = pose, .triangles = triangles};
    if (!triangles || !node_bones || !surface->rest) {
        return SCRIM_FAIL_MEMORY(error);
    }
    surface->to_model = find_stance(surface->rest, humanoid->nodes);
    surface->from_model = scrim_affine_inverse(surface->to_model);
    surface->height = skeleton_height(surface);
    for (surface->chest = SCRIM_BONE_UPPER_CHEST; humanoid->nodes[surface->chest] < 0;) {
        surface->chest--;
    }
    assign_nodes(model, humanoid, node_bones);
    for (int i = 0; i < model->piece_count; i++) {
        if (!is_held(model, &model->pieces[i], node_bones) &&
            !add_piece(surface, i, node_bones, triangles)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    if (surface->triangle_count == 0 || !(surface->height > 1e-6f && surface->height < 1e6f)) {
        return SCRIM_FAIL(
            error, SCRIM_ERROR_UNSUPPORTED,
            "%s has no body to dress: its bones move no mesh, or are all in one place",
            model->path);
    }
    return true;
}

bool scrim_surface_make(const ScrimModel *model, const ScrimHumanoid *humanoid, ScrimArena *arena,
                        Surface *surface, ScrimError *error) {
    return check_bones(model, humanoid, error) &&
           measure(model, scrim_pose_create(model, arena), humanoid, arena, surface, error);
}

bool scrim_surface_stand(Surface *surface, ScrimArena *arena, ScrimError *error) {
    const ScrimModel *model = surface->rest->model;
    ScrimPose *pose = scrim_pose_create(model, arena);
    return (pose && !scrim_pose_stand(pose, surface->humanoid)) ||
           measure(model, pose, surface->humanoid, arena, surface, error);
}

SurfaceHit scrim_surface_exit(const Surface *surface, uint64_t bones, ScrimVec3 origin,
                              ScrimVec3 direction, float reach) {
    // A ray along a seam must hit one of the two triangles, however their edges round.
    const float overlap = 1e-4f;
    SurfaceHit hit = {.point = origin};
    float farthest = 0;
    for (int i = 0; i < surface->triangle_count; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i];
        if (!(bones >> triangle->bone & 1)) {
            continue;
        }
        // Cramer's rule on origin + distance * direction = corner + u * first + v * second.
        ScrimVec3 first = scrim_vec3_subtract(triangle->corners[1], triangle->corners[0]);
        ScrimVec3 second = scrim_vec3_subtract(triangle->corners[2], triangle->corners[0]);
        ScrimVec3 offset = scrim_vec3_subtract(origin, triangle->corners[0]);
        float determinant = scrim_basis_determinant((ScrimBasis){first, second, direction});
        if (determinant == 0) {
            continue;
        }
        float u = scrim_basis_determinant((ScrimBasis){offset, second, direction}) / determinant;
        float v = scrim_basis_determinant((ScrimBasis){first, offset, direction}) / determinant;
        float distance =
            -scrim_basis_determinant((ScrimBasis){first, second, offset}) / determinant;
        if (u >= -overlap && v >= -overlap && u + v <= 1 + overlap && distance > farthest &&
            distance <= reach) {
            farthest = distance;
            hit = (SurfaceHit){
                triangle, scrim_vec3_add_scaled(origin, direction, distance), {1 - u - v, u, v}};
        }
    }
    return hit;
}

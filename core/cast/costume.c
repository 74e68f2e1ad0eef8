// Lays the skeleton of a garment from a file over its wearer's.
#include <scrim/cast/costume.h>

typedef struct Matching {
    const ScrimPose *own, *wearer; ///< At rest.
    const ScrimHumanoid *humanoid;
    int *leaders;
    bool *is_matched;
    int *aims; ///< For each node, the matched one that it points at; or NO_AIM, or MANY_AIMS.
} Matching;

enum { NO_AIM = -1, MANY_AIMS = -2 };

static void match_nodes(const Matching *matching, const ScrimHumanoid *wearer_humanoid) {
    const ScrimModel *model = matching->own->model;
    for (int node = 0; node < model->node_count; node++) {
        const char *name = model->nodes[node].name;
        matching->leaders[node] =
            name[0] ? scrim_model_find_node(matching->wearer->model, name) : -1;
    }
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (matching->humanoid->nodes[bone] >= 0 && wearer_humanoid->nodes[bone] >= 0) {
            matching->leaders[matching->humanoid->nodes[bone]] = wearer_humanoid->nodes[bone];
        }
    }
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        matching->is_matched[node] = matching->leaders[node] >= 0;
        if (!matching->is_matched[node] && parent >= 0) {
            matching->leaders[node] = matching->leaders[parent];
        }
    }
}

static bool check_skins(const Matching *matching, ScrimError *error) {
    const ScrimModel *model = matching->own->model;
    for (const ScrimSkin *skin = model->skins; skin < model->skins + model->skin_count; skin++) {
        for (int joint = 0; joint < skin->joint_count; joint++) {
            if (matching->leaders[skin->joints[joint]] >= 0) {
                return true;
            }
        }
    }
    if (model->skin_count == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "%s has no skin; make a rigid thing a prop, with a bone as its parent",
                          model->path);
    }
    return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "no joint of %s is a humanoid bone or has the name of a bone of %s",
                      model->path, matching->wearer->model->path);
}

static int matched_above(const Matching *matching, int node) {
    do {
        node = matching->own->model->nodes[node].parent;
    } while (node >= 0 && !matching->is_matched[node]);
    return node;
}

static ScrimVec3 way_between(const ScrimPose *pose, int from, int to) {
    return scrim_vec3_subtract(pose->globals[to].origin, pose->globals[from].origin);
}

static bool is_humanoid_bone(const ScrimHumanoid *humanoid, int node) {
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (humanoid->nodes[bone] == node) {
            return true;
        }
    }
    return false;
}

/// Also gives the size of the wearer's skeleton over the garment's, by their humanoid bones if it
/// has any: a root or a control can lie anywhere.
static float find_aims(const Matching *matching) {
    float own[2] = {0}, worn[2] = {0};
    for (int node = 0; node < matching->own->model->node_count; node++) {
        int above = matching->is_matched[node] ? matched_above(matching, node) : -1;
        matching->aims[node] = NO_AIM;
        if (above >= 0) {
            bool is_limb = is_humanoid_bone(matching->humanoid, above) &&
                           is_humanoid_bone(matching->humanoid, node);
            matching->aims[above] = matching->aims[above] == NO_AIM ? node : MANY_AIMS;
            own[is_limb] += scrim_vec3_length(way_between(matching->own, above, node));
            worn[is_limb] += scrim_vec3_length(
                way_between(matching->wearer, matching->leaders[above], matching->leaders[node]));
        }
    }
    int kind = own[1] > 0;
    return own[kind] > 0 && worn[kind] > 0 ? worn[kind] / own[kind] : 1;
}

/// Only a limb is turned, from a T pose to an A pose or back. Rigs differ on where a spine's joints
/// lie, and that is no difference of pose.
static bool is_limb_bone(const ScrimHumanoid *humanoid, int node) {
    const int bones[] = {SCRIM_BONE_UPPER_ARM, SCRIM_BONE_LOWER_ARM, SCRIM_BONE_UPPER_LEG,
                         SCRIM_BONE_LOWER_LEG};
    for (int index = 0; index < 2 * SCRIM_COUNT(bones); index++) {
        if (humanoid->nodes[scrim_bone_on_side(bones[index / 2], (ScrimSide)(index % 2))] == node) {
            return true;
        }
    }
    return false;
}

/// What takes a matched node's surroundings to its counterpart's. `inherited` is the bone above's.
static ScrimAffine find_fit(const Matching *matching, int node, ScrimBasis inherited) {
    int aim = matching->aims[node], leader = matching->leaders[node];
    ScrimBasis basis = inherited;
    if (aim >= 0 && is_limb_bone(matching->humanoid, node)) {
        ScrimVec3 from = scrim_basis_apply(inherited, way_between(matching->own, node, aim));
        from = scrim_vec3_normalize(from, scrim_vec3(0, 1, 0));
        ScrimVec3 to = scrim_vec3_normalize(
            way_between(matching->wearer, leader, matching->leaders[aim]), from);
        basis = scrim_basis_multiply(
            scrim_basis_make(scrim_quat_between(from, to), scrim_vec3(1, 1, 1)), inherited);
    }
    return (ScrimAffine){
        basis, scrim_vec3_subtract(matching->wearer->globals[leader].origin,
                                   scrim_basis_apply(basis, matching->own->globals[node].origin))};
}

static bool lay_nodes(const Matching *matching, ScrimCostume *costume, ScrimArena *arena) {
    const ScrimModel *model = matching->own->model;
    size_t count = (size_t)model->node_count;
    ScrimNode *nodes = scrim_arena_copy(arena, model->nodes, count, sizeof *nodes);
    ScrimAffine *fits = SCRIM_NEW(arena, ScrimAffine, count),
                *offsets = SCRIM_NEW(arena, ScrimAffine, count);
    float size = find_aims(matching);
    ScrimAffine sizing = {.basis =
                              scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(size, size, size))};
    for (int node = 0; nodes && fits && offsets && node < model->node_count; node++) {
        int parent = nodes[node].parent, leader = matching->leaders[node];
        ScrimAffine inherited = parent < 0 ? sizing : fits[parent];
        fits[node] =
            matching->is_matched[node] ? find_fit(matching, node, inherited.basis) : inherited;
        ScrimAffine place = scrim_affine_multiply(fits[node], matching->own->globals[node]);
        ScrimAffine above = parent < 0
                                ? model->root
                                : scrim_affine_multiply(inherited, matching->own->globals[parent]);
        nodes[node].rest =
            scrim_transform_from_affine(scrim_affine_multiply(scrim_affine_inverse(above), place));
        offsets[node] = leader < 0
                            ? place
                            : scrim_affine_multiply(
                                  scrim_affine_inverse(matching->wearer->globals[leader]), place);
    }
    *costume = (ScrimCostume){*model, matching->leaders, matching->is_matched, offsets};
    costume->model.arena = (ScrimArena){0};
    costume->model.nodes = nodes;
    return nodes && fits && offsets;
}

const ScrimCostume *scrim_costume_fit(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                      const ScrimModel *wearer,
                                      const ScrimHumanoid *wearer_humanoid, ScrimArena *arena,
                                      ScrimError *error) {
    ScrimArena scratch = {0};
    size_t count = (size_t)model->node_count;
    Matching matching = {scrim_pose_create(model, &scratch),
                         scrim_pose_create(wearer, &scratch),
                         humanoid,
                         SCRIM_NEW(arena, int, count),
                         SCRIM_NEW(arena, bool, count),
                         SCRIM_NEW(&scratch, int, count)};
    ScrimCostume *costume = SCRIM_NEW(arena, ScrimCostume, 1);
    bool is_well = (costume && matching.own && matching.wearer && matching.leaders &&
                    matching.is_matched && matching.aims) ||
                   SCRIM_FAIL_MEMORY(error);
    if (is_well) {
        match_nodes(&matching, wearer_humanoid);
        is_well = check_skins(&matching, error) &&
                  (lay_nodes(&matching, costume, arena) || SCRIM_FAIL_MEMORY(error));
    }
    scrim_arena_free(&scratch);
    return is_well ? costume : NULL;
}

void scrim_costume_pose(const ScrimCostume *costume, const ScrimPose *wearer, ScrimPose *pose) {
    scrim_pose_reset(pose);
    for (int node = 0; node < costume->model.node_count; node++) {
        int leader = costume->leaders[node];
        pose->globals[node] =
            leader < 0 ? costume->offsets[node]
                       : scrim_affine_multiply(wearer->globals[leader], costume->offsets[node]);
    }
}

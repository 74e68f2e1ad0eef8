// Lays the skeleton of a garment from a file over its wearer's.
#include "costume_alter.h"

#include <scrim/animation/acting.h>

/// On the skeleton that it was made for, a garment is taken to be made for the skin too, unless
/// more than this share of the skin shows through. A belt or a pouch may lie over it by design.
static const float MEANT_TO_SHOW = 0.1f;

typedef struct Matching {
    ScrimPose *own, *wearer; ///< At rest, and then standing.
    ScrimHumanoid *humanoid; ///< The garment's, with the roles of the bones that match by name.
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
        for (int bone = 0; matching->is_matched[node] && bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
            int *own = &matching->humanoid->nodes[bone];
            *own =
                *own < 0 && wearer_humanoid->nodes[bone] == matching->leaders[node] ? node : *own;
        }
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

/// Midway between a bone's twins, in the garment and in its wearer. False if either lacks one.
static bool find_middle(const Matching *matching, int bone, ScrimVec3 *own, ScrimVec3 *worn) {
    int left = matching->humanoid->nodes[bone];
    int right = matching->humanoid->nodes[scrim_bone_on_side(bone, SCRIM_SIDE_RIGHT)];
    if (left < 0 || right < 0 || !matching->is_matched[left] || !matching->is_matched[right]) {
        return false;
    }
    const ScrimAffine *from = matching->own->globals, *to = matching->wearer->globals;
    *own = scrim_vec3_lerp(from[left].origin, from[right].origin, 0.5f);
    *worn = scrim_vec3_lerp(to[matching->leaders[left]].origin, to[matching->leaders[right]].origin,
                            0.5f);
    return true;
}

/// Whether it lies on the way from the hips to an arm.
static bool is_trunk_bone(const Matching *matching, int node) {
    const ScrimModel *model = matching->own->model;
    const int *nodes = matching->humanoid->nodes;
    for (ScrimSide side = 0; side < 2 && nodes[SCRIM_BONE_HIPS] >= 0; side++) {
        int arm = nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side)];
        if (arm >= 0 && arm != node && scrim_node_descends(model, arm, node)) {
            return scrim_node_descends(model, node, nodes[SCRIM_BONE_HIPS]);
        }
    }
    return false;
}

/// One rig has its spine down the middle, and another just under the skin of the back. All agree
/// on where limbs start, so the trunk is spread between the thighs and the arms.
static bool place_in_trunk(const Matching *matching, int node, ScrimAffine *fit) {
    ScrimVec3 low[2], high[2];
    if (!is_trunk_bone(matching, node) ||
        !find_middle(matching, SCRIM_BONE_UPPER_ARM, &high[0], &high[1]) ||
        !(find_middle(matching, SCRIM_BONE_UPPER_LEG, &low[0], &low[1]) ||
          find_middle(matching, SCRIM_BONE_HIPS, &low[0], &low[1]))) {
        return false;
    }
    ScrimVec3 up = scrim_vec3_subtract(high[0], low[0]);
    float along =
        scrim_vec3_dot(scrim_vec3_subtract(matching->own->globals[node].origin, low[0]), up);
    float share = scrim_clamp(along / scrim_max(scrim_vec3_dot(up, up), 1e-30f), 0, 1);
    fit->origin =
        scrim_vec3_subtract(scrim_vec3_lerp(low[1], high[1], share),
                            scrim_basis_apply(fit->basis, scrim_vec3_lerp(low[0], high[0], share)));
    return true;
}

/// What takes a node's surroundings to the wearer's. `above` is its parent's.
static ScrimAffine find_fit(const Matching *matching, int node, ScrimAffine above) {
    if (place_in_trunk(matching, node, &above) || !matching->is_matched[node]) {
        return above;
    }
    ScrimBasis inherited = above.basis;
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
        fits[node] = find_fit(matching, node, inherited);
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

/// Whether each matched joint rests where its counterpart does.
static bool has_same_skeleton(const Matching *matching) {
    ScrimBounds bounds = scrim_bounds_empty();
    float furthest = 0;
    const ScrimModel *model = matching->own->model;
    for (const ScrimSkin *skin = model->skins; skin < model->skins + model->skin_count; skin++) {
        for (const int *node = skin->joints; node < skin->joints + skin->joint_count; node++) {
            ScrimVec3 own = matching->own->globals[*node].origin;
            bounds = scrim_bounds_include(bounds, own);
            if (matching->is_matched[*node]) {
                ScrimVec3 worn = matching->wearer->globals[matching->leaders[*node]].origin;
                furthest = scrim_max(furthest, scrim_vec3_distance(own, worn));
            }
        }
    }
    return furthest <= 1e-3f * scrim_vec3_distance(bounds.low, bounds.high);
}

/// A garment on the wearer's own skeleton is carried along, since it may lack the bones by which
/// to stand it up.
static void stand_both(const Matching *matching, const ScrimHumanoid *wearer_humanoid,
                       bool is_same) {
    ScrimAffine *own = matching->own->globals;
    const ScrimAffine *worn = matching->wearer->globals;
    if (!is_same) {
        scrim_pose_stand(matching->own, matching->humanoid);
    }
    int count = is_same ? matching->own->model->node_count : 0;
    for (int node = 0; node < count; node++) {
        if (matching->leaders[node] >= 0) {
            own[node] = scrim_affine_multiply(scrim_affine_inverse(worn[matching->leaders[node]]),
                                              own[node]);
        }
    }
    scrim_pose_stand(matching->wearer, wearer_humanoid);
    for (int node = 0; node < count; node++) {
        if (matching->leaders[node] >= 0) {
            own[node] = scrim_affine_multiply(worn[matching->leaders[node]], own[node]);
        }
    }
}

const ScrimCostume *scrim_costume_fit(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                      const ScrimModel *wearer,
                                      const ScrimHumanoid *wearer_humanoid, ScrimArena *arena,
                                      ScrimError *error) {
    ScrimArena scratch = {0};
    size_t count = (size_t)model->node_count;
    ScrimHumanoid roles = *humanoid;
    Matching matching = {scrim_pose_create(model, &scratch),
                         scrim_pose_create(wearer, &scratch),
                         &roles,
                         SCRIM_NEW(arena, int, count),
                         SCRIM_NEW(arena, bool, count),
                         SCRIM_NEW(&scratch, int, count)};
    ScrimCostume *costume = SCRIM_NEW(arena, ScrimCostume, 1);
    bool is_well = (costume && matching.own && matching.wearer && matching.leaders &&
                    matching.is_matched && matching.aims) ||
                   SCRIM_FAIL_MEMORY(error);
    if (is_well) {
        match_nodes(&matching, wearer_humanoid);
        bool is_same = has_same_skeleton(&matching);
        stand_both(&matching, wearer_humanoid, is_same);
        is_well = check_skins(&matching, error) &&
                  (lay_nodes(&matching, costume, arena) || SCRIM_FAIL_MEMORY(error)) &&
                  scrim_costume_alter(costume, wearer, wearer_humanoid, is_same ? MEANT_TO_SHOW : 0,
                                      arena, error);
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

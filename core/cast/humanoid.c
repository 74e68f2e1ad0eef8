#include "bone_name.h"
#include "skeleton.h"

#define FINGER(name) name "_proximal", name "_intermediate", name "_distal"
#define SIDE(side)                                                                                 \
    side "_eye", side "_upper_leg", side "_lower_leg", side "_foot", side "_toes",                 \
        side "_shoulder", side "_upper_arm", side "_lower_arm", side "_hand",                      \
        side "_thumb_metacarpal", side "_thumb_proximal", side "_thumb_distal",                    \
        FINGER(side "_index"), FINGER(side "_middle"), FINGER(side "_ring"),                       \
        FINGER(side "_little")

const char *const SCRIM_HUMANOID_BONE_NAMES[SCRIM_HUMANOID_BONE_COUNT + 1] = {
    "hips", "spine", "chest",      "upper_chest", "neck",
    "head", "jaw",   SIDE("left"), SIDE("right"), NULL};

enum { WORD_COUNT = WORD_LITTLE + 1 };

/// The likeliest node for each word on each side, or -1.
typedef struct Candidates {
    int nodes[WORD_COUNT][SCRIM_SIDE_NONE + 1];
} Candidates;

/// How surely a node is part of the skeleton, and no mesh or control that is named after one.
typedef enum Standing { STANDING_MESH, STANDING_NODE, STANDING_JOINT, STANDING_DEFORMS } Standing;

static bool moves_vertices(const ScrimMesh *mesh, int joint) {
    for (int i = 0; mesh->influences && i < mesh->vertex_count; i++) {
        if (mesh->influences[i].joints[0] == joint) {
            return true;
        }
    }
    return false;
}

static Standing standing_of(const ScrimModel *model, int node) {
    Standing standing = STANDING_NODE;
    for (int i = 0; i < model->piece_count; i++) {
        const ScrimPiece *piece = &model->pieces[i];
        if (piece->skin < 0) {
            continue;
        }
        if (piece->node == node && standing == STANDING_NODE) {
            standing = STANDING_MESH;
        }
        const ScrimSkin *skin = &model->skins[piece->skin];
        for (int joint = 0; joint < skin->joint_count; joint++) {
            if (skin->joints[joint] == node) {
                if (moves_vertices(piece->mesh, joint)) {
                    return STANDING_DEFORMS;
                }
                standing = STANDING_JOINT;
            }
        }
    }
    return standing;
}

/// Tells a ring finger from an earring.
static bool is_on_arm(const RigNames *names, int node) {
    const ScrimModel *model = names->model;
    for (int steps = 0; node >= 0 && steps < 8; node = model->nodes[node].parent, steps++) {
        BoneWord word = scrim_rig_name(names, node).word;
        if (word >= WORD_ARM && word <= WORD_HAND) {
            return true;
        }
    }
    return false;
}

static Candidates find_candidates(const RigNames *names) {
    const ScrimModel *model = names->model;
    Candidates candidates;
    int best[WORD_COUNT][SCRIM_SIDE_NONE + 1] = {0};
    for (int word = 0; word < WORD_COUNT; word++) {
        for (int side = 0; side <= SCRIM_SIDE_NONE; side++) {
            candidates.nodes[word][side] = -1;
        }
    }
    for (int node = 0; node < model->node_count; node++) {
        BoneName name = scrim_rig_name(names, node);
        if (name.word <= WORD_END || (name.word >= WORD_THUMB && !is_on_arm(names, node))) {
            continue;
        }
        // Parents come first, so a tie goes to the top of a chain.
        int score = 1000 * (int)standing_of(model, node) - name.spare_letters;
        if (score > best[name.word][name.side]) {
            best[name.word][name.side] = score;
            candidates.nodes[name.word][name.side] = node;
        }
    }
    return candidates;
}

/// The first child that is called by the same word, as in "arm_1", "arm_2"; or else -1.
static int next_in_chain(const RigNames *names, int node) {
    const ScrimModel *model = names->model;
    for (int child = node + 1; node >= 0 && child < model->node_count; child++) {
        if (model->nodes[child].parent == node &&
            scrim_rig_name(names, child).word == scrim_rig_name(names, node).word) {
            return child;
        }
    }
    return -1;
}

/// The first child that is more than a mark of where its parent ends; or else -1.
static int first_child(const RigNames *names, int node) {
    const ScrimModel *model = names->model;
    for (int child = node + 1; node >= 0 && child < model->node_count; child++) {
        if (model->nodes[child].parent == node && scrim_rig_name(names, child).word != WORD_END) {
            return child;
        }
    }
    return -1;
}

static int either(int node, int fallback) {
    return node >= 0 ? node : fallback;
}

static void map_side(const RigNames *names, const Candidates *candidates, ScrimSide side,
                     ScrimHumanoid *humanoid) {
    int named[WORD_COUNT];
    for (int word = 0; word < WORD_COUNT; word++) {
        named[word] = candidates->nodes[word][side];
    }
    int *nodes = humanoid->nodes + scrim_bone_on_side(SCRIM_BONE_EYE, side) - SCRIM_BONE_EYE;
    nodes[SCRIM_BONE_EYE] = named[WORD_EYE];

    // A "leg" is the lower one below a thigh or a hip, and the upper one above a knee.
    bool leg_is_lower = named[WORD_SHIN] < 0 && either(named[WORD_THIGH], named[WORD_HIP]) >= 0;
    int thigh =
        either(named[WORD_THIGH], either(leg_is_lower ? -1 : named[WORD_LEG], named[WORD_HIP]));
    int shin = leg_is_lower ? named[WORD_LEG] : named[WORD_SHIN];
    nodes[SCRIM_BONE_UPPER_LEG] = thigh;
    nodes[SCRIM_BONE_LOWER_LEG] = either(shin, next_in_chain(names, thigh));
    nodes[SCRIM_BONE_FOOT] =
        either(named[WORD_FOOT], next_in_chain(names, nodes[SCRIM_BONE_LOWER_LEG]));
    nodes[SCRIM_BONE_TOES] = either(named[WORD_TOES], next_in_chain(names, nodes[SCRIM_BONE_FOOT]));

    // A "shoulder" is the collar bone above an arm, and the upper arm where there is no other.
    int arm = either(named[WORD_ARM], named[WORD_SHOULDER]);
    nodes[SCRIM_BONE_SHOULDER] =
        either(named[WORD_COLLAR], named[WORD_ARM] >= 0 ? named[WORD_SHOULDER] : -1);
    nodes[SCRIM_BONE_UPPER_ARM] = arm;
    nodes[SCRIM_BONE_LOWER_ARM] = either(named[WORD_FOREARM], next_in_chain(names, arm));
    nodes[SCRIM_BONE_HAND] = either(either(named[WORD_WRIST], named[WORD_HAND]),
                                    next_in_chain(names, nodes[SCRIM_BONE_LOWER_ARM]));

    for (int finger = 0; finger < 5; finger++) {
        int node = named[WORD_THUMB + finger];
        for (int joint = 0; joint < 3; joint++, node = first_child(names, node)) {
            nodes[SCRIM_BONE_FINGERS + 3 * finger + joint] = node;
        }
    }
}

/// Spines are numbered in too many ways to go by name, so this walks down from the head.
static void map_trunk(const RigNames *names, const Candidates *candidates, int *nodes) {
    const ScrimModel *model = names->model;
    int neck = candidates->nodes[WORD_NECK][SCRIM_SIDE_NONE];
    int head = either(candidates->nodes[WORD_HEAD][SCRIM_SIDE_NONE], next_in_chain(names, neck));
    nodes[SCRIM_BONE_HEAD] = head;
    nodes[SCRIM_BONE_JAW] = candidates->nodes[WORD_JAW][SCRIM_SIDE_NONE];

    int top = head < 0 ? -1 : model->nodes[head].parent;
    int hips = -1, last_spine = -1;
    for (int node = top; node >= 0 && hips < 0; node = model->nodes[node].parent) {
        BoneWord word = scrim_rig_name(names, node).word;
        if (word == WORD_NECK) {
            nodes[SCRIM_BONE_NECK] = node;
            top = model->nodes[node].parent;
            last_spine = -1;
        }
        last_spine = word == WORD_SPINE ? node : last_spine;
        hips = word == WORD_HIPS || word == WORD_HIP ? node : -1;
    }
    // Hips may go by any name, even "root". They are then where the legs leave the back, unless
    // that is the rig itself, from which Rigify hangs every limb.
    int fork = scrim_node_fork(model, nodes[SCRIM_BONE_UPPER_LEG], head);
    int right_arm = nodes[scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, SCRIM_SIDE_RIGHT)];
    if (hips < 0) {
        hips = fork >= 0 && scrim_node_fork(model, right_arm, head) > fork ? fork : last_spine;
    }
    nodes[SCRIM_BONE_HIPS] = either(hips, candidates->nodes[WORD_HIPS][SCRIM_SIDE_NONE]);
    NodeChain back = hips < 0 ? (NodeChain){0} : scrim_node_chain(model, hips, top);
    scrim_humanoid_share_spine(&back, nodes);
}

static void map_by_names(const ScrimModel *model, ScrimHumanoid *humanoid) {
    RigNames names = scrim_rig_names(model);
    Candidates candidates = find_candidates(&names);
    map_side(&names, &candidates, SCRIM_SIDE_LEFT, humanoid);
    map_side(&names, &candidates, SCRIM_SIDE_RIGHT, humanoid);
    map_trunk(&names, &candidates, humanoid->nodes);
}

ScrimHumanoid scrim_humanoid_map(const ScrimModel *model) {
    ScrimHumanoid humanoid = {0};
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        humanoid.nodes[bone] = -1;
    }
    for (int i = 0; i < model->declared_bone_count; i++) {
        int bone = scrim_names_find(SCRIM_HUMANOID_BONE_NAMES, model->declared_bones[i].name);
        if (bone >= 0) {
            humanoid.nodes[bone] = model->declared_bones[i].node;
        }
    }
    if (model->declared_bone_count > 0) {
        return humanoid;
    }
    map_by_names(model, &humanoid);
    ScrimHumanoid named = humanoid;
    ScrimError missing;
    if (!scrim_humanoid_check(&named, model, &missing) && scrim_skeleton_map(model, &humanoid)) {
        for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
            if (scrim_bone_parent(bone) == SCRIM_BONE_HEAD) {
                humanoid.nodes[bone] = named.nodes[bone];
            }
        }
    }
    return humanoid;
}

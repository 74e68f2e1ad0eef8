// Which joints of a garment from a file are cloth, and which of those chains are side by side.
#include "influence.h"

#include <scrim/cast/costume.h>

typedef struct Bone {
    bool is_joint;
    bool is_held; ///< It, or a node below it, is a bone of a body.
    int height;   ///< The most joints on a way down from it.
    int chain;    ///< Its root's place among the roots, or -1.
} Bone;

/// The chains that share triangles with one chain.
typedef struct Sides {
    int chains[2];
    int count; ///< It passes 2 if there are too many for a sheet.
} Sides;

/// A lone joint, such as a twist bone, is no chain.
enum { LEAST_JOINTS = 2 };

static void study_bones(const ScrimCostume *costume, const ScrimHumanoid *humanoid, Bone *bones) {
    const ScrimModel *model = &costume->model;
    for (const ScrimSkin *skin = model->skins; skin < model->skins + model->skin_count; skin++) {
        for (int joint = 0; joint < skin->joint_count; joint++) {
            bones[skin->joints[joint]].is_joint = true;
        }
    }
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (humanoid->nodes[bone] >= 0) {
            bones[humanoid->nodes[bone]].is_held = true;
        }
    }
    for (int node = model->node_count - 1; node >= 0; node--) {
        int parent = model->nodes[node].parent;
        bones[node].is_held |= costume->is_matched[node];
        bones[node].height += bones[node].is_joint;
        if (parent >= 0) {
            bones[parent].is_held |= bones[node].is_held;
            bones[parent].height = bones[node].height > bones[parent].height ? bones[node].height
                                                                             : bones[parent].height;
        }
    }
}

/// Several chains often hang from one hub, such as a skirt's root, which is itself no cloth.
static bool is_hub(const ScrimModel *model, const Bone *bones, int node) {
    int chains = 0;
    for (int below = node + 1; below < model->node_count && model->nodes[below].parent >= node;
         below++) {
        chains += model->nodes[below].parent == node && bones[below].height >= LEAST_JOINTS;
    }
    return chains > 1;
}

static int list_roots(const ScrimCostume *costume, Bone *bones, int *roots) {
    const ScrimModel *model = &costume->model;
    int count = 0;
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        Bone *bone = &bones[node];
        bone->chain = parent < 0 ? -1 : bones[parent].chain;
        if (bone->chain < 0 && bone->is_joint && !bone->is_held && bone->height >= LEAST_JOINTS &&
            costume->leaders[node] >= 0 && !is_hub(model, bones, node)) {
            bone->chain = count;
            roots[count++] = node;
        }
    }
    return count;
}

static void add_side(Sides *sides, int chain) {
    bool is_known = (sides->count > 0 && sides->chains[0] == chain) ||
                    (sides->count > 1 && sides->chains[1] == chain);
    if (!is_known && sides->count < 2) {
        sides->chains[sides->count] = chain;
    }
    sides->count += !is_known && sides->count <= 2;
}

static void find_sides(const ScrimModel *model, const Bone *bones, Sides *sides) {
    for (const ScrimPiece *piece = model->pieces; piece < model->pieces + model->piece_count;
         piece++) {
        const uint32_t *indices = piece->mesh->indices;
        for (int index = 0; index < piece->mesh->index_count; index++) {
            int next = index - index % 3 + (index + 1) % 3;
            int chain = bones[scrim_vertex_node(model, piece, (int)indices[index])].chain;
            int other = bones[scrim_vertex_node(model, piece, (int)indices[next])].chain;
            if (chain >= 0 && other >= 0 && chain != other) {
                add_side(&sides[chain], other);
                add_side(&sides[other], chain);
            }
        }
    }
}

/// Lists the roots from one side to the other, if they all lie in one row or ring.
static ScrimLinks put_in_order(const Sides *sides, const int *roots, int count, int *ordered) {
    int chain = 0, last = -1;
    for (int index = 0; index < count; index++) {
        if (sides[index].count < 1 || sides[index].count > 2) {
            return SCRIM_LINKS_NONE;
        }
        chain = sides[index].count < sides[chain].count ? index : chain;
    }
    int first = chain;
    for (int index = 0; index < count; index++) {
        if (chain < 0 || (index > 0 && chain == first)) {
            return SCRIM_LINKS_NONE;
        }
        ordered[index] = roots[chain];
        const Sides *own = &sides[chain];
        int next = own->chains[0] != last ? own->chains[0] : own->count > 1 ? own->chains[1] : -1;
        last = chain;
        chain = next;
    }
    return chain == first ? SCRIM_LINKS_RING : SCRIM_LINKS_SHEET;
}

bool scrim_costume_find_chains(const ScrimCostume *costume, const ScrimHumanoid *humanoid,
                               ScrimArena *arena, ScrimChainOptions *options, ScrimError *error) {
    size_t count = (size_t)costume->model.node_count;
    Bone *bones = SCRIM_NEW(arena, Bone, count);
    Sides *sides = SCRIM_NEW(arena, Sides, count);
    int *roots = SCRIM_NEW(arena, int, count), *ordered = SCRIM_NEW(arena, int, count);
    if (!bones || !sides || !roots || !ordered) {
        return SCRIM_FAIL_MEMORY(error);
    }
    study_bones(costume, humanoid, bones);
    int root_count = list_roots(costume, bones, roots);
    find_sides(&costume->model, bones, sides);
    ScrimLinks links =
        root_count > 1 ? put_in_order(sides, roots, root_count, ordered) : SCRIM_LINKS_NONE;
    *options = (ScrimChainOptions){.roots = links == SCRIM_LINKS_NONE ? roots : ordered,
                                   .root_count = root_count,
                                   .links = links,
                                   .leaf_length = -1};
    return true;
}

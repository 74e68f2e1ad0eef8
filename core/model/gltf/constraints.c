// VRMC_node_constraint. The model lists constraints so that one pass in order meets them all.
#include "acting.h"

// In the order of ScrimConstraintKind.
static const char *const KINDS[] = {"roll", "aim", "rotation"};
static const char *const ROLL_AXES[] = {"X", "Y", "Z", NULL};
static const char *const AIM_AXES[] = {"PositiveX", "PositiveY", "PositiveZ", "NegativeX",
                                       "NegativeY", "NegativeZ", NULL};
static const ScrimVec3 AXES[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                 {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

typedef enum Progress { UNSORTED, WAITING, SORTED } Progress;

typedef struct Entry {
    ScrimConstraint constraint;
    const json_t *source; ///< NULL for a node with no constraint.
    Progress progress;
} Entry;

typedef struct Sorter {
    GltfReader *reader;
    Entry *entries; ///< For each of the model's nodes.
    ScrimConstraint *sorted;
    int count;
} Sorter;

static Entry read_constraint(GltfReader *reader, const json_t *extension, int node) {
    const json_t *choices = gltf_object(reader, extension, "constraint");
    Entry entry = {.constraint.node = node};
    int kind_count = 0;
    for (int kind = 0; kind < SCRIM_COUNT(KINDS); kind++) {
        const json_t *source = gltf_object(reader, choices, KINDS[kind]);
        entry.source = source ? source : entry.source;
        entry.constraint.kind = source ? (ScrimConstraintKind)kind : entry.constraint.kind;
        kind_count += source != NULL;
    }
    if (kind_count != 1) {
        (void)GLTF_FAIL(reader, extension, "constraint", "must have one of roll, aim and rotation");
    }
    ScrimConstraint *constraint = &entry.constraint;
    int source = gltf_required_index(reader, entry.source, "source", gltf_list(reader, "nodes"));
    constraint->source = source < 0 ? 0 : reader->node_of_file[source];
    constraint->weight = scrim_clamp(gltf_number(reader, entry.source, "weight", 1), 0, 1);
    if (constraint->kind != SCRIM_CONSTRAINT_ROTATION) {
        bool rolls = constraint->kind == SCRIM_CONSTRAINT_ROLL;
        const char *key = rolls ? "rollAxis" : "aimAxis";
        gltf_require(reader, entry.source, key);
        constraint->axis =
            AXES[gltf_choice(reader, entry.source, key, rolls ? ROLL_AXES : AIM_AXES, 0)];
    }
    return entry;
}

static bool sort(Sorter *sorter, int node);

static bool sort_ancestors(Sorter *sorter, int node) {
    bool is_well = true;
    while (is_well && (node = sorter->reader->nodes[node].parent) >= 0) {
        is_well = sort(sorter, node);
    }
    return is_well;
}

/// Lists the node's constraint after those that it reads. An aim reads all above its two nodes.
static bool sort(Sorter *sorter, int node) {
    Entry *entry = &sorter->entries[node];
    if (!entry->source || entry->progress == SORTED) {
        return true;
    }
    if (entry->progress == WAITING) {
        return GLTF_FAIL(sorter->reader, entry->source, "source",
                         "depends on the node that it constrains: the constraints form a cycle");
    }
    entry->progress = WAITING;
    int source = entry->constraint.source;
    if (!sort(sorter, source) ||
        (entry->constraint.kind == SCRIM_CONSTRAINT_AIM &&
         !(sort_ancestors(sorter, source) && sort_ancestors(sorter, node)))) {
        return false;
    }
    entry->progress = SORTED;
    sorter->sorted[sorter->count++] = entry->constraint;
    return true;
}

bool gltf_read_constraints(GltfReader *reader) {
    const json_t *nodes = gltf_list(reader, "nodes");
    Sorter sorter = {.reader = reader,
                     .entries = GLTF_SCRATCH(reader, nodes, Entry, gltf_length(nodes))};
    int count = 0;
    for (int index = 0; sorter.entries && index < gltf_length(nodes); index++) {
        const json_t *extension =
            gltf_extension(reader, json_array_get(nodes, index), "VRMC_node_constraint");
        int node = reader->node_of_file[index];
        if (extension) {
            sorter.entries[node] = read_constraint(reader, extension, node);
            count++;
        }
    }
    gltf_within_limit(reader, nodes, count, GLTF_MAX_CONSTRAINTS, "node constraints");
    if (count == 0 || !gltf_acting(reader) ||
        !(sorter.sorted = GLTF_KEEP(reader, nodes, ScrimConstraint, count))) {
        return !reader->failed;
    }
    for (int node = 0; node < gltf_length(nodes) && sort(&sorter, node); node++) {
    }
    reader->acting->constraints = sorter.sorted;
    reader->acting->constraint_count = sorter.count;
    return !reader->failed;
}

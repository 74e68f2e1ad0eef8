// A model is described once, as JSON, and the text for people is made from that.
#include "command.h"
#include "console.h"

#include <scrim/cast/humanoid.h>
#include <scrim/model/acting.h>
#include <scrim/model/springs.h>

#include <jansson.h>

enum { JSON };

static const Flag FLAGS[] = {
    [JSON] = {"--json", NULL, NULL, "print it as JSON"},
    {0},
};

enum { NAME_COLUMNS = 44, DEEPEST_INDENT = 24 };

/// Takes over both. Gives NULL, as Jansson does, once memory has run out.
static json_t *append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

static const char *humanoid_name(const ScrimHumanoid *humanoid, int node) {
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (humanoid->nodes[bone] == node) {
            return SCRIM_HUMANOID_BONE_NAMES[bone];
        }
    }
    return NULL;
}

static json_t *describe_bones(const ScrimModel *model) {
    ScrimHumanoid humanoid = scrim_humanoid_map(model);
    json_t *bones = json_array();
    for (int index = 0; index < model->node_count; index++) {
        const ScrimNode *node = &model->nodes[index];
        json_t *parent = node->parent < 0 ? json_null() : json_integer(node->parent + 1);
        bones =
            append(bones, json_pack("{si ss so ss?}", "index", index + 1, "name", node->name,
                                    "parent", parent, "humanoid", humanoid_name(&humanoid, index)));
    }
    return bones;
}

/// A model with no humanoid bone at all is a thing, and lacks nothing.
static json_t *describe_missing_bones(const ScrimModel *model) {
    ScrimHumanoid humanoid = scrim_humanoid_map(model);
    bool has_any = false;
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        has_any |= humanoid.nodes[bone] >= 0;
    }
    json_t *missing = json_array();
    for (int bone = 0; has_any && bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (humanoid.nodes[bone] < 0 && scrim_bone_is_needed(bone)) {
            missing = append(missing, json_pack("{ss}", "name", SCRIM_HUMANOID_BONE_NAMES[bone]));
        }
    }
    return missing;
}

/// Those that a model has, or that a VRM animation plays.
static json_t *describe_expressions(const ScrimModel *model) {
    const ScrimActing *acting = model->acting;
    json_t *expressions = json_array();
    for (int index = 0; acting && index < acting->expression_count; index++) {
        expressions =
            append(expressions, json_pack("{ss}", "name", acting->expressions[index].name));
    }
    for (int index = 0; acting && index < acting->expression_node_count; index++) {
        expressions =
            append(expressions, json_pack("{ss}", "name", acting->expression_nodes[index].name));
    }
    return expressions;
}

static json_t *describe_springs(const ScrimModel *model) {
    json_t *springs = json_array();
    for (int index = 0; model->springs && index < model->springs->spring_count; index++) {
        const ScrimSpring *spring = &model->springs->springs[index];
        springs = append(springs, json_pack("{ss ss si}", "name", spring->name, "root",
                                            model->nodes[spring->root].name, "colliders",
                                            spring->collider_count));
    }
    return springs;
}

static json_t *describe_constraints(const ScrimModel *model) {
    static const char *const KINDS[] = {[SCRIM_CONSTRAINT_ROLL] = "roll",
                                        [SCRIM_CONSTRAINT_AIM] = "aim",
                                        [SCRIM_CONSTRAINT_ROTATION] = "rotation"};
    json_t *constraints = json_array();
    for (int index = 0; model->acting && index < model->acting->constraint_count; index++) {
        const ScrimConstraint *constraint = &model->acting->constraints[index];
        constraints =
            append(constraints, json_pack("{ss ss ss}", "name", model->nodes[constraint->node].name,
                                          "kind", KINDS[constraint->kind], "source",
                                          model->nodes[constraint->source].name));
    }
    return constraints;
}

static json_t *describe_clips(const ScrimModel *model) {
    json_t *clips = json_array();
    for (int index = 0; index < model->animation_count; index++) {
        const ScrimAnimation *clip = &model->animations[index];
        clips = append(clips, json_pack("{si ss sf si}", "index", index + 1, "name", clip->name,
                                        "duration", (double)clip->duration, "channels",
                                        clip->channel_count));
    }
    return clips;
}

static json_t *describe_morphs(const ScrimModel *model) {
    json_t *morphs = json_array();
    for (const ScrimNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        for (int index = 0; index < node->weight_count; index++) {
            int weight = node->first_weight + index;
            morphs = append(morphs, json_pack("{si ss ss sf}", "index", index + 1, "name",
                                              model->weight_names[weight], "mesh", node->name,
                                              "weight", (double)model->rest_weights[weight]));
        }
    }
    return morphs;
}

static json_t *describe_meshes(const ScrimModel *model) {
    json_t *meshes = json_array();
    for (int index = 0; index < model->piece_count; index++) {
        const ScrimPiece *piece = &model->pieces[index];
        // The instances of one mesh follow each other, and are listed once.
        if (index > 0 && piece->instance && piece->node == piece[-1].node &&
            piece->mesh == piece[-1].mesh) {
            continue;
        }
        meshes =
            append(meshes, json_pack("{ss si si sb}", "name", model->nodes[piece->node].name,
                                     "vertices", piece->mesh->vertex_count, "triangles",
                                     piece->mesh->index_count / 3, "skinned", piece->skin >= 0));
    }
    return meshes;
}

static int whole(const json_t *row, const char *key) {
    return (int)json_integer_value(json_object_get(row, key));
}

static const char *text(const json_t *row, const char *key) {
    const char *value = json_string_value(json_object_get(row, key));
    return value && value[0] ? value : NULL;
}

static int print_name(const json_t *row, const char *key) {
    return console_print_name(text(row, key) ? text(row, key) : "(unnamed)");
}

/// Prints the row's name after `width` columns, and fills the line up to the next column.
static void print_name_column(const json_t *row, int width) {
    width += print_name(row, "name");
    printf("%*s  ", width < NAME_COLUMNS ? NAME_COLUMNS - width : 0, "");
}

static void print_bone(const json_t *bone, const json_t *bones) {
    int depth = 0;
    for (int parent = whole(bone, "parent"); parent > 0 && depth < DEEPEST_INDENT; depth++) {
        parent = whole(json_array_get(bones, (size_t)parent - 1), "parent");
    }
    int width = printf("  %*s", depth, "");
    // Its number is all that a `humanoid` field can call it by.
    width += text(bone, "name") ? 0 : printf("%d ", whole(bone, "index"));
    if (text(bone, "humanoid")) {
        print_name_column(bone, width);
        print_name(bone, "humanoid");
    } else {
        print_name(bone, "name");
    }
}

static void print_plain(const json_t *row, const json_t *rows) {
    (void)rows;
    fputs("  ", stdout);
    print_name(row, "name");
}

static void print_spring(const json_t *spring, const json_t *springs) {
    (void)springs;
    print_name_column(spring, printf("  "));
    fputs("from ", stdout);
    print_name(spring, "root");
    int colliders = whole(spring, "colliders");
    printf(", %d collider%s", colliders, console_plural(colliders));
}

static void print_constraint(const json_t *constraint, const json_t *constraints) {
    (void)constraints;
    print_name_column(constraint, printf("  "));
    print_name(constraint, "kind");
    fputs(" from ", stdout);
    print_name(constraint, "source");
}

static void print_clip(const json_t *clip, const json_t *clips) {
    (void)clips;
    print_name_column(clip, printf("  %3d  ", whole(clip, "index")));
    printf("%.2f s", json_real_value(json_object_get(clip, "duration")));
}

static void print_morph(const json_t *morph, const json_t *morphs) {
    (void)morphs;
    print_name_column(morph, printf("  %3d  ", whole(morph, "index")));
    fputs("of ", stdout);
    print_name(morph, "mesh");
}

static void print_mesh(const json_t *mesh, const json_t *meshes) {
    (void)meshes;
    print_name_column(mesh, printf("  "));
    int triangles = whole(mesh, "triangles");
    printf("%d triangle%s%s", triangles, console_plural(triangles),
           json_is_true(json_object_get(mesh, "skinned")) ? ", skinned" : "");
}

static const struct Section {
    const char *key, *title;
    json_t *(*describe)(const ScrimModel *model);
    void (*print_row)(const json_t *row, const json_t *rows);
    bool is_rare; ///< The text leaves it out when it is empty.
} SECTIONS[] = {
    {"bones", "Bones", describe_bones, print_bone, false},
    {"missing_bones", "Missing humanoid bones", describe_missing_bones, print_plain, true},
    {"clips", "Clips", describe_clips, print_clip, false},
    {"expressions", "Expressions", describe_expressions, print_plain, true},
    {"springs", "Spring bones", describe_springs, print_spring, true},
    {"constraints", "Constraints", describe_constraints, print_constraint, true},
    {"morphs", "Morphs", describe_morphs, print_morph, false},
    {"meshes", "Meshes", describe_meshes, print_mesh, false},
};

static void print_text(const json_t *description) {
    for (int section = 0; section < SCRIM_COUNT(SECTIONS); section++) {
        const json_t *rows = json_object_get(description, SECTIONS[section].key);
        if (SECTIONS[section].is_rare && json_array_size(rows) == 0) {
            continue;
        }
        printf("%s%s: %zu\n", section > 0 ? "\n" : "", SECTIONS[section].title,
               json_array_size(rows));
        for (size_t row = 0; row < json_array_size(rows); row++) {
            SECTIONS[section].print_row(json_array_get(rows, row), rows);
            putchar('\n');
        }
    }
}

static Status inspect(const Arguments *arguments, ScrimError *error) {
    ScrimModel *model = scrim_model_load(arguments->operands.items[0], CONSOLE_WARNINGS, error);
    if (!model) {
        return STATUS_FAILURE;
    }
    json_t *description = json_object();
    bool described = true;
    for (int section = 0; described && section < SCRIM_COUNT(SECTIONS); section++) {
        json_t *rows = SECTIONS[section].describe(model);
        described = json_object_set_new(description, SECTIONS[section].key, rows) == 0 ||
                    SCRIM_FAIL_MEMORY(error);
    }
    if (described && arguments->values[JSON]) {
        // Seven digits are all that a float has.
        json_dumpf(description, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
        putchar('\n');
    } else if (described) {
        print_text(description);
    }
    json_decref(description);
    scrim_model_destroy(model);
    return described ? STATUS_SUCCESS : STATUS_FAILURE;
}

const Verb INSPECT_VERB = {
    .name = "inspect",
    .operand = "FILE",
    .summary = "list a model's bones, clips, morphs and meshes",
    .details = "Lists the bones, clips, expressions, spring bones, constraints, morphs and\n"
               "meshes of a .gltf, .glb, .vrm, .vrma or .bvh file, by the names that a script\n"
               "uses. Beside a bone stands its humanoid name, if it has one. Any that a\n"
               "humanoid needs and lacks come next.",
    .flags = FLAGS,
    .run = inspect,
};

// The humanoid's bones themselves: their tree, which of them a body needs, and an author's table.
#include <scrim/animation/acting.h>
#include <scrim/cast/humanoid.h>

enum { BONES_OF_A_SIDE = SCRIM_BONE_FIRST_RIGHT - SCRIM_BONE_EYE };

int scrim_bone_on_left(int bone) {
    return bone >= SCRIM_BONE_FIRST_RIGHT ? bone - BONES_OF_A_SIDE : bone;
}

int scrim_bone_parent(int bone) {
    int left = scrim_bone_on_left(bone);
    if (left >= SCRIM_BONE_FINGERS && (left - SCRIM_BONE_FINGERS) % 3 == 0) {
        return bone - left + SCRIM_BONE_HAND;
    }
    switch (left) {
    case SCRIM_BONE_EYE:
        return SCRIM_BONE_HEAD;
    case SCRIM_BONE_UPPER_LEG:
        return SCRIM_BONE_HIPS;
    case SCRIM_BONE_SHOULDER:
        return SCRIM_BONE_UPPER_CHEST;
    default:
        return bone - 1;
    }
}

bool scrim_bone_descends(int bone, int ancestor) {
    while (bone > ancestor) {
        bone = scrim_bone_parent(bone);
    }
    return bone == ancestor;
}

bool scrim_bone_is_needed(int bone) {
    int left = scrim_bone_on_left(bone);
    return left == SCRIM_BONE_HIPS || left == SCRIM_BONE_HEAD ||
           (left >= SCRIM_BONE_UPPER_LEG && left <= SCRIM_BONE_FOOT) ||
           (left >= SCRIM_BONE_UPPER_ARM && left <= SCRIM_BONE_HAND);
}

bool scrim_humanoid_check(const ScrimHumanoid *humanoid, const ScrimModel *model,
                          ScrimError *error) {
    const char *first = NULL;
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        const char *name = SCRIM_HUMANOID_BONE_NAMES[bone];
        if (humanoid->nodes[bone] >= 0 || !scrim_bone_is_needed(bone)) {
            continue;
        }
        if (first) {
            scrim_error_append(error, ", %s", name);
        } else {
            scrim_error_set(error, SCRIM_ERROR_NAME, "%s lacks the humanoid bones %s", model->path,
                            name);
            first = name;
        }
    }
    if (first) {
        scrim_error_append(error, ". If it has them, name their nodes: humanoid = { %s = \"...\" }",
                           first);
    }
    return !first;
}

static bool find_node(const ScrimModel *model, const ScrimData *field, int *node,
                      ScrimError *error) {
    if (field->type == SCRIM_DATA_BOOLEAN && field->numbers[0] == 0) {
        *node = -1;
        return true;
    }
    if (field->type == SCRIM_DATA_NUMBER) {
        double number = field->numbers[0];
        bool is_node = number >= 1 && number <= model->node_count && number == floor(number);
        *node = is_node ? (int)number - 1 : -1;
        return is_node || SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                                     "cannot be node %g, since those of %s go from 1 to %d", number,
                                     model->path, model->node_count);
    }
    if (field->type != SCRIM_DATA_TEXT) {
        return SCRIM_FAIL_MISMATCH(field, "a node's name, its number, or false", error);
    }
    *node = scrim_model_find_node(model, field->text);
    if (*node < 0) {
        ScrimSuggestion suggestion = {.wanted = field->text};
        for (int other = 0; other < model->node_count; other++) {
            scrim_suggestion_offer(&suggestion, model->nodes[other].name);
        }
        scrim_error_set(error, SCRIM_ERROR_NAME, "cannot be \"%s\", which is no node of %s",
                        field->text, model->path);
        scrim_suggestion_explain(&suggestion, "nodes", error);
    }
    return *node >= 0;
}

static bool find_bone(const char *name, int *bone, ScrimError *error) {
    *bone = scrim_names_find(SCRIM_HUMANOID_BONE_NAMES, name);
    if (*bone < 0) {
        ScrimSuggestion suggestion = {.wanted = name};
        for (int other = 0; other < SCRIM_HUMANOID_BONE_COUNT; other++) {
            scrim_suggestion_offer(&suggestion, SCRIM_HUMANOID_BONE_NAMES[other]);
        }
        scrim_error_set(error, SCRIM_ERROR_NAME, "in humanoid, there is no bone \"%s\"", name);
        scrim_suggestion_explain(&suggestion, "bones", error);
    }
    return *bone >= 0;
}

/// A rig may hang a limb from any part of its trunk, or from nothing. But no bone hangs from one
/// that it should carry, or from another limb.
static bool can_hang(int bone, int from) {
    return from <= SCRIM_BONE_HEAD ? !scrim_bone_descends(from, bone)
                                   : scrim_bone_descends(bone, from);
}

static bool check_order(const int *nodes, const bool *is_given, const ScrimModel *model,
                        ScrimError *error) {
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        for (int from = 0; from < SCRIM_HUMANOID_BONE_COUNT; from++) {
            if ((is_given[bone] || is_given[from]) && from != bone && nodes[from] >= 0 &&
                scrim_node_descends(model, nodes[bone], nodes[from]) && !can_hang(bone, from)) {
                return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                                  "in humanoid, %s (\"%s\") cannot hang from %s (\"%s\"), as it "
                                  "would in %s",
                                  SCRIM_HUMANOID_BONE_NAMES[bone], model->nodes[nodes[bone]].name,
                                  SCRIM_HUMANOID_BONE_NAMES[from], model->nodes[nodes[from]].name,
                                  model->path);
            }
        }
    }
    return true;
}

bool scrim_humanoid_amend(ScrimHumanoid *humanoid, const ScrimModel *model, const ScrimData *table,
                          ScrimError *error) {
    if (table->type != SCRIM_DATA_TABLE || table->item_count > 0) {
        scrim_data_mismatch(table, "a table of bones and nodes, { left_hand = \"name\" }", error);
        scrim_error_prefix(error, "humanoid ");
        return false;
    }
    bool is_given[SCRIM_HUMANOID_BONE_COUNT] = {0};
    for (int index = 0; index < table->field_count; index++) {
        const ScrimData *field = &table->fields[index];
        int bone, node;
        if (!find_bone(field->name, &bone, error)) {
            return false;
        }
        if (!find_node(model, field, &node, error)) {
            scrim_error_prefix(error, "in humanoid, %s ", field->name);
            return false;
        }
        for (int other = 0; node >= 0 && other < SCRIM_HUMANOID_BONE_COUNT; other++) {
            if (humanoid->nodes[other] == node && is_given[other]) {
                return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                                  "in humanoid, %s and %s cannot be the same node",
                                  SCRIM_HUMANOID_BONE_NAMES[other], field->name);
            }
            humanoid->nodes[other] = humanoid->nodes[other] == node ? -1 : humanoid->nodes[other];
        }
        humanoid->nodes[bone] = node;
        is_given[bone] = true;
    }
    return check_order(humanoid->nodes, is_given, model, error);
}

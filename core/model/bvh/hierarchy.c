// The tree of joints. Each becomes a node, and so does each End Site.
#include "reader.h"

enum { LONGEST_NAME = 1000 };

/// In the order of BvhQuantity, and then of the axes.
static const char *const CHANNEL_NAMES[BVH_MAX_CHANNELS] = {
    "Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation",
    "Zrotation", "Xscale",    "Yscale",    "Zscale",
};

static bool read_offset(BvhReader *reader, int node) {
    ScrimDouble3 offset;
    if (!bvh_take_number(reader, &offset.x) || !bvh_take_number(reader, &offset.y) ||
        !bvh_take_number(reader, &offset.z)) {
        return false;
    }
    reader->nodes[node].rest.position = scrim_vec3_from_double3(offset);
    return true;
}

static bool read_channels(BvhReader *reader, int node) {
    BvhJoint *joint = &reader->joints[node];
    double count;
    if (!bvh_take_number(reader, &count)) {
        return false;
    }
    if (count < 0 || count > BVH_MAX_CHANNELS || count != floor(count)) {
        return BVH_FAIL(reader, "a joint has from 0 to %d channels, not %g", BVH_MAX_CHANNELS,
                        count);
    }
    // A frame's numbers come in the order of the CHANNELS lines, and are read in that of the nodes.
    if (joint->column_count > 0 || node != reader->model->node_count - 1) {
        return BVH_FAIL(reader, "\"%.100s\" must list its CHANNELS once, before its joints",
                        reader->nodes[node].name);
    }
    for (; joint->column_count < count; joint->column_count++, reader->column_count++) {
        ScrimWord word = bvh_take_word(reader);
        int index = 0;
        while (index < BVH_MAX_CHANNELS && !scrim_word_is(word, CHANNEL_NAMES[index])) {
            index++;
        }
        if (index == BVH_MAX_CHANNELS) {
            return BVH_REFUSE(reader, word, "a channel, such as Xposition or Zrotation");
        }
        joint->columns[joint->column_count].quantity = (BvhQuantity)(index / 3);
        joint->columns[joint->column_count].axis = index % 3;
    }
    return true;
}

/// Reads as far as the opening brace, and makes the new node the one in hand.
static bool open_node(BvhReader *reader, bool is_end_site, int *node) {
    ScrimModel *model = reader->model;
    ScrimWord name = bvh_take_name(reader);
    if (model->node_count == BVH_MAX_NODES || name.length > LONGEST_NAME) {
        bvh_set_error(reader, SCRIM_ERROR_LIMIT,
                      "the limit is %d joints and End Sites, with names of %d bytes", BVH_MAX_NODES,
                      LONGEST_NAME);
        return false;
    }
    const char *kept =
        is_end_site
            ? scrim_arena_format(&model->arena, "%.*s_End", LONGEST_NAME, reader->nodes[*node].name)
            : scrim_arena_format(&model->arena, "%.*s", name.length, name.text);
    if (!kept) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    reader->nodes[model->node_count] =
        (ScrimNode){.name = kept, .parent = *node, .rest = SCRIM_TRANSFORM_IDENTITY};
    *node = model->node_count++;
    return bvh_expect(reader, "{");
}

/// Reads one statement between the braces of a node.
static bool read_statement(BvhReader *reader, int *node) {
    ScrimWord word = bvh_take_word(reader);
    if (scrim_word_is(word, "OFFSET")) {
        return read_offset(reader, *node);
    }
    if (scrim_word_is(word, "CHANNELS")) {
        return read_channels(reader, *node);
    }
    bool is_end_site = scrim_word_is(word, "End") || scrim_word_is(word, "EndSite");
    if (is_end_site || scrim_word_is(word, "JOINT")) {
        return open_node(reader, is_end_site, node);
    }
    if (!scrim_word_is(word, "}")) {
        bvh_refuse(reader, word, "OFFSET, CHANNELS, JOINT, End Site or the \"}\"");
        scrim_error_append(reader->error, " of \"%.100s\"", reader->nodes[*node].name);
        return false;
    }
    *node = reader->nodes[*node].parent;
    return true;
}

bool bvh_read_hierarchy(BvhReader *reader) {
    ScrimModel *model = reader->model;
    reader->nodes = SCRIM_NEW(&reader->scratch, ScrimNode, BVH_MAX_NODES);
    reader->joints = SCRIM_NEW(&reader->scratch, BvhJoint, BVH_MAX_NODES);
    if (!reader->nodes || !reader->joints) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    if (!bvh_accept(reader, "HIERARCHY")) {
        return BVH_FAIL(reader, "it is not a BVH file, which starts with \"HIERARCHY\"");
    }
    if (!bvh_expect(reader, "ROOT")) {
        return false;
    }
    do {
        int node = -1;
        bool is_read = open_node(reader, false, &node);
        while (is_read && node >= 0) {
            is_read = read_statement(reader, &node);
        }
        if (!is_read) {
            return false;
        }
    } while (bvh_accept(reader, "ROOT"));
    model->nodes =
        scrim_arena_copy(&model->arena, reader->nodes, model->node_count, sizeof(ScrimNode));
    return model->nodes || SCRIM_FAIL_MEMORY(reader->error);
}

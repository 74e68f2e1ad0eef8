// Matches an animation to a model.
//
// Rotations carry over as they are. Positions and scales carry over as changes from the source's
// rest pose, so the target keeps its own proportions.
#include "motion.h"

#include <stdlib.h>
#include <string.h>

typedef struct NamedNode {
    const char *name;
    bool is_joint;
    int node;
} NamedNode;

/// What a node of the source is on the target.
typedef struct Match {
    int node; ///< Or -1.
    bool is_joint;
    /// The longest bone at or below it, in the source and in the target. For the hips that is their
    /// height above the root, so their travel grows with the legs and the feet stay on the floor.
    float source_length, target_length;
} Match;

/// Joints come first among namesakes, since a mesh is often named after the bone that it covers.
static int compare_nodes(const void *first, const void *second) {
    const NamedNode *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    if (order != 0) {
        return order;
    }
    return a->is_joint != b->is_joint ? b->is_joint - a->is_joint : a->node - b->node;
}

static const NamedNode *sort_nodes(const ScrimModel *model, ScrimArena *scratch) {
    NamedNode *nodes = SCRIM_NEW(scratch, NamedNode, model->node_count);
    if (!nodes) {
        return NULL;
    }
    for (int node = 0; node < model->node_count; node++) {
        nodes[node] = (NamedNode){model->nodes[node].name, false, node};
    }
    for (int skin = 0; skin < model->skin_count; skin++) {
        for (int joint = 0; joint < model->skins[skin].joint_count; joint++) {
            nodes[model->skins[skin].joints[joint]].is_joint = true;
        }
    }
    qsort(nodes, model->node_count, sizeof *nodes, compare_nodes);
    return nodes;
}

/// Namesakes pair off in their order. A node without a name matches nothing.
static bool match_names(const ScrimModel *source, const ScrimModel *target, Match *matches,
                        ScrimArena *scratch) {
    const NamedNode *from = sort_nodes(source, scratch), *to = sort_nodes(target, scratch);
    if (!from || !to) {
        return false;
    }
    const NamedNode *from_end = from + source->node_count, *to_end = to + target->node_count;
    while (from < from_end && to < to_end) {
        int order = strcmp(from->name, to->name);
        if (order == 0 && from->name[0]) {
            matches[from->node] = (Match){.node = to->node, .is_joint = to->is_joint};
        }
        from += order <= 0;
        to += order >= 0;
    }
    return true;
}

static void measure_bones(const ScrimModel *source, const ScrimModel *target, Match *matches) {
    for (int node = source->node_count - 1; node >= 0; node--) {
        Match *match = &matches[node];
        float length = scrim_vec3_length(source->nodes[node].rest.position);
        if (match->is_joint && length > match->source_length) {
            match->source_length = length;
            match->target_length = scrim_vec3_length(target->nodes[match->node].rest.position);
        }
        int parent = source->nodes[node].parent;
        if (parent >= 0 && match->source_length > matches[parent].source_length) {
            matches[parent].source_length = match->source_length;
            matches[parent].target_length = match->target_length;
        }
    }
}

static const Match *match_nodes(const ScrimModel *source, const ScrimModel *target,
                                ScrimArena *scratch) {
    Match *matches = SCRIM_NEW(scratch, Match, source->node_count);
    for (int node = 0; matches && node < source->node_count; node++) {
        matches[node].node = source == target ? node : -1;
    }
    if (!matches || source == target) {
        return matches;
    }
    if (!match_names(source, target, matches, scratch)) {
        return NULL;
    }
    measure_bones(source, target, matches);
    return matches;
}

/// The target's weight for one of a node's morphs: by name, or by position where either has none.
static int match_weight(const ScrimModel *source, const ScrimNode *from, int morph,
                        const ScrimModel *target, const ScrimNode *to) {
    const char *name = source->weight_names[from->first_weight + morph];
    if (from->weight_count == to->weight_count) {
        const char *other = target->weight_names[to->first_weight + morph];
        if (!name[0] || !other[0] || strcmp(name, other) == 0) {
            return to->first_weight + morph;
        }
    }
    for (int weight = to->first_weight; weight < to->first_weight + to->weight_count; weight++) {
        if (name[0] && strcmp(name, target->weight_names[weight]) == 0) {
            return weight;
        }
    }
    return -1;
}

static float ratio(float target, float source) {
    return fabsf(source) > 1e-6f && fabsf(target) > 1e-6f ? target / source : 1;
}

static bool is_constant(const ScrimChannel *channel) {
    for (int number = channel->width; number < channel->key_count * channel->width; number++) {
        if (channel->values[number] != channel->values[number - channel->width]) {
            return false;
        }
    }
    return true;
}

static bool make_track(const ScrimModel *source, const ScrimChannel *channel,
                       const ScrimModel *target, Match match, ScrimArena *arena,
                       MotionTrack *track) {
    const ScrimNode *from = &source->nodes[channel->node], *to = &target->nodes[match.node];
    *track = (MotionTrack){.channel = *channel};
    track->channel.node = match.node;
    // Exporters key every position and scale of every bone, and nearly all of them stand still.
    if (channel->interpolation != SCRIM_INTERPOLATION_CUBIC && is_constant(channel)) {
        track->channel.key_count = 1;
    }
    if (channel->path == SCRIM_CHANNEL_POSITION) {
        float growth = ratio(match.target_length, match.source_length);
        track->gain = scrim_vec3(growth, growth, growth);
        track->offset = scrim_vec3_add_scaled(to->rest.position, from->rest.position, -growth);
    } else if (channel->path == SCRIM_CHANNEL_SCALE) {
        track->gain = scrim_vec3(ratio(to->rest.scale.x, from->rest.scale.x),
                                 ratio(to->rest.scale.y, from->rest.scale.y),
                                 ratio(to->rest.scale.z, from->rest.scale.z));
    } else if (channel->path == SCRIM_CHANNEL_WEIGHTS) {
        int *weights = SCRIM_NEW(arena, int, channel->width);
        for (int morph = 0; weights && morph < channel->width; morph++) {
            weights[morph] = match_weight(source, from, morph, target, to);
        }
        track->weights = weights;
        return weights != NULL;
    }
    return true;
}

static bool make_tracks(const ScrimModel *source, const ScrimAnimation *animation,
                        const ScrimModel *target, ScrimArena *arena, ScrimMotion *motion) {
    ScrimArena scratch = {0};
    const Match *matches = match_nodes(source, target, &scratch);
    MotionTrack *tracks = SCRIM_NEW(arena, MotionTrack, animation->channel_count);
    bool made = matches && tracks;
    for (int index = 0; made && index < animation->channel_count; index++) {
        const ScrimChannel *channel = &animation->channels[index];
        if (matches[channel->node].node >= 0) {
            made = make_track(source, channel, target, matches[channel->node], arena,
                              &tracks[motion->track_count++]);
        }
    }
    motion->tracks = tracks;
    scrim_arena_free(&scratch);
    return made;
}

static void explain_mismatch(const ScrimModel *source, const ScrimAnimation *animation,
                             const ScrimModel *target, ScrimError *error) {
    ScrimSuggestion suggestion = {.wanted = source->nodes[animation->channels[0].node].name};
    for (int node = 0; node < target->node_count; node++) {
        scrim_suggestion_offer(&suggestion, target->nodes[node].name);
    }
    scrim_error_set(error, SCRIM_ERROR_NAME,
                    "animation \"%.100s\" of %s moves no bone of %s: bones are matched by name, "
                    "and that model has no \"%.100s\"",
                    animation->name, source->path, target->path, suggestion.wanted);
    scrim_suggestion_explain(&suggestion, "bones", error);
}

/// How many nodes a list of channels, `stride` bytes apart, moves.
static int count_moved(const ScrimChannel *channels, int count, size_t stride, bool *is_seen) {
    int moved = 0;
    for (int index = 0; index < count; index++) {
        int node = ((const ScrimChannel *)((const char *)channels + index * stride))->node;
        moved += !is_seen[node];
        is_seen[node] = true;
    }
    return moved;
}

/// Two unrelated rigs often share a name or two, such as "root", and those alone wreck a pose.
static bool check_kinship(const ScrimModel *source, const ScrimAnimation *animation,
                          const ScrimModel *target, const ScrimMotion *motion, ScrimError *error) {
    bool *is_seen =
        scrim_allocate((size_t)source->node_count + (size_t)target->node_count, sizeof *is_seen);
    if (!is_seen) {
        return SCRIM_FAIL_MEMORY(error);
    }
    int moved =
        count_moved(animation->channels, animation->channel_count, sizeof(ScrimChannel), is_seen);
    int matched = count_moved(&motion->tracks->channel, motion->track_count, sizeof(MotionTrack),
                              is_seen + source->node_count);
    scrim_free(is_seen);
    int joints = target->skin_count > 0 ? target->skins[0].joint_count : target->node_count;
    return 2 * matched >= (moved < joints ? moved : joints) ||
           SCRIM_FAIL(error, SCRIM_ERROR_NAME,
                      "animation \"%.100s\" of %s is for another rig: bones are matched by name, "
                      "and %s has only %d of the %d that it moves",
                      animation->name, source->path, target->path, matched, moved);
}

const ScrimMotion *scrim_motion_bind(const ScrimModel *source, int index, const ScrimModel *target,
                                     ScrimArena *arena, ScrimError *error) {
    if (index < 0 || index >= source->animation_count) {
        scrim_error_set(error, SCRIM_ERROR_VALUE, "%s has %d animations, so none is number %ld",
                        source->path, source->animation_count, (long)index + 1);
        return NULL;
    }
    const ScrimAnimation *animation = &source->animations[index];
    ScrimMotion *motion = SCRIM_NEW(arena, ScrimMotion, 1);
    if (!motion || !make_tracks(source, animation, target, arena, motion)) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    if (motion->track_count == 0 && animation->channel_count > 0) {
        explain_mismatch(source, animation, target, error);
        return NULL;
    }
    return source == target || motion->track_count == 0 ||
                   check_kinship(source, animation, target, motion, error)
               ? motion
               : NULL;
}

const ScrimMotion *scrim_motion_without(const ScrimMotion *motion, const bool *is_chosen,
                                        ScrimArena *arena) {
    MotionTrack *tracks = SCRIM_NEW(arena, MotionTrack, motion->track_count);
    ScrimMotion copy = {.tracks = tracks};
    for (int index = 0; tracks && index < motion->track_count; index++) {
        const ScrimChannel *channel = &motion->tracks[index].channel;
        if (!is_chosen[channel->node] || channel->path == SCRIM_CHANNEL_WEIGHTS) {
            tracks[copy.track_count++] = motion->tracks[index];
        }
    }
    return tracks ? scrim_arena_copy(arena, &copy, 1, sizeof copy) : NULL;
}

bool scrim_motion_drives(const ScrimMotion *motion, int node) {
    for (int index = 0; index < motion->track_count; index++) {
        if (motion->tracks[index].channel.node == node) {
            return true;
        }
    }
    return false;
}

bool scrim_motion_shifts(const ScrimMotion *motion, int node) {
    for (int index = 0; index < motion->track_count; index++) {
        const ScrimChannel *channel = &motion->tracks[index].channel;
        if (channel->node == node && channel->path == SCRIM_CHANNEL_POSITION) {
            return channel->key_count > 1;
        }
    }
    return false;
}

#include "data.h"
#include "steps.h"

// In the orders of ScrimChannelPath and ScrimInterpolation.
static const char *const PATHS[] = {"translation", "rotation", "scale", "weights", NULL};
static const char *const INTERPOLATIONS[] = {"STEP", "LINEAR", "CUBICSPLINE", NULL};
static const int SHAPES[] = {GLTF_VEC3, GLTF_VEC4, GLTF_VEC3, GLTF_SCALAR};

enum { PATH_COUNT = SCRIM_COUNT(SHAPES) };

/// glTF wants rising times. Exporters also write one twice to make a jump, which does no harm.
static bool check_times(GltfReader *reader, const json_t *sampler, const GltfAccessor *times) {
    for (int key = 1; key < times->count; key++) {
        if (times->values[key] < times->values[key - 1]) {
            return GLTF_FAIL(reader, sampler, "input",
                             "time runs backward at key %d, from %g to %g", key,
                             times->values[key - 1], times->values[key]);
        }
    }
    return true;
}

static bool read_keys(GltfReader *reader, const json_t *sampler, ScrimChannel *channel) {
    channel->interpolation =
        gltf_choice(reader, sampler, "interpolation", INTERPOLATIONS, SCRIM_INTERPOLATION_LINEAR);
    const GltfAccessor *times =
        gltf_read_accessor(reader, sampler, "input", GLTF_SCALAR | GLTF_LASTING);
    const GltfAccessor *values =
        gltf_read_accessor(reader, sampler, "output", SHAPES[channel->path] | GLTF_LASTING);
    if (!times || !values) {
        return false;
    }
    channel->width = channel->path == SCRIM_CHANNEL_WEIGHTS
                         ? reader->nodes[channel->node].weight_count
                         : values->width;
    int per_key = (channel->interpolation == SCRIM_INTERPOLATION_CUBIC ? 3 : 1) * channel->width /
                  values->width;
    if (values->count != (int64_t)times->count * per_key) {
        return GLTF_FAIL(reader, sampler, "output", "has %d elements, but %d keys need %d each",
                         values->count, times->count, per_key);
    }
    channel->key_count = times->count;
    channel->times = times->values;
    channel->values = values->values;
    return gltf_spend(reader, sampler, (uint64_t)values->count * values->width) &&
           check_times(reader, sampler, times);
}

/// Gives whether the channel moves something of the model.
static bool read_target(GltfReader *reader, const json_t *source, ScrimChannel *channel) {
    gltf_require(reader, source, "target");
    const json_t *target = gltf_object(reader, source, "target");
    int node = gltf_index(reader, target, "node", gltf_list(reader, "nodes"));
    // A channel without a node belongs to an extension, which has had its warning.
    if (node < 0 || !gltf_require(reader, target, "path")) {
        return false;
    }
    channel->node = reader->node_of_file[node];
    channel->path = gltf_choice(reader, target, "path", PATHS, SCRIM_CHANNEL_POSITION);
    return channel->path != SCRIM_CHANNEL_WEIGHTS || reader->nodes[channel->node].weight_count > 0;
}

/// `movers` holds, for each path of each node, the last animation that had a channel for it.
static void read_animation(GltfReader *reader, const json_t *source, const json_t **movers,
                           ScrimAnimation *animation) {
    const json_t *samplers = gltf_array_of_objects(reader, source, "samplers");
    const json_t *list = gltf_array_of_objects(reader, source, "channels");
    ScrimChannel *channels = GLTF_KEEP(reader, source, ScrimChannel, gltf_length(list));
    animation->name = gltf_keep_text(reader, gltf_text(reader, source, "name"));
    animation->channels = channels;
    for (int index = 0; channels && index < gltf_length(list) && !reader->failed; index++) {
        const json_t *item = json_array_get(list, index);
        ScrimChannel *channel = &channels[animation->channel_count];
        int sampler = gltf_required_index(reader, item, "sampler", samplers);
        if (!read_target(reader, item, channel)) {
            continue;
        }
        const json_t **mover = &movers[PATH_COUNT * channel->node + channel->path];
        if (*mover == source) {
            gltf_warn(reader, item, NULL, "has the target of an earlier channel, so it is skipped");
        } else if (read_keys(reader, json_array_get(samplers, sampler), channel)) {
            *mover = source;
            animation->duration =
                scrim_max(animation->duration, channel->times[channel->key_count - 1]);
            animation->channel_count++;
        }
    }
}

bool gltf_read_animations(GltfReader *reader) {
    ScrimModel *model = reader->model;
    const json_t *list = gltf_list(reader, "animations");
    ScrimAnimation *animations = GLTF_KEEP(reader, list, ScrimAnimation, gltf_length(list));
    const json_t **movers =
        GLTF_SCRATCH(reader, list, const json_t *, PATH_COUNT * model->node_count);
    for (int index = 0; animations && movers && index < gltf_length(list); index++) {
        read_animation(reader, json_array_get(list, index), movers, &animations[index]);
    }
    model->animations = animations;
    model->animation_count = gltf_length(list);
    return !reader->failed;
}

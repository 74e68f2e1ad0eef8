// A motion's values at a time, by the formulas in appendix C of the glTF 2.0 specification.
#include "motion.h"

/// Where a time falls: `share` of the way from `key` to the next, which is `span` seconds later.
/// The share is 0 on a key and outside the keys, where there may be no next one.
typedef struct Moment {
    int key;
    float share, span;
} Moment;

static Moment find_moment(const ScrimChannel *channel, float seconds) {
    const float *times = channel->times;
    int low = 0, high = channel->key_count - 1;
    if (seconds >= times[high]) {
        return (Moment){.key = high};
    }
    if (!(seconds >= times[0])) {
        return (Moment){.key = 0};
    }
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        low = times[middle] <= seconds ? middle : low;
        high = times[middle] <= seconds ? high : middle;
    }
    float span = times[high] - times[low];
    bool holds = channel->interpolation == SCRIM_INTERPOLATION_STEP;
    return (Moment){low, holds ? 0 : (seconds - times[low]) / span, span};
}

/// One of the numbers that make up the channel's value.
static inline float sample_part(const ScrimChannel *channel, Moment moment, int part) {
    int width = channel->width;
    float t = moment.share;
    if (channel->interpolation != SCRIM_INTERPOLATION_CUBIC) {
        const float *from = &channel->values[moment.key * width + part];
        return t == 0 ? *from : scrim_lerp(*from, from[width], t);
    }
    const float *from = &channel->values[(3 * moment.key + 1) * width + part];
    if (t == 0) {
        return *from;
    }
    float leaving = from[width], arriving = from[2 * width], to = from[3 * width];
    return scrim_lerp(*from, to, t * t * (3 - 2 * t)) +
           moment.span * t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

static ScrimQuat sample_parts(const ScrimChannel *channel, Moment moment) {
    return (ScrimQuat){sample_part(channel, moment, 0), sample_part(channel, moment, 1),
                       sample_part(channel, moment, 2), sample_part(channel, moment, 3)};
}

static ScrimQuat sample_rotation(const ScrimChannel *channel, Moment moment) {
    if (moment.share == 0 || channel->interpolation == SCRIM_INTERPOLATION_CUBIC) {
        return scrim_quat_normalize(sample_parts(channel, moment));
    }
    return scrim_quat_slerp(sample_parts(channel, (Moment){.key = moment.key}),
                            sample_parts(channel, (Moment){.key = moment.key + 1}), moment.share);
}

static void apply_vector(const MotionTrack *track, Moment moment, float weight, ScrimVec3 *vector) {
    const ScrimChannel *channel = &track->channel;
    ScrimVec3 value = {sample_part(channel, moment, 0), sample_part(channel, moment, 1),
                       sample_part(channel, moment, 2)};
    value = scrim_vec3_add(scrim_vec3_multiply(value, track->gain), track->offset);
    *vector = weight >= 1 ? value : scrim_vec3_lerp(*vector, value, weight);
}

static void apply_weights(const MotionTrack *track, Moment moment, float weight, float *weights) {
    for (int part = 0; part < track->channel.width; part++) {
        if (track->weights[part] >= 0) {
            float value = sample_part(&track->channel, moment, part);
            float *result = &weights[track->weights[part]];
            *result = weight >= 1 ? value : scrim_lerp(*result, value, weight);
        }
    }
}

void scrim_motion_apply(const ScrimMotion *motion, double seconds, float weight, ScrimPose *pose) {
    scrim_motion_apply_masked(motion, seconds, weight, NULL, pose);
}

void scrim_motion_apply_masked(const ScrimMotion *motion, double seconds, float weight,
                               const bool *mask, ScrimPose *pose) {
    // Rounded as the file's times were, so that the tick at 0.1 s meets a key at 0.1 s.
    float time = (float)seconds;
    for (int index = 0; weight > 0 && index < motion->track_count; index++) {
        const MotionTrack *track = &motion->tracks[index];
        if (mask && !mask[track->channel.node]) {
            continue;
        }
        Moment moment = find_moment(&track->channel, time);
        ScrimTransform *local = &pose->locals[track->channel.node];
        switch (track->channel.path) {
        case SCRIM_CHANNEL_POSITION:
            apply_vector(track, moment, weight, &local->position);
            break;
        case SCRIM_CHANNEL_SCALE:
            apply_vector(track, moment, weight, &local->scale);
            break;
        case SCRIM_CHANNEL_ROTATION: {
            ScrimQuat value = sample_rotation(&track->channel, moment);
            local->rotation =
                weight >= 1 ? value : scrim_quat_slerp(local->rotation, value, weight);
            break;
        }
        case SCRIM_CHANNEL_WEIGHTS:
            apply_weights(track, moment, weight, pose->weights);
            break;
        }
    }
}

// The frames, which become the model's one animation.
#include "reader.h"

#include <string.h>

static const ScrimVec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct Header {
    double frame_count, frame_time;
    int count_line;
} Header;

static bool read_header(BvhReader *reader, Header *header) {
    if (!bvh_expect(reader, "MOTION") || !bvh_expect(reader, "Frames")) {
        return false;
    }
    header->count_line = reader->line;
    bvh_accept(reader, ":");
    if (!bvh_take_number(reader, &header->frame_count) || !bvh_expect(reader, "Frame") ||
        !bvh_expect(reader, "Time")) {
        return false;
    }
    bvh_accept(reader, ":");
    return bvh_take_number(reader, &header->frame_time) &&
           ((header->frame_time >= 1e-5 && header->frame_time <= 3600) ||
            BVH_FAIL(reader, "Frame Time must be from 0.00001 to 3600 seconds, not %g",
                     header->frame_time));
}

/// The stated count is often wrong, so this goes by the words that follow.
static int count_frames(BvhReader reader, int *spare_words) {
    int words = 0;
    while (bvh_take_word(&reader).length > 0) {
        words++;
    }
    *spare_words = reader.column_count > 0 ? words % reader.column_count : words;
    return reader.column_count > 0 ? words / reader.column_count : 0;
}

static bool make_room(BvhReader *reader, int frame_count) {
    ScrimArena *arena = &reader->model->arena;
    for (int node = 0; node < reader->model->node_count; node++) {
        BvhJoint *joint = &reader->joints[node];
        for (int column = 0; column < joint->column_count; column++) {
            BvhQuantity quantity = joint->columns[column].quantity;
            float **keys = quantity == BVH_POSITION ? &joint->positions : &joint->rotations;
            int width = quantity == BVH_POSITION ? 3 : 4;
            if (quantity != BVH_SCALE && !*keys &&
                !(*keys = SCRIM_NEW(arena, float, (size_t)frame_count *width))) {
                return SCRIM_FAIL_MEMORY(reader->error);
            }
        }
    }
    return true;
}

static bool read_joint(BvhReader *reader, BvhJoint *joint, int frame) {
    ScrimQuat rotation = SCRIM_QUAT_IDENTITY;
    for (int column = 0; column < joint->column_count; column++) {
        int axis = joint->columns[column].axis;
        double number;
        if (!bvh_take_number(reader, &number)) {
            return false;
        }
        if (joint->columns[column].quantity == BVH_POSITION) {
            joint->positions[3 * frame + axis] = (float)number;
        } else if (joint->columns[column].quantity == BVH_ROTATION) {
            // Each turn is about an axis that those listed before it have moved.
            rotation = scrim_quat_multiply(
                rotation, scrim_quat_from_axis(AXES[axis], number * SCRIM_RADIANS_PER_DEGREE));
        }
    }
    if (joint->rotations) {
        memcpy(&joint->rotations[4 * frame], &rotation, sizeof rotation);
    }
    return true;
}

/// A frame may run over several lines, but it must end where a line does.
static bool read_frame(BvhReader *reader, int frame) {
    bvh_skip_space(reader);
    BvhReader start = *reader;
    for (int node = 0; node < reader->model->node_count; node++) {
        if (!read_joint(reader, &reader->joints[node], frame)) {
            return false;
        }
    }
    if (bvh_ends_line(reader)) {
        return true;
    }
    int count = 0;
    for (; !bvh_ends_line(&start); count++) {
        bvh_take_word(&start);
    }
    return BVH_FAIL(&start, "frame %d has %d numbers, but the joints have %d channels", frame + 1,
                    count, reader->column_count);
}

/// Most exporters write a joint's whole position, and some its change from the offset. The first
/// frame is near the offset in the one case, and near zero in the other.
static void add_offset(float *positions, int frame_count, ScrimVec3 offset) {
    ScrimVec3 first = {positions[0], positions[1], positions[2]};
    if (scrim_vec3_length(first) >= scrim_vec3_distance(first, offset)) {
        return;
    }
    for (int frame = 0; frame < frame_count; frame++) {
        positions[3 * frame] += offset.x;
        positions[3 * frame + 1] += offset.y;
        positions[3 * frame + 2] += offset.z;
    }
}

static bool make_animation(BvhReader *reader, int frame_count, double frame_time) {
    ScrimModel *model = reader->model;
    ScrimAnimation *animation = SCRIM_NEW(&model->arena, ScrimAnimation, 1);
    ScrimChannel *channels = SCRIM_NEW(&model->arena, ScrimChannel, 2 * model->node_count);
    float *times = SCRIM_NEW(&model->arena, float, frame_count);
    if (!animation || !channels || !times) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    for (int frame = 0; frame < frame_count; frame++) {
        times[frame] = (float)(frame * frame_time);
    }
    *animation = (ScrimAnimation){"", times[frame_count - 1], 0, channels};
    for (int node = 0; node < model->node_count; node++) {
        const BvhJoint *joint = &reader->joints[node];
        if (joint->positions) {
            add_offset(joint->positions, frame_count, model->nodes[node].rest.position);
            channels[animation->channel_count++] = (ScrimChannel){
                node,  SCRIM_CHANNEL_POSITION, SCRIM_INTERPOLATION_LINEAR, frame_count, 3,
                times, joint->positions};
        }
        if (joint->rotations) {
            channels[animation->channel_count++] = (ScrimChannel){
                node,  SCRIM_CHANNEL_ROTATION, SCRIM_INTERPOLATION_LINEAR, frame_count, 4,
                times, joint->rotations};
        }
    }
    model->animations = animation;
    model->animation_count = 1;
    return true;
}

bool bvh_read_frames(BvhReader *reader) {
    Header header;
    if (!read_header(reader, &header)) {
        return false;
    }
    int spare_words, frame_count = count_frames(*reader, &spare_words);
    if (frame_count > BVH_MAX_FRAMES) {
        bvh_set_error(reader, SCRIM_ERROR_LIMIT, "%d frames follow, and the limit is %d",
                      frame_count, BVH_MAX_FRAMES);
        return false;
    }
    if (frame_count == 0 && (header.frame_count != 0 || spare_words > 0)) {
        return BVH_FAIL(reader, "no whole frame of %d numbers follows", reader->column_count);
    }
    bool is_read = make_room(reader, frame_count);
    for (int frame = 0; is_read && frame < frame_count; frame++) {
        is_read = read_frame(reader, frame);
    }
    if (!is_read) {
        return false;
    }
    if (bvh_skip_space(reader)) {
        scrim_report(reader->warnings, "%s:%d: the last frame is cut short, so it is left out",
                     reader->model->path, reader->line);
    } else if (frame_count != header.frame_count) {
        scrim_report(reader->warnings, "%s:%d: it says %g frames but has %d, which all play",
                     reader->model->path, header.count_line, header.frame_count, frame_count);
    }
    return frame_count == 0 || make_animation(reader, frame_count, header.frame_time);
}

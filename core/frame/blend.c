// A frame between two ticks.
#include "blend.h"

static ScrimBasis lerp_basis(ScrimBasis from, ScrimBasis to, float share) {
    return (ScrimBasis){scrim_vec3_lerp(from.x, to.x, share), scrim_vec3_lerp(from.y, to.y, share),
                        scrim_vec3_lerp(from.z, to.z, share)};
}

static ScrimBasis turn_basis(ScrimQuat rotation, ScrimBasis basis) {
    return scrim_basis_multiply(scrim_basis_make(rotation, scrim_vec3(1, 1, 1)), basis);
}

// The turn is taken out and slerped, so that a spinning thing keeps its size and its shear.
ScrimPlace scrim_blend_place(ScrimPlace from, ScrimPlace to, float share) {
    ScrimQuat from_turn = scrim_basis_rotation(from.basis);
    ScrimQuat to_turn = scrim_basis_rotation(to.basis);
    ScrimBasis stretch = lerp_basis(turn_basis(scrim_quat_inverse(from_turn), from.basis),
                                    turn_basis(scrim_quat_inverse(to_turn), to.basis), share);
    return (ScrimPlace){turn_basis(scrim_quat_slerp(from_turn, to_turn, share), stretch),
                        scrim_double3_lerp(from.origin, to.origin, share)};
}

void scrim_blend_camera(ScrimCamera *camera, const ScrimCamera *next, float share) {
    camera->position = scrim_double3_lerp(camera->position, next->position, share);
    camera->rotation = scrim_quat_slerp(camera->rotation, next->rotation, share);
    camera->lens = scrim_lerp(camera->lens, next->lens, share);
    camera->subject = scrim_lerp(camera->subject, next->subject, share);
    camera->opening = scrim_lerp(camera->opening, next->opening, share);
    camera->focus = scrim_lerp(camera->focus, next->focus, share);
    camera->shutter = scrim_lerp(camera->shutter, next->shutter, share);
}

// A joint's origin is the mesh's and not the bone's, so a slerp would swing a hand about the
// feet. Blending the numbers moves each vertex straight from its one place to the other.
void scrim_blend_joints(ScrimAffine *joints, const ScrimAffine *next, int count, float share) {
    for (int joint = 0; joint < count; joint++) {
        joints[joint].basis = lerp_basis(joints[joint].basis, next[joint].basis, share);
        joints[joint].origin = scrim_vec3_lerp(joints[joint].origin, next[joint].origin, share);
    }
}

static bool share_joints(const ScrimDraw *a, const ScrimDraw *b) {
    return a->joint_count > 0 && a->first_joint == b->first_joint;
}

static bool share_weights(const ScrimDraw *a, const ScrimDraw *b) {
    return a->mesh->morph_count > 0 && a->first_weight == b->first_weight;
}

// The pieces of one model may share joints and weights, which must move only once.
static bool is_first_user(const ScrimFrame *frame, int index,
                          bool (*share)(const ScrimDraw *, const ScrimDraw *)) {
    for (int earlier = index - 1; earlier >= 0; earlier--) {
        if (share(&frame->draws.items[earlier], &frame->draws.items[index])) {
            return false;
        }
    }
    return true;
}

static void blend_draw(ScrimFrame *frame, int index, const ScrimFrame *next_frame,
                       const ScrimDraw *next, float share) {
    ScrimDraw *draw = &frame->draws.items[index];
    if (next->teleported || next->mesh != draw->mesh || next->joint_count != draw->joint_count) {
        return;
    }
    draw->place = scrim_blend_place(draw->place, next->place, share);
    scrim_blend_material(&draw->material, &next->material, share);
    for (int point = 0; point < draw->probe_points.count; point++) {
        ScrimVec3 *offset = &draw->probe_points.offsets[point];
        *offset = scrim_vec3_lerp(*offset, next->probe_points.offsets[point], share);
    }
    scrim_blend_marks(&draw->marks, &next->marks, share);
    if (draw->joint_count > 0 && is_first_user(frame, index, share_joints)) {
        scrim_blend_joints(frame->joints.items + draw->first_joint,
                           next_frame->joints.items + next->first_joint, draw->joint_count, share);
    }
    if (draw->mesh->morph_count > 0 && is_first_user(frame, index, share_weights)) {
        float *weights = frame->weights.items + draw->first_weight;
        const float *next_weights = next_frame->weights.items + next->first_weight;
        for (int morph = 0; morph < draw->mesh->morph_count; morph++) {
            weights[morph] = scrim_lerp(weights[morph], next_weights[morph], share);
        }
    }
}

static void blend_draws(ScrimFrame *frame, const ScrimFrame *next, float share) {
    int match = 0;
    for (int index = 0; index < frame->draws.count; index++) {
        uint64_t id = frame->draws.items[index].id;
        while (match < next->draws.count && next->draws.items[match].id < id) {
            match++;
        }
        if (match < next->draws.count && next->draws.items[match].id == id) {
            blend_draw(frame, index, next, &next->draws.items[match], share);
        }
    }
}

void scrim_frame_blend(ScrimFrame *frame, const ScrimFrame *next, float share) {
    if (next->cut || share <= 0) {
        return;
    }
    scrim_blend_camera(&frame->camera, &next->camera, share);
    scrim_blend_post(&frame->post, &next->post, share);
    frame->time += (next->time - frame->time) * share;
    blend_draws(frame, next, share);
    scrim_blend_particles(frame, next, share);
    scrim_blend_lighting(frame, next, share);
}

// A frame between two ticks.
#include <scrim/frame.h>

static ScrimBasis lerp_basis(ScrimBasis from, ScrimBasis to, float share) {
    return (ScrimBasis){scrim_vec3_lerp(from.x, to.x, share), scrim_vec3_lerp(from.y, to.y, share),
                        scrim_vec3_lerp(from.z, to.z, share)};
}

static ScrimBasis turn_basis(ScrimQuat rotation, ScrimBasis basis) {
    return scrim_basis_multiply(scrim_basis_make(rotation, scrim_vec3(1, 1, 1)), basis);
}

// The turn is taken out and slerped, so that a spinning thing keeps its size and its shear.
static ScrimPlace blend_place(ScrimPlace from, ScrimPlace to, float share) {
    ScrimQuat from_turn = scrim_basis_rotation(from.basis);
    ScrimQuat to_turn = scrim_basis_rotation(to.basis);
    ScrimBasis stretch = lerp_basis(turn_basis(scrim_quat_inverse(from_turn), from.basis),
                                    turn_basis(scrim_quat_inverse(to_turn), to.basis), share);
    return (ScrimPlace){turn_basis(scrim_quat_slerp(from_turn, to_turn, share), stretch),
                        scrim_double3_lerp(from.origin, to.origin, share)};
}

static ScrimVec3 blend_direction(ScrimVec3 from, ScrimVec3 to, float share) {
    return scrim_vec3_normalize(scrim_vec3_lerp(from, to, share), from);
}

static void blend_camera(ScrimCamera *camera, const ScrimCamera *next, float share) {
    camera->position = scrim_double3_lerp(camera->position, next->position, share);
    camera->rotation = scrim_quat_slerp(camera->rotation, next->rotation, share);
    camera->lens = scrim_lerp(camera->lens, next->lens, share);
    camera->subject = scrim_lerp(camera->subject, next->subject, share);
    camera->opening = scrim_lerp(camera->opening, next->opening, share);
    camera->focus = scrim_lerp(camera->focus, next->focus, share);
}

static void blend_material(ScrimMaterial *material, const ScrimMaterial *next, float share) {
    material->color = scrim_vec3_lerp(material->color, next->color, share);
    material->alpha = scrim_lerp(material->alpha, next->alpha, share);
    material->metallic = scrim_lerp(material->metallic, next->metallic, share);
    material->roughness = scrim_lerp(material->roughness, next->roughness, share);
    material->specular = scrim_lerp(material->specular, next->specular, share);
    material->emissive = scrim_vec3_lerp(material->emissive, next->emissive, share);
    material->sheen = scrim_vec3_lerp(material->sheen, next->sheen, share);
    ScrimToon *toon = &material->toon;
    toon->shade = scrim_vec3_lerp(toon->shade, next->toon.shade, share);
    toon->matcap = scrim_vec3_lerp(toon->matcap, next->toon.matcap, share);
    toon->rim = scrim_vec3_lerp(toon->rim, next->toon.rim, share);
    toon->outline = scrim_vec3_lerp(toon->outline, next->toon.outline, share);
}

// A joint's origin is the mesh's and not the bone's, so a slerp would swing a hand about the
// feet. Blending the numbers moves each vertex straight from its one place to the other.
static void blend_joints(ScrimAffine *joints, const ScrimAffine *next, int count, float share) {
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
    draw->place = blend_place(draw->place, next->place, share);
    blend_material(&draw->material, &next->material, share);
    if (draw->joint_count > 0 && is_first_user(frame, index, share_joints)) {
        blend_joints(frame->joints.items + draw->first_joint,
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

static void blend_light(ScrimLight *light, const ScrimFrame *next_frame, float share) {
    for (int index = 0; index < next_frame->lights.count; index++) {
        const ScrimLight *next = &next_frame->lights.items[index];
        if (next->id != light->id || next->type != light->type) {
            continue;
        }
        light->position = scrim_double3_lerp(light->position, next->position, share);
        light->direction = blend_direction(light->direction, next->direction, share);
        light->radiance = scrim_vec3_lerp(light->radiance, next->radiance, share);
        light->inner_angle = scrim_lerp(light->inner_angle, next->inner_angle, share);
        light->outer_angle = scrim_lerp(light->outer_angle, next->outer_angle, share);
        if (light->range > 0 && next->range > 0) {
            light->range = scrim_lerp(light->range, next->range, share);
        }
        return;
    }
}

static void blend_lighting(ScrimActorLighting *lighting, const ScrimFrame *next_frame,
                           float share) {
    for (int index = 0; index < next_frame->lightings.count; index++) {
        const ScrimActorLighting *next = &next_frame->lightings.items[index];
        if (next->id == lighting->id) {
            lighting->key = scrim_vec3_lerp(lighting->key, next->key, share);
            lighting->rim = scrim_vec3_lerp(lighting->rim, next->rim, share);
            lighting->rim_direction =
                blend_direction(lighting->rim_direction, next->rim_direction, share);
            return;
        }
    }
}

void scrim_frame_blend(ScrimFrame *frame, const ScrimFrame *next, float share) {
    if (next->cut || share <= 0) {
        return;
    }
    blend_camera(&frame->camera, &next->camera, share);
    frame->exposure = scrim_lerp(frame->exposure, next->exposure, share);
    frame->fade = scrim_lerp(frame->fade, next->fade, share);
    frame->fade_color = scrim_vec3_lerp(frame->fade_color, next->fade_color, share);
    frame->time += (next->time - frame->time) * share;
    if (frame->environment.panorama == next->environment.panorama) {
        frame->environment.color =
            scrim_vec3_lerp(frame->environment.color, next->environment.color, share);
    }
    blend_draws(frame, next, share);
    for (int index = 0; index < frame->lights.count; index++) {
        blend_light(&frame->lights.items[index], next, share);
    }
    for (int index = 0; index < frame->lightings.count; index++) {
        blend_lighting(&frame->lightings.items[index], next, share);
    }
}

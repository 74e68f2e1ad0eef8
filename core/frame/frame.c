#include <scrim/frame.h>

#include <string.h>

static const float FILM_WIDTH_MILLIMETRES = 36;

void scrim_frame_clear(ScrimFrame *frame) {
    scrim_set_release(frame->keeps_set ? frame->set : NULL);
    *frame = (ScrimFrame){.draws = {frame->draws.items, 0, frame->draws.capacity},
                          .lights = {frame->lights.items, 0, frame->lights.capacity},
                          .lightings = {frame->lightings.items, 0, frame->lightings.capacity},
                          .joints = {frame->joints.items, 0, frame->joints.capacity},
                          .weights = {frame->weights.items, 0, frame->weights.capacity},
                          .particles = {frame->particles.items, 0, frame->particles.capacity},
                          .lines = {frame->lines.items, 0, frame->lines.capacity}};
}

void scrim_frame_free(ScrimFrame *frame) {
    scrim_frame_clear(frame);
    scrim_free(frame->draws.items);
    scrim_free(frame->lights.items);
    scrim_free(frame->lightings.items);
    scrim_free(frame->joints.items);
    scrim_free(frame->weights.items);
    scrim_free(frame->particles.items);
    scrim_free(frame->lines.items);
    *frame = (ScrimFrame){0};
}

#define COPY_ARRAY(to, from)                                                                       \
    (SCRIM_RESERVE(to, (from).count) &&                                                            \
     (((to).count = (from).count) == 0 ||                                                          \
      memcpy((to).items, (from).items, (size_t)(from).count * sizeof *(from).items)))

bool scrim_frame_copy(ScrimFrame *to, const ScrimFrame *from) {
    scrim_frame_clear(to);
    ScrimFrame room = *to;
    *to = *from;
    scrim_set_keep(to->keeps_set ? to->set : NULL);
    to->draws = room.draws;
    to->lights = room.lights;
    to->lightings = room.lightings;
    to->joints = room.joints;
    to->weights = room.weights;
    to->lines = room.lines;
    to->particles = room.particles;
    return COPY_ARRAY(to->draws, from->draws) && COPY_ARRAY(to->lights, from->lights) &&
           COPY_ARRAY(to->lightings, from->lightings) && COPY_ARRAY(to->joints, from->joints) &&
           COPY_ARRAY(to->weights, from->weights) && COPY_ARRAY(to->particles, from->particles);
}

float scrim_camera_half_width(const ScrimCamera *camera) {
    return FILM_WIDTH_MILLIMETRES / 2 / camera->lens;
}

ScrimVec3 scrim_camera_project(const ScrimCamera *camera, float aspect, ScrimDouble3 point) {
    ScrimVec3 seen = scrim_quat_rotate(scrim_quat_inverse(camera->rotation),
                                       scrim_double3_relative(point, camera->position));
    float depth = -seen.z;
    // A point beside the camera has no place in the picture, but it must not give a NaN.
    float divisor = fabsf(depth) < 1e-9f ? 1e-9f : depth;
    float width = 2 * scrim_camera_half_width(camera) * divisor;
    return scrim_vec3(0.5f + seen.x / width, 0.5f - seen.y * aspect / width, depth);
}

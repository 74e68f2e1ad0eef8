/// Each part of a frame between two ticks. Each moves this share of the way to `next`.
#ifndef SCRIM_FRAME_BLEND_H
#define SCRIM_FRAME_BLEND_H

#include <scrim/frame.h>

ScrimPlace scrim_blend_place(ScrimPlace from, ScrimPlace to, float share);
void scrim_blend_camera(ScrimCamera *camera, const ScrimCamera *next, float share);
void scrim_blend_joints(ScrimAffine *joints, const ScrimAffine *next, int count, float share);
void scrim_blend_material(ScrimMaterial *material, const ScrimMaterial *next, float share);
void scrim_blend_marks(ScrimSkinMarks *marks, const ScrimSkinMarks *next, float share);
void scrim_blend_particles(ScrimFrame *frame, const ScrimFrame *next, float share);
void scrim_blend_post(ScrimPost *post, const ScrimPost *next, float share);
/// The environment, the lights and the actors' lightings.
void scrim_blend_lighting(ScrimFrame *frame, const ScrimFrame *next, float share);
void scrim_blend_light_shadow(ScrimLightShadow *shadow, const ScrimLightShadow *next, float share);
void scrim_blend_actor_shadow(ScrimActorShadow *shadow, const ScrimActorShadow *next, float share);

#endif

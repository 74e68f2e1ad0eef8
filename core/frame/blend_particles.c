#include "blend.h"

// The next tick's particles are taken back along their steps, so that those born in between are
// there too. With no memory for them, this tick's stay.
void scrim_blend_particles(ScrimFrame *frame, const ScrimFrame *next, float share) {
    if (!SCRIM_RESERVE(frame->particles, next->particles.count)) {
        return;
    }
    float back = 1 - share;
    frame->particles.count = 0;
    for (int index = 0; index < next->particles.count; index++) {
        ScrimParticle particle = next->particles.items[index];
        if (particle.lived > back) {
            particle.position = scrim_double3_offset(
                particle.position, scrim_vec3_scale(particle.step, -back / particle.lived));
            particle.lighting = particle.lighting < frame->lightings.count ? particle.lighting : -1;
            frame->particles.items[frame->particles.count++] = particle;
        }
    }
}

/// Sparks, rain, dust and drops, as they are at one moment.
#ifndef SCRIM_FRAME_PARTICLES_H
#define SCRIM_FRAME_PARTICLES_H

#include <scrim/base.h>

/// In one frame, from all emitters.
enum { SCRIM_MOST_PARTICLES = 65536 };

typedef enum ScrimParticleShading {
    SCRIM_PARTICLE_MATTE, ///< A soft, lit speck.
    SCRIM_PARTICLE_GLOW,  ///< It adds its light to what is behind it.
    SCRIM_PARTICLE_WATER, ///< A clear drop that glints.
} ScrimParticleShading;

typedef struct ScrimParticle {
    ScrimDouble3 position;
    ScrimVec3 tail;  ///< From there to the far end of its streak.
    ScrimVec3 step;  ///< How far it has come since the last tick, or since its birth.
    float lived;     ///< The share of the time since the last tick for which it has existed.
    ScrimVec3 color; ///< Linear. Of one that glows, the light that it gives.
    float alpha;
    float size; ///< Metres across.
    ScrimParticleShading shading;
    int lighting; ///< Among the frame's actor lightings, or -1 for the set's.
} ScrimParticle;

#endif

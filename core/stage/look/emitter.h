/// A source of particles.
#ifndef SCRIM_STAGE_LOOK_EMITTER_H
#define SCRIM_STAGE_LOOK_EMITTER_H

#include "rows.h"

enum { LONGEST_PARTICLE_LIFE = 20 }; ///< Seconds.

typedef struct EmitterValues {
    double rate, life, variation, warm_up;
    int burst, seed, shading;
    ScrimDouble3 extent, velocity, gravity, wind;
    double spread, inherit, drag, turbulence;
    ScrimDouble3 color, end_color;
    double size, end_size, alpha, intensity, streak;
} EmitterValues;

extern const ScrimProperty SCRIM_EMITTER_PROPERTIES[];

/// Adds the particles of all emitters, and falling sweat. The frame must have its lightings.
bool scrim_describe_particles(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);

#endif

/// The air that blows on cloth.
#ifndef SCRIM_CLOTH_WIND_H
#define SCRIM_CLOTH_WIND_H

#include <scrim/cloth/surface.h>

/// A wind at the end of a tick. Winds add up.
typedef struct ScrimWind {
    uint64_t id;        ///< As for a collider.
    ScrimVec3 velocity; ///< The mean, in m/s.
    float turbulence;   ///< The gusts' typical speed, as a share of the mean speed.
    uint32_t seed;
    double age; ///< Seconds since it began to blow. The gusts read no other clock.
} ScrimWind;

#endif

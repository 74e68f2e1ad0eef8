/// The air that blows on cloth.
#ifndef SCRIM_CLOTH_WIND_H
#define SCRIM_CLOTH_WIND_H

#include <scrim/cloth/surface.h>

/// Metres. Within this of its centre or its axis a flow slows evenly to nothing, so that it is
/// continuous there.
#define SCRIM_WIND_CORE 0.1f

/// A wind at the end of a tick. Winds add up, and so do the three flows of one.
typedef struct ScrimWind {
    uint64_t id;        ///< As for a collider.
    ScrimVec3 velocity; ///< m/s, the same everywhere.
    float outward;      ///< m/s away from `position`.
    ScrimVec3 swirl;    ///< An axis through `position`, as long as the m/s counter-clockwise.

    float turbulence;  ///< The eddies' typical speed, as a share of the wind's.
    float gusts;       ///< The most by which it all swells and slackens, as a share.
    float gust_period; ///< Typical seconds from one swell to the next. Read only with `gusts`.
    uint32_t seed;
    double age; ///< Seconds since it began to blow. Eddies and gusts read no other clock.

    ScrimDouble3 position;
    bool is_confined; ///< It blows only inside the shape. The rest is read only if so.
    /// In metres. Its geometry, if any, is closed, and lasts as a collider's surface must.
    ScrimShape shape;
    ScrimQuat rotation; ///< Of the shape alone.
    float falloff;      ///< Metres inside the shape at which it has risen to full strength.
} ScrimWind;

#endif

/// A frame's lights, its environment, and how each actor is lit.
#ifndef SCRIM_FRAME_LIGHTING_H
#define SCRIM_FRAME_LIGHTING_H

#include <scrim/frame/shadows.h>
#include <scrim/model.h>

typedef struct ScrimLight {
    uint64_t id; ///< The same for the same light in another frame.
    ScrimLightType type;
    ScrimDouble3 position;
    ScrimVec3 direction;            ///< The way that it shines; a unit vector.
    ScrimVec3 radiance;             ///< Colour times intensity.
    float range;                    ///< 0 for no limit.
    float inner_angle, outer_angle; ///< Radians from a spot's axis.
    bool shadow;
    ScrimLightShadow shadowing;
    bool is_key_only; ///< A sun that is only there for actors' keys. A panorama keeps its own.
} ScrimLight;

/// How one actor is lit, apart from the set.
typedef struct ScrimActorLighting {
    uint64_t id;
    ScrimVec3 key;           ///< In place of the radiance of the frame's first sun.
    ScrimVec3 rim;           ///< The radiance of a further sun, which casts no shadow.
    ScrimVec3 rim_direction; ///< The way that it shines, in the world; a unit vector.
    ScrimActorShadow shadow;
} ScrimActorLighting;

typedef struct ScrimEnvironment {
    const ScrimPanorama *panorama; ///< Or NULL for an even colour.
    ScrimVec3 color;               ///< That colour, or what the panorama is multiplied by.
} ScrimEnvironment;

#endif

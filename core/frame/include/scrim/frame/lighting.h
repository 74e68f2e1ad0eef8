/// A frame's lights, its environment, and how each actor is lit.
#ifndef SCRIM_FRAME_LIGHTING_H
#define SCRIM_FRAME_LIGHTING_H

#include <scrim/frame/shadows.h>
#include <scrim/frame/sky.h>

typedef struct ScrimLight {
    uint64_t id; ///< The same for the same light in another frame.
    /// Of a preset's lamp: the id of the one actor's lighting that it reaches, or 0 for all.
    uint64_t owner;
    ScrimDouble3 position;
    ScrimLightType type;
    ScrimVec3 direction;            ///< The way that it shines; a unit vector.
    ScrimVec3 radiance;             ///< Colour times intensity.
    float range;                    ///< 0 for no limit.
    float inner_angle, outer_angle; ///< Radians from a spot's axis.
    ScrimLightShadow shadowing;
    float leak; ///< The share of a spot's light that passes through its shadow.
    bool shadow;
    bool is_key_only; ///< A sun that is only there for actors' keys. A panorama's replaces it.
    bool is_extra;    ///< A preset's. Those may have only some of a tile of the light grid.
    /// With the light pre-pass, this lamp lights every solid surface by the standard model.
    bool forces_standard;
    /// An actor carries it, or its author said so. It is set only in a frame that has a bake.
    bool is_unbaked;
} ScrimLight;

/// Whether a bake holds its light: it is not for actors alone, a preset's, or left out.
static inline bool scrim_light_is_baked(const ScrimLight *light) {
    return !light->is_extra && !light->is_key_only && !light->is_unbaked && light->owner == 0;
}

/// Turns a point or spot light this share of the way into another. It swings around the pivot, on
/// which its light changes evenly. One that is dark takes the other's place at once.
void scrim_light_morph(ScrimLight *light, const ScrimLight *other, ScrimDouble3 pivot, float share);
/// The unit vector that is this share of the way round from one to another.
ScrimVec3 scrim_direction_swing(ScrimVec3 from, ScrimVec3 to, float share);

enum { SCRIM_PROBE_MAPS = 4 };

/// Light from all around, as a sum of several sources. A zeroed one is the set's environment.
typedef struct ScrimProbe {
    ScrimVec3 removed;     ///< The share of the set's environment that is not in it.
    ScrimVec3 sky, ground; ///< Even light from the upper and the lower half of all directions.
    struct {
        const ScrimPanorama *panorama; ///< Or NULL.
        ScrimVec3 color;               ///< What it is multiplied by.
    } maps[SCRIM_PROBE_MAPS];
} ScrimProbe;

/// Moves a probe this share of the way to another. If the two have more maps than fit, the faintest
/// are left out.
void scrim_probe_blend(ScrimProbe *probe, const ScrimProbe *other, float share);

/// A soft ball that a rim is kept out of, as a flag would keep it on a film set. With no shadow, a
/// rim from behind the head would otherwise glint on the nose.
typedef struct ScrimRimFlag {
    ScrimDouble3 centre;
    float radius;
    float cut; ///< The share of the rim that is missing at its centre.
} ScrimRimFlag;

/// How one actor is lit, apart from the set.
typedef struct ScrimActorLighting {
    uint64_t id;
    ScrimVec3 key;     ///< In place of the radiance of the frame's first sun.
    ScrimVec3 dimming; ///< The share of a panorama's sun that the key replaces, if that is first.
    ScrimVec3 rim;     ///< The radiance of a further sun, which casts no shadow.
    ScrimVec3 rim_direction; ///< The way that it shines, in the world; a unit vector.
    ScrimRimFlag flag;
    float screened;        ///< The share of presets' lamps with no owner that is kept off it.
    ScrimProbe ambient;    ///< What its matte surfaces gather.
    ScrimProbe reflection; ///< What its glossy ones mirror.
    ScrimActorShadow shadow;
} ScrimActorLighting;

typedef struct ScrimEnvironment {
    const ScrimPanorama *panorama; ///< Or NULL for an even colour.
    ScrimVec3 color; ///< That colour, or what the panorama or the sky is multiplied by.
} ScrimEnvironment;

#endif

/// A frame's lights and its panorama's sun, in the order that the shaders take them.
#ifndef SCRIM_RENDER_LIGHTS_H
#define SCRIM_RENDER_LIGHTS_H

#include "view.h"

#include <scrim/frame/sky_image.h>
#include <scrim/render.h>

enum { SCRIM_SHADOWED_SUNS = 2 };

typedef struct ScrimLights {
    ScrimLight all[SCRIM_RENDER_MAX_LIGHTS + 1];
    int count;
    /// This many at the start are suns that the shaders take by name, which is faster than from a
    /// list. They are those that cast a shadow or, if none does, the first.
    int sun_count;
    int key;           ///< The frame's first sun, which an actor's lighting recolours, or -1.
    bool is_key_found; ///< The frame had no sun, and that one is its panorama's.
} ScrimLights;

/// How many a picture needs. Of a frame with too many, lamps that cannot reach the view are left
/// out.
int scrim_lights_count(const ScrimFrame *frame, ScrimFrustum frustum);
void scrim_lights_arrange(ScrimLights *lights, const ScrimFrame *frame, ScrimFrustum frustum,
                          ScrimSkySun sky_sun);

#endif

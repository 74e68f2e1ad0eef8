/// Flat mirrors. For each plane in which some lie, the scene is drawn from behind it and blurred,
/// and their materials show that image in place of the environment.
#ifndef SCRIM_RENDER_MIRRORS_MIRRORS_H
#define SCRIM_RENDER_MIRRORS_MIRRORS_H

#include "scene.h"

struct ScrimGraph;

/// The first is as in mirrors.glsl.
enum { SCRIM_MOST_MIRRORS = 3, SCRIM_MIRROR_LEVELS = 7 };

/// As in reflect.glsl. A surface that is this rough mirrors the environment alone.
#define SCRIM_ROUGHEST_MIRROR 0.7f

/// All the mirrors that lie in one plane. Positions are measured from the camera.
typedef struct ScrimMirror {
    ScrimVec3 normal;  ///< On the camera's side.
    float height;      ///< Of the camera above it.
    ScrimBounds shown; ///< Its part of a picture that runs from -1 to 1.
    float share;       ///< About how much of the picture it covers.
    float smoothest, roughest;
    // The rest is worked out from those.
    ScrimFrustum frustum; ///< From the camera's image. It is flipped, so faces keep their winding.
    ScrimGpuArea area;    ///< The pixels of its image that are drawn.
    /// One for each roughness that its image is blurred by. One more after them has distances.
    int first_layer, layer_count;
} ScrimMirror;

/// One size of the image, on its way to being blurred.
typedef struct ScrimMirrorLevel {
    ScrimGpuTexture light, spread, blurred;
} ScrimMirrorLevel;

/// A zeroed one is empty.
typedef struct ScrimMirrors {
    ScrimMirror all[SCRIM_MOST_MIRRORS];
    int count;
    ScrimGpuShape shape;          ///< Of `images`.
    ScrimGpuTexture drawn, depth; ///< Of one mirror, before it is blurred.
    ScrimGpuTexture images;
    ScrimMirrorLevel levels[SCRIM_MIRROR_LEVELS];
    ScrimGpuBuffer block, view;
} ScrimMirrors;

// mirrors.c

/// After the materials, and before the shadows: finds the planes, and marks the items in them.
void scrim_mirrors_prepare(struct ScrimGraph *graph);
/// For a pass that shades what the camera sees.
void scrim_mirrors_bind(struct ScrimGraph *graph);
/// Whether any of a box may show in the mirror, or in any of them.
bool scrim_mirror_shows(const ScrimMirror *mirror, ScrimBounds bounds);
bool scrim_mirrors_show(const ScrimMirrors *mirrors, ScrimBounds bounds);
/// How the whole of its image is drawn in one of `count` sub-samples. The near plane is its own.
ScrimViewBlock scrim_mirror_view(const ScrimMirror *mirror, int sub_sample, int count);
/// Narrows such a view to its `area`.
ScrimViewBlock scrim_mirror_crop(const ScrimMirror *mirror, ScrimViewBlock view);
/// What a depth in that view is multiplied by, to give metres from the plane over metres ahead.
float scrim_mirror_depth_scale(const ScrimMirror *mirror);

/// Where the camera's image is.
static inline ScrimVec3 scrim_mirror_eye(const ScrimMirror *mirror) {
    return scrim_vec3_scale(mirror->normal, -2 * mirror->height);
}

/// planes.c: sets the count, and the first fields of the mirrors that cover most of the picture.
void scrim_mirrors_find(ScrimMirrors *mirrors, const ScrimScene *scene);

/// blur.c: fills the mirror's layers from what was just drawn.
void scrim_mirror_blur(struct ScrimGraph *graph, const ScrimMirror *mirror);

#endif

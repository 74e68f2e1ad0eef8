/// What to draw at one moment, as plain data. A stage describes it and a renderer draws it, and
/// neither knows the other. Meshes, images and panoramas are borrowed from their owner.
#ifndef SCRIM_FRAME_H
#define SCRIM_FRAME_H

#include <scrim/frame/bake.h>
#include <scrim/frame/lighting.h>
#include <scrim/frame/particles.h>
#include <scrim/frame/picture.h>
#include <scrim/frame/post.h>
#include <scrim/frame/probes.h>
#include <scrim/frame/set.h>
#include <scrim/frame/skin.h>

/// It looks along its -Z, with +Y up.
typedef struct ScrimCamera {
    ScrimDouble3 position;
    ScrimQuat rotation;
    float lens;    ///< Millimetres, on a frame 36 mm wide.
    float subject; ///< Metres to what it looks at. Clipping and shadows are fitted around that.
    float opening; ///< One over the f-number. At 0 it is a pinhole, and all is sharp.
    float focus;   ///< Metres along its -Z to the plane that is sharp.
    float shutter; ///< The share of a frame's time for which it is open.
} ScrimCamera;

typedef struct ScrimDraw {
    uint64_t id; ///< Rises along the list, and is the same for the same thing in another frame.
    const ScrimMesh *mesh;
    ScrimMaterial material;
    ScrimSkinMarks marks;
    ScrimProbePoints probe_points;
    ScrimPlace place;             ///< Applied after morphs and skinning.
    int first_joint, joint_count; ///< Among the frame's joints. With none, it is not skinned.
    int first_weight;             ///< Among the frame's weights; one for each morph of the mesh.
    int lighting;                 ///< Among the frame's actor lightings, or -1 for the set's.
    bool teleported;              ///< It did not travel here from the previous tick's place.
} ScrimDraw;

/// A mark on a debug view.
typedef struct ScrimLine {
    ScrimDouble3 from, to;
    ScrimVec4 color; ///< In sRGB, with its opacity.
    float width;     ///< Pixels, in a picture that is 720 high.
} ScrimLine;

/// A zeroed frame is empty.
typedef struct ScrimFrame {
    ScrimCamera camera;
    bool cut;       ///< The camera did not travel here from the previous tick's.
    bool keeps_set; ///< Then a copy keeps `set` too, and clearing releases it. Else it is borrowed.
    ScrimEnvironment environment;
    ScrimSky sky; ///< If it is shown, the environment has no panorama.
    /// How much the first sun's shadow darkens the background, as if that had a floor at y = 0.
    float floor_shadow;
    ScrimPost post;
    double time;           ///< Seconds, by which toon materials move their textures.
    const ScrimSet *set;   ///< What never moves, or NULL. It is drawn as well as `draws`.
    const ScrimBake *bake; ///< Of the set, or NULL. It is borrowed.
    SCRIM_ARRAY(ScrimDraw) draws;
    SCRIM_ARRAY(ScrimLight) lights;
    SCRIM_ARRAY(ScrimActorLighting) lightings;
    SCRIM_ARRAY(ScrimAffine) joints;
    SCRIM_ARRAY(float) weights;
    SCRIM_ARRAY(ScrimParticle) particles;
    SCRIM_ARRAY(ScrimLine) lines; ///< They are not blended between ticks.
} ScrimFrame;

/// Empties it, and keeps its memory for the next.
void scrim_frame_clear(ScrimFrame *frame);
void scrim_frame_free(ScrimFrame *frame);
/// All but its lines. False if memory runs out.
bool scrim_frame_copy(ScrimFrame *to, const ScrimFrame *from);

/// Moves `frame` this share of the way to `next`, the following tick's. Before a cut nothing
/// moves; a draw that is about to teleport or vanish stays where it is.
void scrim_frame_blend(ScrimFrame *frame, const ScrimFrame *next, float share);

/// Dims an sRGB picture of the frame, and draws its lines over that.
void scrim_frame_draw_lines(const ScrimFrame *frame, ScrimPicture *picture);

/// Pixels as Cairo's ARGB32 has them: alpha in the top byte, and the colours multiplied by it.
typedef struct ScrimCanvas {
    uint32_t *pixels; ///< From the top row.
    int width, height;
    int stride; ///< Pixels from one row to the next.
} ScrimCanvas;

/// Draws lines as this camera sees them, with dark edges that show them on any picture. The canvas
/// covers just the picture, at any size, and may be clear or hold the picture itself.
void scrim_canvas_draw_lines(ScrimCanvas canvas, const ScrimCamera *camera, const ScrimLine *lines,
                             int count);

/// Half of the picture's width, one metre in front of the camera.
float scrim_camera_half_width(const ScrimCamera *camera);

/// Gives x and y from 0 to 1, from the top left of a picture of this width over height, and in z
/// the metres in front of the camera.
ScrimVec3 scrim_camera_project(const ScrimCamera *camera, float aspect, ScrimDouble3 point);

#endif

/// A camera that the viewer moves. It is plain data, and holds just what a `clip.shot` can say.
#ifndef SCRIM_PLAYER_FREE_CAMERA_H
#define SCRIM_PLAYER_FREE_CAMERA_H

#include <scrim/frame.h>

enum { SHOT_TEXT_SIZE = 320 };

typedef struct FreeCamera {
    ScrimDouble3 pivot; ///< What it looks at.
    double distance;    ///< Metres from there.
    double yaw, pitch;  ///< Degrees. At zero it looks along -Z; they turn it left and up.
    double roll, lens;  ///< As a shot's.
    double aperture;    ///< An f-number, or 0 where all is sharp.
    double focus;       ///< Metres, or 0 to keep the pivot sharp.
} FreeCamera;

/// It gives the same picture as this camera.
FreeCamera free_camera_from(const ScrimCamera *camera);
/// For scrim_stage_describe_from.
ScrimCamera free_camera_view(const FreeCamera *camera);

// A drag is in widths of the picture, to the right and down.

/// Goes round the pivot, so that the scene seems to turn with the pointer.
void free_camera_orbit(FreeCamera *camera, double right, double down);
/// Turns on the spot toward the pointer.
void free_camera_look(FreeCamera *camera, double right, double down);
/// Slides so that what is as far away as the pivot stays under the pointer.
void free_camera_pan(FreeCamera *camera, double right, double down);

/// Steps are notches of a wheel, and may be fractions. Above zero it goes toward the pivot.
void free_camera_dolly(FreeCamera *camera, double steps);
/// Above zero the lens gets longer.
void free_camera_zoom(FreeCamera *camera, double steps);

/// Moves for so long at a pace that suits its distance. `way` is to its right, to the world's top
/// and forward: 1 or -1 for each key that is held, or more to hurry.
void free_camera_fly(FreeCamera *camera, ScrimVec3 way, double seconds);

/// Keeps its direction and lens, and fits this box into a picture of this width over height.
void free_camera_frame(FreeCamera *camera, ScrimDouble3 low, ScrimDouble3 high, double aspect);

/// Writes a line for a timeline's list of clips: a `clip.shot` of this view, at this time.
void free_camera_write_shot(const FreeCamera *camera, double seconds, char text[SHOT_TEXT_SIZE]);

#endif

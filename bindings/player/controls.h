/// What the viewer's keys and pointer do, and what the window shows for it. It knows no GLFW: the
/// window gives it events, and takes layers and requests from it.
#ifndef SCRIM_PLAYER_CONTROLS_H
#define SCRIM_PLAYER_CONTROLS_H

#include "desk.h"
#include "keys.h"
#include "sound/speaker.h"

#include <scrim/render/compositor.h>
#include <scrim/stage/inspection.h>

enum { LAYER_COUNT = SHEET_COUNT + 2, MAX_BADGES = SCRIM_GUIDE_COUNT + 5 };

/// A press on the picture, until its release.
typedef struct Drag {
    bool is_on, has_moved;
    ScrimButton button;
    Spot last;
} Drag;

typedef struct Controls {
    Desk *desk;
    Speaker *speaker;
    ScrimPanel *panel;
    Report report;

    // The window sets these.
    int width, height; ///< Pixels.
    double scale;      ///< Pixels to a point.
    double aspect;     ///< The film's width over its height.

    // The window acts on these.
    bool wants_to_quit;
    ScrimCursor cursor;
    void (*copy)(const char *text);

    bool shows_keys, shows_times, hides_timeline;
    Drag drag;
    unsigned loads; ///< That the viewer has been told of.
    char notice[128];
    double notice_ends; ///< By scrim_clock_seconds; or 0 if there is none.

    // What the panel's state points to.
    KeyList keys;
    const char *badges[MAX_BADGES];
    char view_badge[64], preview_badge[64];
    ScrimPanelFinding failure;
    ScrimPanelRange solved;
} Controls;

/// In pixels from the window's top left.
ScrimPanelBox controls_film_box(Controls *controls);

// commands.c

void controls_act(Controls *controls, Action action);
/// Starts from the picture's camera if it was off. The desk must be held.
FreeCamera *controls_free_camera(const Controls *controls, Outlook *outlook);
/// Lets go of the desk, and stops the sound at once if the orders now call for that.
void controls_release(Controls *controls);
void controls_notify(Controls *controls, const char *format, ...) SCRIM_PRINTF(2);
/// Says why an answer may not be taken, while the files do not load.
void controls_warn_of_answer(Controls *controls);

// pointer.c

void controls_point(Controls *controls, ScrimPointer pointer);
/// While it is, the keyboard flies the camera and does nothing else.
bool controls_is_looking(const Controls *controls);
void controls_fly(Controls *controls, ScrimVec3 way, double seconds);

// layers.c

/// It lasts until the next call.
ScrimPanelState controls_panel_state(Controls *controls);
/// Takes the worker's news, tells it the picture's size, and gives all that the window shows.
bool controls_layers(Controls *controls, ScrimLayer layers[LAYER_COUNT], ScrimError *error);

#endif

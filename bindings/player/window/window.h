/// The player's window. Only this folder calls GLFW, and all but window_wake on the main thread.
#ifndef SCRIM_PLAYER_WINDOW_H
#define SCRIM_PLAYER_WINDOW_H

#include "controls.h"

typedef struct Window {
    struct GLFWwindow *handle;
    struct GLFWcursor *cursors[SCRIM_CURSOR_UPRIGHT + 1];
    ScrimCursor cursor;
    ScrimCompositor *compositor;
    Controls *controls;
    double pixels_per_unit; ///< Of GLFW's sizes and places: 1 on X11, and the scale on Wayland.
    Spot pointer;
    uint64_t shown;  ///< A digest of what is on the screen, or 0 if that must be drawn again.
    Stroke stroke;   ///< Of the key whose character is still to come.
    double flown_at; ///< By scrim_clock_seconds; or 0 unless the camera is flying.
} Window;

/// There is one at most. Close it even if this fails.
bool window_open(Window *window, const char *script, Controls *controls, ScrimError *error);
void window_close(Window *window);

/// Draws what has changed, then sleeps until something happens and passes that to the controls.
bool window_turn(Window *window, ScrimError *error);
/// Ends that sleep.
void window_wake(void);

// input.c

void window_listen(Window *window);
/// Moves the camera by the keys that are held. False if there are none.
bool window_fly(Window *window);

#endif

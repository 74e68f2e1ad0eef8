/// All that the player draws around the picture: the timeline below it, and messages over it. A
/// panel knows no window, GL or stage. It is given the player's state as plain data, draws that
/// into pixels, and turns what the pointer does into actions. One thread at a time may use it.
///
/// Lengths are the framebuffer's pixels, from its top left. All text is plain UTF-8, never markup.
#ifndef SCRIM_PANEL_H
#define SCRIM_PANEL_H

#include <scrim/stage/outline.h>

typedef struct ScrimPanel ScrimPanel;

typedef struct ScrimPanelBox {
    int x, y, width, height;
} ScrimPanelBox;

/// Ticks, with both ends in it.
typedef struct ScrimPanelRange {
    int first, last;
} ScrimPanelRange;

/// Something amiss, to mark on the ruler. The pointer shows its text.
typedef struct ScrimPanelFinding {
    ScrimPanelRange ticks;
    const char *text;
} ScrimPanelFinding;

typedef struct ScrimPanelFault {
    const char *message; ///< Or NULL if all is well. A leading "file:line: " is not said twice.
    ScrimSource source;
    const char *source_line; ///< Or NULL.
} ScrimPanelFault;

/// A row of the list of keys. With no `keys` it is a heading.
typedef struct ScrimPanelKey {
    const char *keys; ///< Spaces part the key caps: "Shift ←".
    const char *meaning;
} ScrimPanelKey;

/// A panel keeps no pointer of this from one call to the next. Any of them may be NULL.
typedef struct ScrimPanelState {
    int width, height; ///< Of the whole window.
    double scale;      ///< Pixels to a point: 1, or 2 on a dense screen.
    bool hides_timeline, is_playing, loops, has_cloth;

    const ScrimOutline *outline;
    int tick;
    double speed;
    ScrimPanelRange loop;
    const ScrimPanelRange *solved;
    int solved_count;
    const ScrimPanelFinding *findings;
    int finding_count;
    double frame_ms, solver_ms; ///< Shown if the first is above 0.

    ScrimPanelFault fault;
    const char *task; ///< What is taking long, such as "Solving cloth".
    double progress;  ///< Of that, from 0 to 1.
    const char *notice;
    const char *const *badges; ///< Such as "Free camera".
    int badge_count;
    const ScrimPanelKey *keys; ///< The list shows while it has rows.
    int key_count;
} ScrimPanelState;

typedef enum ScrimPointerKind {
    SCRIM_POINTER_MOVE,
    SCRIM_POINTER_PRESS,
    SCRIM_POINTER_RELEASE,
    SCRIM_POINTER_SCROLL,
    SCRIM_POINTER_LEAVE,
} ScrimPointerKind;

typedef enum ScrimButton { SCRIM_BUTTON_LEFT, SCRIM_BUTTON_RIGHT, SCRIM_BUTTON_MIDDLE } ScrimButton;

typedef struct ScrimPointer {
    ScrimPointerKind kind;
    double x, y;
    ScrimButton button;
    double scroll_x, scroll_y; ///< Notches, to the left and up.
    bool shift, control;
} ScrimPointer;

typedef enum ScrimPanelVerb {
    SCRIM_PANEL_NOTHING,
    SCRIM_PANEL_SEEK, ///< To `tick`.
    SCRIM_PANEL_TOGGLE_PLAY,
    SCRIM_PANEL_SET_SPEED, ///< To `speed`.
    SCRIM_PANEL_SET_LOOP,  ///< To `loop`.
    SCRIM_PANEL_CLEAR_LOOP,
    SCRIM_PANEL_TOGGLE_KEYS,
    SCRIM_PANEL_COPY, ///< Put `text` on the clipboard. It lasts until the next call.
} ScrimPanelVerb;

typedef enum ScrimCursor {
    SCRIM_CURSOR_ARROW,
    SCRIM_CURSOR_HAND,
    SCRIM_CURSOR_SIDEWAYS,
    SCRIM_CURSOR_UPRIGHT,
} ScrimCursor;

typedef struct ScrimPanelAction {
    ScrimPanelVerb verb;
    int tick;
    double speed;
    ScrimPanelRange loop;
    const char *text;
    bool is_taken;     ///< The event was the panel's, and not the picture's.
    bool is_scrubbing; ///< The playhead is held, so playing should wait.
    ScrimCursor cursor;
} ScrimPanelAction;

/// Its pixels last until the panel next draws.
typedef struct ScrimPanelLayer {
    /// 0xAARRGGBB in sRGB, premultiplied, in rows of the box's width from the top. NULL if there is
    /// nothing to show.
    const uint32_t *pixels;
    ScrimPanelBox box;
    uint64_t digest; ///< While this stays the same, so do the pixels.
} ScrimPanelLayer;

typedef struct ScrimPanelLayers {
    ScrimPanelLayer timeline; ///< Opaque.
    ScrimPanelLayer messages; ///< To blend over the picture, last of all.
} ScrimPanelLayers;

ScrimPanel *scrim_panel_create(ScrimError *error);
void scrim_panel_destroy(ScrimPanel *panel);

/// The part of the window that the timeline leaves for the picture.
ScrimPanelBox scrim_panel_picture_box(const ScrimPanel *panel, const ScrimPanelState *state);

/// Give it every event, wherever the pointer is, and draw afterward.
ScrimPanelAction scrim_panel_point(ScrimPanel *panel, const ScrimPanelState *state,
                                   ScrimPointer pointer);

/// Shows the whole cutscene, and goes on doing so as that grows.
void scrim_panel_fit(ScrimPanel *panel);
/// About the playhead. Above 1 is closer.
void scrim_panel_zoom(ScrimPanel *panel, const ScrimPanelState *state, double factor);
/// False if no clip was selected.
bool scrim_panel_deselect(ScrimPanel *panel);

/// Draws only what has changed, so it may be called for every frame.
bool scrim_panel_draw(ScrimPanel *panel, const ScrimPanelState *state, ScrimPanelLayers *layers,
                      ScrimError *error);

#endif

/// The parts of a panel, and what its files share.
#ifndef SCRIM_PANEL_INTERNAL_H
#define SCRIM_PANEL_INTERNAL_H

#include "lanes.h"
#include "paint.h"
#include "view.h"

typedef enum Control {
    CONTROL_START,
    CONTROL_BACK,
    CONTROL_PLAY,
    CONTROL_FORWARD,
    CONTROL_END,
    CONTROL_LOOP,
    CONTROL_SPEED,
    CONTROL_FIT,
    CONTROL_KEYS,
    CONTROL_COUNT,
} Control;

/// Where everything lies, in the window's pixels. A box with no room has no size.
typedef struct Layout {
    double scale;
    Box picture, timeline;
    Box grip;    ///< The top edge, which resizes the timeline.
    Box bar;     ///< The transport.
    Box readout; ///< What the controls leave of that.
    Box controls[CONTROL_COUNT];
    Box ruler, moments, solved; ///< Strips as wide as the lanes, from the top.
    Box names, lanes;
    Box scrollbar;         ///< Its track, whether or not there is need of it.
    Box overview;          ///< The same, for time.
    Box inspector, source; ///< The second is its line of "file:line".
    int row_height;
} Layout;

typedef enum Zone {
    ZONE_PICTURE,
    ZONE_NOTHING,
    ZONE_GRIP,
    ZONE_CONTROL,
    ZONE_RULER,
    ZONE_MOMENT,
    ZONE_FINDING,
    ZONE_LOOP_FIRST,
    ZONE_LOOP_LAST,
    ZONE_LANES,
    ZONE_CLIP,
    ZONE_NAMES,
    ZONE_GROUP,
    ZONE_SCROLLBAR,
    ZONE_OVERVIEW,
    ZONE_INSPECTOR,
    ZONE_SOURCE,
} Zone;

typedef struct Hit {
    Zone zone;
    int index; ///< Of the control, moment, finding, clip or lane.
} Hit;

typedef enum Gesture {
    GESTURE_NONE,
    GESTURE_CLICK, ///< On the lanes, until it moves far enough to scrub.
    GESTURE_HELD,  ///< A press that has already done its work.
    GESTURE_SCRUB,
    GESTURE_PAN,
    GESTURE_LOOP,
    GESTURE_RESIZE,
    GESTURE_SCROLLBAR,
    GESTURE_OVERVIEW,
    GESTURE_PICTURE, ///< It began over the picture, and stays the picture's.
} Gesture;

typedef struct Drag {
    Gesture gesture;
    ScrimButton button;
    double x, y; ///< Where it began; or, for one that moves the view, where it last was.
    int anchor;  ///< The loop's other end, or the clip that was pressed, or -1.
} Drag;

struct ScrimPanel {
    Typist typist;
    Lanes lanes;
    View view;
    Layout layout;
    double height;           ///< Points, or 0 until the user has chosen one.
    double scroll;           ///< Of the lanes, in rows.
    double inspector_scroll; ///< In rows too.
    int followed_tick;
    Drag drag;
    Hit hover;
    double pointer_x, pointer_y;
    char copied[1024];
    Canvas sheet; ///< What the playhead and the pointer leave alone.
    Canvas timeline, messages;
};

// layout.c

Layout scrim_panel_lay_out(const ScrimPanel *panel, const ScrimPanelState *state);
/// Brings the lanes, the layout and the view up to date. False when memory runs out.
bool scrim_panel_update(ScrimPanel *panel, const ScrimPanelState *state);
/// The last tick that there is to show.
int scrim_panel_length(const ScrimPanelState *state);
/// The top of a row of the lanes, which may be out of sight.
int scrim_panel_row_top(const ScrimPanel *panel, int row);
/// The left of a tick's pixel. Far outside the lanes it is brought nearer, for Cairo's sake.
int scrim_panel_x(const ScrimPanel *panel, double tick);
double scrim_panel_tick_at(const ScrimPanel *panel, double x);
/// Of the ruler and the grid.
Steps scrim_panel_steps(const ScrimPanel *panel);
/// Each has no size if all is in view.
Box scrim_panel_scroll_thumb(const ScrimPanel *panel);
Box scrim_panel_overview_thumb(const ScrimPanel *panel);
Hit scrim_panel_hit(const ScrimPanel *panel, const ScrimPanelState *state, double x, double y);

// Drawing, a file for each.

void scrim_draw_transport(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);
const char *scrim_control_hint(Control control);
void scrim_draw_ruler(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);
void scrim_draw_ruler_marks(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);
void scrim_draw_playhead(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);
void scrim_draw_lanes(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);
void scrim_draw_clips(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline,
                      const Lane *lane);
/// Frames the selected clip, and the one under the pointer.
void scrim_draw_highlights(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline);
Color scrim_kind_color(ScrimClipKind kind);
void scrim_draw_inspector(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);
int scrim_inspector_rows(const ScrimOutlineClip *clip);
void scrim_draw_hint(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);
void scrim_draw_messages(Paint *paint, Box picture, const ScrimPanelState *state);
void scrim_draw_keys(Paint *paint, Box picture, const ScrimPanelState *state);

#endif

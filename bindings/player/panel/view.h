/// The stretch of time that the timeline shows, and how times are written.
#ifndef SCRIM_PANEL_VIEW_H
#define SCRIM_PANEL_VIEW_H

#include <stdbool.h>

/// In ticks. A zeroed one shows the whole.
typedef struct View {
    double first, span;
    double whole_first, whole_span; ///< The cutscene, with a margin at each end.
    bool is_zoomed;
} View;

/// Tells it the cutscene's length. A closer view stays where it is, as far as it can.
void scrim_time_view_bound(View *view, int length);
/// Keeps this tick where it is. Above 1 is closer.
void scrim_time_view_zoom(View *view, double tick, double factor);
void scrim_time_view_pan(View *view, double ticks);
/// Turns the page if this tick is out of sight.
void scrim_time_view_reveal(View *view, int tick);

/// The ticks between a ruler's numbers, and between its finer marks.
typedef struct Steps {
    int major, minor;
} Steps;

/// The finest whose numbers are at least so many ticks apart.
Steps scrim_ruler_steps(double least);

typedef struct TimeText {
    char text[32];
} TimeText;

/// Such as "1:05.250".
TimeText scrim_time_clock(int tick);
/// As short as a ruler with this step allows: "5", "5.25" or "1:05".
TimeText scrim_time_label(int tick, int step);

#endif

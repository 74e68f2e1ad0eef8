// What the pointer does: it moves the panel's own view, or asks the player for something.
#include "internal.h"

#include <stdio.h>

/// Points that a press may wander and still be a click.
enum { WANDER = 4 };

typedef struct Event {
    ScrimPanel *panel;
    const ScrimPanelState *state;
    ScrimPointer pointer;
    Hit hit;
} Event;

static ScrimPanelAction seek(const ScrimPanelState *state, double tick) {
    return (ScrimPanelAction){.verb = SCRIM_PANEL_SEEK,
                              .tick = (int)lround(fmax(fmin(tick, scrim_panel_length(state)), 0))};
}

static ScrimPanelAction scrub(const Event *event) {
    return seek(event->state, scrim_panel_tick_at(event->panel, event->pointer.x));
}

static ScrimPanelAction loop_between(int one, int other) {
    return (ScrimPanelAction){.verb = one == other ? SCRIM_PANEL_NOTHING : SCRIM_PANEL_SET_LOOP,
                              .loop = {lesser(one, other), greater(one, other)}};
}

/// The next faster or slower of the usual speeds. Past the last it starts again if it `wraps`.
static ScrimPanelAction step_speed(double speed, bool is_faster, bool wraps) {
    static const double SPEEDS[] = {0.1, 0.25, 0.5, 1, 1.5, 2};
    int last = SCRIM_COUNT(SPEEDS) - 1;
    double next = SPEEDS[is_faster != wraps ? last : 0];
    for (int step = 0; step <= last; step++) {
        double offered = SPEEDS[is_faster ? last - step : step];
        next = (is_faster ? offered > speed + 1e-6 : offered < speed - 1e-6) ? offered : next;
    }
    return (ScrimPanelAction){.verb = SCRIM_PANEL_SET_SPEED, .speed = next};
}

/// The selected clip, or else all that is in view.
static ScrimPanelAction loop_something(const Event *event) {
    const ScrimOutlineClip *clip =
        scrim_lanes_selected(&event->panel->lanes, event->state->outline);
    View view = event->panel->view;
    bool fits = clip && clip->rest > clip->start + 1;
    return loop_between(seek(event->state, fits ? clip->start : view.first).tick,
                        seek(event->state, fits ? clip->rest - 1 : view.first + view.span).tick);
}

static ScrimPanelAction use_control(const Event *event) {
    const ScrimPanelState *state = event->state;
    switch (event->hit.index) {
    case CONTROL_START:
        return seek(state, 0);
    case CONTROL_BACK:
        return seek(state, state->tick - 1);
    case CONTROL_PLAY:
        return (ScrimPanelAction){.verb = SCRIM_PANEL_TOGGLE_PLAY};
    case CONTROL_FORWARD:
        return seek(state, state->tick + 1);
    case CONTROL_END:
        return seek(state, scrim_panel_length(state));
    case CONTROL_LOOP:
        return state->loops ? (ScrimPanelAction){.verb = SCRIM_PANEL_CLEAR_LOOP}
                            : loop_something(event);
    case CONTROL_SPEED:
        return step_speed(state->speed, false, true);
    case CONTROL_FIT:
        scrim_panel_fit(event->panel);
        return (ScrimPanelAction){0};
    default:
        return (ScrimPanelAction){.verb = SCRIM_PANEL_TOGGLE_KEYS};
    }
}

static ScrimPanelAction copy_source(const Event *event) {
    ScrimPanel *panel = event->panel;
    ScrimSource source = scrim_lanes_selected(&panel->lanes, event->state->outline)->source;
    (void)snprintf(panel->copied, sizeof panel->copied, "%s:%d", source.file ? source.file : "",
                   source.line);
    return (ScrimPanelAction){.verb = SCRIM_PANEL_COPY, .text = panel->copied};
}

/// What a press does at once.
static ScrimPanelAction press(const Event *event) {
    ScrimPanel *panel = event->panel;
    const ScrimPanelState *state = event->state;
    switch (event->hit.zone) {
    case ZONE_CONTROL:
        return use_control(event);
    case ZONE_RULER:
        return event->pointer.shift ? (ScrimPanelAction){0} : scrub(event);
    case ZONE_MOMENT:
        return seek(state, state->outline->moments[event->hit.index].tick);
    case ZONE_FINDING:
        return seek(state, state->findings[event->hit.index].ticks.first);
    case ZONE_SOURCE:
        return copy_source(event);
    case ZONE_GROUP:
        scrim_lanes_fold(&panel->lanes, state->outline,
                         &panel->lanes.items.items[event->hit.index]);
        return (ScrimPanelAction){0};
    default:
        return (ScrimPanelAction){0};
    }
}

/// What a press goes on to do as it is dragged.
static Drag begin_drag(const Event *event) {
    static const Gesture GESTURES[ZONE_SOURCE + 1] = {
        [ZONE_PICTURE] = GESTURE_PICTURE,   [ZONE_GRIP] = GESTURE_RESIZE,
        [ZONE_RULER] = GESTURE_SCRUB,       [ZONE_MOMENT] = GESTURE_CLICK,
        [ZONE_FINDING] = GESTURE_CLICK,     [ZONE_LOOP_FIRST] = GESTURE_LOOP,
        [ZONE_LOOP_LAST] = GESTURE_LOOP,    [ZONE_LANES] = GESTURE_CLICK,
        [ZONE_CLIP] = GESTURE_CLICK,        [ZONE_SCROLLBAR] = GESTURE_SCROLLBAR,
        [ZONE_OVERVIEW] = GESTURE_OVERVIEW,
    };
    ScrimPointer pointer = event->pointer;
    Zone zone = event->hit.zone;
    Drag drag = {GESTURES[zone] ? GESTURES[zone] : GESTURE_HELD, pointer.button, pointer.x,
                 pointer.y, 0};
    if (zone != ZONE_PICTURE && pointer.button != SCRIM_BUTTON_LEFT) {
        drag.gesture = GESTURE_PAN;
    } else if (zone == ZONE_LOOP_FIRST || zone == ZONE_LOOP_LAST) {
        drag.anchor = zone == ZONE_LOOP_FIRST ? event->state->loop.last : event->state->loop.first;
    } else if (pointer.shift && (drag.gesture == GESTURE_SCRUB || drag.gesture == GESTURE_CLICK)) {
        drag.gesture = GESTURE_LOOP;
        drag.anchor = scrub(event).tick;
    }
    return drag;
}

static void move_view(const Event *event) {
    ScrimPanel *panel = event->panel;
    const Layout *layout = &panel->layout;
    double across = event->pointer.x - panel->drag.x, down = event->pointer.y - panel->drag.y;
    if (panel->drag.gesture == GESTURE_PAN) {
        scrim_time_view_pan(&panel->view,
                            -across * panel->view.span / greater(layout->lanes.width, 1));
        panel->scroll -= down / layout->row_height;
    } else if (panel->drag.gesture == GESTURE_SCROLLBAR) {
        int travel = layout->scrollbar.height - scrim_panel_scroll_thumb(panel).height;
        double rows = (double)(layout->lanes.height - layout->overview.height) / layout->row_height;
        panel->scroll += down * (panel->lanes.row_count - rows) / greater(travel, 1);
    } else {
        int travel = layout->overview.width - scrim_panel_overview_thumb(panel).width;
        scrim_time_view_pan(&panel->view, across * (panel->view.whole_span - panel->view.span) /
                                              greater(travel, 1));
    }
    panel->drag.x = event->pointer.x;
    panel->drag.y = event->pointer.y;
}

/// A press beside a thumb brings it under the pointer.
static void fetch_thumb(const Event *event) {
    Drag *drag = &event->panel->drag;
    Box thumb = drag->gesture == GESTURE_SCROLLBAR ? scrim_panel_scroll_thumb(event->panel)
                                                   : scrim_panel_overview_thumb(event->panel);
    if (!box_holds(thumb, drag->x, drag->y)) {
        drag->x = thumb.x + thumb.width / 2.0;
        drag->y = thumb.y + thumb.height / 2.0;
        move_view(event);
    }
}

static ScrimPanelAction drag_on(const Event *event) {
    ScrimPanel *panel = event->panel;
    Drag *drag = &panel->drag;
    double scale = panel->layout.scale;
    if (drag->gesture == GESTURE_CLICK && fabs(event->pointer.x - drag->x) > WANDER * scale) {
        drag->gesture = GESTURE_SCRUB;
    }
    switch (drag->gesture) {
    case GESTURE_SCRUB:
        return scrub(event);
    case GESTURE_LOOP:
        return loop_between(drag->anchor, scrub(event).tick);
    case GESTURE_RESIZE:
        panel->height = fmax((event->state->height - event->pointer.y) / scale + 2, 1);
        break;
    case GESTURE_PAN:
    case GESTURE_SCROLLBAR:
    case GESTURE_OVERVIEW:
        move_view(event);
        break;
    default:
        break;
    }
    return (ScrimPanelAction){0};
}

static void release(const Event *event) {
    ScrimPanel *panel = event->panel;
    Hit hit = scrim_panel_hit(panel, event->state, panel->drag.x, panel->drag.y);
    if (panel->drag.gesture == GESTURE_CLICK && (hit.zone == ZONE_CLIP || hit.zone == ZONE_LANES)) {
        scrim_lanes_select(&panel->lanes, event->state->outline, hit.index);
        panel->inspector_scroll = 0;
    }
    panel->drag = (Drag){0};
}

static ScrimPanelAction scroll(const Event *event) {
    ScrimPanel *panel = event->panel;
    ScrimPointer pointer = event->pointer;
    Zone zone = event->hit.zone;
    if (zone == ZONE_CONTROL && event->hit.index == CONTROL_SPEED && pointer.scroll_y != 0) {
        return step_speed(event->state->speed, pointer.scroll_y > 0, false);
    }
    if (zone == ZONE_INSPECTOR || zone == ZONE_SOURCE) {
        int rows = scrim_inspector_rows(scrim_lanes_selected(&panel->lanes, event->state->outline));
        panel->inspector_scroll =
            fmax(fmin(panel->inspector_scroll - pointer.scroll_y, rows - 1), 0);
    } else if (zone == ZONE_NAMES || zone == ZONE_GROUP || zone == ZONE_SCROLLBAR ||
               (pointer.control && zone != ZONE_PICTURE)) {
        panel->scroll -= 2 * pointer.scroll_y;
    } else if (zone != ZONE_PICTURE && pointer.y >= panel->layout.ruler.y) {
        double sideways = pointer.scroll_x + (pointer.shift ? pointer.scroll_y : 0);
        scrim_time_view_zoom(&panel->view, scrim_panel_tick_at(panel, pointer.x),
                             pow(1.25, pointer.shift ? 0 : fmax(fmin(pointer.scroll_y, 50), -50)));
        scrim_time_view_pan(&panel->view, -0.08 * sideways * panel->view.span);
    }
    return (ScrimPanelAction){0};
}

static ScrimCursor cursor_for(Gesture gesture, Zone zone) {
    if (gesture == GESTURE_RESIZE || zone == ZONE_GRIP) {
        return SCRIM_CURSOR_UPRIGHT;
    }
    if (gesture == GESTURE_SCRUB || gesture == GESTURE_LOOP || zone == ZONE_LOOP_FIRST ||
        zone == ZONE_LOOP_LAST) {
        return SCRIM_CURSOR_SIDEWAYS;
    }
    bool is_button = zone == ZONE_CONTROL || zone == ZONE_SOURCE || zone == ZONE_GROUP ||
                     zone == ZONE_MOMENT || zone == ZONE_FINDING;
    return is_button || gesture == GESTURE_PAN ? SCRIM_CURSOR_HAND : SCRIM_CURSOR_ARROW;
}

static ScrimPanelAction respond(const Event *event) {
    Drag *drag = &event->panel->drag;
    ScrimPointer pointer = event->pointer;
    if (pointer.kind == SCRIM_POINTER_PRESS && (!drag->gesture || pointer.button == drag->button)) {
        *drag = begin_drag(event);
        if (drag->gesture == GESTURE_SCROLLBAR || drag->gesture == GESTURE_OVERVIEW) {
            fetch_thumb(event);
        }
        bool acts = drag->gesture != GESTURE_PAN && drag->gesture != GESTURE_LOOP;
        return acts ? press(event) : (ScrimPanelAction){0};
    }
    if (pointer.kind == SCRIM_POINTER_RELEASE && pointer.button == drag->button) {
        release(event);
    }
    return pointer.kind == SCRIM_POINTER_MOVE     ? drag_on(event)
           : pointer.kind == SCRIM_POINTER_SCROLL ? scroll(event)
                                                  : (ScrimPanelAction){0};
}

ScrimPanelAction scrim_panel_point(ScrimPanel *panel, const ScrimPanelState *state,
                                   ScrimPointer pointer) {
    if (!scrim_panel_update(panel, state)) {
        return (ScrimPanelAction){0};
    }
    bool has_left = pointer.kind == SCRIM_POINTER_LEAVE;
    panel->pointer_x = has_left ? -1 : pointer.x;
    panel->pointer_y = has_left ? -1 : pointer.y;
    Event event = {panel, state, pointer,
                   scrim_panel_hit(panel, state, panel->pointer_x, panel->pointer_y)};
    Gesture before = panel->drag.gesture;
    ScrimPanelAction action = respond(&event);
    Gesture gesture = panel->drag.gesture;
    action.is_taken = before ? before != GESTURE_PICTURE : event.hit.zone != ZONE_PICTURE;
    action.is_scrubbing = gesture == GESTURE_SCRUB;
    action.cursor = cursor_for(gesture, gesture > GESTURE_HELD ? ZONE_NOTHING : event.hit.zone);
    return action;
}

// What the pointer does: first to the panel, and else to the question and the free camera.
#include "controls.h"

/// Points that a press may wander and still be a click.
enum { CLICK_POINTS = 4 };

static const Spot NOWHERE = {-1, -1};

static void obey_panel(Controls *controls, const ScrimPanelAction *action) {
    int end = controls->report.status.end;
    Transport *transport = &desk_hold(controls->desk)->transport;
    transport_hold(transport, action->is_scrubbing);
    if (action->verb == SCRIM_PANEL_SEEK) {
        transport_seek(transport, action->tick, end);
    } else if (action->verb == SCRIM_PANEL_TOGGLE_PLAY) {
        transport_toggle(transport, end);
    } else if (action->verb == SCRIM_PANEL_SET_SPEED) {
        transport_set_speed(transport, action->speed);
    } else if (action->verb == SCRIM_PANEL_SET_LOOP) {
        transport_set_loop(transport, action->loop.first, action->loop.last);
    } else if (action->verb == SCRIM_PANEL_CLEAR_LOOP) {
        transport_set_loop(transport, 0, 0);
    }
    controls_release(controls);
    if (action->verb == SCRIM_PANEL_TOGGLE_KEYS) {
        controls->shows_keys = !controls->shows_keys;
    } else if (action->verb == SCRIM_PANEL_COPY) {
        controls->copy(action->text);
        controls_notify(controls, "Copied to the clipboard");
    }
}

static void drag_camera(Controls *controls, Outlook *outlook, Spot spot, bool shift) {
    Drag *drag = &controls->drag;
    double right = spot.x - drag->last.x, down = spot.y - drag->last.y;
    drag->has_moved = drag->has_moved || hypot(right, down) > CLICK_POINTS * controls->scale;
    if (!drag->has_moved || outlook->width < 1) {
        return;
    }
    void (*move)(FreeCamera *, double, double) = free_camera_orbit;
    if (drag->button == SCRIM_BUTTON_RIGHT) {
        move = free_camera_look;
    } else if (drag->button == SCRIM_BUTTON_MIDDLE || shift) {
        move = free_camera_pan;
    }
    move(controls_free_camera(controls, outlook), right / outlook->width, down / outlook->width);
    drag->last = spot;
}

static void point_at_picture(Controls *controls, Orders *orders, ScrimPointer pointer, Spot spot) {
    Drag *drag = &controls->drag;
    if (pointer.kind == SCRIM_POINTER_PRESS && !drag->is_on) {
        *drag = (Drag){.is_on = true, .button = pointer.button, .last = spot};
    } else if (pointer.kind == SCRIM_POINTER_MOVE && drag->is_on) {
        drag_camera(controls, &orders->outlook, spot, pointer.shift);
    } else if (pointer.kind == SCRIM_POINTER_RELEASE && drag->is_on &&
               pointer.button == drag->button) {
        drag->is_on = false;
        if (!drag->has_moved && drag->button == SCRIM_BUTTON_LEFT) {
            orders->answers++;
            orders->option = 0;
            orders->click = spot;
            if (controls->report.status.is_over_option) {
                controls_warn_of_answer(controls);
            }
        }
    } else if (pointer.kind == SCRIM_POINTER_SCROLL && orders->outlook.is_free) {
        // A brush of the touchpad must not take the camera from its shot.
        (pointer.control ? free_camera_zoom : free_camera_dolly)(
            controls_free_camera(controls, &orders->outlook), pointer.scroll_y);
    }
}

void controls_point(Controls *controls, ScrimPointer pointer) {
    ScrimPanelState state = controls_panel_state(controls);
    ScrimPanelAction action = scrim_panel_point(controls->panel, &state, pointer);
    obey_panel(controls, &action);
    controls->cursor = action.cursor;
    ScrimPanelBox film = controls_film_box(controls);
    Spot spot = {pointer.x - film.x, pointer.y - film.y};
    bool is_on_picture =
        (controls->drag.is_on || !action.is_taken) && controls->report.status.has_picture;
    Orders *orders = desk_hold(controls->desk);
    if (is_on_picture) {
        point_at_picture(controls, orders, pointer, spot);
    }
    bool is_turning = controls->drag.is_on && controls->drag.has_moved;
    orders->pointer =
        is_on_picture && pointer.kind != SCRIM_POINTER_LEAVE && !is_turning ? spot : NOWHERE;
    desk_release(controls->desk);
}

bool controls_is_looking(const Controls *controls) {
    return controls->drag.is_on && controls->drag.button == SCRIM_BUTTON_RIGHT;
}

void controls_fly(Controls *controls, ScrimVec3 way, double seconds) {
    Orders *orders = desk_hold(controls->desk);
    free_camera_fly(controls_free_camera(controls, &orders->outlook), way, seconds);
    desk_release(controls->desk);
}

// What each command of the keyboard does.
#include "controls.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 1.6
#define ZOOM_FACTOR 1.5

void controls_notify(Controls *controls, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(controls->notice, sizeof controls->notice, format, arguments);
    va_end(arguments);
    controls->notice_ends = scrim_clock_seconds() + NOTICE_SECONDS;
}

void controls_release(Controls *controls) {
    const Orders *orders = &controls->desk->orders;
    if (orders->is_muted || !transport_is_running(&orders->transport)) {
        speaker_follow(controls->speaker,
                       (Course){.seconds = orders->transport.playhead / SCRIM_TICKS_PER_SECOND,
                                .end = controls->report.status.end});
    }
    desk_release(controls->desk);
}

void controls_warn_of_answer(Controls *controls) {
    if (controls->report.status.is_last_good) {
        controls_notify(controls, "An answer may need a reload: mend the script first");
    }
}

FreeCamera *controls_free_camera(const Controls *controls, Outlook *outlook) {
    if (!outlook->is_free) {
        outlook->camera = free_camera_from(&controls->report.status.camera);
        // No gesture could undo the shot's roll and blur.
        outlook->camera.roll = outlook->camera.aperture = outlook->camera.focus = 0;
    }
    outlook->is_free = true;
    outlook->changes++;
    return &outlook->camera;
}

static void move_transport(const Report *report, Transport *transport, Action action) {
    const ScrimOutline *outline = report->outline;
    int end = report->status.end, amount = action.amount;
    int last = end == SCRIM_NEVER && outline ? outline->length : end;
    switch (action.command) {
    case COMMAND_PLAY:
        transport_toggle(transport, end);
        break;
    case COMMAND_STEP:
        transport_step(transport, amount, end);
        break;
    case COMMAND_SHOT:
        transport_jump(transport, outline, 1u << SCRIM_MOMENT_SHOT, amount, end);
        break;
    case COMMAND_MARKER:
        transport_jump(transport, outline, 1u << SCRIM_MOMENT_MARKER | 1u << SCRIM_MOMENT_QUESTION,
                       amount, end);
        break;
    case COMMAND_EDGE:
        transport_seek(transport, amount < 0 || last == SCRIM_NEVER ? 0 : last, end);
        break;
    case COMMAND_LOOP:
        (amount < 0 ? transport_start_loop : transport_end_loop)(transport);
        break;
    case COMMAND_CLEAR_LOOP:
        transport_set_loop(transport, 0, 0);
        break;
    case COMMAND_SPEED:
        transport_shift_speed(transport, amount);
        break;
    case COMMAND_NORMAL_SPEED:
        transport_set_speed(transport, 1);
        break;
    default:
        break;
    }
}

/// The cloth view is left out, since the guides show all that it does.
static ScrimView next_view(ScrimView view, int direction) {
    int count = 1, next = (int)view;
    while (SCRIM_VIEW_NAMES[count]) {
        count++;
    }
    do {
        next = (next + count + direction) % count;
    } while (next == SCRIM_VIEW_CLOTH);
    return (ScrimView)next;
}

static void change_outlook(const Controls *controls, Outlook *outlook, Action action) {
    const Status *status = &controls->report.status;
    if (action.command == COMMAND_GUIDE) {
        outlook->guides ^= 1u << action.amount;
    } else if (action.command == COMMAND_VIEW) {
        outlook->view = next_view(outlook->view, action.amount);
    } else if (action.command == COMMAND_FREE && outlook->is_free) {
        outlook->is_free = false;
    } else if (action.command == COMMAND_FREE && status->has_picture) {
        controls_free_camera(controls, outlook);
    } else if (action.command == COMMAND_FRAME_ALL && status->has_picture) {
        free_camera_frame(controls_free_camera(controls, outlook), status->low, status->high,
                          controls->aspect);
    } else {
        return;
    }
    outlook->changes++;
}

static void give_orders(Controls *controls, Action action) {
    Orders *orders = desk_hold(controls->desk);
    move_transport(&controls->report, &orders->transport, action);
    change_outlook(controls, &orders->outlook, action);
    orders->is_muted ^= action.command == COMMAND_MUTE;
    orders->reloads += action.command == COMMAND_RELOAD;
    orders->amnesias += action.command == COMMAND_FORGET;
    if (action.command == COMMAND_ANSWER) {
        orders->answers++;
        orders->option = action.amount;
    }
    controls_release(controls);
    if (action.command == COMMAND_ANSWER) {
        controls_warn_of_answer(controls);
    }
}

static void copy_shot(Controls *controls) {
    const Status *status = &controls->report.status;
    if (!status->has_picture) {
        return;
    }
    Orders orders = desk_read(controls->desk);
    FreeCamera camera =
        orders.outlook.is_free ? orders.outlook.camera : free_camera_from(&status->camera);
    char text[SHOT_TEXT_SIZE];
    free_camera_write_shot(&camera, scrim_seconds_from_ticks(transport_tick(&orders.transport)),
                           text);
    controls->copy(text);
    controls_notify(controls, "Copied the view as a clip.shot");
}

void controls_act(Controls *controls, Action action) {
    ScrimPanelState state = controls_panel_state(controls);
    switch (action.command) {
    case COMMAND_NONE:
        break;
    case COMMAND_COPY_SHOT:
        copy_shot(controls);
        break;
    case COMMAND_TIMES:
        controls->shows_times = !controls->shows_times;
        break;
    case COMMAND_TIMELINE:
        controls->hides_timeline = !controls->hides_timeline;
        break;
    case COMMAND_ZOOM:
        scrim_panel_zoom(controls->panel, &state, pow(ZOOM_FACTOR, action.amount));
        break;
    case COMMAND_FIT:
        scrim_panel_fit(controls->panel);
        break;
    case COMMAND_KEYS:
        controls->shows_keys = !controls->shows_keys;
        break;
    case COMMAND_DISMISS:
        if (!controls->shows_keys) {
            scrim_panel_deselect(controls->panel);
        }
        controls->shows_keys = false;
        break;
    case COMMAND_QUIT:
        controls->wants_to_quit = true;
        break;
    default:
        give_orders(controls, action);
    }
}

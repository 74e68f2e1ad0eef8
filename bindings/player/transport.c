#include "transport.h"

static const double SPEEDS[] = {0.1, 0.25, 0.5, 0.75, 1, 1.5, 2};

/// A jump back while playing passes over a stop this close, or it could never get beyond it.
enum { JUST_PASSED_TICKS = SCRIM_TICKS_PER_SECOND / 2 };

static int least(int a, int b) {
    return a < b ? a : b;
}

Transport transport_default(void) {
    return (Transport){.speed = 1};
}

int transport_tick(const Transport *transport) {
    return (int)transport->playhead;
}

bool transport_is_running(const Transport *transport) {
    return transport->is_playing && !transport->is_held;
}

static void place(Transport *transport, int tick) {
    transport->playhead = tick;
    transport->changes++;
}

/// An edit may have cut the cutscene short of the loop, which then waits for it to grow again.
static bool can_loop(const Transport *transport, int end) {
    return transport->has_loop && transport->loop_start < end;
}

void transport_toggle(Transport *transport, int end) {
    int tick = transport_tick(transport);
    bool loops = can_loop(transport, end);
    int first = loops ? transport->loop_start : 0;
    int last = loops ? least(transport->loop_end, end) : end;
    transport->is_playing = !transport->is_playing;
    place(transport, transport->is_playing && (tick < first || tick >= last) ? first : tick);
}

void transport_seek(Transport *transport, int tick, int end) {
    // An edit may also have left the playhead past the end. It can then step back from there.
    int now = transport_tick(transport);
    int last = least(now > end ? now : end, SCRIM_LONGEST_CUTSCENE);
    place(transport, tick < 0 ? 0 : least(tick, last));
}

void transport_step(Transport *transport, int ticks, int end) {
    transport->is_playing = false;
    transport_seek(transport, transport_tick(transport) + ticks, end);
}

void transport_hold(Transport *transport, bool is_held) {
    if (transport->is_held != is_held) {
        transport->is_held = is_held;
        place(transport, transport_tick(transport));
    }
}

void transport_jump(Transport *transport, const ScrimOutline *outline, unsigned kinds,
                    int direction, int end) {
    int from = transport_tick(transport);
    if (direction < 0 && transport_is_running(transport)) {
        from -= JUST_PASSED_TICKS;
    }
    int nearest = direction < 0 ? 0 : SCRIM_NEVER;
    for (int kind = 0; outline && kinds >> kind; kind++) {
        int stop = scrim_outline_next_moment(outline, (ScrimMomentKind)kind, from, direction);
        if (kinds >> kind & 1 && stop >= 0 && (direction < 0 ? stop > nearest : stop < nearest)) {
            nearest = stop;
        }
    }
    if (nearest != SCRIM_NEVER) {
        transport_seek(transport, nearest, end);
    }
}

void transport_set_speed(Transport *transport, double speed) {
    transport->speed = fmin(fmax(speed, SPEEDS[0]), SPEEDS[SCRIM_COUNT(SPEEDS) - 1]);
    transport->changes++;
}

void transport_shift_speed(Transport *transport, int notches) {
    int notch = 0, last = SCRIM_COUNT(SPEEDS) - 1;
    while (notch < last && SPEEDS[notch] < transport->speed) {
        notch++;
    }
    notch += notches;
    transport_set_speed(transport, SPEEDS[notch < 0 ? 0 : least(notch, last)]);
}

void transport_set_loop(Transport *transport, int start, int end) {
    transport->has_loop = start < end;
    transport->loop_start = start;
    transport->loop_end = end;
    transport->changes++;
}

void transport_start_loop(Transport *transport) {
    int tick = transport_tick(transport);
    bool keeps_end = transport->has_loop && transport->loop_end > tick;
    transport_set_loop(transport, tick, keeps_end ? transport->loop_end : SCRIM_NEVER);
}

void transport_end_loop(Transport *transport) {
    int tick = transport_tick(transport);
    bool keeps_start = transport->has_loop && transport->loop_start < tick;
    transport_set_loop(transport, keeps_start ? transport->loop_start : 0, tick);
}

void transport_advance(Transport *transport, double seconds, int end) {
    if (!transport_is_running(transport)) {
        return;
    }
    end = least(end, SCRIM_LONGEST_CUTSCENE);
    double from = transport->playhead;
    double to = from + seconds * transport->speed * SCRIM_TICKS_PER_SECOND;
    int last = least(transport->loop_end, end);
    if (can_loop(transport, end) && from <= last && to > last) {
        int start = transport->loop_start;
        to = start + fmod(to - last, last - start);
    } else if (to >= end && !(can_loop(transport, end) && to == last)) {
        to = fmax(end, floor(from));
        transport->is_playing = false;
    }
    transport->playhead = to;
}

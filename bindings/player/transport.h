/// Where the playhead is, and how it moves. This is plain data, with no clock and no cutscene.
#ifndef SCRIM_PLAYER_TRANSPORT_H
#define SCRIM_PLAYER_TRANSPORT_H

#include <scrim/stage/outline.h>

/// Wherever a call takes `end`, it is the last tick that can be played, or SCRIM_NEVER.
typedef struct Transport {
    double playhead; ///< In ticks. It lies between two only while it plays.
    double speed;
    bool is_playing;
    bool is_held; ///< By a drag on the timeline. If it was playing, it goes on when let go.
    bool has_loop;
    int loop_start, loop_end; ///< Both are played. The end may be SCRIM_NEVER.
    /// Counts each change but the passing of time, so that work for an older one can be dropped.
    unsigned changes;
} Transport;

/// Paused at the start.
Transport transport_default(void);

int transport_tick(const Transport *transport);
bool transport_is_running(const Transport *transport);

/// From the end, or from outside the loop, playing starts over.
void transport_toggle(Transport *transport, int end);
/// Keeps playing if it was.
void transport_seek(Transport *transport, int tick, int end);
/// Pauses.
void transport_step(Transport *transport, int ticks, int end);
void transport_hold(Transport *transport, bool is_held);
/// To the nearest moment in this direction, 1 or -1, whose kind has its bit in `kinds`. With none
/// behind it goes to the start, and with none ahead it stays.
void transport_jump(Transport *transport, const ScrimOutline *outline, unsigned kinds,
                    int direction, int end);
void transport_set_speed(Transport *transport, double speed);
/// By this many notches, between 0.1 and 2.
void transport_shift_speed(Transport *transport, int notches);

/// A range that is empty clears the loop.
void transport_set_loop(Transport *transport, int start, int end);
/// Each puts one side of the loop at the playhead. The other side stays if it still can, and else
/// goes to that end of the cutscene.
void transport_start_loop(Transport *transport);
void transport_end_loop(Transport *transport);

/// Lets this much real time pass. At the end it pauses, unless it is in a loop.
void transport_advance(Transport *transport, double seconds, int end);

#endif

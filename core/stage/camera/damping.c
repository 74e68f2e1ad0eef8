// Damping. The camera makes each step that its mark makes, but spread over the time that follows.
//
// A spring would depend on every tick since the cut. This spreads a step over a window of fixed
// length, so the camera is a weighted mean of the marks in that window and of nothing else: it has
// no state to save, a seek costs one window however long the shot is, and it cannot overshoot. The
// weights, u (1 - u)^5 at the share u of the window, are shaped like a critically damped spring's.
// Their mean is a quarter of the window.
#include "camera/view.h"

/// A point that moves further than this in one tick has teleported, as an object would have.
#define JUMP_METRES 1.0f

/// What the camera has yet to make of its mark's steps.
typedef struct Lag {
    ScrimVec3 position, aim;
    ScrimVec3 turn; ///< An axis, times radians.
} Lag;

/// The share of a step that is left at u is v^6 (7 - 6 v), with v = 1 - u. This integrates it from
/// u to the window's end.
static double left_after(double share_of_window) {
    double v = fmax(1 - share_of_window, 0), cube = v * v * v;
    return cube * cube * v * (1 - 0.75 * v);
}

/// For a step that was made at an even speed, and ended this many ticks ago. Since it is an
/// integral, a damping need not be a whole number of ticks, and one near zero is near to none.
static float share_left(int age, double window) {
    return (float)(window * (left_after(age / window) - left_after((age + 1) / window)));
}

static ScrimVec3 turn_between(ScrimQuat from, ScrimQuat to) {
    ScrimQuat turn = scrim_quat_multiply(to, scrim_quat_inverse(from));
    ScrimVec3 axis = {turn.x, turn.y, turn.z};
    float sine = scrim_vec3_length(axis);
    bool is_same = from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w;
    if (is_same || sine == 0) {
        return (ScrimVec3){0};
    }
    double radians = 2 * scrim_atan2(turn.w < 0 ? -sine : sine, fabsf(turn.w));
    return scrim_vec3_scale(axis, (float)radians / sine);
}

static Lag step_between(const Mark *from, const Mark *to) {
    return (Lag){scrim_double3_relative(to->position, from->position),
                 scrim_double3_relative(to->aim, from->aim), turn_between(from->level, to->level)};
}

static bool is_teleport(int declared, float amount, float most) {
    return declared < 0 ? amount > most : declared && amount > 0;
}

static bool is_jump(const Mark *mark, const Lag *step) {
    return mark->has_leapt ||
           is_teleport(mark->position_teleport, scrim_vec3_length(step->position), JUMP_METRES) ||
           is_teleport(mark->aim_teleport, scrim_vec3_length(step->aim), JUMP_METRES) ||
           is_teleport(mark->aim_teleport, scrim_vec3_length(step->turn), (float)SCRIM_PI / 2);
}

static void hold_back(Mark *mark, const Lag *lag) {
    float radians = scrim_vec3_length(lag->turn);
    mark->position = scrim_double3_offset(mark->position, scrim_vec3_scale(lag->position, -1));
    mark->aim = scrim_double3_offset(mark->aim, scrim_vec3_scale(lag->aim, -1));
    if (radians > 0) {
        ScrimVec3 axis = scrim_vec3_normalize(lag->turn, scrim_vec3(0, 1, 0));
        mark->level = scrim_quat_multiply(scrim_quat_from_axis(axis, -radians), mark->level);
    }
}

bool scrim_damp_mark(ScrimStage *stage, int cue, double seconds, Mark *mark, bool *has_jumped,
                     ScrimError *error) {
    double window = LAG_WINDOWS * seconds * SCRIM_TICKS_PER_SECOND;
    int now = stage->scene.tick, started = stage->journal.cues.items[cue].started;
    int first = (int)fmax(now - ceil(window), started);
    Lag lag = {0};
    *has_jumped = false;
    if (!scrim_hindsight_mark(stage, cue, first, mark, error)) {
        return false;
    }
    // From the oldest, since a scene goes forward more quickly than back.
    for (int tick = first + 1; tick <= now; tick++) {
        Mark before = *mark;
        if (!scrim_hindsight_mark(stage, cue, tick, mark, error)) {
            return false;
        }
        Lag step = step_between(&before, mark);
        float share = share_left(now - tick, window);
        *has_jumped = is_jump(mark, &step);
        lag = *has_jumped ? (Lag){0}
                          : (Lag){scrim_vec3_add_scaled(lag.position, step.position, share),
                                  scrim_vec3_add_scaled(lag.aim, step.aim, share),
                                  scrim_vec3_add_scaled(lag.turn, step.turn, share)};
    }
    hold_back(mark, &lag);
    return true;
}

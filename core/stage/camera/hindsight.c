// Looking up earlier ticks, in a scene that is the camera's own so that the playhead need not move.
// Its poses hold no cloth, so looking back never solves any.
#include "camera/view.h"

/// More damped shots than this in one blend are slower, and no less right.
enum { TRACE_COUNT = 4, TRACE_LENGTH = MOST_LAG_TICKS + 2 };

/// The marks of one shot, each at its tick's place in a ring.
typedef struct Trace {
    int cue;
    uint64_t used;
    struct {
        int cue, tick;
        Mark mark;
    } ring[TRACE_LENGTH];
} Trace;

struct Hindsight {
    Scene scene;
    Trace traces[TRACE_COUNT];
    uint64_t uses;
    Outset outset;
};

void scrim_hindsight_free(Hindsight *hindsight) {
    if (hindsight) {
        scrim_scene_free(&hindsight->scene);
    }
    scrim_free(hindsight);
}

static Hindsight *hindsight_of(ScrimStage *stage, ScrimError *error) {
    if (stage->hindsight) {
        return stage->hindsight;
    }
    Hindsight *hindsight = scrim_allocate(1, sizeof *hindsight);
    if (!(hindsight || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    hindsight->scene =
        (Scene){.journal = &stage->journal, .checkpoints = &stage->scene_checkpoints, .tick = -1};
    hindsight->outset.cue = -1;
    for (int index = 0; index < TRACE_COUNT * TRACE_LENGTH; index++) {
        hindsight->traces[index / TRACE_LENGTH].ring[index % TRACE_LENGTH].cue = -1;
    }
    return stage->hindsight = hindsight;
}

Scene *scrim_hindsight_scene(ScrimStage *stage, int tick, ScrimError *error) {
    Hindsight *hindsight = hindsight_of(stage, error);
    return hindsight && scrim_scene_seek(&hindsight->scene, tick, error) ? &hindsight->scene : NULL;
}

Outset *scrim_hindsight_outset(ScrimStage *stage) {
    return stage->hindsight ? &stage->hindsight->outset : NULL;
}

/// Its own, or else the one that has gone longest unused.
static Trace *trace_of(Hindsight *hindsight, int cue) {
    Trace *trace = hindsight->traces;
    for (int index = 1; index < TRACE_COUNT && trace->cue != cue; index++) {
        Trace *other = &hindsight->traces[index];
        trace = other->cue == cue || other->used < trace->used ? other : trace;
    }
    trace->cue = cue;
    trace->used = ++hindsight->uses;
    return trace;
}

bool scrim_hindsight_mark(ScrimStage *stage, int cue, int tick, Mark *mark, ScrimError *error) {
    Hindsight *hindsight = hindsight_of(stage, error);
    if (!hindsight) {
        return false;
    }
    Trace *trace = trace_of(hindsight, cue);
    int place = tick % TRACE_LENGTH;
    if (trace->ring[place].cue != cue || trace->ring[place].tick != tick) {
        if (!scrim_scene_seek(&hindsight->scene, tick, error)) {
            return false;
        }
        // The script may yet change the tick that it is on.
        bool is_complete = !stage->is_directing || tick < stage->scene.tick;
        trace->ring[place].cue = is_complete ? cue : -1;
        trace->ring[place].tick = tick;
        trace->ring[place].mark =
            scrim_shot_mark(&hindsight->scene, &stage->journal.cues.items[cue]);
    }
    *mark = trace->ring[place].mark;
    return true;
}

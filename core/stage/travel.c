// Root motion. A step depends on the way that the actor faces and on every clip that lies over the
// one that takes it, so steps are summed when a tick is first visited, and kept in the journal.
#include "internal.h"
#include "travel_memo.h"

/// More loops than this within one tick are no motion that anyone sees.
enum { MOST_ROUNDS = 256 };

static const ScrimVec3 UP = {0, 1, 0};

/// All the travel up to a tick, in the space of the object's parent.
typedef struct Footprint {
    int tick;
    ScrimDouble3 offset;
    double radians;
} Footprint;

typedef struct Trail {
    int object;
    Footprint *prints; ///< Only for the ticks on which it moves. A jump leaves many on one.
    int count, capacity;
    struct Trail *next;
} Trail;

static int count_by(const Trail *trail, int tick) {
    int low = 0, high = trail->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        bool is_past = trail->prints[middle].tick <= tick;
        low = is_past ? middle + 1 : low;
        high = is_past ? high : middle;
    }
    return low;
}

static Footprint last_of(const Trail *trail, int count) {
    return count > 0 ? trail->prints[count - 1] : (Footprint){0};
}

int scrim_trail_length(const Trail *trail) {
    return trail ? trail->count : 0;
}

bool scrim_stage_open_trail(ScrimStage *stage, int object, ScrimError *error) {
    Journal *journal = &stage->journal;
    Object *record = journal->objects.items[object];
    if (!record->trail) {
        Trail trail = {.object = object, .next = journal->trails};
        record->trail = scrim_arena_copy(&journal->arena, &trail, 1, sizeof trail);
        journal->trails = record->trail ? record->trail : journal->trails;
    }
    return record->trail || SCRIM_FAIL_MEMORY(error);
}

/// One move and then another, which is in the space that the first leaves.
static ScrimTravel chain(ScrimTravel first, ScrimTravel second) {
    ScrimVec3 offset = scrim_quat_rotate(scrim_quat_from_axis(UP, first.radians), second.offset);
    return (ScrimTravel){scrim_vec3_add(first.offset, offset), first.radians + second.radians};
}

static ScrimTravel reverse(ScrimTravel travel) {
    return chain((ScrimTravel){.radians = -travel.radians},
                 (ScrimTravel){.offset = scrim_vec3_scale(travel.offset, -1)});
}

/// The step that a cue takes from this tick to the next, in the actor's own space.
static ScrimTravel step_of(const ScrimStage *stage, const Cue *cue) {
    const ScrimPerformance *performance = cue->animation.performance;
    ScrimAssets *assets = stage->options.assets;
    CueStep ages = scrim_stage_whole_step(stage, cue);
    AnimateMoment from = scrim_animate_moment_at(cue, stage->scene.tick, ages.from);
    AnimateMoment to = scrim_animate_moment_at(cue, stage->scene.tick, ages.to);
    double duration = cue->animation.duration;
    bool is_held = fmin(fmax(from.seconds, 0), duration) == fmin(fmax(to.seconds, 0), duration);
    if (is_held && from.rounds == to.rounds) {
        return (ScrimTravel){0};
    }
    ScrimTravel step = reverse(scrim_assets_travel(assets, performance, from.seconds));
    if (from.rounds != to.rounds) {
        ScrimTravel round = chain(scrim_assets_travel(assets, performance, duration),
                                  reverse(scrim_assets_travel(assets, performance, 0)));
        round = to.rounds > from.rounds ? round : reverse(round);
        for (int left = (int)fmin(fabs(to.rounds - from.rounds), MOST_ROUNDS); left > 0; left--) {
            step = chain(step, round);
        }
    }
    return chain(step, scrim_assets_travel(assets, performance, to.seconds));
}

/// How much of an `animate` cue lies on a node, midway to the next tick.
static double weight_on(const Scene *scene, HeldCue held, int node) {
    const Cue *cue = scrim_scene_cue(scene, held);
    int tick = scene->tick;
    double now, next;
    if (cue->kind != SCRIM_CLIP_ANIMATE || !scrim_scene_weigh(scene, held, tick, &now) ||
        (cue->animation.mask && !cue->animation.mask[node])) {
        return 0;
    }
    next = scrim_scene_weigh(scene, held, tick + 1, &next) ? next : now;
    return (now * scrim_cue_values(cue, tick).animate.weight +
            next * scrim_cue_values(cue, tick + 1).animate.weight) /
           2;
}

/// How much of a cue's travel shows through the cues that lie over it.
static double share_of(const Scene *scene, HeldCues cues, int index) {
    const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
    if (cue->kind != SCRIM_CLIP_ANIMATE || cue->animation.travel != TRAVEL_MOVES_ACTOR) {
        return 0;
    }
    int node = scrim_performance_traveller(cue->animation.performance);
    double share = node < 0 ? 0 : weight_on(scene, cues.items[index], node);
    for (int above = index + 1; share > 0 && above < cues.count; above++) {
        double weight = weight_on(scene, cues.items[above], node);
        const Cue *other = scrim_scene_cue(scene, cues.items[above]);
        if (weight > 0 && scrim_performance_drives(other->animation.performance, node)) {
            share *= 1 - weight;
        }
    }
    return share;
}

static bool add_print(Trail *trail, Footprint print, ScrimArena *arena) {
    if (trail->count == trail->capacity) {
        int capacity = 2 * trail->capacity + 256;
        Footprint *prints = SCRIM_NEW(arena, Footprint, capacity);
        if (!prints) {
            return false;
        }
        for (int index = 0; index < trail->count; index++) {
            prints[index] = trail->prints[index];
        }
        trail->prints = prints;
        trail->capacity = capacity;
    }
    trail->prints[trail->count++] = print;
    return true;
}

/// How far a cue says where its object is, and which way it faces, and as of which footprint.
typedef struct Placement {
    int footprints;
    double position, rotation;
} Placement;

static Placement placement_of(const Scene *scene, HeldCue held) {
    const Cue *cue = scrim_scene_cue(scene, held);
    double weight;
    if (scrim_cue_stays(cue)) {
        weight = scrim_placing_weight(scene, held);
        if (weight < 0 || cue->kind == SCRIM_CLIP_ATTACH) {
            return (Placement){cue->footprints, weight >= 0, weight >= 0};
        }
        return (Placement){cue->placing->overruled, weight,
                           scrim_cue_values_at(cue, 0).move.face ? weight : 0};
    }
    if (cue->kind != SCRIM_CLIP_SET || cue->target.bone >= 0 ||
        !scrim_scene_weigh(scene, held, scene->tick, &weight)) {
        return (Placement){0};
    }
    return (Placement){
        cue->footprints,
        scrim_settings_find(cue->settings, offsetof(ObjectValues, position)) ? weight : 0,
        scrim_settings_find(cue->settings, offsetof(ObjectValues, rotation)) ? weight : 0};
}

/// A move overrules all travel for as long as it runs.
static void overrule(const Scene *scene, const Trail *trail, HeldCues cues) {
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind == SCRIM_CLIP_MOVE &&
            scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight) &&
            scrim_clock_read(cue->clock, scene->tick).reach < cue->span.end) {
            cue->placing->overruled = trail->count;
        }
    }
}

/// Travel stays, so a jump back takes its steps again only once its timeline has placed the object.
static bool walks_in(const Jump *jump, const Scene *scene, HeldCues cues) {
    bool walks = !jump->is_back;
    for (int index = 0; !walks && index < cues.count; index++) {
        walks = cues.items[index].cue >= jump->first_cue &&
                placement_of(scene, cues.items[index]).position > 0;
    }
    return walks;
}

static bool extend(ScrimStage *stage, Trail *trail) {
    Scene *scene = &stage->scene;
    const Jump *jump = stage->director.jump;
    HeldCues cues = scene->states.items[trail->object]->cues;
    ScrimTravel sum = {0};
    if (jump && !walks_in(jump, scene, cues)) {
        return true;
    }
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        float share =
            jump && cue->playback != jump->playback ? 0 : (float)share_of(scene, cues, index);
        if (share > 0) {
            ScrimTravel step = step_of(stage, cue);
            sum.offset = scrim_vec3_add_scaled(sum.offset, step.offset, share);
            sum.radians += share * step.radians;
        }
    }
    if (sum.radians == 0 && scrim_vec3_dot(sum.offset, sum.offset) == 0) {
        return true;
    }
    const ObjectValues *values = &scrim_scene_values(scene, trail->object)->values;
    ScrimBasis heading = scrim_basis_make(values->rotation, to_floats(values->scale));
    Footprint last = last_of(trail, trail->count);
    Footprint print = {jump ? scene->tick : scene->tick + 1,
                       scrim_double3_offset(last.offset, scrim_basis_apply(heading, sum.offset)),
                       last.radians + sum.radians};
    if (!add_print(trail, print, &stage->journal.arena)) {
        return false;
    }
    overrule(scene, trail, cues);
    return true;
}

bool scrim_stage_extend_trails(ScrimStage *stage, ScrimError *error) {
    for (Trail *trail = stage->journal.trails; trail; trail = trail->next) {
        if (scrim_scene_exists(&stage->scene, trail->object) && !extend(stage, trail)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return !stage->journal.trails || scrim_journal_check_size(&stage->journal, error);
}

/// A cue that places an object takes the place of the travel before it. This gives that travel.
static Footprint find_replaced(const Scene *scene, const Trail *trail, int count, HeldCues cues) {
    Footprint replaced = {0};
    for (int index = 0; index < cues.count; index++) {
        Placement placement = placement_of(scene, cues.items[index]);
        Footprint before =
            last_of(trail, placement.footprints < count ? placement.footprints : count);
        replaced.offset = scrim_double3_lerp(replaced.offset, before.offset, placement.position);
        replaced.radians += (before.radians - replaced.radians) * placement.rotation;
    }
    return replaced;
}

void scrim_animate_travel(Scene *scene, int object, ObjectState *state) {
    const Trail *trail = scrim_scene_record(scene, object)->trail;
    int count = trail ? count_by(trail, scene->tick) : 0;
    // Until it moves it must keep its very bits, which were read before there was any trail.
    if (count == 0) {
        return;
    }
    Footprint all = last_of(trail, count),
              replaced = find_replaced(scene, trail, count, state->cues);
    ObjectValues *values = &state->values;
    values->position.x += all.offset.x - replaced.offset.x;
    values->position.y += all.offset.y - replaced.offset.y;
    values->position.z += all.offset.z - replaced.offset.z;
    values->rotation = scrim_quat_multiply(
        values->rotation, scrim_quat_from_axis(UP, all.radians - replaced.radians));
}

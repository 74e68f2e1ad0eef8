// Sweeps strands that grow from one another. A branch's cost is added to its stem's, and it gets
// the stem's move back, so a tree is solved as directly as a single strand.
//
// A branch may lie in any lane of any bundle. So the sweep goes a generation at a time, and values
// cross between lanes one float at a time.
#include "kernels/sweep.h"

#include <string.h>

/// The lanes of a bundle whose strands are of this generation.
static unsigned lanes_of(const Layout *layout, int bundle, int generation) {
    unsigned lanes = 0;
    for (int lane = 0; lane < SCRIM_LANE_COUNT; lane++) {
        int strand = bundle * SCRIM_LANE_COUNT + lane;
        if (strand < layout->strand_count && layout->stems[strand].generation == generation) {
            lanes |= 1u << lane;
        }
    }
    return lanes;
}

/// `size` is that of the records, which are a bundle wide.
static void copy_lane(void *to, int to_lane, const void *from, int from_lane, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(Real)) {
        memcpy((char *)to + offset + to_lane * sizeof(float),
               (const char *)from + offset + from_lane * sizeof(float), sizeof(float));
    }
}

static Sweep sweep_of(const Layout *layout, void *scratch, int bundle, int substep) {
    return sweep_in((char *)scratch + bundle * sweep_scratch_size(layout), layout->row_count,
                    substep);
}

/// One lane's stem.
typedef struct Fork {
    int bundle, lane, row;
} Fork;

static Fork fork_of(const Layout *layout, int bundle, int lane) {
    Stem stem = layout->stems[bundle * SCRIM_LANE_COUNT + lane];
    return (Fork){stem.strand / SCRIM_LANE_COUNT, stem.strand % SCRIM_LANE_COUNT, stem.row};
}

/// Gives these lanes' first points the place, the drift and the turn of their stems.
static void follow_stems(const Layout *layout, int bundle, unsigned lanes) {
    Point *first = point_at(layout, bundle, 0);
    Rotation carrying = first->motion.rotation;
    for (int lane = 0; lane < SCRIM_LANE_COUNT; lane++) {
        if (lanes >> lane & 1) {
            Fork fork = fork_of(layout, bundle, lane);
            const Point *stem = point_at(layout, fork.bundle, fork.row);
            copy_lane(&first->position, lane, &stem->position, fork.lane, sizeof(Vector));
            copy_lane(&first->drift, lane, &stem->drift, fork.lane, sizeof(Vector));
            copy_lane(&carrying, lane, &stem->motion.rotation, fork.lane, sizeof carrying);
        }
    }
    first->motion.rotation = choose_rotation(
        scrim_mask_from_bits(lanes), compose(carrying, first->makeup.bend), first->motion.rotation);
}

/// One generation's lanes in one bundle.
typedef struct Brood {
    Bundle bundle;
    Sweep sweep;
    void *scratch;
    int generation;
    unsigned lanes;
} Brood;

static Sweep stem_sweep(const Brood *brood, Fork fork) {
    return sweep_of(&brood->bundle.tick->layout, brood->scratch, fork.bundle, brood->sweep.substep);
}

static void guess_from_stems(const Brood *brood) {
    const Bundle *bundle = &brood->bundle;
    Guess *guesses = brood->sweep.guesses;
    follow_stems(&bundle->tick->layout, bundle->index, brood->lanes);
    for (int lane = 0; lane < SCRIM_LANE_COUNT; lane++) {
        if (brood->lanes >> lane & 1) {
            Fork fork = fork_of(&bundle->tick->layout, bundle->index, lane);
            copy_lane(&guesses->move, lane, &stem_sweep(brood, fork).guesses[fork.row].move,
                      fork.lane, sizeof(Vector));
        }
    }
    for (int row = 1; row < bundle->row_count; row++) {
        guesses[row].move = guess_move(bundle, row, guesses[row - 1].move, guesses[row].segment,
                                       bundle->rows[row].torn);
    }
}

static void load_stems(const Brood *brood) {
    const Bundle *bundle = &brood->bundle;
    sweep_inwards(bundle, &brood->sweep);
    for (int lane = 0; brood->generation > 0 && lane < SCRIM_LANE_COUNT; lane++) {
        Fork fork = brood->lanes >> lane & 1 ? fork_of(&bundle->tick->layout, bundle->index, lane)
                                             : (Fork){0};
        if (fork.row > 0) { // A pin bears any load.
            Load own = {0}, *sum = &stem_sweep(brood, fork).loads[fork.row];
            copy_lane(&own, fork.lane, brood->sweep.loads, lane, sizeof own);
            *sum = (Load){add_costs(sum->cost, &own.cost), add(sum->tension, own.tension),
                          sum->touching + own.touching};
        }
    }
}

static void move_brood(const Brood *brood) {
    const Bundle *bundle = &brood->bundle;
    const Sweep *sweep = &brood->sweep;
    if (brood->generation == 0) {
        Vector *first = &bundle->points->position;
        *first = choose(scrim_mask_from_bits(brood->lanes),
                        pin_after(bundle, sweep->substep + 1).position, *first);
        sweep_outwards(bundle, sweep, brood->lanes);
        return;
    }
    follow_stems(&bundle->tick->layout, bundle->index, brood->lanes);
    for (int lane = 0; lane < SCRIM_LANE_COUNT; lane++) {
        if (brood->lanes >> lane & 1) {
            Fork fork = fork_of(&bundle->tick->layout, bundle->index, lane);
            Sweep stem = stem_sweep(brood, fork);
            copy_lane(sweep->answers, lane, &stem.answers[fork.row], fork.lane, sizeof(Answer));
            // A whole tree's limits give way if any of it meets a collider.
            copy_lane(&sweep->loads->touching, lane, &stem.loads->touching, fork.lane,
                      sizeof(Real));
        }
    }
    sweep_outwards(bundle, sweep, brood->lanes);
}

static void for_generation(const Tick *tick, int substep, void *scratch, int generation,
                           void (*work)(const Brood *)) {
    for (int index = 0; index < tick->layout.bundle_count; index++) {
        unsigned lanes = lanes_of(&tick->layout, index, generation);
        if (lanes) {
            work(&(Brood){bundle_at(tick, index, substep),
                          sweep_of(&tick->layout, scratch, index, substep), scratch, generation,
                          lanes});
        }
    }
}

void sweep_branches(const Tick *tick, int substep, void *scratch) {
    const Layout *layout = &tick->layout;
    for (int index = 0; index < layout->bundle_count; index++) {
        Bundle bundle = bundle_at(tick, index, substep);
        Sweep sweep = sweep_of(layout, scratch, index, substep);
        begin_sweep(&bundle, &sweep);
        memset(sweep.loads, 0, bundle.row_count * sizeof(Load));
        *sweep.answers = (Answer){0};
    }
    for (int generation = 1; generation <= layout->last_generation; generation++) {
        for_generation(tick, substep, scratch, generation, guess_from_stems);
    }
    for (int generation = layout->last_generation; generation >= 0; generation--) {
        for_generation(tick, substep, scratch, generation, load_stems);
    }
    for (int generation = 0; generation <= layout->last_generation; generation++) {
        for_generation(tick, substep, scratch, generation, move_brood);
    }
}

void lay_branches(const Tick *tick) {
    for (int generation = 1; generation <= tick->layout.last_generation; generation++) {
        for (int index = 0; index < tick->layout.bundle_count; index++) {
            unsigned lanes = lanes_of(&tick->layout, index, generation);
            if (lanes) {
                follow_stems(&tick->layout, index, lanes);
                lay_bundle(tick, index);
            }
        }
    }
}

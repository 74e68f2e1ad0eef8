// Probes from a file must not lead a renderer out of their arrays.
#include <scrim/frame/probes.h>

static bool is_within(int value, int least, int most) {
    return value >= least && value <= most;
}

static bool has_sound_counts(const ScrimProbes *probes) {
    return is_within(probes->probe_count, 1, SCRIM_PROBE_SETS * SCRIM_MOST_PROBES) &&
           is_within(probes->ray_count, 1, SCRIM_MOST_PROBE_RAYS) &&
           is_within(probes->surfel_count, 0, SCRIM_MOST_SURFELS) &&
           is_within(probes->bounces, 1, SCRIM_MOST_PROBE_BOUNCES) &&
           probes->sight_count == probes->probe_count * probes->ray_count &&
           probes->cell_count >= SCRIM_PROBE_SETS && probes->daylight_count == 1;
}

/// Counts down the cells that may yet be met, so that one with two parents cannot cause a long walk.
// NOLINTNEXTLINE(misc-no-recursion): depth is limited
static bool is_sound_cell(const ScrimProbes *probes, int index, int depth, int *left) {
    const ScrimProbeCell *cell = &probes->cells[index];
    bool is_sound = --*left >= 0 && depth <= SCRIM_DEEPEST_PROBE_CELL &&
                    is_within(cell->probe, -1, probes->probe_count - 1) &&
                    is_within(cell->child_count, 0, 8) &&
                    is_within(cell->first_child, 0, probes->cell_count - cell->child_count);
    for (int child = 0; is_sound && child < cell->child_count; child++) {
        is_sound = is_sound_cell(probes, cell->first_child + child, depth + 1, left);
    }
    return is_sound;
}

static bool are_sound_sights(const ScrimProbes *probes, const ScrimSight *sights, int count) {
    bool is_sound = true;
    for (int index = 0; index < count; index++) {
        is_sound &= sights[index] < probes->ray_count + probes->surfel_count;
    }
    return is_sound;
}

static bool has_sound_instances(const ScrimProbes *probes) {
    bool is_sound = true;
    for (int index = 0; index < probes->instance_count; index++) {
        ScrimProbedInstance instance = probes->instances[index];
        is_sound &= (is_within(instance.mix_count, 0, 1) || instance.mix_count == 6) &&
                    is_within(instance.first_mix, 0, probes->mix_count - instance.mix_count);
    }
    for (int index = 0; index < probes->mix_count; index++) {
        for (int place = 0; place < SCRIM_MIXED_PROBES; place++) {
            is_sound &= probes->mixes[index].probes[place] < probes->probe_count;
        }
    }
    return is_sound;
}

bool scrim_probes_check(const ScrimProbes *probes, ScrimError *error) {
    if (probes->probe_count == 0) {
        return true;
    }
    int left = probes->cell_count;
    bool is_sound = has_sound_counts(probes) && has_sound_instances(probes) &&
                    are_sound_sights(probes, probes->sights, probes->sight_count);
    for (int set = 0; is_sound && set < SCRIM_PROBE_SETS; set++) {
        is_sound = is_sound_cell(probes, set, 0, &left);
    }
    for (int index = 0; is_sound && index < probes->probe_count; index++) {
        is_sound = is_within(probes->probes[index].wall_count, 0, SCRIM_PROBE_WALLS);
    }
    for (int index = 0; is_sound && index < probes->surfel_count; index++) {
        is_sound = are_sound_sights(probes, probes->surfels[index].sights, SCRIM_SURFEL_SIGHTS);
    }
    return is_sound || SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "its light probes are damaged");
}

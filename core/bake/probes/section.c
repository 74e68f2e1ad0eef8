// Light probes in a bake's file. What is read must not lead a renderer out of its arrays.
#include "probes/steps.h"

enum { MOST_CELLS = SCRIM_PROBE_SETS * SCRIM_MOST_PROBES };

void scrim_probes_write(const ScrimBake *bake, ScrimWriter *writer) {
    const ScrimLightProbes *probes = bake->probes;
    SCRIM_WRITE(writer, probes->origin);
    SCRIM_WRITE(writer, probes->bounds);
    SCRIM_WRITE(writer, probes->fade);
    const int counts[] = {probes->is_relit,       probes->ray_count,   probes->bounces,
                          probes->cell_count,     probes->probe_count, probes->surfel_count,
                          probes->instance_count, probes->mix_count};
    for (int index = 0; index < SCRIM_COUNT(counts); index++) {
        scrim_write_int(writer, counts[index]);
    }
    scrim_write_items(writer, probes->cells, probes->cell_count, sizeof(ScrimProbeCell));
    scrim_write_items(writer, probes->probes, probes->probe_count, sizeof(ScrimLightProbe));
    scrim_write_items(writer, probes->sights, probes->sight_count, sizeof(ScrimSight));
    scrim_write_items(writer, probes->surfels, probes->surfel_count, sizeof(ScrimSurfel));
    scrim_write_items(writer, probes->instances, probes->instance_count,
                      sizeof(ScrimProbedInstance));
    scrim_write_items(writer, probes->mixes, probes->mix_count, sizeof(ScrimProbeMix));
    scrim_write_items(writer, probes->daylight, 1, sizeof(ScrimDaylight));
}

static bool is_within(int value, int least, int most) {
    return value >= least && value <= most;
}

static bool is_finite(ScrimVec3 vector) {
    return isfinite(vector.x + vector.y + vector.z);
}

/// Counts down the cells that may yet be met, so that one with two parents cannot make a walk long.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool is_sound_cell(const ScrimLightProbes *probes, int index, int depth, int *left) {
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

static bool are_sound_sights(const ScrimLightProbes *probes, const ScrimSight *sights, int count) {
    bool is_sound = true;
    for (int index = 0; index < count; index++) {
        is_sound &= sights[index] < probes->ray_count + probes->surfel_count;
    }
    return is_sound;
}

static bool has_sound_probes(const ScrimLightProbes *probes) {
    int left = probes->cell_count;
    bool is_sound = are_sound_sights(probes, probes->sights, probes->sight_count);
    for (int set = 0; set < SCRIM_PROBE_SETS; set++) {
        is_sound &= is_sound_cell(probes, set, 0, &left);
    }
    for (int index = 0; index < probes->probe_count; index++) {
        is_sound &= is_within(probes->probes[index].wall_count, 0, SCRIM_PROBE_WALLS);
    }
    return is_sound;
}

static bool has_sound_surfels(const ScrimLightProbes *probes) {
    bool is_sound = true;
    for (int index = 0; index < probes->surfel_count; index++) {
        const ScrimSurfel *surfel = &probes->surfels[index];
        is_sound &= is_finite(surfel->normal) && is_finite(surfel->albedo) &&
                    is_finite(surfel->glow) &&
                    are_sound_sights(probes, surfel->sights, SCRIM_SURFEL_SIGHTS);
    }
    return is_sound;
}

static bool has_sound_instances(const ScrimLightProbes *probes) {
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

static void read_arrays(ScrimReader *reader, ScrimLightProbes *probes) {
    probes->cells = scrim_read_items(reader, probes->cell_count, sizeof(ScrimProbeCell));
    probes->probes = scrim_read_items(reader, probes->probe_count, sizeof(ScrimLightProbe));
    probes->sights = scrim_read_items(reader, probes->sight_count, sizeof(ScrimSight));
    probes->surfels = scrim_read_items(reader, probes->surfel_count, sizeof(ScrimSurfel));
    probes->instances =
        scrim_read_items(reader, probes->instance_count, sizeof(ScrimProbedInstance));
    probes->mixes = scrim_read_items(reader, probes->mix_count, sizeof(ScrimProbeMix));
    probes->daylight = scrim_read_floats(reader, 1, sizeof(ScrimDaylight));
}

void scrim_probes_read(ScrimReader *reader, ScrimBake *bake) {
    ScrimLightProbes *probes = scrim_read_room(reader, 1, sizeof *probes);
    if (!probes) {
        return;
    }
    probes->origin = scrim_read_position(reader);
    SCRIM_READ(reader, probes->bounds);
    SCRIM_READ(reader, probes->fade);
    probes->is_relit = scrim_read_int(reader, 0, 1);
    probes->ray_count = scrim_read_int(reader, 1, SCRIM_MOST_PROBE_RAYS);
    probes->bounces = scrim_read_int(reader, 0, SCRIM_MOST_PROBE_BOUNCES);
    probes->cell_count = scrim_read_int(reader, SCRIM_PROBE_SETS, MOST_CELLS);
    probes->probe_count = scrim_read_int(reader, 1, MOST_CELLS);
    probes->surfel_count = scrim_read_int(reader, 1, SCRIM_MOST_SURFELS);
    probes->instance_count = scrim_read_int(reader, 0, INT32_MAX);
    probes->mix_count = scrim_read_int(reader, 0, INT32_MAX);
    probes->sight_count = probes->probe_count * probes->ray_count;
    read_arrays(reader, probes);
    if (probes->daylight &&
        scrim_read_require(reader, probes->fade > 0, "the light probes have no volume") &&
        scrim_read_require(reader, has_sound_probes(probes), "a light probe is out of range") &&
        scrim_read_require(reader, has_sound_surfels(probes), "a surfel is out of range") &&
        scrim_read_require(reader, has_sound_instances(probes),
                           "a prop's light probes are out of range")) {
        bake->probes = probes;
    }
}

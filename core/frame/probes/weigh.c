// Which probes light a point, and by how much.
#include <scrim/frame/probes.h>

/// In metres, a probe's weight starts to fall this far inside its walls, and falls on this scale.
static const float WALL_MARGIN = 0.3f, WALL_SOFTNESS = 0.2f;
/// Past them it falls on this scale too.
static const float BEHIND_SOFTNESS = 0.05f;

/// How far the probes below a cell can reach from its centre along an axis, in its sizes.
static const float CHILDREN_REACH = 0.25f + (SCRIM_PROBE_REACH + SCRIM_PROBE_NUDGE) / 2;

typedef struct Search {
    const ScrimLightProbes *probes;
    ScrimVec3 point;
    ScrimProbeVisit *visit;
    void *context;
    float total;
} Search;

// It never quite reaches zero. So a point that no probe sees, such as one inside a chair, is lit by
// those that it is least hidden from.
static float visibility(const ScrimLightProbe *probe, ScrimVec3 offset) {
    float inside = WALL_MARGIN;
    for (const ScrimVec4 *wall = probe->walls; wall < probe->walls + probe->wall_count; wall++) {
        inside = scrim_min(inside,
                           wall->x * offset.x + wall->y * offset.y + wall->z * offset.z + wall->w);
    }
    float depth = (WALL_MARGIN - inside) / WALL_SOFTNESS;
    float root = 1 / (1 + depth * depth), cube = root * root * root;
    float behind = scrim_min(inside, 0) / BEHIND_SOFTNESS, hidden = 1 + behind * behind;
    return cube * cube / (hidden * hidden);
}

static void try_probe(Search *search, int index) {
    const ScrimLightProbe *probe = &search->probes->probes[index];
    ScrimVec3 offset = scrim_vec3_subtract(search->point, probe->position);
    float nearness = 1 - scrim_vec3_dot(offset, offset) / (probe->reach * probe->reach);
    if (!(nearness > 0)) {
        return;
    }
    // The probes of large cells count only where no finer ones see the point.
    float fineness = 1 / (probe->size * probe->size);
    float weight = nearness * nearness * nearness * fineness * fineness * visibility(probe, offset);
    if (weight > 0 && isfinite(weight)) {
        search->total += weight;
        search->visit(search->context, index, weight);
    }
}

static void search_cell(Search *search, int index) { // NOLINT(misc-no-recursion): depth is limited
    const ScrimProbeCell *cell = &search->probes->cells[index];
    ScrimVec3 offset = scrim_vec3_subtract(search->point, cell->centre);
    float away = scrim_max(fabsf(offset.x), scrim_max(fabsf(offset.y), fabsf(offset.z)));
    if (cell->probe >= 0 && away < (SCRIM_PROBE_REACH + SCRIM_PROBE_NUDGE) * cell->size) {
        try_probe(search, cell->probe);
    }
    for (int child = 0; away < CHILDREN_REACH * cell->size && child < cell->child_count; child++) {
        search_cell(search, cell->first_child + child);
    }
}

float scrim_probes_weigh(const ScrimLightProbes *probes, ScrimProbeSet set, ScrimVec3 point,
                         ScrimProbeVisit *visit, void *context) {
    ScrimVec3 held = scrim_vec3_min(scrim_vec3_max(point, probes->bounds.low), probes->bounds.high);
    float left = 1 - scrim_vec3_distance(point, held) / probes->fade;
    if (probes->probe_count == 0 || !(left > 0)) {
        return 0;
    }
    Search search = {probes, held, visit, context, 0};
    search_cell(&search, (int)set);
    return search.total > 0 ? left * left * (3 - 2 * left) : 0;
}

/// From the heaviest.
typedef struct Heaviest {
    ScrimProbeTrust *trust;
    const void *context;
    int probes[SCRIM_MIXED_PROBES];
    float weights[SCRIM_MIXED_PROBES];
} Heaviest;

static void keep_if_heavy(void *context, int probe, float weight) {
    Heaviest *kept = context;
    if (kept->trust && weight > kept->weights[SCRIM_MIXED_PROBES - 1]) {
        weight *= kept->trust(kept->context, probe);
    }
    for (int place = SCRIM_MIXED_PROBES - 1; place >= 0 && weight > kept->weights[place]; place--) {
        if (place + 1 < SCRIM_MIXED_PROBES) {
            kept->probes[place + 1] = kept->probes[place];
            kept->weights[place + 1] = kept->weights[place];
        }
        kept->probes[place] = probe;
        kept->weights[place] = weight;
    }
}

ScrimProbeMix scrim_probes_mix(const ScrimLightProbes *probes, ScrimVec3 point,
                               ScrimProbeTrust *trust, const void *context) {
    Heaviest kept = {.trust = trust, .context = context};
    float cover = scrim_probes_weigh(probes, SCRIM_PROPS_PROBES, point, keep_if_heavy, &kept);
    float total = 0;
    for (int place = 0; place < SCRIM_MIXED_PROBES; place++) {
        total += kept.weights[place];
    }
    // The heaviest takes what rounding leaves, which would otherwise let the sky into any room.
    ScrimProbeMix mix = {0};
    int left = (int)(cover * UINT16_MAX);
    for (int place = SCRIM_MIXED_PROBES - 1; total > 0 && place >= 0; place--) {
        int share = place > 0 ? (int)(cover * UINT16_MAX * (kept.weights[place] / total)) : left;
        mix.probes[place] = (uint16_t)kept.probes[place];
        mix.shares[place] = (uint16_t)share;
        left -= share;
    }
    return mix;
}

void scrim_probe_axes(ScrimBasis basis, ScrimVec3 axes[3]) {
    ScrimBasis turned = scrim_basis_make(scrim_basis_rotation(basis), scrim_vec3(1, 1, 1));
    axes[0] = turned.x;
    axes[1] = turned.y;
    axes[2] = turned.z;
}

// Finds where each grip can take its point, and how hard it must pull.
#include "state.h"

#include <string.h>

/// How many times the weight of a whole sheet a grip can bear, and how many it pulls with while it
/// is far from its point. It may be pulling against a body then, where more would set it shaking.
static const float HOLDING_STRENGTH = 3, PULLING_STRENGTH = 0.6f;
/// Metres, at a scale of 1, at which it is halfway between the two.
static const float NEAR = 0.03f;
enum { REACH_ROUNDS = 8 };

/// In the order of the lanes.
static ScrimClothPlace lane_place(const ScrimCloth *cloth, const ScrimClothGrip *grip) {
    return (ScrimClothPlace){cloth->slots[grip->place.strand], grip->place.index};
}

static float arc_of(const ScrimCloth *cloth, ScrimClothPlace place) {
    return *POINT_FIELD(cloth, place.strand, place.index, makeup.arc);
}

static float along_strand(const ScrimCloth *cloth, ScrimClothPlace a, ScrimClothPlace b) {
    int low = a.index < b.index ? a.index : b.index, high = a.index + b.index - low;
    for (int row = low + 1; cloth->tear_count > 0 && row <= high; row++) {
        if (is_torn(cloth, a.strand, row)) {
            return INFINITY;
        }
    }
    return taut_length(cloth, fabsf(arc_of(cloth, a) - arc_of(cloth, b)));
}

/// By way of the next strands.
static float along_links(const ScrimCloth *cloth, ScrimClothPlace from, int last) {
    float length = 0;
    for (int strand = from.strand, next; strand != last; strand = next) {
        next = scrim_cloth_neighbour(cloth, strand, from.index, 1);
        if (next == strand) {
            return INFINITY;
        }
        length += *POINT_FIELD(cloth, strand, from.index, makeup.link_length);
    }
    return length;
}

/// The farthest apart that two points can be, if one strand or one row joins them.
static float room_between(const ScrimCloth *cloth, ScrimClothPlace a, ScrimClothPlace b) {
    if (a.strand == b.strand) {
        return along_strand(cloth, a, b);
    }
    return a.index == b.index
               ? scrim_min(along_links(cloth, a, b.strand), along_links(cloth, b, a.strand))
               : INFINITY;
}

static ScrimVec3 within(ScrimVec3 point, ScrimVec3 centre, float radius) {
    float distance = scrim_vec3_distance(point, centre);
    return distance > radius ? scrim_vec3_lerp(centre, point, radius / distance) : point;
}

static ScrimVec3 within_strand(const ScrimCloth *cloth, ScrimClothPlace place, ScrimVec3 point) {
    if (is_loose(cloth, place.strand, place.index)) {
        return point;
    }
    ScrimVec3 pin, tip;
    const Strand *record = &cloth->strands[place.strand];
    if (record->has_pinned_tip) {
        scrim_cloth_gather(cloth, STRAND_FIELD(cloth, tips, Tip, place.strand, to), &tip,
                           sizeof tip);
        ScrimClothPlace last = {place.strand, record->count - 1};
        point =
            place.index < last.index ? within(point, tip, along_strand(cloth, place, last)) : point;
    }
    scrim_cloth_gather(cloth, STRAND_FIELD(cloth, pins, Pin, place.strand, to.position), &pin,
                       sizeof pin);
    return within(point, pin, taut_length(cloth, arc_of(cloth, place)));
}

/// Two grips that are farther apart than their cloth allows both give way, the weaker more.
static bool draw_together(const ScrimCloth *cloth, const ScrimClothGrip *grips, ScrimVec3 *points,
                          int a, int b) {
    float room = room_between(cloth, lane_place(cloth, &grips[a]), lane_place(cloth, &grips[b]));
    ScrimVec3 excess = scrim_vec3_subtract(points[a], within(points[a], points[b], room));
    float share = (grips[b].weight + 1e-9f) / (grips[a].weight + grips[b].weight + 2e-9f);
    points[a] = scrim_vec3_add_scaled(points[a], excess, -share);
    points[b] = scrim_vec3_add_scaled(points[b], excess, 1 - share);
    return scrim_vec3_dot(excess, excess) > 0;
}

static void find_reachable(const ScrimCloth *cloth, const ScrimClothInput *input,
                           const Frames *frames, ScrimVec3 *points) {
    for (int index = 0; index < input->grip_count; index++) {
        const ScrimClothGrip *grip = &input->grips[index];
        points[index] = within_strand(
            cloth, lane_place(cloth, grip),
            scrim_vec3_add(frames->origin, scrim_basis_apply(input->place.basis, grip->point)));
    }
    bool has_moved = true;
    for (int round = 0; has_moved && round < REACH_ROUNDS; round++) {
        has_moved = false;
        for (int a = 0; a < input->grip_count; a++) {
            for (int b = 0; b < a; b++) {
                has_moved = draw_together(cloth, input->grips, points, a, b) || has_moved;
            }
        }
        for (int a = 0; has_moved && a < input->grip_count; a++) {
            points[a] = within_strand(cloth, lane_place(cloth, &input->grips[a]), points[a]);
        }
    }
}

/// Up to any tears, a grip carries half of its strand above it, all below it, and some of the
/// strands beside it.
static void size_lead(const ScrimCloth *cloth, ScrimClothPlace place, Lead *lead) {
    const Strand *record = &cloth->strands[place.strand];
    int first = place.index;
    while (first > 1 && !is_torn(cloth, place.strand, first)) {
        first--;
    }
    float whole = 0, carried = 0, branching = record->whole_length / (record->length + 1e-9f);
    for (int row = first;
         row < record->count && (row == first || !is_torn(cloth, place.strand, row)); row++) {
        float mass = *POINT_FIELD(cloth, place.strand, row, makeup.mass) * branching;
        whole += mass;
        carried += row < place.index ? mass / 2 : mass;
    }
    float strands = cloth->layout.linked ? (float)cloth->layout.strand_count : 1;
    float arc = arc_of(cloth, place);
    float elastic = is_loose(cloth, place.strand, place.index)
                        ? 0
                        : scrim_lead_elastic_rate(cloth, place.strand, arc);
    float miss =
        scrim_vec3_distance(scrim_cloth_position(cloth, place.strand, place.index), lead->from) /
        (NEAR * cloth->scale);
    float strength = scrim_lerp(PULLING_STRENGTH, HOLDING_STRENGTH, 1 / (1 + miss * miss));
    // A piece that is adrift has no pins to bear some of it.
    strength += is_adrift(cloth, place.strand, place.index) ? 1.0f : 0;
    lead->mass = carried * sqrtf(strands);
    lead->force = whole * (lead->haste + scrim_min(elastic * arc, 1e6f) +
                           strength * scrim_vec3_length(cloth->tick.gravity) * strands);
    lead->rate += scrim_lead_rate(cloth, lead->weight, arc, elastic / 2);
}

static void clear_grips(const ScrimCloth *cloth) {
    const Layout *layout = &cloth->layout;
    size_t count = (size_t)layout->bundle_count * layout->row_count * cloth->kernels->lane_count;
    memset(layout->grips, 0, count * sizeof(Grip));
}

static float *grip_field(const ScrimCloth *cloth, int strand, int row, size_t offset) {
    return row_lane(cloth, cloth->layout.grips, sizeof(Grip), strand, row) +
           offset / sizeof(float) * cloth->kernels->lane_count;
}

/// Tells a point of the nearest grip that enters solids, and how far its edges are from that.
static void find_nearest(const ScrimCloth *cloth, const ScrimClothInput *input, int strand,
                         int row) {
    ScrimVec3 rest = scrim_cloth_sized_point(cloth, strand, row);
    float *remoteness = grip_field(cloth, strand, row, offsetof(Grip, remoteness));
    float edge = scrim_max(*POINT_FIELD(cloth, strand, row, makeup.length),
                           *POINT_FIELD(cloth, strand, row, makeup.link_length));
    *remoteness = FAR_FROM_GRIPS;
    for (int index = 0; index < input->grip_count; index++) {
        ScrimClothPlace place = lane_place(cloth, &input->grips[index]);
        if (!input->grips[index].enters || (!cloth->layout.linked && place.strand != strand)) {
            continue;
        }
        ScrimVec3 held = scrim_cloth_sized_point(cloth, place.strand, place.index);
        float distance = scrim_max(scrim_vec3_distance(rest, held) - edge, 0);
        if (distance < *remoteness) {
            *remoteness = distance;
            scrim_cloth_scatter(cloth, grip_field(cloth, strand, row, offsetof(Grip, nearest)),
                                &cloth->goals.reachable.items[index], sizeof(ScrimVec3));
        }
    }
}

static const Goal *find_last(const GripGoals *goals, ScrimClothPlace place) {
    for (const GripGoal *goal = goals->items; goal < goals->items + goals->count; goal++) {
        if (goal->place.strand == place.strand && goal->place.index == place.index) {
            return &goal->goal;
        }
    }
    return NULL;
}

void scrim_cloth_follow_grips(ScrimCloth *cloth, const ScrimClothInput *input,
                              const Frames *frames) {
    Goals *goals = &cloth->goals;
    clear_grips(cloth);
    find_reachable(cloth, input, frames, goals->reachable.items);
    for (int index = 0; index < input->grip_count; index++) {
        const ScrimClothGrip *grip = &input->grips[index];
        ScrimClothPlace place = lane_place(cloth, grip);
        Lead lead = {.weight = grip->weight};
        const Goal *last = find_last(&goals->grips, grip->place);
        Goal next =
            scrim_lead_aim(cloth, frames, last, false, goals->reachable.items[index], &lead);
        scrim_lead_hasten(cloth, last, scrim_cloth_position(cloth, place.strand, place.index),
                          &next, &lead);
        goals->next_grips.items[index] = (GripGoal){next, grip->place};
        size_lead(cloth, place, &lead);
        scrim_cloth_scatter(cloth,
                            grip_field(cloth, place.strand, place.index, offsetof(Grip, lead)),
                            &lead, sizeof lead);
    }
    goals->grips.count = input->grip_count;
    memcpy(goals->grips.items, goals->next_grips.items, input->grip_count * sizeof(GripGoal));
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            find_nearest(cloth, input, strand, row);
        }
    }
}

// Turns the pairs into loads on the points, in each substep.
//
// A pair is a spring between a point and a triangle, whose parts are solved apart. So each side is
// drawn to where it would be if both kept their velocities and then shared out the overlap.
#include "layers/layer.h"

/// A spring's stiffness as it first touches, and what it gains by the time the layers coincide.
/// Both are in a point's mass over the substep squared.
static const float HARDNESS = 1;
static const float DEEP_HARDNESS = 6;
/// Metres a second at which an overlap is undone, and at which a point that is through comes back.
static const float PUSH_OUT_SPEED = 1;
static const float HOMING_SPEED = 0.2f;
static const float HOMING_HARDNESS = 2;
/// The outer layer gives way by at least this share however heavy it is, since a body is usually
/// behind the inner one.
static const float LEAST_OUTER_SHARE = 0.7f;
/// Friction is at most this stiff, as a share of the spring along the normal.
static const float MOST_GRIP = 1;
/// A foot is found again once its point has slid by this share of their distance.
static const float MOST_SLIDE = 0.7f;
/// A point that is behind by more than this share of the two radii is through.
static const float DEEPEST = 0.3f;

static float share_of_point(const Meeting *meeting, const Pair *pair) {
    if (!meeting->cloth->is_moving || !meeting->other->is_moving) {
        return meeting->cloth->is_moving ? 1 : 0;
    }
    // The second corner of a triangle is never a pin.
    float own = pair->ends[1]->mass, other = pair->corners[1]->mass;
    float inner = meeting->is_outer ? other : own;
    float outer_share = scrim_max(inner / (own + other + 1e-30f), LEAST_OUTER_SHARE);
    return meeting->is_outer ? outer_share : 1 - outer_share;
}

/// A spring that closes `gap` along the normal, and one that undoes `slip` across it.
static Load make_springs(Wide normal, float hardness, float gap, float grip, Wide slip) {
    Wide extra = normal * (hardness - grip);
    return (Load){.diagonal = extra * normal + (Wide){grip, grip, grip, hardness},
                  .mixed = extra * wide_roll(normal),
                  .slope = slip * grip + normal * (hardness * gap)};
}

/// `step` is the metres that a substep covers at 1 m/s, in the cloth's scale.
static void push_pair(Meeting *meeting, const Pair *pair, Wide ahead, float step) {
    const Node *const *corners = pair->corners;
    Wide offset = (pair->ends[0]->position + pair->ends[1]->position) * 0.5f + meeting->offset -
                  wide_blend(corners[0]->position, corners[1]->position, corners[2]->position,
                             pair->foot.weights);
    Wide normal = pair->normal, move = ahead - offset;
    float height = wide_dot(offset, normal), rise = wide_dot(move, normal);
    Push *push = &meeting->pushes[meeting->push_count];
    push->pair = pair;
    if (pair->height < -DEEPEST * pair->thickness) {
        // It pushes nothing back.
        float gap = rise - HOMING_SPEED * step;
        push->load = make_springs(normal, HOMING_HARDNESS * pair->firmness, gap, 0, move);
        push->share = 1;
        meeting->push_count += pair->is_through && gap < 0;
        return;
    }
    float gap = scrim_max(height - pair->thickness, -PUSH_OUT_SPEED * step) + rise;
    float depth = scrim_clamp(1 - (height + rise) / (pair->thickness + 1e-30f), 0, 1);
    float hardness = (HARDNESS + DEEP_HARDNESS * depth) * pair->firmness;
    Wide slip = move - normal * rise;
    float hold = pair->ends[1]->friction * -gap / (wide_length(slip) + 1e-30f);
    push->load = make_springs(normal, hardness, gap, hardness * scrim_min(hold, MOST_GRIP), slip);
    push->share = share_of_point(meeting, pair);
    meeting->push_count += gap < 0;
}

static void press_meeting(Meeting *meeting, bool is_fresh, float step) {
    meeting->push_count = 0;
    for (Pair *pair = meeting->pairs; pair < meeting->pairs + meeting->pair_count; pair++) {
        Wide ahead = offset_ahead(meeting, pair), change = ahead - pair->offset;
        float rise = wide_dot(change, pair->normal), height = pair->height + rise;
        float leeway = MOST_SLIDE * scrim_max(fabsf(height), pair->thickness);
        if (!is_fresh && wide_dot(change, change) - rise * rise > leeway * leeway) {
            scrim_pair_place(meeting, pair, pair->foot.triangle);
            ahead = offset_ahead(meeting, pair);
            height = wide_dot(ahead, pair->normal);
        }
        if (height < pair->thickness && pair->firmness > 0) {
            push_pair(meeting, pair, ahead, step);
        }
    }
}

void scrim_layers_press(const ScrimClothGroup *group, int part) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    // A cloth that stands still has begun no tick, and no snapshot holds its last.
    float brevity = cloth->is_moving ? cloth->tick.brevity : 1;
    for (int index = 0; layer && index < layer->meeting_count; index++) {
        press_meeting(&layer->meetings.items[index], layer->substep == 0,
                      cloth->scale * cloth->recipe.seconds / (float)layer->substep_count * brevity);
    }
}

static void add_load(const Layer *layer, const Node *node, const Load *load, float weight,
                     float share) {
    Load *sum = &layer->loads[node - layer->nodes];
    sum->diagonal += load->diagonal * weight;
    sum->mixed += load->mixed * weight;
    sum->slope += load->slope * (weight * share);
}

static void load_points(const Meeting *meeting, const Layer *layer) {
    for (const Push *push = meeting->pushes; push < meeting->pushes + meeting->push_count; push++) {
        add_load(layer, push->pair->ends[0], &push->load, 0.5f, push->share);
        add_load(layer, push->pair->ends[1], &push->load, 0.5f, push->share);
    }
}

static void load_triangles(const Meeting *meeting, const Layer *layer) {
    for (const Push *push = meeting->pushes; push < meeting->pushes + meeting->push_count; push++) {
        for (int corner = 0; corner < 3 && push->share < 1; corner++) {
            add_load(layer, push->pair->corners[corner], &push->load,
                     push->pair->foot.weights[corner], push->share - 1);
        }
    }
}

void scrim_layers_load(const ScrimClothGroup *group, int part) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    if (!cloth->layer || !cloth->is_moving) {
        return;
    }
    int push_count = 0;
    for (int other = 0; other < group->part_count; other++) {
        const Layer *layer = group->parts[other].cloth->layer;
        for (int index = 0; layer && index < layer->meeting_count; index++) {
            const Meeting *meeting = &layer->meetings.items[index];
            if (meeting->cloth == cloth || meeting->other == cloth) {
                (meeting->cloth == cloth ? load_points : load_triangles)(meeting, cloth->layer);
                cloth->layer->is_paired |= meeting->pair_count > 0;
                push_count += meeting->push_count;
            }
        }
    }
    if (push_count > 0) {
        scrim_layer_hand_over(cloth);
    }
}

// Turns the pairs into costs for the sweep, in each substep.
//
// A pair is a spring between a point and a triangle, whose parts are solved apart. So each side is
// drawn to where it would be if both kept their velocities and shared the overlap by their masses.
// The forces are then equal and opposite, and no stiffness makes them overshoot.
#include "layers/layer.h"

#include <string.h>

static const float HARDNESS = 4;
static const float PUSH_OUT_SPEED = 1;
static const float HOMING_HARDNESS = 2;
static const float DEEPEST = 1;
static const float DEEP_HARDNESS = 2;
static const float MOST_GRIP = 1;
static const float MOST_SLIDE = 0.25f;
static const float HOMING_DEPTH = 0;

/// Metres a second at which a point that is through is drawn back.
static const float HOMING_SPEED = 0.2f;

typedef struct Approach {
    ScrimVec3 offset, move; ///< Of the point, relative to its foot.
} Approach;

static inline Approach approach_of(const Meeting *meeting, const Pair *pair) {
    const Layer *sheet = meeting->other->layer;
    const Node *first = &meeting->cloth->layer->nodes[pair->ends[0]];
    const Node *last = &meeting->cloth->layer->nodes[pair->ends[1]];
    const int *corners = sheet->triangles[pair->foot.triangle].corners;
    const Node *a = &sheet->nodes[corners[0]], *b = &sheet->nodes[corners[1]];
    const Node *c = &sheet->nodes[corners[2]];
    ScrimVec3 point =
        scrim_vec3_add(scrim_vec3_lerp(first->position, last->position, 0.5f), meeting->offset);
    ScrimVec3 move = scrim_vec3_add(scrim_vec3_lerp(first->move, last->move, 0.5f), meeting->drift);
    const float *weights = pair->foot.weights;
    return (Approach){
        scrim_vec3_subtract(point, blend(a->position, b->position, c->position, weights)),
        scrim_vec3_subtract(move, blend(a->move, b->move, c->move, weights))};
}

/// Springs that close `gap` along the normal, and undo `slip` across it.
static void add_push(Meeting *meeting, const Pair *pair, float hardness, float gap, float grip,
                     ScrimVec3 slip) {
    ScrimVec3 normal = pair->normal, extra = scrim_vec3_scale(normal, hardness - grip);
    meeting->pushes[meeting->push_count++] =
        (Push){pair,
               {grip + extra.x * normal.x, extra.x * normal.y, extra.x * normal.z,
                grip + extra.y * normal.y, extra.y * normal.z, grip + extra.z * normal.z},
               scrim_vec3_add_scaled(scrim_vec3_scale(slip, grip), normal, hardness * gap)};
}

static void press_pair(Meeting *meeting, Pair *pair, float step) {
    Approach approach = approach_of(meeting, pair);
    ScrimVec3 change = scrim_vec3_subtract(approach.offset, pair->offset);
    float rise = scrim_vec3_dot(change, pair->normal);
    float slid = scrim_vec3_dot(change, change) - rise * rise;
    float height = pair->height + rise, closing = scrim_vec3_dot(approach.move, pair->normal);
    if (slid > pair->thickness * pair->thickness * MOST_SLIDE) {
        scrim_pair_place(meeting, pair, pair->foot.triangle);
        approach = approach_of(meeting, pair);
        height = pair->height;
        closing = scrim_vec3_dot(approach.move, pair->normal);
    }
    if (pair->firmness == 0) {
        return;
    }
    if (pair->is_through && height < -HOMING_DEPTH * pair->thickness) {
        float gap = closing - HOMING_SPEED * step;
        pair->is_homing = true;
        if (gap < 0) {
            add_push(meeting, pair, HOMING_HARDNESS * pair->firmness, gap, 0, approach.move);
        }
        return;
    }
    pair->is_homing = false;
    float gap = scrim_max(height - pair->thickness, -PUSH_OUT_SPEED * step) + closing;
    if (gap >= 0 || pair->height < -pair->thickness * DEEPEST) {
        return;
    }
    float hardness = (HARDNESS + DEEP_HARDNESS * scrim_min(-gap / (pair->thickness + 1e-30f), 1)) *
                     pair->firmness;
    ScrimVec3 slip = scrim_vec3_add_scaled(approach.move, pair->normal, -closing);
    float friction = meeting->cloth->layer->nodes[pair->ends[1]].friction;
    float grip =
        hardness * scrim_min(friction * -gap / (scrim_vec3_length(slip) + 1e-30f), MOST_GRIP);
    add_push(meeting, pair, hardness, gap, grip, slip);
}

void scrim_layers_press(const ScrimClothGroup *group, int part) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    for (int index = 0; layer && index < layer->meeting_count; index++) {
        Meeting *meeting = &layer->meetings.items[index];
        float step = cloth->scale * TICK_SECONDS / (float)layer->substep_count;
        meeting->push_count = 0;
        for (Pair *pair = meeting->pairs; pair < meeting->pairs + meeting->pair_count; pair++) {
            press_pair(meeting, pair, step);
        }
    }
}

static inline void add_load(PointCost *load, const Push *push, float weight, float share) {
    Symmetric *sum = &load->stiffness;
    const Symmetric *stiffness = &push->stiffness;
    sum->xx += stiffness->xx * weight;
    sum->xy += stiffness->xy * weight;
    sum->xz += stiffness->xz * weight;
    sum->yy += stiffness->yy * weight;
    sum->yz += stiffness->yz * weight;
    sum->zz += stiffness->zz * weight;
    load->slope = scrim_vec3_add_scaled(load->slope, push->slope, weight * share);
}

static void load_points(const Meeting *meeting, PointCost *loads) {
    for (const Push *push = meeting->pushes; push < meeting->pushes + meeting->push_count; push++) {
        const Pair *pair = push->pair;
        float share = pair->is_homing ? 1 : pair->share;
        if (pair->ends[0] == pair->ends[1]) {
            add_load(&loads[pair->ends[0]], push, 1, share);
        } else {
            add_load(&loads[pair->ends[0]], push, 0.5f, share);
            add_load(&loads[pair->ends[1]], push, 0.5f, share);
        }
    }
}

static void load_triangles(const Meeting *meeting, PointCost *loads) {
    for (const Push *push = meeting->pushes; push < meeting->pushes + meeting->push_count; push++) {
        const Pair *pair = push->pair;
        const int *corners = meeting->other->layer->triangles[pair->foot.triangle].corners;
        for (int corner = 0; corner < 3 && !pair->is_homing; corner++) {
            add_load(&loads[corners[corner]], push, pair->foot.weights[corner], pair->share - 1);
        }
    }
}

/// The sweep's cost is of the point's whole move, and in the cloth's own unit of mass.
static void hand_over(const ScrimCloth *cloth, int strand, int row, const PointCost *load) {
    size_t lanes = cloth->kernels->lane_count;
    float *pressure = POINT_FIELD(cloth, strand, row, pressure);
    Row *known = &cloth->layout.rows[strand / lanes * cloth->layout.row_count + row];
    if (!known->pressed) {
        memset(pressure - strand % lanes, 0, sizeof(PointCost) * lanes);
        known->pressed = true;
    }
    Symmetric k = load->stiffness;
    ScrimVec3 move = cloth->layer->nodes[cloth->strands[strand].first + row].move;
    float values[] = {k.xx,
                      k.xy,
                      k.xz,
                      k.yy,
                      k.yz,
                      k.zz,
                      load->slope.x - scrim_vec3_dot(scrim_vec3(k.xx, k.xy, k.xz), move),
                      load->slope.y - scrim_vec3_dot(scrim_vec3(k.xy, k.yy, k.yz), move),
                      load->slope.z - scrim_vec3_dot(scrim_vec3(k.xz, k.yz, k.zz), move)};
    float mass = *POINT_FIELD(cloth, strand, row, makeup.mass);
    for (size_t index = 0; index < sizeof values / sizeof *values; index++) {
        pressure[index * lanes] += values[index] * mass;
    }
}

static void hand_over_all(const ScrimCloth *cloth) {
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        PointCost *loads = &cloth->layer->loads[cloth->strands[strand].first];
        for (int row = 0; row < cloth->strands[strand].count; row++) {
            const Symmetric *stiffness = &loads[row].stiffness;
            if (stiffness->xx + stiffness->yy + stiffness->zz > 0) {
                hand_over(cloth, strand, row, &loads[row]);
                loads[row] = (PointCost){0};
            }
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
            if (meeting->cloth == cloth) {
                load_points(meeting, cloth->layer->loads);
            } else if (meeting->other == cloth) {
                load_triangles(meeting, cloth->layer->loads);
            } else {
                continue;
            }
            cloth->layer->is_paired |= meeting->pair_count > 0;
            push_count += meeting->push_count;
        }
    }
    if (push_count > 0) {
        hand_over_all(cloth);
    }
}

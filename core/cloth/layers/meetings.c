// Which layers may meet in a tick, and where their points are.
#include "layers/layer.h"

static const float MARGIN = 0.03f;

static bool check_layering(const ScrimClothGroup *group, int index, ScrimError *error) {
    ScrimClothLayering layering = group->layerings[index];
    int count = group->part_count;
    bool exist = layering.inner >= 0 && layering.inner < count && layering.outer >= 0 &&
                 layering.outer < count;
    return (exist && group->parts[layering.inner].cloth != group->parts[layering.outer].cloth) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "layering %d joins parts %d and %d; it needs two different ones of the %d",
                      index, layering.inner, layering.outer, count);
}

static bool has_triangles(const ScrimCloth *cloth) {
    return cloth->layer->triangle_count > 0;
}

static bool add_meeting(const ScrimCloth *cloth, const ScrimCloth *other, bool is_outer) {
    Layer *layer = cloth->layer;
    if (!has_triangles(other)) {
        return true;
    }
    if (!scrim_layer_reserve(cloth, layer->meeting_count + 1)) {
        return false;
    }
    Meeting *meeting = &layer->meetings.items[layer->meeting_count++];
    meeting->cloth = cloth;
    meeting->other = other;
    meeting->is_outer = is_outer;
    return true;
}

static bool has_layer(ScrimCloth *cloth) {
    return cloth->layer || (cloth->layer = scrim_layer_create(cloth));
}

bool scrim_layers_admit(const ScrimClothGroup *group, int *failed, ScrimError *error) {
    for (int part = 0; part < group->part_count; part++) {
        if (group->parts[part].cloth->layer) {
            group->parts[part].cloth->layer->meeting_count = 0;
        }
    }
    *failed = 0;
    for (int index = 0; index < group->layering_count; index++) {
        if (!check_layering(group, index, error)) {
            return false;
        }
        ScrimCloth *inner = group->parts[group->layerings[index].inner].cloth;
        ScrimCloth *outer = group->parts[group->layerings[index].outer].cloth;
        if (!has_layer(inner) || !has_layer(outer) || !add_meeting(inner, outer, false) ||
            !add_meeting(outer, inner, true)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return true;
}

static ScrimVec3 offset_after(const Meeting *meeting, int substeps) {
    return scrim_double3_relative(scrim_cloth_origin_after(meeting->cloth, substeps),
                                  scrim_cloth_origin_after(meeting->other, substeps));
}

/// From the pins and the lengths alone, so that layers far apart cost nothing more.
static bool could_meet(Meeting *meeting, int substep_count) {
    const ScrimCloth *cloth = meeting->cloth, *other = meeting->other;
    meeting->offset = offset_after(meeting, 0);
    ScrimVec3 travel = scrim_vec3_subtract(offset_after(meeting, substep_count), meeting->offset);
    meeting->drift = scrim_vec3_scale(travel, 1 / (float)substep_count);
    float range = scrim_cloth_pin_spread(cloth) + cloth->reach + scrim_cloth_pin_spread(other) +
                  other->reach + scrim_vec3_length(travel);
    return (cloth->is_moving || other->is_moving) && scrim_vec3_length(meeting->offset) < range;
}

bool scrim_layers_begin(const ScrimClothGroup *group, int substep_count) {
    for (int part = 0; part < group->part_count; part++) {
        Layer *layer = group->parts[part].cloth->layer;
        if (layer) {
            layer->is_near = layer->is_paired = false;
            layer->substep_count = substep_count;
        }
    }
    bool is_any_near = false;
    for (int part = 0; part < group->part_count; part++) {
        Layer *layer = group->parts[part].cloth->layer;
        for (int index = 0; layer && index < layer->meeting_count; index++) {
            Meeting *meeting = &layer->meetings.items[index];
            meeting->pair_count = meeting->push_count = 0;
            meeting->is_near = could_meet(meeting, substep_count);
            if (meeting->is_near) {
                is_any_near = layer->is_near = meeting->other->layer->is_near = true;
            }
        }
    }
    return is_any_near;
}

static ScrimVec3 read_vector(const float *lane, size_t lanes) {
    return (ScrimVec3){lane[0], lane[lanes], lane[2 * lanes]};
}

/// `done` counts the tick's substeps so far.
static void read_nodes(const ScrimCloth *cloth, int done) {
    size_t lanes = cloth->kernels->lane_count, stride = lanes * sizeof(Point) / sizeof(float);
    float seconds = cloth->is_moving ? cloth->tick.substep_seconds : 0;
    float share = cloth->is_moving ? 1 / (float)(cloth->layer->substep_count - done) : 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        Node *nodes = &cloth->layer->nodes[cloth->strands[strand].first];
        const float *position = POINT_FIELD(cloth, strand, 0, position);
        const float *velocity = POINT_FIELD(cloth, strand, 0, motion.velocity);
        for (int row = 0, count = cloth->strands[strand].count; row < count; row++) {
            nodes[row].position = read_vector(position + row * stride, lanes);
            nodes[row].move =
                scrim_vec3_scale(read_vector(velocity + row * stride, lanes), seconds);
        }
        const float *pin = lane_in(cloth, cloth->layout.pins, sizeof(Pin), strand / lanes, strand);
        ScrimVec3 target =
            read_vector(pin + offsetof(Pin, to.position) / sizeof(float) * lanes, lanes);
        nodes->move = scrim_vec3_scale(scrim_vec3_subtract(target, nodes->position), share);
    }
}

static void read_makeup(const ScrimCloth *cloth) {
    size_t stride = cloth->kernels->lane_count * sizeof(Point) / sizeof(float);
    ScrimTaper density = cloth->recipe.material.density, radius = cloth->recipe.material.radius;
    float unit = scrim_max(density.root, density.tip);
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        Node *nodes = &cloth->layer->nodes[cloth->strands[strand].first];
        const float *radii = POINT_FIELD(cloth, strand, 0, makeup.radius);
        const float *masses = POINT_FIELD(cloth, strand, 0, makeup.mass);
        const float *frictions = POINT_FIELD(cloth, strand, 0, makeup.friction);
        for (int row = 0, count = cloth->strands[strand].count; row < count; row++) {
            nodes[row].radius = radii[row * stride];
            nodes[row].mass = masses[row * stride] * unit;
            nodes[row].friction = frictions[row * stride];
        }
    }
    cloth->layer->most_radius = scrim_max(radius.root, radius.tip) * cloth->scale;
}

void scrim_layers_survey(const ScrimClothGroup *group, int part) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    if (!layer || !layer->is_near) {
        return;
    }
    read_nodes(cloth, 0);
    read_makeup(cloth);
    ScrimBounds bounds = scrim_bounds_empty();
    for (const Node *node = layer->nodes; node < layer->nodes + cloth->point_count; node++) {
        ScrimVec3 ahead =
            scrim_vec3_add_scaled(node->position, node->move, (float)layer->substep_count);
        bounds = scrim_bounds_merge(bounds, box_between(node->position, ahead));
    }
    layer->bounds = bounds;
}

static float reach_of(const Meeting *meeting) {
    float thickness = meeting->cloth->layer->most_radius + meeting->other->layer->most_radius;
    return thickness + MARGIN * meeting->other->scale +
           scrim_vec3_length(meeting->drift) * (float)meeting->other->layer->substep_count;
}

bool scrim_meeting_is_close(const Meeting *meeting) {
    ScrimBounds box = meeting->cloth->layer->bounds;
    box = (ScrimBounds){scrim_vec3_add(box.low, meeting->offset),
                        scrim_vec3_add(box.high, meeting->offset)};
    return meeting->is_near &&
           boxes_overlap(grow_box(box, reach_of(meeting)), meeting->other->layer->bounds);
}

static void find_normals(const ScrimCloth *cloth) {
    Node *nodes = cloth->layer->nodes;
    for (int node = 0; node < cloth->point_count; node++) {
        Around around = cloth->layer->around[node];
        ScrimVec3 along =
            scrim_vec3_subtract(nodes[around.below].position, nodes[around.above].position);
        ScrimVec3 across =
            scrim_vec3_subtract(nodes[around.next].position, nodes[around.previous].position);
        nodes[node].normal =
            scrim_vec3_normalize(scrim_vec3_cross(along, across), scrim_vec3(0, 0, 0));
    }
}

void scrim_layers_index(const ScrimClothGroup *group, int part) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    float reach = -1;
    for (int other = 0; other < group->part_count; other++) {
        const Layer *layer = group->parts[other].cloth->layer;
        for (int index = 0; layer && index < layer->meeting_count; index++) {
            const Meeting *meeting = &layer->meetings.items[index];
            if (meeting->other == cloth && scrim_meeting_is_close(meeting)) {
                reach = scrim_max(reach, reach_of(meeting));
            }
        }
    }
    if (reach >= 0) {
        find_normals(cloth);
        scrim_grid_fill(cloth->layer, reach);
    }
}

void scrim_layers_follow(const ScrimClothGroup *group, int part, int substep) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    if (!layer || !layer->is_near) {
        return;
    }
    for (int index = 0; index < layer->meeting_count; index++) {
        Meeting *meeting = &layer->meetings.items[index];
        meeting->offset = scrim_vec3_add(meeting->offset, meeting->drift);
    }
    if (layer->is_paired && substep + 1 < layer->substep_count) {
        read_nodes(cloth, substep + 1);
    }
    // The links set this afresh in each substep, but loose strands have none to do it.
    for (int row = 0; layer->is_paired && !cloth->layout.linked &&
                      row < cloth->layout.bundle_count * cloth->layout.row_count;
         row++) {
        cloth->layout.rows[row].pressed = false;
    }
}

// Takes a layer's points out of the kernels' lanes, and puts its loads back in.
#include "layers/layer.h"

#include <string.h>

/// The least that a normal has along its strand's own, before it is brought back to length 1.
static const float LEAST_LEAN = 1.5f;
/// Springs up to this stiff, in a point's mass over the substep squared, can act as plain forces.
static const float FREE_HARDNESS = 0.7f;
/// Stiffer ones act as extra mass. It keeps this share of its velocity in a substep, since mass
/// that came and went with all its momentum would pump energy in.
static const float BORROWED_KEEP = 0.95f;

static Wide read_vector(const float *lane, size_t lanes) {
    return (Wide){lane[0], lane[lanes], lane[2 * lanes], 0};
}

/// In floats, from a field of one point to the same field of the next.
static size_t row_stride(const ScrimCloth *cloth) {
    return cloth->kernels->lane_count * sizeof(Point) / sizeof(float);
}

void scrim_layer_read_nodes(const ScrimCloth *cloth, int done) {
    size_t lanes = cloth->kernels->lane_count, stride = row_stride(cloth);
    float seconds = cloth->is_moving ? cloth->tick.substep_seconds : 0;
    float share = cloth->is_moving ? 1 / (float)(cloth->layer->substep_count - done) : 0;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        Node *nodes = &cloth->layer->nodes[cloth->strands[strand].first];
        const float *positions = POINT_FIELD(cloth, strand, 0, position);
        const float *velocities = POINT_FIELD(cloth, strand, 0, motion.velocity);
        for (int row = 0, count = cloth->strands[strand].count; row < count; row++) {
            Wide position = nodes[row].position = read_vector(positions + row * stride, lanes);
            nodes[row].ahead = position + read_vector(velocities + row * stride, lanes) * seconds;
        }
        if (stem_of(cloth, strand).strand < 0) {
            Wide target = read_vector(STRAND_FIELD(cloth, pins, Pin, strand, to.position), lanes);
            nodes->ahead = nodes->position + (target - nodes->position) * share;
        }
    }
}

void scrim_layer_read_makeup(const ScrimCloth *cloth) {
    size_t stride = row_stride(cloth);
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

/// A segment's y axis is the sheet's normal at rest, and no fold turns it.
static Wide strand_normal(const float *rotation, size_t lanes) {
    float x = rotation[0], y = rotation[lanes], z = rotation[2 * lanes], w = rotation[3 * lanes];
    return (Wide){2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0};
}

/// A sheet can fold through itself, and so face inward. Two layers that trusted such normals would
/// draw each other into a knot, so each normal leans toward its strand's.
void scrim_layer_find_normals(const ScrimCloth *cloth) {
    size_t lanes = cloth->kernels->lane_count, stride = row_stride(cloth);
    Node *nodes = cloth->layer->nodes;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        const float *rotations = POINT_FIELD(cloth, strand, 0, motion.rotation);
        int node = cloth->strands[strand].first;
        for (int row = 0; row < cloth->strands[strand].count; row++, node++) {
            Around around = cloth->layer->around[node];
            Wide along = nodes[around.below].position - nodes[around.above].position;
            Wide across = nodes[around.next].position - nodes[around.previous].position;
            Wide normal = wide_unit(wide_cross(along, across));
            Wide own = strand_normal(rotations + row * stride, lanes);
            nodes[node].normal =
                wide_unit(normal + own * scrim_max(LEAST_LEAN - wide_dot(normal, own), 0));
        }
    }
}

/// The sweep's cost is of the point's whole move, and in the cloth's own unit of mass.
static void add_pressure(float *pressure, size_t lanes, const Load *load, Wide move, float mass) {
    Wide slope = load->slope * mass;
    if (load->diagonal[3] > FREE_HARDNESS) {
        float borrowed = (1 - FREE_HARDNESS / load->diagonal[3]) * mass;
        Wide diagonal = load->diagonal * borrowed, mixed = load->mixed * borrowed;
        move *= BORROWED_KEEP;
        slope -= diagonal * move + mixed * wide_roll(move) + wide_roll(wide_roll(mixed * move));
        float stiffness[] = {diagonal[0], mixed[0], mixed[2], diagonal[1], mixed[1], diagonal[2]};
        for (int index = 0; index < SCRIM_COUNT(stiffness); index++) {
            pressure[index * lanes] += stiffness[index];
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        pressure[(offsetof(PointCost, slope) / sizeof(float) + axis) * lanes] += slope[axis];
    }
}

static void hand_over_strand(const ScrimCloth *cloth, int strand) {
    size_t lanes = cloth->kernels->lane_count, stride = row_stride(cloth);
    const Node *nodes = &cloth->layer->nodes[cloth->strands[strand].first];
    Load *loads = &cloth->layer->loads[cloth->strands[strand].first];
    Row *rows = &cloth->layout.rows[strand / lanes * cloth->layout.row_count];
    float *pressures = POINT_FIELD(cloth, strand, 0, pressure);
    const float *masses = POINT_FIELD(cloth, strand, 0, makeup.mass);
    loads[0] = (Load){0};
    for (int row = 1, count = cloth->strands[strand].count; row < count; row++) {
        if (loads[row].diagonal[3] == 0) {
            continue;
        }
        float *pressure = pressures + row * stride;
        if (!rows[row].pressed) {
            memset(pressure - strand % lanes, 0, sizeof(PointCost) * lanes);
            rows[row].pressed = true;
        }
        add_pressure(pressure, lanes, &loads[row], nodes[row].ahead - nodes[row].position,
                     masses[row * stride]);
        loads[row] = (Load){0};
    }
}

void scrim_layer_hand_over(const ScrimCloth *cloth) {
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        hand_over_strand(cloth, strand);
    }
}

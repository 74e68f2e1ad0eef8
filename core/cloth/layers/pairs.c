// Finds, once a tick, the triangle of each other layer that each point may touch.
#include "layers/layer.h"

static const float INNER_WEIGHT = 1;
static const float LEAST_RIDGE = 1;
static const float EDGE_THICKNESS = 0.7f;

/// The share of the work of parting them that falls to the point.
static float share_of(const Meeting *meeting, float mass, float other_mass) {
    if (!meeting->cloth->is_moving || !meeting->other->is_moving) {
        return meeting->cloth->is_moving ? 1 : 0;
    }
    other_mass *= meeting->is_outer ? INNER_WEIGHT : 1 / INNER_WEIGHT;
    return other_mass / (mass + other_mass + 1e-30f);
}

void scrim_pair_place(const Meeting *meeting, Pair *pair, int triangle) {
    const Layer *sheet = meeting->other->layer;
    const Node *first = &meeting->cloth->layer->nodes[pair->ends[0]];
    const Node *last = &meeting->cloth->layer->nodes[pair->ends[1]];
    ScrimVec3 point =
        scrim_vec3_add(scrim_vec3_lerp(first->position, last->position, 0.5f), meeting->offset);
    pair->foot = scrim_layer_walk(sheet, triangle, point);

    const int *corners = sheet->triangles[pair->foot.triangle].corners;
    const Node *a = &sheet->nodes[corners[0]], *b = &sheet->nodes[corners[1]];
    const Node *c = &sheet->nodes[corners[2]];
    const float *weights = pair->foot.weights;
    ScrimVec3 normal =
        scrim_vec3_normalize(blend(a->normal, b->normal, c->normal, weights), scrim_vec3(0, 0, 0));
    pair->normal = scrim_vec3_scale(normal, meeting->side);
    pair->offset =
        scrim_vec3_subtract(point, blend(a->position, b->position, c->position, weights));
    pair->thickness =
        last->radius + a->radius * weights[0] + b->radius * weights[1] + c->radius * weights[2];
    if (first != last) {
        pair->thickness *= EDGE_THICKNESS;
    }
    // The second corner of a triangle is never a pin.
    pair->share = share_of(meeting, last->mass, b->mass);

    float height = scrim_vec3_dot(pair->offset, pair->normal);
    if (pair->foot.on_rim) {
        float aside = scrim_vec3_length(scrim_vec3_add_scaled(pair->offset, pair->normal, -height));
        pair->firmness = scrim_max(1 - aside / (pair->thickness + 1e-30f), 0);
        pair->height = height;
    } else {
        float distance = scrim_vec3_length(pair->offset);
        pair->firmness = 1;
        pair->height = height < 0 ? -distance : distance;
    }
}

Pair *scrim_pair_add(Meeting *meeting, int first, int last, int triangle) {
    Pair *pair = &meeting->pairs[meeting->pair_count++];
    *pair = (Pair){.ends = {first, last}};
    scrim_pair_place(meeting, pair, triangle);
    return pair;
}

static void pair_points(Meeting *meeting) {
    const Layer *layer = meeting->cloth->layer, *sheet = meeting->other->layer;
    for (int index = 0; index < meeting->cloth->point_count; index++) {
        const Node *node = &layer->nodes[index];
        layer->pair_of[index] = NONE;
        ScrimVec3 point = scrim_vec3_add(node->position, meeting->offset);
        int triangle = scrim_grid_find(sheet, point);
        if (triangle == NONE) {
            triangle = scrim_grid_find(
                sheet, scrim_vec3_add_scaled(point, node->move, (float)layer->substep_count));
        }
        if (triangle != NONE) {
            layer->pair_of[index] = meeting->pair_count;
            scrim_pair_add(meeting, index, index, triangle);
        }
    }
}

/// An edge whose ends are both clear can still cut through a ridge between them.
static void pair_edge(Meeting *meeting, int first, int last) {
    const Layer *layer = meeting->cloth->layer;
    if (first == last || layer->pair_of[first] == NONE || layer->pair_of[last] == NONE) {
        return;
    }
    const Pair *from = &meeting->pairs[layer->pair_of[first]];
    const Pair *to = &meeting->pairs[layer->pair_of[last]];
    ScrimVec3 span = scrim_vec3_subtract(layer->nodes[last].position, layer->nodes[first].position);
    // The height of a ridge whose two flat sides have these normals.
    float ridge = scrim_vec3_dot(scrim_vec3_subtract(to->normal, from->normal), span) / 4;
    if (ridge > (1 - EDGE_THICKNESS) * to->thickness * LEAST_RIDGE) {
        scrim_pair_add(meeting, first, last, to->foot.triangle);
    }
}

static void pair_edges(Meeting *meeting) {
    const Around *around = meeting->cloth->layer->around;
    for (int node = 0; node < meeting->cloth->point_count; node++) {
        if (around[node].above != node) {
            pair_edge(meeting, around[node].above, node);
            pair_edge(meeting, node, around[node].next);
        }
    }
}

void scrim_layers_pair(const ScrimClothGroup *group, int part) {
    ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    if (!layer || !layer->is_near) {
        return;
    }
    bool untangles =
        cloth->is_moving && !(group->parts[part].input->disabled & SCRIM_CLOTH_UNTANGLING);
    if (untangles) {
        scrim_untangle_begin(cloth);
    }
    for (int index = 0; index < layer->meeting_count; index++) {
        Meeting *meeting = &layer->meetings.items[index];
        if (!scrim_meeting_is_close(meeting)) {
            continue;
        }
        meeting->side = scrim_layer_side(meeting);
        pair_points(meeting);
        if (untangles) {
            scrim_untangle(cloth, index);
        }
        if (!(group->parts[part].input->disabled & SCRIM_CLOTH_LAYER_EDGES)) {
            pair_edges(meeting);
        }
    }
}

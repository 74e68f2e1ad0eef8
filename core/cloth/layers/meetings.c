// Which layers may meet in a tick, and where their points are.
#include "layers/layer.h"

/// Metres beyond their two radii at which layers find each other.
static const float MARGIN = 0.02f;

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

static bool add_meeting(ScrimCloth *cloth, const ScrimCloth *other, bool is_outer) {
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

void scrim_layers_forget(ScrimCloth *cloth) {
    cloth->search_turn = 0;
    cloth->tracks.count = 0;
}

/// Tracks are kept for as long as the cloth has as many meetings. One that is out of date is only a
/// poor place to start a walk.
static void fit_tracks(ScrimCloth *cloth) {
    int count = cloth->layer ? cloth->layer->meeting_count * cloth->point_count : 0;
    for (int index = 0; count != cloth->tracks.count && index < count; index++) {
        cloth->tracks.items[index] = (Track){0};
    }
    cloth->tracks.count = count;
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
        if (!has_layer(inner) || !has_layer(outer) ||
            !add_meeting(inner, outer, group->layerings[index].side_by_side != 0) ||
            !add_meeting(outer, inner, true)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    for (int part = 0; part < group->part_count; part++) {
        fit_tracks(group->parts[part].cloth);
    }
    return true;
}

static Wide offset_after(const Meeting *meeting, int substeps) {
    return widen(scrim_double3_relative(scrim_cloth_origin_after(meeting->cloth, substeps),
                                        scrim_cloth_origin_after(meeting->other, substeps)));
}

static bool makes_contacts(const ScrimCloth *cloth) {
    return !cloth->is_moving || !(cloth->tick.disabled & SCRIM_CLOTH_CONTACTS);
}

/// From the pins and the lengths alone, so that layers far apart cost nothing more.
static bool could_meet(Meeting *meeting, int substep_count) {
    const ScrimCloth *cloth = meeting->cloth, *other = meeting->other;
    meeting->offset = offset_after(meeting, 0);
    Wide travel = offset_after(meeting, substep_count) - meeting->offset;
    meeting->drift = travel / (float)substep_count;
    float range = scrim_cloth_range(cloth) + scrim_cloth_range(other) + wide_length(travel);
    return (cloth->is_moving || other->is_moving) && makes_contacts(cloth) &&
           makes_contacts(other) && wide_length(meeting->offset) < range;
}

bool scrim_layers_begin(const ScrimClothGroup *group, int substep_count) {
    for (int part = 0; part < group->part_count; part++) {
        Layer *layer = group->parts[part].cloth->layer;
        if (layer) {
            layer->is_near = layer->is_paired = false;
            layer->substep_count = substep_count;
            layer->substep = 0;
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

void scrim_layers_survey(const ScrimClothGroup *group, int part) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    if (!layer || !layer->is_near) {
        return;
    }
    scrim_layer_read_nodes(cloth, 0);
    scrim_layer_read_makeup(cloth);
    Box bounds = box_empty();
    for (const Node *node = layer->nodes; node < layer->nodes + cloth->point_count; node++) {
        Wide travel = (node->ahead - node->position) * (float)layer->substep_count;
        bounds = box_merge(bounds, box_between(node->position, node->position + travel));
    }
    layer->bounds = bounds;
}

static float reach_of(const Meeting *meeting) {
    float thickness = meeting->cloth->layer->most_radius + meeting->other->layer->most_radius;
    return thickness + MARGIN * meeting->other->scale +
           wide_length(meeting->drift) * (float)meeting->other->layer->substep_count;
}

bool scrim_meeting_is_close(const Meeting *meeting) {
    Box box = meeting->cloth->layer->bounds;
    box = (Box){box.low + meeting->offset, box.high + meeting->offset};
    return meeting->is_near &&
           boxes_overlap(box_grow(box, reach_of(meeting)), meeting->other->layer->bounds);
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
        scrim_layer_find_normals(cloth);
        scrim_grid_fill(cloth->layer, reach);
    }
}

void scrim_layers_follow(const ScrimClothGroup *group, int part) {
    const ScrimCloth *cloth = group->parts[part].cloth;
    Layer *layer = cloth->layer;
    if (!layer || !layer->is_near) {
        return;
    }
    for (int index = 0; index < layer->meeting_count; index++) {
        Meeting *meeting = &layer->meetings.items[index];
        meeting->offset += meeting->drift;
    }
    layer->substep++;
    if (layer->is_paired && layer->substep < layer->substep_count) {
        scrim_layer_read_nodes(cloth, layer->substep);
    }
    // The links set this afresh in each substep, but loose strands have none to do it.
    for (int row = 0; layer->is_paired && !cloth->layout.linked &&
                      row < cloth->layout.bundle_count * cloth->layout.row_count;
         row++) {
        cloth->layout.rows[row].pressed = false;
    }
}

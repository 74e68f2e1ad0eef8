// From the fields of a cloth or a garment to its rest shape.
#include "internal.h"

static const ScrimClothMaterial NO_FABRIC = {
    .density = {0.03f, 0.03f},
    .bend = {1e-5f, 1e-5f},
    .bend_side = {1e-5f, 1e-5f},
    .twist = {1e-5f, 1e-5f},
    .damping = {1, 1},
    .radius = {0.005f, 0.005f},
    .friction = {0.3f, 0.3f},
};

static ScrimPair pair(ScrimTaper taper) {
    return (ScrimPair){taper.root, taper.tip};
}

/// A stiffness that equals `bend` is left unset, so that it follows the author's own `bend`.
static ScrimPair unless_bend(ScrimTaper stiffness, ScrimTaper bend) {
    bool is_same = stiffness.root == bend.root && stiffness.tip == bend.tip;
    return is_same ? (ScrimPair){NAN, NAN} : pair(stiffness);
}

static ScrimPair unless_off(ScrimTaper value, double unit) {
    bool is_off = value.root == 0 && value.tip == 0;
    return is_off ? (ScrimPair){NAN, NAN} : (ScrimPair){value.root / unit, value.tip / unit};
}

void scrim_cloth_take_material(const ScrimClothMaterial *material, ClothValues *values) {
    values->inertia = (ScrimPair){1 - material->numbness.root, 1 - material->numbness.tip};
    values->density = pair(material->density);
    values->bend = pair(material->bend);
    values->bend_side = unless_bend(material->bend_side, material->bend);
    values->twist = unless_bend(material->twist, material->bend);
    values->damping = pair(material->damping);
    values->drag = pair(material->drag);
    values->lift = pair(material->lift);
    values->radius = pair(material->radius);
    values->friction = pair(material->friction);
    values->stretch = unless_off(material->stretch, 1);
    values->max_speed = unless_off(material->max_speed, 1);
    values->angle_limit = unless_off(material->angle_limit, SCRIM_RADIANS_PER_DEGREE);
    values->max_distance = unless_off(material->max_distance, 1);
    values->backstop = unless_off(material->backstop, 1);
}

void scrim_cloth_take_fabric(ScrimObjectKind kind, ClothValues *values) {
    const ScrimPattern *pattern = kind == SCRIM_OBJECT_GARMENT && values->garment >= 0
                                      ? SCRIM_PATTERNS[values->garment]
                                      : NULL;
    if (kind == SCRIM_OBJECT_GARMENT && values->fabric < 0) {
        values->fabric = scrim_names_find(SCRIM_FABRIC_NAMES, pattern ? pattern->fabric : "cotton");
    }
    ScrimClothMaterial material =
        values->fabric < 0 ? NO_FABRIC : scrim_fabric(values->fabric).material;
    bool is_sheet = values->links < 0 ? (pattern ? pattern->is_sheet : kind == SCRIM_OBJECT_GARMENT)
                                      : values->links != SCRIM_LINKS_NONE;
    if (!is_sheet) {
        // A lone strand is a round cord, with no weave to hold it from the side.
        material.bend_side = material.twist = material.bend;
    }
    if (pattern && pattern->adjust) {
        pattern->adjust(&material);
    }
    scrim_cloth_take_material(&material, values);
    values->body = scrim_kind_is_part(kind);
    values->attach = pattern ? ATTACH_SKIN : ATTACH_BONE;
    if (pattern) {
        values->type = SCRIM_GARMENT_NAMES[values->garment];
        values->color = to_doubles(pattern->color);
        values->layer = pattern->layer;
    } else if (kind != SCRIM_OBJECT_GARMENT) {
        values->color = (ScrimDouble3){0.7, 0.7, 0.7};
    }
}

static bool count_points(const ScrimData *strands, size_t *total, ScrimError *error) {
    if (!scrim_data_is_list(strands, -1) || strands->item_count == 0) {
        scrim_data_mismatch(strands, "a list of strands, each a list of points", error);
        scrim_error_prefix(error, "strands ");
        return false;
    }
    for (int strand = 0; strand < strands->item_count; strand++) {
        const ScrimData *points = &strands->items[strand];
        if (!scrim_data_is_list(points, -1) || points->item_count < 2) {
            scrim_data_mismatch(points, "a list of two or more points", error);
            scrim_error_prefix(error, "in strands, strand %d ", strand + 1);
            return false;
        }
        *total += (size_t)points->item_count;
    }
    return true;
}

static bool read_strands(const ScrimData *strands, ScrimArena *arena, ScrimClothShape *shape,
                         ScrimError *error) {
    size_t total = 0;
    if (!count_points(strands, &total, error)) {
        return false;
    }
    int *counts = SCRIM_NEW(arena, int, (size_t)strands->item_count);
    ScrimVec3 *points = SCRIM_NEW(arena, ScrimVec3, total);
    if (!counts || !points) {
        return SCRIM_FAIL_MEMORY(error);
    }
    *shape = (ScrimClothShape){
        .strand_count = strands->item_count, .point_counts = counts, .points = points};
    for (int strand = 0; strand < strands->item_count; strand++) {
        counts[strand] = strands->items[strand].item_count;
        for (int index = 0; index < counts[strand]; index++) {
            if (!scrim_point_read(&strands->items[strand].items[index], points++, error)) {
                scrim_error_prefix(error, "in strands, point %d of strand %d ", index + 1,
                                   strand + 1);
                return false;
            }
        }
    }
    return true;
}

static bool find_shape(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error) {
    int parent = object->parent.object;
    bool is_on_actor =
        parent >= 0 && scrim_scene_record(&stage->scene, parent)->kind == SCRIM_OBJECT_ACTOR;
    cut->actor = is_on_actor   ? parent
                 : parent >= 0 ? scrim_scene_actor_above(&stage->scene, parent)
                               : -1;
    if (object->kind == SCRIM_OBJECT_CLOTH) {
        return read_strands(object->values.cloth.strands, &stage->journal.arena, &cut->shape,
                            error);
    }
    if (!is_on_actor) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "only an actor can have one, and \"%s\" is none",
                          scrim_scene_record(&stage->scene, parent)->name);
    }
    return object->kind == SCRIM_OBJECT_GARMENT ? scrim_stage_fit_garment(stage, object, cut, error)
                                                : scrim_stage_cut_chains(stage, object, cut, error);
}

static bool pin_tips(ScrimClothShape *shape, ScrimArena *arena, ScrimError *error) {
    bool *flags = SCRIM_NEW(arena, bool, (size_t)shape->strand_count);
    // A branch hangs free, as a pendant does.
    for (int strand = 0; flags && strand < shape->strand_count; strand++) {
        flags[strand] = !shape->stems || shape->stems[strand].strand < 0;
    }
    shape->pinned_tips = flags;
    return flags || SCRIM_FAIL_MEMORY(error);
}

static void find_extent(Cut *cut) {
    const ScrimVec3 *points = cut->shape.points;
    cut->rest_bounds = cut->pin_bounds = scrim_bounds_empty();
    for (int strand = 0; strand < cut->shape.strand_count; strand++) {
        int count = cut->shape.point_counts[strand];
        float length = 0;
        for (int index = 0; index < count; index++) {
            cut->rest_bounds = scrim_bounds_include(cut->rest_bounds, points[index]);
            length += index > 0 ? scrim_vec3_distance(points[index], points[index - 1]) : 0;
        }
        cut->pin_bounds = scrim_bounds_include(cut->pin_bounds, points[0]);
        cut->longest = scrim_max(cut->longest, length);
        cut->point_count += count;
        points += count;
    }
}

bool scrim_stage_cut(ScrimStage *stage, Object *object, ScrimError *error) {
    ClothValues *values = &object->values.cloth;
    Cut *cut = SCRIM_NEW(&stage->journal.arena, Cut, 1);
    if (!cut) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!find_shape(stage, object, cut, error) ||
        (values->pin_tips && !pin_tips(&cut->shape, &stage->journal.arena, error)) ||
        (values->attach == ATTACH_SKIN && (!cut->garment || cut->shape.pinned_tips) &&
         cut->shape.strand_count > 0 && !scrim_stage_adhere(stage, object, cut, error)) ||
        !scrim_stage_find_bodies(stage, object, cut, error) ||
        !scrim_stage_recut_skins(stage, cut, error)) {
        return false;
    }
    cut->over = values->over;
    if (scrim_cut_own_chains(cut)) {
        stage->journal.objects.items[cut->actor]->has_chains = true;
    }
    if (values->links >= 0) {
        cut->shape.links = (ScrimLinks)values->links;
    }
    values->links = (int)cut->shape.links;
    if (!isnan(values->normal.x)) {
        cut->shape.normal = to_direction(to_floats(values->normal));
    }
    find_extent(cut);
    object->cut = cut;
    return scrim_solver_add(&stage->solver, stage->journal.objects.count, cut, error);
}

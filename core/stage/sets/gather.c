// From the static props of a scene to the looks and placements of a set.
#include "internal.h"

typedef struct KnownLook {
    uint64_t digest;
    int number; ///< From 1; 0 where the table is empty.
} KnownLook;

typedef struct Gathering {
    ScrimStage *stage;
    ScrimError *error;
    SCRIM_ARRAY(ScrimSetLook) looks;
    SCRIM_ARRAY(ScrimPlacement) placements;
    SCRIM_ARRAY(ScrimAffine) joints;
    KnownLook *known; ///< A hash table.
    int known_capacity;
    // Of the prop in hand.
    int object;
    const Still *still;
    int first_detail; ///< The first that follows the model in hand.
    int number;       ///< Of its next instance.
} Gathering;

enum { LEFT_OUT = -1 };

static KnownLook *find_known(KnownLook *table, int capacity, uint64_t digest) {
    for (uint64_t index = digest;; index++) {
        KnownLook *known = &table[index & ((uint64_t)capacity - 1)];
        if (known->number == 0 || known->digest == digest) {
            return known;
        }
    }
}

static bool make_room_for_look(Gathering *gathering) {
    if (gathering->looks.count < gathering->known_capacity / 2) {
        return true;
    }
    int capacity = gathering->known_capacity > 0 ? 2 * gathering->known_capacity : 64;
    KnownLook *table = scrim_allocate((size_t)capacity, sizeof *table);
    if (!table) {
        return false;
    }
    for (int index = 0; index < gathering->known_capacity; index++) {
        if (gathering->known[index].number > 0) {
            *find_known(table, capacity, gathering->known[index].digest) = gathering->known[index];
        }
    }
    scrim_free(gathering->known);
    gathering->known = table;
    gathering->known_capacity = capacity;
    return true;
}

static bool add_levels(const Gathering *gathering, ScrimSetLook *look) {
    const Still *still = gathering->still;
    ScrimAssets *assets = gathering->stage->options.assets;
    if (still->makes_levels) {
        return scrim_assets_make_levels(assets, look, gathering->error);
    }
    int first = gathering->first_detail;
    look->from = first > 0 ? still->details[first - 1].distance : 0;
    look->nearer_levels = first;
    for (int index = first; index < still->detail_count; index++) {
        const Detail *detail = &still->details[index];
        look->levels[look->level_count - 1].until = detail->distance;
        if (detail->asset || detail->share == 0) {
            break;
        }
        const ScrimMesh *mesh =
            scrim_assets_simplified(assets, look->levels[0].mesh, detail->share, gathering->error);
        if (!mesh) {
            return false;
        }
        look->levels[look->level_count++] = (ScrimLevel){mesh, INFINITY};
    }
    return true;
}

/// `mesh` may be NULL after an error.
static bool find_look(Gathering *gathering, const ScrimMesh *mesh, const ScrimMaterial *material,
                      int *found) {
    ScrimStage *stage = gathering->stage;
    *found = LEFT_OUT;
    if (!mesh || scrim_static_is_loose(&stage->scene, gathering->object)) {
        return mesh != NULL;
    }
    mesh = scrim_assets_with_tangents(stage->options.assets, mesh, material, gathering->error);
    ScrimSetLook look = scrim_set_look_plain(mesh, material);
    if (!mesh || !add_levels(gathering, &look)) {
        return false;
    }
    if (!make_room_for_look(gathering)) {
        return SCRIM_FAIL_MEMORY(gathering->error);
    }
    uint64_t digest = scrim_set_look_digest(&look);
    KnownLook *known = find_known(gathering->known, gathering->known_capacity, digest);
    if (known->number == 0) {
        if (!SCRIM_PUSH(gathering->looks, look)) {
            return SCRIM_FAIL_MEMORY(gathering->error);
        }
        *known = (KnownLook){digest, gathering->looks.count};
    }
    *found = known->number - 1;
    return true;
}

static float largest_scale(ScrimBasis basis) {
    return sqrtf(
        scrim_max(scrim_vec3_dot(basis.x, basis.x),
                  scrim_max(scrim_vec3_dot(basis.y, basis.y), scrim_vec3_dot(basis.z, basis.z))));
}

/// An author's levels change for a whole copy at once, or for a whole instance of a model's own.
/// Made ones go by the size and the middle of each mesh.
static void measure_from(const Gathering *gathering, ScrimPlace copy, bool is_instance,
                         ScrimPlacement *placement) {
    ScrimPlace own = placement->place;
    if (gathering->still->makes_levels) {
        ScrimBounds bounds = gathering->looks.items[placement->look].levels[0].mesh->bounds;
        placement->anchor = scrim_basis_apply(own.basis, scrim_bounds_centre(bounds));
    } else if (!is_instance) {
        placement->anchor = scrim_double3_relative(copy.origin, own.origin);
    }
    float scale = largest_scale(gathering->still->makes_levels ? own.basis : copy.basis);
    placement->distance_scale = 1 / scrim_max(scale, 1e-9f);
}

/// What is left out still takes its numbers, so that the rest keep theirs.
static bool add_copies(Gathering *gathering, int look, ScrimAffine within, bool is_instance) {
    const Still *still = gathering->still;
    for (int copy = 0; look != LEFT_OUT && copy < still->copy_count; copy++) {
        ScrimPlace place = scrim_still_place(still, copy);
        ScrimPlacement placement = {.place = scrim_place_multiply(place, within),
                                    .look = look,
                                    .number = gathering->number + copy};
        measure_from(gathering, place, is_instance, &placement);
        if (!SCRIM_PUSH(gathering->placements, placement)) {
            return SCRIM_FAIL_MEMORY(gathering->error);
        }
    }
    gathering->number += still->copy_count;
    return true;
}

static bool find_piece_look(Gathering *gathering, const ScrimPose *pose, const ScrimPiece *piece,
                            int *look) {
    ScrimStage *stage = gathering->stage;
    // Cues name the nodes of the prop's own model, and not those of a stand-in.
    int node = gathering->first_detail == 0 ? piece->node : -1;
    if (node >= 0 && !scrim_scene_shows_mesh(&stage->scene, gathering->object, node)) {
        *look = LEFT_OUT;
        return true;
    }
    int joint_count = piece->skin < 0 ? 0 : pose->model->skins[piece->skin].joint_count;
    if (!SCRIM_RESERVE(gathering->joints, joint_count)) {
        return SCRIM_FAIL_MEMORY(gathering->error);
    }
    if (joint_count > 0) {
        scrim_pose_skin(pose, &pose->model->skins[piece->skin], gathering->joints.items);
    }
    const ScrimMesh *mesh = scrim_assets_frozen(
        stage->options.assets, piece->mesh, joint_count > 0 ? gathering->joints.items : NULL,
        joint_count, pose->weights + pose->model->nodes[piece->node].first_weight,
        gathering->error);
    ScrimMaterial material =
        scrim_stage_change_material(stage, gathering->object, node, *piece->material);
    return find_look(gathering, mesh, &material, look);
}

/// `pose` may be NULL after an error.
static bool add_model(Gathering *gathering, const ScrimPose *pose) {
    int look = LEFT_OUT;
    for (int index = 0; pose && index < pose->model->piece_count; index++) {
        const ScrimPiece *piece = &pose->model->pieces[index];
        bool repeats = index > 0 && piece->node == piece[-1].node &&
                       piece->mesh == piece[-1].mesh && piece->material == piece[-1].material;
        ScrimAffine within =
            piece->skin < 0 ? scrim_pose_piece_place(pose, piece) : SCRIM_AFFINE_IDENTITY;
        if ((!repeats && !find_piece_look(gathering, pose, piece, &look)) ||
            !add_copies(gathering, look, within, piece->instance != NULL)) {
            return false;
        }
    }
    return pose != NULL;
}

static bool add_shape(Gathering *gathering, const Object *record) {
    ScrimStage *stage = gathering->stage;
    ScrimAssets *assets = stage->options.assets;
    ScrimMaterial material =
        scrim_stage_change_material(stage, gathering->object, -1, scrim_plain_material());
    ScrimShape shape = scrim_shape_from_values(&record->values.solid.shape);
    ScrimAffine within = shape.geometry ? SCRIM_AFFINE_IDENTITY : scrim_shape_sizing(shape);
    if (shape.geometry && !record->facets) {
        return add_copies(gathering, LEFT_OUT, within, false);
    }
    const ScrimMesh *mesh = shape.geometry
                                ? scrim_assets_facets(assets, record, gathering->error)
                                : scrim_assets_shape(assets, shape.kind, gathering->error);
    material.double_sided = shape.geometry ? !shape.geometry->is_closed : material.double_sided;
    if (mesh && shape.kind == SCRIM_SHAPE_CAPSULE) {
        // In its own space, so that capsules of one shape are one mesh however they lie.
        ScrimAffine ends[] = {SCRIM_AFFINE_IDENTITY, SCRIM_AFFINE_IDENTITY};
        ends[1].origin.y =
            scrim_vec3_distance(shape.from, shape.to) / scrim_max(shape.radius, 1e-6f);
        mesh = scrim_assets_frozen(assets, mesh, ends, 2, NULL, gathering->error);
    }
    int look;
    return find_look(gathering, mesh, &material, &look) &&
           add_copies(gathering, look, within, false);
}

static bool add_prop(Gathering *gathering, int object) {
    const Object *record = scrim_scene_record(&gathering->stage->scene, object);
    const Still *still = record->still;
    gathering->object = object;
    gathering->still = still;
    gathering->first_detail = 0;
    gathering->number = still->first_number;
    bool is_well = still->pose ? add_model(gathering, still->pose) : add_shape(gathering, record);
    for (int index = 0; is_well && index < still->detail_count; index++) {
        const ScrimModelAsset *asset = still->details[index].asset;
        gathering->first_detail = index + 1;
        is_well =
            !asset || add_model(gathering, scrim_assets_rest_pose(gathering->stage->options.assets,
                                                                  asset, gathering->error));
    }
    return is_well;
}

const ScrimSet *scrim_stage_gather_set(ScrimStage *stage, ScrimError *error) {
    Scene *scene = &stage->scene;
    Gathering gathering = {.stage = stage, .error = error};
    bool is_well = SCRIM_RESERVE(gathering.placements, stage->journal.instance_count) ||
                   SCRIM_FAIL_MEMORY(error);
    for (int object = 0; is_well && object < scene->progress.object_count; object++) {
        if (scrim_scene_record(scene, object)->still && scrim_scene_shows_static(scene, object)) {
            is_well = add_prop(&gathering, object);
        }
    }
    const ScrimSet *set = is_well
                              ? scrim_set_create(gathering.looks.items, gathering.placements.items,
                                                 gathering.placements.count, error)
                              : NULL;
    scrim_free(gathering.looks.items);
    scrim_free(gathering.placements.items);
    scrim_free(gathering.joints.items);
    scrim_free(gathering.known);
    return set;
}

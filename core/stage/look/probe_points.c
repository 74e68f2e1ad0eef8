#include "internal.h"

const ScrimProperty SCRIM_PROBE_POINT_PROPERTIES[] = {
    SCRIM_PROPERTY(ProbePointValues, probe_points, DATA,
                   "At how many points it takes the light of baked probes, from 1 to 4; or those "
                   "points, in its own space.",
                   .fixed = true, .unset = "2, or 1 for a prop of up to 1 m",
                   .lua_type = "integer|scrim.Vector[]"),
    {0},
};

/// Points that are listed are in the object's own space.
static bool read_points(const ScrimData *data, ScrimProbePoints *points, ScrimError *error) {
    *points = (ScrimProbePoints){0};
    if (!data) {
        return true;
    }
    points->is_placed = scrim_data_is_list(data, -1);
    double count = points->is_placed                 ? data->item_count
                   : data->type == SCRIM_DATA_NUMBER ? data->numbers[0]
                                                     : 0;
    if (!(count >= 1 && count <= SCRIM_MOST_PROBE_POINTS) || count != floor(count)) {
        scrim_data_mismatch(data, "1, 2, 3 or 4, or a list of that many points", error);
        scrim_error_prefix(error, "probe_points ");
        return false;
    }
    points->count = (int)count;
    for (int index = 0; points->is_placed && index < points->count; index++) {
        if (!scrim_point_read(&data->items[index], &points->offsets[index], error)) {
            scrim_error_prefix(error, "probe_points[%d] ", index + 1);
            return false;
        }
    }
    return true;
}

bool scrim_probe_points_check(const ProbePointValues *values, ScrimError *error) {
    ScrimProbePoints points;
    return read_points(values->probe_points, &points, error);
}

/// From between the knees and the ankles to the head, in any pose.
static bool span_body(Scene *scene, int actor, ScrimPlace place, ScrimProbePoints *points) {
    const int bones[] = {SCRIM_BONE_HEAD, SCRIM_BONE_LOWER_LEG, SCRIM_BONE_FOOT,
                         scrim_bone_on_side(SCRIM_BONE_LOWER_LEG, SCRIM_SIDE_RIGHT),
                         scrim_bone_on_side(SCRIM_BONE_FOOT, SCRIM_SIDE_RIGHT)};
    ScrimVec3 head = {0}, shins = {0};
    for (int index = 0; index < SCRIM_COUNT(bones); index++) {
        int node = scrim_scene_record(scene, actor)->asset->humanoid.nodes[bones[index]];
        if (node < 0) {
            return false;
        }
        ScrimVec3 offset = scrim_double3_relative(
            scrim_scene_place(scene, (ScrimHandle){actor, node}).origin, place.origin);
        head = index == 0 ? offset : head;
        shins = scrim_vec3_add_scaled(shins, offset, index == 0 ? 0 : 0.25f);
    }
    ScrimVec3 centre = scrim_vec3_lerp(shins, head, 0.5f), up = scrim_vec3_subtract(head, centre);
    float girth = 0.3f * scrim_vec3_length(up);
    ScrimBasis across =
        scrim_basis_make(scrim_basis_rotation(place.basis), scrim_vec3(girth, girth, girth));
    *points = scrim_probe_points_spread(points->count ? points->count : 2, centre,
                                        (ScrimBasis){up, across.x, across.z});
    return true;
}

/// From the object's origin. Those of a shape are left to the renderer.
static ScrimProbePoints points_of(Scene *scene, int object) {
    const Object *record = scrim_scene_record(scene, object);
    ScrimProbePoints points = {0};
    if (record->kind != SCRIM_OBJECT_ACTOR && record->kind != SCRIM_OBJECT_PROP) {
        return points;
    }
    const ScrimData *data = record->values.solid.probes.probe_points;
    if (data) {
        ScrimError unused; // It was checked when the object was made.
        read_points(data, &points, &unused);
    }
    ScrimPlace place = scrim_scene_object(scene, object)->place;
    if (points.is_placed) {
        for (int index = 0; index < points.count; index++) {
            points.offsets[index] = scrim_basis_apply(place.basis, points.offsets[index]);
        }
    } else if (record->asset &&
               !(record->kind == SCRIM_OBJECT_ACTOR && span_body(scene, object, place, &points)) &&
               !scrim_bounds_is_empty(record->asset->rest_bounds)) {
        points = scrim_probe_points_fit(points.count, record->asset->rest_bounds, place.basis);
    }
    return points;
}

void scrim_describe_probe_points(ScrimStage *stage, ScrimFrame *frame) {
    if (!frame->bake || !frame->bake->probes) {
        return;
    }
    Scene *scene = &stage->scene;
    ScrimProbePoints points = {0};
    for (int index = 0, last = -1; index < frame->draws.count; index++) {
        ScrimDraw *draw = &frame->draws.items[index];
        // Cloth is lit as the actor is that carries it.
        int object =
            (int)(draw->lighting >= 0 ? frame->lightings.items[draw->lighting].id : draw->id >> 32);
        if (object != last) {
            points = points_of(scene, object);
            last = object;
        }
        ScrimVec3 apart = scrim_double3_relative(scrim_scene_object(scene, object)->place.origin,
                                                 draw->place.origin);
        draw->probe_points = points;
        for (int point = 0; point < points.count; point++) {
            draw->probe_points.offsets[point] = scrim_vec3_add(points.offsets[point], apart);
        }
    }
}

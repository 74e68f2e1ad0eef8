// The camera of a stage with no shot, which frames its contents.
#include "camera/view.h"
#include "sets/statics.h"

/// The default camera fits the contents into this share of a 16:9 picture.
#define FILLED_SHARE 0.8f
#define DEFAULT_LENS 50.0f

ScrimBounds scrim_solid_bounds(const Object *record, const ObjectValues *values) {
    if (record->still && record->still->copies) {
        return record->still->bounds;
    }
    if (record->asset) {
        return record->asset->rest_bounds;
    }
    ScrimShape shape = scrim_shape_from_values(&values->solid.shape);
    if (shape.geometry) {
        return shape.geometry->bounds;
    }
    ScrimVec3 reach = scrim_vec3(shape.radius, shape.radius, shape.radius);
    ScrimBounds core = {0};
    if (shape.kind == SCRIM_SHAPE_PLANE) {
        return scrim_bounds_empty();
    }
    if (shape.kind == SCRIM_SHAPE_BOX) {
        reach = scrim_vec3_scale(shape.size, 0.5f);
    } else if (shape.kind == SCRIM_SHAPE_CAPSULE) {
        core = scrim_bounds_include((ScrimBounds){shape.from, shape.from}, shape.to);
    }
    return (ScrimBounds){scrim_vec3_subtract(core.low, reach), scrim_vec3_add(core.high, reach)};
}

/// From rest shapes, so that the picture does not breathe with an animation or with the wind.
static ScrimBounds content_bounds(const Object *record, const ObjectValues *values,
                                  ScrimAffine place) {
    if (!record->cut) {
        return scrim_affine_bounds(place, scrim_solid_bounds(record, values));
    }
    ScrimBounds hanging = scrim_affine_bounds(place, record->cut->pin_bounds);
    hanging.low.y -= record->cut->longest * scrim_vec3_length(place.basis.y);
    return scrim_bounds_merge(hanging, scrim_affine_bounds(place, record->cut->rest_bounds));
}

static bool is_floor(ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    return size.y * 10 < scrim_min(size.x, size.z);
}

static void include(Contents *contents, const Object *record, const ObjectValues *values,
                    ScrimPlace place) {
    if (scrim_bounds_is_empty(contents->floors) && scrim_bounds_is_empty(contents->others)) {
        contents->origin = place.origin;
    }
    ScrimBounds bounds =
        content_bounds(record, values, scrim_place_relative(place, contents->origin));
    ScrimBounds *sum = record->kind == SCRIM_OBJECT_PROP && is_floor(bounds) ? &contents->floors
                                                                             : &contents->others;
    *sum = scrim_bounds_merge(*sum, bounds);
}

/// They are measured again only when they change.
static Contents static_contents(Scene *scene) {
    Contents contents = {.floors = scrim_bounds_empty(), .others = scrim_bounds_empty()};
    uint64_t key = scrim_scene_statics_key(scene);
    if (key == 0 || key == scene->contents_key) {
        return key == 0 ? contents : scene->static_contents;
    }
    for (int object = 0; object < scene->progress.object_count; object++) {
        const Object *record = scrim_scene_record(scene, object);
        if (record->still && scrim_scene_shows_static(scene, object)) {
            include(&contents, record, &record->values, record->still->place);
        }
    }
    scene->contents_key = key;
    return scene->static_contents = contents;
}

/// A wide floor would leave all else tiny, so it counts only if there is nothing else.
static ScrimBounds all_contents(Scene *scene, ScrimDouble3 *origin) {
    Contents contents = static_contents(scene);
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        const Object *record = scrim_scene_record(scene, object);
        bool is_drawn = record->kind == SCRIM_OBJECT_ACTOR || record->kind == SCRIM_OBJECT_PROP ||
                        record->kind == SCRIM_OBJECT_CLOTH;
        if (is_drawn && !record->still && scrim_scene_exists(scene, object) &&
            scrim_scene_object(scene, object)->is_shown) {
            const ObjectState *state = scrim_scene_object(scene, object);
            include(&contents, record, &state->values, state->place);
        }
    }
    *origin = contents.origin;
    if (!scrim_bounds_is_empty(contents.others)) {
        return contents.others;
    }
    return scrim_bounds_is_empty(contents.floors) ? (ScrimBounds){{-1, 0, -1}, {1, 2, 1}}
                                                  : contents.floors;
}

ScrimQuat scrim_looking(ScrimVec3 forward) {
    bool is_plumb = fabsf(forward.x) + fabsf(forward.z) < 1e-6f * fabsf(forward.y);
    ScrimVec3 up = is_plumb ? scrim_vec3(0, 0, forward.y > 0 ? 1 : -1) : scrim_vec3(0, 1, 0);
    return scrim_quat_facing(
        scrim_vec3_normalize(scrim_vec3_scale(forward, -1), scrim_vec3(0, 0, 1)), up);
}

ScrimCamera scrim_default_camera(Scene *scene) {
    ScrimDouble3 origin = {0};
    ScrimBounds bounds = all_contents(scene, &origin);
    ScrimVec3 centre = scrim_bounds_centre(bounds), half = scrim_vec3_subtract(bounds.high, centre);
    ScrimVec3 back = to_direction(scrim_vec3(0.35f, 0.2f, 1));
    ScrimCamera camera = {.rotation = scrim_looking(scrim_vec3_scale(back, -1)),
                          .lens = DEFAULT_LENS};
    float half_width = scrim_camera_half_width(&camera) * FILLED_SHARE;
    camera.subject = 1e-3f;
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 sides = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        ScrimVec3 seen = scrim_quat_rotate(scrim_quat_inverse(camera.rotation),
                                           scrim_vec3_multiply(half, sides));
        float across = scrim_max(fabsf(seen.x), fabsf(seen.y) * 16 / 9);
        camera.subject = scrim_max(camera.subject, seen.z + across / half_width);
    }
    camera.position =
        scrim_double3_offset(origin, scrim_vec3_add_scaled(centre, back, camera.subject));
    return camera;
}

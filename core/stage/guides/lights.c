// The lights of a frame, each in its own colour.
#include "guides/guides.h"

enum { RAY_COUNT = 8, CONE_EDGES = 4 };

/// As shares of the picture's width: a lamp's radius; and how far a sun is drawn from what it
/// shines on, and the length of its arrow.
static const float LAMP_SIZE = 0.008f, SUN_DISTANCE = 0.22f, SUN_ARROW = 0.1f;

/// Its hue at full brightness, lightened enough to show. One that is off is grey.
static ScrimLine style_of(ScrimVec3 radiance, float opacity, float width) {
    float most = scrim_max(radiance.x, scrim_max(radiance.y, radiance.z));
    ScrimVec3 hue = most > 0 ? scrim_vec3_scale(radiance, 1 / most) : scrim_vec3(0.2f, 0.2f, 0.2f);
    hue = scrim_vec3_lerp(hue, most > 0 ? scrim_vec3(1, 1, 1) : hue, 0.05f);
    return (ScrimLine){.color = {sqrtf(hue.x), sqrtf(hue.y), sqrtf(hue.z), opacity},
                       .width = width};
}

static ScrimVec3 around(ScrimVec3 axis, int index, int count) {
    return scrim_quat_rotate(scrim_quat_from_axis(axis, 2 * SCRIM_PI * index / count),
                             scrim_vec3_perpendicular(axis));
}

static ScrimDouble3 along(ScrimDouble3 point, ScrimVec3 way, float metres) {
    return scrim_double3_offset(point, scrim_vec3_scale(way, metres));
}

static ScrimVec3 toward_viewer(const Sketching *sketching) {
    return scrim_quat_rotate(sketching->frame->camera.rotation, scrim_vec3(0, 0, 1));
}

/// A ring with rays, of one size wherever it is.
static void sketch_lamp(Sketching *sketching, ScrimDouble3 position) {
    float radius = LAMP_SIZE * scrim_sketch_span(sketching, position);
    ScrimVec3 axis = toward_viewer(sketching);
    scrim_pen_circle(scrim_sketch_pen(sketching), position, axis, radius);
    for (int ray = 0; ray < RAY_COUNT; ray++) {
        ScrimVec3 way = around(axis, ray, RAY_COUNT);
        scrim_sketch_line(sketching, along(position, way, 1.5f * radius),
                          along(position, way, 2.2f * radius));
    }
}

/// A sun has no place, so it is drawn upstream of something that it lights.
static void sketch_sun(Sketching *sketching, ScrimDouble3 lit, ScrimVec3 direction, float size) {
    float span = size * scrim_sketch_span(sketching, lit);
    ScrimDouble3 position = along(lit, direction, -SUN_DISTANCE * span);
    sketch_lamp(sketching, position);
    scrim_pen_arrow(scrim_sketch_pen(sketching), position,
                    scrim_vec3_scale(direction, SUN_ARROW * span), 0.18f);
}

/// Out to its range, or else as far as what the camera looks at.
static void sketch_cone(Sketching *sketching, const ScrimLight *light) {
    ScrimVec3 gap = scrim_double3_relative(scrim_sketch_subject(sketching), light->position);
    float length = light->range > 0 ? light->range : scrim_max(scrim_vec3_length(gap), 1);
    const float angles[] = {light->inner_angle, light->outer_angle};
    for (int index = 0; index < 2; index++) {
        ScrimDouble3 centre =
            along(light->position, light->direction, length * cosf(angles[index]));
        float radius = length * sinf(angles[index]);
        sketching->style = style_of(light->radiance, index ? 0.85f : 0.4f, 1.25f);
        scrim_pen_circle(scrim_sketch_pen(sketching), centre, light->direction, radius);
        for (int edge = 0; index == 1 && edge < CONE_EDGES; edge++) {
            scrim_sketch_line(sketching, light->position,
                              along(centre, around(light->direction, edge, CONE_EDGES), radius));
        }
    }
}

static void sketch_light(Sketching *sketching, const ScrimLight *light) {
    if (light->type == SCRIM_LIGHT_SPOT) {
        sketch_cone(sketching, light);
    } else if (light->type != SCRIM_LIGHT_SUN && light->range > 0) {
        sketching->style = style_of(light->radiance, 0.55f, 1);
        ScrimShape ball = {.kind = SCRIM_SHAPE_SPHERE, .radius = light->range};
        scrim_cloth_sketch_collider(&(ScrimClothCollider){.shape = ball,
                                                          .position = light->position,
                                                          .rotation = SCRIM_QUAT_IDENTITY},
                                    light->position, 0, scrim_sketch_pen(sketching));
    }
    sketching->style = style_of(light->is_key_only ? scrim_vec3(1, 1, 1) : light->radiance, 1, 2);
    if (light->type == SCRIM_LIGHT_SUN) {
        sketch_sun(sketching, scrim_sketch_subject(sketching), light->direction, 1);
    } else {
        sketch_lamp(sketching, light->position);
    }
}

bool scrim_sketch_lights(Sketching *sketching) {
    const ScrimFrame *frame = sketching->frame;
    Scene *scene = &sketching->stage->scene;
    for (int index = 0; index < frame->lights.count; index++) {
        sketch_light(sketching, &frame->lights.items[index]);
    }
    for (int index = 0; index < frame->lightings.count; index++) {
        const ScrimActorLighting *lighting = &frame->lightings.items[index];
        int actor = (int)lighting->id;
        if (scrim_vec3_length(lighting->rim) > 0) {
            int head = scrim_scene_record(scene, actor)->asset->humanoid.nodes[SCRIM_BONE_HEAD];
            sketching->style = style_of(lighting->rim, 1, 1.5f);
            sketch_sun(sketching, scrim_scene_place(scene, (ScrimHandle){actor, head}).origin,
                       lighting->rim_direction, 0.6f);
        }
    }
    return true;
}

// Where the wind blows, and what the cloth feels of it.
#include "guides/guides.h"
#include "tracks/force_clips.h"

static const ScrimLine WIND_STYLE = {.color = {0.2f, 0.95f, 1, 0.7f}, .width = 1};

/// Arrows on each side of the middle one.
enum { LATTICE_REACH = 2 };
/// The m/s at which an arrow reaches half way to the next.
static const float MIDDLING_SPEED = 3;

ScrimVec3 scrim_sketch_currents(Sketching *sketching) {
    Scene *scene = &sketching->stage->scene;
    HeldCues cues = scrim_scene_stage_cues(scene);
    ScrimVec3 everywhere = {0};
    sketching->style = WIND_STYLE;
    for (int index = 0; index < cues.count; index++) {
        Force force;
        if (scrim_force_find(scene, cues.items[index], SCRIM_CLIP_WIND, 0, &force)) {
            ScrimWind wind = scrim_force_wind(scene, cues.items[index], &force);
            scrim_wind_sketch(&wind, scrim_sketch_pen(sketching));
            everywhere = wind.is_confined ? everywhere : scrim_vec3_add(everywhere, wind.velocity);
        }
    }
    return everywhere;
}

/// A wind that is everywhere has no place of its own, so it is shown on a sheet across the picture.
static void sketch_lattice(Sketching *sketching, ScrimVec3 velocity) {
    ScrimDouble3 middle = scrim_sketch_subject(sketching);
    float step = scrim_sketch_span(sketching, middle) / (2 * LATTICE_REACH + 1),
          speed = scrim_vec3_length(velocity);
    ScrimVec3 half = scrim_vec3_scale(velocity, step / (speed + MIDDLING_SPEED) / 2);
    sketching->style.width = 1.5f;
    for (int row = -1; row <= 1; row++) {
        for (int column = -LATTICE_REACH; column <= LATTICE_REACH; column++) {
            ScrimVec3 place = scrim_quat_rotate(sketching->frame->camera.rotation,
                                                scrim_vec3(column * step, row * step, 0));
            scrim_pen_arrow(scrim_sketch_pen(sketching),
                            scrim_double3_offset(middle, scrim_vec3_subtract(place, half)),
                            scrim_vec3_scale(half, 2), 0.12f);
        }
    }
}

bool scrim_sketch_wind(Sketching *sketching) {
    ScrimVec3 everywhere = scrim_sketch_currents(sketching);
    if (scrim_vec3_length(everywhere) > 0) {
        sketch_lattice(sketching, everywhere);
    }
    return scrim_sketch_strokes(sketching, SCRIM_STROKE_WIND);
}

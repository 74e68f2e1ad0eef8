// The `wind` clip.
#include "tracks/force_clips.h"

static const char *const TYPE_NAMES[] = {
    [WIND_DIRECTIONAL] = "directional", [WIND_RADIAL] = "radial", [WIND_VORTEX] = "vortex", NULL};

static const ScrimProperty WIND_OWN[] = {
    SCRIM_PROPERTY(WindValues, type, CHOICE,
                   "It blows along `direction`, away from `position`, or around an axis there.",
                   .choices = TYPE_NAMES, .fixed = true),
    SCRIM_PROPERTY(WindValues, direction, DIRECTION,
                   "The way that it blows, or a vortex's axis, in its own space.", ANY_DIRECTION,
                   .unset = "+X, or up for a vortex"),
    SCRIM_PROPERTY(WindValues, speed, NUMBER,
                   "The mean. Below 0 it blows backward, inward or clockwise.", .unit = "m/s",
                   .low = -200, .high = 200, .initial = {3}),
    SCRIM_PROPERTY(WindValues, gusts, NUMBER,
                   "The most by which the whole wind swells and slackens, as a share of that.",
                   SHARE),
    SCRIM_PROPERTY(WindValues, gust_period, NUMBER, "The usual time from one swell to the next.",
                   .unit = "s", .low = 0.1, .high = 3600, .initial = {4}),
    SCRIM_PROPERTY(WindValues, turbulence, NUMBER,
                   "The speed of its eddies, as a share of its own.", .high = 10),
    SCRIM_PROPERTY(WindValues, seed, INTEGER, "Picks the gusts and the eddies.", .low = -INT_MAX,
                   .high = INT_MAX, .fixed = true, .initial = {1}),
    SCRIM_PROPERTY(WindValues, falloff, NUMBER,
                   "How far inside its shape it reaches full strength.", .unit = "m", .high = 1e5),
    INLINE_AT(WindValues, region, SCRIM_REGION_PROPERTIES),
    {0},
};

static const ScrimProperty WIND[] = {
    INLINE_AT(ClipValues, wind, WIND_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static bool check_unconfined(const ScrimClip *clip, ScrimError *error) {
    const char *given = scrim_data_field(clip->fields, "falloff") ? "falloff" : NULL;
    for (const ScrimProperty *row = SCRIM_SHAPE_PROPERTIES; row->name; row++) {
        given = scrim_data_field(clip->fields, row->name) ? row->name : given;
    }
    return !given || SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                                "%s is for a wind with a shape, such as shape = \"sphere\"; with "
                                "none it blows everywhere",
                                given);
}

static bool check_wind(const ScrimClip *clip, ScrimError *error) {
    WindValues values = scrim_force_first_values(clip).wind;
    ShapeValues *shape = &values.region.shape;
    if (values.type == WIND_RADIAL && scrim_data_field(clip->fields, "direction")) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "a radial wind has no direction; it blows away from its position, or "
                          "toward it if its speed is below 0");
    }
    if (shape->shape >= SHAPE_SKIN) {
        return SCRIM_FAIL(
            error, SCRIM_ERROR_VALUE,
            "a %s cannot hold a wind; give it another shape, and a bone as its parent",
            SCRIM_SHAPE_NAMES[shape->shape]);
    }
    return shape->shape < 0 && !shape->model
               ? check_unconfined(clip, error)
               : scrim_shape_choose(shape, REGION_SHAPE_OFFSET, clip->settings, false, error);
}

static bool bind_wind(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    return scrim_force_bind(stage, cue, fields, error) &&
           (!cue->force.form || cue->force.form->geometry->is_closed ||
            SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                       "its shape is not closed, and so has no inside to blow in; close the "
                       "mesh, or wrap it with shape = \"convex\""));
}

const ClipRules SCRIM_WIND_RULES = {
    .kind =
        {"wind",
         "Blows on cloth that has `drag` or `lift`, everywhere or inside a shape. Winds add up.",
         WIND, false},
    .check = check_wind,
    .bind = bind_wind};

/// A place turns a wind, but its scale makes it no faster.
static void set_flow(const Force *force, ScrimWind *wind) {
    const WindValues *values = &force->values.wind;
    float speed = (float)(values->speed * force->weight);
    ScrimVec3 usual = values->type == WIND_VORTEX ? scrim_vec3(0, 1, 0) : scrim_vec3(1, 0, 0);
    ScrimVec3 own = isnan(values->direction.x) ? usual : to_floats(values->direction);
    ScrimVec3 way = scrim_vec3_normalize(scrim_basis_apply(force->turning, own), (ScrimVec3){0});
    if (values->type == WIND_DIRECTIONAL) {
        wind->velocity = scrim_vec3_scale(way, speed);
    } else if (values->type == WIND_RADIAL) {
        wind->outward = speed;
    } else {
        bool is_mirrored = scrim_basis_determinant(force->turning) < 0;
        wind->swirl = scrim_vec3_scale(way, is_mirrored ? -speed : speed);
    }
}

ScrimWind scrim_force_wind(const Scene *scene, HeldCue held, const Force *force) {
    const WindValues *values = &force->values.wind;
    ScrimWind wind = {.id = scrim_scene_cue(scene, held)->mark.key,
                      .turbulence = (float)values->turbulence,
                      .gusts = (float)values->gusts,
                      .gust_period = (float)values->gust_period,
                      .seed = (uint32_t)values->seed,
                      // The stage's clock, so that the air lives on while its timeline is paused.
                      .age = scrim_scene_scaled_seconds(scene, scene->tick) -
                             scrim_scene_scaled_seconds(scene, force->cue->started),
                      .position = force->place.origin,
                      .is_confined = values->region.shape.shape >= 0};
    set_flow(force, &wind);
    if (wind.is_confined) {
        ScrimSolid solid = scrim_solid_from_values(&values->region.shape, force->place);
        ScrimShape edge = {.radius = (float)values->falloff};
        wind.shape = solid.shape;
        wind.rotation = solid.rotation;
        wind.falloff = scrim_shape_scaled(edge, scrim_basis_scale(force->place.basis)).radius;
    }
    return wind;
}

static bool add_wind(Solver *solver, ScrimWind wind, const ScrimData *affects) {
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        if (scrim_affects(affects, &solver->scene, part->object) &&
            !SCRIM_PUSH(part->winds, wind)) {
            return false;
        }
        part->input.winds = part->winds.items;
        part->input.wind_count = part->winds.count;
    }
    return true;
}

bool scrim_solver_gather_winds(Solver *solver, ScrimError *error) {
    Scene *scene = &solver->scene;
    HeldCues cues = scrim_scene_stage_cues(scene);
    for (int index = 0; solver->due.count > 0 && index < cues.count; index++) {
        Force force;
        if (scrim_force_find(scene, cues.items[index], SCRIM_CLIP_WIND, solver->way_left, &force) &&
            !add_wind(solver, scrim_force_wind(scene, cues.items[index], &force),
                      force.values.wind.region.affects)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return true;
}

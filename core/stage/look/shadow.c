#include "internal.h"

#include <float.h>

#define LENGTH .unit = "m", .low = 1e-3, .high = 1e5
#define BIAS .unit = "m", .high = 10
#define SOFTNESS .unit = "degrees", .high = 45
#define CLOSEUP_OFFSET(member) offsetof(ObjectValues, solid.shadow.closeup_shadow.member)

// Metres. It holds a head, with its hair and shoulders.
static const double USUAL_RADIUS = 0.4;
// A body in any pose stays within this share of its rest pose's diagonal from its hips.
static const float BODY_REACH = 0.55f;

const ScrimProperty SCRIM_LIGHT_SHADOW_PROPERTIES[] = {
    SCRIM_PROPERTY(LightShadowValues, shadow_distance, NUMBER,
                   "How far from the camera its shadows reach.", LENGTH,
                   .unset = "far past what the shot looks at"),
    SCRIM_PROPERTY(LightShadowValues, shadow_softness, NUMBER,
                   "How wide a sun looks. A wider one casts softer shadows.", SOFTNESS,
                   .initial = {2}),
    SCRIM_PROPERTY(LightShadowValues, radius, NUMBER,
                   "The size of a point or a spot. A larger one casts softer shadows, and what "
                   "lies within it casts none.",
                   .unit = "m", .high = 10, .initial = {0.02}),
    SCRIM_PROPERTY(LightShadowValues, shadow_bias, NUMBER,
                   "The least bias: a caster this near to a surface leaves no shadow on it.", BIAS),
    SCRIM_PROPERTY(LightShadowValues, shadow_bias_limit, NUMBER,
                   "The most bias that a surface's slope may ask for. A higher `shadow_bias` wins.",
                   BIAS, .unset = "no limit"),
    {0},
};

static const ScrimProperty CLOSEUP[] = {
    SCRIM_PROPERTY(CloseupValues, bone, NAME, "The centre of its sphere.", .unset = "\"head\""),
    SCRIM_PROPERTY(CloseupValues, radius, NUMBER, "Of the sphere. 0 turns it off.", .unit = "m",
                   .high = 100, .unset = "0.4"),
    SCRIM_PROPERTY(CloseupValues, near, NUMBER,
                   "What is further than this from the bone, toward the light, casts no shadow.",
                   .unit = "m", .high = 1e5, .unset = "no limit"),
    SCRIM_PROPERTY(CloseupValues, far, NUMBER,
                   "What is further than this from the bone, away from the light, keeps its usual "
                   "shadow.",
                   .unit = "m", .high = 1e5, .unset = "no limit"),
    SCRIM_PROPERTY(CloseupValues, distance, NUMBER,
                   "It fades out as the camera gets this far from the bone.", LENGTH,
                   .unset = "no limit"),
    SCRIM_PROPERTY(CloseupValues, light, NAME, "The light whose shadow it replaces.",
                   .unset = "the sun"),
    SCRIM_PROPERTY(CloseupValues, softness, NUMBER, "How wide the light looks from the bone.",
                   SOFTNESS, .unset = "the light's own"),
    SCRIM_PROPERTY(CloseupValues, bias, NUMBER, "As a light's `shadow_bias`.", BIAS,
                   .unset = "the light's own"),
    SCRIM_PROPERTY(CloseupValues, bias_limit, NUMBER, "As a light's `shadow_bias_limit`.", BIAS,
                   .unset = "the light's own"),
    {0},
};

const ScrimProperty SCRIM_ACTOR_SHADOW_PROPERTIES[] = {
    SCRIM_PROPERTY(ActorShadowValues, closeup_shadow, GROUP,
                   "A shadow map of its own for a sphere around one bone.", .table = CLOSEUP,
                   .lua_type = "CloseupShadow"),
    SCRIM_PROPERTY(ActorShadowValues, body_shadow, BOOLEAN,
                   "Gives its whole body a map of the sun's shadow, wherever that is sharper."),
    {0},
};

// In a frame, 0 is no limit.
static float as_limit(double value) {
    return isnan(value) ? 0 : scrim_max((float)value, FLT_EPSILON);
}

ScrimLightShadow scrim_describe_light_shadow(const LightShadowValues *values) {
    return (ScrimLightShadow){.distance = as_limit(values->shadow_distance),
                              .softness =
                                  (float)(values->shadow_softness * SCRIM_RADIANS_PER_DEGREE),
                              .radius = (float)values->radius,
                              .bias = (float)values->shadow_bias,
                              .bias_limit = as_limit(values->shadow_bias_limit)};
}

static bool is_asked_for(const CloseupValues *values) {
    if (!isnan(values->radius)) {
        return values->radius > 0;
    }
    return values->bone || values->light || !isnan(values->near) || !isnan(values->far) ||
           !isnan(values->distance) || !isnan(values->softness) || !isnan(values->bias) ||
           !isnan(values->bias_limit);
}

static bool find_bone(const ScrimStage *stage, int actor, const CloseupValues *values,
                      ScrimHandle *bone, ScrimError *error) {
    if (scrim_stage_find_bone(stage, actor, values->bone ? values->bone : "head", bone, error)) {
        return true;
    }
    scrim_error_prefix(error, "in closeup_shadow, ");
    return false;
}

bool scrim_closeup_check(const ScrimStage *stage, int actor, ScrimError *error) {
    const CloseupValues *values =
        &scrim_scene_record(&stage->scene, actor)->values.solid.shadow.closeup_shadow;
    ScrimHandle bone;
    return !is_asked_for(values) || find_bone(stage, actor, values, &bone, error);
}

// It is looked up only now, since a script may make its actors before its lights.
static bool find_light(const ScrimStage *stage, const char *name, uint64_t *id, ScrimError *error) {
    int light;
    if (scrim_stage_find_object(stage, name, &light, error) &&
        (scrim_scene_record(&stage->scene, light)->kind == SCRIM_OBJECT_LIGHT ||
         SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "\"%s\" is not a light", name))) {
        *id = (uint64_t)light << 32;
        return true;
    }
    scrim_error_prefix(error, "in closeup_shadow, for its light, ");
    return false;
}

// Gives an error the line that last set the actor's member at this offset.
static bool blame(Scene *scene, int actor, size_t offset, ScrimError *error) {
    const Object *record = scrim_scene_record(scene, actor);
    ScrimSource source = record->source;
    HeldCues cues = scene->states.items[actor]->cues;
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        if (cue->kind == SCRIM_CLIP_SET && scrim_settings_find(cue->settings, offset)) {
            source = cue->source;
        }
    }
    scrim_error_prefix(error, "actor \"%s\": ", record->name);
    scrim_error_locate(error, source);
    return false;
}

static bool describe_closeup(ScrimStage *stage, int actor, CloseupValues values,
                             ScrimCloseup *closeup, ScrimError *error) {
    ScrimHandle bone;
    if (!find_bone(stage, actor, &values, &bone, error)) {
        return blame(&stage->scene, actor, CLOSEUP_OFFSET(bone), error);
    }
    *closeup = (ScrimCloseup){
        .sphere = {scrim_scene_place(&stage->scene, bone).origin,
                   (float)(isnan(values.radius) ? USUAL_RADIUS : values.radius)},
        .near = as_limit(values.near),
        .far = as_limit(values.far),
        .distance = as_limit(values.distance),
        .softness =
            isnan(values.softness) ? -1 : (float)(values.softness * SCRIM_RADIANS_PER_DEGREE),
        .bias = isnan(values.bias) ? -1 : (float)values.bias,
        .bias_limit = isnan(values.bias_limit) ? -1 : as_limit(values.bias_limit)};
    return !values.light || find_light(stage, values.light, &closeup->light, error) ||
           blame(&stage->scene, actor, CLOSEUP_OFFSET(light), error);
}

static ScrimShadowSphere body_sphere(Scene *scene, int actor) {
    const ScrimModelAsset *asset = scrim_scene_record(scene, actor)->asset;
    if (scrim_bounds_is_empty(asset->rest_bounds)) {
        return (ScrimShadowSphere){0};
    }
    ScrimPlace place = scrim_scene_object(scene, actor)->place;
    ScrimVec3 diagonal = scrim_vec3_subtract(asset->rest_bounds.high, asset->rest_bounds.low);
    int hips = asset->humanoid.nodes[SCRIM_BONE_HIPS];
    return (ScrimShadowSphere){
        hips >= 0 ? scrim_scene_place(scene, (ScrimHandle){actor, hips}).origin
                  : scrim_place_apply(place, scrim_bounds_centre(asset->rest_bounds)),
        BODY_REACH * scrim_vec3_length(scrim_basis_apply(place.basis, diagonal))};
}

bool scrim_describe_shadows(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    Scene *scene = &stage->scene;
    for (int index = 0; index < frame->lightings.count; index++) {
        ScrimActorShadow *shadow = &frame->lightings.items[index].shadow;
        int actor = (int)frame->lightings.items[index].id;
        ActorShadowValues values = scrim_scene_object(scene, actor)->values.solid.shadow;
        if (values.body_shadow) {
            shadow->body = body_sphere(scene, actor);
        }
        if (is_asked_for(&values.closeup_shadow) &&
            !describe_closeup(stage, actor, values.closeup_shadow, &shadow->closeup, error)) {
            return false;
        }
    }
    return true;
}

/// What the tracer's files share.
#ifndef SCRIM_BAKE_TRACER_INTERNAL_H
#define SCRIM_BAKE_TRACER_INTERNAL_H

#include <scrim/bake/tracer.h>
#include <scrim/collision/box_tree.h>
#include <scrim/frame/sky_image.h>

#define PI ((float)SCRIM_PI)

/// Picks among things in proportion to their weights.
typedef struct Odds {
    int count;
    double *sums; ///< Of the weights up to each, and its own.
} Odds;

/// What the instances of one group share.
typedef struct Model {
    const ScrimMesh *mesh;
    const ScrimMaterial *material;
    const ScrimBoxTree *triangles;
    Odds glow; ///< Of its triangles. It is empty if the material gives no light.
} Model;

typedef struct Body {
    const Model *model; ///< NULL if it is not traced.
    ScrimAffine place, inverse;
} Body;

struct ScrimTracer {
    ScrimArena arena;
    int bounces;
    ScrimDouble3 origin;
    ScrimBounds bounds;
    int body_count; ///< One for each of the set's instances.
    Body *bodies;
    const ScrimBoxTree *tree;
    Odds glow; ///< Of the bodies.
    float linear_of_srgb[256];

    int sun_count, lamp_count;
    ScrimLight *suns;
    struct Lamp *lamps;

    ScrimVec3 environment_color;
    bool has_sky;
    ScrimSkyColors sky;
    ScrimSkyImage panorama; ///< Without its sun. It may have no pixels.
    Odds panorama_odds;
};

typedef struct Lamp {
    ScrimLight light;
    ScrimVec3 position;
    float cone_scale, cone_offset;
    float least_cosine; ///< Of the widest angle at which it shines.
} Lamp;

/// A place on a triangle, by the weights of its second and third corners.
typedef struct Spot {
    int body, triangle;
    float u, v;
} Spot;

static inline float brightness(ScrimVec3 light) {
    return light.x + light.y + light.z;
}

static inline float next_share(uint64_t *random) {
    return scrim_min((float)scrim_random_next(random), 0x1.fffffep-1f);
}

/// The unit vector at this cosine from an axis, and this share of a turn around it.
static inline ScrimVec3 around(ScrimVec3 axis, float cosine, float turn) {
    ScrimVec3 across = scrim_vec3_perpendicular(axis), other = scrim_vec3_cross(axis, across);
    float sine = sqrtf(scrim_max(1 - cosine * cosine, 0)), angle = 2 * PI * turn;
    ScrimVec3 start =
        scrim_vec3_add_scaled(scrim_vec3_scale(axis, cosine), across, sine * cosf(angle));
    return scrim_vec3_add_scaled(start, other, sine * sinf(angle));
}

// odds.c

bool scrim_odds_create(Odds *odds, int count, ScrimArena *arena);
/// Call it for each in turn.
void scrim_odds_set(Odds *odds, int index, double weight);
double scrim_odds_total(const Odds *odds);
float scrim_odds_chance(const Odds *odds, int index);
/// Uses a number from 0 up to 1, and leaves in it another that is as evenly spread.
int scrim_odds_pick(const Odds *odds, float *share);

// surface.c

bool scrim_spot_is_hole(const ScrimTracer *tracer, Spot spot);
/// As it is seen along `direction`. The distance is left at 0.
ScrimSurfaceHit scrim_spot_describe(const ScrimTracer *tracer, Spot spot, ScrimVec3 direction);
/// At right angles to a triangle's front, and as long as its area.
ScrimVec3 scrim_body_facing(const Body *body, int triangle);
/// Fills the odds of each model and of the bodies.
bool scrim_tracer_weigh_glow(ScrimTracer *tracer, Model *models, int model_count);

// lights.c

bool scrim_tracer_take_lights(ScrimTracer *tracer, const ScrimFrame *frame);
/// The matte light that a lamp would give a point with nothing between them.
ScrimVec3 scrim_lamp_light(const Lamp *lamp, ScrimVec3 position, ScrimVec3 normal);
bool scrim_lamp_is_hidden(const ScrimTracer *tracer, const Lamp *lamp, ScrimVec3 position);
/// The share of its light that reaches what is hidden from it.
float scrim_lamp_leak(const Lamp *lamp);
/// A direction toward the panorama, more likely where that is bright.
ScrimVec3 scrim_panorama_pick(const ScrimTracer *tracer, float first, float second);
/// How likely that is to give a direction, for each steradian. It is 0 with no panorama.
float scrim_panorama_density(const ScrimTracer *tracer, ScrimVec3 direction);

#endif

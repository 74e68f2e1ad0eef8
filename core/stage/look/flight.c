#include "look/flight.h"

#include "values.h"

/// Shares of a life: over the first a lit particle appears, and over the last any fades away.
static const float FADE_IN = 0.08f, FADE_OUT = 0.3f;

typedef struct Flight {
    ScrimDouble3 origin;
    ScrimVec3 velocity, pull;
    float drag;
    float wander;            ///< Metres a second.
    ScrimVec3 paces, phases; ///< Of the wander along each axis.
} Flight;

static float draw_lot(uint64_t *random) {
    return (float)scrim_random_next(random);
}

static ScrimVec3 draw_in_box(uint64_t *random, float low, float high) {
    float x = draw_lot(random), y = draw_lot(random), z = draw_lot(random);
    return scrim_vec3(scrim_lerp(low, high, x), scrim_lerp(low, high, y), scrim_lerp(low, high, z));
}

/// Evenly over the solid angle of a cone around the vector, and as long as it.
static ScrimVec3 draw_in_cone(uint64_t *random, ScrimVec3 vector, double degrees) {
    float cosine = scrim_lerp(1, cosf((float)(degrees * SCRIM_PI / 360)), draw_lot(random));
    float sine = sqrtf(scrim_max(1 - cosine * cosine, 0));
    float turn = 2 * (float)SCRIM_PI * draw_lot(random);
    ScrimVec3 axis = to_direction(vector), first = scrim_vec3_perpendicular(axis);
    ScrimVec3 way = scrim_vec3_scale(axis, cosine);
    way = scrim_vec3_add_scaled(way, first, sine * cosf(turn));
    way = scrim_vec3_add_scaled(way, scrim_vec3_cross(axis, first), sine * sinf(turn));
    return scrim_vec3_scale(way, scrim_vec3_length(vector));
}

static float draw_variation(uint64_t *random, const EmitterValues *values) {
    return 1 - (float)values->variation * draw_lot(random);
}

/// For one that is born at this share of the litter's span, when the emitter is turned so.
static Flight launch(const Litter *litter, float share, ScrimQuat turn, uint64_t *random) {
    const EmitterValues *values = &litter->values;
    ScrimVec3 offset =
        scrim_vec3_multiply(draw_in_box(random, -0.5f, 0.5f), to_floats(values->extent));
    ScrimVec3 thrown = draw_in_cone(random, to_floats(values->velocity), values->spread);
    thrown = scrim_quat_rotate(turn, scrim_vec3_scale(thrown, draw_variation(random, values)));
    ScrimVec3 carried = scrim_double3_relative(litter->to.origin, litter->from.origin);
    float inherited = litter->span > 0 ? (float)(values->inherit / litter->span) : 0;
    Flight flight = {.origin = scrim_double3_offset(
                         litter->from.origin,
                         scrim_vec3_add_scaled(scrim_quat_rotate(turn, offset), carried, share)),
                     .velocity = scrim_vec3_add_scaled(thrown, carried, inherited),
                     .pull = scrim_vec3_add_scaled(to_floats(values->gravity),
                                                   to_floats(values->wind), (float)values->drag),
                     .drag = (float)values->drag,
                     .wander = (float)values->turbulence};
    flight.paces = draw_in_box(random, 0.8f, 3.5f);
    flight.phases = draw_in_box(random, 0, 2 * (float)SCRIM_PI);
    return flight;
}

/// The integral of a cosine, so that `wander` is a speed.
static float swing(float pace, float phase, double age) {
    return (sinf(pace * (float)age + phase) - sinf(phase)) / pace;
}

/// From its origin. It solves dv/dt = pull - drag v.
static ScrimVec3 flown(const Flight *flight, double age) {
    bool is_free = flight->drag * age < 1e-5;
    double coasted = is_free ? age : -expm1(-flight->drag * age) / flight->drag;
    double pulled = is_free ? age * age / 2 : (age - coasted) / flight->drag;
    ScrimVec3 way = scrim_vec3_add_scaled(scrim_vec3_scale(flight->velocity, (float)coasted),
                                          flight->pull, (float)pulled);
    if (flight->wander == 0) {
        return way;
    }
    ScrimVec3 swung = {swing(flight->paces.x, flight->phases.x, age),
                       swing(flight->paces.y, flight->phases.y, age),
                       swing(flight->paces.z, flight->phases.z, age)};
    return scrim_vec3_add_scaled(way, swung, flight->wander);
}

/// How it looks when this share of its life has passed.
static ScrimParticle dress(const EmitterValues *values, float passed, float size_share) {
    bool glows = values->shading == SCRIM_PARTICLE_GLOW;
    // A spark is brightest at birth, and a drop is whole, but dust must not pop into sight.
    float appeared = values->shading == SCRIM_PARTICLE_MATTE ? passed / FADE_IN : 1;
    float left = scrim_min((1 - passed) / FADE_OUT, 1);
    ScrimVec3 color =
        scrim_vec3_lerp(to_floats(values->color), to_floats(values->end_color), passed);
    return (ScrimParticle){
        .color = scrim_vec3_scale(color, glows ? (float)values->intensity : 1),
        .alpha = (float)values->alpha * scrim_min(appeared, 1) * left * left * (3 - 2 * left),
        .size = size_share * scrim_lerp((float)values->size, (float)values->end_size, passed),
        .shading = (ScrimParticleShading)values->shading};
}

void scrim_litter_fly(const Litter *litter, double now, double step, ScrimFrame *frame) {
    const EmitterValues *values = &litter->values;
    ScrimQuat first_turn = scrim_basis_rotation(litter->from.basis);
    ScrimQuat last_turn = scrim_basis_rotation(litter->to.basis);
    for (int index = 0; index < litter->count; index++) {
        uint64_t random = scrim_hash_integer(litter->seed, (uint64_t)index);
        float share = ((float)index + draw_lot(&random)) / (float)litter->count;
        double age = fmax(now - litter->start - share * litter->span, 0);
        double life = values->life * draw_variation(&random, values);
        if (age >= life) {
            continue;
        }
        Flight flight =
            launch(litter, share, scrim_quat_slerp(first_turn, last_turn, share), &random);
        ScrimVec3 way = flown(&flight, age);
        ScrimParticle particle =
            dress(values, (float)(age / life), draw_variation(&random, values));
        particle.position = scrim_double3_offset(flight.origin, way);
        particle.tail = scrim_vec3_subtract(flown(&flight, fmax(age - values->streak, 0)), way);
        particle.step = scrim_vec3_subtract(way, flown(&flight, fmax(age - step, 0)));
        particle.lived = age >= step ? 1 : (float)(age / step);
        particle.lighting = litter->lighting;
        frame->particles.items[frame->particles.count++] = particle;
    }
}

// The air at both ends of a tick. Eddies are a sum of shear waves that the wind carries along.
#include "kernels/current.h"
#include "state.h"

/// Metres. Each wave is this share of the length of the one before.
static const double LONGEST_WAVE = 14, SHORTENING = 0.6;
/// Its cube root: an eddy's speed goes as the cube root of its size (Kolmogorov).
static const double WEAKENING = 0.8434;
/// Turns a second by which a wave also changes as it is carried, at most.
static const double CHURN = 0.4;
/// Metres over which even a hard edge rises.
static const float LEAST_FALLOFF = 1e-4f;
/// Metres a second. A cloth that is slower may be on its way to sleep.
static const float DROWSY_SPEED = 0.1f;

static ScrimVec3 random_direction(uint64_t *random) {
    ScrimVec3 inside;
    do {
        inside.x = (float)(2 * scrim_random_next(random) - 1);
        inside.y = (float)(2 * scrim_random_next(random) - 1);
        inside.z = (float)(2 * scrim_random_next(random) - 1);
    } while (scrim_vec3_dot(inside, inside) > 1);
    return scrim_vec3_normalize(inside, scrim_vec3(1, 0, 0));
}

/// Of the first wave, so that the mean square of them all is 1.
static double first_amplitude(void) {
    double sum = 0, amplitude = 1;
    for (int index = 0; index < WAVES_PER_WIND; index++) {
        sum += amplitude * amplitude / 2;
        amplitude *= WEAKENING;
    }
    return 1 / sqrt(sum);
}

/// What the gusts multiply the wind by. The rates have no common measure, so it never repeats.
static float swell_of(const Blowing *blowing) {
    static const double RATES[] = {1, 0.381966, 1.732051}, SHARES[] = {0.55, 0.3, 0.15};
    uint64_t random = ~(uint64_t)blowing->wind.seed;
    double sum = 0;
    for (int index = 0; blowing->wind.gusts != 0 && index < SCRIM_COUNT(RATES); index++) {
        double turns = scrim_random_next(&random) + RATES[index] * blowing->gust_turns;
        sum += SHARES[index] * scrim_sin(2 * SCRIM_PI * (turns - floor(turns)));
    }
    return (float)(1 + blowing->wind.gusts * sum);
}

float scrim_wind_speed(const ScrimWind *wind) {
    return sqrtf(scrim_vec3_dot(wind->velocity, wind->velocity) + wind->outward * wind->outward +
                 scrim_vec3_dot(wind->swirl, wind->swirl));
}

bool scrim_wind_is_uniform(const ScrimWind *wind) {
    return !wind->is_confined && wind->outward == 0 &&
           scrim_vec3_dot(wind->swirl, wind->swirl) == 0;
}

/// Writes the wind's waves around `origin`, and says how many there are.
static int make_waves(const Blowing *blowing, float swell, ScrimDouble3 origin, Wave *waves) {
    const ScrimWind *wind = &blowing->wind;
    double amplitude = scrim_wind_speed(wind) * swell * wind->turbulence * first_amplitude();
    double length = LONGEST_WAVE;
    uint64_t random = wind->seed;
    if (amplitude == 0) {
        return 0;
    }
    for (int index = 0; index < WAVES_PER_WIND; index++) {
        ScrimVec3 heading = random_direction(&random);
        // Across its heading, so that the air is nowhere squeezed.
        ScrimVec3 sway = scrim_vec3_normalize(scrim_vec3_cross(heading, random_direction(&random)),
                                              scrim_vec3_perpendicular(heading));
        ScrimVec3 turns = scrim_vec3_scale(heading, (float)(1 / length));
        double phase = scrim_random_next(&random);
        phase += wind->age * CHURN * (1 + scrim_random_next(&random)) / 2;
        phase += turns.x * (origin.x - blowing->travel.x) +
                 turns.y * (origin.y - blowing->travel.y) +
                 turns.z * (origin.z - blowing->travel.z);
        waves[index] =
            (Wave){scrim_vec3_scale(sway, (float)amplitude), turns, (float)(phase - floor(phase))};
        length *= SHORTENING;
        amplitude *= WEAKENING;
    }
    return WAVES_PER_WIND;
}

/// The wind's shape, or a box around its geometry, with its `position` at `centre`.
static Solid bounds_of(const ScrimWind *wind, ScrimVec3 centre) {
    const ScrimShape *shape = &wind->shape;
    Solid solid = {.kind = SCRIM_SHAPE_BOX,
                   .axes = scrim_basis_make(wind->rotation, scrim_vec3(1, 1, 1))};
    if (shape->kind == SCRIM_SHAPE_BOX) {
        solid.extent = scrim_vec3_scale(shape->size, 0.5f);
    } else if (shape->kind == SCRIM_SHAPE_PLANE) {
        solid.kind = SCRIM_SHAPE_PLANE;
        solid.extent = scrim_basis_apply(solid.axes, shape->normal);
    } else if (shape->kind == SCRIM_SHAPE_SPHERE || shape->kind == SCRIM_SHAPE_CAPSULE) {
        ScrimVec3 axis = scrim_vec3_subtract(shape->to, shape->from);
        solid.kind = SCRIM_SHAPE_CAPSULE;
        solid.radius = shape->radius;
        if (shape->kind == SCRIM_SHAPE_CAPSULE) {
            float squared = scrim_vec3_dot(axis, axis);
            solid.origin = shape->from;
            solid.extent = scrim_basis_apply(solid.axes, axis);
            solid.inverse_extent_squared = squared > 1e-18f ? 1 / squared : 0;
        }
    } else {
        ScrimVec3 sizing = scrim_shape_scaled(*shape, scrim_vec3(1, 1, 1)).scale;
        ScrimBounds box = scrim_affine_bounds(
            (ScrimAffine){.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, sizing)},
            shape->geometry->bounds);
        solid.origin = scrim_bounds_centre(box);
        solid.extent = scrim_vec3_subtract(box.high, solid.origin);
    }
    solid.origin = scrim_vec3_add(centre, scrim_basis_apply(solid.axes, solid.origin));
    return solid;
}

/// All but its waves.
static Current make_current(const ScrimWind *wind, float swell, ScrimDouble3 origin) {
    Current current = {.velocity = scrim_vec3_scale(wind->velocity, swell),
                       .swirl = scrim_vec3_scale(wind->swirl, swell),
                       .swirl_axis = scrim_vec3_normalize(wind->swirl, (ScrimVec3){0}),
                       .centre = scrim_double3_relative(wind->position, origin),
                       .outward = wind->outward * swell,
                       .is_confined = wind->is_confined};
    if (wind->is_confined) {
        current.bounds = bounds_of(wind, current.centre);
        current.inverse_falloff = 1 / scrim_max(wind->falloff, LEAST_FALLOFF);
    }
    if (wind->is_confined && wind->shape.kind >= SCRIM_SHAPE_CONVEX) {
        current.shape = scrim_shape_scaled(wind->shape, scrim_vec3(1, 1, 1));
    }
    return current;
}

/// Says no only if the kernels would find none of its points inside, so leaving the current out
/// changes nothing, except that the cloth can sleep.
static bool may_reach(const ScrimCloth *cloth, const Current *current) {
    if (!current->is_confined || cloth->watch.speed > DROWSY_SPEED * cloth->scale) {
        return true;
    }
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        ScrimVec3 last = {0};
        float clearance = 0; // Around the last point that was looked at.
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            ScrimVec3 position = scrim_cloth_position(cloth, strand, row);
            if (scrim_vec3_distance(position, last) < clearance) {
                continue;
            }
            float depth = depth_in(current, position);
            if (depth > 0) {
                return true;
            }
            last = position;
            clearance = -0.9f * depth;
        }
    }
    return false;
}

/// Adds one wind to the air around `origin`. With a cloth, only if it may blow on that.
static void add_wind(Air *air, const Blowing *blowing, ScrimDouble3 origin,
                     const ScrimCloth *cloth) {
    const ScrimWind *wind = &blowing->wind;
    float swell = swell_of(blowing);
    if (scrim_wind_is_uniform(wind)) {
        air->mean = scrim_vec3_add_scaled(air->mean, wind->velocity, swell);
        air->wave_count += make_waves(blowing, swell, origin, air->waves + air->wave_count);
        return;
    }
    Current *current = &air->currents[air->current_count];
    *current = make_current(wind, swell, origin);
    if (scrim_wind_speed(wind) > 0 && (!cloth || may_reach(cloth, current))) {
        current->wave_count = make_waves(blowing, swell, origin, current->waves);
        air->current_count++;
    }
}

/// What has been summed by the time that it is this wind. A flow that has no one direction carries
/// its eddies along its axis, or upward.
static Blowing blown_on(const Blowing *past, ScrimWind wind) {
    double seconds = wind.age - past->wind.age;
    ScrimVec3 carry = scrim_vec3_add(wind.velocity, wind.swirl);
    carry.y += wind.outward;
    ScrimDouble3 travel = {past->travel.x + carry.x * seconds, past->travel.y + carry.y * seconds,
                           past->travel.z + carry.z * seconds};
    double turns = wind.gust_period >= 1e-6f ? seconds / wind.gust_period : 0;
    return (Blowing){wind, travel, past->gust_turns + turns};
}

/// The wind a step ago. One that the cloth has not met is taken to have been steady.
static Blowing find_past(const ScrimCloth *cloth, ScrimWind wind, bool has_jumped) {
    for (int index = 0; index < cloth->winds.count; index++) {
        Blowing past = cloth->winds.items[index];
        if (past.wind.id == wind.id) {
            // It may have jumped with the cloth, which must then feel no lull.
            wind.age = past.wind.age;
            past.wind = has_jumped ? wind : past.wind;
            past.wind.shape.geometry = wind.shape.geometry; // A snapshot leaves it out.
            return past;
        }
    }
    wind.age -= cloth->recipe.seconds;
    return blown_on(&(Blowing){0}, wind);
}

void scrim_cloth_blow(ScrimCloth *cloth, const ScrimClothInput *input, double seconds_early,
                      const Anchor *next, Tick *tick) {
    AirRoom *room = &cloth->air_room;
    int count = input->wind_count;
    tick->air_from = tick->air_to = (Air){.mean = scrim_vec3_scale(next->velocity, -1),
                                          .waves = room->waves.items,
                                          .currents = room->currents.items};
    if (count > 0) {
        tick->air_to.waves += count * WAVES_PER_WIND;
        tick->air_to.currents += count;
    }
    for (int index = 0; index < count; index++) {
        ScrimWind wind = input->winds[index];
        wind.age -= seconds_early;
        Blowing past = find_past(cloth, wind, input->teleported);
        room->winds.items[index] = blown_on(&past, wind);
        if (tick->has_drag || tick->has_lift) {
            add_wind(&tick->air_from, &past, cloth->anchor.origin, cloth);
            add_wind(&tick->air_to, &room->winds.items[index], next->origin, cloth);
        }
    }
    for (int index = 0; index < count; index++) {
        cloth->winds.items[index] = room->winds.items[index];
    }
    cloth->winds.count = count;
}

bool scrim_cloth_reserve_air(ScrimCloth *cloth, int wind_count) {
    AirRoom *room = &cloth->air_room;
    return SCRIM_RESERVE(cloth->winds, wind_count) && SCRIM_RESERVE(room->winds, wind_count) &&
           SCRIM_RESERVE(room->waves, 2 * wind_count * WAVES_PER_WIND) &&
           SCRIM_RESERVE(room->currents, 2 * wind_count);
}

void scrim_cloth_free_air(ScrimCloth *cloth) {
    scrim_free(cloth->winds.items);
    scrim_free(cloth->air_room.winds.items);
    scrim_free(cloth->air_room.waves.items);
    scrim_free(cloth->air_room.currents.items);
}

uint64_t scrim_air_digest(uint64_t digest, const Air *air) {
    digest = scrim_hash_bytes(digest, &air->mean, sizeof air->mean);
    for (int index = 0; index < air->current_count; index++) {
        const Current *current = &air->currents[index];
        digest = scrim_hash_bytes(digest, current,
                                  offsetof(Current, waves) + current->wave_count * sizeof(Wave));
    }
    return scrim_hash_bytes(digest, air->waves, air->wave_count * sizeof(Wave));
}

bool scrim_air_is_calm(const Air *air) {
    return air->wave_count == 0 && air->current_count == 0 && air->mean.x == 0 &&
           air->mean.y == 0 && air->mean.z == 0;
}

ScrimVec3 scrim_cloth_air_at(const ScrimCloth *cloth, ScrimVec3 position) {
    ScrimVec3 velocity = {0};
    for (int index = 0; index < cloth->winds.count; index++) {
        const ScrimWind *wind = &cloth->winds.items[index].wind;
        if (wind->is_confined && wind->shape.kind >= SCRIM_SHAPE_CONVEX && !wind->shape.geometry) {
            continue;
        }
        Wave waves[WAVES_PER_WIND];
        Current current;
        Air air = {.mean = velocity, .waves = waves, .currents = &current};
        add_wind(&air, &cloth->winds.items[index], cloth->anchor.origin, NULL);
        velocity = sample_air(&air, &position);
    }
    return velocity;
}

ScrimVec3 scrim_wind_mean_at(const ScrimWind *wind, ScrimVec3 position) {
    Current current = make_current(wind, 1, wind->position);
    return sample_air(&(Air){.currents = &current, .current_count = 1}, &position);
}

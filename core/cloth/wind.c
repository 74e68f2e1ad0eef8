// The air at both ends of a tick. Gusts are a sum of shear waves that the mean wind carries along.
#include "state.h"

/// Metres. Each wave is this share of the length of the one before.
static const double LONGEST_WAVE = 14, SHORTENING = 0.6;
/// Its cube root: an eddy's speed goes as the cube root of its size (Kolmogorov).
static const double WEAKENING = 0.8434;
/// Turns a second by which a wave also changes as it is carried, at most.
static const double CHURN = 0.4;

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

/// Adds one wind to the air around `origin`. `waves` is the air's own array.
static void add_wind(Air *air, Wave *waves, const Blowing *blowing, ScrimDouble3 origin) {
    const ScrimWind *wind = &blowing->wind;
    air->mean = scrim_vec3_add(air->mean, wind->velocity);
    double amplitude = scrim_vec3_length(wind->velocity) * wind->turbulence * first_amplitude();
    double length = LONGEST_WAVE;
    uint64_t random = wind->seed;
    for (int index = 0; amplitude != 0 && index < WAVES_PER_WIND; index++) {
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
        waves[air->wave_count++] =
            (Wave){scrim_vec3_scale(sway, (float)amplitude), turns, (float)(phase - floor(phase))};
        length *= SHORTENING;
        amplitude *= WEAKENING;
    }
}

static ScrimDouble3 carried(ScrimDouble3 start, ScrimVec3 velocity, double seconds) {
    return (ScrimDouble3){start.x + velocity.x * seconds, start.y + velocity.y * seconds,
                          start.z + velocity.z * seconds};
}

/// The wind a tick ago. One that the cloth has not met is taken to have been steady.
static Blowing find_past(const ScrimCloth *cloth, ScrimWind wind) {
    for (int index = 0; index < cloth->winds.count; index++) {
        if (cloth->winds.items[index].wind.id == wind.id) {
            return cloth->winds.items[index];
        }
    }
    wind.age -= cloth->recipe.seconds;
    return (Blowing){wind, carried((ScrimDouble3){0}, wind.velocity, wind.age)};
}

void scrim_cloth_blow(ScrimCloth *cloth, const ScrimClothInput *input, double seconds_early,
                      const Anchor *next, Tick *tick) {
    tick->air_from = tick->air_to = (Air){.mean = scrim_vec3_scale(next->velocity, -1)};
    for (int index = 0; index < input->wind_count; index++) {
        Wave *waves_from = cloth->waves.items;
        Wave *waves_to = waves_from + input->wind_count * WAVES_PER_WIND;
        ScrimWind wind = input->winds[index];
        wind.age -= seconds_early;
        Blowing past = find_past(cloth, wind);
        // The travel is summed, so that a change of speed does not whisk the gusts about.
        Blowing now = {wind, carried(past.travel, wind.velocity, cloth->recipe.seconds)};
        add_wind(&tick->air_from, waves_from, &past, cloth->anchor.origin);
        add_wind(&tick->air_to, waves_to, &now, next->origin);
        tick->air_from.waves = waves_from;
        tick->air_to.waves = waves_to;
        cloth->next_winds.items[index] = now;
    }
    for (int index = 0; index < input->wind_count; index++) {
        cloth->winds.items[index] = cloth->next_winds.items[index];
    }
    cloth->winds.count = input->wind_count;
}

ScrimVec3 scrim_cloth_air_at(const ScrimCloth *cloth, ScrimVec3 position) {
    ScrimVec3 velocity = {0};
    for (int index = 0; index < cloth->winds.count; index++) {
        Air air = {0};
        Wave waves[WAVES_PER_WIND];
        add_wind(&air, waves, &cloth->winds.items[index], cloth->anchor.origin);
        velocity = scrim_vec3_add(velocity, air.mean);
        for (const Wave *wave = waves; wave < waves + air.wave_count; wave++) {
            double turns = wave->phase + scrim_vec3_dot(position, wave->turns_per_metre);
            velocity = scrim_vec3_add_scaled(velocity, wave->amplitude,
                                             (float)scrim_sin(2 * SCRIM_PI * turns));
        }
    }
    return velocity;
}

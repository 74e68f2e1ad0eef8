// Shake: for each axis, a sum of sines whose frequencies share no period, so that it never repeats,
// and has nothing outside their band. The faster ones are weaker, as in a hand that holds a camera.
#include "camera/view.h"

enum { SINE_COUNT = 7, STEPS_BETWEEN_KEYS = 16 };

/// The band, as multiples of the clip's frequency.
#define LOWEST 0.5
#define HIGHEST 2.5

/// Ticks cannot show a sine above this many hertz, and would turn it to a slow wobble. It fades out
/// over the last few.
#define FASTEST (SCRIM_TICKS_PER_SECOND / 2.0)
#define FASTEST_MARGIN 5.0

/// A camera twists less readily than it pans and tilts.
#define ROLL_SHARE 0.4

/// The integral of a keyed frequency: if that changes, the shake must speed up from where it is.
static double keyed_cycles(const ScrimSetting *frequency, double seconds) {
    ScrimKeys keys = frequency->keys;
    double cycles = 0, from = 0;
    for (int key = 0; key <= keys.count && from < seconds; key++) {
        double to = key < keys.count ? fmin(keys.items[key].time, seconds) : seconds;
        double step = (to - from) / STEPS_BETWEEN_KEYS;
        for (int index = 0; index < STEPS_BETWEEN_KEYS; index++) {
            cycles += step * scrim_setting_value(frequency, from + (index + 0.5) * step).numbers[0];
        }
        from = to;
    }
    return cycles;
}

/// From -1 to 1. It starts at 0, so a shake that starts within a shot makes no jump.
static double wobble(uint64_t seed, double cycles, double frequency) {
    double sum = 0, most = 0;
    for (int sine = 0; sine < SINE_COUNT; sine++) {
        double place = (sine + scrim_random_next(&seed)) / SINE_COUNT;
        double multiple = LOWEST * scrim_pow(HIGHEST / LOWEST, place);
        double shown = fmin(fmax((FASTEST - multiple * frequency) / FASTEST_MARGIN, 0), 1);
        double sign = scrim_random_next(&seed) < 0.5 ? -1 : 1;
        sum += sign * shown / multiple * scrim_sin(2 * SCRIM_PI * multiple * cycles);
        most += shown / multiple;
    }
    return most > 0 ? sum / most : 0;
}

ScrimDouble3 scrim_scene_shake(const Scene *scene) {
    HeldCues cues = scrim_scene_stage_cues(scene);
    ScrimDouble3 degrees = {0};
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind != SCRIM_CLIP_SHAKE ||
            !scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            continue;
        }
        ShakeValues shake = scrim_cue_values(cue, scene->tick).shake;
        const ScrimSetting *frequency =
            scrim_settings_find(cue->settings, offsetof(ClipValues, shake.frequency));
        double seconds = scrim_cue_seconds(cue, scene->tick), size = weight * shake.amplitude;
        double cycles = frequency && frequency->keys.count > 0 ? keyed_cycles(frequency, seconds)
                                                               : shake.frequency * seconds;
        uint64_t seed = scrim_hash_integer(0, (uint64_t)shake.seed);
        degrees.x += size * wobble(scrim_hash_integer(seed, 0), cycles, shake.frequency);
        degrees.y += size * wobble(scrim_hash_integer(seed, 1), cycles, shake.frequency);
        degrees.z +=
            size * ROLL_SHARE * wobble(scrim_hash_integer(seed, 2), cycles, shake.frequency);
    }
    return degrees;
}

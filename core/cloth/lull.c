// Tells trembling from motion. Contacts that switch on and off can keep a snagged point trembling
// for ever. Real motion that nothing drives must either die down or go somewhere.
#include "state.h"

enum { LULL_TICKS = 120 };
/// Per second. Over a lull it leaves a real swing 0.6 of its speed.
static const float LEAST_DAMPING = 0.5f;
/// Speeds within this ratio count as the same.
static const float STEADY_RATIO = 0.75f;
/// The fastest point goes nowhere if it ends within this share of its way from where it began.
static const float MOST_PROGRESS = 0.1f;
/// Metres that the middle of all points may move.
static const float MOST_DRIFT = 0.001f;

static bool is_zero(ScrimVec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

bool scrim_cloth_is_undriven(const ScrimCloth *cloth) {
    const Tick *tick = &cloth->tick;
    ScrimTaper damping = cloth->recipe.material.damping;
    bool feels_wind = (tick->has_drag || tick->has_lift) && !scrim_air_is_calm(&tick->air_to);
    return !feels_wind && is_zero(tick->frame_velocity) && is_zero(tick->parent_spin) &&
           scrim_min(damping.root, damping.tip) >= LEAST_DAMPING &&
           !(tick->disabled & SCRIM_CLOTH_CALMING);
}

/// In the shape's order, which is the same on every path.
static Lull begin_lull(const ScrimCloth *cloth) {
    Lull lull = {0};
    float most = -1;
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        int strand = cloth->slots[number];
        for (int row = 1; row < cloth->strands[strand].count; row++) {
            ScrimVec3 position = scrim_cloth_position(cloth, strand, row);
            float speed = scrim_vec3_length(scrim_cloth_motion(cloth, strand, row).velocity);
            lull.middle =
                scrim_vec3_add_scaled(lull.middle, position, 1 / (float)cloth->point_count);
            if (speed > most) {
                most = speed;
                lull.fastest = (ScrimClothPlace){strand, row};
                lull.fastest_position = position;
            }
        }
    }
    return lull;
}

void scrim_cloth_extend_lull(ScrimCloth *cloth) {
    Lull *lull = &cloth->watch.lull;
    lull->way += cloth->watch.speed * cloth->recipe.seconds;
    if (++lull->ticks < LULL_TICKS) {
        return;
    }
    Lull next = begin_lull(cloth);
    ScrimVec3 now = scrim_cloth_position(cloth, lull->fastest.strand, lull->fastest.index);
    next.last_way = lull->way;
    next.trembles = scrim_min(lull->way, lull->last_way) >
                        STEADY_RATIO * scrim_max(lull->way, lull->last_way) &&
                    scrim_vec3_distance(now, lull->fastest_position) < MOST_PROGRESS * lull->way &&
                    scrim_vec3_distance(next.middle, lull->middle) < MOST_DRIFT * cloth->scale;
    *lull = next;
}

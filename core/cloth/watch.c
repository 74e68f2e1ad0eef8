// What follows from how fast a cloth moves: its substeps, its sleep, and a reset if it diverges.
#include "state.h"

/// Metres a second above which a cloth takes one more substep, and below which it drops it again.
static const float BRISK_SPEED = 1, GENTLE_SPEED = 0.5f;
/// Metres a second. A cloth that is slower for SLEEP_TICKS is still.
static const float STILL_SPEED = 1e-4f;
/// Metres a second. A cloth that is faster for WILD_TICKS, and crosses its own reach in each tick,
/// has diverged.
static const float WILD_SPEED = 30;
enum { SLEEP_TICKS = 60, WILD_TICKS = 30 };

/// How fast the place is about to carry the cloth.
static float place_speed(const ScrimCloth *cloth, const ScrimClothInput *input) {
    if (input->teleported) {
        return 0;
    }
    ScrimVec3 move = scrim_double3_relative(input->place.origin, cloth->anchor.place_origin);
    ScrimVec3 turn =
        scrim_cloth_turn_between(cloth->anchor.rotation, scrim_basis_rotation(input->place.basis));
    return (scrim_vec3_length(move) + scrim_vec3_length(turn) * cloth->reach) / seconds_of(input);
}

/// A link stretches as its load times the substep squared.
static bool hangs_by_few_links(const ScrimCloth *cloth, const ScrimClothInput *input) {
    bool hangs = input->grip_count > 0;
    for (int strand = 0; cloth->tear_count > 0 && strand < cloth->layout.strand_count; strand++) {
        int tip = cloth->strands[strand].count - 1;
        hangs = hangs || (is_loose(cloth, strand, tip) && !is_adrift(cloth, strand, tip));
    }
    return hangs && cloth->layout.linked;
}

int scrim_cloth_choose_substeps(const ScrimCloth *cloth, const ScrimClothInput *input) {
    float speed = scrim_max(cloth->watch.speed, scrim_vec3_length(cloth->anchor.velocity));
    float last = (float)cloth->recipe.substeps * TICK_SECONDS / cloth->recipe.seconds;
    float least = last > GENTLE_SUBSTEPS + 0.5f ? GENTLE_SPEED : BRISK_SPEED;
    bool is_brisk = scrim_max(speed, place_speed(cloth, input)) > least * cloth->scale;
    float rate = is_brisk ? BRISK_SUBSTEPS : GENTLE_SUBSTEPS;
    // One more at a time, or links would take up their slack with a jolt.
    if (hangs_by_few_links(cloth, input)) {
        rate = scrim_clamp(floorf(last + 1.01f), rate, STRAINED_SUBSTEPS);
    }
    float wanted = rate * seconds_of(input) / TICK_SECONDS;
    return (int)scrim_max(ceilf(wanted - 0.01f), 1);
}

/// All that acts on the cloth in the tick that it has begun.
static uint64_t digest_surroundings(uint64_t digest, const ScrimClothPart *part) {
    const ScrimCloth *cloth = part->cloth;
    const ScrimClothInput *input = part->input;
    const Tick *tick = &cloth->tick;
    size_t moves = cloth->layout.strand_count * sizeof(ScrimAffine);
    digest = scrim_hash_bytes(digest, &input->place.origin, sizeof input->place.origin);
    digest = scrim_hash_bytes(digest, &input->place.basis, sizeof input->place.basis);
    digest = scrim_hash_bytes(digest, input->pin_moves, input->pin_moves ? moves : 0);
    digest = scrim_hash_bytes(digest, input->tip_moves, input->tip_moves ? moves : 0);
    digest = scrim_hash_bytes(digest, &cloth->recipe.material, sizeof cloth->recipe.material);
    digest = scrim_hash_bytes(digest, &input->gravity, sizeof input->gravity);
    digest = scrim_hash_integer(digest, input->disabled);
    digest = scrim_hash_bytes(digest, tick->solids, tick->solid_count * sizeof(Solid));
    digest = scrim_hash_integer(digest, cloth->tear_count);
    digest = scrim_cloth_digest_leads(cloth, input, digest);
    digest = scrim_cloth_digest_surfaces(cloth, digest);
    return tick->has_drag || tick->has_lift ? scrim_air_digest(digest, &tick->air_to) : digest;
}

static bool is_slow(const ScrimCloth *cloth) {
    return cloth->watch.speed <= STILL_SPEED * cloth->scale;
}

/// A digest of the group's surroundings; or 0, which saves the work, if it is far from sleep.
static uint64_t digest_group(const ScrimClothGroup *group) {
    const ScrimClothPart *end = group->parts + group->part_count;
    for (const ScrimClothPart *part = group->parts; part < end; part++) {
        const ScrimCloth *cloth = part->cloth;
        if (cloth->is_moving &&
            (!(is_slow(cloth) || scrim_cloth_is_undriven(cloth)) ||
             scrim_cloth_surfaces_move(cloth) || part->input->disabled & SCRIM_CLOTH_SLEEP)) {
            return 0;
        }
    }
    uint64_t digest = scrim_hash_bytes(group->part_count, group->layerings,
                                       group->layering_count * sizeof(ScrimClothLayering));
    for (const ScrimClothPart *part = group->parts; part < end; part++) {
        digest = part->cloth->is_moving ? digest_surroundings(digest, part) : digest;
    }
    return digest;
}

/// Says whether the cloth has been still for long enough.
static bool count_stillness(ScrimCloth *cloth, uint64_t surroundings) {
    Watch *watch = &cloth->watch;
    bool is_same = surroundings != 0 && surroundings == watch->surroundings;
    watch->surroundings = surroundings;
    if (!is_same) {
        watch->lull = (Lull){0};
    } else if (!watch->is_asleep) {
        scrim_cloth_extend_lull(cloth);
    }
    bool is_still = is_same && (is_slow(cloth) || watch->lull.trembles);
    watch->still_ticks = is_still ? watch->still_ticks + (watch->still_ticks < SLEEP_TICKS) : 0;
    return watch->still_ticks == SLEEP_TICKS;
}

bool scrim_cloth_doze(const ScrimClothGroup *group) {
    uint64_t surroundings = digest_group(group);
    bool all_asleep = true;
    for (int index = 0; index < group->part_count; index++) {
        ScrimCloth *cloth = group->parts[index].cloth;
        all_asleep = (!cloth->is_moving || count_stillness(cloth, surroundings)) && all_asleep;
    }
    for (int index = 0; index < group->part_count; index++) {
        ScrimCloth *cloth = group->parts[index].cloth;
        cloth->watch.is_asleep = cloth->is_moving ? all_asleep : cloth->watch.is_asleep;
    }
    return all_asleep;
}

void scrim_cloth_watch(ScrimCloth *cloth) {
    Watch *watch = &cloth->watch;
    watch->speed = cloth->kernels->top_speed(&cloth->tick);
    bool is_wild = watch->speed > WILD_SPEED &&
                   watch->speed * TICK_SECONDS >
                       scrim_max(cloth->reach, scrim_cloth_stray(cloth, cloth->anchor.origin));
    watch->wild_ticks = is_wild ? watch->wild_ticks + (watch->wild_ticks < WILD_TICKS) : 0;
    if ((isinf(watch->speed) || watch->wild_ticks == WILD_TICKS) &&
        !(cloth->tick.disabled & SCRIM_CLOTH_RESET)) {
        scrim_cloth_straighten(cloth);
        *watch = (Watch){.resets = watch->resets + 1};
    }
}

bool scrim_cloth_is_asleep(const ScrimCloth *cloth) {
    return cloth->watch.is_asleep;
}

int scrim_cloth_reset_count(const ScrimCloth *cloth) {
    return cloth->watch.resets;
}

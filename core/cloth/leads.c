// What grips and guides share: their room, the ways of their goals, and how hard they pull.
#include "state.h"

/// Metres, at a scale of 1. A goal whose move differs from its last by more has jumped.
static const float JUMP = 0.1f;
/// Metres a second, at a scale of 1. One that is faster, as keys can be in slow motion, is not kept
/// up with.
static const float MOST_SPEED = 50;
/// Metres a second squared, at a scale of 1, that stand for a gravity that is weaker.
static const float LEAST_GRAVITY = 5;
/// Of a beam's first mode, in its stiffness over its density and its length to the fourth.
static const float BEAM_RATE = 12.4f;
/// Metres a second squared, at a scale of 1. The first is weak enough for any collider to win.
static const float LEAST_HASTE = 60, MOST_HASTE = 3000;
/// Seconds in which haste that is no longer needed halves, roughly.
static const float HASTE_MEMORY = 0.06f;
/// A point closes a distance d in 4 sqrt(d / haste). This makes that about a third of its blend.
static const float BLEND_HASTE = 150;
/// A critically damped spring closes in at half of its frequency, and must first gather speed.
static const float BLEND_FREQUENCY = 3;
/// A multiple of the goal's own acceleration.
static const float TRACKING_HASTE = 8;
static const float MOST_SIZE = 1e6f;

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

static bool check_grip(const ScrimCloth *cloth, const ScrimClothGrip *grip, ScrimError *error) {
    ScrimClothPlace place = grip->place;
    if (place.strand < 0 || place.strand >= cloth->layout.strand_count || place.index < 1 ||
        place.index >= cloth->strands[cloth->slots[place.strand]].count) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "a grip holds point %lld of strand %lld; that must be a point past the "
                          "first of a strand",
                          place.index + 1LL, place.strand + 1LL);
    }
    return (is_share(grip->weight) && scrim_vec3_length(grip->point) <= MOST_SIZE) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "a grip's weight must be from 0 to 1, and its point within %g", MOST_SIZE);
}

bool scrim_cloth_check_leads(const ScrimCloth *cloth, const ScrimClothInput *input,
                             ScrimError *error) {
    if (input->grip_count < 0 || input->grip_count > SCRIM_CLOTH_MAX_GRIPS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "%d of its points are held; the limit is %d",
                          input->grip_count, SCRIM_CLOTH_MAX_GRIPS);
    }
    for (int index = 0; index < input->grip_count; index++) {
        if (!check_grip(cloth, &input->grips[index], error)) {
            return false;
        }
    }
    const ScrimQuat *turns = input->guide.turns;
    bool fits = is_share(input->guide.weight);
    for (int point = 0; fits && turns && point < cloth->point_count; point++) {
        fits = fabsf(scrim_quat_dot(turns[point], turns[point]) - 1) < 0.01f;
    }
    return fits ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "a guide's weight must be from 0 to 1, and its turns unit quaternions");
}

bool scrim_cloth_reserve_leads(ScrimCloth *cloth, const ScrimClothInput *input) {
    Goals *goals = &cloth->goals;
    int count = input->grip_count;
    return (input->guide.weight == 0 ||
            (scrim_cloth_reserve_rows(cloth, &cloth->layout.guides, sizeof(Guide)) &&
             SCRIM_RESERVE(goals->guide, cloth->point_count))) &&
           (count == 0 ||
            (scrim_cloth_reserve_rows(cloth, &cloth->layout.grips, sizeof(Grip)) &&
             SCRIM_RESERVE(goals->grips, count) && SCRIM_RESERVE(goals->next_grips, count) &&
             SCRIM_RESERVE(goals->reachable, count)));
}

void scrim_cloth_lead(ScrimCloth *cloth, const ScrimClothInput *input) {
    const Anchor *next = &cloth->next, *before = input->teleported ? next : &cloth->anchor;
    Frames frames = {before->rotation, next->rotation,
                     scrim_double3_relative(before->place_origin, before->origin),
                     scrim_double3_relative(next->place_origin, next->origin)};
    Uses *uses = &cloth->tick.uses;
    uses->guide = input->guide.weight > 0;
    uses->grips = input->grip_count > 0;
    uses->leads = uses->guide || uses->grips;
    uses->any = uses->any || uses->leads;
    if (uses->guide) {
        scrim_cloth_follow_guide(cloth, input, &frames);
    } else {
        cloth->goals.guide.count = 0;
        cloth->tick.layout.guides = NULL;
    }
    if (uses->grips) {
        scrim_cloth_follow_grips(cloth, input, &frames);
    } else {
        cloth->goals.grips.count = 0;
    }
}

uint64_t scrim_cloth_digest_leads(const ScrimCloth *cloth, const ScrimClothInput *input,
                                  uint64_t digest) {
    for (int index = 0; index < input->grip_count; index++) {
        const ScrimClothGrip *grip = &input->grips[index];
        digest = scrim_hash_bytes(digest, &grip->place, sizeof grip->place);
        digest = scrim_hash_bytes(digest, &grip->point, sizeof grip->point);
        digest = scrim_hash_bytes(digest, &grip->weight, sizeof grip->weight);
        digest = scrim_hash_integer(digest, grip->enters);
    }
    const ScrimClothGuide *guide = &input->guide;
    digest = scrim_hash_bytes(digest, &guide->weight, sizeof guide->weight);
    return scrim_hash_bytes(digest, guide->turns,
                            guide->turns ? cloth->point_count * sizeof *guide->turns : 0);
}

Goal scrim_lead_aim(const ScrimCloth *cloth, const Frames *frames, const Goal *last, bool jumps,
                    ScrimVec3 to, Lead *lead) {
    Goal goal = {.point = scrim_quat_rotate(scrim_quat_inverse(frames->rotation),
                                            scrim_vec3_subtract(to, frames->origin))};
    if (last) {
        goal.change = scrim_vec3_subtract(goal.point, last->point);
        float surprise = scrim_min(scrim_vec3_distance(goal.change, last->change),
                                   scrim_vec3_distance(goal.change, last->move));
        // A goal that jumps counts as having come from where it would have had to be.
        goal.move = jumps || surprise > JUMP * cloth->scale ? last->move : goal.change;
        if (scrim_vec3_length(goal.move) > MOST_SPEED * cloth->scale * cloth->recipe.seconds) {
            goal.move = scrim_vec3(0, 0, 0);
        }
    }
    lead->from = scrim_vec3_add(
        frames->origin_before,
        scrim_quat_rotate(frames->rotation_before, scrim_vec3_subtract(goal.point, goal.move)));
    lead->to = to;
    return goal;
}

void scrim_lead_hasten(const ScrimCloth *cloth, const Goal *last, ScrimVec3 position, Goal *goal,
                       Lead *lead) {
    float seconds = cloth->recipe.seconds, haste = 0;
    if (last) {
        // A weight that leaps is no blend, and is glided after.
        float rise = lead->weight - last->weight;
        float pace = rise > 0 && rise < 0.5f ? rise / seconds : 0;
        float arriving = BLEND_HASTE * scrim_vec3_distance(position, lead->from) * pace * pace;
        float tracking =
            TRACKING_HASTE * scrim_vec3_distance(goal->move, last->move) / (seconds * seconds);
        float kept = pace > 0 ? last->haste : last->haste / (1 + seconds / HASTE_MEMORY);
        haste = scrim_max(scrim_max(arriving, tracking), kept);
        // The miss then shrinks at least as fast as what is left of the blend.
        float frequency = BLEND_FREQUENCY * pace / scrim_max(1 - lead->weight, 1e-3f);
        lead->rate = frequency * frequency;
    }
    goal->weight = lead->weight;
    goal->haste = lead->haste =
        scrim_min(scrim_max(haste, LEAST_HASTE * cloth->scale), MOST_HASTE * cloth->scale);
}

float scrim_lead_elastic_rate(const ScrimCloth *cloth, int strand, float length) {
    const ScrimClothMaterial *material = &cloth->recipe.material;
    float squared = length * length + 1e-9f;
    return BEAM_RATE * material->bend.root * cloth->strands[strand].stiffening /
           (scrim_max(material->density.root, material->density.tip) * squared * squared + 1e-18f);
}

float scrim_lead_rate(const ScrimCloth *cloth, float weight, float arc, float elastic) {
    float gravity = scrim_max(scrim_vec3_length(cloth->tick.gravity), LEAST_GRAVITY * cloth->scale);
    // The first is a pendulum's.
    float own = gravity / (arc + 1e-6f) + elastic;
    return weight < 1 ? scrim_min(own * weight / (1 - weight), 1e30f) : 1e30f;
}

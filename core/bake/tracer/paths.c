// Following light backward from a point.
//
// A ray in a random direction seldom finds what is small and bright. So at each point of a path,
// other rays are aimed at a glowing surface, at the panorama, and at a spot that a lamp shines on.
// Light that two kinds of ray can find is shared between them by how likely each was to find it,
// which is Veach and Guibas's balance heuristic. All densities here are for each steradian.
#include "tracer/internal.h"

/// A path that carries less than this may end, and carries more if it goes on.
static const float FAINT = 0.3f;
/// Deeper into a path, the bright spots beside lamps matter too little to aim at.
enum { DEEPEST_LAMP_SPOT = 1 };

/// A point of a path, at which light is gathered.
typedef struct Vertex {
    const ScrimTracer *tracer;
    unsigned sources;
    ScrimVec3 position, normal;
    int depth; ///< How many surfaces the light that it gathers has yet to bounce off.
    uint64_t *random;
} Vertex;

typedef struct Term {
    ScrimVec3 direction, light;
} Term;

static bool is_in_air(const Vertex *vertex) {
    return scrim_vec3_dot(vertex->normal, vertex->normal) == 0;
}

/// How much a direction counts, which is also how likely a random ray is to take it.
static float density_at(const Vertex *vertex, ScrimVec3 direction) {
    return is_in_air(vertex) ? 1 / (4 * PI)
                             : scrim_max(scrim_vec3_dot(vertex->normal, direction), 0) / PI;
}

static float balance(const Vertex *vertex, ScrimVec3 direction, float aimed_density) {
    float density = density_at(vertex, direction);
    return density > 0 ? density / (density + aimed_density) : 0;
}

/// What a density for each square metre around a hit is multiplied by.
static float per_steradian(const ScrimSurfaceHit *hit, ScrimVec3 direction) {
    float cosine = fabsf(scrim_vec3_dot(hit->normal, direction));
    return hit->distance * hit->distance / scrim_max(cosine, 1e-6f);
}

/// Sets the hit's distance and gives the way to it, or gives false if it is out of the point's
/// sight.
static bool can_see(const Vertex *vertex, ScrimSurfaceHit *hit, ScrimVec3 *direction) {
    ScrimVec3 offset =
        scrim_vec3_subtract(scrim_tracer_lift(hit->position, hit->normal), vertex->position);
    hit->distance = scrim_vec3_length(offset);
    *direction = scrim_vec3_normalize(offset, hit->normal);
    return density_at(vertex, *direction) > 0 && scrim_vec3_dot(hit->normal, *direction) < 0 &&
           !scrim_tracer_is_blocked(vertex->tracer, vertex->position, *direction, hit->distance);
}

static ScrimVec3 share_of_glow(const Vertex *vertex, const ScrimSurfaceHit *hit,
                               ScrimVec3 direction) {
    if (!(vertex->sources & SCRIM_FROM_EMISSION) || brightness(hit->emission) <= 0) {
        return scrim_vec3(0, 0, 0);
    }
    const Body *body = &vertex->tracer->bodies[hit->instance];
    float chance = scrim_odds_chance(&vertex->tracer->glow, hit->instance) *
                   scrim_odds_chance(&body->model->glow, hit->triangle);
    float area = scrim_max(scrim_vec3_length(scrim_body_facing(body, hit->triangle)), 1e-18f);
    float density = chance / area * per_steradian(hit, direction);
    return scrim_vec3_scale(hit->emission, balance(vertex, direction, density));
}

static Term aim_at_glow(const Vertex *vertex, ScrimVec2 shares) {
    const ScrimTracer *tracer = vertex->tracer;
    Term term = {0};
    if (!(vertex->sources & SCRIM_FROM_EMISSION) || scrim_odds_total(&tracer->glow) <= 0) {
        return term;
    }
    Spot spot = {.body = scrim_odds_pick(&tracer->glow, &shares.x)};
    spot.triangle = scrim_odds_pick(&tracer->bodies[spot.body].model->glow, &shares.x);
    spot.u = sqrtf(shares.x) * shares.y;
    spot.v = sqrtf(shares.x) - spot.u;
    ScrimVec3 position = scrim_spot_describe(tracer, spot, vertex->normal).position;
    ScrimSurfaceHit hit =
        scrim_spot_describe(tracer, spot, scrim_vec3_subtract(position, vertex->position));
    if (brightness(hit.emission) > 0 && !scrim_spot_is_hole(tracer, spot) &&
        can_see(vertex, &hit, &term.direction)) {
        term.light = share_of_glow(vertex, &hit, term.direction);
    }
    return term;
}

static ScrimVec3 share_of_environment(const Vertex *vertex, ScrimVec3 direction) {
    if (!(vertex->sources & SCRIM_FROM_ENVIRONMENT)) {
        return scrim_vec3(0, 0, 0);
    }
    float density = scrim_panorama_density(vertex->tracer, direction);
    return scrim_vec3_scale(scrim_tracer_environment(vertex->tracer, direction),
                            balance(vertex, direction, density));
}

static Term aim_at_panorama(const Vertex *vertex, ScrimVec2 shares) {
    const ScrimTracer *tracer = vertex->tracer;
    Term term = {0};
    if (vertex->sources & SCRIM_FROM_ENVIRONMENT && scrim_odds_total(&tracer->panorama_odds) > 0) {
        term.direction = scrim_panorama_pick(tracer, shares.x, shares.y);
        if (density_at(vertex, term.direction) > 0 &&
            !scrim_tracer_is_blocked(tracer, vertex->position, term.direction, INFINITY)) {
            term.light = share_of_environment(vertex, term.direction);
        }
    }
    return term;
}

/// How much the surfaces around a lamp are likely to matter to a point.
static float lamp_interest(const Vertex *vertex, const Lamp *lamp) {
    ScrimVec3 offset = scrim_vec3_subtract(lamp->position, vertex->position);
    return brightness(lamp->light.radiance) * (1 - lamp->least_cosine) /
           (1 + scrim_vec3_dot(offset, offset));
}

/// It is 0 where no ray is aimed at lamps' spots.
static float total_interest(const Vertex *vertex) {
    const ScrimTracer *tracer = vertex->tracer;
    float total = 0;
    if (vertex->sources & SCRIM_FROM_LAMPS && vertex->depth <= DEEPEST_LAMP_SPOT &&
        vertex->depth < tracer->bounces) {
        for (int index = 0; index < tracer->lamp_count; index++) {
            total += lamp_interest(vertex, &tracer->lamps[index]);
        }
    }
    return total;
}

/// The share of a lamp's light, by way of a hit in plain sight of it, that each kind of ray takes.
static float balance_lamp(const Vertex *vertex, const Lamp *lamp, const ScrimSurfaceHit *hit,
                          ScrimVec3 direction) {
    float total = total_interest(vertex);
    if (total <= 0) {
        return 1;
    }
    ScrimVec3 offset = scrim_vec3_subtract(lamp->position, hit->position);
    float distance = scrim_max(scrim_vec3_length(offset), 1e-3f);
    float per_area = fabsf(scrim_vec3_dot(offset, hit->normal)) /
                     (distance * distance * distance * 2 * PI * (1 - lamp->least_cosine));
    return balance(vertex, direction,
                   lamp_interest(vertex, lamp) / total * per_area * per_steradian(hit, direction));
}

static Term aim_at_lamp_spot(const Vertex *vertex, ScrimVec2 shares) {
    const ScrimTracer *tracer = vertex->tracer;
    Term term = {0};
    float total = total_interest(vertex), left = shares.x * total;
    if (total <= 0) {
        return term;
    }
    const Lamp *lamp = tracer->lamps;
    for (; lamp + 1 < tracer->lamps + tracer->lamp_count && left >= lamp_interest(vertex, lamp);
         lamp++) {
        left -= lamp_interest(vertex, lamp);
    }
    float cosine =
        scrim_lerp(1, lamp->least_cosine, scrim_min(left / lamp_interest(vertex, lamp), 1));
    ScrimVec3 shine = around(lamp->light.direction, cosine, shares.y);
    float reach = lamp->light.range > 0 ? lamp->light.range : INFINITY;
    ScrimSurfaceHit hit;
    if (scrim_tracer_cast(tracer, lamp->position, shine, reach, &hit) && !hit.is_back &&
        can_see(vertex, &hit, &term.direction)) {
        ScrimVec3 light = scrim_lamp_light(lamp, hit.position, hit.normal);
        term.light = scrim_vec3_scale(scrim_vec3_multiply(light, hit.albedo),
                                      balance_lamp(vertex, lamp, &hit, term.direction));
    }
    return term;
}

/// The matte light of all lamps on a hit, judged from one, which is picked by what it would give.
static ScrimVec3 light_of_one_lamp(const Vertex *vertex, const ScrimSurfaceHit *hit,
                                   ScrimVec3 direction) {
    const ScrimTracer *tracer = vertex->tracer;
    const Lamp *picked = NULL;
    ScrimVec3 picked_light = {0};
    float total = 0;
    for (int index = 0; vertex->sources & SCRIM_FROM_LAMPS && index < tracer->lamp_count; index++) {
        ScrimVec3 light = scrim_lamp_light(&tracer->lamps[index], hit->position, hit->normal);
        total += brightness(light);
        if (brightness(light) > 0 && next_share(vertex->random) * total < brightness(light)) {
            picked = &tracer->lamps[index];
            picked_light = light;
        }
    }
    if (!picked) {
        return picked_light;
    }
    bool matters = picked->light.shadow || vertex->depth <= DEEPEST_LAMP_SPOT;
    ScrimVec3 lifted = scrim_tracer_lift(hit->position, hit->normal);
    float share = matters && scrim_lamp_is_hidden(tracer, picked, lifted)
                      ? scrim_lamp_leak(picked)
                      : balance_lamp(vertex, picked, hit, direction);
    return scrim_vec3_scale(picked_light, share * total / brightness(picked_light));
}

static Term (*const AIMS[])(const Vertex *, ScrimVec2) = {aim_at_glow, aim_at_panorama,
                                                          aim_at_lamp_spot};

static ScrimVec2 next_shares(uint64_t *random) {
    float first = next_share(random);
    return (ScrimVec2){first, next_share(random)};
}

static ScrimVec3 scatter(const Vertex *vertex, ScrimVec2 shares) {
    return is_in_air(vertex) ? around(scrim_vec3(0, 1, 0), 1 - 2 * shares.x, shares.y)
                             : around(vertex->normal, sqrtf(1 - shares.x), shares.y);
}

/// What a random ray from a point brings back, without the shares of that point's aimed rays. It
/// notes the first thing that it meets in `first`, if that is not NULL.
static ScrimVec3 follow(Vertex vertex, ScrimVec3 direction, ScrimGathered *first) {
    ScrimVec3 sum = {0}, carried = {1, 1, 1};
    ScrimSurfaceHit hit;
    for (; scrim_tracer_cast(vertex.tracer, vertex.position, direction, INFINITY, &hit);
         first = NULL) {
        if (first) {
            first->back_share += hit.is_back ? 1 : 0;
            first->nearest = scrim_min(first->nearest, hit.distance);
        }
        sum = scrim_vec3_add(sum,
                             scrim_vec3_multiply(carried, share_of_glow(&vertex, &hit, direction)));
        carried = scrim_vec3_multiply(carried, hit.albedo);
        float survival = scrim_max(carried.x, scrim_max(carried.y, carried.z)) / FAINT;
        survival = vertex.depth == 0 && survival > 0 ? 1 : scrim_min(survival, 1);
        if (vertex.depth >= vertex.tracer->bounces || next_share(vertex.random) >= survival) {
            return sum;
        }
        carried = scrim_vec3_scale(carried, 1 / survival);
        ScrimVec3 light = light_of_one_lamp(&vertex, &hit, direction);
        vertex.position = scrim_tracer_lift(hit.position, hit.normal);
        vertex.normal = hit.normal;
        vertex.depth++;
        light =
            scrim_vec3_add(light, scrim_tracer_direct(vertex.tracer, vertex.position, hit.normal,
                                                      vertex.sources & SCRIM_FROM_SUNS));
        for (int aim = 0; aim < SCRIM_COUNT(AIMS); aim++) {
            light = scrim_vec3_add(light, AIMS[aim](&vertex, next_shares(vertex.random)).light);
        }
        sum = scrim_vec3_add(sum, scrim_vec3_multiply(carried, light));
        direction = scatter(&vertex, next_shares(vertex.random));
    }
    if (first) {
        first->open_share++;
    }
    return scrim_vec3_add(sum,
                          scrim_vec3_multiply(carried, share_of_environment(&vertex, direction)));
}

/// A point of a Fibonacci lattice, which is shifted at random so that it has no bias.
static ScrimVec2 spread(int index, int count, ScrimVec2 shift) {
    double turn = shift.y + index * 0.6180339887498949;
    return (ScrimVec2){scrim_min(((float)index + shift.x) / (float)count, 0x1.fffffep-1f),
                       (float)(turn - floor(turn))};
}

static void add_term(const ScrimGather *gather, Term term, ScrimGathered *gathered) {
    float size = brightness(term.light);
    if (size > 0 && isfinite(size)) {
        ScrimVec3 light = scrim_vec3_scale(term.light, 1 / (float)gather->sample_count);
        gathered->light = scrim_vec3_add(gathered->light, light);
        if (gather->receive) {
            gather->receive(gather->context, term.direction, light);
        }
    }
}

ScrimGathered scrim_tracer_gather(const ScrimTracer *tracer, const ScrimGather *gather) {
    uint64_t random = scrim_hash_integer(0, gather->seed);
    Vertex vertex = {tracer,         gather->sources,       gather->position,
                     gather->normal, gather->spent_bounces, &random};
    ScrimGathered gathered = {.nearest = INFINITY};
    ScrimVec2 shift = next_shares(&random), aimed_shift = next_shares(&random);
    int count = gather->sample_count;
    for (int index = 0; index < count; index++) {
        ScrimVec3 direction = scatter(&vertex, spread(index, count, shift));
        add_term(gather, (Term){direction, follow(vertex, direction, &gathered)}, &gathered);
        for (int aim = 0; aim < SCRIM_COUNT(AIMS); aim++) {
            add_term(gather, AIMS[aim](&vertex, spread(index, count, aimed_shift)), &gathered);
        }
    }
    gathered.back_share /= scrim_max((float)count, 1);
    gathered.open_share /= scrim_max((float)count, 1);
    return gathered;
}

ScrimVec3 scrim_tracer_radiance(const ScrimTracer *tracer, ScrimVec3 from, ScrimVec3 direction,
                                unsigned sources, uint64_t *random) {
    const ScrimVec3 black = {0};
    ScrimSurfaceHit hit;
    if (!scrim_tracer_cast(tracer, from, direction, INFINITY, &hit)) {
        return sources & SCRIM_FROM_ENVIRONMENT ? scrim_tracer_environment(tracer, direction)
                                                : black;
    }
    ScrimGather gather = {.position = scrim_tracer_lift(hit.position, hit.normal),
                          .normal = hit.normal,
                          .sample_count = hit.is_back ? 0 : 1,
                          .seed = (uint64_t)(scrim_random_next(random) * 0x1p53),
                          .sources = sources};
    ScrimVec3 light =
        scrim_vec3_add(scrim_tracer_direct(tracer, gather.position, hit.normal, sources),
                       scrim_tracer_gather(tracer, &gather).light);
    return scrim_vec3_add(sources & SCRIM_FROM_EMISSION ? hit.emission : black,
                          scrim_vec3_multiply(hit.albedo, light));
}

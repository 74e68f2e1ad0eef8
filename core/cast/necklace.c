/// A necklace is one strand, pinned at both ends behind the neck, and a pendant that branches from
/// its middle. The short piece of chain between the pins is only drawn.
#include "girth.h"
#include "hair/jewellery.h"

#include <scrim/cast/hair.h>

/// The chain has an odd number of points, so that one is in the middle.
enum { CHAIN_POINTS = 25, NAPE_PLACES = 9, SIDE_PLACES = 6, FRONT_PLACES = 26, NECK_LEVELS = 32 };

/// Degrees round the neck from the throat.
static const float PIN_BEARING = 118;
/// Shares of the body's height to the neck. The drop is from the side of the neck to the pendant.
static const float FITTED_DROP = 0.075f, LEAST_DROP = 0.035f, MOST_DROP = 0.3f;
static const float CLEARANCE = 0.0025f, LINK_PITCH = 0.0029f, PENDANT_SIZE = 0.021f;
/// The chain rests where the neck is this many times as wide as where it is slimmest.
static const float SLACK = 1.3f;

static const ScrimMaterial GEM_MATERIAL = {.color = {0.02f, 0.42f, 0.36f},
                                           .specular_color = {1, 1, 1},
                                           .alpha = 1,
                                           .metallic = 0.5f,
                                           .roughness = 0.12f,
                                           .specular = 1};

typedef struct Neck {
    const Surface *skin;
    Surface trunk;  ///< With the triangles that the solver holds the chain off, if it has any.
    ScrimVec3 base; ///< The middle of the neck, where it starts to widen into the shoulders.
    float half_width;
    float unit; ///< The body's height, or more on a stout toy, where a fine chain would be lost.
    float overhang; ///< How far a toy's head comes down past the base.
} Neck;

static uint64_t trunk_bones(void) {
    uint64_t bones = scrim_bone_pair(SCRIM_BONE_SHOULDER);
    for (int bone = SCRIM_BONE_HIPS; bone <= SCRIM_BONE_NECK; bone++) {
        bones |= scrim_bone_pair(bone);
    }
    return bones;
}

static SurfaceHit leave(const Neck *neck, ScrimVec3 origin, ScrimVec3 direction, float reach) {
    return scrim_surface_exit(&neck->trunk, trunk_bones(), origin, direction, reach);
}

static bool take_torso(const ScrimGeometry *torso, ScrimArena *arena, Surface *surface) {
    SurfaceTriangle *triangles = SCRIM_NEW(arena, SurfaceTriangle, torso->triangle_count);
    for (int i = 0; triangles && i < 3 * torso->triangle_count; i++) {
        ScrimVec3 point = torso->points[torso->triangles[i / 3].corners[i % 3]];
        triangles[i / 3].corners[i % 3] = scrim_affine_apply(surface->from_model, point);
    }
    surface->triangles = triangles;
    surface->triangle_count = torso->triangle_count;
    return triangles;
}

static float find_overhang(const Surface *skin, float level) {
    float lowest = level;
    for (int i = 0; i < skin->triangle_count; i++) {
        if (skin->triangles[i].bone == SCRIM_BONE_HEAD) {
            lowest = scrim_min(lowest, skin->triangles[i].corners[0].y);
        }
    }
    return level - lowest;
}

/// Takes the lowest level, from the shoulders to the head, that is nearly as slim as the slimmest.
static bool find_neck(Neck *neck) {
    const Surface *skin = neck->skin, *trunk = &neck->trunk;
    float low =
        scrim_min(scrim_surface_joint(trunk, SCRIM_BONE_UPPER_ARM).y, -0.02f * trunk->height);
    float high = scrim_surface_joint(trunk, SCRIM_BONE_HEAD).y;
    ScrimBounds cuts[NECK_LEVELS];
    float widths[NECK_LEVELS], slimmest = INFINITY;
    for (int i = 0; i < NECK_LEVELS; i++) {
        float level = scrim_lerp(low, high, (float)i / NECK_LEVELS);
        cuts[i] = scrim_bounds_merge(
            scrim_girth_bounds(skin, trunk_bones() | scrim_bone_pair(SCRIM_BONE_HEAD), level),
            scrim_girth_bounds(trunk, trunk_bones(), level));
        widths[i] = scrim_bounds_is_empty(cuts[i]) ? INFINITY : cuts[i].high.x - cuts[i].low.x;
        slimmest = scrim_min(slimmest, widths[i]);
    }
    for (int i = 0; i < NECK_LEVELS; i++) {
        if (widths[i] < SLACK * slimmest) {
            neck->base = scrim_bounds_centre(cuts[i]);
            neck->base.y = scrim_lerp(low, high, (float)i / NECK_LEVELS);
            neck->half_width = widths[i] / 2;
            neck->unit = scrim_clamp(18 * neck->half_width, trunk->height, 2.5f * trunk->height);
            neck->overhang = find_overhang(skin, neck->base.y);
            return true;
        }
    }
    return false;
}

/// Adds the place where a ray leaves the body; or, if it does not, the place at `otherwise`.
static void add_exit(const Neck *neck, ScrimVec3 origin, ScrimVec3 direction, float reach,
                     ScrimVec3 otherwise, Path *path) {
    SurfaceHit hit = leave(neck, origin, direction, reach);
    ScrimVec3 outward = direction;
    if (hit.triangle) {
        const ScrimVec3 *corners = hit.triangle->corners;
        ScrimVec3 normal = scrim_vec3_cross(scrim_vec3_subtract(corners[1], corners[0]),
                                            scrim_vec3_subtract(corners[2], corners[0]));
        normal = scrim_vec3_scale(normal, copysignf(1, scrim_vec3_dot(normal, direction)));
        outward = scrim_vec3_normalize(normal, direction);
    }
    scrim_path_add(path,
                   scrim_vec3_add_scaled(hit.triangle ? hit.point : otherwise, outward,
                                         CLEARANCE * neck->unit),
                   outward);
}

/// Adds a place of the ring round the base of the neck, which is highest at the back.
static void add_resting(const Neck *neck, float bearing, Path *path) {
    ScrimVec3 heading = scrim_spoke_heading(bearing, 360), origin = neck->base;
    origin.y -= 0.25f * neck->half_width * heading.z;
    add_exit(neck, origin, heading, 3 * neck->half_width,
             scrim_vec3_add_scaled(origin, heading, neck->half_width), path);
}

/// Smoothing a path cuts its corners, so each place is then lifted back out of the body.
static void settle(const Neck *neck, Path *path) {
    float depth = 0.015f * neck->trunk.height;
    scrim_path_smooth(path, 1, 3);
    for (int i = 1; i < path->count; i++) {
        PathPlace *place = &path->places[i];
        // Straight up from the top of a shoulder may lead into the neck, so it leans away from
        // that.
        ScrimVec3 away = {place->point.x - neck->base.x, 0, place->point.z - neck->base.z};
        away = scrim_vec3_add_scaled(place->outward, scrim_vec3_normalize(away, away),
                                     scrim_max(place->outward.y, 0));
        away = scrim_vec3_normalize(away, place->outward);
        ScrimVec3 inside = scrim_vec3_add_scaled(place->point, away, -depth);
        SurfaceHit hit = leave(neck, inside, away, 2 * depth);
        float lift = scrim_vec3_distance(hit.point, inside) + CLEARANCE * neck->unit - depth;
        place->point = scrim_vec3_add_scaled(place->point, away, scrim_max(lift, 0));
    }
}

/// From a pin round the side of the neck, and then down to the middle of the chest, in half of a U
/// as seen from the front.
static void lay_half(const Neck *neck, float side, float drop, Path *path) {
    for (int i = 0; i < SIDE_PLACES; i++) {
        add_resting(neck, side * scrim_lerp(PIN_BEARING, 90, (float)i / (SIDE_PLACES - 1)), path);
    }
    ScrimVec3 top = path->places[SIDE_PLACES - 1].point;
    for (int i = 1; i <= FRONT_PLACES; i++) {
        // The top of a shoulder is nearly level, so the first places drop least.
        float share = (float)(i * i) / (FRONT_PLACES * FRONT_PLACES);
        ScrimVec3 origin = {scrim_lerp(top.x, neck->base.x, share * share), top.y - drop * share,
                            top.z};
        ScrimVec3 otherwise = {origin.x, origin.y, path->places[path->count - 1].point.z};
        add_exit(neck, origin, scrim_vec3(0, 0, 1), neck->unit, otherwise, path);
    }
    for (int round = 0; round < 3; round++) {
        scrim_path_even_out(path);
        settle(neck, path);
    }
}

typedef struct Chain {
    Path halves[2]; ///< Each from its pin to the pendant.
    Path nape;
} Chain;

/// Gives the length all round.
static float lay_chain(const Neck *neck, float drop, Chain *chain) {
    *chain = (Chain){0};
    lay_half(neck, 1, drop, &chain->halves[0]);
    lay_half(neck, -1, drop, &chain->halves[1]);
    chain->halves[1].places[chain->halves[1].count - 1] =
        chain->halves[0].places[chain->halves[0].count - 1];
    for (int i = 0; i < NAPE_PLACES; i++) {
        add_resting(neck, scrim_lerp(PIN_BEARING, 360 - PIN_BEARING, (float)i / (NAPE_PLACES - 1)),
                    &chain->nape);
    }
    return scrim_path_length(&chain->halves[0]) + scrim_path_length(&chain->halves[1]) +
           scrim_path_length(&chain->nape);
}

static bool cut_to_length(const Neck *neck, float length, Chain *chain, ScrimError *error) {
    float least = LEAST_DROP * neck->trunk.height, most = MOST_DROP * neck->trunk.height;
    if (length == 0) {
        lay_chain(neck, scrim_min(FITTED_DROP * neck->unit + neck->overhang, most), chain);
        return true;
    }
    float shortest = lay_chain(neck, least, chain), longest = lay_chain(neck, most, chain);
    if (length < shortest || length > longest) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "on this body, a necklace can have a length from %.3g to %.3g m, not %g",
                          shortest * 1.005, longest * 0.995, length);
    }
    for (int halving = 0; halving < 9; halving++) {
        float middle = (least + most) / 2;
        *(lay_chain(neck, middle, chain) < length ? &least : &most) = middle;
    }
    return true;
}

/// The pendant hangs straight down, unless the chest holds it out. Gives the way that it faces.
static ScrimVec3 hang_pendant(const Neck *neck, ScrimVec3 top, ScrimVec3 *points) {
    float size = PENDANT_SIZE * neck->unit;
    Path below = {0};
    add_exit(neck, scrim_vec3(top.x, top.y - size, neck->base.z), scrim_vec3(0, 0, 1),
             top.z - neck->base.z + 2 * size, top, &below);
    ScrimVec3 down = scrim_vec3(0, -size, scrim_max(below.places[0].point.z - top.z, 0));
    down = scrim_vec3_normalize(down, scrim_vec3(0, -1, 0));
    points[0] = top;
    points[1] = scrim_vec3_add_scaled(top, down, size);
    return scrim_vec3(0, down.z, -down.y);
}

/// The simplified torso bridges the crease of the neck. Near its pins the chain hardly slides, so
/// there it can be drawn down on the true skin. `share` is how far of the way.
static void draw_in(const Neck *neck, float share, PathPlace *place) {
    float depth = 0.012f * neck->unit;
    ScrimVec3 inside = scrim_vec3_add_scaled(place->point, place->outward, -depth);
    SurfaceHit hit =
        scrim_surface_exit(neck->skin, trunk_bones(), inside, place->outward, 2 * depth);
    float gap = depth - scrim_vec3_distance(hit.point, inside) - 0.8f * CLEARANCE * neck->unit;
    place->point = scrim_vec3_add_scaled(place->point, place->outward, -share * scrim_max(gap, 0));
}

static bool draw(const Neck *neck, const Chain *chain, ScrimVec3 *points, ScrimArena *arena,
                 ScrimGarment *garment) {
    const int half = CHAIN_POINTS / 2;
    Path whole = {.count = CHAIN_POINTS};
    for (int i = 0; i < CHAIN_POINTS; i++) {
        const Path *path = &chain->halves[i > half];
        float share = (float)(i > half ? 2 * half - i : i) / (float)half;
        whole.places[i] = scrim_path_at(path, share * scrim_path_length(path));
        points[i] = whole.places[i].point;
        draw_in(neck, 1 - scrim_ramp(0.35f, 0.8f, share), &whole.places[i]);
    }
    Path nape = chain->nape;
    for (int i = 0; i < nape.count; i++) {
        draw_in(neck, 1, &nape.places[i]);
    }
    ScrimVec3 outward = hang_pendant(neck, points[half], points + CHAIN_POINTS);
    Strand strand = {points, CHAIN_POINTS, 0}, pendant = {points + CHAIN_POINTS, 2, CHAIN_POINTS};
    float pitch = LINK_PITCH * neck->unit;
    ClothMesher metal = {0}, gem = {0};
    bool is_drawn = scrim_mesher_add_chain(&metal, &whole, &strand, false, pitch) &&
                    scrim_mesher_add_chain(&metal, &nape, &strand, true, pitch) &&
                    scrim_mesher_add_pendant(&metal, &gem, &pendant, outward) &&
                    (garment->mesh = scrim_mesher_keep(&metal, arena)) &&
                    (garment->ornament = scrim_mesher_keep(&gem, arena));
    scrim_free(metal.vertices.items);
    scrim_free(metal.indices.items);
    scrim_free(gem.vertices.items);
    scrim_free(gem.indices.items);
    return is_drawn;
}

/// An arm would only fling so light a chain, and a head that comes down over it would trap it.
static const ScrimBody *choose_body(const ScrimBody *body, const Neck *neck, ScrimArena *arena) {
    ScrimBody chosen = *body;
    chosen.capsule_count = body->torso ? 0 : body->capsule_count;
    chosen.face = neck->overhang > 0.02f * neck->trunk.height ? NULL : body->face;
    return scrim_arena_copy(arena, &chosen, 1, sizeof chosen);
}

static bool make_necklace(const ScrimFitting *fitting, ScrimArena *scratch, ScrimArena *arena,
                          ScrimGarment *garment, ScrimError *error) {
    static const int POINT_COUNTS[] = {CHAIN_POINTS, 2};
    static const ScrimClothPlace STEMS[] = {{-1, 0}, {0, CHAIN_POINTS / 2}};
    static const bool PINNED_TIPS[] = {true, false};
    Surface skin;
    const ScrimPatch *torso = fitting->body->torso;
    Chain chain;
    if (!scrim_surface_make(fitting->model, fitting->humanoid, scratch, &skin, error)) {
        return false;
    }
    ScrimVec3 *points = SCRIM_NEW(arena, ScrimVec3, CHAIN_POINTS + 2);

    Neck neck = {.skin = &skin, .trunk = skin};
    if (!points || (torso && !take_torso(torso->geometry, scratch, &neck.trunk))) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!find_neck(&neck)) {
        return SCRIM_FAIL(
            error, SCRIM_ERROR_UNSUPPORTED,
            "%s has no neck to hang a necklace on: no mesh surrounds the top of its spine",
            fitting->model->path);
    }

    int node = skin.humanoid->nodes[skin.chest];
    *garment = (ScrimGarment){.node = node,
                              .offset = scrim_affine_inverse(scrim_surface_node(&skin, node)),
                              .shape = {.strand_count = 2,
                                        .point_counts = POINT_COUNTS,
                                        .points = points,
                                        .stems = STEMS,
                                        .pinned_tips = PINNED_TIPS},
                              .ornament_material = &GEM_MATERIAL,
                              .body = choose_body(fitting->body, &neck, arena),
                              .meets_skin = true};
    return cut_to_length(&neck, (float)fitting->measures.length, &chain, error) &&
           ((garment->body && draw(&neck, &chain, points, arena, garment)) ||
            SCRIM_FAIL_MEMORY(error));
}

static const ScrimGarment *cut_necklace(const ScrimFitting *fitting, ScrimArena *arena,
                                        ScrimError *error) {
    ScrimArena scratch = {0};
    ScrimGarment *garment = SCRIM_NEW(arena, ScrimGarment, 1);
    bool is_cut = (garment || SCRIM_FAIL_MEMORY(error)) &&
                  make_necklace(fitting, &scratch, arena, garment, error);
    scrim_arena_free(&scratch);
    return is_cut ? garment : NULL;
}

/// The fabrics are for far thicker chains.
static void adjust_necklace(ScrimClothMaterial *fabric) {
    fabric->radius = (ScrimTaper){0.0025f, 0.0025f};
    fabric->friction = (ScrimTaper){0.15f, 0.15f};
    fabric->density = (ScrimTaper){0.02f, 0.02f};
    fabric->bend = fabric->bend_side = fabric->twist = (ScrimTaper){8e-7f, 8e-7f};
    fabric->damping = (ScrimTaper){4, 4};
}

const ScrimPattern SCRIM_NECKLACE = {.cut = cut_necklace,
                                     .measures = {"length"},
                                     .fabric = "chain",
                                     .color = {0.85f, 0.58f, 0.2f},
                                     .layer = -1,
                                     .adjust = adjust_necklace};

/// A necklace is one strand, pinned at both ends behind the neck, and a pendant that branches from
/// its middle. The short piece of chain between the pins is only drawn.
#include "hair/jewellery.h"
#include "surface.h"

#include <scrim/cast/hair.h>

/// The chain has an odd number of points, so that one is in the middle.
enum { CHAIN_POINTS = 25, NAPE_PLACES = 9, SIDE_PLACES = 6, FRONT_PLACES = 26 };

/// Degrees round the neck from the throat.
static const float PIN_BEARING = 118;
/// Shares of the body's height to the neck. The drop is from the side of the neck to the pendant.
static const float FITTED_DROP = 0.075f, LEAST_DROP = 0.035f, MOST_DROP = 0.3f;
static const float CLEARANCE = 0.0025f, LINK_PITCH = 0.0029f, PENDANT_SIZE = 0.021f;
/// The chain rests this many times as far from the neck's axis as the neck's skin is.
static const float SLACK = 1.1f;

static const ScrimMaterial GEM_MATERIAL = {.color = {0.02f, 0.42f, 0.36f},
                                           .alpha = 1,
                                           .metallic = 0.5f,
                                           .roughness = 0.12f,
                                           .specular = 1};

typedef struct Neck {
    Surface near; ///< With only the triangles that a chain could lie on.
    ScrimVec3 centre; ///< Where it is thinnest.
    float half_width, half_depth;
} Neck;

static SurfaceHit leave(const Neck *neck, ScrimVec3 origin, ScrimVec3 direction, float reach) {
    return scrim_surface_exit(&neck->near, UINT64_MAX, origin, direction, reach);
}

static bool gather_near(const Surface *surface, ScrimArena *arena, Surface *near) {
    SurfaceTriangle *triangles = SCRIM_NEW(arena, SurfaceTriangle, surface->triangle_count);
    *near = *surface;
    near->triangles = triangles;
    near->triangle_count = 0;
    for (int i = 0; triangles && i < surface->triangle_count; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i];
        const ScrimVec3 *corners = triangle->corners;
        float top = scrim_max(corners[0].y, scrim_max(corners[1].y, corners[2].y));
        bool is_shoulder = triangle->bone == SCRIM_BONE_SHOULDER ||
                           triangle->bone == scrim_bone_on_side(SCRIM_BONE_SHOULDER, SCRIM_SIDE_RIGHT);
        if ((triangle->bone <= SCRIM_BONE_NECK || is_shoulder) &&
            top > -(MOST_DROP + 2 * PENDANT_SIZE) * surface->height) {
            triangles[near->triangle_count++] = *triangle;
        }
    }
    return triangles;
}

/// The box round the neck at a level, or an empty one if the neck does not close round its axis.
static ScrimBounds neck_section(const Neck *neck, ScrimVec3 axis) {
    const ScrimVec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    ScrimBounds box = scrim_bounds_empty();
    for (int i = 0; i < SCRIM_COUNT(ways); i++) {
        SurfaceHit hit = leave(neck, axis, ways[i], neck->near.height);
        if (!hit.triangle) {
            return scrim_bounds_empty();
        }
        box = scrim_bounds_include(box, hit.point);
    }
    return box;
}

/// Looks from the head's joint down to the top of the chest for where the body is narrowest.
static bool find_neck(Neck *neck) {
    const int levels = 16;
    ScrimVec3 head = scrim_surface_joint(&neck->near, SCRIM_BONE_HEAD);
    float lowest = -0.1f * neck->near.height;
    neck->half_width = INFINITY;
    for (int i = 0; i <= levels; i++) {
        float level = scrim_lerp(lowest, head.y, (float)i / (float)levels);
        ScrimVec3 axis = scrim_vec3_scale(head, level > 0 ? level / head.y : 0);
        ScrimBounds box = neck_section(neck, scrim_vec3(axis.x, level, axis.z));
        // Of two that are about as thin, the lower is nearer to where a chain rests.
        if (!scrim_bounds_is_empty(box) && (box.high.x - box.low.x) / 2 < 0.95f * neck->half_width) {
            neck->centre = scrim_bounds_centre(box);
            neck->half_width = (box.high.x - box.low.x) / 2;
            neck->half_depth = (box.high.z - box.low.z) / 2;
        }
    }
    return isfinite(neck->half_width);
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
                                         CLEARANCE * neck->near.height),
                   outward);
}

/// Adds the place where a ring that is dropped over the neck comes to rest, at this bearing.
static void add_resting(const Neck *neck, float bearing, Path *path) {
    double turn = bearing * SCRIM_RADIANS_PER_DEGREE;
    ScrimVec3 out = {neck->half_width * (float)scrim_sin(turn), 0,
                     neck->half_depth * (float)scrim_cos(turn)};
    ScrimVec3 above = scrim_vec3_add_scaled(neck->centre, out, SLACK);
    float depth = 0.05f * neck->near.height;
    SurfaceHit rest = leave(neck, scrim_vec3(above.x, above.y - depth, above.z), scrim_vec3(0, 1, 0), depth);
    ScrimVec3 point = rest.triangle ? rest.point : above;
    // A collar may stand over that place, and the chain then goes round it.
    ScrimVec3 inside = {neck->centre.x, point.y - neck->half_width / 2, neck->centre.z};
    ScrimVec3 way = scrim_vec3_subtract(point, inside);
    add_exit(neck, inside, scrim_vec3_normalize(way, out), 1.6f * scrim_vec3_length(way), point, path);
}

/// From a pin over the shoulder and down to the middle of the chest. Rays fan out from inside the
/// body: upward beside the neck, and forward at the end.
static void lay_half(const Neck *neck, float side, float drop, Path *path) {
    for (int i = 0; i < SIDE_PLACES; i++) {
        add_resting(neck, side * scrim_lerp(PIN_BEARING, 90, (float)i / (SIDE_PLACES - 1)), path);
    }
    ScrimVec3 top = path->places[SIDE_PLACES - 1].point;
    for (int i = 1; i <= FRONT_PLACES; i++) {
        float share = (float)i / FRONT_PLACES;
        double angle = SCRIM_PI / 2 * share * (2 - share);
        ScrimVec3 way = {0, (float)scrim_cos(angle), (float)scrim_sin(angle)};
        ScrimVec3 origin = {scrim_lerp(top.x, neck->centre.x, share * share * share),
                            top.y - scrim_lerp(LEAST_DROP * neck->near.height, drop, share * share),
                            top.z};
        ScrimVec3 last = path->places[path->count - 1].point;
        float reach = 1.5f * scrim_vec3_distance(origin, last) + 0.02f * neck->near.height;
        add_exit(neck, origin, way, reach, scrim_vec3(origin.x, scrim_min(origin.y, last.y), last.z), path);
    }
    scrim_path_smooth(path, 1, 3);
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
    float least = LEAST_DROP * neck->near.height, most = MOST_DROP * neck->near.height;
    if (length == 0) {
        lay_chain(neck, FITTED_DROP * neck->near.height, chain);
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
    float size = PENDANT_SIZE * neck->near.height;
    Path below = {0};
    add_exit(neck, scrim_vec3(top.x, top.y - size, neck->centre.z), scrim_vec3(0, 0, 1),
             top.z - neck->centre.z + 2 * size, top, &below);
    ScrimVec3 down = scrim_vec3(0, -size, scrim_max(below.places[0].point.z - top.z, 0));
    down = scrim_vec3_normalize(down, scrim_vec3(0, -1, 0));
    points[0] = top;
    points[1] = scrim_vec3_add_scaled(top, down, size);
    return scrim_vec3(0, down.z, -down.y);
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
    }
    ScrimVec3 outward = hang_pendant(neck, points[half], points + CHAIN_POINTS);
    Strand strand = {points, CHAIN_POINTS, 0}, pendant = {points + CHAIN_POINTS, 2, CHAIN_POINTS};
    float pitch = LINK_PITCH * neck->near.height;
    ClothMesher metal = {0}, gem = {0};
    bool is_drawn = scrim_mesher_add_chain(&metal, &whole, &strand, pitch) &&
                    scrim_mesher_add_chain(&metal, &chain->nape, NULL, pitch) &&
                    scrim_mesher_add_pendant(&metal, &gem, &pendant, outward) &&
                    (garment->mesh = scrim_mesher_keep(&metal, arena)) &&
                    (garment->ornament = scrim_mesher_keep(&gem, arena));
    scrim_free(metal.vertices.items);
    scrim_free(metal.indices.items);
    scrim_free(gem.vertices.items);
    scrim_free(gem.indices.items);
    return is_drawn;
}

static bool make_necklace(const ScrimFitting *fitting, ScrimArena *scratch, ScrimArena *arena,
                          ScrimGarment *garment, ScrimError *error) {
    static const int POINT_COUNTS[] = {CHAIN_POINTS, 2};
    static const ScrimClothPlace STEMS[] = {{-1, 0}, {0, CHAIN_POINTS / 2}};
    static const bool PINNED_TIPS[] = {true, false};
    Surface surface;
    Neck neck;
    Chain chain;
    if (!scrim_surface_make(fitting->model, fitting->humanoid, scratch, &surface, error)) {
        return false;
    }
    ScrimVec3 *points = SCRIM_NEW(arena, ScrimVec3, CHAIN_POINTS + 2);
    if (!points || !gather_near(&surface, scratch, &neck.near)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!find_neck(&neck)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                          "%s has no neck to hang a necklace on: no mesh surrounds the top of its spine",
                          fitting->model->path);
    }
    int node = surface.humanoid->nodes[surface.chest];
    *garment = (ScrimGarment){.node = node,
                              .offset = scrim_affine_inverse(scrim_surface_node(&surface, node)),
                              .shape = {.strand_count = 2,
                                        .point_counts = POINT_COUNTS,
                                        .points = points,
                                        .stems = STEMS,
                                        .pinned_tips = PINNED_TIPS},
                              .ornament_material = &GEM_MATERIAL,
                              .meets_skin = true};
    return cut_to_length(&neck, (float)fitting->measures.length, &chain, error) &&
           (draw(&neck, &chain, points, arena, garment) || SCRIM_FAIL_MEMORY(error));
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
    fabric->radius = (ScrimTaper){0.003f, 0.003f};
    fabric->density = (ScrimTaper){0.02f, 0.02f};
    fabric->damping = (ScrimTaper){4, 4};
}

const ScrimPattern SCRIM_NECKLACE = {.cut = cut_necklace,
                                     .measures = {"length"},
                                     .fabric = "chain",
                                     .color = {0.85f, 0.58f, 0.2f},
                                     .layer = -1,
                                     .adjust = adjust_necklace};

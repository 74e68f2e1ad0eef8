#include "jewellery.h"

enum { LINK_STEPS = 8, FRAME_STEPS = 28, WIRE_SIDES = 5, FACETS = 10 };

/// A closed outline: an ellipse, which `pinch` draws to a point at its top.
typedef struct Loop {
    ScrimVec3 centre, down, right; ///< The last two are its half axes.
    float pinch;
    ScrimInfluences influences;
} Loop;

static ScrimVec3 loop_point(const Loop *loop, float share) {
    double turn = 2 * SCRIM_PI * share;
    float down = (float)scrim_cos(turn);
    float right = (float)scrim_sin(turn) * (1 + loop->pinch * down);
    return scrim_vec3_add_scaled(scrim_vec3_add_scaled(loop->centre, loop->down, down), loop->right,
                                 right);
}

static ScrimVec3 loop_face(const Loop *loop) {
    return scrim_vec3_normalize(scrim_vec3_cross(loop->down, loop->right), scrim_vec3(0, 0, 1));
}

static bool add_wire(ClothMesher *mesher, const Loop *loop, int steps, float radius) {
    ScrimVec3 face = loop_face(loop);
    for (int step = 0; step <= steps; step++) {
        float share = (float)step / (float)steps;
        ScrimVec3 onward = scrim_vec3_normalize(
            scrim_vec3_subtract(loop_point(loop, share + 0.01f), loop_point(loop, share - 0.01f)),
            face);
        ScrimVec3 away = scrim_vec3_cross(onward, face), centre = loop_point(loop, share);
        for (int side = 0; side <= WIRE_SIDES; side++) {
            ScrimVec3 normal = scrim_quat_rotate(
                scrim_quat_from_axis(onward, 2 * SCRIM_PI * side / WIRE_SIDES), away);
            ClothVertex vertex = {.position = scrim_vec3_add_scaled(centre, normal, radius),
                                  .normal = normal,
                                  .tangent = {onward.x, onward.y, onward.z, 1},
                                  .uv = {share, (float)side / WIRE_SIDES},
                                  .influences = loop->influences};
            if (!SCRIM_PUSH(mesher->vertices, vertex)) {
                return false;
            }
        }
    }
    return scrim_mesher_join_grid(mesher, steps + 1, WIRE_SIDES + 1, false);
}

/// The tip turns freely on its pin, so it holds only the last few links.
static ScrimInfluences bridge_influences(const Strand *strand, float share) {
    float on_tip = share * share * share * share;
    return (ScrimInfluences){
        {(uint16_t)strand->first_joint, (uint16_t)(strand->first_joint + strand->count - 1)},
        {1 - on_tip, on_tip}};
}

bool scrim_mesher_add_chain(ClothMesher *metal, const Path *path, const Strand *strand,
                            bool is_bridge, float pitch) {
    float length = scrim_path_length(path);
    int count = (int)(length / pitch) + 1;
    float step = length / (float)count, wire = 0.17f * pitch;
    bool has_room = true;
    for (int i = 0; has_room && i < count; i++) {
        PathPlace from = scrim_path_at(path, step * (float)i);
        PathPlace to = scrim_path_at(path, step * (float)(i + 1));
        ScrimVec3 along =
            scrim_vec3_normalize(scrim_vec3_subtract(to.point, from.point), to.outward);
        // Links that lie on skin lean on it, each the other way.
        ScrimVec3 flat = scrim_vec3_normalize(scrim_vec3_cross(from.outward, along), from.outward);
        ScrimQuat lean = scrim_quat_from_axis(along, (i % 2 ? 1 : -1) * SCRIM_PI / 4);
        Loop link = {.centre = scrim_vec3_lerp(from.point, to.point, 0.5f),
                     .down = scrim_vec3_scale(along, step / 2 + wire),
                     .right = scrim_vec3_scale(scrim_quat_rotate(lean, flat), 0.36f * pitch)};
        float share = ((float)i + 0.5f) / (float)count;
        link.influences = is_bridge
                              ? bridge_influences(strand, share)
                              : scrim_strand_influences(strand, share * (float)(strand->count - 1));
        has_room = add_wire(metal, &link, LINK_STEPS, wire);
    }
    return has_room;
}

/// A flat triangle, from the side from which its corners run counter-clockwise.
static bool add_facet(ClothMesher *gem, const Loop *loop, ScrimVec3 a, ScrimVec3 b, ScrimVec3 c) {
    ScrimVec3 edge = scrim_vec3_normalize(scrim_vec3_subtract(b, a), loop->down);
    ScrimVec3 normal =
        scrim_vec3_normalize(scrim_vec3_cross(edge, scrim_vec3_subtract(c, a)), loop_face(loop));
    const ScrimVec3 corners[] = {a, b, c};
    // A gem is lit from within, unevenly. Facets of unequal shade stand for that.
    uint64_t seed = (uint64_t)gem->vertices.count;
    float shadow = 0.7f * (float)scrim_random_next(&seed);
    for (int i = 0; i < 3; i++) {
        ClothVertex vertex = {.position = corners[i],
                              .normal = normal,
                              .tangent = {edge.x, edge.y, edge.z, 1},
                              .uv = {(float)(i == 1), (float)(i == 2)},
                              .shadow = shadow,
                              .influences = loop->influences};
        if (!SCRIM_PUSH(gem->indices, (uint32_t)gem->vertices.count) ||
            !SCRIM_PUSH(gem->vertices, vertex)) {
            return false;
        }
    }
    return true;
}

/// A rose cut: a ring of facets round a low crown, and a flat back.
static bool add_gem(ClothMesher *gem, const Loop *rim, float height) {
    Loop crown = *rim;
    ScrimVec3 rise = scrim_vec3_scale(loop_face(rim), height);
    crown.centre = scrim_vec3_add_scaled(scrim_vec3_add(rim->centre, rise), rim->down, 0.1f);
    crown.down = scrim_vec3_scale(rim->down, 0.6f);
    crown.right = scrim_vec3_scale(rim->right, 0.55f);
    ScrimVec3 peak = scrim_vec3_add_scaled(crown.centre, rise, 0.25f);
    bool has_room = true;
    for (int i = 0; has_room && i < FACETS; i++) {
        float share = (float)i / FACETS, step = 1.0f / FACETS;
        ScrimVec3 low = loop_point(rim, share), next_low = loop_point(rim, share + step);
        ScrimVec3 high = loop_point(&crown, share + step / 2);
        ScrimVec3 next_high = loop_point(&crown, share + 1.5f * step);
        has_room = add_facet(gem, rim, low, next_low, high) &&
                   add_facet(gem, rim, next_low, next_high, high) &&
                   add_facet(gem, rim, high, next_high, peak) &&
                   add_facet(gem, rim, next_low, low, rim->centre);
    }
    return has_room;
}

bool scrim_mesher_add_pendant(ClothMesher *metal, ClothMesher *gem, const Strand *strand,
                              ScrimVec3 outward) {
    ScrimVec3 top = strand->points[0], drop = scrim_vec3_subtract(strand->points[1], top);
    float size = scrim_vec3_length(drop);
    ScrimVec3 right = scrim_vec3_normalize(scrim_vec3_cross(outward, drop), scrim_vec3(1, 0, 0));
    ScrimInfluences rigid = {.joints = {(uint16_t)(strand->first_joint + 1)}, .weights = {1}};
    Loop frame = {.centre = scrim_vec3_add_scaled(top, drop, 0.6f),
                  .down = scrim_vec3_scale(drop, 0.4f),
                  .right = scrim_vec3_scale(right, 0.25f * size),
                  .pinch = 0.5f,
                  .influences = rigid};
    // The chain runs through this.
    Loop bail = {.centre = scrim_vec3_add_scaled(top, drop, 0.06f),
                 .down = scrim_vec3_scale(drop, 0.13f),
                 .right = scrim_vec3_scale(loop_face(&frame), 0.07f * size),
                 .influences = rigid};
    return add_wire(metal, &frame, FRAME_STEPS, 0.045f * size) &&
           add_wire(metal, &bail, LINK_STEPS, 0.04f * size) && add_gem(gem, &frame, 0.12f * size);
}

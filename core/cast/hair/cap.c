/// The hair that lies close on the head: a cap, so that no skin shows between locks, and a fringe.
#include "groom.h"

enum { CAP_COLUMNS = 97, CAP_ROWS = 20, GRAIN_REPEATS = 6 };

/// In the scalp's units: how far the cap stands off the head, and how deep its edge lies.
static const float CAP_LIFT = 0.022f, EDGE_DEPTH = 0.012f;

static ClothVertex cap_vertex(const Scalp *scalp, ScrimVec2 whorl, int column, int row) {
    float around = (float)column / (CAP_COLUMNS - 1);
    // Rows crowd toward the edge, which rolls down into the skin.
    float inward = 1 - (float)row / (CAP_ROWS - 1);
    inward *= scrim_lerp(0.25f, 1, inward);
    ScrimVec3 middle = scrim_spot_direction(whorl);
    ScrimVec3 edge = scrim_spot_direction(scrim_hairline(360 * around - 180));
    ScrimVec2 spot = scrim_spot_toward(scrim_vec3_lerp(edge, middle, inward));
    float lift = row == CAP_ROWS - 1 ? -EDGE_DEPTH : CAP_LIFT * scrim_min(0.5f + 10 * inward, 1);
    ScrimVec3 across = scrim_vec3_normalize(scrim_vec3_cross(middle, edge), scrim_vec3(1, 0, 0));
    return (ClothVertex){.position = scrim_scalp_point(scalp, spot, 0, lift),
                         .normal = scrim_scalp_outward(scalp, spot),
                         .tangent = {across.x, across.y, across.z, 1},
                         .uv = {GRAIN_REPEATS * around, (1 - inward) / 3},

                         .influences = FIXED_TO_HEAD};
}

void scrim_groom_add_cap(Groom *groom, ScrimVec2 whorl, float shadow) {
    bool has_room = true;
    for (int i = 0; has_room && i < CAP_COLUMNS * CAP_ROWS; i++) {
        ClothVertex vertex = cap_vertex(groom->scalp, whorl, i / CAP_ROWS, i % CAP_ROWS);
        vertex.shadow = shadow;
        has_room = SCRIM_PUSH(groom->hair.vertices, vertex);
    }
    groom->is_out_of_memory |=
        !has_room || !scrim_mesher_join_grid(&groom->hair, CAP_COLUMNS, CAP_ROWS, false);
}

/// A lock of the fringe on the left. The eyes lie below a descent of 80, and within a bearing
/// of 45.
typedef struct Sweep {
    float root;             ///< Its share of the way along the parting.
    float dip;              ///< Degrees by which it bows toward the brow, on the fuller side.
    float bearing, descent; ///< Of its tip.
    float width, lift;      ///< The lift is a share of the fringe's.
    float shadow;
} Sweep;

static const Sweep SWEEPS[] = {
    {0.00f, 22, 36, 76, 0.13f, 0.4f, 0.22f}, {0.01f, 17, 47, 84, 0.24f, 0.65f, 0.12f},
    {0.04f, 12, 53, 99, 0.3f, 0.95f, 0.02f}, {0.09f, 7, 56, 116, 0.3f, 1.25f, 0.1f},
    {0.15f, 4, 66, 104, 0.28f, 1.3f, 0.04f}, {0.02f, 19, 41, 78, 0.055f, 1.05f, 0},
};

static void add_sweep(Groom *groom, const Sweep *sweep, float side, float lift) {
    // Hair falls mostly away from the side on which it is parted.
    float fullness = scrim_clamp(0.45f - side * (float)groom->measures.parting, 0.1f, 1);
    ScrimVec2 root = scrim_groom_parting(groom, sweep->root);
    ScrimVec2 tip = scrim_spot(side * (sweep->bearing + 11 * (1 - fullness)), sweep->descent);
    float dip = sweep->dip * fullness;
    const ScrimVec2 controls[] = {
        root,
        {scrim_lerp(root.x, tip.x, 0.25f), root.y + 0.55f * dip},
        {scrim_lerp(root.x, tip.x, 0.55f),
         scrim_lerp(root.y, tip.y, 0.3f) + 0.85f * dip - 3 * (1 - fullness)},
        tip};
    Path path = {0};
    scrim_groom_comb(groom, controls, lift * sweep->lift, 0.45f, &path);
    scrim_groom_add_lock(groom, &path,
                         (Lock){.width = sweep->width * scrim_lerp(0.7f, 1.1f, fullness),
                                .plumpness = 0.22f,
                                .root = 0.15f,
                                .swell = 0.35f,
                                .taper = 0.6f,
                                .shadow = sweep->shadow});
}

void scrim_groom_add_fringe(Groom *groom, float lift) {
    for (int i = 0; groom->measures.fringe && i < 2 * SCRIM_COUNT(SWEEPS); i++) {
        add_sweep(groom, &SWEEPS[i / 2], i % 2 ? -1.0f : 1.0f, lift);
    }
}

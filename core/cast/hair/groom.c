#include "groom.h"

#include "shave.h"

/// Degrees on the scalp's map: how far to the side a parting can be, and where it ends.
static const float PARTING_REACH = 36, CROWN = -32;
/// In the scalp's units: how deep a root lies.
static const float ROOT_DEPTH = 0.015f;
static const float FLATTENING = 0.35f;

float scrim_groom_random(Groom *groom, float low, float high) {
    return scrim_lerp(low, high, (float)scrim_random_next(&groom->seed));
}

const Strand *scrim_groom_add_strand(Groom *groom, const Path *path, int point_count) {
    ScrimVec3 *points = groom->points + groom->point_count;
    scrim_path_divide(path, point_count, points);
    groom->strands[groom->strand_count] = (Strand){points, point_count, groom->point_count};
    groom->point_count += point_count;
    return &groom->strands[groom->strand_count++];
}

void scrim_groom_add_lock(Groom *groom, const Path *path, Lock lock) {
    lock.width *= groom->scalp->unit;
    lock.curvature = 1 / groom->scalp->unit;
    lock.grain = scrim_groom_random(groom, 0, 1);
    groom->is_out_of_memory |= !scrim_mesher_add_lock(&groom->hair, path, &lock);
}

static ScrimVec2 spot_on_curve(const ScrimVec2 controls[4], float share) {
    float rest = 1 - share;
    const float weights[] = {rest * rest * rest, 3 * rest * rest * share, 3 * rest * share * share,
                             share * share * share};
    ScrimVec2 spot = {0};
    for (int i = 0; i < 4; i++) {
        spot =
            (ScrimVec2){spot.x + weights[i] * controls[i].x, spot.y + weights[i] * controls[i].y};
    }
    return spot;
}

void scrim_groom_comb(const Groom *groom, const ScrimVec2 controls[4], float lift, float run,
                      Path *path) {
    ScrimVec3 root = scrim_spot_direction(controls[0]);
    for (int i = 0; i < COMB_PLACES; i++) {
        ScrimVec2 spot = spot_on_curve(controls, (float)i / (COMB_PLACES - 1));
        float low = scrim_max(1 - scrim_vec3_distance(scrim_spot_direction(spot), root) / run, 0);
        float risen = 1 - low * low * low;
        // The weight of hair flattens it on top of the head.
        float weighed = lift * (1 - FLATTENING * scrim_ramp(0.4f, 1, scrim_spot_direction(spot).y));
        scrim_path_add(
            path,
            scrim_scalp_point(groom->scalp, spot, risen, scrim_lerp(-ROOT_DEPTH, weighed, risen)),
            scrim_scalp_outward(groom->scalp, spot));
    }
}

ScrimVec2 scrim_groom_parting(const Groom *groom, float share) {
    ScrimVec2 brow = scrim_hairline(PARTING_REACH * (float)groom->measures.parting);
    return (ScrimVec2){brow.x * (1 - 0.8f * share * share), scrim_lerp(brow.y, CROWN, share)};
}

static bool keep_shape(const Groom *groom, ScrimArena *arena, ScrimClothShape *shape) {
    int *counts = SCRIM_NEW(arena, int, groom->strand_count);
    for (int i = 0; counts && i < groom->strand_count; i++) {
        counts[i] = groom->strands[i].count;
    }
    *shape = (ScrimClothShape){
        .strand_count = groom->strand_count,
        .point_counts = counts,
        .points = scrim_arena_copy(arena, groom->points, groom->point_count, sizeof(ScrimVec3))};
    return counts && shape->points;
}

static const ScrimGarment *keep_garment(const Groom *groom, ScrimGarment garment,
                                        ScrimArena *arena) {
    garment.node = groom->surface->humanoid->nodes[SCRIM_BONE_HEAD];
    garment.offset = scrim_affine_inverse(scrim_surface_node(groom->surface, garment.node));
    bool is_whole = !groom->is_out_of_memory && keep_shape(groom, arena, &garment.shape) &&
                    (garment.mesh = scrim_mesher_keep(&groom->hair, arena)) &&
                    (garment.textures = scrim_hair_grain(arena)) &&
                    (!garment.ornament_material ||
                     (garment.ornament = scrim_mesher_keep(&groom->ornament, arena)));
    return is_whole ? scrim_arena_copy(arena, &garment, 1, sizeof garment) : NULL;
}

const ScrimGarment *scrim_groom_cut(const ScrimFitting *fitting, Style *style,
                                    const ScrimMaterial *ornament, ScrimArena *arena,
                                    ScrimError *error) {
    ScrimArena scratch = {0};
    Surface surface;
    Groom groom = {.surface = &surface, .measures = fitting->measures, .scratch = &scratch};
    ScrimGarment begun = {.ornament_material = ornament, .meets_skin = true};
    const ScrimGarment *garment = NULL;
    if (scrim_shave(fitting, &scratch, arena, &surface, &begun, error) &&
        (groom.scalp = scrim_scalp_map(&surface, &scratch, error))) {
        style(&groom);
        if (!(garment = keep_garment(&groom, begun, arena))) {
            (void)SCRIM_FAIL_MEMORY(error);
        }
    }
    void *blocks[] = {groom.hair.vertices.items, groom.hair.indices.items,
                      groom.ornament.vertices.items, groom.ornament.indices.items};
    for (int i = 0; i < SCRIM_COUNT(blocks); i++) {
        scrim_free(blocks[i]);
    }
    scrim_arena_free(&scratch);
    return garment;
}

#include "lock.h"

/// One vertex of the section. `across` runs from -1 to 1, and `height` is a share of the thickness.
typedef struct Rib {
    float across, height;
    ScrimVec2 normal; ///< Across, and outward.
    float shadow;
} Rib;

/// The normals lean less than the lens does, so that the locks shade as one head of hair. The edges
/// and the back are darker, since they lie among other locks.
static const Rib FRONT[] = {{-1, 0, {-0.66f, 0.75f}, 0.34f},
                            {-0.55f, 0.42f, {-0.33f, 0.94f}, 0.06f},
                            {0, 0.6f, {0, 1}, 0},
                            {0.55f, 0.42f, {0.33f, 0.94f}, 0.06f},
                            {1, 0, {0.66f, 0.75f}, 0.34f}};
static const Rib BACK[] = {
    {1, 0, {0.66f, -0.75f}, 0.34f}, {0, -0.4f, {0, -1}, 0.15f}, {-1, 0, {-0.66f, -0.75f}, 0.34f}};

enum { LEAST_ROWS = 14, MOST_ROWS = 56 };

/// Rows of vertices lie about this many times the radius of the skull apart.
static const float ROW_SPACING = 0.14f;
/// The texture spans this many such radii across a lock, and this many along it.
static const float GRAIN_WIDTH = 1.1f, GRAIN_LENGTH = 6;

/// How many segments from its pin a strand comes nearest to a point, but no fewer than `least`.
static float find_along(const Strand *strand, ScrimVec3 point, float least) {
    float best = least, nearest = INFINITY;
    for (int i = (int)least; i + 1 < strand->count; i++) {
        ScrimVec3 segment = scrim_vec3_subtract(strand->points[i + 1], strand->points[i]);
        ScrimVec3 offset = scrim_vec3_subtract(point, strand->points[i]);
        float share =
            scrim_vec3_dot(offset, segment) / scrim_max(scrim_vec3_dot(segment, segment), 1e-30f);
        share = scrim_clamp(share, 0, 1);
        float distance = scrim_vec3_distance(offset, scrim_vec3_scale(segment, share));
        best = distance < nearest ? (float)i + share : best;
        nearest = scrim_min(distance, nearest);
    }
    return scrim_max(best, least);
}

/// Both ends are parabolas, which leave the widest part smoothly and come to a point.
static float width_at(const Lock *lock, float share) {
    float to_root = scrim_max(1 - share / lock->swell, 0);
    float to_tip = scrim_max(1 - (1 - share) / lock->taper, 0);
    return lock->width * scrim_lerp(1, lock->root, to_root * to_root) *
           scrim_lerp(1, lock->tip, to_tip * to_tip);
}

/// One cut through a lock.
typedef struct Section {
    ScrimVec3 centre, across, outward;
    float width, distance, shadow;
    ScrimInfluences influences;
} Section;

static Section find_section(const Path *path, const Lock *lock, float length, float share) {
    float distance = share * length, step = 0.01f * length;
    PathPlace place = scrim_path_at(path, distance);
    ScrimVec3 down = scrim_vec3_subtract(scrim_path_at(path, distance + step).point,
                                         scrim_path_at(path, distance - step).point);
    down = scrim_vec3_normalize(down, scrim_vec3(0, -1, 0));
    ScrimVec3 across =
        scrim_vec3_normalize(scrim_vec3_cross(place.outward, down), scrim_vec3_perpendicular(down));
    float at_root = 1 - scrim_ramp(0, 0.45f, distance * lock->curvature);
    return (Section){.centre = place.point,
                     .across = across,
                     .outward = scrim_vec3_cross(down, across),
                     .width = width_at(lock, share),
                     .distance = distance,
                     .shadow = scrim_lerp(lock->shadow, 1, 0.3f * at_root),
                     .influences = FIXED_TO_HEAD};
}

static ClothVertex make_vertex(const Lock *lock, const Section *section, Rib rib) {
    float aside = rib.across * section->width / 2;
    float height =
        rib.height * lock->plumpness * section->width - lock->curvature * aside * aside / 2;
    ScrimVec3 position = scrim_vec3_add_scaled(section->centre, section->across, aside);
    ScrimVec3 normal = scrim_vec3_add_scaled(scrim_vec3_scale(section->across, rib.normal.x),
                                             section->outward, rib.normal.y);
    return (ClothVertex){
        .position = scrim_vec3_add_scaled(position, section->outward, height),
        .normal = scrim_vec3_normalize(normal, section->outward),
        .tangent = {section->across.x, section->across.y, section->across.z, 1},
        .uv = {lock->grain + rib.across * lock->width / 2 * lock->curvature / GRAIN_WIDTH,
               section->distance * lock->curvature / GRAIN_LENGTH},
        .shadow = scrim_lerp(section->shadow, 1, rib.shadow),
        .influences = section->influences};
}

static bool add_side(ClothMesher *mesher, const Lock *lock, const Section *sections, int rows,
                     const Rib *ribs, int rib_count) {
    bool has_room = true;
    for (int i = 0; has_room && i < rib_count * rows; i++) {
        has_room =
            SCRIM_PUSH(mesher->vertices, make_vertex(lock, &sections[i % rows], ribs[i / rows]));
    }
    return has_room && scrim_mesher_join_grid(mesher, rib_count, rows, false);
}

bool scrim_mesher_add_lock(ClothMesher *mesher, const Path *path, const Lock *lock) {
    float length = scrim_path_length(path), along = 0;
    int rows = (int)scrim_clamp(length * lock->curvature / ROW_SPACING, LEAST_ROWS, MOST_ROWS);
    Section sections[MOST_ROWS] = {0};
    for (int row = 0; row < rows; row++) {
        // Rows crowd toward the root, where the lock turns most.
        float share = (float)row / (float)(rows - 1);
        sections[row] = find_section(path, lock, length, share * scrim_lerp(0.55f, 1, share));
        if (lock->strand) {
            along = find_along(lock->strand, sections[row].centre, along);
            sections[row].influences = scrim_strand_influences(lock->strand, along);
        }
    }
    return add_side(mesher, lock, sections, rows, FRONT, SCRIM_COUNT(FRONT)) &&
           add_side(mesher, lock, sections, rows, BACK, SCRIM_COUNT(BACK));
}

// Which side of a sheet is its outside. That follows from the rest shapes, so no tangle changes it.
#include "layers/layer.h"

/// Radians. A sheet whose rows turn by less than this from end to end is flat.
static const float LEAST_TURN = 0.3f;
/// A direction that has less than this share along a sheet's normal does not tell its sides apart.
static const float LEAST_SHARE = 0.02f;
/// These decide for a ring that lies flat, and for flat sheets that are pinned along one line.
static const ScrimVec3 UP = {0.01f, 1, 0.1f}, FORWARD = {0.01f, 0.1f, 1};

static ScrimVec3 unit(ScrimVec3 vector) {
    return scrim_vec3_normalize(vector, scrim_vec3(0, 0, 0));
}

static ScrimVec3 rest_normal(const ScrimCloth *cloth, const Triangle *triangle) {
    const ScrimVec3 *rest = cloth->rest_points;
    const int *corners = triangle->corners;
    return scrim_vec3_cross(scrim_vec3_subtract(rest[corners[1]], rest[corners[0]]),
                            scrim_vec3_subtract(rest[corners[2]], rest[corners[0]]));
}

static ScrimVec3 rest_middle(const ScrimCloth *cloth) {
    ScrimVec3 sum = {0};
    for (int node = 0; node < cloth->point_count; node++) {
        sum = scrim_vec3_add(sum, cloth->rest_points[node]);
    }
    return scrim_vec3_scale(sum, 1 / (float)cloth->point_count);
}

/// The mean angle by which a row of links turns away from the normals.
static float rest_turn(const ScrimCloth *cloth, const Layer *layer) {
    const ScrimVec3 *rest = cloth->rest_points;
    float turn = 0;
    for (int index = 0; index < layer->triangle_count; index += 2) {
        int node = layer->triangles[index].corners[1];
        ScrimVec3 link = unit(scrim_vec3_subtract(rest[node], rest[layer->around[node].previous]));
        turn += scrim_vec3_dot(link, unit(rest_normal(cloth, &layer->triangles[index])));
    }
    return turn / (float)(cloth->layout.row_count - 1);
}

void scrim_layer_find_facing(const ScrimCloth *cloth, Layer *layer) {
    ScrimVec3 total = {0};
    float area = 0;
    for (int index = 0; index < layer->triangle_count; index++) {
        ScrimVec3 normal = rest_normal(cloth, &layer->triangles[index]);
        total = scrim_vec3_add(total, normal);
        area += scrim_vec3_length(normal);
    }
    float turn = rest_turn(cloth, layer), given = scrim_vec3_dot(total, unit(cloth->normal));
    bool is_ring = cloth->links == SCRIM_LINKS_RING, is_curved = fabsf(turn) > LEAST_TURN;
    float lean = scrim_vec3_dot(total, is_ring ? UP : FORWARD);
    if (fabsf(given) > LEAST_SHARE * area && !(is_ring && is_curved)) {
        lean = given;
    } else if (is_curved) {
        lean = turn;
    } else {
        layer->is_undecided = !is_ring;
    }
    layer->facing = lean < 0 ? -1.0f : 1.0f;
    layer->rest_normal = unit(total);
    layer->rest_middle = rest_middle(cloth);
}

/// From the cloth's own space to the world's axes.
static ScrimBasis placing(const ScrimCloth *cloth) {
    return scrim_basis_multiply(scrim_basis_make(cloth->anchor.rotation, scrim_vec3(1, 1, 1)),
                                cloth->recipe.sizing);
}

static ScrimVec3 pin_of(const ScrimCloth *cloth, int strand) {
    return narrow(cloth->layer->nodes[cloth->strands[strand].first].position);
}

/// Where the cloth seems to lie, as seen from this point. A sheet is where its nearest pin is.
/// Loose strands have their pins anywhere, as hair does, and are where they rest.
static ScrimVec3 way_to(const ScrimCloth *cloth, ScrimVec3 point) {
    ScrimVec3 way = scrim_vec3_subtract(pin_of(cloth, 0), point);
    if (!cloth->layout.linked) {
        ScrimVec3 hang = scrim_vec3_subtract(cloth->layer->rest_middle,
                                             cloth->rest_points[cloth->strands[0].first]);
        return scrim_vec3_add(way, scrim_basis_apply(placing(cloth), hang));
    }
    for (int strand = 1; strand < cloth->layout.strand_count; strand++) {
        ScrimVec3 other = scrim_vec3_subtract(pin_of(cloth, strand), point);
        way = scrim_vec3_dot(other, other) < scrim_vec3_dot(way, way) ? other : way;
    }
    return way;
}

float scrim_meeting_side(const Meeting *meeting) {
    const ScrimCloth *sheet = meeting->other;
    const Layer *layer = sheet->layer;
    float mirror = scrim_basis_determinant(sheet->recipe.sizing) < 0 ? -1.0f : 1.0f;
    if (layer->is_undecided) {
        ScrimVec3 pin = pin_of(sheet, sheet->layout.strand_count / 2);
        ScrimVec3 way = way_to(meeting->cloth, scrim_vec3_subtract(pin, narrow(meeting->offset)));
        ScrimVec3 normal = unit(scrim_basis_apply(placing(sheet), layer->rest_normal));
        float height = scrim_vec3_dot(way, normal);
        if (fabsf(height) > LEAST_SHARE * (scrim_vec3_length(way) + layer->most_radius)) {
            return height < 0 ? -mirror : mirror;
        }
    }
    return meeting->is_outer ? layer->facing * mirror : -layer->facing * mirror;
}

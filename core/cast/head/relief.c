// A depth map of a model from the front, which is as fine for a head of 100 triangles as for a
// scan.
#include "survey.h"

float scrim_relief_x(const Relief *relief, int column) {
    return scrim_lerp(relief->bounds.low.x, relief->bounds.high.x,
                      ((float)column + 0.5f) / RELIEF_SIDE);
}

float scrim_relief_y(const Relief *relief, int row) {
    return scrim_lerp(relief->bounds.low.y, relief->bounds.high.y,
                      ((float)row + 0.5f) / RELIEF_SIDE);
}

static int cell_of(float place, float low, float high) {
    return (int)scrim_clamp((place - low) / (high - low) * RELIEF_SIDE, 0, RELIEF_SIDE - 1);
}

const Sight *scrim_relief_at(const Relief *relief, float x, float y) {
    ScrimBounds bounds = relief->bounds;
    return &relief->sights[cell_of(y, bounds.low.y, bounds.high.y)]
                          [cell_of(x, bounds.low.x, bounds.high.x)];
}

float scrim_relief_width(const Relief *relief, int row) {
    int first = RELIEF_SIDE, last = -1;
    for (int column = 0; column < RELIEF_SIDE; column++) {
        if (isfinite(relief->sights[row][column].z)) {
            first = first < column ? first : column;
            last = column;
        }
    }
    return last < 0 ? 0 : scrim_relief_x(relief, last + 1) - scrim_relief_x(relief, first);
}

static float twice_area(ScrimVec3 a, ScrimVec3 b, ScrimVec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void carve_triangle(Relief *relief, const Bust *bust, Sight sight) {
    ScrimVec3 a = bust->corners[sight.corners[0]].position,
              b = bust->corners[sight.corners[1]].position,
              c = bust->corners[sight.corners[2]].position;
    ScrimVec3 low = scrim_vec3_min(a, scrim_vec3_min(b, c)), from = relief->bounds.low;
    ScrimVec3 high = scrim_vec3_max(a, scrim_vec3_max(b, c)), to = relief->bounds.high;
    float area = twice_area(a, b, c);
    int last_row = cell_of(high.y, from.y, to.y), last_column = cell_of(high.x, from.x, to.x);
    for (int row = cell_of(low.y, from.y, to.y); area != 0 && row <= last_row; row++) {
        for (int column = cell_of(low.x, from.x, to.x); column <= last_column; column++) {
            ScrimVec3 point = {scrim_relief_x(relief, column), scrim_relief_y(relief, row), 0};
            float *shares = sight.shares;
            shares[0] = twice_area(point, b, c) / area;
            shares[1] = twice_area(a, point, c) / area;
            shares[2] = 1 - shares[0] - shares[1];
            sight.z = shares[0] * a.z + shares[1] * b.z + shares[2] * c.z;
            if (scrim_min(shares[0], scrim_min(shares[1], shares[2])) > -1e-4f &&
                sight.z > relief->sights[row][column].z) {
                relief->sights[row][column] = sight;
            }
        }
    }
}

void scrim_relief_carve(Relief *relief, const Bust *bust, ScrimBounds bounds, int island) {
    relief->bounds = bounds;
    for (int cell = 0; cell < RELIEF_SIDE * RELIEF_SIDE; cell++) {
        relief->sights[cell / RELIEF_SIDE][cell % RELIEF_SIDE].z = -INFINITY;
    }
    for (int piece = 0; piece < bust->model->piece_count; piece++) {
        const ScrimMesh *mesh = bust->model->pieces[piece].mesh;
        for (int at = 0; !bust->is_ruled_out[piece] && at < mesh->index_count; at += 3) {
            Sight sight = {0};
            for (int corner = 0; corner < 3; corner++) {
                sight.corners[corner] =
                    bust->first_corners[piece] + (int)mesh->indices[at + corner];
            }
            if (island == ANY_ISLAND || bust->corners[sight.corners[0]].island == island) {
                carve_triangle(relief, bust, sight);
            }
        }
    }
}

#include "relief.h"

enum { LAST = RELIEF_SIDE - 1, BLANKET_ROUNDS = 10 };

typedef float Grid[RELIEF_SIDE][RELIEF_SIDE];

static ScrimVec2 to_cells(const Relief *relief, ScrimVec2 place) {
    return (ScrimVec2){LAST * (place.x - relief->low.x) / (relief->high.x - relief->low.x),
                       LAST * (place.y - relief->low.y) / (relief->high.y - relief->low.y)};
}

static int cell_at(float place) {
    return (int)scrim_clamp(place, 0, LAST);
}

static int within(int cell) {
    return cell < 0 ? 0 : cell > LAST ? LAST : cell;
}

void scrim_relief_begin(Relief *relief, ScrimVec2 low, ScrimVec2 high, float ground) {
    relief->low = low;
    relief->high = high;
    relief->ground = ground;
    for (int row = 0; row <= LAST; row++) {
        for (int column = 0; column <= LAST; column++) {
            relief->heights[row][column] = ground;
        }
    }
}

/// Twice the area, with a sign.
static float area_of(ScrimVec2 a, ScrimVec2 b, ScrimVec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

void scrim_relief_raise(Relief *relief, const ScrimVec3 corners[3]) {
    // A place on a seam must fall in one of the two triangles, however their edges round.
    const float overlap = 1e-3f;
    ScrimVec2 cells[3];
    ScrimBounds box = scrim_bounds_empty();
    for (int i = 0; i < 3; i++) {
        cells[i] = to_cells(relief, (ScrimVec2){corners[i].x, corners[i].y});
        box = scrim_bounds_include(box, scrim_vec3(cells[i].x, cells[i].y, 0));
    }
    float area = area_of(cells[0], cells[1], cells[2]);
    for (int row = cell_at(box.low.y); area != 0 && row <= cell_at(box.high.y); row++) {
        for (int column = cell_at(box.low.x); column <= cell_at(box.high.x); column++) {
            ScrimVec2 place = {(float)column, (float)row};
            float u = area_of(cells[0], place, cells[2]) / area;
            float v = area_of(cells[0], cells[1], place) / area;
            if (u >= -overlap && v >= -overlap && u + v <= 1 + overlap) {
                float height = (1 - u - v) * corners[0].z + u * corners[1].z + v * corners[2].z;
                relief->heights[row][column] = scrim_max(height, relief->heights[row][column]);
            }
        }
    }
}

/// Of the neighbours that are off the ground; or else the ground.
static float mean_around(const Relief *relief, int row, int column) {
    float sum = 0;
    int count = 0;
    for (int i = 0; i < 9; i++) {
        float height = relief->heights[within(row + i / 3 - 1)][within(column + i % 3 - 1)];
        sum += height > relief->ground ? height : 0;
        count += height > relief->ground;
    }
    return count > 0 ? sum / (float)count : relief->ground;
}

void scrim_relief_fill(Relief *relief) {
    for (bool has_grown = true; has_grown;) {
        Relief before = *relief;
        has_grown = false;
        for (int row = 0; row <= LAST; row++) {
            for (int column = 0; column <= LAST; column++) {
                if (before.heights[row][column] <= before.ground) {
                    relief->heights[row][column] = mean_around(&before, row, column);
                    has_grown = has_grown || relief->heights[row][column] > before.ground;
                }
            }
        }
    }
}

/// Averages along the rows, and writes them as columns.
static void blur_and_turn(Grid from, int reach, Grid to) {
    for (int row = 0; row <= LAST; row++) {
        float sum = 0;
        for (int column = -reach; column <= reach; column++) {
            sum += from[row][within(column)];
        }
        for (int column = 0; column <= LAST; column++) {
            to[column][row] = sum / (float)(2 * reach + 1);
            sum += from[row][within(column + reach + 1)] - from[row][within(column - reach)];
        }
    }
}

/// Three averages each way come near to a Gaussian.
static void blur(Grid grid, int reach) {
    Grid turned;
    for (int pass = 0; pass < 3; pass++) {
        blur_and_turn(grid, reach, turned);
        blur_and_turn(turned, reach, grid);
    }
}

/// Starts from a blurred copy, and adds in each round a blurred copy of what still sticks out.
void scrim_relief_blanket(Relief *relief, int reach) {
    Relief beneath = *relief;
    blur(relief->heights, reach);
    for (int round = 0; round < BLANKET_ROUNDS; round++) {
        Grid excess;
        for (int row = 0; row <= LAST; row++) {
            for (int column = 0; column <= LAST; column++) {
                excess[row][column] =
                    scrim_max(beneath.heights[row][column] - relief->heights[row][column], 0);
            }
        }
        blur(excess, reach);
        // Less sticks out as the rounds go on, so more of it is needed to lift the blanket.
        float gain = 1 + 0.6f * (float)round;
        for (int row = 0; row <= LAST; row++) {
            for (int column = 0; column <= LAST; column++) {
                relief->heights[row][column] += gain * excess[row][column];
            }
        }
    }
}

float scrim_relief_height(const Relief *relief, ScrimVec2 place) {
    ScrimVec2 cells = to_cells(relief, place);
    int column = cell_at(cells.x), row = cell_at(cells.y), next = within(column + 1);
    float right = scrim_clamp(cells.x - (float)column, 0, 1);
    const float *lower = relief->heights[row], *upper = relief->heights[within(row + 1)];
    return scrim_lerp(scrim_lerp(lower[column], lower[next], right),
                      scrim_lerp(upper[column], upper[next], right),
                      scrim_clamp(cells.y - (float)row, 0, 1));
}

float scrim_relief_peak(const Relief *relief, ScrimVec2 place, float reach) {
    ScrimVec2 low = to_cells(relief, (ScrimVec2){place.x - reach, place.y - reach});
    ScrimVec2 high = to_cells(relief, (ScrimVec2){place.x + reach, place.y + reach});
    float peak = relief->ground;
    for (int row = cell_at(low.y + 0.5f); row <= cell_at(high.y + 0.5f); row++) {
        for (int column = cell_at(low.x + 0.5f); column <= cell_at(high.x + 0.5f); column++) {
            peak = scrim_max(peak, relief->heights[row][column]);
        }
    }
    return peak;
}

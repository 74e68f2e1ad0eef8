#include <scrim/frame/light_grid.h>

#include <string.h>

// Walls often stand on whole metres. On a tile's edge, rounding would speckle one with the lights
// of both tiles, so the edges lie this far short of them.
static const double EDGE_SHIFT = 1.0 / 64;
// How far the grid's middle is ahead of the camera, unless the subject is further still.
static const float AHEAD_METRES = 96;
// Farther than anything can be put.
static const float ENDLESS = 1e8f;
// A light this weak shows a thousandth on a white surface, and is not missed.
static const float FAINT = 0.003f;

enum { HULL_SIDES = 16 };

/// What a light may reach, seen from above, in metres from the grid's corner.
typedef struct Footprint {
    float x, z, range, brightness;
    int side_count; ///< Of a polygon around a spot's cone; 0 for a point light.
    ScrimVec2 normals[HULL_SIDES];
    float reaches[HULL_SIDES];
} Footprint;

typedef struct Stretch {
    float low, high;
} Stretch;

static Footprint footprint_of(const ScrimLightGrid *grid, const ScrimLight *light) {
    ScrimVec3 radiance = light->radiance;
    Footprint print = {.x = (float)(light->position.x - grid->x),
                       .z = (float)(light->position.z - grid->z),
                       .range = light->range > 0 ? light->range : ENDLESS,
                       .brightness = scrim_max(radiance.x, scrim_max(radiance.y, radiance.z)),
                       .side_count = light->type == SCRIM_LIGHT_SPOT ? HULL_SIDES : 0};
    for (int side = 0; side < print.side_count; side++) {
        double turn = 2 * SCRIM_PI * side / HULL_SIDES;
        ScrimVec3 normal = scrim_vec3((float)scrim_cos(turn), 0, (float)scrim_sin(turn));
        double off_axis = scrim_acos(scrim_clamp(scrim_vec3_dot(normal, light->direction), -1, 1));
        double off_cone = fmax(off_axis - light->outer_angle, 0);
        print.normals[side] = (ScrimVec2){normal.x, normal.z};
        print.reaches[side] = print.range * (float)fmax(scrim_cos(off_cone), 0);
    }
    return print;
}

static int place_of(double metres) {
    return (int)fmin(fmax(floor(metres / SCRIM_TILE_METRES), 0), SCRIM_GRID_SIDE - 1);
}

/// What a row or a column of tiles covers, measured from `from`.
static Stretch stretch_of(int place, float from) {
    float low = (float)(place * SCRIM_TILE_METRES) - from;
    return (Stretch){place == 0 ? -ENDLESS : low,
                     place == SCRIM_GRID_SIDE - 1 ? ENDLESS : low + SCRIM_TILE_METRES};
}

static float least_along(Stretch stretch, float axis) {
    return axis * (axis > 0 ? stretch.low : stretch.high);
}

/// Its light on the tile's nearest point, were that level with it; or 0 if it cannot reach the
/// tile. Within a metre, lights rank by their brightness alone.
static float strength_on(const Footprint *print, Stretch x, Stretch z) {
    float across = scrim_clamp(0, x.low, x.high), along = scrim_clamp(0, z.low, z.high);
    float squared = across * across + along * along;
    for (int side = 0; side < print->side_count; side++) {
        ScrimVec2 normal = print->normals[side];
        if (least_along(x, normal.x) + least_along(z, normal.y) > print->reaches[side]) {
            return 0;
        }
    }
    float reached = squared / (print->range * print->range);
    return print->brightness * scrim_max(1 - reached * reached, 0) / scrim_max(squared, 1);
}

static void offer(ScrimLightTile *tile, const ScrimLight *lights, int index, float strength) {
    int room = lights[index].is_extra ? SCRIM_TILE_EXTRAS : SCRIM_TILE_LIGHTS;
    int place = tile->count;
    while (place > 0 && (strength > tile->strengths[place - 1] ||
                         (strength == tile->strengths[place - 1] &&
                          lights[index].id < lights[tile->lights[place - 1]].id))) {
        place--;
    }
    if (tile->count == room) {
        tile->overflows |= scrim_min(strength, tile->strengths[room - 1]) >= FAINT;
        if (place == room) {
            return;
        }
        tile->count--;
    }
    for (int later = tile->count++; later > place; later--) {
        tile->lights[later] = tile->lights[later - 1];
        tile->strengths[later] = tile->strengths[later - 1];
    }
    tile->lights[place] = index;
    tile->strengths[place] = strength;
}

static void add_light(ScrimLightGrid *grid, const ScrimLight *lights, int index) {
    Footprint print = footprint_of(grid, &lights[index]);
    int first_column = place_of(print.x - print.range), last_row = place_of(print.z + print.range);
    int last_column = place_of(print.x + print.range);
    for (int row = place_of(print.z - print.range); row <= last_row; row++) {
        Stretch z = stretch_of(row, print.z);
        for (int column = first_column; column <= last_column; column++) {
            float strength = strength_on(&print, stretch_of(column, print.x), z);
            if (strength > 0) {
                offer(&grid->tiles[row][column], lights, index, strength);
            }
        }
    }
}

static double corner_for(double middle) {
    return (floor(middle / SCRIM_TILE_METRES) - SCRIM_GRID_SIDE / 2.0) * SCRIM_TILE_METRES -
           EDGE_SHIFT;
}

void scrim_light_grid_build(ScrimLightGrid *grid, const ScrimCamera *camera,
                            const ScrimLight *lights, int count) {
    float ahead = scrim_max(AHEAD_METRES, camera->subject);
    ScrimDouble3 middle = scrim_double3_offset(
        camera->position, scrim_quat_rotate(camera->rotation, scrim_vec3(0, 0, -ahead)));
    grid->x = corner_for(middle.x);
    grid->z = corner_for(middle.z);
    memset(grid->tiles, 0, sizeof grid->tiles);
    // Presets' lights go first, while all that a tile holds counts against their smaller room.
    for (int round = 0; round < 2; round++) {
        for (int index = 0; index < count; index++) {
            if (lights[index].type != SCRIM_LIGHT_SUN && lights[index].is_extra == (round == 0)) {
                add_light(grid, lights, index);
            }
        }
    }
}

const ScrimLightTile *scrim_light_grid_tile(const ScrimLightGrid *grid, ScrimDouble3 point) {
    return &grid->tiles[place_of(point.z - grid->z)][place_of(point.x - grid->x)];
}

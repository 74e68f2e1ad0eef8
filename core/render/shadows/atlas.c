// Packs the maps into the layers of one texture. Every side is a power of two, so tiles that are
// laid from the largest along a Z-shaped curve leave no gaps.
#include "shadows/shadows.h"

// For the lamps that have no channel of the mask.
enum { MOST_SHARED_LAYERS = 6 };

// Every other bit of a place on the curve, which together are one of its coordinates.
static int even_bits(int64_t place) {
    int value = 0;
    for (int bit = 0; place >> 2 * bit; bit++) {
        value |= (int)(place >> 2 * bit & 1) << bit;
    }
    return value;
}

static int64_t area_of(int side) {
    return (int64_t)side * side;
}

// Halves the last of the largest tiles until they fit. The last lamp has the least of the picture.
static void shrink_to_fit(ScrimShadows *shadows) {
    const ScrimShadowedLight *first = &shadows->lights[SCRIM_SHADOW_FIRST_IN_ATLAS];
    while (first->light) {
        ScrimTile *largest = &shadows->maps[first->first_map].tile;
        int64_t area = 0;
        for (int index = first->first_map; index < shadows->map_count; index++) {
            ScrimTile *tile = &shadows->maps[index].tile;
            area += area_of(tile->side);
            largest = tile->side >= largest->side ? tile : largest;
        }
        if (area <= MOST_SHARED_LAYERS * area_of(shadows->side)) {
            return;
        }
        largest->side /= 2;
    }
}

// Lays a light's tiles of one side. Gives where they end, in texels along the curve through all
// the layers.
static int64_t lay_tiles(ScrimShadows *shadows, int number, int side, int64_t place) {
    const ScrimShadowedLight *light = &shadows->lights[number];
    int64_t layer = area_of(shadows->side);
    for (int index = 0; index < light->map_count; index++) {
        ScrimTile *tile = &shadows->maps[light->first_map + index].tile;
        if (tile->side == side) {
            *tile = (ScrimTile){(int)(place / layer), even_bits(place % layer),
                                even_bits(place % layer >> 1), side};
            place += area_of(side);
        }
    }
    return place;
}

void scrim_shadows_pack(ScrimShadows *shadows) {
    shrink_to_fit(shadows);
    // A tile that moves must be drawn again. So lamps go before the suns, whose maps come and go,
    // and in the frame's order, which unlike their numbers does not follow the camera.
    int64_t place = 0, layer = area_of(shadows->side);
    for (int side = shadows->side; side > 0; side /= 2) {
        for (int index = 0; index < SCRIM_COUNT(shadows->of_light); index++) {
            int number = shadows->of_light[index];
            place = number > 0 ? lay_tiles(shadows, number, side, place) : place;
        }
    }
    place = (place + layer - 1) / layer * layer;
    place = lay_tiles(shadows, SCRIM_SHADOW_SUN, shadows->side, place);
    place = lay_tiles(shadows, SCRIM_SHADOW_SECOND_SUN, shadows->side, place);
    shadows->layer_count = (int)(place / layer);
}

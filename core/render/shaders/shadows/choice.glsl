// Which of a light's maps shadow a point, and by what shares.

#include "shadows/shadows.glsl"

// As in shadows/maps.h. Past this share of its reach, a map fades into the next.
const float MAP_FADE_START = 0.85;
const float DISTANCE_FADE_START = 0.9;

// Walks the maps that hold a point, from the finest.
struct Choice {
    int map, last_map, face;
    float share; // Of this map.
    float left;  // What no map has taken yet.
};

vec3 toward_shadowed_light(int light, vec3 position) {
    vec4 place = shadows.each[light].place;
    return unit(place.xyz - place.w * position);
}

// In the order +X, -X, +Y, -Y, +Z, -Z.
int cube_face(vec3 way) {
    vec3 size = abs(way);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + int((axis == 0 ? way.x : axis == 1 ? way.y : way.z) < 0.0);
}

Choice begin_choice(int light, vec3 position) {
    ShadowedLight found = shadows.each[light];
    float ahead = (vec4(position, 1.0) * view.to_clip).w;
    return Choice(found.first_map - 1, found.last_map,
                  found.is_cube ? cube_face(position - found.place.xyz) : 0, 0.0,
                  1.0 - smoothstep(DISTANCE_FADE_START, 1.0, ahead * found.distance_scale));
}

float map_holding(int map, vec3 position) {
    vec3 place = vec4(position, 1.0) * light_maps[map].to_map;
    float square = max(abs(place.x), abs(place.y));
    float sphere = length(place - light_maps[map].centre);
    float scale = light_maps[map].reach_scale;
    float start = light_maps[map].fade_start;
    float within = 1.0 - smoothstep(start, 1.0, mix(square, sphere, light_maps[map].roundness) * scale);
    // A long fade is one of light into dark, whose faint end the eye sees most.
    within *= start < MAP_FADE_START - 0.01 ? within : 1.0;
    float past = (place.z - light_maps[map].far) * scale / start;
    return light_maps[map].strength * min(within, 1.0 - smoothstep(0.0, 1.0 / MAP_FADE_START - 1.0, past));
}

bool has_more(Choice choice) {
    return choice.left > 0.0 && choice.map < choice.last_map;
}

// Moves on to the next map that holds the point. If there is none, the share is 0.
void choose_next(inout Choice choice, vec3 position) {
    do {
        choice.map += 1 + (choice.map + 1 == choice.last_map ? choice.face : 0);
        choice.share = choice.left * map_holding(choice.map, position);
    } while (choice.share == 0.0 && has_more(choice));
    choice.left -= choice.share;
}

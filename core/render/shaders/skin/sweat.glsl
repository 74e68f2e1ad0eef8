// How sweat changes a surface: a film of water, and beads and drops that stand on it.

#include "skin/water.glsl"

// The sine of the slope at the edge of a bead.
const float STEEPNESS = 0.8;

// Takes a vector along the skin from the chart to the world, and keeps its length. The two
// positions' changes across a pixel say how one maps to the other in any pose.
vec3 lean_in_world(vec3 lean, Point point) {
    vec3 across = dFdx(chart_position.xyz), down = dFdy(chart_position.xyz);
    vec3 normal = unit(cross(across, down));
    vec3 way = dot(cross(lean, down), normal) * dFdx(point.position) +
               dot(cross(across, lean), normal) * dFdy(point.position);
    return unit(along_skin(way, point.normal)) * min(length(lean), 1.0);
}

vec3 tilt(vec3 normal, vec3 lean) {
    return unit(normal * sqrt(1.0 - dot(lean, lean)) + lean);
}

#if defined(TOON) || defined(UNLIT)
// These reflect nothing, so the water is painted: a line below, a pale body and a glint.
void wet(inout Surface surface, Point point, float film, float cover, vec3 lean) {
    vec3 glinting = unit(unit(-point.position) + vec3(-0.35, 0.75, 0.0));
    float glint = smoothstep(0.9, 0.95, dot(tilt(point.normal, STEEPNESS * lean), glinting));
    float sheen = smoothstep(0.94, 0.985, dot(surface.normal, glinting));
    float line = smoothstep(0.35, 0.9, length(lean));
    float paleness = mix(0.16 * film * sheen, max(0.25 * (1.0 - line), 0.9 * glint), cover);
    vec3 dimming = mix(vec3(1.0), vec3(0.58, 0.6, 0.7), cover * line);
    surface.color = mix(surface.color * dimming, vec3(0.92, 0.97, 1.0), paleness);
#ifdef TOON
    surface.shade = mix(surface.shade * dimming, vec3(0.6, 0.66, 0.75), paleness);
#endif
}
#else
void wet(inout Surface surface, Point point, float film, float cover, vec3 lean, float fineness) {
    // A film follows the grain of the skin, which breaks its highlight up.
    vec3 grain = lean_in_world(0.07 * fineness * mottle(2600.0 * chart_position.xyz), point);
    vec3 on_film = unit(surface.normal + grain), on_bead = tilt(point.normal, STEEPNESS * lean);
    float water = max(0.75 * film, cover);
    surface.clearcoat_normal = unit(mix(mix(surface.clearcoat_normal, on_film, film), on_bead, cover));
    surface.clearcoat_roughness = mix(mix(surface.clearcoat_roughness, mix(0.34, 0.22, film),
                                     water / max(water + surface.clearcoat, 1e-6)), 0.13, cover);
    surface.clearcoat = max(surface.clearcoat, water);
    surface.roughness *= 1.0 - 0.25 * water;
    // A bead is a lens. It gathers light on the side away from its source, which is most often
    // above, and leaves its rim dark.
    surface.normal = unit(surface.normal - 0.35 * cover * lean);
    float rim = dot(lean, lean);
    surface.color *= 1.0 - 0.07 * film - cover * (0.03 + 0.2 * rim * rim + 0.28 * lean.y);
}
#endif

void add_sweat(inout Surface surface, Point point, float mask) {
    vec3 place = chart_position.xyz * skin.metres;
    float width = max(max(length(dFdx(place)), length(dFdy(place))), 1e-7);
    Water water = find_water(Spot(place, unit(chart_normal), width, skin.sweat * mask), skin.seconds);
    float film = smoothstep(0.0, 0.55, skin.sweat) * mask;
    vec3 lean = lean_in_world(water.lean, point);
#if defined(TOON) || defined(UNLIT)
    wet(surface, point, film, water.cover, lean);
#else
    wet(surface, point, film, water.cover, lean, 1.0 - smoothstep(0.0004, 0.0012, width));
#endif
}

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
void paint_water(inout Surface surface, Point point, float film, float cover, vec3 lean) {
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
// A film follows the grain of the skin, which breaks its highlight up.
void add_film(inout Surface surface, Point point, float film, float width) {
    vec3 place = chart_position.xyz * skin.metres;
    vec3 grain = mottle(2900.0 * place + 2.0 * mottle(1100.0 * place.zxy));
    grain = lean_in_world(0.05 * (1.0 - smoothstep(0.0003, 0.0009, width)) * grain, point);
    float share = film / max(film + surface.clearcoat * (1.0 - film), 1e-6);
    surface.clearcoat_normal = unit(mix(surface.clearcoat_normal, surface.normal + grain, share));
    surface.clearcoat_roughness = mix(surface.clearcoat_roughness, mix(0.4, 0.28, film), share);
    surface.clearcoat = max(surface.clearcoat, 0.8 * film);
    surface.roughness *= 1.0 - 0.15 * film;
    surface.color *= 1.0 - 0.06 * film;
}

void add_water(inout Surface surface, Point point, float cover, vec3 lean, float width) {
    vec3 normal = tilt(point.normal, STEEPNESS * lean);
    // A true glint is a point far brighter than white, which a pixel's average loses.
    // On dark skin it needs no help, and with any the whole bead would be a white speck.
    float most = mix(1.2, 2.8, smoothstep(0.1, 0.45, surface.color.g));
    float gain = most * mix(0.18, 1.0, smoothstep(0.4, 0.85, dot(normal, unit(-point.position))));
    surface.clearcoat_normal = unit(mix(surface.clearcoat_normal, normal, cover));
    surface.clearcoat_roughness = mix(surface.clearcoat_roughness, 0.12, cover);
    surface.clearcoat = mix(surface.clearcoat, gain, cover);
#ifdef VIEW_NORMAL
    surface.normal = unit(mix(surface.normal, normal, cover));
#endif
    surface.roughness *= 1.0 - 0.2 * cover;
    surface.specular *= 1.0 - 0.45 * cover;
    // A bead is a lens, which leaves its rim dark and gathers light low down. From afar that would
    // read as a pit, so there it only darkens the skin as any water does.
    float nearness = 1.0 - smoothstep(0.00015, 0.0005, width), rim = dot(lean, lean);
    surface.color *= 1.0 - cover * (0.09 + nearness * (0.16 * rim * rim + 0.2 * lean.y - 0.04));
}
#endif

void add_sweat(inout Surface surface, Point point, float mask) {
    vec3 place = chart_position.xyz * skin.metres;
    float width = max(max(length(dFdx(place)), length(dFdy(place))), 1e-7);
    Water water =
        find_water(Spot(place, unit(chart_normal), width, skin.sweat * mask), skin.seconds);
    float film = smoothstep(0.0, 0.55, skin.sweat) * mask;
    vec3 lean = lean_in_world(water.lean, point);
#if defined(TOON) || defined(UNLIT)
    paint_water(surface, point, film, water.cover, lean);
#else
    add_film(surface, point, film, width);
    add_water(surface, point, water.cover, lean, width);
#endif
}

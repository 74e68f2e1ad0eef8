// A rectangle around each tile's cone.

#include "shadows/sight.glsl"

layout(binding = 0) uniform sampler2D tiles;

out vec2 from_tip;  // Along the cone's axis, and across it, as the sun sees it.
flat out vec4 cone; // How long the sun sees it, the radius of its end, and the Z of its tip and end.

void main() {
    int number = gl_VertexID / 6, columns = textureSize(tiles, 0).x;
    ivec2 tile = ivec2(number % columns, number / columns);
    float ahead = clamp(texelFetch(tiles, tile, 0).r, sight.least_ahead, sight.most_ahead);
    vec3 ray = sight.first_ray + float(tile.x) * sight.to_next_column + float(tile.y) * sight.to_next_row;
    float radius = ahead * sight.spread;
    vec3 tip = vec4(0.0, 0.0, 0.0, 1.0) * sight.to_map, axis = vec4(ahead * ray, 0.0) * sight.to_map;

    // It is cut off where it must have left the map, so that a near map has a thin one.
    float room = length(tip.xy) + 1.42 * sight.half_side + sight.margin;
    float kept = room / max(length(axis.xy) - radius, room);
    axis *= kept;
    radius *= kept;

    float span = max(length(axis.xy), 1e-6), reach = radius + sight.margin;
    vec2 way = span > 1e-6 ? axis.xy / span : vec2(1.0, 0.0);
    int corner = gl_VertexID % 3 + gl_VertexID / 3 % 2;
    from_tip = vec2((corner & 1) == 0 ? -reach : span + reach, corner < 2 ? -reach : reach);
    cone = vec4(span, radius, tip.z, tip.z + axis.z);
    vec2 point = tip.xy + from_tip.x * way + from_tip.y * vec2(-way.y, way.x);
    gl_Position = vec4(ahead > 0.0 ? point / sight.half_side : vec2(2.0), 0.0, 1.0);
}

// Each surface in its tile's colour, with the tiles' edges, and a little shading to show its form.

#include "lighting/lighting.glsl"
#include "screen.glsl"

layout(binding = 0) uniform sampler2D tile_colors;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    vec3 position = position_of(gl_FragCoord.xy, depth);
    vec3 normal = normal_at(pixel);
    float shade = 0.75 + 0.25 * abs(dot(normal, unit(position)));
#ifdef LAMPS
    // A line is about a pixel wide, and gone where tiles are small or a wall runs along it.
    float width = 0.5 * distance_of(depth) * view.pixel_size.x * length(view.ray_right);
    vec2 to_edge = 0.5 - abs(fract(grid_place(position)) - 0.5);
    vec2 on_line = step(to_edge, vec2(width)) * step(abs(normal.xz), vec2(0.9));
    shade *= 1.0 - 0.3 * max(on_line.x, on_line.y) * step(width, 0.1);
#endif
    vec3 color = texelFetch(tile_colors, tile_at(position), 0).rgb;
    result = vec4(depth < 1.0 ? color * shade : vec3(0.0), 1.0);
}

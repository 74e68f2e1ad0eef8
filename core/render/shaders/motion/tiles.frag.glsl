// The longest and the shortest vector of a tile.

#include "motion/smear.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * smear.tile_side;
    ivec2 last = min(first + smear.tile_side - 1, view.last_pixel);
    vec2 longest = vec2(0.0);
    float most = 0.0, least = BRIGHTEST;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            vec2 vector = texelFetch(vectors, ivec2(x, y), 0).xy;
            float square = dot(vector, vector);
            longest = square > most ? vector : longest;
            most = max(most, square);
            least = min(least, square);
        }
    }
    result = vec4(span_of(longest), length(span_of(vec2(sqrt(least), 0.0))), 0.0);
}

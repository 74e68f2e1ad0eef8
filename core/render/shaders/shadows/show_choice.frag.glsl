// The maps that each pixel takes the first sun's shadow from, each in its colour.

#include "screen.glsl"
#include "shadows/choice.glsl"

const vec3 CASCADES[3] = vec3[3](vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
const vec3 CLOSEUP = vec3(1.0, 1.0, 0.0), BODY = vec3(1.0, 0.0, 1.0), NONE = vec3(0.5);

layout(std140, binding = 2) uniform KindBlock {
    ivec4 kinds[28]; // Of each map, as ScrimMapKind.
};

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    vec3 position = position_of(gl_FragCoord.xy, depth), color = NONE;
    for (Choice choice = begin_choice(FIRST_SUN, position); has_more(choice);) {
        choose_next(choice, position);
        int kind = kinds[choice.map / 4][choice.map % 4];
        color += choice.share * ((kind < 3 ? CASCADES[min(kind, 2)] : kind == 3 ? CLOSEUP : BODY) - NONE);
    }
    // A little shading shows what is where.
    float shading = 0.6 + 0.4 * abs(dot(normal_at(pixel), unit(position)));
    result = vec4(depth < 1.0 ? color * shading : vec3(0.0), 1.0);
}

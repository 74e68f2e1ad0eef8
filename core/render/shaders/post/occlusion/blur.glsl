// Averages the occlusion along one axis, over texels that lie on the same surface.

#include "post/occlusion/facet.glsl"

layout(location = 0) out vec4 result;

// The shade of a texel near this one, and how far it is on the same surface.
vec3 neighbour(vec4 own, ivec2 offset, float size) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + offset;
    ivec2 inside = clamp(texel, ivec2(0), textureSize(facets, 0) - 1);
    vec4 tap = facet_at(inside);
    // The two sides of a crease see different halves of the sky, and a mix would show the pattern.
    float cosine = dot(normalize(vec3(own.yz / own.x, size)), normalize(vec3(tap.yz / tap.x, size)));
    float weight = on_facet(own, vec2(offset), tap.x, size) * clamp(3.0 * cosine - 1.0, 0.1, 1.0);
    return vec3(shade_of(tap), inside == texel ? weight : 0.0);
}

vec2 blur(vec4 own, ivec2 axis, float size);

void main() {
    result = facet_at(ivec2(gl_FragCoord.xy));
    result.w = pack_shade(blur(result, occlusion.blur_axis, texel_size()));
}

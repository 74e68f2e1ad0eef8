// The slices as one picture. Where anything moves they are added as light, so that a lamp leaves a
// bright streak. Elsewhere they keep the weights that make a still edge smooth.

layout(binding = 1) uniform sampler2D smeared;
layout(binding = 2) uniform sampler2D unsmeared;

layout(location = 0) out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 moving = texelFetch(smeared, pixel, 0), still = texelFetch(unsmeared, pixel, 0);
    vec3 light = mix(still.rgb / max(still.a, 1e-30), moving.rgb, min(moving.a, 1.0));
    result = vec4(min(light, BRIGHTEST), 1.0);
}

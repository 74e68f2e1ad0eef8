// What the light volumes have added up on this pixel.

layout(binding = 23) uniform sampler2D summed_diffuse;
layout(binding = 24) uniform sampler2D summed_specular;

// A sum may have overflowed.
vec3 read_sum(sampler2D sum) {
    return min(texelFetch(sum, ivec2(gl_FragCoord.xy), 0).rgb, BRIGHTEST);
}

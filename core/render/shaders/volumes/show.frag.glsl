// The summed light, as white plastic would show it.

#include "volumes/summed.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(min(read_sum(summed_diffuse) + 0.04 * read_sum(summed_specular), BRIGHTEST), 1.0);
}

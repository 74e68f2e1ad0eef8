// Darkens the background where a shadow falls on its floor.

#include "shadows/filter.glsl"

// Metres. As under a broad light, a shadow is darkest at the feet that cast it.
const float LONGEST = 3.0;
const vec3 UP = vec3(0.0, 1.0, 0.0);

in vec3 floor_position;

layout(location = 0) out vec4 result;

void main() {
    Receiver receiver = Receiver(floor_position, UP, UP, 0.0, 0.0, 1.0 / LONGEST);
    float shadow = 1.0 - filter_light(FIRST_SUN, receiver, 0.0);
    result = vec4(0.0, 0.0, 0.0, shadows.floor_shadow * shadow);
}

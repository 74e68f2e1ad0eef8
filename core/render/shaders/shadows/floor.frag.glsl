// Darkens the background where a shadow falls on its floor.

#include "shadows/sun_shadow.glsl"

// Metres. As under a broad light, a shadow is darkest at the feet that cast it.
const float LONGEST = 3.0;

layout(location = 0) out vec4 result;

void main() {
    Receiver receiver = find_receiver(0, 1.0);
    receiver.fade = 1.0 / LONGEST;
    result = vec4(0.0, 0.0, 0.0, shadows.floor_shadow * (1.0 - sun_visibility(0, receiver)));
}

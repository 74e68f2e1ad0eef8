// How much of each light reaches the point that is being shaded.

#include "shadows/sun_shadow.glsl"

// Casters less than `clearance` metres toward the sun are passed over.
float sun_reaching(int sun, float side, float clearance) {
#ifdef SUN_SHADOW
    Receiver receiver = find_receiver(sun, side);
    receiver.position.z -= clearance;
    return sun_visibility(sun, receiver);
#else
    return 1.0;
#endif
}

float ambient_reaching() {
    return 1.0;
}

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

struct Shadowing {
    vec4 mask;
};

// It takes derivatives, so it is called outside any loop or branch.
Shadowing find_shadowing() {
    return Shadowing(vec4(1.0));
}

// `shadow` is the light's number in ScrimShadows.of_light.
float lamp_reaching(Shadowing shadowing, int shadow, float clearance) {
    return shadowing.mask.g;
}

float ambient_reaching() {
    return 1.0;
}

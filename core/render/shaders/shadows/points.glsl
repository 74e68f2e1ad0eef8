// Quick, hard shadows. Casters within `metres` are passed over.

#include "shadows/filter.glsl"

float tap_light(int light, Receiver receiver, float metres) {
    Choice choice = begin_choice(light, receiver.position);
    choose_next(choice, receiver.position);
    Landing landing =
        land_on(light_maps[choice.map], receiver, toward_shadowed_light(light, receiver.position),
                shadows.each[light].place.w, metres);
    return choice.share > 0.0 ? tap_map(landing, vec2(0.0), 0.0, 0.0) : 1.0;
}

// On a point that has no surface.
float light_past(int light, vec3 position, float metres) {
    return tap_light(light, Receiver(position, vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0), metres);
}

float sun_past(vec3 position, float metres) {
#ifdef SUN_SHADOW
    return light_past(FIRST_SUN, position, metres);
#else
    return 1.0;
#endif
}

// `shadow` is the light's number in ScrimShadows.of_light.
float lamp_past(int shadow, vec3 position, float metres) {
#ifdef LAMP_SHADOWS
    return shadow > 0 ? light_past(shadow, position, metres) : 1.0;
#else
    return 1.0;
#endif
}

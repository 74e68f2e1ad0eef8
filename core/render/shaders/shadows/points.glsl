// Quick, hard shadows on a point that has no surface. Casters within `metres` are passed over.

#include "shadows/filter.glsl"

float light_past(int light, vec3 position, float metres) {
    Choice choice = begin_choice(light, position);
    choose_next(choice, position);
    Receiver receiver = Receiver(position, vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0);
    Landing landing =
        land_on(light_maps[choice.map], receiver, toward_shadowed_light(light, position),
                shadows.each[light].place.w, metres);
    return choice.share > 0.0 ? tap_map(landing, vec2(0.0), 0.0, 0.0) : 1.0;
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

// Blood under the skin. It absorbs green and blue, beneath whatever pigment the skin has, so it
// multiplies the colour: freckles, stubble and paint all show through it.

#include "skin/noise.glsl"

// What a full blush lets through.
#ifdef TOON
const vec3 BLOOD = vec3(1.0, 0.42, 0.48);
#else
const vec3 BLOOD = vec3(0.95, 0.56, 0.6);
#endif

// Dark skin has little green to lose, so there a blush would be a mere shadow. It gains the red
// that keeps its warmth, and so does skin that is painted green or blue.
vec3 flush(vec3 color, float amount) {
    color.r = mix(color.r, max(color.r, min(1.2 * max(color.g, color.b), 1.0)), amount);
    float darkness = 1.0 - smoothstep(0.03, 0.35, color.r);
    return color * pow(BLOOD * vec3(1.0 + 0.24 * darkness * darkness, 1.0, 1.0), vec3(amount));
}

void add_blush(inout Surface surface, vec3 masks) {
    // A nose as red as the cheeks would belong to a clown.
    vec3 pale = 1.0 - masks * skin.blush * vec3(1.0, 1.0, 0.6);
    float amount = 1.0 - pale.r * pale.g * pale.b;
#ifdef TOON
    // With no shading to hide it, the wide part of the flush would look like sunburn.
    amount *= 0.4 + 0.6 * amount;
    surface.shade = flush(surface.shade, amount);
#else
    vec3 blotches = mottle(330.0 * chart_position.xyz);
    amount *= 1.0 + 0.09 * (blotches.x + blotches.y + blotches.z) * (1.2 - amount);
#endif
    surface.color = flush(surface.color, amount);
}

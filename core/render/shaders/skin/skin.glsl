// The numbers of a draw's blush and sweat. Places are in face space: see scrim/model/face.h.

#if defined(BLUSH) || defined(SWEAT)
#define MARKED

layout(std140, binding = 16) uniform SkinBlock {
    vec3 blush; // After each part's curve.
    float sweat;
    vec3 tone;
    float seconds;
    vec3 eye;
    float side;
    vec3 cheek;
    float metres; // In a unit of face space.
    vec3 ear;
    float mask_uv_set;
    vec3 nose, mouth, chin;
    vec4 mask_axes;
    vec2 mask_origin;
} skin;
#endif

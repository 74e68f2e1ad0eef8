// The flat mirrors of a picture, as passes/mirror.c describes them.

struct Mirror {
    vec4 plane;      // Gives metres in front of it.
    mat3x4 to_image; // Gives x, y and w of its own view.
    float first_layer, last_layer; // The next one says how far each ray goes on.
    float smoothest, layers_in_roughness; // Which layer is blurred by which roughness.
};

layout(std140, binding = 33) uniform MirrorBlock {
    vec3 eye; // From which the image that is being drawn is seen.
    int count;
    Mirror each[3];
} mirrors;

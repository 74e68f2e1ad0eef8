// What every shader knows. slots.h shares out the slots of blocks and textures.
// Positions are along the world's axes, and are measured from the camera.
// On llvmpipe, a fragment shader fetches each number of a block once for every pixel, which costs
// more than the lighting does. So vertex shaders do what they can with them.

const float PI = 3.14159265;
// Just under the largest half float.
const float BRIGHTEST = 65000.0;

// One way of looking at the scene: a sub-sample of the camera, or a shadow cascade.
layout(std140, binding = 0) uniform ViewBlock {
    mat4 to_clip; // Multiplies from the right.
    vec3 ray_right;
    float solid_alpha; // From where a blended surface counts as solid, in a depth pass.
    vec3 ray_up;
    vec3 ray_forward;
    vec2 nearness;   // One over the metres in front of the camera is x + y * depth.
    vec2 pixel_size; // In a picture that runs from -1 to 1.
    ivec2 last_pixel;
} view;

float largest(vec3 value) {
    return max(value.x, max(value.y, value.z));
}

// Zero for a zero vector, where normalize gives NaN.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

// The light volumes of one draw, as passes/volumes.c describes them.

// X and y run from -1 to 1 over the picture, and z is metres in front of the camera.
struct Volume {
    vec3 low;
    int first; // Of its members.
    vec3 high;
    int end;
};

layout(std140, binding = 2) uniform VolumeBlock {
    Volume volumes[256];
    // A lamp's place in the list, times 16, plus a bit for each kind of surface that it lights.
    ivec4 members[64];
};

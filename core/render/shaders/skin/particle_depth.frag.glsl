// Gives the core of a particle a depth, so that the lens blurs it by its own distance.

#include "skin/speck.glsl"

void main() {
    if (speck_cover() < 0.5 || speck_along.w < 0.1) {
        discard;
    }
}

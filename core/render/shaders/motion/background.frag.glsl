#include "motion/motion.glsl"

void main() {
    motion = vec4(pixels_moved(), BRIGHTEST, BRIGHTEST);
}

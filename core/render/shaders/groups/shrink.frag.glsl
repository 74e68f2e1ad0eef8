// One level of a pyramid of depths: the greatest of the texels that each of its own covers.

layout(binding = 0) uniform sampler2D depths;

#ifdef FIRST_LEVEL
const int SIDE = 4;
#else
const int SIDE = 2;
#endif

layout(location = 0) out float greatest;

void main() {
    ivec2 first = SIDE * ivec2(gl_FragCoord.xy), last = textureSize(depths, 0) - 1;
    greatest = 0.0;
    for (int index = 0; index < SIDE * SIDE; index++) {
        ivec2 texel = min(first + ivec2(index % SIDE, index / SIDE), last);
        greatest = max(greatest, texelFetch(depths, texel, 0).r);
    }
}

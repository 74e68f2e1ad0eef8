// A layer's pixels are 0xAARRGGBB, and so lie in memory with blue first.

layout(binding = 0) uniform sampler2D pixels;

in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = texture(pixels, uv).bgra;
}

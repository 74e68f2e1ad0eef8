// Slides a cached map to where its cascade is now, and gives its depths that cascade's range.

layout(std140, binding = 2) uniform ScrollBlock {
    ivec2 shift; // Where its first texel goes.
    float depth_scale, depth_offset;
} scroll;

layout(binding = 0) uniform sampler2D cached;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) - scroll.shift;
    ivec2 held = clamp(texel, ivec2(0), textureSize(cached, 0) - 1);
    float depth = texelFetch(cached, held, 0).r;
    bool is_empty = texel != held || depth == 1.0;
    gl_FragDepth = is_empty ? 1.0 : clamp(depth * scroll.depth_scale + scroll.depth_offset, 0.0, 1.0);
}

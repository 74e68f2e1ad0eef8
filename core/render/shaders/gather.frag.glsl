// Adds one sub-sample's share to the picture.

layout(location = 0) out vec4 result;

void main() {
    result = weigh_samples(ivec2(gl_FragCoord.xy)) * scene.sub_sample_share;
}

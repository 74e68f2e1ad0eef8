// What can reach each tile of a level, so that the others read no more than they must: the widest
// far disc, the widest near disc, and whether anything shows behind the near band and the far.

#include "post/defocus/patch.glsl"

layout(location = 0) out vec4 result;

void main() {
    ivec2 corner = TILE * ivec2(gl_FragCoord.xy);
    ivec2 low = max(corner - lens.reach, 0);
    ivec2 high = min(corner + TILE + lens.reach, textureSize(sorted, 0).xy);
    vec4 most = vec4(0.0);
    for (int y = low.y; y < high.y; y++) {
        for (int x = low.x; x < high.x; x++) {
            Patch far = patch_at(ivec2(x, y), FAR_OWN), near = patch_at(ivec2(x, y), NEAR_OWN);
            most = max(most, vec4(far.cover > 0.0 ? radius_of(far) : 0.0,
                                  near.cover > 0.0 ? radius_of(near) : 0.0,
                                  patch_at(ivec2(x, y), REVEALED).cover,
                                  patch_at(ivec2(x, y), FAR_WIDER).cover));
        }
    }
    result = most;
}

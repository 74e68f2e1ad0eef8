// A guess at what lies behind near things, which shows through their blurred edges: the nearest
// that is known, or else a coarser level's guess. Alpha is how much of it is behind the focus.

#include "post/defocus/patch.glsl"

layout(location = 0) out vec4 result;

// A guess stands on its own once this share of the texels around it are known.
const float ENOUGH = 0.1;

void main() {
    ivec2 centre = ivec2(gl_FragCoord.xy), last = textureSize(sorted, 0).xy - 1;
    Patch sum = patch_at(centre, REVEALED);
    float known = sum.cover;
    if (known < 0.99 && texelFetch(tiles, centre / TILE, 0).z > 0.0) {
        int reach = lens.reach;
        float weights = 1.0, rim = float((reach + 1) * (reach + 1));
        for (int y = -reach; y <= reach; y++) {
            for (int x = -reach; x <= reach; x++) {
                float weight = max(1.0 - float(x * x + y * y) / rim, 0.0);
                ivec2 texel = clamp(centre + ivec2(x, y), ivec2(0), last);
                sum = add_patch(sum, patch_at(texel, REVEALED), weight * weight);
                weights += weight * weight;
            }
        }
        known = sum.cover / weights;
    }
    result = vec4(sum.light, sum.extra) / max(sum.cover, 1e-4);
    if (lens.coarser_share > 0.0) {
        result = mix(coarser_at(FILL), result, min(known / ENOUGH, 1.0));
    }
}

#include <scrim/frame/post.h>

// Bars that have come to rest end on a whole pixel, so that their edge is sharp.
static float bar(const ScrimPost *post, int side, float open) {
    return post->letterbox * roundf(scrim_max((float)side - open, 0) / 2);
}

ScrimVec2 scrim_post_bars(const ScrimPost *post, int width, int height) {
    float aspect = post->letterbox_aspect;
    if (aspect <= 0) {
        return (ScrimVec2){0};
    }
    return (ScrimVec2){bar(post, width, (float)height * aspect),
                       bar(post, height, (float)width / aspect)};
}

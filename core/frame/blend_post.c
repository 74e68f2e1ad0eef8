#include "blend.h"

void scrim_blend_post(ScrimPost *post, const ScrimPost *next, float share) {
    post->exposure = scrim_lerp(post->exposure, next->exposure, share);
    post->fade = scrim_lerp(post->fade, next->fade, share);
    post->fade_color = scrim_vec3_lerp(post->fade_color, next->fade_color, share);
}

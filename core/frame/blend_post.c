#include "blend.h"

static void blend_grade(ScrimGrade *grade, const ScrimGrade *next, float share) {
    grade->temperature = scrim_lerp(grade->temperature, next->temperature, share);
    grade->tint = scrim_lerp(grade->tint, next->tint, share);
    grade->contrast = scrim_lerp(grade->contrast, next->contrast, share);
    grade->saturation = scrim_lerp(grade->saturation, next->saturation, share);
    grade->lift = scrim_vec3_lerp(grade->lift, next->lift, share);
    grade->gamma = scrim_vec3_lerp(grade->gamma, next->gamma, share);
    grade->gain = scrim_vec3_lerp(grade->gain, next->gain, share);
}

/// With no room left, it takes over the share of the faintest.
static void add_table(ScrimTableShare *tables, const ScrimColorTable *table, float share) {
    ScrimTableShare *place = tables;
    for (ScrimTableShare *held = tables; held < tables + SCRIM_POST_MAX_TABLES; held++) {
        if (held->table == table || (place->table != table && held->share < place->share)) {
            place = held;
        }
    }
    *place = (ScrimTableShare){table, place->share + share};
}

static void blend_tables(ScrimTableShare *tables, const ScrimTableShare *next, float share) {
    for (int index = 0; index < SCRIM_POST_MAX_TABLES; index++) {
        tables[index].share *= 1 - share;
        tables[index].table = tables[index].share > 0 ? tables[index].table : NULL;
    }
    for (int index = 0; index < SCRIM_POST_MAX_TABLES; index++) {
        if (next[index].share * share > 0) {
            add_table(tables, next[index].table, next[index].share * share);
        }
    }
}

void scrim_blend_post(ScrimPost *post, const ScrimPost *next, float share) {
    post->occlusion = scrim_lerp(post->occlusion, next->occlusion, share);
    post->occlusion_radius = scrim_lerp(post->occlusion_radius, next->occlusion_radius, share);
    post->bloom = scrim_lerp(post->bloom, next->bloom, share);
    post->bloom_radius = scrim_lerp(post->bloom_radius, next->bloom_radius, share);
    post->exposure = scrim_lerp(post->exposure, next->exposure, share);
    post->vignette = scrim_lerp(post->vignette, next->vignette, share);
    blend_grade(&post->grade, &next->grade, share);
    blend_tables(post->tables, next->tables, share);
    post->fade = scrim_lerp(post->fade, next->fade, share);
    post->fade_color = scrim_vec3_lerp(post->fade_color, next->fade_color, share);
    post->letterbox = scrim_lerp(post->letterbox, next->letterbox, share);
    post->letterbox_aspect = scrim_lerp(post->letterbox_aspect, next->letterbox_aspect, share);
}

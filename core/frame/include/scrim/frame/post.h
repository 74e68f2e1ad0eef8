/// What is done to a frame's light to make a picture of it.
#ifndef SCRIM_FRAME_POST_H
#define SCRIM_FRAME_POST_H

#include <scrim/frame/color_table.h>
#include <scrim/model.h>

enum { SCRIM_POST_MAX_TABLES = 4 };

typedef enum ScrimToneMap {
    SCRIM_TONE_MAP_FILM,
    SCRIM_TONE_MAP_NEUTRAL,
    SCRIM_TONE_MAP_NONE,
} ScrimToneMap;

/// Each member is how far that control is from leaving the picture as it is.
typedef struct ScrimGrade {
    float temperature, tint, contrast, saturation; ///< Of the light.
    ScrimVec3 lift, gamma, gain;                   ///< Of the picture in sRGB.
} ScrimGrade;

typedef struct ScrimTableShare {
    const ScrimColorTable *table; ///< Borrowed from its owner. NULL if the share is 0.
    float share;
} ScrimTableShare;

/// A zeroed one has no effects.
typedef struct ScrimPost {
    float occlusion;        ///< The power to which the share of open sky is raised.
    float occlusion_radius; ///< Metres.
    float bloom;            ///< The share of all light that is scattered.
    float bloom_radius;     ///< Of the picture's longer side.
    float exposure;         ///< Stops.
    float vignette;         ///< The share of their light that the corners lose.
    ScrimToneMap tone_map;
    ScrimGrade grade;
    ScrimTableShare tables[SCRIM_POST_MAX_TABLES]; ///< The rest of the picture goes through none.
    /// How far the final picture has gone to `fade_color`, which is linear but is not tone-mapped.
    float fade;
    ScrimVec3 fade_color;
    float letterbox;        ///< How far the bars have slid in.
    float letterbox_aspect; ///< The width over the height of what they then leave.
} ScrimPost;

/// How thick the letterbox's bars are, in pixels: x at each side, and y at the top and the bottom.
ScrimVec2 scrim_post_bars(const ScrimPost *post, int width, int height);

#endif

#include "morphs.h"

#include <scrim/cast/figure.h>

/// The squint of a lower lid's own morph.
#define LOWER_LID_STEP (-0.25f)

/// The blink and the squint for each unit of the sine by which an eye looks down, or up. The upper
/// lid keeps to the top of the iris, and the lower one goes about a third as far.
static const ScrimVec2 LOOKING_DOWN = {1.15f, -0.5f}, LOOKING_UP = {-0.55f, 0.45f};
/// The upper lid would run into its crease if it opened more, and the lashes meet past this.
static const float WIDEST = -0.22f, LOWEST = 0.8f;

const Expression SCRIM_FIGURE_MORPHS[MORPH_COUNT] = {
    [MORPH_BLINK] = {.blink = 1},
    [MORPH_BLINK_LEFT] = {.blink = 1, .only_side = 1},
    [MORPH_BLINK_RIGHT] = {.blink = 1, .only_side = -1},
    [MORPH_HAPPY] = {.squint = 0.19f,
                     .inner_brow = 0.002f,
                     .outer_brow = 0.002f,
                     .smile = 0.0068f,
                     .spread = 0.0052f,
                     .bare = 0.0014f,
                     .jaw = 0.0034f},
    [MORPH_SAD] = {.blink = 0.24f,
                   .squint = 0.05f,
                   .inner_brow = 0.006f,
                   .outer_brow = -0.003f,
                   .frown = 0.0015f,
                   .smile = -0.0058f,
                   .spread = -0.001f,
                   .pout = 0.001f},
    [MORPH_ANGRY] = {.blink = 0.18f,
                     .squint = 0.16f,
                     .inner_brow = -0.0065f,
                     .outer_brow = 0.002f,
                     .frown = 0.003f,
                     .smile = -0.0042f,
                     .spread = -0.0015f},
    [MORPH_SURPRISED] = {.blink = -0.17f,
                         .inner_brow = 0.007f,
                         .outer_brow = 0.0055f,
                         .smile = -0.001f,
                         .spread = -0.004f,
                         .bare = 0.001f,
                         .jaw = 0.011f},
    [MORPH_AA] = {.spread = -0.001f, .bare = 0.0018f, .jaw = 0.014f},
    [MORPH_IH] = {.smile = 0.001f, .spread = 0.002f, .bare = 0.0018f, .jaw = 0.004f},
    [MORPH_OU] = {.spread = -0.009f, .pout = 0.006f, .bare = 0.0008f, .jaw = 0.004f},
    [MORPH_EE] = {.smile = 0.0015f, .spread = 0.0045f, .bare = 0.002f, .jaw = 0.0065f},
    [MORPH_OH] = {.spread = -0.007f, .pout = 0.004f, .bare = 0.002f, .jaw = 0.0105f},
    [MORPH_UPPER_LID] = {.blink = 1, .squint = LID_MEETING - 1, .only_side = 1},
    [MORPH_UPPER_LID + 1] = {.blink = 1, .squint = LID_MEETING - 1, .only_side = -1},
    [MORPH_LOWER_LID] = {.squint = LOWER_LID_STEP, .only_side = 1},
    [MORPH_LOWER_LID + 1] = {.squint = LOWER_LID_STEP, .only_side = -1},
};

const char *const SCRIM_FIGURE_MORPH_NAMES[MORPH_COUNT] = {
    "blink", "blink_left", "blink_right", "happy", "sad", "angry", "surprised", "aa",
    "ih",    "ou",         "ee",          "oh",    "",    "",      "",          ""};

/// Mood and gaze set how open the eye is, and a blink shuts it from there, whatever that was.
static void move_lids(float *weights, ScrimSide side, float down) {
    ScrimVec2 mood = {0};
    for (int morph = MORPH_HAPPY; morph < MORPH_UPPER_LID; morph++) {
        mood.x += weights[morph] * SCRIM_FIGURE_MORPHS[morph].blink;
        mood.y += weights[morph] * SCRIM_FIGURE_MORPHS[morph].squint;
    }
    float blink = weights[MORPH_BLINK] + weights[MORPH_BLINK_LEFT + side];
    float shut = scrim_clamp(blink, 0, 1);
    ScrimVec2 gaze = down > 0 ? LOOKING_DOWN : LOOKING_UP;
    float upper = scrim_clamp(mood.x + gaze.x * fabsf(down) * (1 - mood.x), WIDEST, LOWEST);
    float lower = (1 - LID_MEETING) * mood.x + mood.y,
          had_lower = lower + (1 - LID_MEETING) * blink;
    lower = scrim_lerp(lower + gaze.y * fabsf(down), 1 - LID_MEETING, shut);
    weights[MORPH_UPPER_LID + side] = scrim_lerp(upper, 1, shut) - (mood.x + blink);
    weights[MORPH_LOWER_LID + side] = (lower - had_lower) / LOWER_LID_STEP;
}

void scrim_figure_move_lids(ScrimPose *pose, const ScrimHumanoid *humanoid) {
    for (ScrimSide side = 0; pose->model->weight_names == SCRIM_FIGURE_MORPH_NAMES && side < 2;
         side++) {
        int eye = humanoid->nodes[scrim_bone_on_side(SCRIM_BONE_EYE, side)];
        ScrimQuat turn = eye < 0 ? SCRIM_QUAT_IDENTITY : pose->locals[eye].rotation;
        // No eye rolls further than 30 degrees.
        move_lids(pose->weights, side,
                  scrim_clamp(-scrim_quat_rotate(turn, scrim_vec3(0, 0, 1)).y, -0.5f, 0.5f));
    }
}

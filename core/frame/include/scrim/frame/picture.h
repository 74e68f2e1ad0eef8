/// A rendered picture.
#ifndef SCRIM_FRAME_PICTURE_H
#define SCRIM_FRAME_PICTURE_H

#include <scrim/base.h>

enum { SCRIM_PICTURE_MAX_SIDE = 8192 };

/// A zeroed picture is empty.
typedef struct ScrimPicture {
    int width, height;
    ScrimVec4 *pixels; ///< Red, green, blue and alpha, from the top row.
    bool is_linear;    ///< It holds amounts of light, and not sRGB values from 0 to 1.
} ScrimPicture;

/// Gives it this size. The pixels are kept if it had that size, and are zero otherwise.
bool scrim_picture_resize(ScrimPicture *picture, int width, int height, ScrimError *error);
void scrim_picture_free(ScrimPicture *picture);

ScrimVec4 scrim_picture_mean(const ScrimPicture *picture);

/// The mean and the largest absolute difference over red, green and blue. Sizes must agree.
bool scrim_picture_difference(const ScrimPicture *a, const ScrimPicture *b, double *mean,
                              double *largest, ScrimError *error);

/// Writes three bytes of sRGB for each pixel.
void scrim_picture_to_rgb(const ScrimPicture *picture, uint8_t *bytes);

/// Writes a .png file atomically.
bool scrim_picture_save(const ScrimPicture *picture, const char *path, ScrimError *error);

#endif

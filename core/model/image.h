/// Decoding PNG, JPEG and WebP. Each error's message says what is wrong, but not in which file.
#ifndef SCRIM_MODEL_IMAGE_H
#define SCRIM_MODEL_IMAGE_H

#include <scrim/model.h>

/// Finds its width and height, and refuses one that is past the limit.
bool image_measure(ScrimBytes file, ScrimImage *image, ScrimError *error);

/// Completes a measured image, in `pixels`, which has four bytes for each.
bool image_decode(ScrimBytes file, ScrimImage *image, uint8_t *pixels, ScrimError *error);

/// The light of a value in sRGB, by IEC 61966-2-1.
double image_decode_srgb(double stored);

#endif

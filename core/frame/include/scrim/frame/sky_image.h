/// Work on a panorama before it is blurred.
#ifndef SCRIM_FRAME_SKY_IMAGE_H
#define SCRIM_FRAME_SKY_IMAGE_H

#include <scrim/model.h>

/// Laid out as a ScrimPanorama, in the form that a texture takes.
typedef struct ScrimSkyImage {
    int width, height;
    ScrimVec4 *pixels;
} ScrimSkyImage;

typedef struct ScrimSkySun {
    ScrimVec3 direction; ///< The way that it shines.
    ScrimVec3 radiance;  ///< As of a ScrimLight. Zero if there is no sun.
} ScrimSkySun;

/// Fills each pixel with the mean of the panorama over it.
void scrim_sky_image_resample(ScrimSkyImage image, const ScrimPanorama *panorama);

/// Toward the middle of a pixel.
ScrimVec3 scrim_sky_image_direction(ScrimSkyImage image, int x, int y);
/// Of each pixel of a row, in steradians.
float scrim_sky_image_area(ScrimSkyImage image, int y);

/// If one small spot gives much of the light, takes that light out of the image and returns it.
/// As a sun it can cast a shadow, which light from an image cannot.
ScrimSkySun scrim_sky_image_take_sun(ScrimSkyImage image);

static inline ScrimVec3 scrim_sky_image_light(ScrimSkyImage image, int x, int y) {
    ScrimVec4 pixel = image.pixels[(size_t)y * image.width + x];
    return scrim_vec3(pixel.x, pixel.y, pixel.z);
}

#endif

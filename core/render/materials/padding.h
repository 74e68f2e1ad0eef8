/// A cut-out picture's clear texels are often black, and would darken its edges and its mipmaps.
#ifndef SCRIM_RENDER_MATERIALS_PADDING_H
#define SCRIM_RENDER_MATERIALS_PADDING_H

#include <scrim/model/material.h>

/// A copy of its pixels, in which each clear one has the colour of those that show near it. It is
/// from scrim_allocate, or NULL if memory runs out.
uint8_t *scrim_image_padded(const ScrimImage *image);

#endif

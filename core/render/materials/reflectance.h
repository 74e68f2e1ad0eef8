/// How much of an even light the shading model's lobes reflect.
#ifndef SCRIM_RENDER_REFLECTANCE_H
#define SCRIM_RENDER_REFLECTANCE_H

#include <scrim/base.h>

enum { SCRIM_REFLECTANCE_SIDE = 32 };

/// Fills a square table. Along a row, the square root of the cosine between the normal and the eye
/// runs from 0 to 1; from row to row, roughness does. One bounce off GGX facets reflects x times
/// the head-on colour plus y times the grazing one, and sheen reflects z.
void scrim_reflectance_tabulate(ScrimVec4 *table);

#endif

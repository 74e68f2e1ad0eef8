/// The body below the head, dressed.
#ifndef SCRIM_CAST_FIGURE_OUTFIT_H
#define SCRIM_CAST_FIGURE_OUTFIT_H

#include "anatomy.h"
#include "shell.h"

typedef enum Stuff { STUFF_SKIN, STUFF_CLOTH, STUFF_LEATHER, STUFF_METAL, STUFF_COUNT } Stuff;

/// Fills a zeroed shell with the left half of all that is made of each stuff.
void scrim_outfit_tailor(const Anatomy *anatomy, const ScrimFigureDef *def,
                         Shell shells[STUFF_COUNT]);

#endif

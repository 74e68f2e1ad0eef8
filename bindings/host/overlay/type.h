/// Setting text, with Pango.
#ifndef SCRIM_HOST_TYPE_H
#define SCRIM_HOST_TYPE_H

#include <scrim/base.h>

#include <pango/pangocairo.h>

typedef struct Typesetter {
    PangoContext *context;
    ScrimReporter warnings;
    SCRIM_ARRAY(GUnicodeScript) lacking; ///< The scripts that have been warned of.
} Typesetter;

typedef struct TypeStyle {
    double size, width; ///< Pixels: of the type, and the most that a line may take.
    bool is_bold;
} TypeStyle;

/// Centred lines. Lengths are pixels. A zeroed one is empty.
typedef struct Block {
    PangoLayout *layout;
    double size, width, height;
} Block;

void scrim_typesetter_open(Typesetter *typesetter, ScrimReporter warnings);
void scrim_typesetter_close(Typesetter *typesetter);

/// Shapes plain text, and wraps it into as few lines as it can, of lengths as even as they can be.
/// A warning of a missing font starts with `source`.
Block scrim_block_set(Typesetter *typesetter, const char *text, TypeStyle style,
                      ScrimSource source);
void scrim_block_free(Block *block);

/// Draws it in the current colour. An outline keeps it legible on any picture.
void scrim_block_draw(const Block *block, cairo_t *cairo, double centre, double top,
                      bool is_outlined);

#endif

/// Reading UTF-8, as RFC 3629 defines it.
#ifndef SCRIM_BASE_UTF8_H
#define SCRIM_BASE_UTF8_H

#include <stdint.h>

/// The length in bytes of the character that starts here, or 0 if none does. The zero that ends
/// the text counts as one.
int scrim_utf8_read(const char *text, uint32_t *code);

#endif

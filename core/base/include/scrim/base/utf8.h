/// Reading UTF-8, with the C library's iconv.
#ifndef SCRIM_BASE_UTF8_H
#define SCRIM_BASE_UTF8_H

#include <stddef.h>

/// The first byte that is not UTF-8, or NULL. With no memory for a converter, that is the first.
const char *scrim_utf8_fault(const char *text, size_t size);

/// Decodes up to the end of the text, its first fault or the end of the room. Gives the count.
int scrim_utf8_decode(const char *text, wchar_t *codes, int room);

#endif

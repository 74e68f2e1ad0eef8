#include <scrim/base/utf8.h>

#include <iconv.h>
#include <string.h>

/// Moves the text on past the characters that it gives.
static int convert(const char **text, size_t *size, wchar_t *codes, int room) {
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    if (converter == (iconv_t)-1) {
        return 0;
    }
    char *output = (char *)codes;
    size_t left = (size_t)room * sizeof *codes;
    iconv(converter, (char **)text, size, &output, &left);
    iconv_close(converter);
    return room - (int)(left / sizeof *codes);
}

const char *scrim_utf8_fault(const char *text, size_t size) {
    enum { ROOM = 4096 };
    wchar_t discarded[ROOM];
    while (convert(&text, &size, discarded, ROOM) == ROOM) {
    }
    return size > 0 ? text : NULL;
}

int scrim_utf8_decode(const char *text, wchar_t *codes, int room) {
    size_t size = strlen(text);
    return convert(&text, &size, codes, room);
}

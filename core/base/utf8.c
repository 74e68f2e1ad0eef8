#include <scrim/base/utf8.h>

#include <iconv.h>
#include <stdbool.h>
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

int scrim_utf8_read(const char *text, uint32_t *code) {
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) {
        return bytes[0] < 0x80;
    }
    int length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    *code &= 0x7f >> length;
    for (int index = 1; index < length; index++) {
        if ((bytes[index] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[index] & 0x3f);
    }
    bool is_sound = length == 4   ? *code >= 0x10000 && *code <= 0x10ffff
                    : length == 3 ? *code >= 0x800 && (*code < 0xd800 || *code >= 0xe000)
                                  : true;
    return is_sound ? length : 0;
}

#include <scrim/base/utf8.h>

#include <stdbool.h>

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

// From an error's message to the place that it names, and the line that stands there.
#include <scrim/host/reload.h>

#include <ctype.h>
#include <scrim/base/utf8.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 << 20, MOST_DIGITS = 9 };

/// Takes the "file:line: " that the message starts with. A path may itself hold a colon, and a
/// message may only look like a place, so the file must exist.
static const char *take_place(const char *message, ScrimFault *fault) {
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        size_t length = (size_t)(colon - message);
        if (length >= sizeof fault->file) {
            break;
        }
        memcpy(fault->file, message, length);
        fault->file[length] = '\0';
        if (digits > 0 && digits <= MOST_DIGITS && strncmp(colon + 1 + digits, ": ", 2) == 0 &&
            access(fault->file, F_OK) == 0) {
            fault->line = (int)strtol(colon + 1, NULL, 10);
            return colon + digits + 3;
        }
    }
    fault->file[0] = '\0';
    return message;
}

/// Lines end as Lua's do: with LF, CRLF or CR. A fault at the end of the file, such as a missing
/// `end`, has no line of its own, and moves to the last that holds anything.
static const char *find_line(const char *text, int *line) {
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (int number = 1; number < *line; number++) {
        const char *next = text + strcspn(text, "\r\n");
        if (!next[strspn(next, " \t\r\n")]) {
            *line = number;
            break;
        }
        text = next + (next[0] == '\r' && next[1] == '\n' ? 2 : 1);
    }
    return text + strspn(text, " \t");
}

/// It ends before the first byte that is not UTF-8, as half of a character that was cut is not.
static void take_source(const char *line, ScrimFault *fault) {
    size_t length = strcspn(line, "\r\n");
    length = length < sizeof fault->source ? length : sizeof fault->source - 1;
    const char *stray = scrim_utf8_fault(line, length);
    length = stray ? (size_t)(stray - line) : length;
    for (size_t index = 0; index < length; index++) {
        unsigned char byte = (unsigned char)line[index];
        fault->source[index] = (char)(byte < 0x80 && iscntrl(byte) ? ' ' : byte);
    }
}

void scrim_fault_from_error(const ScrimError *error, ScrimFault *fault) {
    *fault = (ScrimFault){0};
    snprintf(fault->cause, sizeof fault->cause, "%s", take_place(error->message, fault));
    ScrimArena scratch = {0};
    ScrimBytes contents;
    ScrimError ignored;
    if (fault->line > 0 &&
        scrim_file_read(fault->file, LARGEST_FILE, &scratch, &contents, &ignored)) {
        take_source(find_line((const char *)contents.data, &fault->line), fault);
    }
    scrim_arena_free(&scratch);
}

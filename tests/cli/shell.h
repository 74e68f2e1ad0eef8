/// Drives the built scrim as a user does: by lines typed at a shell, in a scratch folder.
#ifndef SCRIM_TEST_SHELL_H
#define SCRIM_TEST_SHELL_H

#include "support.h"

/// Its text lasts until exit.
typedef struct Outcome {
    int status; ///< 128 and the signal's number, if one ended it.
    const char *output, *errors;
    size_t output_size;
} Outcome;

Outcome shell(const char *format, ...) SCRIM_PRINTF(1);

/// Runs a line that must end with this status, and shows what it said if it does not.
#define expect(status, ...) check_status(shell(__VA_ARGS__), status, __FILE__, __LINE__)
Outcome check_status(Outcome outcome, int status, const char *file, int line);

/// Writes a file in the scratch folder.
void write_text(const char *name, const char *text);

/// Put before a command, it stands for a machine whose graphics libraries cannot be loaded.
#define WITHOUT_GL                                                                                 \
    "mkdir -p no-gl && for name in EGL.so EGL.so.1 GL.so.1 GLESv2.so.2 OpenGL.so.0; "              \
    "do : > no-gl/lib$name; done && LD_LIBRARY_PATH=no-gl "

#endif

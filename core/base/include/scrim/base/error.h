/// A function that can fail takes a ScrimError last, and returns false or NULL after filling it.
#ifndef SCRIM_BASE_ERROR_H
#define SCRIM_BASE_ERROR_H

#include <stdbool.h>

#define SCRIM_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum ScrimErrorCode {
    SCRIM_ERROR_NONE,
    SCRIM_ERROR_MEMORY,      ///< An allocation failed.
    SCRIM_ERROR_FILE,        ///< A file cannot be read or written.
    SCRIM_ERROR_FORMAT,      ///< A file's contents break its format.
    SCRIM_ERROR_UNSUPPORTED, ///< The input is valid, but needs what Scrim or the machine lacks.
    SCRIM_ERROR_LIMIT,       ///< The input is past a stated limit.
    SCRIM_ERROR_VALUE,       ///< A value has the wrong type or is out of range.
    SCRIM_ERROR_NAME,        ///< A name is unknown, or already taken.
    SCRIM_ERROR_STATE,       ///< The call is not allowed at this moment.
    SCRIM_ERROR_SCRIPT,      ///< A script raised an error.
    SCRIM_ERROR_GRAPHICS,    ///< There is no usable graphics driver, or it refused a call.
    SCRIM_ERROR_GIVEN_UP,    ///< The caller no longer wanted the result.
} ScrimErrorCode;

typedef struct ScrimError {
    ScrimErrorCode code;
    char message[2048];
} ScrimError;

/// The place in an author's file that asked for something. `file` is NULL if there is none.
typedef struct ScrimSource {
    const char *file;
    int line;
} ScrimSource;

/// Where text for the user goes, since the core never prints. A zeroed one drops it.
typedef struct ScrimReporter {
    void (*report)(void *context, const char *message);
    void *context;
} ScrimReporter;

void scrim_error_set(ScrimError *error, ScrimErrorCode code, const char *format, ...)
    SCRIM_PRINTF(3);
/// Puts text before the message, as a caller does that knows the file or the field.
void scrim_error_prefix(ScrimError *error, const char *format, ...) SCRIM_PRINTF(2);
void scrim_error_append(ScrimError *error, const char *format, ...) SCRIM_PRINTF(2);
/// Puts "file:line: " before the message.
void scrim_error_locate(ScrimError *error, ScrimSource source);

/// Fills the error and is false, for `return SCRIM_FAIL(...)`. As a macro, analysers see that.
#define SCRIM_FAIL(error, code, ...) (scrim_error_set(error, code, __VA_ARGS__), false)
#define SCRIM_FAIL_MEMORY(error) SCRIM_FAIL(error, SCRIM_ERROR_MEMORY, "out of memory")

void scrim_report(ScrimReporter reporter, const char *format, ...) SCRIM_PRINTF(2);

#endif

#include <scrim/base/error.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void scrim_error_set(ScrimError *error, ScrimErrorCode code, const char *format, ...) {
    // Written aside first, since an argument may be the old message.
    ScrimError fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void scrim_error_prefix(ScrimError *error, const char *format, ...) {
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    scrim_error_set(error, error->code, "%s%s", prefix, error->message);
}

void scrim_error_append(ScrimError *error, const char *format, ...) {
    size_t length = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
    va_end(arguments);
}

void scrim_error_locate(ScrimError *error, ScrimSource source) {
    if (source.file) {
        scrim_error_prefix(error, "%s:%d: ", source.file, source.line);
    }
}

void scrim_report(ScrimReporter reporter, const char *format, ...) {
    if (!reporter.report) {
        return;
    }
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    reporter.report(reporter.context, message);
}

#include "suite.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/// The production Char of XML 1.0. No other character may appear, even as a number.
static bool is_allowed_in_xml(wchar_t letter) {
    return letter == '\t' || letter == '\n' || letter == '\r' ||
           (letter >= 0x20 && letter <= 0xd7ff) || (letter >= 0xe000 && letter <= 0xfffd) ||
           (letter >= 0x10000 && letter <= 0x10ffff);
}

/// A Lua string may hold any bytes. Those that XML cannot hold are spelt out, as \xff.
static void write_text(FILE *xml, const char *text) {
    for (size_t left = strlen(text), length; left > 0; text += length, left -= length) {
        wchar_t letter;
        length = mbrtowc(&letter, text, left, &(mbstate_t){0});
        if (length > left || !is_allowed_in_xml(letter)) {
            fprintf(xml, "\\x%02x", (unsigned char)*text);
            length = 1;
        } else if (wcschr(L"<>&\"\t\n\r", letter)) {
            fprintf(xml, "&#%d;", (int)letter);
        } else {
            fwrite(text, 1, length, xml);
        }
    }
}

static void write_attribute(FILE *xml, const char *name, const char *value) {
    fprintf(xml, " %s=\"", name);
    write_text(xml, value);
    fputc('"', xml);
}

int suite_count_failures(const Result *results, int count) {
    int failures = 0;
    for (int index = 0; index < count; index++) {
        failures += results[index].failure != NULL;
    }
    return failures;
}

static void write_totals(FILE *xml, const Result *results, int count) {
    double seconds = 0;
    for (int index = 0; index < count; index++) {
        seconds += results[index].seconds;
    }
    fprintf(xml, " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n", count,
            suite_count_failures(results, count), seconds);
}

static void write_case(FILE *xml, const Result *result) {
    fputs("    <testcase", xml);
    write_attribute(xml, "name", result->name);
    write_attribute(xml, "classname", result->file);
    write_attribute(xml, "file", result->source.file);
    fprintf(xml, " line=\"%d\" time=\"%.3f\"", result->source.line, result->seconds);
    if (!result->failure) {
        fputs("/>\n", xml);
        return;
    }
    fputs(">\n      <failure", xml);
    write_attribute(xml, "message", result->failure);
    fputc('>', xml);
    write_text(xml, result->failure);
    fputs("</failure>\n    </testcase>\n", xml);
}

static void write_document(FILE *xml, const Result *results, int count) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", xml);
    write_totals(xml, results, count);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && results[end].file == results[first].file) {
            end++;
        }
        fputs("  <testsuite", xml);
        write_attribute(xml, "name", results[first].file);
        write_totals(xml, results + first, end - first);
        for (int index = first; index < end; index++) {
            write_case(xml, &results[index]);
        }
        fputs("  </testsuite>\n", xml);
    }
    fputs("</testsuites>\n", xml);
}

bool suite_write_junit(const Suite *suite, const char *path, ScrimError *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *xml = open_memstream(&text, &size);
    if (!xml) {
        return SCRIM_FAIL_MEMORY(error);
    }
    setlocale(LC_CTYPE, "C.UTF-8");
    write_document(xml, suite->results.items, suite->results.count);
    setlocale(LC_CTYPE, "C");
    bool is_whole = !ferror(xml);
    bool written = fclose(xml) == 0 && is_whole ? scrim_file_write(path, text, size, error)
                                                : SCRIM_FAIL_MEMORY(error);
    free(text);
    return written;
}

// Radiance pictures. stb_image reads them too, but takes a file that is cut short for a whole one.
#include <scrim/model.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 30, MAX_WIDTH = 16384, MAX_HEIGHT = 8192, LONGEST_RUN = 127 };

typedef struct Cursor {
    uint8_t *next, *end;
} Cursor;

typedef struct Layout {
    long width, height;
    bool from_bottom, from_right;
} Layout;

static size_t bytes_left(const Cursor *cursor) {
    return (size_t)(cursor->end - cursor->next);
}

/// Ends the next line with a zero and gives it; NULL if there is no whole line.
static char *take_line(Cursor *cursor) {
    uint8_t *line = cursor->next, *end = memchr(line, '\n', bytes_left(cursor));
    if (!end) {
        return NULL;
    }
    *end = 0;
    cursor->next = end + 1;
    return (char *)line;
}

/// Reads "-Y 512" and the like, and gives the length, or 0.
static long take_axis(char **text, char axis, bool *decreasing) {
    char *start = *text + strspn(*text, " ");
    if ((start[0] != '-' && start[0] != '+') || start[1] != axis) {
        return 0;
    }
    *decreasing = start[0] == '-';
    return strtol(start + 2, text, 10);
}

static bool read_header(Cursor *cursor, Layout *layout, ScrimError *error) {
    char *line = take_line(cursor);
    if (!line || strncmp(line, "#?", 2) != 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT,
                          "it is not a Radiance .hdr picture, which starts with \"#?RADIANCE\"");
    }
    while ((line = take_line(cursor)) && line[0]) {
        if (strncmp(line, "FORMAT=", 7) == 0 && !strstr(line, "32-bit_rle_rgbe")) {
            return SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                              "it has %.40s; save it as RGB (32-bit_rle_rgbe)", line);
        }
    }
    if (!line || !(line = take_line(cursor))) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "it ends inside its header");
    }
    bool from_top = true;
    layout->height = take_axis(&line, 'Y', &from_top);
    layout->width = take_axis(&line, 'X', &layout->from_right);
    layout->from_bottom = !from_top;
    if (layout->width <= 0 || layout->height <= 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT,
                          "its header is not followed by a size such as \"-Y 512 +X 1024\"");
    }
    if (layout->width > MAX_WIDTH || layout->height > MAX_HEIGHT) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "it has %ld x %ld pixels; the limit is %d x %d",
                          layout->width, layout->height, MAX_WIDTH, MAX_HEIGHT);
    }
    // Known before any memory is taken, since no row packs better than into the longest runs.
    if (bytes_left(cursor) < (size_t)(layout->height * (layout->width / LONGEST_RUN) * 8)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "it is cut short: too small for %ld x %ld",
                          layout->width, layout->height);
    }
    return true;
}

/// Unpacks one of a row's four channels into every fourth byte of `values`.
static bool unpack_channel(Cursor *cursor, int width, uint8_t *values) {
    for (int column = 0; column < width;) {
        int code = bytes_left(cursor) > 0 ? *cursor->next++ : 0;
        bool is_run = code > 128;
        int length = is_run ? code - 128 : code;
        size_t stored = is_run ? 1 : (size_t)length;
        if (length == 0 || length > width - column || stored > bytes_left(cursor)) {
            return false;
        }
        for (int step = 0; step < length; step++) {
            values[4 * column++] = cursor->next[is_run ? 0 : step];
        }
        cursor->next += stored;
    }
    return true;
}

static bool read_row(Cursor *cursor, int width, uint8_t *row) {
    const uint8_t *start = cursor->next;
    if (width >= 8 && bytes_left(cursor) >= 4 && start[0] == 2 && start[1] == 2 && start[2] < 128) {
        cursor->next += 4;
        bool intact = start[2] * 256 + start[3] == width;
        for (int channel = 0; channel < 4; channel++) {
            intact = intact && unpack_channel(cursor, width, row + channel);
        }
        return intact;
    }
    size_t size = 4 * (size_t)width;
    if (bytes_left(cursor) < size) {
        return false;
    }
    memcpy(row, start, size);
    cursor->next += size;
    return true;
}

/// Three mantissas of eight bits share an exponent that is stored plus 128.
static ScrimVec3 decode_pixel(const uint8_t *bytes) {
    float factor = bytes[3] ? ldexpf(1, bytes[3] - 128 - 8) : 0;
    return scrim_vec3_scale(scrim_vec3(bytes[0], bytes[1], bytes[2]), factor);
}

static bool decode(Cursor cursor, ScrimArena *arena, ScrimArena *scratch,
                   const ScrimPanorama **result, ScrimError *error) {
    Layout layout = {0};
    if (!read_header(&cursor, &layout, error)) {
        return false;
    }
    int width = (int)layout.width, height = (int)layout.height;
    uint8_t *row = SCRIM_NEW(scratch, uint8_t, 4 * width);
    ScrimPanorama *panorama = SCRIM_NEW(arena, ScrimPanorama, 1);
    ScrimVec3 *pixels = SCRIM_NEW(arena, ScrimVec3, width * height);
    if (!row || !panorama || !pixels) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int y = 0; y < height; y++) {
        if (!read_row(&cursor, width, row)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "row %d of %d is damaged or cut short",
                              y + 1, height);
        }
        ScrimVec3 *line = &pixels[width * (layout.from_bottom ? height - 1 - y : y)];
        for (int x = 0; x < width; x++) {
            line[layout.from_right ? width - 1 - x : x] = decode_pixel(&row[4 * x]);
        }
    }
    *panorama = (ScrimPanorama){scrim_unique_id(), width, height, pixels};
    *result = panorama;
    return true;
}

const ScrimPanorama *scrim_panorama_load(const char *path, ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    ScrimBytes file;
    const ScrimPanorama *panorama = NULL;
    if (scrim_file_read(path, MAX_FILE_SIZE, &scratch, &file, error) &&
        !decode((Cursor){file.data, file.data + file.size}, arena, &scratch, &panorama, error)) {
        scrim_error_prefix(error, "%s: ", path);
    }
    scrim_arena_free(&scratch);
    return panorama;
}

#include "file/bytes.h"

#include <limits.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they are");

void scrim_write_items(ScrimWriter *writer, const void *items, size_t count, size_t item_size) {
    size_t size = count * item_size;
    if (writer->has_failed || size == 0) {
        return;
    }
    if (size > (size_t)(INT_MAX - writer->bytes.count) ||
        !SCRIM_RESERVE(writer->bytes, writer->bytes.count + (int)size)) {
        writer->has_failed = true;
        return;
    }
    memcpy(writer->bytes.items + writer->bytes.count, items, size);
    writer->bytes.count += (int)size;
}

void scrim_write_int(ScrimWriter *writer, int value) {
    int32_t stored = value;
    SCRIM_WRITE(writer, stored);
}

bool scrim_read_require(ScrimReader *reader, bool holds, const char *problem) {
    if (!holds && !reader->problem) {
        reader->problem = problem;
    }
    return !reader->problem;
}

void scrim_read_into(ScrimReader *reader, void *value, size_t size) {
    if (!scrim_read_require(reader, size <= reader->left, "it ends too soon")) {
        memset(value, 0, size);
        return;
    }
    memcpy(value, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

int scrim_read_int(ScrimReader *reader, int least, int most) {
    int32_t value;
    SCRIM_READ(reader, value);
    bool fits = value >= least && value <= most;
    return scrim_read_require(reader, fits, "a number is out of range") ? value : least;
}

void *scrim_read_room(ScrimReader *reader, size_t count, size_t item_size) {
    if (reader->problem) {
        return NULL;
    }
    void *room = scrim_arena_allocate(reader->arena, count, item_size);
    reader->is_out_of_memory = !room;
    scrim_read_require(reader, room != NULL, "out of memory");
    return room;
}

void *scrim_read_items(ScrimReader *reader, size_t count, size_t item_size) {
    scrim_read_require(reader, count <= reader->left / item_size, "it ends too soon");
    void *items = scrim_read_room(reader, count, item_size);
    if (items) {
        scrim_read_into(reader, items, count * item_size);
    }
    return items;
}

void *scrim_read_floats(ScrimReader *reader, size_t count, size_t item_size) {
    float *floats = scrim_read_items(reader, count, item_size);
    for (size_t index = 0; floats && index < count * item_size / sizeof(float); index++) {
        if (!scrim_read_require(reader, isfinite(floats[index]), "a number is not finite")) {
            return NULL;
        }
    }
    return floats;
}

ScrimDouble3 scrim_read_position(ScrimReader *reader) {
    ScrimDouble3 position;
    SCRIM_READ(reader, position);
    bool is_near = fabs(position.x) + fabs(position.y) + fabs(position.z) < 1e12;
    return scrim_read_require(reader, is_near, "a position is out of range") ? position
                                                                             : (ScrimDouble3){0};
}

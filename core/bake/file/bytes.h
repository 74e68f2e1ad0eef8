/// The numbers of a bake's file, which are little-endian. A failure sticks, so a section is written
/// or read straight through and checked once.
#ifndef SCRIM_BAKE_BYTES_H
#define SCRIM_BAKE_BYTES_H

#include <scrim/base.h>

/// A zeroed one is empty.
typedef struct ScrimWriter {
    SCRIM_ARRAY(uint8_t) bytes;
    bool has_failed;
} ScrimWriter;

/// For plain numbers, and structs of them that have no padding.
void scrim_write_items(ScrimWriter *writer, const void *items, size_t count, size_t item_size);
void scrim_write_int(ScrimWriter *writer, int value);
#define SCRIM_WRITE(writer, value) scrim_write_items(writer, &(value), 1, sizeof(value))

typedef struct ScrimReader {
    const uint8_t *next;
    size_t left;
    ScrimArena *arena;
    const char *problem; ///< The first thing that was wrong, or NULL.
    bool is_out_of_memory;
} ScrimReader;

/// Notes the problem, such as "a probe is out of range", unless `holds`. True while all is well.
bool scrim_read_require(ScrimReader *reader, bool holds, const char *problem);
/// After a failure it gives zeros.
void scrim_read_into(ScrimReader *reader, void *value, size_t size);
#define SCRIM_READ(reader, value) scrim_read_into(reader, &(value), sizeof(value))
/// After a failure it gives `least`.
int scrim_read_int(ScrimReader *reader, int least, int most);
/// A copy in the arena, or NULL after a failure. It allocates no more than the file holds.
void *scrim_read_items(ScrimReader *reader, size_t count, size_t item_size);
/// The same for items that are made of floats, which must be finite.
void *scrim_read_floats(ScrimReader *reader, size_t count, size_t item_size);
/// A finite point.
ScrimDouble3 scrim_read_position(ScrimReader *reader);
/// Zeroed room in the arena, or NULL after a failure.
void *scrim_read_room(ScrimReader *reader, size_t count, size_t item_size);

#endif

// A bake's file: a header, and then sections that each start with their tag and their inputs.
#include "file/sections.h"

#include <string.h>

static const char MAGIC[8] = {'S', 'C', 'R', 'M', 'B', 'A', 'K', 'E'};

typedef struct Header {
    char magic[8];
    uint32_t version, size; ///< The size is of the whole file.
    uint64_t checksum;      ///< Of all that follows the header.
} Header;

typedef struct SectionHeader {
    char tag[4];
    uint32_t size; ///< Of what follows this, which is 0 if there was nothing to keep.
    Inputs inputs;
} SectionHeader;

static void write_section(const ScrimStoredBake *stored, int index, ScrimWriter *writer) {
    const Section *section = &SCRIM_BAKE_SECTIONS[index];
    SectionHeader header = {.inputs = stored->inputs[index]};
    memcpy(header.tag, section->baker->tag, sizeof header.tag);
    int start = writer->bytes.count;
    SCRIM_WRITE(writer, header);
    if (scrim_bake_has(&stored->bake, section)) {
        section->baker->write(&stored->bake, writer);
    }
    if (!writer->has_failed) {
        header.size = (uint32_t)(writer->bytes.count - start) - (uint32_t)sizeof header;
        memcpy(writer->bytes.items + start, &header, sizeof header);
    }
}

static bool seal(const ScrimWriter *writer, ScrimArena *arena, ScrimBytes *contents,
                 ScrimError *error) {
    size_t size = (size_t)writer->bytes.count;
    if (size > SCRIM_BAKE_MAX_BYTES) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "the bake has %zu bytes; the limit is %d", size,
                          SCRIM_BAKE_MAX_BYTES);
    }
    uint8_t *bytes =
        writer->has_failed ? NULL : scrim_arena_copy(arena, writer->bytes.items, size, 1);
    if (!bytes) {
        return SCRIM_FAIL_MEMORY(error);
    }
    Header header = {.version = SCRIM_BAKE_FORMAT_VERSION,
                     .size = (uint32_t)size,
                     .checksum = scrim_hash_bytes(0, bytes + sizeof header, size - sizeof header)};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(bytes, &header, sizeof header);
    *contents = (ScrimBytes){bytes, size};
    return true;
}

bool scrim_bake_write(const ScrimStoredBake *stored, ScrimArena *arena, ScrimBytes *contents,
                      ScrimError *error) {
    ScrimWriter writer = {0};
    Header blank = {0};
    SCRIM_WRITE(&writer, blank);
    for (int index = 0; index < SECTION_COUNT; index++) {
        if (stored->is_present[index]) {
            write_section(stored, index, &writer);
        }
    }
    bool is_written = seal(&writer, arena, contents, error);
    scrim_free(writer.bytes.items);
    return is_written;
}

static bool check_header(ScrimBytes contents, ScrimError *error) {
    Header header;
    size_t compared = contents.size < sizeof MAGIC ? contents.size : sizeof MAGIC;
    if (compared > 0 && memcmp(contents.data, MAGIC, compared) != 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "it is not a bake");
    }
    if (contents.size < sizeof header) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "it is cut short, at %zu bytes",
                          contents.size);
    }
    memcpy(&header, contents.data, sizeof header);
    if (header.version > SCRIM_BAKE_FORMAT_VERSION) {
        return SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                          "it has format version %u, from a newer Scrim; this one reads up to %d",
                          header.version, SCRIM_BAKE_FORMAT_VERSION);
    }
    if (contents.size < header.size) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "it is cut short, at %zu of %u bytes",
                          contents.size, header.size);
    }
    uint64_t checksum =
        scrim_hash_bytes(0, contents.data + sizeof header, contents.size - sizeof header);
    return (header.version > 0 && contents.size == header.size && checksum == header.checksum) ||
           SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "it is damaged: it does not match its header");
}

static bool read_section(ScrimStoredBake *stored, const SectionHeader *header, ScrimReader reader,
                         ScrimError *error) {
    for (int index = 0; index < SECTION_COUNT; index++) {
        const ScrimBaker *baker = SCRIM_BAKE_SECTIONS[index].baker;
        if (memcmp(header->tag, baker->tag, sizeof header->tag) != 0) {
            continue;
        }
        if (scrim_read_require(&reader, !stored->is_present[index], "it comes twice") &&
            reader.left > 0) {
            baker->read(&reader, &stored->bake);
        }
        stored->is_present[index] = true;
        stored->inputs[index] = header->inputs;
        if (reader.is_out_of_memory) {
            return SCRIM_FAIL_MEMORY(error);
        }
        return scrim_read_require(&reader, reader.left == 0, "it is too long") ||
               SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "it is damaged, in the section for %s: %s",
                          baker->name, reader.problem);
    }
    // A later release may add a kind of section, and keep the version.
    return true;
}

const ScrimStoredBake *scrim_bake_read(ScrimBytes contents, ScrimArena *arena, ScrimError *error) {
    ScrimStoredBake *stored = SCRIM_NEW(arena, ScrimStoredBake, 1);
    if (!(stored || SCRIM_FAIL_MEMORY(error)) || !check_header(contents, error)) {
        return NULL;
    }
    ScrimReader rest = {.next = contents.data + sizeof(Header),
                        .left = contents.size - sizeof(Header)};
    while (rest.left > 0) {
        SectionHeader header;
        SCRIM_READ(&rest, header);
        if (!scrim_read_require(&rest, header.size <= rest.left, "it ends too soon")) {
            scrim_error_set(error, SCRIM_ERROR_FORMAT,
                            "it is damaged: a section runs past its end");
            return NULL;
        }
        ScrimReader section = {.next = rest.next, .left = header.size, .arena = arena};
        if (!read_section(stored, &header, section, error)) {
            return NULL;
        }
        rest.next += header.size;
        rest.left -= header.size;
    }
    return stored;
}

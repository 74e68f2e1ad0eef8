#include <scrim/base/memory.h>

#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Chunks start small, since every clip has an arena, and double up to a size that wastes little.
enum { SMALLEST_CHUNK = 512, LARGEST_CHUNK = 1 << 20 };

typedef struct ScrimArenaChunk {
    struct ScrimArenaChunk *older;
    size_t used, capacity;
    max_align_t data[];
} Chunk;

static ScrimAllocator custom;

void scrim_set_allocator(const ScrimAllocator *allocator) {
    custom = allocator ? *allocator : (ScrimAllocator){0};
}

/// The size of `count` items as a multiple of `alignment` above zero, or 0 if that overflows.
static size_t padded_size(size_t count, size_t item_size, size_t alignment) {
    if (item_size > 0 && count > SIZE_MAX / 4 / item_size) {
        return 0;
    }
    size_t size = count * item_size;
    return size == 0 ? alignment : (size + alignment - 1) / alignment * alignment;
}

void *scrim_allocate(size_t count, size_t item_size) {
    size_t size = padded_size(count, item_size, SCRIM_ALIGNMENT);
    if (size == 0) {
        return NULL;
    }
    void *block = custom.allocate ? custom.allocate(size) : aligned_alloc(SCRIM_ALIGNMENT, size);
    return block ? memset(block, 0, size) : NULL;
}

void scrim_free(void *block) {
    if (block) {
        (custom.release ? custom.release : free)(block);
    }
}

bool scrim_reserve(void *items_address, int *capacity, int wanted, size_t item_size) {
    if (wanted <= *capacity) {
        return true;
    }
    int doubled = *capacity < INT_MAX / 2 ? *capacity * 2 : INT_MAX;
    int grown = wanted > doubled ? wanted : doubled;
    void *larger = scrim_allocate((size_t)grown, item_size);
    if (!larger) {
        return false;
    }
    // The caller's pointer has another type, so it is copied as bytes.
    void *items;
    memcpy(&items, items_address, sizeof items);
    if (items) {
        memcpy(larger, items, (size_t)*capacity * item_size);
    }
    scrim_free(items);
    memcpy(items_address, &larger, sizeof larger);
    *capacity = grown;
    return true;
}

static Chunk *add_chunk(ScrimArena *arena, size_t size) {
    size_t usual = arena->size < LARGEST_CHUNK ? arena->size + SMALLEST_CHUNK : LARGEST_CHUNK;
    size_t capacity = size > usual ? size : usual;
    Chunk *chunk = scrim_allocate(1, sizeof(Chunk) + capacity);
    if (!chunk) {
        return NULL;
    }
    // A block that fills its own chunk goes behind the newest, which may still have room.
    Chunk **link = size >= usual && arena->newest ? &arena->newest->older : &arena->newest;
    *chunk = (Chunk){.older = *link, .capacity = capacity};
    *link = chunk;
    arena->size += capacity;
    return chunk;
}

void *scrim_arena_allocate(ScrimArena *arena, size_t count, size_t item_size) {
    size_t size = padded_size(count, item_size, alignof(max_align_t));
    if (size == 0) {
        return NULL;
    }
    Chunk *chunk = arena->newest;
    if (!chunk || chunk->capacity - chunk->used < size) {
        chunk = add_chunk(arena, size);
    }
    if (!chunk) {
        return NULL;
    }
    void *block = (char *)chunk->data + chunk->used;
    chunk->used += size;
    return block;
}

void *scrim_arena_copy(ScrimArena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = scrim_arena_allocate(arena, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *scrim_arena_format(ScrimArena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : scrim_arena_allocate(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void scrim_arena_free(ScrimArena *arena) {
    // Emptied first, so that an arena may lie inside its own memory.
    Chunk *chunk = arena->newest;
    *arena = (ScrimArena){0};
    while (chunk) {
        Chunk *older = chunk->older;
        scrim_free(chunk);
        chunk = older;
    }
}

uint64_t scrim_unique_id(void) {
    static atomic_uint_fast64_t last;
    return atomic_fetch_add(&last, 1) + 1;
}

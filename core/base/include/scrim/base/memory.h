/// All of the core's own memory comes through here, so that a game can supply it and a test can
/// refuse it. Blocks are zeroed. Each function gives NULL or false when memory runs out.
#ifndef SCRIM_BASE_MEMORY_H
#define SCRIM_BASE_MEMORY_H

#include <scrim/base/error.h>

#include <stddef.h>
#include <stdint.h>

#define SCRIM_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Of every block from scrim_allocate: a cache line, and the widest SIMD register.
enum { SCRIM_ALIGNMENT = 64 };

typedef struct ScrimAllocator {
    void *(*allocate)(size_t size); ///< `size` and the result are multiples of SCRIM_ALIGNMENT.
    void (*release)(void *block);
} ScrimAllocator;

/// Replaces the allocator for the whole process; NULL restores the C library's.
void scrim_set_allocator(const ScrimAllocator *allocator);

/// Room for `count` items. A count of zero still gives a block.
void *scrim_allocate(size_t count, size_t item_size);
void scrim_free(void *block);

/// A growing array. A zeroed one is empty; scrim_free its `items` when done.
#define SCRIM_ARRAY(Item)                                                                          \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        int count, capacity;                                                                       \
    }

/// Makes room for `wanted` items in all. Pointers into the array may then be stale.
#define SCRIM_RESERVE(array, wanted)                                                               \
    scrim_reserve(&(array).items, &(array).capacity, wanted,                                       \
                  sizeof *(array).items) /* NOLINT(bugprone-sizeof-expression) */
#define SCRIM_PUSH(array, ...)                                                                     \
    (SCRIM_RESERVE(array, (array).count + 1) &&                                                    \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

bool scrim_reserve(void *items_address, int *capacity, int wanted, size_t item_size);

/// Owns many blocks that are all freed at once. A zeroed one is empty.
typedef struct ScrimArena {
    struct ScrimArenaChunk *newest;
    size_t size; ///< Bytes taken from the allocator.
} ScrimArena;

#define SCRIM_NEW(arena, Item, count) ((Item *)scrim_arena_allocate(arena, count, sizeof(Item)))

/// Aligned for any ordinary type, but not for SIMD registers.
void *scrim_arena_allocate(ScrimArena *arena, size_t count, size_t item_size);
void *scrim_arena_copy(ScrimArena *arena, const void *items, size_t count, size_t item_size);
char *scrim_arena_format(ScrimArena *arena, const char *format, ...) SCRIM_PRINTF(2);
void scrim_arena_free(ScrimArena *arena);

/// A number above zero that this process never gives again. Caches use it to know an asset, since
/// an address can be reused. It must never reach a result.
uint64_t scrim_unique_id(void);

#endif

#include "pool.h"

#include <string.h>

enum { LEAST_CAPACITY = 16, MOST_CAPACITY = 1 << 28 };

// Every block of every picture passes through here, so the words are mixed without waiting for
// each other. Blocks are compared in full, so a weak digest can only cost time.
static uint64_t digest_block(const unsigned char *block, size_t size) {
    uint64_t sum = 0, factor = 0x9e3779b97f4a7c15;
    for (size_t offset = 0; offset < size; offset += sizeof sum, factor += 0x632be59bd9b4e01a) {
        uint64_t word;
        memcpy(&word, block + offset, sizeof word);
        sum += (word ^ word >> 29) * factor;
    }
    return scrim_hash_integer(0, sum);
}

static int *bucket_of(const ScrimPool *pool, uint64_t digest) {
    return &pool->buckets[digest & (uint64_t)(pool->capacity - 1)];
}

// The free slots are linked from the lowest, so that new blocks tend to lie together.
static void link_slots(ScrimPool *pool) {
    memset(pool->buckets, 0, pool->capacity * sizeof *pool->buckets);
    pool->first_free = 0;
    for (int index = pool->capacity - 1; index >= 0; index--) {
        ScrimPoolSlot *slot = &pool->slots[index];
        int *first = slot->is_held ? bucket_of(pool, slot->digest) : &pool->first_free;
        slot->next = *first;
        *first = index + 1;
    }
}

static void free_arrays(ScrimPool *pool) {
    scrim_free(pool->blocks);
    scrim_free(pool->slots);
    scrim_free(pool->buckets);
}

static bool grow(ScrimPool *pool) {
    if (pool->capacity >= MOST_CAPACITY) {
        return false;
    }
    ScrimPool grown = *pool;
    grown.capacity = pool->capacity ? 2 * pool->capacity : LEAST_CAPACITY;
    grown.blocks = scrim_allocate(grown.capacity, pool->stride);
    grown.slots = scrim_allocate(grown.capacity, sizeof *grown.slots);
    grown.buckets = scrim_allocate(grown.capacity, sizeof *grown.buckets);
    if (!grown.blocks || !grown.slots || !grown.buckets) {
        free_arrays(&grown);
        return false;
    }
    if (pool->capacity > 0) {
        memcpy(grown.blocks, pool->blocks, pool->capacity * pool->stride);
        memcpy(grown.slots, pool->slots, pool->capacity * sizeof *pool->slots);
    }
    free_arrays(pool);
    *pool = grown;
    link_slots(pool);
    return true;
}

void scrim_pool_begin(ScrimPool *pool, size_t size, size_t stride) {
    pool->size = size;
    pool->stride = stride;
    for (int index = 0; index < pool->capacity; index++) {
        pool->slots[index].is_wanted = false;
    }
}

static int find(const ScrimPool *pool, const void *block, uint64_t digest) {
    int index = pool->capacity > 0 ? *bucket_of(pool, digest) - 1 : -1;
    while (index >= 0 && (pool->slots[index].digest != digest ||
                          memcmp(pool->blocks + index * pool->stride, block, pool->size) != 0)) {
        index = pool->slots[index].next - 1;
    }
    return index;
}

int scrim_pool_add(ScrimPool *pool, ScrimGpu *gpu, const void *block) {
    uint64_t digest = digest_block(block, pool->size);
    int index = find(pool, block, digest);
    if (index >= 0) {
        pool->slots[index].is_wanted = true;
        return index;
    }
    if (!pool->first_free && !grow(pool)) {
        scrim_gpu_fail_memory(gpu);
        return 0;
    }
    index = pool->first_free - 1;
    int *bucket = bucket_of(pool, digest);
    pool->first_free = pool->slots[index].next;
    pool->slots[index] = (ScrimPoolSlot){digest, *bucket, .is_held = true, .is_wanted = true};
    *bucket = index + 1;
    memcpy(pool->blocks + index * pool->stride, block, pool->size);
    return index;
}

static void upload_new(ScrimPool *pool, ScrimGpu *gpu) {
    scrim_gpu_buffer_resize(gpu, &pool->buffer, pool->capacity * pool->stride, false);
    for (int first = 0, end = 0; first < pool->capacity; first = ++end) {
        while (end < pool->capacity && pool->slots[end].is_held && !pool->slots[end].is_uploaded) {
            pool->slots[end++].is_uploaded = true;
        }
        if (end > first) {
            ScrimGpuRange run = {pool->buffer, first * pool->stride, (end - first) * pool->stride};
            scrim_gpu_buffer_write(gpu, run, pool->blocks + run.offset);
        }
    }
}

void scrim_pool_end(ScrimPool *pool, ScrimGpu *gpu) {
    bool frees_any = false;
    for (int index = 0; index < pool->capacity; index++) {
        ScrimPoolSlot *slot = &pool->slots[index];
        frees_any |= slot->is_held && !slot->is_wanted;
        slot->is_held = slot->is_wanted;
    }
    if (frees_any) {
        link_slots(pool);
    }
    upload_new(pool, gpu);
}

void scrim_pool_free(ScrimPool *pool, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_buffer_free(&pool->buffer);
    }
    free_arrays(pool);
    *pool = (ScrimPool){0};
}

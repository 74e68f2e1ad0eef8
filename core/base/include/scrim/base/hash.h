/// Digests and random numbers that are the same on every machine. Neither is cryptographic.
#ifndef SCRIM_BASE_HASH_H
#define SCRIM_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/// Each adds to a running digest, which may start at zero.
uint64_t scrim_hash_integer(uint64_t digest, uint64_t value);
uint64_t scrim_hash_bytes(uint64_t digest, const void *bytes, size_t size);
uint64_t scrim_hash_text(uint64_t digest, const char *text);

/// Advances `state`, which may start as any seed, and gives a number from 0 up to but not 1.
double scrim_random_next(uint64_t *state);

#endif

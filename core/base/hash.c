#include <scrim/base/hash.h>

#include <string.h>

// The step and the mixing constants are SplitMix64's (Steele, Lea and Flood, 2014).
static const uint64_t GOLDEN_STEP = 0x9e3779b97f4a7c15u;

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

uint64_t scrim_hash_integer(uint64_t digest, uint64_t value) {
    return mix((digest + GOLDEN_STEP) ^ value);
}

uint64_t scrim_hash_bytes(uint64_t digest, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    size_t left = size;
    for (; left >= sizeof(uint64_t); left -= sizeof(uint64_t), next += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, next, sizeof word);
        digest = scrim_hash_integer(digest, word);
    }
    uint64_t last = 0;
    if (left > 0) {
        memcpy(&last, next, left);
    }
    return scrim_hash_integer(scrim_hash_integer(digest, last), size);
}

uint64_t scrim_hash_text(uint64_t digest, const char *text) {
    return scrim_hash_bytes(digest, text, strlen(text));
}

double scrim_random_next(uint64_t *state) {
    *state += GOLDEN_STEP;
    return (double)(mix(*state) >> 11) * 0x1p-53;
}

// Saves, restores and digests what the next step depends on. Positions follow from the rotations,
// so only those of the pins are kept, unless it is torn.
#include "state.h"

#include <string.h>

typedef struct Header {
    Anchor anchor;
    Recipe recipe;
    Watch watch;
    int collider_count, wind_count, track_count, search_turn;
    int tear_count, guide_count, grip_count;
} Header;

typedef struct Stream {
    char *written;    ///< NULL unless it is saving.
    const char *read; ///< NULL unless it is restoring.
    size_t size;
} Stream;

static void pass(Stream *stream, void *data, size_t size) {
    if (stream->written && size > 0) {
        memcpy(stream->written + stream->size, data, size);
    } else if (stream->read && size > 0) {
        memcpy(data, stream->read + stream->size, size);
    }
    stream->size += size;
}

static int count_solids(const ScrimCloth *cloth) {
    int count = 0;
    for (int index = 0; index < cloth->colliders.count; index++) {
        count += !cloth->colliders.items[index].surface;
    }
    return count;
}

/// No address is saved. A surface keeps its own past, and a wind's geometry never changes.
static void pass_surroundings(Stream *stream, const ScrimCloth *cloth) {
    for (int index = 0; index < cloth->colliders.count; index++) {
        ScrimClothCollider *collider = &cloth->colliders.items[index];
        pass(stream, collider, stream->read || !collider->surface ? sizeof *collider : 0);
    }
    for (int index = 0; index < cloth->winds.count; index++) {
        Blowing bare = cloth->winds.items[index];
        bare.wind.shape.geometry = NULL;
        pass(stream, stream->read ? &cloth->winds.items[index] : &bare, sizeof bare);
    }
}

/// All that follows the header, a whole bundle at a time.
static void pass_body(Stream *stream, const ScrimCloth *cloth) {
    int lanes = cloth->kernels->lane_count;
    pass_surroundings(stream, cloth);
    pass(stream, cloth->tracks.items, cloth->tracks.count * sizeof(Track));
    pass(stream, cloth->goals.guide.items, cloth->goals.guide.count * sizeof(GuideGoal));
    pass(stream, cloth->goals.grips.items, cloth->goals.grips.count * sizeof(GripGoal));
    pass(stream, cloth->torn, cloth->tear_count > 0 ? cloth->point_count * sizeof(bool) : 0);
    for (int bundle = 0; bundle < cloth->layout.bundle_count; bundle++) {
        pass(stream, POINT_FIELD(cloth, bundle * lanes, 0, position), lanes * sizeof(Vector));
        if (cloth->layout.tips) {
            pass(stream, STRAND_FIELD(cloth, tips, Tip, bundle * lanes, from),
                 lanes * sizeof(Vector));
        }
        for (int row = 0; row < cloth->layout.bundle_rows[bundle]; row++) {
            pass(stream, POINT_FIELD(cloth, bundle * lanes, row, motion), lanes * sizeof(Motion));
            pass(stream, POINT_FIELD(cloth, bundle * lanes, row, position),
                 cloth->tear_count > 0 ? lanes * sizeof(Vector) : 0);
        }
    }
}

size_t scrim_cloth_snapshot_size(const ScrimCloth *cloth) {
    Stream stream = {.size = sizeof(Header)};
    pass_body(&stream, cloth);
    return stream.size;
}

void scrim_cloth_save(const ScrimCloth *cloth, void *snapshot) {
    Header header = {cloth->anchor,           cloth->recipe,      cloth->watch,
                     count_solids(cloth),     cloth->winds.count, cloth->tracks.count,
                     cloth->search_turn,      cloth->tear_count,  cloth->goals.guide.count,
                     cloth->goals.grips.count};
    Stream stream = {.written = snapshot};
    pass(&stream, &header, sizeof header);
    pass_body(&stream, cloth);
}

static bool make_room(ScrimCloth *cloth, const Header *header) {
    return SCRIM_RESERVE(cloth->colliders, header->collider_count) &&
           scrim_cloth_reserve_air(cloth, header->wind_count) &&
           SCRIM_RESERVE(cloth->tracks, header->track_count) &&
           SCRIM_RESERVE(cloth->goals.guide, header->guide_count) &&
           SCRIM_RESERVE(cloth->goals.grips, header->grip_count) &&
           (header->tear_count == 0 || !cloth->layout.linked ||
            scrim_cloth_reserve_rows(cloth, &cloth->layout.braces, sizeof(Braces)));
}

bool scrim_cloth_restore(ScrimCloth *cloth, const void *snapshot) {
    Header header;
    memcpy(&header, snapshot, sizeof header);
    if (!make_room(cloth, &header)) {
        return false;
    }
    cloth->anchor = header.anchor;
    cloth->watch = header.watch;
    cloth->colliders.count = header.collider_count;
    cloth->winds.count = header.wind_count;
    cloth->tracks.count = header.track_count;
    cloth->search_turn = header.search_turn;
    cloth->goals.guide.count = header.guide_count;
    cloth->goals.grips.count = header.grip_count;
    scrim_cloth_mend(cloth);
    cloth->tear_count = header.tear_count;
    Stream stream = {.read = snapshot, .size = sizeof header};
    pass_body(&stream, cloth);
    scrim_cloth_follow_recipe(cloth, &header.recipe);
    if (header.tear_count > 0) {
        scrim_cloth_follow_tears(cloth);
    }
    scrim_cloth_lay(cloth);
    return true;
}

bool scrim_cloth_rejoin(ScrimCloth *cloth, const ScrimClothInput *input) {
    for (int index = 0; index < input->collider_count; index++) {
        const ScrimClothCollider *collider = &input->colliders[index];
        if (collider->surface && !SCRIM_PUSH(cloth->colliders, *collider)) {
            return false;
        }
    }
    for (int index = 0; index < cloth->winds.count; index++) {
        ScrimWind *own = &cloth->winds.items[index].wind;
        for (int other = 0; other < input->wind_count; other++) {
            const ScrimWind *given = &input->winds[other];
            own->shape.geometry =
                given->id == own->id ? given->shape.geometry : own->shape.geometry;
        }
    }
    return true;
}

/// A zero can take either sign, by which strands share a vector. No result depends on it.
static uint64_t hash_field(const ScrimCloth *cloth, uint64_t digest, const float *lane,
                           size_t size) {
    float values[sizeof(Motion) / sizeof(float)];
    for (size_t index = 0; index < size / sizeof(float); index++) {
        values[index] = lane[index * cloth->kernels->lane_count] + 0.0f;
    }
    return scrim_hash_bytes(digest, values, size);
}

uint64_t scrim_cloth_hash(const ScrimCloth *cloth, uint64_t digest) {
    digest = scrim_hash_bytes(digest, &cloth->anchor.origin, sizeof cloth->anchor.origin);
    digest = scrim_hash_bytes(digest, &cloth->anchor.velocity, sizeof cloth->anchor.velocity);
    digest = scrim_hash_integer(digest, cloth->watch.still_ticks);
    digest = scrim_hash_integer(digest, cloth->watch.lull.ticks);
    digest = scrim_hash_integer(digest, cloth->watch.wild_ticks);
    digest = scrim_hash_integer(digest, cloth->watch.resets);
    digest = scrim_hash_integer(digest, cloth->search_turn);
    digest = scrim_hash_bytes(digest, cloth->tracks.items, cloth->tracks.count * sizeof(Track));
    if (cloth->tear_count > 0) {
        digest = scrim_hash_bytes(digest, cloth->torn, cloth->point_count * sizeof(bool));
    }
    for (int number = 0; number < cloth->layout.strand_count; number++) {
        int strand = cloth->slots[number];
        for (int row = 0; row < cloth->strands[strand].count; row++) {
            digest = hash_field(cloth, digest, POINT_FIELD(cloth, strand, row, position),
                                sizeof(Vector));
            digest =
                hash_field(cloth, digest, POINT_FIELD(cloth, strand, row, motion), sizeof(Motion));
        }
    }
    return digest;
}

/// What the parts of the BVH reader share.
#ifndef SCRIM_MODEL_BVH_READER_H
#define SCRIM_MODEL_BVH_READER_H

#include <scrim/base/text.h>
#include <scrim/model.h>

enum {
    BVH_MAX_FILE_SIZE = 256 << 20,
    BVH_MAX_NODES = 4096,
    BVH_MAX_FRAMES = 1000000,
    BVH_MAX_CHANNELS = 9, ///< Of one joint.
};

#define BVH_MAX_MAGNITUDE 1e9

typedef enum BvhQuantity { BVH_POSITION, BVH_ROTATION, BVH_SCALE } BvhQuantity;

/// What the numbers of a frame mean for one node.
typedef struct BvhJoint {
    int column_count;
    struct {
        BvhQuantity quantity;
        int axis;
    } columns[BVH_MAX_CHANNELS];
    float *positions, *rotations; ///< For each frame, or NULL.
} BvhJoint;

typedef struct BvhReader {
    ScrimModel *model;
    ScrimReporter warnings;
    ScrimError *error;
    ScrimArena scratch;
    const char *next; ///< In UTF-8, which ends with a zero, and whose lines end with '\n'.
    int line;
    ScrimNode *nodes;
    BvhJoint *joints; ///< For each node.
    int column_count;
} BvhReader;

// text.c

/// Reads the file, in whichever encoding and with whichever line ends.
bool bvh_open(BvhReader *reader);
/// Sets an error at the line in hand.
void bvh_set_error(BvhReader *reader, ScrimErrorCode code, const char *format, ...) SCRIM_PRINTF(3);
#define BVH_FAIL(reader, ...) (bvh_set_error(reader, SCRIM_ERROR_FORMAT, __VA_ARGS__), false)
/// Sets an error that says what should stand in place of this word.
void bvh_refuse(BvhReader *reader, ScrimWord word, const char *wanted);
#define BVH_REFUSE(reader, word, wanted) (bvh_refuse(reader, word, wanted), false)

/// Passes over blanks and line ends, and gives whether anything follows.
bool bvh_skip_space(BvhReader *reader);
/// Passes over blanks, and gives whether the line ends there.
bool bvh_ends_line(BvhReader *reader);
/// A brace or a colon is a word of its own. At the end of the file the word is empty.
ScrimWord bvh_take_word(BvhReader *reader);
/// The rest of the line, or as far as a brace, without the blanks around it.
ScrimWord bvh_take_name(BvhReader *reader);
/// Takes the next word only if it is this one.
bool bvh_accept(BvhReader *reader, const char *keyword);
bool bvh_expect(BvhReader *reader, const char *keyword);
bool bvh_take_number(BvhReader *reader, double *number);

// hierarchy.c and frames.c

bool bvh_read_hierarchy(BvhReader *reader);
bool bvh_read_frames(BvhReader *reader);

#endif

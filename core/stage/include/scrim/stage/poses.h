/// Stored states of cloth. docs/cloth-poses.md gives the format of their files.
#ifndef SCRIM_STAGE_POSES_H
#define SCRIM_STAGE_POSES_H

#include <scrim/cloth/pose.h>

/// The state of one cloth, and the shape that it fits.
typedef struct ScrimStoredPose {
    const char *name; ///< Without its wearer's.
    int strand_count;
    const int *point_counts;
    const ScrimVec3 *points;          ///< At rest, strand after strand.
    const ScrimSegmentPose *segments; ///< One for each of those.
} ScrimStoredPose;

typedef struct ScrimPoseFile {
    const char *path;
    int part_count;
    const ScrimStoredPose *parts;
} ScrimPoseFile;

const ScrimPoseFile *scrim_pose_file_load(const char *path, ScrimArena *arena, ScrimError *error);
/// It replaces the file atomically. The same poses give the same bytes on every machine.
bool scrim_pose_file_save(const ScrimPoseFile *file, ScrimError *error);

/// Fails, with the reason, unless the pose is of a cloth of this shape.
bool scrim_stored_pose_fits(const ScrimStoredPose *pose, const ScrimClothShape *shape,
                            ScrimError *error);

struct ScrimStage;
/// Stores a cloth as it is at the playhead, or all of an actor's parts that are being simulated.
bool scrim_stage_save_pose(struct ScrimStage *stage, int object, const char *path,
                           ScrimError *error);

#endif

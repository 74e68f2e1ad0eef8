/// Models, panoramas and sounds, each loaded once. A stage has assets of its own, which can
/// share what is unchanged with those of the stage that it replaces.
#ifndef SCRIM_STAGE_ASSETS_H
#define SCRIM_STAGE_ASSETS_H

#include <scrim/cast.h>
#include <scrim/frame/color_table.h>
#include <scrim/stage/poses.h>

typedef struct ScrimAssets ScrimAssets;

/// A model, and what is worked out from it alone.
typedef struct ScrimModelAsset {
    const ScrimModel *model;
    ScrimHumanoid humanoid;
    ScrimBounds rest_bounds;
    /// Of all in it that can move cloth, which its textures and a figure's colours cannot. Equal
    /// contents give an equal digest.
    uint64_t digest;
    uint64_t id; ///< From scrim_unique_id: for the key of whatever points into this very copy.
} ScrimModelAsset;

/// The samples a second of a sound that is ready to mix. A tick holds a whole number of them.
enum { SCRIM_SAMPLE_RATE = 48000 };

typedef struct ScrimSound {
    int rate;
    int channel_count; ///< 1 or 2.
    int frame_count;   ///< Above 0. A frame has a sample for each channel.
    float *samples;    ///< From scrim_allocate.
} ScrimSound;

/// Decodes a file at this rate, or at its own if that is 0, and refuses one that lasts longer than
/// `most_seconds`. The core has no decoder of its own.
typedef bool ScrimSoundReader(const char *path, int rate, int most_seconds, ScrimSound *sound,
                              ScrimError *error);

/// How a mouth moves through a recording.
typedef struct ScrimSpeech ScrimSpeech;

ScrimAssets *scrim_assets_create(ScrimReporter warnings, ScrimError *error);
/// Assets that take what `other` has loaded or made, wherever the files still hold the same. One
/// thread at a time may use all that share, and they may be destroyed in any order.
ScrimAssets *scrim_assets_share(ScrimAssets *other, ScrimError *error);
void scrim_assets_destroy(ScrimAssets *assets);

ScrimReporter scrim_assets_warnings(const ScrimAssets *assets);
void scrim_assets_set_sound_reader(ScrimAssets *assets, ScrimSoundReader *reader);

// Each result lasts as long as the assets, and they give the same one again.

const ScrimModelAsset *scrim_assets_model(ScrimAssets *assets, const char *path, ScrimError *error);
const ScrimPanorama *scrim_assets_panorama(ScrimAssets *assets, const char *path,
                                           ScrimError *error);
const ScrimColorTable *scrim_assets_color_table(ScrimAssets *assets, const char *path,
                                                ScrimError *error);
const ScrimPoseFile *scrim_assets_pose(ScrimAssets *assets, const char *path, ScrimError *error);
/// At SCRIM_SAMPLE_RATE.
const ScrimSound *scrim_assets_sound(ScrimAssets *assets, const char *path, ScrimError *error);
const ScrimSpeech *scrim_assets_speech(ScrimAssets *assets, const char *path, ScrimError *error);
/// The mesh or the hull of a model's rest pose.
const ScrimGeometry *scrim_assets_geometry(ScrimAssets *assets, const char *path,
                                           ScrimShapeKind kind, ScrimError *error);
/// The surroundings of the default studio.
const ScrimPanorama *scrim_assets_studio(ScrimAssets *assets, ScrimError *error);
/// The unit mesh of <scrim/model/mesh.h> for a shape.
const ScrimMesh *scrim_assets_shape(ScrimAssets *assets, ScrimShapeKind kind, ScrimError *error);

#endif

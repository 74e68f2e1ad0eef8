/// What a cutscene's stages keep between them, one reload after another: things that were read from
/// files, and things that were made from those. Each is found by a digest of what it comes from.
#ifndef SCRIM_STAGE_ASSET_STORE_H
#define SCRIM_STAGE_ASSET_STORE_H

#include <scrim/stage/assets.h>

typedef enum AssetSort {
    ASSET_MODEL,
    ASSET_FIGURE,
    ASSET_PANORAMA,
    ASSET_COLOR_TABLE,
    ASSET_IMAGE,
    ASSET_TANGENTS,
    ASSET_POSE,
    ASSET_SOUND,
    ASSET_SPEECH,
    ASSET_HULL,
    ASSET_SHAPE,
    ASSET_STUDIO,
    ASSET_HEAD,
    ASSET_BODY,
    ASSET_GARMENT,
    ASSET_COSTUME,
    ASSET_PATCH,
    ASSET_ADHESION,
    ASSET_CLOTH_MESH,
    ASSET_PERFORMANCE,
    ASSET_TRAVEL,
    ASSET_REST_POSE,
    ASSET_FROZEN,
    ASSET_FACETS,
    ASSET_THINNED,
    ASSET_LEVELS,
} AssetSort;

/// Starts each key, so that two sorts of thing never share one.
static inline uint64_t scrim_asset_key(AssetSort sort) {
    return scrim_hash_integer(0, sort);
}

typedef struct Asset {
    uint64_t key;
    const void *value;
    ScrimFileList files; ///< That were read to make it.
    int user_count;
    // It owns these three.
    ScrimArena arena;
    ScrimModel *model;
    void *block;
} Asset;

typedef SCRIM_ARRAY(Asset *) AssetList;

typedef struct AssetStore {
    AssetList all;
    int user_count;
    ScrimReporter warnings;
    ScrimSoundReader *read_sound;
} AssetStore;

/// One stage's share of a store. What it has once been given it keeps, whatever befalls the files.
struct ScrimAssets {
    AssetStore *store;
    AssetList used; ///< In the order of their keys.
};

/// Gives the asset's value, in memory that the asset owns; or NULL. It may use no other asset: its
/// caller finds those, and puts their ids in the key.
typedef const void *AssetMaker(const void *inputs, Asset *asset, ScrimError *error);

/// The value that is kept under this key, if its files are unchanged; or else a new one. The key
/// must digest all of `inputs` that the maker reads.
const void *scrim_assets_obtain(ScrimAssets *assets, uint64_t key, AssetMaker *make,
                                const void *inputs, ScrimError *error);

// assets.c

/// For a maker: gives the asset this model, which may be NULL after an error, and studies it.
const ScrimModelAsset *scrim_asset_take_model(Asset *asset, ScrimModel *model, uint64_t digest,
                                              ScrimError *error);

#endif

#include "asset_store.h"

#include <string.h>

static ScrimAssets *join(AssetStore *store, ScrimError *error) {
    ScrimAssets *assets = store ? scrim_allocate(1, sizeof *assets) : NULL;
    if (assets || SCRIM_FAIL_MEMORY(error)) {
        assets->store = store;
        store->user_count++;
    }
    return assets;
}

ScrimAssets *scrim_assets_create(ScrimReporter warnings, ScrimError *error) {
    AssetStore *store = scrim_allocate(1, sizeof *store);
    ScrimAssets *assets = join(store, error);
    if (assets) {
        store->warnings = warnings;
    } else {
        scrim_free(store);
    }
    return assets;
}

ScrimAssets *scrim_assets_share(ScrimAssets *other, ScrimError *error) {
    return join(other->store, error);
}

static void destroy_asset(Asset *asset) {
    scrim_file_list_free(&asset->files);
    scrim_arena_free(&asset->arena);
    scrim_model_destroy(asset->model);
    scrim_free(asset->block);
    scrim_free(asset);
}

static void drop_unused(AssetList *all) {
    int kept = 0;
    for (int index = 0; index < all->count; index++) {
        if (all->items[index]->user_count > 0) {
            all->items[kept++] = all->items[index];
        } else {
            destroy_asset(all->items[index]);
        }
    }
    all->count = kept;
}

// What these assets let go of is spared until the next are destroyed. The stage that has taken over
// may want it further on than the playhead, and so may the reload after one that was given up.
void scrim_assets_destroy(ScrimAssets *assets) {
    if (!assets) {
        return;
    }
    AssetStore *store = assets->store;
    drop_unused(&store->all);
    for (int index = 0; index < assets->used.count; index++) {
        assets->used.items[index]->user_count--;
    }
    scrim_free(assets->used.items);
    scrim_free(assets);
    if (--store->user_count == 0) {
        drop_unused(&store->all);
        scrim_free(store->all.items);
        scrim_free(store);
    }
}

/// Where this key is in a sorted list, or where it would go.
static int find_place(const AssetList *list, uint64_t key) {
    int low = 0, high = list->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (list->items[middle]->key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Asset *find_fresh(const AssetStore *store, uint64_t key) {
    for (int index = store->all.count - 1; index >= 0; index--) {
        Asset *asset = store->all.items[index];
        if (asset->key == key && !scrim_file_list_changed(&asset->files)) {
            return asset;
        }
    }
    return NULL;
}

static Asset *make_asset(AssetStore *store, uint64_t key, AssetMaker *make, const void *inputs,
                         ScrimError *error) {
    Asset *asset = scrim_allocate(1, sizeof *asset);
    if (!(asset || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    asset->key = key;
    scrim_file_list_begin(&asset->files);
    asset->value = make(inputs, asset, error);
    scrim_file_list_end(&asset->files);
    if (asset->value &&
        ((!asset->files.is_partial && SCRIM_PUSH(store->all, asset)) || SCRIM_FAIL_MEMORY(error))) {
        return asset;
    }
    destroy_asset(asset);
    return NULL;
}

const void *scrim_assets_obtain(ScrimAssets *assets, uint64_t key, AssetMaker *make,
                                const void *inputs, ScrimError *error) {
    AssetList *used = &assets->used;
    int place = find_place(used, key);
    if (place < used->count && used->items[place]->key == key) {
        return used->items[place]->value;
    }
    if (!(SCRIM_RESERVE(*used, used->count + 1) || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    Asset *asset = find_fresh(assets->store, key);
    if (!asset && !(asset = make_asset(assets->store, key, make, inputs, error))) {
        return NULL;
    }
    scrim_file_note_all(&asset->files);
    memmove(used->items + place + 1, used->items + place,
            (size_t)(used->count++ - place) * sizeof(Asset *));
    used->items[place] = asset;
    asset->user_count++;
    return asset->value;
}

ScrimReporter scrim_assets_warnings(const ScrimAssets *assets) {
    return assets->store->warnings;
}

void scrim_assets_set_sound_reader(ScrimAssets *assets, ScrimSoundReader *reader) {
    assets->store->read_sound = reader;
}

#include "steps.h"

bool gltf_read_acting(GltfReader *reader) {
    return !reader->failed;
}

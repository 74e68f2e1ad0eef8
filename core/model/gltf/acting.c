#include "acting.h"

#include "steps.h"

ScrimActing *gltf_acting(GltfReader *reader) {
    if (!reader->acting && (reader->acting = GLTF_KEEP(reader, NULL, ScrimActing, 1))) {
        reader->acting->gaze_node = -1;
        reader->model->acting = reader->acting;
    }
    return reader->failed ? NULL : reader->acting;
}

bool gltf_read_acting(GltfReader *reader) {
    return gltf_read_expressions(reader) && gltf_read_constraints(reader);
}

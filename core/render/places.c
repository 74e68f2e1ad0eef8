#include "places.h"

#include "blocks.h"

// As in groups/instance.glsl. The rows hold the fraction of the origin.
typedef struct Instance {
    ScrimVec4 rows[3], whole;
} Instance;

ScrimEye scrim_eye_at(ScrimDouble3 point) {
    ScrimVec4 whole = {(float)rint(point.x), (float)rint(point.y), (float)rint(point.z), 0};
    ScrimVec3 rest = scrim_double3_relative(point, (ScrimDouble3){whole.x, whole.y, whole.z});
    return (ScrimEye){whole, {rest.x, rest.y, rest.z, 0}};
}

void scrim_places_begin(ScrimPlaces *places, ScrimGpu *gpu, ScrimDouble3 camera) {
    ScrimEye eye = scrim_eye_at(camera);
    scrim_uniforms_set(gpu, &places->eye, SCRIM_BLOCK_DRAW, &eye, sizeof eye);
    scrim_pool_begin(&places->pool, sizeof(Instance), sizeof(Instance));
}

int scrim_places_add(ScrimPlaces *places, ScrimGpu *gpu, const ScrimPlace *place) {
    ScrimEye origin = scrim_eye_at(place->origin);
    ScrimBasis basis = place->basis;
    Instance instance = {{{basis.x.x, basis.y.x, basis.z.x, origin.fraction.x},
                          {basis.x.y, basis.y.y, basis.z.y, origin.fraction.y},
                          {basis.x.z, basis.y.z, basis.z.z, origin.fraction.z}},
                         origin.whole};
    return scrim_pool_add(&places->pool, gpu, &instance);
}

void scrim_places_free(ScrimPlaces *places, const ScrimGpu *gpu) {
    scrim_pool_free(&places->pool, gpu);
    scrim_pool_free(&places->moves, gpu);
    if (gpu) {
        scrim_gpu_buffer_free(&places->eye);
    }
}

#include <scrim/cast.h>

#define EVEN(value)                                                                                \
    { value, value }

const char *const SCRIM_FABRIC_NAMES[] = {"silk", "cotton", NULL};

/// A strand stands for a strip about 5 cm wide.
static const ScrimFabric FABRICS[] = {
    // Satin of 80 g/m^2.
    {.material = {.density = EVEN(0.004f),
                  .bend = EVEN(2e-6f),
                  .bend_side = EVEN(3e-3f),
                  .twist = EVEN(1e-3f),
                  .damping = EVEN(0.6f),
                  .drag = EVEN(0.6f),
                  .lift = EVEN(8),
                  .radius = EVEN(0.01f),
                  .friction = EVEN(0.15f)},
     .roughness = 0.45f,
     .specular = 0.25f,
     .sheen = 0.1f,
     .lustre = 0.4f},
    // Twill of 200 g/m^2.
    {.material = {.density = EVEN(0.01f),
                  .bend = EVEN(1.5e-5f),
                  .bend_side = EVEN(6e-5f),
                  .twist = EVEN(3e-5f),
                  .damping = EVEN(1),
                  .drag = EVEN(0.6f),
                  .lift = EVEN(3.5f),
                  .radius = EVEN(0.01f),
                  .friction = EVEN(0.4f)},
     .roughness = 0.9f,
     .specular = 0.3f,
     .sheen = 0.4f},
};

_Static_assert(SCRIM_COUNT(FABRICS) + 1 == SCRIM_COUNT(SCRIM_FABRIC_NAMES), "one name a fabric");

ScrimFabric scrim_fabric(int index) {
    return FABRICS[index];
}

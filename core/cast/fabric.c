#include <scrim/cast.h>

#define EVEN(value)                                                                                \
    { value, value }

const char *const SCRIM_FABRIC_NAMES[] = {"silk", "cotton", "denim", "leather",
                                          "hair", "chain",  NULL};

/// A strand stands for a strip about 5 cm wide. Links do not resist shear, so `bend_side` and
/// `twist` stand in for the weave: with less, a sheet in the wind gathers into a rope.
static const ScrimFabric FABRICS[] = {
    // Satin of 80 g/m^2.
    {.material = {.density = EVEN(0.004f),
                  .bend = EVEN(1.5e-5f),
                  .bend_side = EVEN(8e-3f),
                  .twist = EVEN(4e-3f),
                  .damping = EVEN(1),
                  .drag = EVEN(1.3f),
                  .lift = EVEN(7),
                  .radius = EVEN(0.012f),
                  .friction = EVEN(0.15f)},
     .shading = SCRIM_SHADING_FABRIC,
     .translucency = 0.3f,
     .anisotropy = 0.5f,
     .roughness = 0.45f,
     .specular = 0.25f,
     .sheen = 0.1f,
     .lustre = 0.4f},
    // Twill of 240 g/m^2.
    {.material = {.density = EVEN(0.012f),
                  .bend = EVEN(2e-4f),
                  .bend_side = EVEN(2.4e-2f),
                  .twist = EVEN(1.2e-2f),
                  .damping = EVEN(1.2f),
                  .drag = EVEN(0.6f),
                  .lift = EVEN(3),
                  .radius = EVEN(0.012f),
                  .friction = EVEN(0.4f)},
     .shading = SCRIM_SHADING_FABRIC,
     .translucency = 0.18f,
     .roughness = 0.9f,
     .specular = 0.2f,
     .sheen = 0.25f},
    // Denim of 480 g/m^2.
    {.material = {.density = EVEN(0.024f),
                  .bend = EVEN(2e-3f),
                  .bend_side = EVEN(4.5e-2f),
                  .twist = EVEN(2.4e-2f),
                  .damping = EVEN(2),
                  .drag = EVEN(0.35f),
                  .lift = EVEN(1.7f),
                  .radius = EVEN(0.012f),
                  .friction = EVEN(0.55f)},
     .shading = SCRIM_SHADING_FABRIC,
     .translucency = 0.04f,
     .roughness = 1,
     .specular = 0.1f,
     .sheen = 0.5f},
    // Hide of 1.1 kg/m^2.
    {.material = {.density = EVEN(0.055f),
                  .bend = EVEN(1.5e-2f),
                  .bend_side = EVEN(0.11f),
                  .twist = EVEN(6e-2f),
                  .damping = EVEN(3.5f),
                  .drag = EVEN(0.15f),
                  .lift = EVEN(0.8f),
                  .radius = EVEN(0.012f),
                  .friction = EVEN(0.7f)},
     .roughness = 0.42f,
     .specular = 0.6f},
    // A lock of hair, which is springy at the scalp and thins to a wisp.
    {.material = {.density = {0.006f, 0.002f},
                  .bend = {6e-5f, 4e-6f},
                  .bend_side = {2e-3f, 4e-4f},
                  .twist = {1e-3f, 2e-4f},
                  .damping = EVEN(2.5f),
                  .drag = {1.5f, 3},
                  .radius = {0.003f, 0.001f},
                  .friction = EVEN(0.2f)},
     .shading = SCRIM_SHADING_HAIR,
     .translucency = 0.3f,
     .anisotropy = 0.85f,
     .roughness = 0.35f,
     .specular = 0.7f},
    // Steel chain, or mail of 5 kg/m^2. Nothing but its weight shapes it.
    {.material = {.density = EVEN(0.25f),
                  .bend = EVEN(1e-6f),
                  .bend_side = EVEN(1e-2f),
                  .twist = EVEN(5e-3f),
                  .damping = EVEN(0.7f),
                  .drag = EVEN(0.03f),
                  .radius = EVEN(0.009f),
                  .friction = EVEN(0.25f)},
     .roughness = 0.35f,
     .specular = 0.5f,
     .lustre = 1,
     .has_rings = true},
};

_Static_assert(SCRIM_COUNT(FABRICS) + 1 == SCRIM_COUNT(SCRIM_FABRIC_NAMES), "one name a fabric");

ScrimFabric scrim_fabric(int index) {
    return FABRICS[index];
}

#include "materials/surface.glsl"
#include "shadows/receive.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(1.0);
#ifdef SUN_SHADOW
    float facing = step(0.0, dot(this_point().normal, shadows.suns[0].toward));
    result.r = facing * sun_reaching(0, this_side(), 0.0);
#endif
}

#include <scrim/frame/lighting.h>

static float brightness(ScrimVec3 color) {
    return color.x + color.y + color.z;
}

static void add_map(ScrimProbe *probe, const ScrimPanorama *panorama, ScrimVec3 color) {
    int faintest = 0;
    for (int index = 0; index < SCRIM_PROBE_MAPS; index++) {
        if (probe->maps[index].panorama == panorama) {
            probe->maps[index].color = scrim_vec3_add(probe->maps[index].color, color);
            return;
        }
        if (brightness(probe->maps[index].color) < brightness(probe->maps[faintest].color)) {
            faintest = index;
        }
    }
    if (brightness(color) > brightness(probe->maps[faintest].color)) {
        probe->maps[faintest].panorama = panorama;
        probe->maps[faintest].color = color;
    }
}

void scrim_probe_blend(ScrimProbe *probe, const ScrimProbe *other, float share) {
    probe->removed = scrim_vec3_lerp(probe->removed, other->removed, share);
    probe->sky = scrim_vec3_lerp(probe->sky, other->sky, share);
    probe->ground = scrim_vec3_lerp(probe->ground, other->ground, share);
    for (int index = 0; index < SCRIM_PROBE_MAPS; index++) {
        probe->maps[index].color = scrim_vec3_scale(probe->maps[index].color, 1 - share);
    }
    for (int index = 0; index < SCRIM_PROBE_MAPS; index++) {
        if (other->maps[index].panorama) {
            add_map(probe, other->maps[index].panorama,
                    scrim_vec3_scale(other->maps[index].color, share));
        }
    }
}

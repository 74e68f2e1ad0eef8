// A probe's walls bound a convex piece of empty space around it. Testing a point against a few
// planes is exact for flat walls however thin, where a map of depths leaks at grazing angles.
#include "probes/steps.h"

/// Whether a wall has already shut this hit out.
static bool is_walled_off(const ScrimLightProbe *probe, const ScrimSurfaceHit *hit) {
    ScrimVec3 offset = scrim_vec3_subtract(hit->position, probe->position);
    for (const ScrimVec4 *wall = probe->walls; wall < probe->walls + probe->wall_count; wall++) {
        float inside = scrim_vec3_dot(scrim_vec3(wall->x, wall->y, wall->z), offset) + wall->w;
        if (inside < 0.03f * hit->distance) {
            return true;
        }
    }
    return false;
}

// A surface that faces the probe is its own wall. At an edge, such as a door's jamb, the wall is
// square to the ray, so that the probe's light still passes beside it. It is also brought nearer,
// since a corner may jut out between two rays, which are `gap` radians apart.
static ScrimVec4 wall_through(const ScrimLightProbe *probe, const ScrimSurfaceHit *hit, float gap) {
    ScrimVec3 back = scrim_vec3_subtract(probe->position, hit->position);
    ScrimVec3 along = scrim_vec3_normalize(back, hit->normal);
    if (scrim_vec3_dot(along, hit->normal) > 0.9f) {
        return (ScrimVec4){hit->normal.x, hit->normal.y, hit->normal.z,
                           scrim_vec3_dot(hit->normal, back)};
    }
    return (ScrimVec4){along.x, along.y, along.z, hit->distance * (1 - gap / 2)};
}

void scrim_probe_enclose(ScrimLightProbe *probe, const ScrimSurfaceHit *hits, int count) {
    float gap = sqrtf(4 * (float)SCRIM_PI / (float)count);
    for (;;) {
        const ScrimSurfaceHit *nearest = NULL;
        for (const ScrimSurfaceHit *hit = hits; hit < hits + count; hit++) {
            if (hit->distance < (nearest ? nearest->distance : probe->reach) &&
                !is_walled_off(probe, hit)) {
                nearest = hit;
            }
        }
        if (!nearest) {
            return;
        }
        if (probe->wall_count == SCRIM_PROBE_WALLS) {
            probe->reach = nearest->distance;
            return;
        }
        probe->walls[probe->wall_count++] = wall_through(probe, nearest, gap);
    }
}

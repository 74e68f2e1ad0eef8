#include "girth.h"

ScrimVec3 scrim_spoke_heading(float spoke, int count) {
    double turn = 2 * SCRIM_PI * spoke / count;
    return scrim_vec3((float)scrim_sin(turn), 0, (float)scrim_cos(turn));
}

/// Finds the ends of the line in which a triangle crosses a level.
static bool cut_triangle(const SurfaceTriangle *triangle, uint64_t bones, float level,
                         SurfaceHit ends[2]) {
    int count = 0;
    for (int corner = 0; corner < 3 && bones >> triangle->bone & 1; corner++) {
        int next = (corner + 1) % 3;
        ScrimVec3 from = triangle->corners[corner], to = triangle->corners[next];
        if ((from.y < level) != (to.y < level)) {
            float share = (level - from.y) / (to.y - from.y);
            ends[count] = (SurfaceHit){triangle, scrim_vec3_lerp(from, to, share), {0}};
            ends[count].shares[corner] = 1 - share;
            ends[count++].shares[next] = share;
        }
    }
    return count == 2;
}

ScrimBounds scrim_girth_bounds(const Surface *surface, uint64_t bones, float level) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int i = 0; i < surface->triangle_count; i++) {
        SurfaceHit ends[2];
        if (cut_triangle(&surface->triangles[i], bones, level, ends)) {
            bounds = scrim_bounds_include(bounds, ends[0].point);
            bounds = scrim_bounds_include(bounds, ends[1].point);
        }
    }
    return bounds;
}

static void meet_spokes(Girth *girth, const ScrimVec3 *headings, const SurfaceHit ends[2]) {
    ScrimVec3 from = scrim_vec3_subtract(ends[0].point, girth->centre);
    ScrimVec3 to = scrim_vec3_subtract(ends[1].point, girth->centre);
    for (int spoke = 0; spoke < girth->count; spoke++) {
        float before = scrim_vec3_cross(headings[spoke], from).y;
        float after = scrim_vec3_cross(headings[spoke], to).y;
        if (before * after > 0 || before == after) {
            continue;
        }
        float share = before / (before - after);
        float radius = scrim_vec3_dot(scrim_vec3_lerp(from, to, share), headings[spoke]);
        if (radius > girth->radii[spoke]) {
            SurfaceHit *hit = &girth->hits[spoke];
            girth->radii[spoke] = radius;
            hit->triangle = ends[0].triangle;
            hit->point = scrim_vec3_lerp(ends[0].point, ends[1].point, share);
            for (int corner = 0; corner < 3; corner++) {
                hit->shares[corner] =
                    scrim_lerp(ends[0].shares[corner], ends[1].shares[corner], share);
            }
        }
    }
}

static void close_gaps(Girth *girth) {
    const Girth open = *girth;
    int count = girth->count;
    for (int spoke = 0; spoke < count; spoke++) {
        girth->hit_count += open.hits[spoke].triangle != NULL;
    }
    for (int spoke = 0; spoke < count && girth->hit_count > 0; spoke++) {
        int back = 0, on = 0;
        while (!open.hits[(spoke + count - back) % count].triangle) {
            back++;
        }
        while (!open.hits[(spoke + on) % count].triangle) {
            on++;
        }
        int last = (spoke + count - back) % count, next = (spoke + on) % count;
        if (back > 0) {
            girth->radii[spoke] =
                scrim_lerp(open.radii[last], open.radii[next], (float)back / (float)(back + on));
            girth->hits[spoke] = open.hits[back < on ? last : next];
        }
    }
}

Girth scrim_girth_measure(const Surface *surface, uint64_t bones, ScrimVec3 centre, int count) {
    Girth girth = {.centre = centre, .count = count};
    ScrimVec3 headings[MAX_SPOKES];
    for (int spoke = 0; spoke < count; spoke++) {
        headings[spoke] = scrim_spoke_heading((float)spoke, count);
    }
    for (int i = 0; i < surface->triangle_count; i++) {
        SurfaceHit ends[2];
        if (cut_triangle(&surface->triangles[i], bones, centre.y, ends)) {
            meet_spokes(&girth, headings, ends);
        }
    }
    close_gaps(&girth);
    return girth;
}

void scrim_radii_tighten(float *radii, int count) {
    float sines[MAX_SPOKES] = {0};
    for (int i = 0; i < count; i++) {
        sines[i] = scrim_spoke_heading((float)i, count).x;
    }
    for (int spoke = 0; spoke < count; spoke++) {
        for (int back = 1; 2 * back < count; back++) {
            for (int on = 1; 2 * (back + on) < count; on++) {
                // The chord cuts the spoke where its two triangles add up to the whole one.
                float last = radii[(spoke + count - back) % count];
                float next = radii[(spoke + on) % count];
                float areas = last * sines[back] + next * sines[on];
                if (areas > 0) {
                    radii[spoke] = scrim_max(radii[spoke], last * next * sines[back + on] / areas);
                }
            }
        }
    }
}

void scrim_radii_round(float *radii, int count) {
    for (int round = 0; round < count / 8; round++) {
        float last = radii[count - 1], first = radii[0];
        for (int spoke = 0; spoke < count; spoke++) {
            float own = radii[spoke], next = spoke + 1 < count ? radii[spoke + 1] : first;
            radii[spoke] = scrim_max(own, (last + own + next) / 3);
            last = own;
        }
    }
}

ScrimVec3 scrim_girth_point(const Girth *girth, int spoke) {
    return scrim_vec3_add_scaled(girth->centre, scrim_spoke_heading((float)spoke, girth->count),
                                 girth->radii[spoke]);
}

float scrim_girth_length(const Girth *girth) {
    float length = 0;
    for (int spoke = 0; spoke < girth->count; spoke++) {
        length += scrim_vec3_distance(scrim_girth_point(girth, spoke),
                                      scrim_girth_point(girth, (spoke + 1) % girth->count));
    }
    return length;
}

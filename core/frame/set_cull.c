// Finds the clusters of a set that may be in view.
#include <scrim/frame/set.h>

#include <string.h>

/// Fewer than this take less time than waking a thread does.
enum { GROUPS_IN_A_JOB = 64 };
/// Metres by which planes are moved out, for each metre that they were moved: rounding must never
/// cull what is in view.
static const double SLACK = 1e-6;

typedef struct Culling {
    const ScrimSet *set;
    const ScrimSetView *view;
    uint8_t *seen;
} Culling;

typedef enum Overlap { OUTSIDE, ACROSS, INSIDE } Overlap;

static Overlap find_overlap(ScrimBounds bounds, const ScrimVec4 *planes, int count) {
    ScrimVec3 centre = scrim_bounds_centre(bounds), half = scrim_vec3_subtract(bounds.high, centre);
    Overlap overlap = INSIDE;
    for (const ScrimVec4 *plane = planes; plane < planes + count; plane++) {
        float height = plane->x * centre.x + plane->y * centre.y + plane->z * centre.z + plane->w;
        float reach =
            fabsf(plane->x) * half.x + fabsf(plane->y) * half.y + fabsf(plane->z) * half.z;
        if (height + reach < 0) {
            return OUTSIDE;
        }
        overlap = height < reach ? ACROSS : overlap;
    }
    return overlap;
}

static ScrimVec4 move_plane(ScrimVec4 plane, ScrimDouble3 from, ScrimDouble3 to) {
    double shift =
        plane.x * (to.x - from.x) + plane.y * (to.y - from.y) + plane.z * (to.z - from.z);
    plane.w = (float)(plane.w + shift + SLACK * fabs(shift));
    return plane;
}

static void hide_the_hidden(const Culling *culling, const ScrimGroup *group) {
    const uint8_t *bits = culling->view->potentially_visible;
    int end = group->first_cluster + group->cluster_count;
    for (int cluster = group->first_cluster; bits && cluster < end; cluster++) {
        culling->seen[cluster] &= (uint8_t)(bits[cluster / 8] >> cluster % 8);
    }
}

static void cull_group(const Culling *culling, const ScrimGroup *group) {
    const ScrimSetView *view = culling->view;
    ScrimVec4 planes[SCRIM_MAX_VIEW_PLANES];
    for (int index = 0; index < view->plane_count; index++) {
        planes[index] = move_plane(view->planes[index], view->origin, group->origin);
    }
    const ScrimBranch *branch = &culling->set->branches[group->first_branch];
    for (const ScrimBranch *end = branch + (2 * group->cluster_count - 1); branch < end;) {
        Overlap overlap = find_overlap(branch->bounds, planes, view->plane_count);
        if (overlap == ACROSS && branch->cluster_count > 1) {
            branch++;
            continue;
        }
        memset(culling->seen + branch->first_cluster, overlap != OUTSIDE,
               (size_t)branch->cluster_count);
        branch += 2 * branch->cluster_count - 1;
    }
    hide_the_hidden(culling, group);
}

static void cull_groups(void *context, int job) {
    const Culling *culling = context;
    for (int group = job * GROUPS_IN_A_JOB;
         group < (job + 1) * GROUPS_IN_A_JOB && group < culling->set->group_count; group++) {
        cull_group(culling, &culling->set->groups[group]);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the jobs write through it
void scrim_set_cull(const ScrimSet *set, const ScrimSetView *view, ScrimJobs *jobs, uint8_t *seen) {
    Culling culling = {set, view, seen};
    int job_count = (set->group_count + GROUPS_IN_A_JOB - 1) / GROUPS_IN_A_JOB;
    scrim_jobs_run(job_count > 1 ? jobs : NULL, job_count, cull_groups, &culling);
}

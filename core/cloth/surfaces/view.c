// Places a surface in a cloth's frame, at each substep between its last two poses.
#include "surfaces/guard.h"

static ScrimBasis blend_bases(ScrimBasis from, ScrimBasis to, float share) {
    return (ScrimBasis){scrim_vec3_lerp(from.x, to.x, share), scrim_vec3_lerp(from.y, to.y, share),
                        scrim_vec3_lerp(from.z, to.z, share)};
}

static ScrimBasis turned(ScrimQuat turn, ScrimBasis basis) {
    return scrim_basis_multiply(scrim_basis_make(turn, scrim_vec3(1, 1, 1)), basis);
}

static ScrimPlace frame_at(const ScrimClothSurface *surface, float share) {
    const Posture *from = &surface->from, *to = &surface->to;
    if (share == 0 || share == 1) {
        return share == 0 ? from->frame : to->frame;
    }
    ScrimPlace frame = {.origin = scrim_double3_lerp(from->frame.origin, to->frame.origin, share)};
    if (length_squared(scrim_cloth_turn_between(from->rotation, to->rotation)) == 0) {
        frame.basis = blend_bases(from->frame.basis, to->frame.basis, share);
        return frame;
    }
    frame.basis =
        turned(scrim_quat_slerp(from->rotation, to->rotation, share),
               blend_bases(turned(scrim_quat_inverse(from->rotation), from->frame.basis),
                           turned(scrim_quat_inverse(to->rotation), to->frame.basis), share));
    return frame;
}

/// In doubles, since the pivot may be kilometres from the frame's origin.
static ScrimAffine outward_of(ScrimPlace frame, ScrimVec3 pivot, ScrimDouble3 origin) {
    const ScrimVec3 axes[] = {frame.basis.x, frame.basis.y, frame.basis.z};
    const double shares[] = {pivot.x, pivot.y, pivot.z};
    for (int axis = 0; axis < 3; axis++) {
        frame.origin.x += axes[axis].x * shares[axis];
        frame.origin.y += axes[axis].y * shares[axis];
        frame.origin.z += axes[axis].z * shares[axis];
    }
    return scrim_place_relative(frame, origin);
}

View scrim_surface_view_still(const ScrimClothSurface *surface, ScrimDouble3 origin) {
    ScrimPlace frame = surface->to.frame;
    ScrimVec3 pivot = scrim_basis_apply(scrim_basis_inverse(frame.basis),
                                        scrim_double3_relative(origin, frame.origin));
    ScrimAffine outward = outward_of(frame, pivot, origin), inward = scrim_affine_inverse(outward);
    return (View){.moment = {surface, pivot, 0},
                  .outward = outward,
                  .inward = inward,
                  .inward_at_end = inward,
                  .scale = surface->to.scale,
                  .stands_still = true};
}

static ScrimAffine outward_after(const ScrimCloth *cloth, const View *view, int substeps) {
    int count = cloth->tick.substep_count;
    float share = view->stands_still ? 1 : (float)substeps / (float)count;
    return outward_of(frame_at(view->moment.surface, share), view->moment.pivot,
                      scrim_cloth_origin_after(cloth, view->rides_along ? count : substeps));
}

void scrim_surface_aim_view(const ScrimCloth *cloth, View *view, int substep) {
    const ScrimClothSurface *surface = view->moment.surface;
    float count = (float)cloth->tick.substep_count;
    ScrimAffine now = outward_after(cloth, view, substep);
    ScrimAffine next = outward_after(cloth, view, substep + 1);
    view->outward = now;
    view->inward = scrim_affine_inverse(now);
    view->carry = (ScrimAffine){{scrim_vec3_subtract(next.basis.x, now.basis.x),
                                 scrim_vec3_subtract(next.basis.y, now.basis.y),
                                 scrim_vec3_subtract(next.basis.z, now.basis.z)},
                                scrim_vec3_subtract(next.origin, now.origin)};
    view->scale = scrim_vec3_length(now.basis.z);
    if (surface->bends && !view->stands_still) {
        view->moment.left = 1 - (float)substep / count;
        view->bend_step = 1 / count;
    }
}

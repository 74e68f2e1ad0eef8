// Lays out the shape that a guide leads the cloth to.
#include "state.h"

/// Where the guide has a point, from the anchor, and the rotation of the segment that ends there.
static Pose pose_of(const ScrimCloth *cloth, const Frames *frames, int strand, int row) {
    const GuideGoal *goal = &cloth->goals.guide.items[cloth->strands[strand].first + row];
    return (Pose){
        scrim_vec3_add(frames->origin, scrim_quat_rotate(frames->rotation, goal->goal.point)),
        scrim_quat_multiply(frames->rotation, goal->rotation)};
}

static Pose first_pose(const ScrimCloth *cloth, const Frames *frames, int strand) {
    Stem stem = stem_of(cloth, strand);
    Pose pose;
    if (stem.strand < 0) {
        scrim_cloth_gather(cloth, STRAND_FIELD(cloth, pins, Pin, strand, to), &pose, sizeof pose);
        return pose;
    }
    pose = stem.row > 0 ? pose_of(cloth, frames, stem.strand, stem.row)
                        : first_pose(cloth, frames, stem.strand);
    ScrimQuat bend;
    scrim_cloth_gather(cloth, POINT_FIELD(cloth, strand, 0, makeup.bend), &bend, sizeof bend);
    return (Pose){pose.position, scrim_quat_multiply(pose.rotation, bend)};
}

/// Along the place's axes. A turn is given before the cloth is sized, which may shear or mirror it.
static ScrimQuat turned_rotation(const ScrimCloth *cloth, const ScrimBasis *unsizing,
                                 const ScrimQuat *turns, int point) {
    ScrimQuat rest = cloth->rest_rotations[point];
    if (!turns) {
        return rest;
    }
    ScrimVec3 axes[] = {{0, 0, 1}, {0, 1, 0}};
    for (int axis = 0; axis < SCRIM_COUNT(axes); axis++) {
        ScrimVec3 sized = scrim_quat_rotate(rest, axes[axis]);
        ScrimVec3 turned = scrim_quat_rotate(turns[point], scrim_basis_apply(*unsizing, sized));
        axes[axis] = scrim_vec3_normalize(scrim_basis_apply(cloth->recipe.sizing, turned), sized);
    }
    return scrim_quat_facing(axes[0], axes[1]);
}

typedef struct Guiding {
    const ScrimClothGuide *guide;
    const Frames *frames;
    ScrimBasis unsizing;
    bool is_new;
} Guiding;

static void guide_strand(ScrimCloth *cloth, const Guiding *guiding, int strand) {
    const Frames *frames = guiding->frames;
    const Strand *record = &cloth->strands[strand];
    float weight = guiding->guide->weight;
    float elastic = scrim_lead_elastic_rate(cloth, strand, record->first_arc + record->height);
    Pose pose = first_pose(cloth, frames, strand);
    cloth->goals.guide.items[record->first] = (GuideGoal){0};
    for (int row = 1, point = record->first + 1; row < record->count; row++, point++) {
        Makeup makeup;
        scrim_cloth_gather(cloth, POINT_FIELD(cloth, strand, row, makeup), &makeup, sizeof makeup);
        GuideGoal *goal = &cloth->goals.guide.items[point];
        ScrimQuat own = turned_rotation(cloth, &guiding->unsizing, guiding->guide->turns, point);
        bool is_fresh = guiding->is_new || guiding->guide->jumps;
        Guide guide = {
            .from = scrim_quat_multiply(frames->rotation_before, is_fresh ? own : goal->rotation),
            .to = scrim_quat_multiply(frames->rotation, own),
            .bend = makeup.bend};
        ScrimQuat bend = scrim_quat_multiply(scrim_quat_inverse(pose.rotation), guide.to);
        pose = (Pose){scrim_vec3_add(pose.position,
                                     scrim_quat_rotate(guide.to, scrim_vec3(0, 0, makeup.length))),
                      guide.to};
        const Goal *last = guiding->is_new ? NULL : &goal->goal;
        Goal next =
            scrim_lead_aim(cloth, frames, last, guiding->guide->jumps, pose.position, &guide.lead);
        guide.lead.weight = is_loose(cloth, strand, row) ? 0 : weight;
        scrim_lead_hasten(cloth, last, scrim_cloth_position(cloth, strand, row), &next,
                          &guide.lead);
        *goal = (GuideGoal){next, own};
        if (!is_loose(cloth, strand, row)) {
            guide.lead.mass = makeup.mass;
            guide.lead.force = makeup.mass * guide.lead.haste;
            guide.lead.rate += scrim_lead_rate(cloth, weight, makeup.arc, elastic);
            guide.relief = cloth->tick.relief;
            guide.bend = scrim_quat_slerp(makeup.bend, bend, guide.relief);
        }
        scrim_cloth_scatter(cloth, row_lane(cloth, cloth->layout.guides, sizeof guide, strand, row),
                            &guide, sizeof guide);
    }
}

/// Links stay on, so that a collider cannot part the strands. They take the guide's lengths.
static void guide_links(ScrimCloth *cloth, int strand) {
    const GuideGoal *goals = cloth->goals.guide.items;
    size_t offset = offsetof(Guide, link_length) / sizeof(float) * cloth->kernels->lane_count;
    for (int row = 1; row < cloth->strands[strand].count; row++) {
        int next = scrim_cloth_neighbour(cloth, strand, row, 1);
        float length = scrim_vec3_distance(goals[cloth->strands[strand].first + row].goal.point,
                                           goals[cloth->strands[next].first + row].goal.point);
        bool is_guided = !is_loose(cloth, strand, row) && !is_loose(cloth, next, row);
        row_lane(cloth, cloth->layout.guides, sizeof(Guide), strand, row)[offset] =
            scrim_lerp(*POINT_FIELD(cloth, strand, row, makeup.link_length), length,
                       is_guided ? cloth->tick.relief : 0);
    }
}

void scrim_cloth_follow_guide(ScrimCloth *cloth, const ScrimClothInput *input,
                              const Frames *frames) {
    Guiding guiding = {&input->guide, frames, scrim_basis_inverse(cloth->recipe.sizing),
                       cloth->goals.guide.count == 0};
    // The spring's force is bounded, so it is exact only where nothing else pulls. This leaves the
    // middle weights to the spring.
    float squared = input->guide.weight * input->guide.weight;
    cloth->tick.relief = squared * squared;
    cloth->goals.guide.count = cloth->point_count;
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        guide_strand(cloth, &guiding, strand);
    }
    for (int strand = 0; cloth->layout.linked && strand < cloth->layout.strand_count; strand++) {
        guide_links(cloth, strand);
    }
}

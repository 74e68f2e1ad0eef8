// Runs a workload in Jolt: one soft body of Cosserat rods, among kinematic capsules.
extern "C" {
#include "workload.h"
}

#include "jolt.h"

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#include <memory>

using namespace JPH;

namespace {

constexpr float TICK_SECONDS = 1.0f / 60;
constexpr float POINT_MASS = DENSITY * SEGMENT_LENGTH;

/// Jolt cannot turn a clamped rod, so the first two points of a strand are driven, and the rod
/// between them follows. That leaves it one free point a strand fewer than Scrim.
constexpr int DRIVEN_POINTS = 2;

Vec3 to_vector(Point point) {
    return Vec3(float(point.x), float(point.y), float(point.z));
}

Mat44 parent_at(const Moment &moment) {
    return Mat44::sRotationTranslation(Quat::sRotation(Vec3::sAxisY(), float(moment.yaw)),
                                       to_vector(moment.centre));
}

Ref<SoftBodySharedSettings> make_rods(const Workload &workload) {
    Ref<SoftBodySharedSettings> rods = new SoftBodySharedSettings;
    Mat44 parent = parent_at(workload.moments[0]);
    for (int index = 0; index < POINT_COUNT; index++) {
        int along = index % workload.strand_length;
        SoftBodySharedSettings::Vertex vertex;
        (parent * to_vector(workload.points[index])).StoreFloat3(&vertex.mPosition);
        vertex.mInvMass = along < DRIVEN_POINTS ? 0 : 1 / POINT_MASS;
        rods->mVertices.push_back(vertex);
        uint32 rod = uint32(rods->mRodStretchShearConstraints.size());
        if (along > 0) {
            rods->mRodStretchShearConstraints.emplace_back(index - 1, index);
        }
        // Jolt measures a bend by half its angle, hence the 4.
        if (along > 1) {
            rods->mRodBendTwistConstraints.emplace_back(rod - 1, rod,
                                                        SEGMENT_LENGTH / (4 * BEND_STIFFNESS));
        }
        if (workload.is_ring && along >= DRIVEN_POINTS) {
            rods->mEdgeConstraints.emplace_back(index,
                                                (index + workload.strand_length) % POINT_COUNT);
        }
    }
    rods->CalculateEdgeLengths();
    rods->CalculateRodProperties();
    // This is Jolt's default, but for the driven rods. A thin bar's true inertia is far smaller,
    // and makes its strands stretch more.
    for (SoftBodySharedSettings::RodStretchShear &rod : rods->mRodStretchShearConstraints) {
        rod.mInvMass = 1 / POINT_MASS;
    }
    rods->Optimize();
    return rods;
}

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return 1;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override {
        return BroadPhaseLayer(0);
    }
};

class Run {
  public:
    Run(const Workload &given, int threads) : workload(given) {
        system.Init(16, 0, 64, 64, layers, broad_filter, pair_filter);
        for (int index = 0; index < workload.capsule_count; index++) {
            add_capsule(index);
        }
        SoftBodyCreationSettings settings(make_rods(workload), RVec3::sZero(), Quat::sIdentity(),
                                          0);
        settings.mNumIterations = SUBSTEPS;
        settings.mLinearDamping = DAMPING;
        settings.mFriction = FRICTION;
        settings.mVertexRadius = POINT_RADIUS;
        settings.mUpdatePosition = settings.mAllowSleeping = false;
        body = bodies().CreateSoftBody(settings);
        if (threads > 1) {
            jobs = std::make_unique<JobSystemThreadPool>(cMaxPhysicsJobs, cMaxPhysicsBarriers,
                                                         threads - 1);
            bodies().AddBody(body->GetID(), EActivation::Activate);
        }
        system.OptimizeBroadPhase();
    }

    void run_to(int last) {
        while (tick < last) {
            move_to(workload.moments[++tick]);
            // On one thread the soft body is stepped alone, without the rest of a physics update.
            if (jobs) {
                system.Update(TICK_SECONDS, 1, &scratch, jobs.get());
            } else {
                cloth().CustomUpdate(TICK_SECONDS, *body, system);
            }
        }
    }

    SoftBodyMotionProperties &cloth() {
        return *static_cast<SoftBodyMotionProperties *>(body->GetMotionProperties());
    }

  private:
    BodyInterface &bodies() {
        return system.GetBodyInterfaceNoLock();
    }

    void add_capsule(int index) {
        const Capsule &capsule = workload.moments[0].capsules[index];
        float half = (to_vector(capsule.to) - to_vector(capsule.from)).Length() / 2;
        float radius = float(capsule.radius);
        const Shape *shape = half > 0 ? static_cast<Shape *>(new CapsuleShape(half, radius))
                                      : new SphereShape(radius);
        BodyCreationSettings settings(shape, RVec3::sZero(), Quat::sIdentity(),
                                      EMotionType::Kinematic, 0);
        settings.mFriction = FRICTION;
        capsules[index] = bodies().CreateAndAddBody(settings, EActivation::DontActivate);
    }

    /// Jolt holds colliders still over its substeps, so they go to the tick's end at once.
    void move_to(const Moment &moment) {
        for (int index = 0; index < workload.capsule_count; index++) {
            Vec3 from = to_vector(moment.capsules[index].from);
            Vec3 to = to_vector(moment.capsules[index].to);
            bodies().SetPositionAndRotation(capsules[index], (from + to) / 2,
                                            Quat::sFromTo(Vec3::sAxisY(), to - from),
                                            EActivation::DontActivate);
        }
        Mat44 parent = parent_at(moment);
        for (int root = 0; root < POINT_COUNT; root += workload.strand_length) {
            for (int index = root; index < root + DRIVEN_POINTS; index++) {
                SoftBodyVertex &vertex = cloth().GetVertex(index);
                Vec3 goal = parent * to_vector(workload.points[index]);
                vertex.mVelocity = (goal - vertex.mPosition) / TICK_SECONDS;
            }
        }
    }

    const Workload &workload;
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter broad_filter;
    ObjectLayerPairFilter pair_filter;
    TempAllocatorImpl scratch{1 << 20};
    PhysicsSystem system;
    std::unique_ptr<JobSystemThreadPool> jobs;
    BodyID capsules[MOST_CAPSULES];
    Body *body;
    int tick = 0;
};

void *open_run(const Workload *workload, int threads) {
    start_jolt();
    return new Run(*workload, threads);
}

void run_to(void *run, int tick) {
    static_cast<Run *>(run)->run_to(tick);
}

void read_points(void *run, Point *points) {
    for (const SoftBodyVertex &vertex : static_cast<Run *>(run)->cloth().GetVertices()) {
        *points++ = {vertex.mPosition.GetX(), vertex.mPosition.GetY(), vertex.mPosition.GetZ()};
    }
}

void close_run(void *run) {
    delete static_cast<Run *>(run);
}

} // namespace

const ClothDriver JOLT_DRIVER = {open_run, run_to, read_points, close_run};

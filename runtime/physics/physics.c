#include "physics/physics.h"

#include "base/heap.h"
#include "base/log.h"
#include "physics/chunks.h"

#include <Bullet3Common/b3Logging.h>
#include <SharedMemory/PhysicsClientC_API.h>
#include <SharedMemory/PhysicsDirectC_API.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef b3SharedMemoryCommandHandle Command;
typedef b3SharedMemoryStatusHandle Status;

typedef enum {
    CALL_SUBMIT_CHUNK,
    CALL_ADD,
    CALL_REMOVE,
    CALL_JOIN,
    CALL_SET_STATE,
    CALL_SET_VELOCITY,
    CALL_MOVE_FIXED,
    CALL_STEER,
    CALL_STEP,
} CallKind;

struct PhysicsCall {
    CallKind kind;
    BodyId body;
    BodyState state;
    union {
        uint32_t chunk;
        BodyDesc desc;
        bool rough;
        struct {
            BodyId other;
            Vec3 in_body, in_other;
        } joint;
    };
};

// Beyond this many, there is no journal until the next reset.
enum { MOST_CALLS = 8192 };

struct Physics {
    b3PhysicsClientHandle client;
    float step_seconds;
    bool in_use; // Bullet has been given something since the last reset
    TriangleList level;
    ChunkSet chunks; // built on first need
    uint32_t body_count;
    IndexArray removed; // since the last step
    IndexArray joints;
    ARRAY(PhysicsCall) journal;
};

// Bullet itself puts a body in one of the first two groups, by its mass.
enum { MOVING_GROUP = 1, FIXED_GROUP = 2, RESTING_GROUP = 4 };
enum { BASE_LINK = -1 };
static const double ORIGIN[3] = {0, 0, 0}, UNTURNED[4] = {0, 0, 0, 1};

#define DOUBLES(v) ((const double[]){(v).x, (v).y, (v).z})

static Vec3 vec3_from(const double *v) {
    return (Vec3){(float)v[0], (float)v[1], (float)v[2]};
}

// Bullet prints on standard output, which belongs to the user's script.
static void discard_message(const char *message) {
    (void)message;
}

static void log_message(const char *message) {
    log_line("aggro: Bullet: %s", message);
}

static void note(Physics *physics, PhysicsCall call) {
    if (physics->journal.count <= MOST_CALLS) array_push(NULL, &physics->journal, call);
}

static Status submit(Physics *physics, Command command) {
    return b3SubmitClientCommandAndWaitStatus(physics->client, command);
}

static Command set_precision(Command command, bool rough) {
    b3PhysicsParamSetNumSolverIterations(command, rough ? 6 : 20);
    // Bullet finds one contact a step, and drops those that have slid this share of the body's
    // size. At its own 0.02 a sliding crate stands on one corner, and is pressed into the floor.
    // It also widens every body's bounds by as many metres, which is slow for small ones.
    b3PhysicsParamSetContactBreakingThreshold(command, rough ? 0.05 : 0.2);
    return command;
}

static void empty_world(Physics *physics) {
    Command command = b3InitResetSimulationCommand(physics->client);
    b3InitResetSimulationSetFlags(command, RESET_USE_DISCRETE_DYNAMICS_WORLD);
    submit(physics, command);
    command = b3InitPhysicsParamCommand(physics->client);
    b3PhysicsParamSetGravity(command, 0, -GRAVITY, 0);
    b3PhysicsParamSetTimeStep(command, physics->step_seconds);
    b3PhysicsParamSetCollisionFilterMode(command, 0);
    set_precision(command, false);
    b3PhysicsParamSetDefaultContactERP(command, 0.2);
    b3PhysicsParameterSetDeterministicOverlappingPairs(command, 1);
    submit(physics, command);
}

void physics_start(Physics *physics) {
    if (physics->client) return;
#ifdef __GLIBC__
    // Each reset frees megabytes of pools and takes them again. Handing them back to the system in
    // between would cost more than the reset itself.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    b3SetCustomPrintfFunc(discard_message);
    b3SetCustomWarningMessageFunc(discard_message);
    b3SetCustomErrorMessageFunc(log_message);
    physics->client = b3ConnectPhysicsDirect();
    if (!physics->client) log_fatal("cannot start Bullet");
    // Or it copies each piece of the level for a renderer of its own.
    Command command = b3InitConfigureOpenGLVisualizer(physics->client);
    b3ConfigureOpenGLVisualizerSetVisualizationFlags(command, COV_ENABLE_TINY_RENDERER, 0);
    submit(physics, command);
    empty_world(physics);
}

Physics *physics_create(float step_seconds) {
    Physics *physics = heap_alloc(1, sizeof *physics);
    physics->step_seconds = step_seconds;
    return physics;
}

// Bullet frees its bodies before its joints, and then reads them.
static void remove_joints(Physics *physics) {
    for (uint32_t i = 0; i < physics->joints.count; i++)
        submit(physics,
               b3InitRemoveUserConstraintCommand(physics->client, (int)physics->joints.items[i]));
    physics->joints.count = 0;
}

void physics_destroy(Physics *physics) {
    if (!physics) return;
    remove_joints(physics);
    array_free(NULL, &physics->joints);
    if (physics->client) b3DisconnectSharedMemory(physics->client);
    chunks_free(&physics->chunks);
    array_free(NULL, &physics->removed);
    array_free(NULL, &physics->journal);
    free(physics);
}

void physics_reset(Physics *physics) {
    if (!physics->in_use) return;
    remove_joints(physics);
    empty_world(physics);
    physics->in_use = false;
    physics->body_count = physics->removed.count = physics->journal.count = 0;
    for (uint32_t i = 0; i < physics->chunks.chunks.count; i++)
        physics->chunks.chunks.items[i].submitted = false;
}

void physics_set_level(Physics *physics, TriangleList triangles) {
    physics_reset(physics);
    chunks_free(&physics->chunks);
    physics->level = triangles;
}

static int create_body(Physics *physics, Command command) {
    int body = b3GetStatusBodyIndex(submit(physics, command));
    if (body < 0) log_fatal("Bullet refused a body");
    physics->in_use = true;
    return body;
}

static void set_dynamics(Physics *physics, int body, const BodyDesc *desc) {
    Command command = b3InitChangeDynamicsInfo(physics->client);
    float friction = desc->inertia > 0 ? LIMB_FRICTION : FRICTION;
    b3ChangeDynamicsInfoSetLateralFriction(command, body, BASE_LINK, desc->steered ? 0 : friction);
    b3ChangeDynamicsInfoSetLinearDamping(command, body, desc->steered ? 0 : 0.02);
    b3ChangeDynamicsInfoSetAngularDamping(command, body, 0.1);
    b3ChangeDynamicsInfoSetCollisionMargin(command, body, 0.001); // a box is rounded off by it
    b3ChangeDynamicsInfoSetActivationState(
        command, body, desc->mass == 0 ? eActivationStateSleep : eActivationStateDisableSleeping);
    if (desc->kind == SHAPE_CAPSULE && desc->mass > 0 && !desc->steered &&
        desc->inertia == 0) { // or it rolls for minutes
        b3ChangeDynamicsInfoSetRollingFriction(command, body, BASE_LINK, 0.02 * desc->half.x);
        b3ChangeDynamicsInfoSetSpinningFriction(command, body, BASE_LINK, 0.02 * desc->half.x);
    }
    if (desc->steered || desc->inertia > 0) { // the inertia is taken only together with a mass
        double inertia[] = {desc->inertia, desc->inertia, desc->inertia};
        b3ChangeDynamicsInfoSetMass(command, body, BASE_LINK, desc->mass);
        b3ChangeDynamicsInfoSetLocalInertiaDiagonal(command, body, BASE_LINK, inertia);
    }
    submit(physics, command);
}

static void set_filter(Physics *physics, int body, int group, int meets) {
    Command command = b3CollisionFilterCommandInit(physics->client);
    b3SetCollisionFilterGroupMask(command, body, BASE_LINK, group, meets);
    submit(physics, command);
}

static void submit_chunk(Physics *physics, uint32_t number) {
    note(physics, (PhysicsCall){CALL_SUBMIT_CHUNK, .chunk = number});
    Chunk *chunk = &physics->chunks.chunks.items[number];
    int count = 3 * (int)chunk->triangles.count;
    const float *coordinates = (const float *)chunk->triangles.items;
    double *vertices = heap_alloc((size_t)count * 3, sizeof *vertices);
    int *indices = heap_alloc((size_t)count, sizeof *indices);
    for (int i = 0; i < 3 * count; i++) vertices[i] = coordinates[i];
    for (int i = 0; i < count; i++) indices[i] = i;
    Command command = b3CreateCollisionShapeCommandInit(physics->client);
    int part = b3CreateCollisionShapeAddConcaveMesh(
        physics->client, command, (const double[]){1, 1, 1}, vertices, count, indices, count);
    b3CreateCollisionSetFlag(command, part, GEOM_FORCE_CONCAVE_TRIMESH);
    int shape = b3GetStatusCollisionShapeUniqueId(submit(physics, command));
    free(vertices);
    free(indices);
    command = b3CreateMultiBodyCommandInit(physics->client);
    b3CreateMultiBodyBase(command, 0, shape, -1, ORIGIN, UNTURNED, ORIGIN, UNTURNED);
    b3CreateMultiBodyUseMaximalCoordinates(command);
    set_dynamics(physics, create_body(physics, command), &(BodyDesc){0});
    chunk->submitted = true;
}

void physics_need_level(Physics *physics, Bounds bounds) {
    physics_start(physics);
    if (!physics->chunks.sorted) physics->chunks = chunks_build(physics->level);
    for (uint32_t i = 0; i < physics->chunks.chunks.count;) {
        Chunk *chunk = &physics->chunks.chunks.items[i];
        bool near = bounds_overlap(chunk->bounds, bounds);
        if (near && chunk->parts == 0 && !chunk->submitted) submit_chunk(physics, i);
        i += near ? 1 : 1 + chunk->parts;
    }
}

static Command velocity_command(Physics *physics, BodyId body, Vec3 velocity, Vec3 spin) {
    Command command = b3CreatePoseCommandInit(physics->client, (int)body - 1);
    b3CreatePoseCommandSetBaseLinearVelocity(command, DOUBLES(velocity));
    b3CreatePoseCommandSetBaseAngularVelocity(command, DOUBLES(spin));
    return command;
}

// The command for a box or a capsule takes a few microseconds. That for a multibody takes over a
// hundred, most of them to describe the body to the client.
BodyId physics_add(Physics *physics, const BodyDesc *desc, const BodyState *state) {
    physics_start(physics);
    note(physics, (PhysicsCall){CALL_ADD, .state = *state, .desc = *desc});
    Vec3 half = desc->half, at = state->center;
    Quat q = state->rotation;
    Command command = b3CreateBoxShapeCommandInit(physics->client);
    if (desc->kind == SHAPE_CAPSULE) {
        b3CreateBoxCommandSetCollisionShapeType(command, COLLISION_SHAPE_TYPE_CAPSULE_Y);
        half.y = 2 * maxf(half.y - half.x, 0); // it takes the length between the caps
    }
    b3CreateBoxCommandSetHalfExtents(command, half.x, half.y, half.z);
    b3CreateBoxCommandSetMass(command, desc->mass);
    b3CreateBoxCommandSetStartPosition(command, at.x, at.y, at.z);
    b3CreateBoxCommandSetStartOrientation(command, q.x, q.y, q.z, q.w);
    int body = create_body(physics, command);
    physics->body_count++;
    set_dynamics(physics, body, desc);
    if (desc->ghostly) set_filter(physics, body, MOVING_GROUP, FIXED_GROUP);
    if (desc->inertia > 0) set_filter(physics, body, MOVING_GROUP, FIXED_GROUP | RESTING_GROUP);
    if (desc->resting) set_filter(physics, body, RESTING_GROUP, MOVING_GROUP);
    if (desc->mass > 0)
        submit(physics, velocity_command(physics, (BodyId)body + 1, state->velocity, state->spin));
    return (BodyId)body + 1;
}

void physics_remove(Physics *physics, BodyId body) {
    note(physics, (PhysicsCall){CALL_REMOVE, .body = body});
    array_push(NULL, &physics->removed, body);
}

void physics_join(Physics *physics, BodyId a, Vec3 in_a, BodyId b, Vec3 in_b) {
    note(physics, (PhysicsCall){CALL_JOIN, .body = a, .joint = {b, in_a, in_b}});
    struct b3JointInfo info = {.m_jointType = ePoint2PointType,
                               .m_parentFrame = {in_a.x, in_a.y, in_a.z, 0, 0, 0, 1},
                               .m_childFrame = {in_b.x, in_b.y, in_b.z, 0, 0, 0, 1}};
    Command command = b3InitCreateUserConstraintCommand(physics->client, (int)a - 1, BASE_LINK,
                                                        (int)b - 1, BASE_LINK, &info);
    int joint = b3GetStatusUserConstraintUniqueId(submit(physics, command));
    if (joint < 0) log_fatal("Bullet refused a joint");
    array_push(NULL, &physics->joints, (uint32_t)joint);
}

uint32_t physics_body_count(const Physics *physics) {
    return physics->body_count;
}

static void set_state(Physics *physics, BodyId body, const BodyState *state) {
    Command command = velocity_command(physics, body, state->velocity, state->spin);
    Quat q = state->rotation;
    b3CreatePoseCommandSetBasePosition(command, state->center.x, state->center.y, state->center.z);
    b3CreatePoseCommandSetBaseOrientation(command, q.x, q.y, q.z, q.w);
    submit(physics, command);
}

void physics_set_state(Physics *physics, BodyId body, const BodyState *state) {
    note(physics, (PhysicsCall){CALL_SET_STATE, .body = body, .state = *state});
    set_state(physics, body, state);
}

void physics_set_velocity(Physics *physics, BodyId body, Vec3 velocity, Vec3 spin) {
    note(physics, (PhysicsCall){CALL_SET_VELOCITY, .body = body,
                                .state = {.velocity = velocity, .spin = spin}});
    submit(physics, velocity_command(physics, body, velocity, spin));
}

// Bullet brings a body's bounds up to date only while it is awake.
void physics_move_fixed(Physics *physics, BodyId body, const BodyState *state) {
    note(physics, (PhysicsCall){CALL_MOVE_FIXED, .body = body, .state = *state});
    set_state(physics, body, state);
    Command command = b3InitChangeDynamicsInfo(physics->client);
    b3ChangeDynamicsInfoSetActivationState(command, (int)body - 1, eActivationStateDisableSleeping);
    submit(physics, command);
}

// Bullet takes up a new inertia only after a step, so in its first one the body can tilt.
void physics_steer(Physics *physics, BodyId body, Vec3 velocity) {
    note(physics, (PhysicsCall){CALL_STEER, .body = body, .state.velocity = velocity});
    Command command = velocity_command(physics, body, velocity, (Vec3){0});
    b3CreatePoseCommandSetBaseOrientation(command, 0, 0, 0, 1);
    submit(physics, command);
}

// A reset frees every box and capsule, even one that Bullet's command for removal has freed. So a
// removed body stays, asleep and meeting nothing.
static void switch_off(Physics *physics, int body) {
    set_filter(physics, body, 0, 0);
    set_dynamics(physics, body, &(BodyDesc){0});
}

void physics_step(Physics *physics, bool rough) {
    for (uint32_t i = 0; i < physics->removed.count; i++)
        switch_off(physics, (int)physics->removed.items[i] - 1);
    physics->removed.count = 0;
    if (!physics->in_use) return;
    note(physics, (PhysicsCall){CALL_STEP, .rough = rough});
    if (rough) submit(physics, set_precision(b3InitPhysicsParamCommand(physics->client), true));
    submit(physics, b3InitStepSimulationCommand(physics->client));
    if (rough) submit(physics, set_precision(b3InitPhysicsParamCommand(physics->client), false));
}

bool physics_journal(const Physics *physics, PhysicsJournal *journal) {
    *journal =
        (PhysicsJournal){physics->journal.items, physics->journal.count * sizeof(PhysicsCall)};
    return physics->journal.count <= MOST_CALLS;
}

static void repeat_call(Physics *physics, const PhysicsCall *call) {
    BodyId body = call->body;
    const BodyState *state = &call->state;
    switch (call->kind) {
    case CALL_SUBMIT_CHUNK: submit_chunk(physics, call->chunk); break;
    case CALL_ADD: physics_add(physics, &call->desc, state); break;
    case CALL_REMOVE: physics_remove(physics, body); break;
    case CALL_JOIN:
        physics_join(physics, body, call->joint.in_body, call->joint.other, call->joint.in_other);
        break;
    case CALL_SET_STATE: physics_set_state(physics, body, state); break;
    case CALL_SET_VELOCITY:
        physics_set_velocity(physics, body, state->velocity, state->spin);
        break;
    case CALL_MOVE_FIXED: physics_move_fixed(physics, body, state); break;
    case CALL_STEER: physics_steer(physics, body, state->velocity); break;
    case CALL_STEP: physics_step(physics, call->rough); break;
    }
}

void physics_repeat(Physics *physics, PhysicsJournal journal) {
    physics_reset(physics);
    for (size_t i = 0; i < journal.size / sizeof(PhysicsCall); i++)
        repeat_call(physics, &journal.calls[i]);
}

BodyState physics_state(Physics *physics, BodyId body) {
    Status status =
        submit(physics, b3RequestActualStateCommandInit(physics->client, (int)body - 1));
    const double *pose = NULL, *rates = NULL;
    if (!b3GetStatusActualState(status, NULL, NULL, NULL, NULL, &pose, &rates, NULL))
        log_fatal("Bullet lost a body");
    Quat rotation = {(float)pose[3], (float)pose[4], (float)pose[5], (float)pose[6]};
    return (BodyState){vec3_from(pose), rotation, vec3_from(rates), vec3_from(rates + 3)};
}

bool physics_ray(Physics *physics, Segment ray, RayHit *hit) {
    physics_start(physics);
    submit(physics, b3CreateRaycastCommandInit(physics->client, ray.from.x, ray.from.y, ray.from.z,
                                               ray.to.x, ray.to.y, ray.to.z));
    struct b3RaycastInformation result;
    b3GetRaycastInformation(physics->client, &result);
    if (result.m_numRayHits < 1 || result.m_rayHits->m_hitObjectUniqueId < 0) return false;
    const struct b3RayHitInfo *first = result.m_rayHits;
    *hit = (RayHit){.position = vec3_from(first->m_hitPositionWorld),
                    .normal = vec3_from(first->m_hitNormalWorld),
                    .distance = (float)first->m_hitFraction * vec3_distance(ray.from, ray.to)};
    return true;
}

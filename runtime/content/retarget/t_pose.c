#include "content/retarget/t_pose.h"

#include "base/heap.h"
#include "content/model/skeleton.h"
#include "content/model/skin.h"
#include "content/retarget/neutral_pose.h"
#include "math/rotations.h"
#include "math/transforms.h"

#include <stdlib.h>

#define CLEARLY_BENT 0.9f // the cosine of a joint's bend, from which its hinge can be told

// Along the axes, and to a cube's corners.
enum { HULL_DIRECTIONS = 14 };

// The neutral pose, and the turns that take it to the T-pose.
typedef struct {
    TPose *t_pose;
    Affine *placed;
    BodyPose pose;
    bool is_plain; // if not, its back is bent by a pose, and not by its build
} Straightening;

Vec3 t_pose_between(const TPose *t_pose, const Vec3 *positions, HumanBone left) {
    return vec3_lerp(positions[t_pose_node(t_pose, left)],
                     positions[t_pose_node(t_pose, bone_on(SIDE_RIGHT, left))], 0.5f);
}

float t_pose_clearance(const TPose *t_pose, const Hull *hull, const BodyPose *pose) {
    float lowest = INFINITY;
    for (const SkinPoint *at = hull->items; at && at < hull->items + hull->count; at++) {
        lowest = minf(lowest, pose->positions[at->node].y +
                                  quat_rotate(pose->turns[at->node], at->offset).y);
    }
    return lowest - t_pose->floor;
}

// A leg with no foot ends as far below the knee as that is below the hip.
static Vec3 ankle_of(const TPose *t_pose, const Vec3 *positions, BodySide side) {
    uint32_t foot = t_pose_node(t_pose, bone_on(side, BONE_LEFT_FOOT));
    if (foot != NO_NODE) return positions[foot];
    return vec3_lerp(positions[t_pose_node(t_pose, bone_on(side, BONE_LEFT_UPPER_LEG))],
                     positions[t_pose_node(t_pose, bone_on(side, BONE_LEFT_LOWER_LEG))], 2);
}

static void measure(TPose *t_pose, const Vec3 *positions, bool may_be_in_air) {
    t_pose->pelvis = t_pose_between(t_pose, positions, BONE_LEFT_UPPER_LEG);
    t_pose->ankle = INFINITY;
    for (BodySide side = 0; side < SIDE_COUNT; side++) {
        Vec3 hip = positions[t_pose_node(t_pose, bone_on(side, BONE_LEFT_UPPER_LEG))];
        Vec3 knee = positions[t_pose_node(t_pose, bone_on(side, BONE_LEFT_LOWER_LEG))];
        Vec3 ankle = ankle_of(t_pose, positions, side);
        t_pose->leg += (vec3_distance(hip, knee) + vec3_distance(knee, ankle)) / 2;
        t_pose->ankle = minf(t_pose->ankle, ankle.y);
    }
    bool is_on_floor = !may_be_in_air && t_pose->ankle >= 0 && t_pose->ankle < 0.6f * t_pose->leg;
    t_pose->floor = is_on_floor ? 0 : t_pose->ankle - 0.1f * t_pose->leg;
}

// What lies between the root and the hips goes with the hips.
static void find_leaders(TPose *t_pose, const Vec3 *positions) {
    const Model *model = t_pose->model;
    uint32_t hips = t_pose_node(t_pose, BONE_HIPS);
    for (uint32_t i = 0; i < model->nodes.count; i++)
        t_pose->leaders[i] = i ? model->nodes.items[i].parent : NO_NODE;
    t_pose->root = NO_NODE;
    for (uint32_t at = hips; at && t_pose->root == NO_NODE;) {
        at = model->nodes.items[at].parent;
        bool is_low = positions[at].y < t_pose->pelvis.y - 0.7f * t_pose->leg;
        *(is_low ? &t_pose->root : &t_pose->leaders[at]) = is_low ? at : hips;
    }
    for (HumanBone bone = BONE_HIPS + 1; bone < BONE_COUNT; bone++) {
        uint32_t node = t_pose_node(t_pose, bone);
        uint32_t above = t_pose_node(t_pose, humanoid_parent(&model->humanoid, bone));
        if (node != NO_NODE && !node_is_within(model, node, above)) t_pose->leaders[node] = above;
    }
    t_pose->leaders[hips] = NO_NODE;
}

// Fails if the leaders go round in a circle.
static bool find_order(TPose *t_pose) {
    uint32_t count = t_pose->model->nodes.count;
    bool *done = heap_alloc(count, sizeof *done);
    for (int pass = 0; pass < BONE_COUNT && t_pose->order.count < count; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            if (done[i] || (t_pose->leaders[i] != NO_NODE && !done[t_pose->leaders[i]])) continue;
            done[i] = true;
            array_push(NULL, &t_pose->order, i);
        }
    }
    free(done);
    return t_pose->order.count == count;
}

// Zero if either part is missing.
static Vec3 span(const Straightening *work, HumanBone from, HumanBone to) {
    uint32_t a = t_pose_node(work->t_pose, from), b = t_pose_node(work->t_pose, to);
    if (a == NO_NODE || b == NO_NODE) return (Vec3){0};
    return vec3_normalized(vec3_sub(work->placed[b].origin, work->placed[a].origin));
}

static Quat aimed(Quat turn, Vec3 direction, Vec3 wanted) {
    return quat_after(quat_between(quat_rotate(turn, direction), wanted), turn);
}

// Turns it about `axis` until `direction` leans to `wanted`, which is square to that axis.
static Quat rolled(Quat turn, Vec3 axis, Vec3 direction, Vec3 wanted) {
    Vec3 now = quat_rotate(turn, direction);
    float angle = atan2f(vec3_dot(vec3_cross(now, wanted), axis), vec3_dot(now, wanted));
    return vec3_is_zero(direction) ? turn : quat_after(quat_about(axis, degrees(angle)), turn);
}

// A body that stands square is left as it is, since a stoop may be part of its build.
static Quat straight_hips(const Straightening *work) {
    const Vec3 *positions = work->pose.positions;
    Vec3 left = span(work, BONE_RIGHT_UPPER_LEG, BONE_LEFT_UPPER_LEG);
    Vec3 up = vec3_sub(t_pose_between(work->t_pose, positions, BONE_LEFT_UPPER_ARM),
                       work->t_pose->pelvis);
    Quat turn = aimed(QUAT_IDENTITY, left, vec3_of(1, 0, 0));
    if (work->is_plain && vec3_normalized(up).y > 0.65f) return turn;
    return rolled(turn, vec3_of(1, 0, 0), up, vec3_of(0, 1, 0));
}

// An elbow bends forwards, and a knee backwards.
static Quat straight_limb(const Straightening *work, HumanBone upper, Quat turn, Vec3 along) {
    Vec3 first = span(work, upper, upper + 1), second = span(work, upper + 1, upper + 2);
    turn = aimed(turn, first, along);
    if (vec3_dot(first, second) > CLEARLY_BENT) return turn;
    return rolled(turn, along, second, vec3_of(0, 0, along.y < 0 ? -1 : 1));
}

static Quat straight_back(const Straightening *work, HumanBone bone, Quat turn) {
    HumanBone above = bone + 1;
    while (t_pose_node(work->t_pose, above) == NO_NODE) above++;
    turn = aimed(turn, span(work, bone, above), vec3_of(0, 1, 0));
    if (above < BONE_NECK) return turn;
    Vec3 left = span(work, BONE_RIGHT_UPPER_ARM, BONE_LEFT_UPPER_ARM);
    return rolled(turn, vec3_of(0, 1, 0), left, vec3_of(1, 0, 0));
}

static Quat straight_hand(const Straightening *work, BodySide side, Quat turn, Vec3 out) {
    turn = aimed(turn, span(work, bone_on(side, BONE_LEFT_HAND), bone_on(side, BONE_LEFT_MIDDLE)),
                 out);
    Vec3 knuckles = span(work, bone_on(side, BONE_LEFT_LITTLE), bone_on(side, BONE_LEFT_INDEX));
    return rolled(turn, out, knuckles, vec3_of(0, 0, 1));
}

// `turn` is its leader's. A foot that stands on the floor is flat already.
static Quat straight_part(const Straightening *work, HumanBone bone, Quat turn) {
    BodySide side = bone >= BONE_RIGHT_EYE ? SIDE_RIGHT : SIDE_LEFT;
    HumanBone left = bone_on_left(bone);
    Vec3 out = vec3_of(side == SIDE_LEFT ? 1 : -1, 0, 0), down = vec3_of(0, -1, 0);
    const TPose *t_pose = work->t_pose;
    if (!work->is_plain && bone == BONE_HEAD) return QUAT_IDENTITY; // most poses look ahead
    if (!work->is_plain && bone > BONE_HIPS && bone < BONE_NECK)
        return straight_back(work, bone, turn);
    switch (left) {
    case BONE_HIPS: return straight_hips(work);
    case BONE_LEFT_UPPER_LEG: return straight_limb(work, bone, turn, down);
    case BONE_LEFT_LOWER_LEG: return aimed(turn, span(work, bone, bone + 1), down);
    case BONE_LEFT_FOOT: {
        float lift = work->placed[t_pose_node(t_pose, bone)].origin.y - t_pose->ankle;
        bool stands = lift < 0.05f * t_pose->leg && span(work, bone - 2, bone).y < -0.8f;
        return stands ? QUAT_IDENTITY : turn;
    }
    case BONE_LEFT_UPPER_ARM: return straight_limb(work, bone, turn, out);
    case BONE_LEFT_LOWER_ARM: return aimed(turn, span(work, bone, bone + 1), out);
    case BONE_LEFT_HAND: return straight_hand(work, side, turn, out);
    default: break;
    }
    bool is_finger = left >= BONE_LEFT_INDEX && (left - BONE_LEFT_INDEX) % 3 < 2;
    return is_finger ? aimed(turn, span(work, bone, bone + 1), out) : turn;
}

static void straighten(Straightening *work) {
    TPose *t_pose = work->t_pose;
    Quat *turns = work->pose.turns;
    for (uint32_t k = 0; k < t_pose->order.count; k++) {
        uint32_t i = t_pose->order.items[k], leader = t_pose->leaders[i];
        turns[i] = leader == NO_NODE ? QUAT_IDENTITY : turns[leader];
        Vec3 origin = work->placed[i].origin;
        if (leader != NO_NODE) {
            origin = vec3_add(t_pose->nodes[leader].origin,
                              quat_rotate(turns[i], vec3_sub(origin, work->placed[leader].origin)));
        }
        for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
            if (t_pose_node(t_pose, bone) == i) turns[i] = straight_part(work, bone, turns[i]);
        }
        t_pose->nodes[i] = affine_turned(&work->placed[i], turns[i], origin);
    }
}

static Vec3 hull_direction(int i) {
    if (i >= 6) return vec3_of(i & 1 ? 1 : -1, i & 2 ? 1 : -1, (i - 6) & 4 ? 1 : -1);
    float sign = i & 1 ? 1 : -1;
    return vec3_of(i / 2 == 0 ? sign : 0, i / 2 == 1 ? sign : 0, i / 2 == 2 ? sign : 0);
}

// Adds the outermost of the vertices that the part moves most.
static void add_skin(const TPose *t_pose, HumanBone bone, Hull *hull) {
    const Model *model = t_pose->model;
    uint32_t node = t_pose_node(t_pose, bone), first = hull->count;
    for (uint32_t i = 0; node != NO_NODE && model->joints.count && i < model->vertices.count; i++) {
        const Vertex *vertex = &model->vertices.items[i];
        const Joint *joint = &model->joints.items[vertex_main_joint(vertex)];
        bool on_face = bone == BONE_HEAD && node_is_within(model, joint->node, node);
        if (joint->node != node && !on_face) continue;
        Vec3 offset = vec3_sub(affine_point(&t_pose->nodes[joint->node],
                                            affine_point(&joint->to_node, vertex->position)),
                               t_pose->nodes[node].origin);
        while (hull->count < first + HULL_DIRECTIONS)
            array_push(NULL, hull, (SkinPoint){node, offset});
        for (int k = 0; k < HULL_DIRECTIONS; k++) {
            Vec3 *best = &hull->items[first + k].offset;
            if (vec3_dot(vec3_sub(offset, *best), hull_direction(k)) > 0) *best = offset;
        }
    }
}

// With no skin, its torso is a slab a little narrower than its shoulders.
static void find_torso(TPose *t_pose) {
    for (HumanBone bone = BONE_HIPS; bone <= BONE_UPPER_CHEST; bone++)
        add_skin(t_pose, bone, &t_pose->torso);
    add_skin(t_pose, BONE_HEAD, &t_pose->head);
    if (t_pose->torso.count) return;
    float half =
        0.33f * vec3_distance(t_pose->nodes[t_pose_node(t_pose, BONE_LEFT_UPPER_ARM)].origin,
                              t_pose->nodes[t_pose_node(t_pose, BONE_RIGHT_UPPER_ARM)].origin);
    for (HumanBone bone = BONE_HIPS; bone <= BONE_UPPER_CHEST; bone++) {
        for (int k = 0; t_pose_node(t_pose, bone) != NO_NODE && k < 6; k++) {
            array_push(NULL, &t_pose->torso,
                       (SkinPoint){t_pose_node(t_pose, bone), vec3_scale(hull_direction(k), half)});
        }
    }
}

// With no skin, a sole is a heel and a toe. Either way it is on the floor as the body stands.
static void find_sole(TPose *t_pose, BodySide side) {
    Hull *sole = &t_pose->soles[side];
    uint32_t foot = t_pose_node(t_pose, bone_on(side, BONE_LEFT_FOOT));
    uint32_t toes = t_pose_node(t_pose, bone_on(side, BONE_LEFT_TOES));
    if (foot == NO_NODE) return;
    Vec3 ankle = t_pose->nodes[foot].origin;
    add_skin(t_pose, bone_on(side, BONE_LEFT_FOOT), sole);
    add_skin(t_pose, bone_on(side, BONE_LEFT_TOES), sole);
    if (!sole->count) {
        Vec3 ball = toes == NO_NODE ? vec3_of(0, 0, 0.18f * t_pose->leg)
                                    : vec3_flat(vec3_sub(t_pose->nodes[toes].origin, ankle));
        array_push(NULL, sole, (SkinPoint){foot, vec3_scale(ball, -0.3f)});
        array_push(NULL, sole, (SkinPoint){foot, ball});
    }
    float lowest = INFINITY;
    for (SkinPoint *at = sole->items; at < sole->items + sole->count; at++)
        lowest = minf(lowest, t_pose->nodes[at->node].origin.y + at->offset.y - ankle.y);
    for (SkinPoint *at = sole->items; at < sole->items + sole->count; at++)
        at->offset.y += t_pose->floor - t_pose->ankle - lowest;
}

static void find_grip(TPose *t_pose, BodySide side) {
    uint32_t hand = t_pose_node(t_pose, bone_on(side, BONE_LEFT_HAND));
    uint32_t knuckle = t_pose_node(t_pose, bone_on(side, BONE_LEFT_INDEX));
    if (hand == NO_NODE) return;
    Hull palm = {0};
    Bounds bounds = bounds_empty();
    add_skin(t_pose, bone_on(side, BONE_LEFT_HAND), &palm);
    for (uint32_t i = 0; i < palm.count; i++) bounds = bounds_with(bounds, palm.items[i].offset);
    Vec3 *grip = &t_pose->grips[side];
    *grip = vec3_add(t_pose->nodes[hand].origin, palm.count ? bounds_center(bounds) : (Vec3){0});
    if (knuckle != NO_NODE)
        grip->x = vec3_lerp(t_pose->nodes[hand].origin, t_pose->nodes[knuckle].origin, 0.8f).x;
    array_free(NULL, &palm);
}

bool t_pose_find(TPose *t_pose, const Model *model, const Model *other) {
    uint32_t count = model->nodes.count;
    *t_pose = (TPose){.model = model,
                      .facing = humanoid_facing(model),
                      .locals = heap_alloc(count, sizeof *t_pose->locals),
                      .nodes = heap_alloc(count, sizeof *t_pose->nodes),
                      .leaders = heap_alloc(count, sizeof *t_pose->leaders)};
    Straightening work = {t_pose,
                          heap_alloc(count, sizeof(Affine)),
                          {heap_alloc(count, sizeof(Quat)), heap_alloc(count, sizeof(Vec3))},
                          neutral_pose_find(model, other, t_pose->locals)};
    skeleton_place(model, t_pose->locals, work.placed);
    for (uint32_t i = 0; i < count; i++) {
        Quat back = quat_inverse(t_pose->facing);
        work.pose.positions[i] = quat_rotate(back, work.placed[i].origin);
        work.placed[i] = affine_turned(&work.placed[i], back, work.pose.positions[i]);
    }
    measure(t_pose, work.pose.positions, !work.is_plain && !model->vertices.count);
    find_leaders(t_pose, work.pose.positions);
    bool ok = t_pose->leg > 1e-5f && t_pose->leg < MODEL_REACH && find_order(t_pose);
    if (ok) straighten(&work);
    if (ok) find_torso(t_pose);
    for (BodySide side = 0; ok && side < SIDE_COUNT; side++) {
        find_sole(t_pose, side);
        find_grip(t_pose, side);
    }
    free(work.pose.positions);
    free(work.pose.turns);
    free(work.placed);
    return ok;
}

void t_pose_free(TPose *t_pose) {
    free(t_pose->locals);
    free(t_pose->nodes);
    free(t_pose->leaders);
    array_free(NULL, &t_pose->order);
    array_free(NULL, &t_pose->torso);
    array_free(NULL, &t_pose->head);
    for (BodySide side = 0; side < SIDE_COUNT; side++) array_free(NULL, &t_pose->soles[side]);
}

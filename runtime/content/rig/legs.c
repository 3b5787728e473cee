#include "content/rig/legs.h"

#include "content/model/skeleton.h"
#include "math/rotations.h"
#include "math/transforms.h"

#define HIGHEST_FOOT 0.25f   // of the skeleton's height
#define HEEL_TO_MIDDLE 0.07f // of the leg's length
#define STEEPEST_TILT 0.7f   // as a gradient

static bool is_foot(const Model *model, uint32_t node) {
    static const char *const WORDS[] = {"foot", "paw", "hoof", "hand"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (node_is_called(model, node, WORDS[i])) return true;
    }
    return false;
}

static void add_leg(Legs *legs, const Model *model, uint32_t foot) {
    IkChain limb = ik_chain_ending_in(model, foot);
    if (limb.bones >= 2) legs->limbs[legs->count++] = limb;
}

void legs_find(Legs *legs, const Model *model) {
    legs->count = 0;
    for (BodySide side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        uint32_t foot = humanoid_node(&model->humanoid, bone_on(side, BONE_LEFT_FOOT));
        if (foot != NO_NODE) add_leg(legs, model, foot);
    }
    if (legs->count) return;
    HeightRange heights = skeleton_heights(model);
    float highest = heights.low + HIGHEST_FOOT * (heights.high - heights.low);
    for (uint32_t node = 1; node < model->nodes.count && legs->count < MOST_LEGS; node++) {
        if (model->nodes.items[node].position.y > highest || !is_foot(model, node)) continue;
        add_leg(legs, model, node);
        node = model->nodes.items[node].end - 1;
    }
}

float leg_lift(const IkChain *leg, const Model *model, const Affine *pose) {
    return maxf(pose[leg->tip].origin.y - model->nodes.items[leg->tip].position.y, 0);
}

Vec3 leg_footprint(const IkChain *leg, const Affine *pose) {
    Vec3 ankle = pose[leg->tip].origin;
    return vec3_of(ankle.x, 0, ankle.z + HEEL_TO_MIDDLE * ik_chain_length(leg, pose));
}

static float foot_along(const IkChain *leg, const Model *model, int axis) {
    return vec3_axis(model->nodes.items[leg->tip].position, axis);
}

// Of the line that best fits the footholds, along one of the model's axes.
static float gradient_under(const Legs *legs, const Model *model, const Foothold *footholds,
                            int axis) {
    float middle = 0, rise = 0, spread = 0;
    for (int i = 0; i < legs->count; i++)
        middle += foot_along(&legs->limbs[i], model, axis) / (float)legs->count;
    for (int i = 0; i < legs->count; i++) {
        float ahead = foot_along(&legs->limbs[i], model, axis) - middle;
        rise += ahead * footholds[i].support;
        spread += ahead * ahead;
    }
    return spread > 1e-9f ? clampf(rise / spread, -STEEPEST_TILT, STEEPEST_TILT) : 0;
}

// A wolf stays upright across a slope. A spider, whose feet are further out than its hips are
// high, cannot.
static Quat body_tilt(const Legs *legs, const Model *model, const Foothold *footholds) {
    const IkChain *leg = &legs->limbs[0];
    bool sprawls = fabsf(foot_along(leg, model, 0)) > model->nodes.items[leg->joints[0]].position.y;
    Vec3 up = {sprawls ? -gradient_under(legs, model, footholds, 0) : 0, 1,
               -gradient_under(legs, model, footholds, 2)};
    return quat_between(vec3_of(0, 1, 0), up);
}

// Where the foot is to be, turned about its sole to lie on the slope.
static Affine placed_foot(const IkChain *leg, const Affine *pose, Foothold foothold) {
    Affine move =
        affine_turning(quat_between(vec3_of(0, 1, 0), foothold.normal), leg_footprint(leg, pose));
    move.origin.y += foothold.height;
    return affine_after(&move, &pose[leg->tip]);
}

// The body follows the lowest foot. One that is in the air has that much to spare.
static float body_rise(const Legs *legs, const Affine *pose, const Affine *feet,
                       const Foothold *footholds, const float *lifts) {
    float least = INFINITY, mean = 0;
    for (int i = 0; i < legs->count; i++) {
        float rise = feet[i].origin.y - pose[legs->limbs[i].tip].origin.y;
        rise += footholds[i].support - footholds[i].height;
        least = minf(least, rise + lifts[i]);
        mean += rise / (float)legs->count;
    }
    return minf(least, mean);
}

void legs_stand(const Legs *legs, const Model *model, Affine *pose, const Foothold *footholds) {
    Affine feet[MOST_LEGS], move = AFFINE_IDENTITY;
    float lifts[MOST_LEGS];
    for (int i = 0; i < legs->count; i++) {
        feet[i] = placed_foot(&legs->limbs[i], pose, footholds[i]);
        lifts[i] = leg_lift(&legs->limbs[i], model, pose);
    }
    if (legs->count > 2) pose_turn(model, pose, 0, body_tilt(legs, model, footholds));
    move.origin.y = body_rise(legs, pose, feet, footholds, lifts);
    pose_move(model, pose, 0, &move);
    for (int i = 0; i < legs->count; i++) {
        const IkChain *leg = &legs->limbs[i];
        ik_chain_solve(leg, model, pose, feet[i].origin);
        pose_turn(model, pose, leg->tip,
                  quat_after(affine_decompose(&feet[i]).rotation,
                             quat_inverse(affine_decompose(&pose[leg->tip]).rotation)));
    }
}

#include "bindings/save/posing.h"

#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/gaze.h"
#include "sim/animation/reach.h"
#include "sim/animation/root_motion.h"

static void visit_target(Fields *fields, Place *place) {
    visit_actor(fields, "target_actor", &place->actor);
    visit_vec3(fields, "target", &place->point, 2 * WORLD_REACH);
}

const ModelNode *visit_socket(Fields *fields, const Model *model, uint32_t node) {
    const char *name = visit_text(fields, "socket", model->nodes.items[node].name);
    const ModelNode *found = name ? model_find_node(model, name) : NULL;
    if (name && !found) fields_lose(fields, "socket", name);
    return found;
}

static void visit_root_motion(Fields *fields, World *world, uint32_t slot) {
    if (fields->loading) root_motion_restore(world, slot);
    if (!motion_at(world, slot)->by_clip) return;
    const Animator *animator = actor_at(world, slot)->animator;
    RootMotion *root = animator->root_motion;
    visit_vec3(fields, "push", &root->push, FASTEST_ACTOR);
    if (!fields_enter(fields, "warp", root->warped)) return;
    Warp *warp = &root->warp;
    root->warped = true;
    visit_target(fields, &warp->to);
    visit_float(fields, "start", &warp->start, 0, 1e6f);
    visit_float(fields, "by", &warp->by, 0, animator->layers[0].now.clip->seconds);
    visit_float(fields, "within", &warp->within, 0, WORLD_REACH);
    visit_float(fields, "max_speed", &warp->max_speed, 0, FASTEST_ACTOR);
    visit_float(fields, "max_turn", &warp->max_turn, 0, FASTEST_WARP_TURN);
    visit_float(fields, "distance", &warp->distance, 0, WORLD_REACH);
    fields_leave(fields);
}

static void visit_aim(Fields *fields, const char *key, GazeAim *aim) {
    if (!fields_enter(fields, key, true)) return;
    visit_float(fields, "yaw", &aim->yaw, -180, 180);
    visit_float(fields, "pitch", &aim->pitch, -90, 90);
    visit_float(fields, "distance", &aim->distance, 0, WORLD_REACH);
    visit_float(fields, "weight", &aim->weight, 0, 1);
    fields_leave(fields);
}

static void visit_gaze(Fields *fields, World *world, uint32_t slot) {
    Animator *animator = actor_at(world, slot)->animator;
    if (!fields_enter(fields, "gaze", animator->gaze_ticks != 0)) return;
    Gaze *gaze = gaze_for(world, slot);
    animator->gaze_ticks =
        (uint8_t)visit_whole(fields, "ticks", animator->gaze_ticks, 1, GAZE_PERIOD);
    visit_target(fields, &gaze->target);
    visit_flag(fields, "wanted", &gaze->wanted);
    visit_aim(fields, "from", &gaze->from);
    visit_aim(fields, "to", &gaze->to);
    fields_leave(fields);
}

static void visit_reach(Fields *fields, World *world, uint32_t slot, Reach reach) {
    const Model *model = actor_at(world, slot)->traits.model;
    const ModelNode *node = visit_socket(fields, model, reach.node);
    visit_target(fields, &reach.target);
    visit_flag(fields, "wanted", &reach.wanted);
    visit_float(fields, "weight", &reach.weight, 0, 1);
    visit_vec3(fields, "point", &reach.point, 2 * WORLD_REACH);
    if (!fields->loading || !node) return;
    reach.node = (uint32_t)(node - model->nodes.items);
    reach.previous_point = reach.point;
    reach.previous_weight = reach.weight;
    Reach *kept = reach_of(world, slot, reach.node);
    if (kept) *kept = reach;
}

static void visit_reaches(Fields *fields, World *world, uint32_t slot) {
    const Animator *animator = actor_at(world, slot)->animator;
    uint32_t count = animator->reach_count;
    if (!fields_enter(fields, "reaches", count != 0)) return;
    for (uint32_t i = 0; i < MOST_REACHES && fields_enter_item(fields, i, count); i++) {
        visit_reach(fields, world, slot, fields->loading ? (Reach){0} : animator->reaches[i]);
        fields_leave(fields);
    }
    fields_leave(fields);
}

void visit_posing(Fields *fields, World *world, uint32_t slot) {
    visit_root_motion(fields, world, slot);
    visit_gaze(fields, world, slot);
    visit_reaches(fields, world, slot);
}

bool visit_placement(Fields *fields, Transform *placement, bool present) {
    if (!fields_enter(fields, "placement", present)) return false;
    Quat *q = &placement->rotation;
    visit_vec3(fields, "offset", &placement->translation, WORLD_REACH);
    visit_float(fields, "rotation_x", &q->x, -2, 2);
    visit_float(fields, "rotation_y", &q->y, -2, 2);
    visit_float(fields, "rotation_z", &q->z, -2, 2);
    visit_float(fields, "rotation_w", &q->w, -2, 2);
    visit_float(fields, "scale", &placement->scale.x, 1e-6f, 1e4f);
    placement->scale.y = placement->scale.z = placement->scale.x;
    if (fabsf(q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w - 1) > 0.01f)
        *q = QUAT_IDENTITY;
    fields_leave(fields);
    return true;
}

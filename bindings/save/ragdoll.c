#include "bindings/save/ragdoll.h"

#include "math/transforms.h"
#include "sim/actor/actor.h"
#include "sim/ragdoll/ragdoll.h"

#define FASTEST 1000.0f
#define LONGEST_FADE 1000.0f

// A sound one is left exactly as it was.
static void visit_quat(Fields *fields, const char *axis, const char *w, Quat *q) {
    Vec3 v = {q->x, q->y, q->z};
    visit_vec3(fields, axis, &v, 2);
    visit_float(fields, w, &q->w, -2, 2);
    *q = (Quat){v.x, v.y, v.z, q->w};
    if (fields->loading && fabsf(vec3_dot(v, v) + q->w * q->w - 1) > 0.01f) quat_normalize(q);
}

static void visit_nodes(Fields *fields, Ragdoll *ragdoll) {
    if (!fields_enter(fields, "nodes", true)) return;
    for (uint32_t i = 0;
         i < ragdoll->node_count && fields_enter_item(fields, i, ragdoll->node_count); i++) {
        Affine *pose = &ragdoll->nodes[i].pose;
        visit_vec3(fields, "x", &pose->x, WORLD_REACH);
        visit_vec3(fields, "y", &pose->y, WORLD_REACH);
        visit_vec3(fields, "z", &pose->z, WORLD_REACH);
        visit_vec3(fields, "at", &pose->origin, WORLD_REACH);
        fields_leave(fields);
    }
    fields_leave(fields);
}

// Gives how many there are.
static uint32_t visit_limbs(Fields *fields, Ragdoll *ragdoll, bool blending) {
    if (!fields_enter(fields, "limbs", true)) return 0;
    uint32_t i = 0;
    for (; i < MOST_LIMBS && fields_enter_item(fields, i, ragdoll->limbs.limb_count); i++) {
        BodyState *state = &ragdoll->states[i];
        visit_vec3(fields, "center", &state->center, 2 * WORLD_REACH);
        visit_quat(fields, "turn", "turn_w", &state->rotation);
        visit_vec3(fields, "velocity", &state->velocity, FASTEST);
        visit_vec3(fields, "spin", &state->spin, FASTEST);
        if (blending) visit_quat(fields, "before", "before_w", &ragdoll->before.turns[i]);
        fields_leave(fields);
    }
    fields_leave(fields);
    return i;
}

static void visit_progress(Fields *fields, Ragdoll *ragdoll) {
    visit_float(fields, "fade", &ragdoll->fade, TICK_SECONDS, LONGEST_FADE);
    visit_float(fields, "fade_left", &ragdoll->fade_left, 0, ragdoll->fade);
    visit_vec3(fields, "origin", &ragdoll->origin, 2 * WORLD_REACH);
    visit_quat(fields, "facing", "facing_w", &ragdoll->facing);
    ragdoll->woken = visit_whole(fields, "woken", ragdoll->woken, 0, LATEST_TICK);
    ragdoll->down_ticks = (int)visit_whole(fields, "down_ticks", ragdoll->down_ticks, 0, INT16_MAX);
    ragdoll->still_ticks =
        (int)visit_whole(fields, "still_ticks", ragdoll->still_ticks, 0, INT16_MAX);
    visit_flag(fields, "untried", &ragdoll->untried);
    visit_flag(fields, "rise_wanted", &ragdoll->rise_wanted);
}

static void visit_whole_ragdoll(Fields *fields, World *world, uint32_t slot, RagdollPhase phase) {
    Ragdoll *ragdoll = actor_ragdoll(actor_at(world, slot));
    bool blending = phase == RAGDOLL_SLUMPING || phase == RAGDOLL_RISING;
    visit_float(fields, "scale", &ragdoll->scale, 1e-6f, WORLD_REACH);
    visit_float(fields, "stiffness", &ragdoll->stiffness, 0, 1);
    visit_progress(fields, ragdoll);
    if (blending) visit_vec3(fields, "before", &ragdoll->before.root, 1e12f);
    visit_nodes(fields, ragdoll);
    uint32_t limb_count = visit_limbs(fields, ragdoll, blending);
    if (fields->loading) ragdoll_end_load(world, slot, phase, limb_count);
}

void visit_ragdoll(Fields *fields, World *world, uint32_t slot) {
    static const char *const phases[] = {[RAGDOLL_LIVE] = "live",
                                         [RAGDOLL_SLUMPING] = "slumping",
                                         [RAGDOLL_SETTLED] = "settled",
                                         [RAGDOLL_RISING] = "rising",
                                         NULL};
    const Actor *actor = actor_at(world, slot);
    const Ragdoll *ragdoll = actor_ragdoll(actor);
    if (!fields_enter(fields, "ragdoll", ragdoll != NULL)) return;
    RagdollPhase phase =
        (RagdollPhase)visit_choice(fields, "phase", ragdoll ? (int)ragdoll->phase : 0, phases);
    int64_t skeleton = (int64_t)ragdoll_skeleton(actor->traits.model);
    bool fits = visit_whole(fields, "skeleton", skeleton, INT64_MIN, INT64_MAX) == skeleton;
    if (!fields->loading || (fits && ragdoll_begin_load(world, slot))) {
        visit_whole_ragdoll(fields, world, slot, phase);
    } else if (phase != RAGDOLL_RISING) {
        ragdoll_start(world, slot, &(RagdollRequest){0});
    }
    fields_leave(fields);
}

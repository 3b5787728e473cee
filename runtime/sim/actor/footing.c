#include "sim/actor/footing.h"

#include "content/rig/legs.h"
#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/actor/animator.h"

// These are shares of a leg's length.
#define HIGHEST_STEP 0.6f
#define DEEPEST_STEP 0.6f
#define WIDEST_PROBE 0.3f
#define TILTING_LIFT 0.06f // a foot that is raised further does not lie along the slope
#define LEAVING 0.4f       // a body that is this far off the ground has left it
#define LEVEL_ENOUGH 1e-3f
// The shares of their usual height at which the hips are lying, and standing.
#define LYING 0.4f
#define STANDING 0.6f
#define PROBE_PER_LIFT 1.5f
#define STEEPEST 0.6f // the least upward part of a normal that a foot lies along

typedef struct {
    const World *world;
    const Actor *actor;
    Pose stance;
} Stander;

static bool can_be_stood_on(const void *context, uint32_t slot) {
    const Stander *stander = context;
    const Actor *other = actor_at(stander->world, slot);
    return other != stander->actor && actor_is_box(other);
}

bool footing_find(const World *world, const Actor *actor, Ray ray, RayHit *hit) {
    bool found = bvh_first_hit(world_level(world)->bvh, ray, hit);
    RayHit prop;
    uint32_t slot;
    if (!world->obstacle_count ||
        !grid_first_hit(world->obstacles, ray, can_be_stood_on,
                        &(Stander){.world = world, .actor = actor}, &prop, &slot) ||
        prop.distance == 0 || (found && hit->distance <= prop.distance))
        return found;
    *hit = prop;
    return true;
}

// Lowers a ball. All is in the model's space, where the actor stands at a height of 0.
static bool probe(const Stander *stander, Vec3 point, float radius, float leg, Foothold *found) {
    float scale = stander->actor->traits.scale, top = HIGHEST_STEP * leg;
    Vec3 at = vec3_add_scaled(stander->stance.position,
                              quat_rotate(stander->stance.rotation, point), scale);
    Ray ray = {vec3_raised(at, (top + radius) * scale),
               vec3_raised(at, (radius - DEEPEST_STEP * leg) * scale), radius * scale};
    RayHit hit;
    if (!footing_find(stander->world, stander->actor, ray, &hit) || hit.distance == 0) return false;
    found->height = top - hit.distance / scale;
    found->normal = quat_rotate(quat_inverse(stander->stance.rotation), hit.normal);
    return true;
}

// The higher a foot is raised, the wider the ball that is lowered for it. So a foot that is down
// stands on its own tread, and one that swings rolls over the edge of the next and does not jump.
static Foothold find_foothold(const Stander *stander, const Limb *leg, const Affine *pose) {
    float length = limb_length(leg, pose), lift = leg_lift(leg, stander->actor->traits.model, pose);
    float radius = minf(PROBE_PER_LIFT * lift, WIDEST_PROBE * length);
    Vec3 point = leg_footprint(leg, pose);
    Foothold found = {0};
    if (!(length > 1e-6f) || (!probe(stander, point, radius, length, &found) &&
                              !probe(stander, point, 0, length, &found)))
        return found;
    float lies = ease(1 - lift / (TILTING_LIFT * length)) * ease((found.normal.y - STEEPEST) * 10);
    found.normal = vec3_lerp(vec3_of(0, 1, 0), found.normal, lies);
    return found;
}

// It fades out as the actor lies down or leaves the ground.
static float how_planted(const Stander *stander, const Limb *leg, const Affine *pose) {
    const Actor *actor = stander->actor;
    float usual = actor->traits.model->nodes.items[leg->joints[0]].position.y;
    float length = limb_length(leg, pose);
    if (!(usual > 1e-6f && length > 1e-6f)) return 0;
    float weight = ease((pose[leg->joints[0]].origin.y / usual - LYING) / (STANDING - LYING));
    Foothold under;
    if (actor->grounded || weight == 0) return weight;
    if (!probe(stander, (Vec3){0}, 0, length, &under)) return 0;
    return weight * ease(1 + under.height / (LEAVING * length));
}

void footing_plant(const World *world, const Actor *actor, float ago, Affine *pose) {
    Legs legs;
    legs_find(&legs, actor->traits.model);
    if (!legs.count || actor->traits.movement == MOVEMENT_BODY) return;
    Stander stander = {world, actor, actor_pose_ago(actor, ago)};
    float weight = how_planted(&stander, &legs.limbs[0], pose);
    Foothold footholds[MOST_LEGS];
    bool uneven = false;
    for (int i = 0; weight > 0 && i < legs.count; i++) {
        Foothold found = find_foothold(&stander, &legs.limbs[i], pose);
        footholds[i] =
            (Foothold){weight * found.height, vec3_lerp(vec3_of(0, 1, 0), found.normal, weight)};
        uneven = uneven || fabsf(found.height) * actor->traits.scale > LEVEL_ENOUGH ||
                 vec3_length(vec3_flat(found.normal)) > LEVEL_ENOUGH;
    }
    if (uneven) legs_stand(&legs, actor->traits.model, pose, footholds);
}

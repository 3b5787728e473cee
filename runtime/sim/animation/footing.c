#include "sim/animation/footing.h"

#include "content/rig/legs.h"
#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/animator.h"

enum { HALVINGS = 4 };
// These are shares of a leg's length.
#define HIGHEST_STEP 0.6f
#define DEEPEST_STEP 0.6f
#define LOOK_AHEAD 0.35f // for the edge of a step, before and behind a foot
#define SWINGING_LIFT 0.08f
#define TILTING_LIFT 0.06f // a foot that is raised further does not lie along the slope
#define LEAVING 0.4f       // a body that is this far off the ground has left it
#define LEVEL_ENOUGH 1e-3f
// The shares of their usual height at which the hips are lying, and standing.
#define LYING 0.4f
#define STANDING 0.6f
#define WALKING 0.8f  // legs' lengths a second
#define RAMP 0.7f     // the gradient of the ramp that stands in for a step
#define STEEPEST 0.6f // the least upward part of a normal that a foot lies along

typedef struct {
    const World *world;
    const Actor *actor;
    Pose pose;
} Standing;

static bool can_be_stood_on(const void *context, uint32_t slot) {
    const Standing *standing = context;
    const Actor *other = actor_at(standing->world, slot);
    return other != standing->actor && actor_is_box(other);
}

bool footing_find(const World *world, const Actor *actor, Ray ray, RayHit *hit) {
    bool found = bvh_first_hit(world_level(world)->bvh, ray, hit);
    RayHit prop;
    uint32_t slot;
    if (!world->obstacle_count ||
        !grid_first_hit(world->obstacles, ray, can_be_stood_on,
                        &(Standing){.world = world, .actor = actor}, &prop, &slot) ||
        prop.distance == 0 || (found && hit->distance <= prop.distance))
        return found;
    *hit = prop;
    return true;
}

// All is in the model's space, where the actor stands at a height of 0.
static bool probe(const Standing *standing, Vec3 point, float leg, Foothold *found) {
    float scale = standing->actor->traits.scale, top = HIGHEST_STEP * leg;
    Vec3 at = vec3_add_scaled(standing->pose.position, quat_rotate(standing->pose.rotation, point),
                              scale);
    Ray ray = {vec3_raised(at, top * scale), vec3_raised(at, -DEEPEST_STEP * leg * scale), 0};
    RayHit hit;
    if (!footing_find(standing->world, standing->actor, ray, &hit)) return false;
    found->height = found->support = top - hit.distance / scale;
    found->normal = quat_rotate(quat_inverse(standing->pose.rotation), hit.normal);
    return true;
}

// How much higher or lower the ground at a point would be if the nearest step that way were a ramp
// from its far side. On a slope that is 0.
static float ramp_offset(const Standing *standing, Vec3 point, float height, Vec3 way, float leg) {
    float near = 0, far = LOOK_AHEAD * leg;
    Foothold beyond, between;
    if (!probe(standing, vec3_add_scaled(point, way, far), leg, &beyond)) return 0;
    float rise = beyond.height - height;
    for (int i = 0; i < HALVINGS && fabsf(rise) > LEVEL_ENOUGH * leg; i++) {
        float middle = (near + far) / 2;
        if (probe(standing, vec3_add_scaled(point, way, middle), leg, &between) &&
            fabsf(between.height - height) > fabsf(rise) / 2) {
            far = middle;
            beyond = between;
        } else {
            near = middle;
        }
    }
    rise = beyond.height - height;
    return copysignf(maxf(fabsf(rise) - RAMP * far, 0), rise);
}

// A foot that is down stands on its own tread. So that nothing jumps as the actor walks, one that
// swings follows a ramp that lies on the steps, and the body one that lies under them.
static Foothold find_foothold(const Standing *standing, const IkChain *leg, const Affine *pose) {
    const Actor *actor = standing->actor;
    float length = ik_chain_length(leg, pose), lift = leg_lift(leg, actor->traits.model, pose);
    Vec3 point = leg_footprint(leg, pose);
    Foothold found = {.normal.y = 1};
    if (!(length > 1e-6f) || !probe(standing, point, length, &found)) return found;
    float lies = ease(1 - lift / (TILTING_LIFT * length)) * ease((found.normal.y - STEEPEST) * 10);
    found.normal = vec3_lerp(vec3_of(0, 1, 0), found.normal, lies);
    Vec3 velocity = quat_rotate(quat_inverse(standing->pose.rotation), vec3_flat(actor->velocity));
    float walking = ease(vec3_length(velocity) / (WALKING * length * actor->traits.scale));
    if (walking == 0) return found;
    Vec3 way = vec3_normalized(velocity);
    float ahead = ramp_offset(standing, point, found.height, way, length),
          behind = ramp_offset(standing, point, found.height, vec3_scale(way, -1), length);
    found.support += walking * minf(minf(ahead, behind), 0);
    found.height += walking * ease(lift / (SWINGING_LIFT * length)) * maxf(maxf(ahead, behind), 0);
    return found;
}

// It fades out as the actor lies down or leaves the ground.
static float how_planted(const Standing *standing, const IkChain *leg, const Affine *pose) {
    const Actor *actor = standing->actor;
    float usual = actor->traits.model->nodes.items[leg->joints[0]].position.y;
    float length = ik_chain_length(leg, pose);
    if (!(usual > 1e-6f && length > 1e-6f)) return 0;
    float weight = ease((pose[leg->joints[0]].origin.y / usual - LYING) / (STANDING - LYING));
    Foothold under;
    if (actor->grounded || weight == 0) return weight;
    if (!probe(standing, (Vec3){0}, length, &under)) return 0;
    return weight * ease(1 + under.height / (LEAVING * length));
}

void footing_plant(const World *world, const Actor *actor, float ago, Affine *pose) {
    Legs legs;
    legs_find(&legs, actor->traits.model);
    if (!legs.count || actor->traits.movement == MOVEMENT_BODY) return;
    Standing standing = {world, actor, actor_pose_ago(actor, ago)};
    float weight = how_planted(&standing, &legs.limbs[0], pose);
    Foothold footholds[MOST_LEGS];
    bool uneven = false;
    for (int i = 0; weight > 0 && i < legs.count; i++) {
        Foothold found = find_foothold(&standing, &legs.limbs[i], pose);
        footholds[i] = (Foothold){weight * found.height, weight * found.support,
                                  vec3_lerp(vec3_of(0, 1, 0), found.normal, weight)};
        uneven = uneven ||
                 maxf(found.height, -found.support) * actor->traits.scale > LEVEL_ENOUGH ||
                 vec3_length(vec3_flat(found.normal)) > LEVEL_ENOUGH;
    }
    if (uneven) legs_stand(&legs, actor->traits.model, pose, footholds);
}

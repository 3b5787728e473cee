#include "sim/bodies/character.h"

#include "sim/actor/riding.h"
#include "sim/query/ground.h"
#include "sim/query/query.h"

#define AIR_CONTROL 0.3f
#define UNDERFOOT 0.03f
#define FASTEST_FALL 55.0f
#define DEEPEST_IN_PROP 0.02f // of its radius
#define STEP_SPEED 4.0f       // how fast it rises onto a step, beyond its own speed

static float hover_height(const World *world, const Actor *actor) {
    return minf(world_level(world)->limits.climb + 0.02f, 0.4f * actor->traits.height);
}

Shape character_capsule(const World *world, const Actor *actor) {
    float hover = hover_height(world, actor), half_height = (actor->traits.height - hover) / 2;
    float radius = minf(actor->traits.radius, half_height);
    return (Shape){SHAPE_CAPSULE,
                   vec3_raised(actor->pose.position, hover + half_height),
                   {radius, half_height, radius},
                   {.w = 1}};
}

static bool can_be_stood_on(const void *context, uint32_t slot) {
    const Traits *traits = &actor_at(context, slot)->traits;
    return traits->solid && !motion_at(context, slot)->limp && !actor_at(context, slot)->held &&
           (traits->movement == MOVEMENT_BODY || traits->movement == MOVEMENT_NONE);
}

static bool probe(const World *world, Vec3 feet, float above, float below, RayHit *hit) {
    bool found = level_ground(world_level(world), feet, above, below, hit);
    Ray ray = {vec3_raised(feet, above), found ? hit->position : vec3_raised(feet, -below), 0};
    RayHit nearer;
    uint32_t slot;
    if (!grid_first_hit(world->grid, ray, can_be_stood_on, world, &nearer, &slot) ||
        nearer.distance == 0)
        return found;
    *hit = nearer;
    return true;
}

static bool is_walkable(const World *world, const RayHit *ground) {
    return ground->normal.y >= cosf(radians(world_level(world)->limits.slope + 1));
}

// Looks under the middle first. The rim finds a ledge that the middle has just left.
static bool find_ground(const World *world, const Actor *actor, Vec3 feet, float below,
                        RayHit *ground) {
    float above = hover_height(world, actor);
    // A fall can end with the capsule itself on the floor, and a little way into it.
    float sunk = actor->grounded ? 0 : 0.1f * character_capsule(world, actor).half.x;
    if (probe(world, feet, above + sunk, below, ground)) return true;
    for (int side = 0; side < 4; side++) {
        Vec3 rim =
            vec3_add_scaled(feet, yaw_forward(45 + 90 * (float)side), 0.7f * actor->traits.radius);
        if (probe(world, rim, above, minf(below, 0.1f), ground) && is_walkable(world, ground))
            return true;
    }
    return false;
}

// Raises the velocity's part along `normal` to `least`.
static Vec3 at_least(Vec3 velocity, Vec3 normal, float least) {
    return vec3_add_scaled(velocity, normal, maxf(least - vec3_dot(velocity, normal), 0));
}

// Walkers and flyers are not in Bullet, so the capsule is kept out of them here.
static Vec3 avoid_walkers(const World *world, const Actor *actor, Vec3 velocity) {
    Shape shape = actor_shape(actor);
    const IndexArray *near =
        query_overlap(world, bounds_grown(bounds_around(shape.center, shape.half), 0.3f));
    for (uint32_t i = 0; i < near->count; i++) {
        const Actor *other = actor_at(world, near->items[i]);
        Movement movement = other->traits.movement;
        float rise = other->pose.position.y - actor->pose.position.y;
        if (!other->traits.solid || other->held ||
            (movement != MOVEMENT_WALK && movement != MOVEMENT_FLY))
            continue;
        if (rise >= actor->traits.height || -rise >= other->traits.height) continue;
        Vec3 away = vec3_flat(vec3_sub(actor->pose.position, other->pose.position));
        float gap = vec3_length(away) - actor->traits.radius - other->traits.radius;
        velocity = at_least(velocity, vec3_normalized(away), minf(-gap * TICK_RATE, 0));
    }
    return velocity;
}

// A character is driven whatever resists it, so Bullet would let it sink into a prop that is
// jammed, and squeeze that into the floor. Once it is a little way in, it only follows the prop.
static Vec3 ease_off_props(const World *world, const Actor *actor, Vec3 velocity) {
    Shape capsule = character_capsule(world, actor);
    float radius = capsule.half.x, stem = capsule.half.y - radius;
    const IndexArray *near = query_overlap(world, bounds_around(capsule.center, capsule.half));
    for (uint32_t i = 0; i < near->count; i++) {
        const Actor *other = actor_at(world, near->items[i]);
        if (!other->traits.solid || other->held || other->traits.movement != MOVEMENT_BODY)
            continue;
        const Shape *prop = grid_shape(world->grid, near->items[i]);
        Vec3 on_axis = capsule.center, on_prop = shape_nearest(prop, on_axis);
        on_axis.y = clampf(on_prop.y, capsule.center.y - stem, capsule.center.y + stem);
        Vec3 away = vec3_sub(on_axis, shape_nearest(prop, on_axis));
        if (vec3_length(away) > (1 - DEEPEST_IN_PROP) * radius) continue;
        away = vec3_normalized(vec3_flat(away));
        velocity = at_least(velocity, away, minf(vec3_dot(other->velocity, away), 0));
    }
    return velocity;
}

// Bullet finds a wall only once the capsule is in it, which is too late at high speed.
static Vec3 stop_at_walls(const World *world, const Actor *actor, Vec3 velocity) {
    Shape capsule = character_capsule(world, actor);
    for (int walls = 0; walls < 3 && vec3_length(velocity) * TICK_SECONDS > capsule.half.x / 2;
         walls++) {
        Ray ray = {capsule.center, vec3_add_scaled(capsule.center, velocity, TICK_SECONDS),
                   0.9f * capsule.half.x};
        RayHit hit, nearer;
        uint32_t slot;
        bool blocked = bvh_first_hit(world_level(world)->bvh, ray, &hit);
        if (grid_first_hit(world->grid, ray, can_be_stood_on, world, &nearer, &slot) &&
            (!blocked || nearer.distance < hit.distance)) {
            hit = nearer;
        } else if (!blocked) {
            break;
        }
        velocity =
            at_least(velocity, hit.normal,
                     vec3_dot(vec3_normalized(velocity), hit.normal) * hit.distance * TICK_RATE);
    }
    return velocity;
}

static void note_deck(World *world, uint32_t slot, Vec3 footing) {
    Ground ground;
    bool found =
        world->lists.platforms.count && ground_under(world, footing, UNDERFOOT, UNDERFOOT, &ground);
    riding_stand_on(world, slot, found ? ground_deck(world, &ground) : (ActorRef){0});
}

void character_steer(World *world, uint32_t slot, Vec3 wish) {
    Actor *actor = actor_at(world, slot);
    riding_change_frame(world, slot, &actor->velocity);
    float grip = actor->traits.acceleration * (actor->grounded ? 1 : AIR_CONTROL) * TICK_SECONDS;
    Vec3 feet = actor->pose.position, velocity = vec3_flat(actor->velocity);
    if (actor->grounded || !vec3_is_zero(wish))
        velocity = vec3_add(velocity, vec3_limited(vec3_sub(vec3_flat(wish), velocity), grip));
    if (actor->traits.solid)
        velocity = ease_off_props(world, actor, avoid_walkers(world, actor, velocity));

    float fall = maxf(actor->velocity.y - GRAVITY * TICK_SECONDS, -FASTEST_FALL);
    float below = actor->grounded ? hover_height(world, actor) : -fall * TICK_SECONDS;
    RayHit ground;
    bool supported =
        find_ground(world, actor, vec3_add_scaled(feet, velocity, TICK_SECONDS), below, &ground);
    if (supported &&
        !is_walkable(world, &ground)) { // too steep: a wall from below, a slide from above
        Vec3 downhill = vec3_normalized(vec3_flat(ground.normal));
        velocity = at_least(velocity, downhill, 0);
        supported = find_ground(world, actor, vec3_add_scaled(feet, velocity, TICK_SECONDS), below,
                                &ground);
        if (supported && !is_walkable(world, &ground))
            velocity = at_least(velocity, downhill, STEP_SPEED / 2);
    }
    actor->grounded = supported && is_walkable(world, &ground);
    if (actor->grounded) note_deck(world, slot, ground.position);
    float most = STEP_SPEED + vec3_length(velocity);
    velocity.y = supported
                     ? clampf((ground.position.y - feet.y) * TICK_RATE, minf(-most, fall), most)
                     : fall;
    velocity = stop_at_walls(world, actor, velocity);
    motion_at(world, slot)->drive =
        vec3_raised(velocity, GRAVITY * TICK_SECONDS); // Bullet takes this off again
}

void character_follow(World *world, uint32_t slot, const BodyState *state) {
    Actor *actor = actor_at(world, slot);
    float lift = (actor->traits.height + hover_height(world, actor)) / 2;
    actor->pose.position = vec3_raised(state->center, -lift);
    actor->velocity = state->velocity;
    if (actor->grounded) actor->velocity.y = 0; // so that the top of a slope does not launch it
    actor_moved(world, slot);
}

#include "sim/platforms/carrying.h"

#include "sim/actor/riding.h"
#include "sim/bodies/waking.h"
#include "sim/movement/clearance.h"
#include "sim/movement/floors.h"
#include "sim/platforms/parents.h"
#include "sim/platforms/placing.h"
#include "sim/query/ground.h"
#include "sim/query/query.h"
#include "sim/ragdoll/step.h"

#define CONTACT 0.06f     // a prop this near a top lies on it
#define LIMP_CONTACT 0.2f // likewise
#define OVERLAP 0.005f    // so much is not worth a push
#define GRAZE 0.15f       // one who is no further under a platform is pushed aside, and not down
#define LIMP_SIZE 0.25f
enum { MOST_SHOVES = 3 };

// An actor that has been moved, and how to put it back.
typedef struct {
    uint32_t slot;
    Shape shape;
    Pose pose;
    float yaw;
    Shift shift;
    bool pushed;
} Moved;

typedef struct {
    World *world;
    ActorRef owner;
    ARRAY(Moved) moved; // the platform and its parts first
    IndexArray near;
    ActorRef blocker;
} Carry;

static void remember(Carry *carry, uint32_t slot, Shift shift, bool pushed) {
    const Actor *actor = actor_at(carry->world, slot);
    motion_at(carry->world, slot)->carried = true;
    array_push(NULL, &carry->moved,
               (Moved){slot, actor_shape(actor), actor->pose, actor->yaw, shift, pushed});
}

static void move_part(Carry *carry, uint32_t slot, Vec3 position, float yaw) {
    const Actor *actor = actor_at(carry->world, slot);
    remember(carry, slot, (Shift){actor->pose.position, position, angle_wrap(yaw - actor->yaw)},
             false);
    placing_put(carry->world, slot, position, yaw);
    const Riding *riding = motion_at(carry->world, slot)->riding;
    for (uint32_t i = 0; riding && i < riding->children.count; i++) {
        uint32_t child = riding->children.items[i];
        if (actor_at(carry->world, child)->held) continue;
        parents_seat(carry->world, child, &position, &yaw);
        move_part(carry, child, position, yaw);
    }
}

// A turret, a lamp or a pickup. A fixed box is part of the building, and a marker of nothing.
static bool is_furnishing(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    const Traits *traits = &actor->traits;
    return traits->movement == MOVEMENT_NONE && !traits->platform && !actor_is_box(actor) &&
           (traits->solid || traits->tint.a > 0) && !riding_parent(world, slot).id;
}

// Those who could be moved, round where it was and where it is.
static void gather(Carry *carry, const Moved *mover) {
    World *world = carry->world;
    Bounds bounds = bounds_around(mover->shape.center, shape_extent(&mover->shape));
    const IndexArray *found = query_overlap(world, bounds_grown(bounds, 3 * LONGEST_CARRY));
    carry->near.count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        uint32_t slot = found->items[i];
        const Actor *actor = actor_at(world, slot);
        bool moves = actor->traits.movement != MOVEMENT_NONE || is_furnishing(world, slot);
        if (moves && !actor->held && !motion_at(world, slot)->leap.ticks)
            array_push(NULL, &carry->near, slot);
    }
}

static bool is_prop(const Actor *actor) {
    return actor->traits.movement == MOVEMENT_BODY && !actor_is_limp(actor);
}

static float bottom_of(const Shape *shape) {
    return shape->center.y - shape_extent(shape).y;
}

static float top_of(const Shape *shape) {
    return shape->center.y + shape_extent(shape).y;
}

static bool is_over(const Shape *box, Vec3 point) {
    point.y = box->center.y;
    return vec3_distance(shape_nearest(box, point), point) < 1e-3f;
}

// A deck takes what is on it as it sets out, and nothing that it passes. A floor keeps what stands
// on both, unless the deck rises.
static bool takes_furnishing(const World *world, uint32_t slot, const Moved *deck) {
    const Riding *riding = motion_at(world, slot)->riding;
    const Actor *carrier = actor_at(world, deck->slot);
    if (riding && riding->footwork.deck.id == carrier->id) return true;
    Vec3 feet = actor_at(world, slot)->pose.position;
    Ray down = {vec3_raised(feet, CONTACT), vec3_raised(feet, -CONTACT), 0};
    return vec3_is_zero(carrier->velocity) &&
           (deck->shift.to.y > deck->shift.from.y || !bvh_blocked(world_level(world)->bvh, down));
}

static bool rides_deck(const World *world, uint32_t slot, const Moved *deck) {
    const Actor *actor = actor_at(world, slot);
    const Riding *riding = motion_at(world, slot)->riding;
    Shape shape = actor_shape(actor);
    float above = bottom_of(&shape) - top_of(&deck->shape), gap = fabsf(above);
    bool over = is_over(&deck->shape, shape.center);
    if (actor_is_limp(actor)) return over && gap < LIMP_CONTACT;
    if (actor->traits.movement == MOVEMENT_NONE)
        return over && gap < CONTACT && takes_furnishing(world, slot, deck);
    if (is_prop(actor))
        return over && gap < CONTACT &&
               above < (motion_at(world, slot)->resting ? OVERLAP : CONTACT / 3);
    if (actor->traits.movement == MOVEMENT_FLY) return over && gap < CONTACT && !actor->alive;
    if (actor->grounded || actor->traits.movement == MOVEMENT_WALK)
        return riding && riding->footwork.deck.id == actor_at(world, deck->slot)->id;
    // A character that has only just been put there has not yet found its footing.
    return actor->traits.movement == MOVEMENT_CHARACTER && over && gap < CONTACT &&
           actor->velocity.y == 0;
}

static bool rides_prop(const World *world, uint32_t slot, const Moved *prop) {
    const Actor *actor = actor_at(world, slot);
    Movement movement = actor->traits.movement;
    Shape shape = actor_shape(actor);
    if (!shapes_touch(&prop->shape, &shape, CONTACT)) return false;
    if (is_prop(actor)) return bottom_of(&shape) > prop->shape.center.y;
    bool lies = actor_is_limp(actor) || (movement == MOVEMENT_CHARACTER && actor->grounded);
    return lies && fabsf(bottom_of(&shape) - top_of(&prop->shape)) < CONTACT;
}

static Clearance clearance_for(const Carry *carry, uint32_t slot) {
    Clearance body = clearance_of(carry->world, slot);
    body.ignored = carry->owner;
    if (!motion_at(carry->world, slot)->limp) return body;
    body.radius = body.height = minf(body.radius, LIMP_SIZE);
    body.step = body.height / 2;
    return body;
}

static bool can_block(const Actor *actor) {
    return actor->traits.solid && (actor->alive || is_prop(actor)) &&
           !(actor_is_limp(actor) && !actor->alive);
}

static void block(Carry *carry, uint32_t slot) {
    if (!carry->blocker.id && can_block(actor_at(carry->world, slot)))
        carry->blocker = actor_ref(carry->world, slot);
}

// How much of a move it has room for.
static Vec3 room_for(const Carry *carry, uint32_t slot, Vec3 move) {
    const Actor *actor = actor_at(carry->world, slot);
    Clearance body = clearance_for(carry, slot);
    if (is_prop(actor)) {
        Shape shape = actor_shape(actor);
        return clearance_slide_prop(&body, &shape, move);
    }
    Vec3 from = actor->pose.position;
    float rise = clearance_lift(&body, from, move.y);
    Vec3 raised = vec3_raised(from, rise);
    Vec3 to = clearance_slide(&body, raised, move, rise != 0 ? body.radius : 0);
    return vec3_raised(vec3_flat(vec3_sub(to, from)), rise);
}

static void carry_rider(Carry *carry, uint32_t slot, Shift shift) {
    const Actor *actor = actor_at(carry->world, slot);
    Vec3 from = actor->pose.position, wanted = shift_at(shift, from);
    Vec3 gone = room_for(carry, slot, wanted);
    if (gone.y < wanted.y - 1e-3f) block(carry, slot);
    bool scraped = vec3_distance(gone, wanted) > 1e-3f;
    // A character's view is its player's to turn.
    float turn = actor->traits.movement == MOVEMENT_CHARACTER ? 0 : shift.turn;
    Vec3 to = vec3_add(from, scraped ? gone : wanted);
    remember(carry, slot, (Shift){from, to, turn}, scraped);
    placing_put(carry->world, slot, to, actor->yaw + turn);
}

static bool moves_others(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    bool is_part = actor->traits.movement == MOVEMENT_NONE && !is_furnishing(world, slot);
    return actor->traits.solid && (is_part || is_prop(actor));
}

// A fixed actor does not feel for the floor, as others do.
static void seat_furnishings(const Carry *carry, const Moved *deck) {
    World *world = carry->world;
    ActorRef own = actor_ref(world, deck->slot);
    for (uint32_t i = 0; i < carry->near.count; i++) {
        uint32_t slot = carry->near.items[i];
        const Motion *motion = motion_at(world, slot);
        if (motion->carried || !is_furnishing(world, slot)) continue;
        if (rides_deck(world, slot, deck)) {
            riding_stand_on(world, slot, own);
        } else if (motion->riding && motion->riding->footwork.deck.id == own.id) {
            riding_stand_on(world, slot, (ActorRef){0});
        }
    }
}

static void carry_riders(Carry *carry, uint32_t index) {
    World *world = carry->world;
    Moved mover = carry->moved.items[index];
    bool prop = is_prop(actor_at(world, mover.slot));
    if (!moves_others(world, mover.slot) || !(prop || mover.shape.kind == SHAPE_BOX)) return;
    gather(carry, &mover);
    if (!prop) seat_furnishings(carry, &mover);
    for (uint32_t i = 0; i < carry->near.count; i++) {
        uint32_t slot = carry->near.items[i];
        if (!motion_at(world, slot)->carried &&
            (prop ? rides_prop : rides_deck)(world, slot, &mover))
            carry_rider(carry, slot, mover.shift);
    }
}

// A walker that is on its navmesh stays on it, and so back from every edge.
static Vec3 room_on_mesh(const World *world, uint32_t slot, Vec3 move) {
    const Motion *motion = motion_at(world, slot);
    Route route = {.at = motion->route.at};
    route_slide(&route, NULL, motion->mesh,
                vec3_add(actor_at(world, slot)->pose.position, vec3_flat(move)));
    return vec3_flat(vec3_sub(route.at.position, actor_at(world, slot)->pose.position));
}

static bool keeps_to_mesh(const World *world, uint32_t slot) {
    const Traits *traits = &actor_at(world, slot)->traits;
    const Motion *motion = motion_at(world, slot);
    return traits->movement == MOVEMENT_WALK && !traits->can_fall && !motion->off_mesh &&
           !motion->limp && motion->mesh && motion->route.at.poly;
}

static bool would_fall(const World *world, uint32_t slot, Vec3 move) {
    const Actor *actor = actor_at(world, slot);
    float step = world_level(world)->limits.climb;
    return actor->traits.movement == MOVEMENT_WALK && !actor->traits.can_fall && actor->grounded &&
           !actor_is_limp(actor) &&
           !ground_under(world, vec3_add(actor->pose.position, move), step, step, &(Ground){0});
}

static void displace(Carry *carry, uint32_t slot, Vec3 move) {
    const Actor *actor = actor_at(carry->world, slot);
    Vec3 from = actor->pose.position, to = vec3_add(from, move);
    remember(carry, slot, (Shift){from, to, 0}, true);
    placing_put(carry->world, slot, to, actor->yaw);
}

static void push_aside(Carry *carry, uint32_t slot, const Moved *mover) {
    World *world = carry->world;
    const Actor *actor = actor_at(world, slot);
    Plan own = clearance_plan(actor_at(world, mover->slot)), other = clearance_plan(actor);
    Parting parting = plan_parting(&own, &other);
    Vec3 nearest = plan_clamp(&own, other.center, 0), gone = {0};
    float advance = vec3_dot(shift_at(mover->shift, nearest), parting.away);
    // One who was in it already comes out by degrees, and is no worse off if it does not.
    float spared = maxf(parting.depth - maxf(advance, 0) - LONGEST_CARRY / 4, 0);
    Vec3 center = other.center;
    for (int i = 0; i < MOST_SHOVES && parting.depth > spared + 1e-4f; i++) {
        Vec3 move = vec3_add_scaled(gone, parting.away, parting.depth - spared);
        if (keeps_to_mesh(world, slot)) move = room_on_mesh(world, slot, move);
        move = room_for(carry, slot, move);
        if (would_fall(world, slot, move)) break;
        gone = move;
        other.center = vec3_add(center, gone);
        parting = plan_parting(&own, &other);
    }
    bool closing = advance > 1e-5f || mover->shift.to.y != mover->shift.from.y;
    if (parting.depth > OVERLAP && closing && vec3_length(gone) < advance) block(carry, slot);
    if (!vec3_is_zero(gone)) displace(carry, slot, gone);
}

static void push_upright(Carry *carry, uint32_t slot, float rise) {
    const Actor *actor = actor_at(carry->world, slot);
    bool stands = actor->grounded && actor->traits.movement != MOVEMENT_FLY && !is_prop(actor);
    Vec3 gone = rise < 0 && stands ? (Vec3){0} : room_for(carry, slot, (Vec3){0, rise, 0});
    if (fabsf(gone.y - rise) > OVERLAP) block(carry, slot);
    if (!vec3_is_zero(gone)) displace(carry, slot, gone);
}

static bool has_headroom(const Carry *carry, uint32_t slot, float rise) {
    Clearance body = clearance_for(carry, slot);
    return clearance_lift(&body, actor_at(carry->world, slot)->pose.position, rise) >= rise;
}

static void push(Carry *carry, uint32_t slot, const Moved *mover) {
    World *world = carry->world;
    const Actor *actor = actor_at(world, slot), *pusher = actor_at(world, mover->slot);
    Shape shape = actor_shape(actor), box = actor_shape(pusher);
    Plan own = clearance_plan(pusher), other = clearance_plan(actor);
    float under = top_of(&box) - bottom_of(&shape), over = top_of(&shape) - bottom_of(&box);
    float depth = plan_parting(&own, &other).depth, rise = box.center.y - mover->shape.center.y;
    if (under < OVERLAP || over < OVERLAP || depth < OVERLAP) return;
    float step = is_prop(actor) || is_prop(pusher) ? CONTACT : clearance_of(world, slot).step;
    bool from_below = under <= maxf(rise, 0) + CONTACT;
    if (from_below || (under <= step && has_headroom(carry, slot, under))) {
        if (rise > 0 && is_over(&box, shape.center)) push_upright(carry, slot, under);
    } else if (rise < 0 && over <= CONTACT - rise && depth > GRAZE) {
        push_upright(carry, slot, -over);
    } else {
        push_aside(carry, slot, mover);
    }
}

static void push_others(Carry *carry, uint32_t index) {
    World *world = carry->world;
    Moved mover = carry->moved.items[index];
    if (!moves_others(world, mover.slot)) return;
    bool prop = is_prop(actor_at(world, mover.slot));
    gather(carry, &mover);
    for (uint32_t i = 0; i < carry->near.count && !carry->blocker.id; i++) {
        uint32_t slot = carry->near.items[i];
        const Actor *actor = actor_at(world, slot);
        const Motion *motion = motion_at(world, slot);
        if (actor->traits.movement == MOVEMENT_NONE) continue;
        if (prop && (motion->carried || !actor->traits.solid)) continue;
        if (!motion->carried &&
            shapes_touch(&mover.shape, grid_shape(world->grid, slot), CONTACT)) {
            if (is_prop(actor)) waking_disturb(world, slot);
            ragdolls_disturb(world, slot);
        }
        // Bullet moves limbs aside, and a ghost is in nobody's way.
        bool ghost = !actor->traits.solid && actor->alive && !is_prop(actor);
        if (!ghost && !(motion->limp && !actor->alive)) push(carry, slot, &mover);
    }
}

static void follow_on_mesh(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    Vec3 *feet = &actor_at(world, slot)->pose.position;
    NavPoint before = motion->route.at;
    route_slide(&motion->route, world->arena, motion->mesh, *feet);
    floors_follow(world_level(world), motion, &before);
    *feet = vec3_raised(motion->route.at.position, motion->lift);
    actor_moved(world, slot);
}

static void commit(World *world, const Moved *moved) {
    const Actor *actor = actor_at(world, moved->slot);
    if (keeps_to_mesh(world, moved->slot) && moved->shift.to.y == moved->shift.from.y) {
        follow_on_mesh(world, moved->slot);
    } else if (actor->traits.movement == MOVEMENT_WALK && !actor_is_limp(actor)) {
        riding_leave_mesh(world, moved->slot);
    }
    placing_commit(world, moved->slot);
    if (!moved->pushed) return;
    if (is_prop(actor)) waking_disturb(world, moved->slot);
    ragdolls_disturb(world, moved->slot);
}

static void undo(World *world, const Moved *moved) {
    Actor *actor = actor_at(world, moved->slot);
    actor_set_yaw(actor, moved->yaw);
    actor->pose = moved->pose;
    placing_put(world, moved->slot, moved->pose.position, moved->yaw);
}

ActorRef carrying_move(World *world, uint32_t platform, Vec3 position, float yaw) {
    Carry carry = {.world = world, .owner = riding_owner(world, platform)};
    move_part(&carry, platform, position, yaw);
    // All who ride are moved before any is pushed, so that no rider is taken for an obstacle.
    for (uint32_t ridden = 0, pushing = 0; pushing < carry.moved.count && !carry.blocker.id;) {
        if (ridden < carry.moved.count) {
            carry_riders(&carry, ridden++);
        } else {
            push_others(&carry, pushing++);
        }
    }
    for (uint32_t i = carry.moved.count; i-- > 0;) {
        motion_at(world, carry.moved.items[i].slot)->carried = false;
        (carry.blocker.id ? undo : commit)(world, &carry.moved.items[i]);
    }
    array_free(NULL, &carry.moved);
    array_free(NULL, &carry.near);
    return carry.blocker;
}

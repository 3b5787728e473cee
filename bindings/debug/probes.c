// The view's questions about what C has decided: why an actor cannot see, where it is going, and
// which one is under the pointer. They only read.
#include "bindings/debug/debug_data.h"
#include "bindings/debug/openers.h"
#include "bindings/view/picture.h"
#include "bindings/vm/fields.h"
#include "sim/actor/actor.h"
#include "sim/light/meter.h"
#include "sim/senses/line_of_sight.h"
#include "sim/senses/senses.h"
#include "sim/world.h"

#define PICK_RANGE 1000.0f
#define PICK_SLACK 0.15f // a model's arms and weapons stick out of its shape

static int debug_find(lua_State *L) {
    double id = check_number(L, 1, "id", 0, UINT32_MAX);
    check_playing(L);
    const World *world = world_of(L);
    for (uint32_t slot = 0; id > 0 && slot < world->actors.count; slot++) {
        if (actor_at(world, slot)->id != id) continue;
        push_actor(L, actor_ref(world, slot));
        // A fight that went differently after a rewind may have put this id in another slot.
        check_handle(L, -1, "actor")->ref.slot = slot;
        return 1;
    }
    lua_pushnil(L);
    return 1;
}

static int debug_pick(lua_State *L) {
    float x = check_float(L, 1, "x", -FAR_PIXELS, FAR_PIXELS);
    float y = check_float(L, 2, "y", -FAR_PIXELS, FAR_PIXELS);
    check_playing(L);
    const World *world = world_of(L);
    Viewpoint view = host_viewpoint(host_of(L));
    float pixel = 2 * view.half_height / (float)view.height;
    Vec3 way = vec3_add_scaled(view.forward, view.right, (x - (float)view.width / 2) * pixel);
    way = vec3_normalized(vec3_add_scaled(way, view.up, ((float)view.height / 2 - y) * pixel));
    Ray ray = {view.eye, vec3_add_scaled(view.eye, way, PICK_RANGE), 0};
    RayHit wall;
    float nearest =
        bvh_first_hit(world_level(world)->opaque, ray, &wall) ? wall.distance : PICK_RANGE;
    ActorRef found = {0};
    ray.radius = PICK_SLACK;
    for (uint32_t slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = actor_at(world, slot);
        if (!actor->id || !(actor->traits.model || actor->traits.solid)) continue;
        Shape shape = actor_shape(actor);
        Cast cast = cast_begin(ray);
        if (!cast_shape(&cast, &shape) || cast.reach <= 0 || cast.reach >= nearest ||
            camera_is_inside(&frame_of(L)->camera, actor->id))
            continue;
        nearest = cast.reach;
        found = actor_ref(world, slot);
    }
    push_actor(L, found);
    return 1;
}

// The tree does not say which triangle it hit. The one found last time is nearly always it again.
static void set_triangle(lua_State *L, const RayHit *hit) {
    TriangleList triangles = geometry_triangles(&world_level(world_of(L))->geometry);
    Cast through = cast_begin((Ray){vec3_add_scaled(hit->position, hit->normal, 0.01f),
                                    vec3_add_scaled(hit->position, hit->normal, -0.01f), 0});
    uint32_t *at = &debug_data_of(L)->triangle;
    for (uint32_t tried = 0; tried < triangles.count; tried++, ++*at) {
        *at %= triangles.count;
        const Triangle *triangle = &triangles.items[*at];
        if (!cast_triangle(&through, triangle)) continue;
        Vec3 corners[] = {triangle->a, triangle->b, triangle->c};
        push_points(L, &(PointArray){corners, 3, 3});
        lua_setfield(L, -2, "triangle");
        return;
    }
}

static bool is_between(const void *context, uint32_t slot) {
    const uint32_t *ends = context;
    return slot != ends[0] && slot != ends[1];
}

static void explain_block(lua_State *L, Ray ray, const uint32_t ends[2]) {
    const World *world = world_of(L);
    RayHit wall, thing;
    uint32_t slot;
    bool walled = bvh_first_hit(world_level(world)->opaque, ray, &wall);
    bool hidden = grid_first_hit(world->sight_blockers, ray, is_between, ends, &thing, &slot) &&
                  (!walled || thing.distance < wall.distance);
    set_text(L, "why", hidden ? "actor" : "level");
    if (!hidden && !walled) return;
    set_vec3(L, "position", hidden ? thing.position : wall.position);
    set_vec3(L, "normal", hidden ? thing.normal : wall.normal);
    if (hidden) {
        set_actor(L, "actor", actor_ref(world, slot));
    } else {
        set_triangle(L, &wall);
    }
}

static void explain_angle(lua_State *L, const Actor *actor, Vec3 offset, Vec3 line) {
    Vec3 across = vec3_flat(offset);
    float aside = vec3_is_zero(across) ? 0 : fabsf(angle_wrap(vec3_yaw(across) - actor->yaw));
    float tilt = atan2f(fabsf(line.y), vec3_length(vec3_flat(line))) / radians(1);
    aside -= actor->traits.sight_fov / 2;
    set_text(L, "why", aside > 0 ? "cone" : line.y > 0 ? "above" : "below");
    set_number(L, "by", aside > 0 ? aside : tilt - actor->traits.sight_fov_vertical / 2);
}

// The verdict is the simulation's own. This only measures it.
static int debug_sight(lua_State *L) {
    const World *world = world_of(L);
    uint32_t slot = check_actor(L, 1, "actor");
    Place place = check_place(L, 2, "place");
    const Actor *actor = actor_at(world, slot), *target = actor_find(world, place.actor);
    Vec3 offset = vec3_sub(place.point, actor->pose.position);
    Ray ray = {actor_eye(actor), target ? actor_eye(target) : place.point, 0};
    Sight sight = senses_can_see(world, slot, place);
    lua_newtable(L);
    set_flag(L, "visible", sight == SIGHT_CLEAR);
    set_number(L, "distance", vec3_length(offset));
    if (sight == SIGHT_TOO_FAR) {
        set_text(L, "why", "range");
        set_number(L, "by", vec3_length(offset) - actor->traits.sight_range);
    }
    if (sight == SIGHT_TOO_DARK) {
        set_text(L, "why", "dark");
        set_number(L, "by", vec3_length(offset) - sight_range_in(actor, light_at(world, place)));
    }
    if (sight == SIGHT_OUTSIDE_VIEW) explain_angle(L, actor, offset, vec3_sub(ray.to, ray.from));
    if (sight == SIGHT_BLOCKED)
        explain_block(L, ray, (uint32_t[]){slot, target ? place.actor.slot : slot});
    return 1;
}

static const char *why_no_route(const World *world, uint32_t slot, Vec3 goal) {
    const Motion *motion = motion_at(world, slot);
    Movement movement = actor_at(world, slot)->traits.movement;
    if (movement == MOVEMENT_NONE || movement == MOVEMENT_BODY) return "immobile";
    if (movement == MOVEMENT_FLY || !motion->mesh) return "cut off";
    if (!motion->route.at.poly) return "off the navmesh";
    return level_snap_to_navmesh(world_level(world), motion->mesh, goal, GOAL_DROP, &(NavPoint){0})
               ? "cut off"
               : "no footing";
}

static int debug_goal(lua_State *L) {
    const World *world = world_of(L);
    uint32_t slot = check_actor(L, 1, "actor");
    const Motion *motion = motion_at(world, slot);
    if (motion->intent != INTENT_GOAL && motion->status != MOVE_UNREACHABLE) {
        lua_pushnil(L);
        return 1;
    }
    Place goal = motion->goal;
    Vec3 position = place_position(world, &goal);
    lua_newtable(L);
    set_vec3(L, "position", position);
    if (actor_find(world, goal.actor)) set_actor(L, "actor", goal.actor);
    if (motion->status == MOVE_UNREACHABLE) set_text(L, "why", why_no_route(world, slot, position));
    lua_newtable(L);
    for (uint32_t i = 0; i < motion->waypoints.count; i++) {
        push_vec3(L, motion->waypoints.items[motion->waypoints.count - 1 - i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "flight");
    return 1;
}

static int debug_eye(lua_State *L) {
    check_playing(L);
    push_vec3(L, host_viewpoint(host_of(L)).eye);
    return 1;
}

void open_probes(lua_State *L) {
    script_module(L, "inspect", "debug.",
                  (luaL_Reg[]){{"find", debug_find},
                               {"pick", debug_pick},
                               {"sight", debug_sight},
                               {"goal", debug_goal},
                               {"eye", debug_eye},
                               {NULL, NULL}});
}

// What C keeps of the world apart from its actors, as named fields.
#include "sim/world.h"
#include "bindings/host/host.h"
#include "bindings/save/saves.h"
#include "sim/actor_lifecycle.h"
#include "sim/decals.h"
#include "sim/movement/doors.h"
#include "sim/projectiles.h"
#include "sim/query/ground.h"

#include <float.h>

static void visit_homing(Fields *fields, Projectile *shot) {
    if (!fields_enter(fields, "homing", shot->turn_speed > 0)) return;
    visit_float(fields, "turn_speed", &shot->turn_speed, 0, 1e6f);
    visit_actor(fields, "actor", &shot->target.actor);
    visit_vec3(fields, "point", &shot->target.point, WORLD_REACH);
    fields_leave(fields);
}

static void visit_projectile(Fields *fields, Projectile *shot) {
    visit_vec3(fields, "position", &shot->position, WORLD_REACH);
    visit_vec3(fields, "velocity", &shot->velocity, 2 * WORLD_REACH);
    visit_float(fields, "gravity", &shot->gravity, -1000, 1000);
    visit_float(fields, "impulse", &shot->impulse, 0, 1e6f);
    visit_float(fields, "radius", &shot->radius, 0, 200);
    visit_double(fields, "damage", &shot->damage, 0, INFINITY);
    shot->ticks_left = visit_whole(fields, "ticks_left", shot->ticks_left, 0, LATEST_TICK);
    visit_actor(fields, "source", &shot->source);
    visit_flag(fields, "spares_allies", &shot->spares_allies);
    visit_flag(fields, "turned_back", &shot->turned_back);
    visit_model(fields, "model", &shot->model);
    visit_homing(fields, shot);
    if (shot->scale != 1) visit_float(fields, "scale", &shot->scale, 0, 1000);
    if (shot->scale == 0) shot->scale = 1;
    shot->previous = shot->position;
}

static void visit_projectiles(Fields *fields, World *world) {
    projectiles_sweep(world);
    int64_t last = 0;
    if (fields_enter(fields, "projectiles", true)) {
        for (uint32_t i = 0;
             i < MOST_PROJECTILES && fields_enter_item(fields, i, world->projectiles.count); i++) {
            Projectile shot = fields->loading ? (Projectile){0} : world->projectiles.items[i];
            visit_projectile(fields, &shot);
            last = shot.id = visit_whole(fields, "id", shot.id, last + 1, LATEST_TICK + i);
            fields_leave(fields);
            if (fields->loading) array_push(world->arena, &world->projectiles, shot);
        }
        fields_leave(fields);
    }
    world->last_projectile = visit_whole(fields, "last_projectile", world->last_projectile, last,
                                         LATEST_TICK + MOST_PROJECTILES);
}

static void visit_decals(Fields *fields, World *world) {
    static const char *const styles[] = {[DECAL_HOLE] = "hole",
                                         [DECAL_SPLAT] = "splat",
                                         [DECAL_SCORCH] = "scorch",
                                         [DECAL_RING] = "ring",
                                         NULL};
    if (!fields_enter(fields, "decals", true)) return;
    for (uint32_t i = 0; i < MOST_DECALS && fields_enter_item(fields, i, world->decals.count);
         i++) {
        Decal decal = fields->loading ? (Decal){0} : world->decals.items[i];
        visit_vec3(fields, "position", &decal.position, WORLD_REACH);
        visit_vec3(fields, "normal", &decal.normal, 2);
        visit_actor(fields, "actor", &decal.actor);
        visit_float(fields, "size", &decal.size, 0.001f, 100);
        visit_float(fields, "red", &decal.color.r, 0, 1);
        visit_float(fields, "green", &decal.color.g, 0, 1);
        visit_float(fields, "blue", &decal.color.b, 0, 1);
        visit_float(fields, "alpha", &decal.color.a, 0, 1);
        decal.style = (DecalStyle)visit_choice(fields, "style", (int)decal.style, styles);
        decal.first_tick = visit_whole(fields, "first_tick", decal.first_tick, 0, LATEST_TICK);
        decal.last_tick = visit_whole(fields, "last_tick", decal.last_tick, 0, LATEST_TICK);
        fields_leave(fields);
        if (fields->loading && !vec3_is_zero(decal.normal))
            array_push(world->arena, &world->decals, decal);
    }
    fields_leave(fields);
}

static void visit_input(Fields *fields, Input *input) {
    if (!fields_enter(fields, "input", true)) return;
    for (int i = 0; i < input->count; i++) {
        Action *action = &input->actions[i];
        bool used = action->held != 0 || action->value != 0 || action->previous != 0;
        if (!fields_enter(fields, action->name, used)) continue;
        visit_double(fields, "held", &action->held, -DBL_MAX, DBL_MAX);
        visit_double(fields, "value", &action->value, -DBL_MAX, DBL_MAX);
        visit_double(fields, "previous", &action->previous, -DBL_MAX, DBL_MAX);
        fields_leave(fields);
    }
    fields_leave(fields);
}

static void visit_world(Fields *fields, World *world) {
    world->tick = visit_whole(fields, "tick", world->tick, 0, LATEST_TICK);
    world->last_id =
        (uint32_t)visit_whole(fields, "last_id", world->last_id, world->last_id, INT32_MAX);
    ActorRef player = world->player;
    visit_actor(fields, "player", &player);
    const Actor *actor = actor_find(world, player);
    if (actor && actor->traits.team == PLAYER_TEAM) world->player = player;
    visit_projectiles(fields, world);
    visit_decals(fields, world);
    visit_input(fields, &world->input);
}

// The level has been edited since the save. Whoever is now under its floor or inside it comes out.
static void make_way(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Movement movement = actor->traits.movement;
    motion_at(world, slot)->resting = false;
    if (movement == MOVEMENT_NONE || motion_at(world, slot)->leap.ticks) return;
    if (actor->held || ground_is_deck_under(world, actor->pose.position)) return;
    Level *level = world_level(world);
    bool needs_ground = movement == MOVEMENT_WALK || movement == MOVEMENT_CHARACTER;
    if (!needs_ground && !level_encloses(level, actor_shape(actor).center)) return;
    NavSize own = {actor->traits.radius, actor->traits.height};
    NavMesh *mesh = level_navmesh(level, movement == MOVEMENT_WALK ? own : DEFAULT_SIZE);
    Vec3 feet = actor->pose.position;
    NavPoint point;
    bool footed = level_snap_to_navmesh(level, mesh, feet, WORLD_REACH, &point);
    if (!footed && !navmesh_nearest(mesh, feet, 4 * WORLD_REACH, ANY_ISLAND, &point)) return;
    Vec3 ground = level_settle(level, point.position);
    if (!footed || !needs_ground || ground.y > feet.y + 0.05f ||
        vec3_flat_distance(ground, feet) > own.radius)
        actor_teleport(world, slot, ground);
}

// Whether the level has the shape that it was saved with.
static bool visit_shape(Fields *fields, const World *world) {
    int64_t shape = (int64_t)world_level(world)->geometry.hash;
    return visit_whole(fields, "shape", shape, INT64_MIN, INT64_MAX) == shape;
}

// The view has handles of its own, and an actor of the same id may now be in another slot.
static void redirect_view(const Script *view, const World *world) {
    if (!view || !lua_checkstack(view->L, 2)) return;
    lua_rawgeti(view->L, LUA_REGISTRYINDEX, view->handles);
    for (uint32_t i = 0; i < world->order.count; i++) {
        ActorRef ref = actor_ref(world, world->order.items[i]);
        lua_rawgeti(view->L, -1, ref.id);
        Handle *handle = to_tagged(view->L, -1, TAG_ACTOR);
        if (handle) handle->ref = ref;
        lua_pop(view->L, 1);
    }
    lua_pop(view->L, 1);
}

int save_world(lua_State *L) {
    lua_newtable(L);
    visit_world(&(Fields){.L = L}, world_of(L));
    visit_shape(&(Fields){.L = L}, world_of(L));
    return 1;
}

// This comes after every actor's body.
int save_set_world(lua_State *L) {
    World *world = world_of(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    Fields fields = {.L = L, .loading = true};
    visit_world(&fields, world);
    bool reshaped = !visit_shape(&fields, world);
    for (uint32_t i = 0; reshaped && i < world->order.count; i++)
        make_way(world, world->order.items[i]);
    world->events.count = 0; // nobody is newly spawned
    world->doors_stale = true;
    doors_update(world);
    redirect_view(host_of(L)->view, world);
    return fields_give_lost(&fields);
}

#include "bindings/sim/zones.h"

#include "bindings/sim/model_parts.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"
#include "content/model/skeleton.h"
#include "sim/actor/actor.h"
#include "sim/query/zones.h"

#include <stdlib.h>
#include <string.h>

static bool is_standard(const char *name) {
    for (uint32_t zone = ZONE_BODY; zone < FIRST_OWN_ZONE; zone++) {
        if (strcmp(zone_standard_name(zone), name) == 0) return true;
    }
    return false;
}

// By its name, or else by the part of a humanoid that it plays.
static uint32_t find_node(const Model *model, const char *name) {
    uint32_t node = node_named(model, name);
    if (node != NO_NODE) return node;
    HumanBone bone = bone_named(name);
    return bone == BONE_COUNT ? NO_NODE : humanoid_node(&model->humanoid, bone);
}

// The entry is on top of the stack, over its name.
static bool entry_is_zone(lua_State *L, const Model *model) {
    if (lua_type(L, -2) != LUA_TSTRING || !lua_istable(L, -1)) return false;
    read_only_unwrap(L, -1);
    int entry = lua_gettop(L), keys = 0;
    for (lua_pushnil(L); lua_next(L, entry); lua_pop(L, 1)) keys++;
    bool has_damage = lua_getfield(L, entry, "damage") == LUA_TNUMBER;
    if (lua_getfield(L, entry, "node") == LUA_TTABLE) lua_geti(L, -1, 1);
    const char *node = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    bool is_zone = node ? keys == 1 + has_damage || find_node(model, node) != NO_NODE
                        : has_damage && is_standard(lua_tostring(L, entry - 1));
    lua_settop(L, entry);
    return is_zone;
}

// One entry that is plainly a zone is enough, so that a slip in another is named.
static bool describes_zones(lua_State *L, int table, const Model *model) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (!entry_is_zone(L, model)) continue;
        lua_pop(L, 2);
        return true;
    }
    return false;
}

static uint32_t check_zone_node(lua_State *L, const Model *model, const char *zone) {
    Suggestion suggestion = {.wanted = check_string(L, -1, "node")};
    uint32_t node = find_node(model, suggestion.wanted);
    if (node != NO_NODE) return node;
    offer_nodes(model, &suggestion);
    fail_unknown(L, lua_pushfstring(L, "for the zone \"%s\", the model has no node", zone),
                 &suggestion);
}

static void add_zone(lua_State *L, ZoneList *list, Zone zone, uint32_t node) {
    if (list->count == MOST_ZONES) script_fail(L, "\"zones\" can name %d nodes", MOST_ZONES);
    zone.node = node;
    list->items[list->count++] = zone;
}

// The entry is on top of the stack, over its name.
static void read_zone(lua_State *L, const Model *model, ZoneList *list) {
    if (lua_type(L, -2) != LUA_TSTRING || lua_rawlen(L, -2) >= LABEL_SIZE)
        script_fail(L, "in \"zones\", each key must be a name of up to %d bytes", LABEL_SIZE - 1);
    Zone zone = {0};
    memcpy(zone.name, lua_tostring(L, -2), lua_rawlen(L, -2));
    if (!lua_istable(L, -1))
        fail_argument(L, -1, zone.name, "a zone, such as { node = \"Head\", damage = 2 }");
    read_only_unwrap(L, -1);
    int entry = lua_gettop(L);
    check_options(L, entry, (const char *const[]){"node", "damage", NULL});
    zone.damage = field_float(L, entry, "damage", 1, 0, 1e6);
    int kind = lua_getfield(L, entry, "node");
    if (kind == LUA_TNIL && is_standard(zone.name)) {
        add_zone(L, list, zone, NO_NODE);
    } else if (kind == LUA_TNIL) {
        script_fail(L, "the zone \"%s\" needs a \"node\"", zone.name);
    } else if (kind != LUA_TTABLE) {
        add_zone(L, list, zone, check_zone_node(L, model, zone.name));
    }
    for (int i = 1; kind == LUA_TTABLE && lua_geti(L, entry + 1, i) != LUA_TNIL; i++) {
        add_zone(L, list, zone, check_zone_node(L, model, zone.name));
        lua_pop(L, 1);
    }
    lua_settop(L, entry);
}

static int by_name(const void *left, const void *right) {
    const Zone *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->node > b->node) - (a->node < b->node);
}

void read_zones(lua_State *L, const Model *model, ZoneList *list) {
    list->count = 0;
    list->wanted = model && lua_isboolean(L, -1) && lua_toboolean(L, -1);
    if (!model || !lua_istable(L, -1)) return;
    read_only_unwrap(L, -1);
    int table = lua_gettop(L);
    list->wanted = describes_zones(L, table, model);
    if (!list->wanted) return;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) read_zone(L, model, list);
    qsort(list->items, list->count, sizeof(Zone), by_name); // a table's order is not repeatable
}

// zone_damage(actor, the zone's name)
static int native_zone_damage(lua_State *L) {
    const Actor *actor = actor_at(world_of(L), check_actor(L, 1, "self"));
    lua_pushnumber(L, zone_damage_by_name(actor, check_string(L, 2, "zone")));
    return 1;
}

void open_zones(lua_State *L) {
    script_register(L, "actor:", (luaL_Reg[]){{"zone_damage", native_zone_damage}, {NULL, NULL}});
}

// Builds a level for the kernel: `begin`, any number of parts, `finish`, and then or later `enter`.
// Until `enter`, the level being played is untouched.
#include "base/log.h"
#include "base/progress.h"
#include "bindings/host/host.h"
#include "bindings/sim/extras.h"
#include "bindings/sim/openers.h"
#include "bindings/sim/scene_actors.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/watchdog.h"
#include "sim/world.h"

#include <string.h>

enum { LABEL = 1, PART, PATH };
static const Color STONE = {0.62f, 0.6f, 0.56f, 1};

// Errors name the part, and not the function.
static Geometry *begin_part(lua_State *L, const char *const *keys) {
    lua_copy(L, LABEL, lua_upvalueindex(1));
    check_options(L, PART, keys);
    return &host_of(L)->draft;
}

static Vec3 required_point(lua_State *L, const char *name) {
    lua_getfield(L, PART, name);
    Vec3 point = check_vec3(L, -1, name);
    if (!vec3_within(point, MODEL_REACH))
        fail_argument(L, -1, name, "within 20000 m of the origin");
    lua_pop(L, 1);
    return point;
}

static Vec3 field_glow(lua_State *L, Color own) {
    int type = lua_getfield(L, PART, "glow");
    Vec3 glow = {0};
    if (type == LUA_TNUMBER) {
        glow = vec3_scale(color_to_linear(own), check_float(L, -1, "glow", 0, 100));
    } else if (type != LUA_TNIL) {
        glow = color_to_linear(check_color(L, -1, "glow"));
    }
    lua_pop(L, 1);
    return glow;
}

static Finish check_finish(lua_State *L, Color color) {
    Finish finish = {.color = color};
    finish.glow = field_glow(L, finish.color);
    finish.intangible = !field_boolean(L, PART, "solid", true);
    finish.invisible = !field_boolean(L, PART, "visible", true);
    return finish;
}

static void check_room_for_block(lua_State *L, const Geometry *draft) {
    Error error;
    if (!model_has_room(&draft->model, 24, 12, &error))
        script_fail(L, "%s does not fit in the level: %s", lua_tostring(L, LABEL), error.message);
}

static int level_begin(lua_State *L) {
    geometry_free(&host_of(L)->draft);
    host_of(L)->draft = (Geometry){0};
    return 0;
}

static int level_box(lua_State *L) {
    Geometry *draft = begin_part(
        L, (const char *const[]){"min", "max", "color", "glow", "solid", "visible", NULL});
    Vec3 min = required_point(L, "min"), max = required_point(L, "max");
    if (max.x <= min.x || max.y <= min.y || max.z <= min.z)
        script_fail(L, "%s: \"max\" must be above \"min\" in x, y and z", lua_tostring(L, LABEL));
    check_room_for_block(L, draft);
    geometry_add_finished_box(draft, (Bounds){min, max},
                              check_finish(L, field_color(L, PART, "color", STONE)));
    return 0;
}

static int level_ramp(lua_State *L) {
    Geometry *draft = begin_part(
        L, (const char *const[]){"from", "to", "width", "color", "glow", "solid", "visible", NULL});
    Vec3 from = required_point(L, "from"), to = required_point(L, "to");
    float width = field_float(L, PART, "width", 2, 0.01, MODEL_REACH);
    if (vec3_flat_distance(from, to) < 0.01f)
        script_fail(L, "%s: \"from\" and \"to\" must differ in x or z", lua_tostring(L, LABEL));
    check_room_for_block(L, draft);
    geometry_add_ramp(draft, from, to, width,
                      check_finish(L, field_color(L, PART, "color", STONE)));
    return 0;
}

static int level_light(lua_State *L) {
    Geometry *draft =
        begin_part(L, (const char *const[]){"position", "color", "range", "strength", NULL});
    Light light = {.position = required_point(L, "position")};
    light.color = color_to_linear(field_color(L, PART, "color", (Color){1, 1, 1, 1}));
    light.color = vec3_scale(light.color, field_float(L, PART, "strength", 1, 0, 100));
    light.range = field_float(L, PART, "range", 8, 0.01, 1000);
    Error error;
    if (!geometry_add_light(draft, light, &error))
        script_fail(L, "%s: %s", lua_tostring(L, LABEL), error.message);
    return 0;
}

static int level_area(lua_State *L) {
    Geometry *draft = begin_part(L, (const char *const[]){"min", "max", "cost", NULL});
    Vec3 min = required_point(L, "min"), max = required_point(L, "max");
    lua_getfield(L, PART, "cost");
    if (!geometry_add_area(draft, (Bounds){vec3_min(min, max), vec3_max(min, max)},
                           check_float(L, -1, "cost", 1, 1000))) {
        script_fail(L, "%s: a level can have %d different costs", lua_tostring(L, LABEL),
                    MOST_COSTS);
    }
    return 0;
}

// A drop goes one way, and any other kind both, unless the link says otherwise.
static int level_link(lua_State *L) {
    Geometry *draft = begin_part(L, (const char *const[]){"from", "to", "kind", "both_ways", NULL});
    Link link = {.from = required_point(L, "from")};
    link.to = required_point(L, "to");
    const char *kind =
        lua_getfield(L, PART, "kind") == LUA_TNIL ? "jump" : check_string(L, -1, "kind");
    if (!kind[0] || strlen(kind) >= sizeof link.kind)
        fail_argument(L, -1, "kind", "a word of up to 31 bytes");
    memcpy(link.kind, kind, strlen(kind) + 1);
    link.both_ways = field_boolean(L, PART, "both_ways", strcmp(kind, "drop") != 0);
    if (vec3_flat_distance(link.from, link.to) > LONGEST_LINK)
        script_fail(L, "%s: a link can be %g m across", lua_tostring(L, LABEL), LONGEST_LINK);
    array_push(NULL, &draft->links, link);
    return 0;
}

static void push_node(lua_State *L, const ModelNode *node, Site site) {
    lua_newtable(L);
    lua_pushstring(L, node->name);
    lua_setfield(L, -2, "name");
    push_vec3(L, site_point(site, node->position));
    lua_setfield(L, -2, "position");
    lua_pushnumber(L, angle_wrap(node->yaw + site.yaw));
    lua_setfield(L, -2, "yaw");
    lua_pushboolean(L, node->empty);
    lua_setfield(L, -2, "empty");
    push_extra(L, &node->extras);
    lua_setfield(L, -2, "extras");
    if (!node->line) return;
    lua_pushinteger(L, node->line);
    lua_setfield(L, -2, "line");
}

static Vec3 field_scale(lua_State *L) {
    lua_getfield(L, PART, "scale");
    if (!to_tagged(L, -1, TAG_VEC3)) {
        float scale = field_float(L, PART, "scale", 1, 1e-6, 1e4);
        return vec3_of(scale, scale, scale);
    }
    Vec3 scale = check_vec3(L, -1, "scale");
    if (minf(minf(scale.x, scale.y), scale.z) < 1e-6f || !vec3_within(scale, 1e4f))
        fail_argument(L, -1, "scale", "above 0 and at most 10000 in x, y and z");
    return scale;
}

// Gives the mesh's nodes, and its settings for a level.
static int level_mesh(lua_State *L) {
    Geometry *draft = begin_part(L, (const char *const[]){"file", "position", "yaw", "scale",
                                                          "tint", "solid", "visible", NULL});
    const char *path = check_string(L, PATH, "file");
    Site site = {.position = field_vec3(L, PART, "position", (Vec3){0})};
    site.yaw = field_float(L, PART, "yaw", 0, -1e6, 1e6);
    site.scale = field_scale(L);
    Finish finish = check_finish(L, field_color(L, PART, "tint", (Color){1, 1, 1, 1}));
    Error error;
    progress_here("level");
    const Model *model = geometry_add_mesh(draft, path, site, finish, &error);
    progress_here(NULL);
    watchdog_restart();
    if (!model) script_fail(L, "%s", error.message);
    lua_newtable(L);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        push_node(L, &model->nodes.items[i], site);
        set_node_shape(L, draft, model, i, site.yaw);
        lua_rawseti(L, -2, i + 1);
    }
    ModelExtra settings = model->settings;
    settings.kind = EXTRA_TABLE;
    push_extra(L, &settings);
    return 2;
}

typedef struct {
    Geometry *draft;
    int threads;
    NavLimits limits;
    Lighting lighting;
    Level *level; // NULL if it was refused
    Error problem;
} Finishing;

static void create_level(void *context) {
    Finishing *job = context;
    job->level = level_create(job->draft, job->limits, job->lighting, job->threads);
    if (bake_check(&job->level->geometry, DEFAULT_SIZE, job->limits, &job->problem)) return;
    level_free(job->level);
    job->level = NULL;
}

// finish(label, the level's table)
static int level_finish(lua_State *L) {
    Host *host = host_of(L);
    lua_copy(L, LABEL, lua_upvalueindex(1));
    NavLimits limits = {field_float(L, PART, "climb", DEFAULT_LIMITS.climb, 0.05, 3),
                        field_float(L, PART, "slope", DEFAULT_LIMITS.slope, 0, 80)};
    Lighting lighting = {
        field_vec3(L, PART, "sun", DEFAULT_LIGHTING.sun),
        field_color(L, PART, "sunlight", DEFAULT_LIGHTING.sunlight),
        field_color(L, PART, "ambient", DEFAULT_LIGHTING.ambient),
        field_color(L, PART, "sky", DEFAULT_LIGHTING.sky),
        field_color(L, PART, "horizon", DEFAULT_LIGHTING.horizon),
        field_float(L, PART, "fog", DEFAULT_LIGHTING.fog, 1, INFINITY),
    };
    if (vec3_is_zero(vec3_normalized(lighting.sun)))
        script_fail(L, "%s: \"sun\" must point somewhere", lua_tostring(L, LABEL));
    Finishing job = {.draft = &host->draft,
                     .threads = world_of(L)->resources->threads,
                     .limits = limits,
                     .lighting = lighting};
    progress_run("level", 0, create_level, &job);
    watchdog_restart();
    if (!job.level) script_fail(L, "%s: %s", lua_tostring(L, LABEL), job.problem.message);
    if (job.problem.message[0] && !host->rerunning)
        log_line("warning: %s: %s", lua_tostring(L, LABEL), job.problem.message);
    uint32_t link = host->rerunning ? 0 : level_blocked_link(job.level);
    if (link) {
        log_line(
            "warning: %s: links[%u] cannot be used: every leap between its ends hits the level",
            lua_tostring(L, LABEL), link);
    }
    level_free(host->next_level);
    host->next_level = job.level;
    return 0;
}

// lowered(point, metres) gives the point that much lower, or on the floor if that comes first.
static int level_lowered(lua_State *L) {
    Vec3 point = check_vec3(L, 1, "point");
    float drop = check_float(L, 2, "metres", 0, MODEL_REACH);
    RayHit hit;
    bool floor = level_ground(world_level(world_of(L)), point, 0.05f, drop, &hit);
    push_vec3(L, floor ? hit.position : vec3_raised(point, -drop));
    return 1;
}

static int level_enter(lua_State *L) {
    Host *host = host_of(L);
    world_set_level(world_of(L), host->next_level);
    host->next_level = NULL;
    return 0;
}

// The middle of the largest walkable area, or nil.
static int level_roomiest(lua_State *L) {
    Level *level = world_level(world_of(L));
    Vec3 point;
    if (!navmesh_roomiest(level_navmesh(level, DEFAULT_SIZE), &point)) return 0;
    push_vec3(L, level_settle(level, point));
    return 1;
}

void open_level(lua_State *L) {
    script_module(L, "level", "",
                  (luaL_Reg[]){{"begin", level_begin},
                               {"box", level_box},
                               {"ramp", level_ramp},
                               {"mesh", level_mesh},
                               {"omit", level_omit},
                               {"light", level_light},
                               {"area", level_area},
                               {"link", level_link},
                               {"finish", level_finish},
                               {"lowered", level_lowered},
                               {"enter", level_enter},
                               {"roomiest", level_roomiest},
                               {NULL, NULL}});
}

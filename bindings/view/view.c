// aggro.camera and aggro.draw, and the view's way to read the simulation's Lua.
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"
#include "bindings/vm/read_only.h"
#include "sim/actor/actor.h"

#include <string.h>

enum { DEEPEST_COPY = 32, MOST_HELD = 64 };

// A picture falls between two ticks. The view is told where an actor is drawn, so that whatever it
// puts on one stays on it.
static Pose drawn_pose(lua_State *L, const Actor *actor) {
    return actor_pose_between(actor, host_of(L)->blend);
}

static Vec3 check_drawn_place(lua_State *L, int index, const char *name) {
    Place place = check_place(L, index, name);
    const Actor *actor = actor_find(world_of(L), place.actor);
    return actor ? drawn_pose(L, actor).position : place.point;
}

static int method_position(lua_State *L) {
    push_vec3(L, drawn_pose(L, actor_at(world_of(L), check_actor(L, 1, "self"))).position);
    return 1;
}

static int method_eye(lua_State *L) {
    Actor drawn = *actor_at(world_of(L), check_actor(L, 1, "self"));
    drawn.pose = drawn_pose(L, &drawn);
    push_vec3(L, actor_eye(&drawn));
    return 1;
}

// What is not given stays as it was.
static int camera_set(lua_State *L) {
    if (!check_options(L, 1,
                       (const char *const[]){"follow", "position", "offset", "yaw", "pitch", "roll",
                                             "distance", "fov", NULL}))
        fail_argument(L, 1, "options", "a table");
    Camera camera = frame_of(L)->camera;
    if (lua_getfield(L, 1, "position") != LUA_TNIL) camera.follow = (ActorRef){0};
    if (lua_getfield(L, 1, "follow") != LUA_TNIL)
        camera.follow = lua_toboolean(L, -1) ? check_handle(L, -1, "follow")->ref : (ActorRef){0};
    camera.position = field_vec3(L, 1, "position", camera.position);
    camera.offset = field_vec3(L, 1, "offset", camera.offset);
    camera.yaw = field_float(L, 1, "yaw", camera.yaw, -1e9, 1e9);
    camera.pitch = field_float(L, 1, "pitch", camera.pitch, -90, 90);
    camera.roll = field_float(L, 1, "roll", camera.roll, -360, 360);
    camera.distance = field_float(L, 1, "distance", camera.distance, 0, 1000);
    camera.fov = field_float(L, 1, "fov", camera.fov, 1, 170);
    frame_of(L)->camera = camera;
    return 0;
}

static int camera_project(lua_State *L) {
    Vec3 point = check_drawn_place(L, 1, "place");
    Viewpoint viewpoint = host_viewpoint(host_of(L));
    float x, y;
    if (!viewpoint_project(&viewpoint, point, &x, &y) ||
        maxf(fabsf(x), fabsf(y)) > FAR_PIXELS / 2) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, x);
    lua_pushnumber(L, y);
    return 2;
}

static int draw_line(lua_State *L) {
    Vec3 from = check_drawn_place(L, 1, "from"), to = check_drawn_place(L, 2, "to");
    frame_line(frame_of(L), from, to, optional_color(L, 3));
    return 0;
}

static int draw_rings(lua_State *L, bool all_three) {
    Vec3 center = check_drawn_place(L, 1, "center");
    float r = check_float(L, 2, "radius", 0, WORLD_REACH);
    Color color = optional_color(L, 3);
    frame_ring(frame_of(L), center, (Vec3){r, 0, 0}, (Vec3){0, 0, r}, color);
    if (all_three) frame_ring(frame_of(L), center, (Vec3){r, 0, 0}, (Vec3){0, r, 0}, color);
    if (all_three) frame_ring(frame_of(L), center, (Vec3){0, r, 0}, (Vec3){0, 0, r}, color);
    return 0;
}

static int draw_circle(lua_State *L) {
    return draw_rings(L, false);
}

static int draw_sphere(lua_State *L) {
    return draw_rings(L, true);
}

static int draw_box(lua_State *L) {
    Vec3 min = check_vec3(L, 1, "min"), max = check_vec3(L, 2, "max");
    frame_box(frame_of(L), (Bounds){min, max}, optional_color(L, 3));
    return 0;
}

static const Model *check_model(lua_State *L, int index, const char *name) {
    return host_model(L, check_string(L, index, name), &(Error){0});
}

static void take_clip(lua_State *L, int options, Held *held) {
    double seconds = field_number(L, options, "time", 0, 0, 1e9);
    bool loop = field_boolean(L, options, "loop", false);
    if (lua_getfield(L, options, "clip") == LUA_TNIL) return;
    Suggestion suggestion = {.wanted = check_string(L, -1, "clip")};
    for (uint32_t i = 0; i < held->model->clips.count; i++) {
        const Clip *clip = &held->model->clips.items[i];
        suggest_offer(&suggestion, clip->name);
        if (strcmp(clip->name, suggestion.wanted) != 0) continue;
        held->animator.layers[0] = (Layer){.now = {.clip = clip, .seconds = seconds, .loop = loop},
                                           .end = held->model->nodes.count};
        return;
    }
    fail_unknown(L, "draw.held: the model has no clip", &suggestion);
}

static void take_attachments(lua_State *L, int options, Held *held) {
    if (lua_getfield(L, options, "attach") == LUA_TNIL) return;
    if (!lua_istable(L, -1)) fail_argument(L, -1, "attach", "a table of models by socket");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        Suggestion suggestion = {.wanted = check_string(L, -2, "a key of attach")};
        const ModelNode *socket = model_find_node(held->model, suggestion.wanted);
        for (uint32_t i = 0; !socket && i < held->model->nodes.count; i++)
            suggest_offer(&suggestion, held->model->nodes.items[i].name);
        if (!socket) fail_unknown(L, "draw.held: the model has no socket", &suggestion);
        if (held->animator.attachment_count == MOST_ATTACHMENTS)
            script_fail(L, "draw.held: at most %d things can be attached", MOST_ATTACHMENTS);
        const Model *model = check_model(L, -1, "a value of attach");
        if (model)
            held->animator.attachments[held->animator.attachment_count++] =
                (Attachment){model, (uint32_t)(socket - held->model->nodes.items)};
    }
}

// held(the model's path, offset to the right, up and forward, options?)
static int draw_held(lua_State *L) {
    Vec3 offset = check_vec3(L, 2, "offset");
    expect_options(L, 3,
                   (const char *const[]){"yaw", "pitch", "roll", "scale", "tint", "glow", "clip",
                                         "time", "loop", "attach", NULL});
    float yaw = field_float(L, 3, "yaw", 0, -1e9, 1e9);
    float pitch = field_float(L, 3, "pitch", 0, -1e9, 1e9);
    float roll = field_float(L, 3, "roll", 0, -1e9, 1e9);
    Held held = {.pose = {{-offset.x, offset.y, offset.z}, rotation_towards(yaw, pitch, roll)}};
    held.scale = field_float(L, 3, "scale", 1, 0, 1000);
    held.tint = field_color(L, 3, "tint", WHITE);
    held.glow = field_float(L, 3, "glow", 0, 0, 1);
    held.model = check_model(L, 1, "model");
    if (!held.model) return 0;
    take_clip(L, 3, &held);
    take_attachments(L, 3, &held);
    if (held.scale > 0 && frame_of(L)->held.count < MOST_HELD)
        array_push(NULL, &frame_of(L)->held, held);
    return 0;
}

// Copies the value on top of `from`. `seen` is a table in `to` of the tables copied so far, so that
// cycles are kept. What is not plain data becomes nil.
static void copy_plain(lua_State *from, lua_State *to, int seen, int depth) {
    const LuaVec3 *vector = to_tagged(from, -1, TAG_VEC3);
    const Handle *handle = to_tagged(from, -1, TAG_ACTOR);
    if (vector) {
        push_xyz(to, vector->x, vector->y, vector->z);
    } else if (handle) {
        push_actor(to, handle->ref);
    } else if (lua_isinteger(from, -1)) {
        lua_pushinteger(to, lua_tointeger(from, -1));
    } else if (lua_type(from, -1) == LUA_TNUMBER) {
        lua_pushnumber(to, lua_tonumber(from, -1));
    } else if (lua_type(from, -1) == LUA_TSTRING) {
        lua_pushlstring(to, lua_tostring(from, -1), lua_rawlen(from, -1));
    } else if (lua_isboolean(from, -1)) {
        lua_pushboolean(to, lua_toboolean(from, -1));
    } else if (!lua_istable(from, -1) || depth == DEEPEST_COPY || !lua_checkstack(from, 6) ||
               !lua_checkstack(to, 8)) {
        lua_pushnil(to);
    } else if (lua_rawgetp(to, seen, lua_topointer(from, -1)) == LUA_TNIL) {
        lua_newtable(to);
        lua_copy(to, -1, -2);
        lua_rawsetp(to, seen, lua_topointer(from, -1));
        read_only_unwrap(from, -1);
        for (lua_pushnil(from); lua_next(from, -2); lua_pop(from, 2)) {
            lua_pushvalue(from, -2);
            copy_plain(from, to, seen, depth + 1);
            lua_pushvalue(from, -2);
            copy_plain(from, to, seen, depth + 1);
            lua_pop(from, 1);
            if (lua_isnil(to, -2)) {
                lua_pop(to, 2);
            } else {
                lua_rawset(to, -3);
            }
        }
    }
}

static int copy_answer(lua_State *L) {
    lua_newtable(L);
    copy_plain(host_of(L)->simulation->L, L, lua_gettop(L), 0);
    return 1;
}

// ask(question, subject) gives a copy of what the simulation's kernel answers. The subject is an
// actor or a string.
static int view_ask(lua_State *L) {
    Script *simulation = host_of(L)->simulation;
    const char *question = check_string(L, 1, "question");
    const Handle *handle = to_tagged(L, 2, TAG_ACTOR);
    int top = lua_gettop(simulation->L);
    if (!lua_checkstack(simulation->L, 8)) script_fail(L, "the simulation's stack is full");
    lua_pushstring(simulation->L, question);
    if (handle) {
        push_actor(simulation->L, handle->ref);
    } else {
        lua_pushstring(simulation->L, lua_tostring(L, 2));
    }
    Error error;
    if (!script_call(simulation, "answer", 2, 1, &error)) script_fail(L, "%s", error.message);
    lua_pushcfunction(L, copy_answer);
    int status = lua_pcall(L, 0, 1, 0);
    lua_settop(simulation->L, top);
    return status == LUA_OK ? 1 : lua_error(L);
}

void open_view(lua_State *L) {
    script_module(L, "camera", "camera.",
                  (luaL_Reg[]){{"set", camera_set}, {"project", camera_project}, {NULL, NULL}});
    lua_getfield(L, -1, "actor_methods");
    script_register(L, "actor:",
                    (luaL_Reg[]){{"position", method_position}, {"eye", method_eye}, {NULL, NULL}});
    lua_pop(L, 1);
    script_module(L, "draw", "draw.",
                  (luaL_Reg[]){{"line", draw_line},
                               {"circle", draw_circle},
                               {"sphere", draw_sphere},
                               {"box", draw_box},
                               {"held", draw_held},
                               {NULL, NULL}});
    script_register(L, "", (luaL_Reg[]){{"ask", view_ask}, {NULL, NULL}});
}

// aggro.camera
#include "bindings/view/actor.h"
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"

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

void open_camera(lua_State *L) {
    script_module(L, "camera", "camera.",
                  (luaL_Reg[]){{"set", camera_set}, {"project", camera_project}, {NULL, NULL}});
}

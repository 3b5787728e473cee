// aggro.draw
#include "bindings/view/actor.h"
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"
#include "content/model/clip_names.h"
#include "math/rotations.h"

#include <string.h>

enum { MOST_HELD = 64 };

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
    const Clip *wanted = model_find_clip(held->model, suggestion.wanted);
    for (uint32_t i = 0; i < held->model->clips.count; i++) {
        const Clip *clip = &held->model->clips.items[i];
        suggest_offer(&suggestion, clip->name);
        if (clip != wanted) continue;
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
                (Attachment){model, (uint32_t)(socket - held->model->nodes.items), 0};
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

void open_draw(lua_State *L) {
    script_module(L, "draw", "draw.",
                  (luaL_Reg[]){{"line", draw_line},
                               {"circle", draw_circle},
                               {"sphere", draw_sphere},
                               {"box", draw_box},
                               {"held", draw_held},
                               {NULL, NULL}});
}

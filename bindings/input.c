// aggro.input. The simulation's actions are the world's; the view has its own, and can also read
// the world's and set those that have no bindings.
#include "bindings/check.h"
#include "bindings/game_state.h"
#include "bindings/natives.h"

#include <float.h>

static Input *own_input(lua_State *L) {
    return script_of(L)->is_view ? &script_of(L)->game->view_input : &world_of(L)->input;
}

static Action *check_action(lua_State *L, Input *input) {
    Suggestion suggestion = {.wanted = check_string(L, 1, "action")};
    Action *action = input_find(input, suggestion.wanted);
    if (!action) action = input_find(&world_of(L)->input, suggestion.wanted);
    if (action) return action;
    for (int i = 0; i < input->count; i++) suggest_offer(&suggestion, input->actions[i].name);
    for (int i = 0; i < world_of(L)->input.count; i++)
        suggest_offer(&suggestion, world_of(L)->input.actions[i].name);
    fail_unknown(L, "there is no action", &suggestion);
}

// A leading minus makes the control push the action the other way.
static Binding check_binding(lua_State *L) {
    const char *name = check_string(L, -1, "bindings");
    bool negative = name[0] == '-' && name[1];
    Suggestion suggestion = {.wanted = name + negative};
    int control = control_from_name(suggestion.wanted, &suggestion);
    if (control < 0) fail_unknown(L, "input.action: there is no key, button or axis", &suggestion);
    return (Binding){.control = (int16_t)control, .sign = negative ? -1 : 1};
}

static int input_action(lua_State *L) {
    const char *name = check_string(L, 1, "name");
    Binding bindings[MOST_BINDINGS];
    int count = 0;
    lua_settop(L, 2);
    if (lua_type(L, 2) == LUA_TSTRING) {
        bindings[count++] = check_binding(L);
    } else if (!lua_isnil(L, 2)) {
        const char *expected =
            "a list of up to 8 controls, such as { \"w\", \"-s\", \"mouse left\" }";
        if (!lua_istable(L, 2) || lua_rawlen(L, 2) > MOST_BINDINGS)
            fail_argument(L, 2, "bindings", expected);
        for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
            if (!lua_isinteger(L, -2) || count == MOST_BINDINGS)
                fail_argument(L, 2, "bindings", expected);
            bindings[count++] = check_binding(L);
        }
    }
    Action *action = input_declare(own_input(L), name);
    if (!action)
        script_fail(L, "input.action: there can be %d actions, with names of up to %d bytes",
                    MOST_ACTIONS, ACTION_NAME_SIZE - 1);
    action->binding_count = count;
    for (int i = 0; i < count; i++) action->bindings[i] = bindings[i];
    return 0;
}

static int input_down(lua_State *L) {
    check_playing(L);
    lua_pushboolean(L, action_down(check_action(L, own_input(L))));
    return 1;
}

static int input_pressed(lua_State *L) {
    check_playing(L);
    lua_pushboolean(L, action_pressed(check_action(L, own_input(L))));
    return 1;
}

// The view runs more often than the world ticks, so it gets the newest value.
static int input_axis(lua_State *L) {
    check_playing(L);
    const Action *action = check_action(L, own_input(L));
    lua_pushnumber(L, script_of(L)->is_view ? action->held : action->value);
    return 1;
}

// A view that runs only to take a screenshot must not change the result, so it sets nothing.
static int input_set(lua_State *L) {
    const Window *window = script_of(L)->game->window;
    Action *action = check_action(L, &world_of(L)->input);
    double value =
        lua_isboolean(L, 2) ? lua_toboolean(L, 2) : check_number(L, 2, "value", -DBL_MAX, DBL_MAX);
    if (!script_of(L)->is_view || !window->offscreen) action->held = value;
    return 0;
}

static int input_mouse(lua_State *L) {
    lua_pushnumber(L, script_of(L)->game->window->mouse_x);
    lua_pushnumber(L, script_of(L)->game->window->mouse_y);
    return 2;
}

// capture(captured?) gives whether the window holds the mouse.
static int input_capture(lua_State *L) {
    Window *window = script_of(L)->game->window;
    if (!lua_isnoneornil(L, 1)) window_capture_mouse(window, lua_toboolean(L, 1));
    lua_pushboolean(L, window->captured);
    return 1;
}

void open_input(lua_State *L) {
    lua_newtable(L);
    script_register(L, "input.",
                    (luaL_Reg[]){{"action", input_action},
                                 {"down", input_down},
                                 {"pressed", input_pressed},
                                 {"axis", input_axis},
                                 {NULL, NULL}});
    if (script_of(L)->is_view)
        script_register(L, "input.",
                        (luaL_Reg[]){{"set", input_set},
                                     {"mouse", input_mouse},
                                     {"capture", input_capture},
                                     {NULL, NULL}});
    lua_setfield(L, -2, "input");
    script_register(L, "sim.", (luaL_Reg[]){{"set_input", input_set}, {NULL, NULL}});
}

// The part of aggro.input that only the view has: keys, buttons, the mouse, and binding them anew.
#include "bindings/sim/input.h"
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"

static Controls *controls_of(lua_State *L) {
    return &host_of(L)->window->controls;
}

// bind(action, bindings or nil). The action need not exist: it may be an absent mod's.
static int input_bind(lua_State *L) {
    Action choice = check_declaration(L);
    if (lua_isnil(L, 2)) {
        controls_unchoose(controls_of(L), choice.name);
    } else if (!controls_choose(controls_of(L), &choice)) {
        script_fail(L, "input.bind: %d actions can be bound anew", MOST_CHOICES);
    }
    return 0;
}

static void push_bindings(lua_State *L, const Binding *bindings, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        char name[CONTROL_NAME_SIZE];
        control_name(bindings[i].control, name, sizeof name);
        lua_pushfstring(L, "%s%s", bindings[i].sign < 0 ? "-" : "", name);
        lua_rawseti(L, -2, i + 1);
    }
}

// Gives those in force, and those that its script declared.
static int input_bindings(lua_State *L) {
    const Action *action = check_action(L, own_input(L)),
                 *bound = controls_bound(controls_of(L), action);
    push_bindings(L, bound->bindings, bound->binding_count);
    push_bindings(L, action->bindings, action->binding_count);
    return 2;
}

static int input_actions(lua_State *L) {
    Input *inputs[] = {&world_of(L)->input, own_input(L)};
    lua_newtable(L);
    for (size_t side = 0; side < COUNT_OF(inputs); side++) {
        for (int i = 0; i < inputs[side]->count; i++) {
            const char *name = inputs[side]->actions[i].name;
            if (side > 0 && input_find(inputs[0], name)) continue;
            lua_pushstring(L, name);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
    }
    return 1;
}

static int input_presses(lua_State *L) {
    push_bindings(L, controls_of(L)->presses, controls_of(L)->press_count);
    return 1;
}

static int input_control(lua_State *L) {
    check_string(L, 1, "control");
    lua_settop(L, 1);
    Binding binding = check_binding(L);
    lua_pushnumber(L, (float)binding.sign * controls_of(L)->values[binding.control] + 0.0f);
    return 1;
}

static int input_label(lua_State *L) {
    check_string(L, 1, "control");
    lua_settop(L, 1);
    char label[CONTROL_NAME_SIZE];
    lua_pushstring(L, control_label(check_binding(L).control, label) ? label : NULL);
    return 1;
}

static int input_device(lua_State *L) {
    lua_pushstring(L, controls_of(L)->on_gamepad ? "gamepad" : "keyboard");
    return 1;
}

static int push_pair(lua_State *L, float x, float y) {
    lua_pushnumber(L, x);
    lua_pushnumber(L, y);
    return 2;
}

static int input_mouse(lua_State *L) {
    return push_pair(L, window_of(L)->mouse_x, window_of(L)->mouse_y);
}

static int input_pointer(lua_State *L) {
    return push_pair(L, window_of(L)->pointer_x, window_of(L)->pointer_y);
}

static int input_wheel(lua_State *L) {
    lua_pushnumber(L, window_of(L)->wheel);
    return 1;
}

// capture(captured?) gives whether the window holds the mouse.
static int input_capture(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) window_capture_mouse(window_of(L), lua_toboolean(L, 1));
    lua_pushboolean(L, window_of(L)->captured);
    return 1;
}

void open_controls(lua_State *L) {
    script_module(L, "input", "input.",
                  (luaL_Reg[]){{"bind", input_bind},
                               {"bindings", input_bindings},
                               {"actions", input_actions},
                               {"presses", input_presses},
                               {"control", input_control},
                               {"label", input_label},
                               {"device", input_device},
                               {"mouse", input_mouse},
                               {"pointer", input_pointer},
                               {"wheel", input_wheel},
                               {"capture", input_capture},
                               {NULL, NULL}});
}

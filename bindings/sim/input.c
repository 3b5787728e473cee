// aggro.input. The simulation's actions are the world's; the view has its own, and can also read
// the world's and set those that have no bindings.
#include "bindings/host/host.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"

#include <float.h>
#include <string.h>

static Input *own_input(lua_State *L) {
    return script_of(L)->is_view ? &host_of(L)->view_input : &world_of(L)->input;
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
    if (control < 0)
        fail_unknown(L,
                     lua_pushfstring(L, "%s: there is no key, button or axis",
                                     lua_tostring(L, lua_upvalueindex(1))),
                     &suggestion);
    return (Binding){.control = (int16_t)control, .sign = negative ? -1 : 1};
}

// Takes an action's name and its bindings from the first two arguments.
static Action check_declaration(lua_State *L) {
    const char *name = check_string(L, 1, "name");
    Action action = {0};
    if (strlen(name) >= ACTION_NAME_SIZE) fail_argument(L, 1, "name", "a name of up to 47 bytes");
    memcpy(action.name, name, strlen(name));
    lua_settop(L, 2);
    if (lua_type(L, 2) == LUA_TSTRING) {
        action.bindings[action.binding_count++] = check_binding(L);
    } else if (!lua_isnil(L, 2)) {
        const char *expected =
            "a list of up to 8 controls, such as { \"w\", \"-s\", \"mouse left\" }";
        if (!lua_istable(L, 2) || lua_rawlen(L, 2) > MOST_BINDINGS)
            fail_argument(L, 2, "bindings", expected);
        for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
            if (!lua_isinteger(L, -2) || action.binding_count == MOST_BINDINGS)
                fail_argument(L, 2, "bindings", expected);
            action.bindings[action.binding_count++] = check_binding(L);
        }
    }
    return action;
}

static int input_action(lua_State *L) {
    Action declared = check_declaration(L), *action = input_declare(own_input(L), declared.name);
    if (!action) script_fail(L, "input.action: there can be %d actions", MOST_ACTIONS);
    action->binding_count = declared.binding_count;
    memcpy(action->bindings, declared.bindings, sizeof action->bindings);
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
    const Window *window = host_of(L)->window;
    Action *action = check_action(L, &world_of(L)->input);
    double value =
        lua_isboolean(L, 2) ? lua_toboolean(L, 2) : check_number(L, 2, "value", -DBL_MAX, DBL_MAX);
    if (!script_of(L)->is_view || !window->offscreen) action->held = value;
    return 0;
}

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
                                     {"bind", input_bind},
                                     {"bindings", input_bindings},
                                     {"actions", input_actions},
                                     {"presses", input_presses},
                                     {"control", input_control},
                                     {"label", input_label},
                                     {"device", input_device},
                                     {NULL, NULL}});
    lua_setfield(L, -2, "input");
    script_register(L, "sim.", (luaL_Reg[]){{"set_input", input_set}, {NULL, NULL}});
}

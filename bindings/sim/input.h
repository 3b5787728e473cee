// The actions of aggro.input. The simulation's are the world's; the view has its own, and can also
// read the world's and set those that have no bindings.
#pragma once

#include "bindings/vm/script.h"

Input *own_input(lua_State *L);
// The one that the first argument names, in `input` or else in the world's.
Action *check_action(lua_State *L, Input *input);
// Takes an action's name and its bindings from the first two arguments.
Action check_declaration(lua_State *L);
// From the top of the stack. A leading minus makes the control push the action the other way.
Binding check_binding(lua_State *L);

// Takes the name of a part of an actor's model from Lua. The actor is the first argument.
#pragma once

#include "bindings/vm/arguments.h"

// The model may be NULL.
void offer_nodes(const Model *model, Suggestion *suggestion);
// `what` is such as "clip".
__attribute__((noreturn)) void fail_lacking(lua_State *L, const Actor *self, const char *what,
                                            const Suggestion *suggestion);
const ModelNode *check_node(lua_State *L, const Actor *self, const char *name);

#include "bindings/sim/model_parts.h"

void offer_nodes(const Model *model, Suggestion *suggestion) {
    for (uint32_t i = 0; model && i < model->nodes.count; i++)
        suggest_offer(suggestion, model->nodes.items[i].name);
}

void fail_lacking(lua_State *L, const Actor *self, const char *what, const Suggestion *suggestion) {
    fail_unknown(L,
                 lua_pushfstring(L, "%s has %s %s", luaL_tolstring(L, 1, NULL),
                                 self->traits.model ? "no" : "no model, and so no", what),
                 suggestion);
}

const ModelNode *check_node(lua_State *L, const Actor *self, const char *name) {
    const ModelNode *node = self->traits.model ? model_find_node(self->traits.model, name) : NULL;
    if (node) return node;
    Suggestion suggestion = {.wanted = name};
    offer_nodes(self->traits.model, &suggestion);
    fail_lacking(L, self, "socket", &suggestion);
}

// The nodes of its model that an actor hides. Their meshes, and what is attached to them, are
// neither drawn nor hit.
#pragma once

#include "sim/state/state.h"

// NULL if it hides nothing.
static inline const HiddenNodes *actor_hidden(const Actor *actor) {
    return actor->animator ? actor->animator->hidden : NULL;
}

static inline bool hidden_has(const HiddenNodes *hidden, uint32_t node) {
    return hidden && node / 64 < hidden->words && hidden->bits[node / 64] >> (node % 64) & 1;
}

// Also true for a node that was hidden along with one above it.
static inline bool actor_hides(const Actor *actor, uint32_t node) {
    return hidden_has(actor_hidden(actor), node);
}

// Whether the node is hidden and its parent shown, or the other way round. Calling `actor_show` for
// each of these, in order, brings back the whole state; and each can be found by its name.
bool hidden_begins_at(const HiddenNodes *hidden, const Model *model, uint32_t node);

// Hides or shows one of its model's nodes, and all below it.
void actor_show(World *world, uint32_t slot, const ModelNode *node, bool shown);
// Hides the nodes of the same names in a model that has been reloaded.
void actor_refit_hidden(World *world, uint32_t slot, const Model *former);

#include "sim/animation/hidden_nodes.h"

#include "base/hash.h"
#include "sim/actor/actor.h"
#include "sim/animation/animation.h"

bool hidden_begins_at(const HiddenNodes *hidden, const Model *model, uint32_t node) {
    return hidden_has(hidden, node) !=
           (node && hidden_has(hidden, model->nodes.items[node].parent));
}

static bool is_empty(const HiddenNodes *hidden) {
    for (uint32_t i = 0; i < hidden->words; i++) {
        if (hidden->bits[i]) return false;
    }
    return true;
}

void actor_show(World *world, uint32_t slot, const ModelNode *node, bool shown) {
    const Model *model = actor_at(world, slot)->traits.model;
    if (shown && !actor_hidden(actor_at(world, slot))) return;
    Animator *animator = animator_for(world, slot);
    if (!animator->hidden) {
        uint32_t words = (model->nodes.count + 63) / 64;
        animator->hidden = arena_alloc(world->arena, hidden_size(words));
        animator->hidden->words = words;
    }
    HiddenNodes *hidden = animator->hidden;
    for (uint32_t i = (uint32_t)(node - model->nodes.items); i < node->end; i++) {
        uint64_t bit = UINT64_C(1) << (i % 64), *word = &hidden->bits[i / 64];
        *word = shown ? *word & ~bit : *word | bit;
    }
    hidden->hash = hash_bytes(HASH_START, hidden->bits, hidden->words * sizeof *hidden->bits);
    if (is_empty(hidden))
        animator->hidden = arena_resize(world->arena, hidden, hidden_size(hidden->words), 0);
}

void actor_refit_hidden(World *world, uint32_t slot, const Model *former) {
    const Actor *actor = actor_at(world, slot);
    HiddenNodes *old = actor->animator->hidden;
    if (!old) return;
    actor->animator->hidden = NULL;
    for (uint32_t i = 0; i < former->nodes.count; i++) {
        if (!hidden_begins_at(old, former, i)) continue;
        const ModelNode *node = model_find_node(actor->traits.model, former->nodes.items[i].name);
        if (node) actor_show(world, slot, node, !hidden_has(old, i));
    }
    arena_resize(world->arena, old, hidden_size(old->words), 0);
}

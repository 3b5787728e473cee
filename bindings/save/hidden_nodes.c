#include "bindings/save/hidden_nodes.h"

#include "sim/actor/actor.h"
#include "sim/animation/hidden_nodes.h"

static void save_shows(Fields *fields, const HiddenNodes *hidden, const Model *model) {
    for (uint32_t node = 0, count = 0; node < model->nodes.count; node++) {
        if (!hidden_begins_at(hidden, model, node)) continue;
        fields_enter_item(fields, count, count + 1);
        count++;
        visit_text(fields, "node", model->nodes.items[node].name);
        visit_flag(fields, "shown", &(bool){!hidden_has(hidden, node)});
        fields_leave(fields);
    }
}

static void load_shows(Fields *fields, World *world, uint32_t slot) {
    const Model *model = actor_at(world, slot)->traits.model;
    for (uint32_t i = 0; i < model->nodes.count && fields_enter_item(fields, i, 0); i++) {
        const char *name = visit_text(fields, "node", NULL);
        const ModelNode *node = name ? model_find_node(model, name) : NULL;
        bool shown = false;
        visit_flag(fields, "shown", &shown);
        if (node) actor_show(world, slot, node, shown);
        if (name && !node) fields_lose(fields, "node", name);
        fields_leave(fields);
    }
}

void visit_hidden_nodes(Fields *fields, World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (!fields_enter(fields, "shows", actor_hidden(actor) != NULL)) return;
    if (fields->loading) {
        load_shows(fields, world, slot);
    } else {
        save_shows(fields, actor_hidden(actor), actor->traits.model);
    }
    fields_leave(fields);
}

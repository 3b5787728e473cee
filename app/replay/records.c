#include "app/replay/records.h"

#include <string.h>

void record_add_input(Tape *tape, const Input *input) {
    char body[MOST_ACTIONS * (ACTION_NAME_SIZE + sizeof(double))];
    size_t size = 0;
    for (const Action *action = input->actions; action < input->actions + input->count; action++) {
        if (action->held == action->value) continue;
        size = (size_t)(stpcpy(body + size, action->name) + 1 - body);
        memcpy(body + size, &action->held, sizeof action->held);
        size += sizeof action->held;
    }
    tape_add(tape, RECORD_TICK, NULL, body, size);
}

const char *record_next_action(Record *record, double *held) {
    const char *name = record_name(record);
    if (!name || record->size < sizeof *held) return NULL;
    memcpy(held, record->body, sizeof *held);
    record->body += sizeof *held;
    record->size -= sizeof *held;
    return name;
}

void record_apply_input(Record record, Input *input) {
    for (int i = 0; i < input->count; i++) input->actions[i].held = input->actions[i].value;
    double held;
    for (const char *name; (name = record_next_action(&record, &held));) {
        Action *action = input_find(input, name);
        if (action && isfinite(held)) action->held = held;
    }
}

bool record_change(Record record, Change *change) {
    const char *name = record.kind == RECORD_CHANGE ? record_name(&record) : NULL;
    if (name) *change = change_named(name, record.body, record.size);
    return name != NULL;
}

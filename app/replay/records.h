// The bodies of a tick's record and of a change's.
#pragma once

#include "app/game/changes.h"
#include "replay/tape.h"

// Adds a tick's record, with the actions that change at it.
void record_add_input(Tape *tape, const Input *input);
void record_apply_input(Record record, Input *input);
// Takes the next action from a tick's record. Returns its name, or NULL.
const char *record_next_action(Record *record, double *held);

// Fails for a record of another kind, or with no name.
bool record_change(Record record, Change *change);

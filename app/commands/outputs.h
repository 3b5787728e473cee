// Guards the files that a command line names for writing.
#pragma once

#include "app/commands/commands.h"

// Refuses an output that would replace another kind of file, an input or another output.
bool outputs_check(const Command *command, const Arguments *arguments, Error *error);

// A recording, a trace and a profile are written as the game runs. So the earlier ones are moved
// aside first, and `outputs_settle` deletes them or, unless the run was `good`, puts them back.
bool outputs_set_aside(const GameOptions *options, Error *error);
// `worth_keeping` is whether a run that was not good has written anything of use.
void outputs_settle(bool good, bool worth_keeping);

// Brings a recording of an earlier version up to date, so that nothing else need know of it.
#pragma once

#include "replay/tape.h"

// Does nothing to a tape of the current version. A value that is not well formed comes out empty.
void migrate_tape(Tape *tape);

// Going back and forth in the level's past. Without checkpoints, or in a driver, nothing moves.
#pragma once

#include "app/session/session.h"

// Goes to the end of a tick, or the nearest that there is.
void session_seek(Session *session, int64_t tick);
// Drops all that came after this tick, so that the player's input counts again.
void session_take_over(Session *session);

// Where the user last went, and an edit starts from; or -1.
int64_t session_anchor(const Session *session);
// Whether a replay or the past is being shown, so that the player's input does not count.
bool session_is_watching(const Session *session);

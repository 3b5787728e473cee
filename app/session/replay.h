// Plays a recording's file. Both are for a session that was opened with `replay`.
#pragma once

#include "app/session/session.h"

// With no window. Fails at the first tick that differs.
bool replay_verify(Session *session, int64_t *ticks, Error *error);
// In a window, until that is closed.
bool replay_show(Session *session, Error *error);

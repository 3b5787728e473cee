// `aggro model --view`: a world that stands still, with the model on a floor, and a view of its
// own.
#pragma once

#include "app/commands/model/natives.h"

// Until the window is closed, or for one screenshot.
bool viewer_run(Session *session, const ModelRequest *request, Error *error);

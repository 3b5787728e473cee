// Lets scripts that were written for one humanoid name the nodes of another that plays its clips.
#pragma once

#include "content/model/model.h"

// Of the source's names that the variant lacks, those of its parts become aliases. Those of its
// hands, and of the sockets on its hands and forearms, become new nodes, which are placed and
// turned so that what the one can hold, the other holds in the same way. It must have no borrowed
// clips yet.
void borrow_names(Model *model, const Model *source);

// The models in use, each read once. A model stays where it is until the library is freed, so the
// world's state may point to it; a reload changes only what is in it.
#pragma once

#include "content/model.h"
#include "content/origins.h"
#include "content/watch.h"

typedef struct {
    char *path;
    Model *model; // NULL if it could not be read
    char *problem;
    Origins origins;
    bool watched;  // its origins have been given to a watch
    Model *former; // during a reload that has replaced it: what `model` held
    Origins former_origins;
} LibraryEntry;

// A zeroed library is empty.
typedef ARRAY(LibraryEntry) ModelLibrary;

// A failure is remembered too, until the next reload.
const Model *library_model(ModelLibrary *library, const char *path, Error *error);
void library_free(ModelLibrary *library);

// The files that reading the model opens, whatever their endings, even if it then fails.
NameList library_files_of(const char *path);
// Cheap when no model has been read since the last call.
void library_watch(ModelLibrary *library, Watch *watch);

// Reads again each model whose files have changed. One whose file is gone stays as it was. Whether
// or not this fails, `library_finish_reload` must follow before the next tick.
bool library_prepare_reload(ModelLibrary *library, Error *error);
// What the model held before, if the reload under way has replaced it.
const Model *library_former(const ModelLibrary *library, const Model *model);
void library_finish_reload(ModelLibrary *library, bool keep);

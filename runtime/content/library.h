// The models in use, each read once. A model stays where it is until the library is freed, so the
// world's state may point to it.
#pragma once

#include "content/model.h"

typedef struct {
    char *path;
    Model *model; // NULL if it could not be read
    char *problem;
} LibraryEntry;

// A zeroed library is empty.
typedef ARRAY(LibraryEntry) ModelLibrary;

// A failure is remembered too, until `library_forget_failures`.
const Model *library_model(ModelLibrary *library, const char *path, Error *error);
void library_forget_failures(ModelLibrary *library);
void library_free(ModelLibrary *library);

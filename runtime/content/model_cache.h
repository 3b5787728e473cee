// The models in use, each read once. A model stays where it is until the cache is freed, so the
// world's state may point to it; a reload changes only what is in it.
#pragma once

#include "content/variant/recipe.h"
#include "files/origins.h"
#include "files/watch.h"

typedef struct {
    char *path;
    Model *model;   // NULL if it could not be read
    Recipe *recipe; // for a variant, which comes after all that it is made from
    bool is_new;    // that was made since the last reload began
    char *problem;
    Origins origins;
    bool watched;  // its origins have been given to a watch
    Model *former; // during a reload that has replaced it: what `model` held
    Origins former_origins;
} CachedModel;

// A zeroed cache is empty.
typedef ARRAY(CachedModel) ModelCache;

// A failure is remembered too, until the next reload.
const Model *model_cache_get(ModelCache *cache, const char *path, Error *error);
// Makes a variant of the model at `path`, once, from a recipe whose models are all in this cache.
// It gives the name that `model_cache_get` knows it by, which is the path with more after a `#`.
// NULL if there are too many.
const char *model_cache_vary(ModelCache *cache, const char *path, const Recipe *recipe,
                             Error *error);
// Takes a model that has no file of its own, such as a door cut out of a map. One that had the name
// is replaced, unless the two look the same.
void model_cache_keep(ModelCache *cache, const char *name, Model *model);
bool model_cache_has(const ModelCache *cache, const char *name);
void model_cache_free(ModelCache *cache);

// The files that reading the model opens, whatever their endings, even if it then fails.
NameList model_cache_files_of(const char *path);
// Cheap when no model has been read since the last call.
void model_cache_watch(ModelCache *cache, Watch *watch);

// Reads again each model whose files have changed. One whose file is gone stays as it was. Whether
// or not this fails, `model_cache_finish_reload` must follow before the next tick.
bool model_cache_prepare_reload(ModelCache *cache, Error *error);
// What the model held before, if the reload under way has replaced it.
const Model *model_cache_former(const ModelCache *cache, const Model *model);
void model_cache_finish_reload(ModelCache *cache, bool keep);

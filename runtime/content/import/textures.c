#include "content/import/textures.h"

#include "files/extensions.h"

#include <stdio.h>
#include <string.h>

enum { SEARCH_WORK = 200000 };

static int stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return (int)(dot ? (size_t)(dot - name) : strlen(name));
}

static bool find_in(const char *origin, const char *folder, const char *name, const char *ending,
                    char found[PATH_SIZE]) {
    char path[PATH_SIZE];
    return snprintf(path, sizeof path, "%s%.*s%s", folder, stem_length(name), name, ending) <
               PATH_SIZE &&
           import_find(origin, path, found);
}

// The last folder of the path, with its slash. `aggro pack` rewrites those of this machine.
static const char *last_folder(const char *path, const char *name) {
    const char *start = name > path && path[0] != '/' ? name - 1 : name;
    while (start > path && start < name && !strchr("/\\", start[-1])) start--;
    return start;
}

static bool find_texture(const char *origin, const char *path, char found[PATH_SIZE]) {
    const char *name = name_leaf(path), *model = name_leaf(origin), *last = last_folder(path, name);
    char given[PATH_SIZE], inner[PATH_SIZE], unpacked[PATH_SIZE];
    snprintf(given, sizeof given, "%.*s", (int)(name - path), path);
    snprintf(inner, sizeof inner, "%.*s", (int)(name - last), last);
    snprintf(unpacked, sizeof unpacked, "%.*s.fbm/", stem_length(model), model);
    const char *folders[] = {given, "", inner, unpacked, "textures/", "../textures/", "../"};
    const char *own = content_of(name) == CONTENT_IMAGE ? name + stem_length(name) : ".png";
    const char *endings[] = {own, ".png", ".jpg", ".jpeg", ".tga"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        for (size_t k = 0; k < COUNT_OF(folders); k++) {
            if (find_in(origin, folders[k], name, endings[i], found)) return true;
        }
    }
    return false;
}

int import_stray_texture(Import *import, const char *path) {
    char found[PATH_SIZE];
    if (!import_spend(import, SEARCH_WORK))
        return import_lost_image(import, import->error->message);
    if (find_texture(import->path, path, found))
        return import_image_file(import, found, name_leaf(found));
    if (import_find_moved(import->path, path, found)) // in a format that the warning will name
        return import_image_file(import, import->path, path);
    Error reason;
    error_set(&reason, "cannot find its texture %s; put it beside the model", name_leaf(path));
    return import_lost_image(import, reason.message);
}

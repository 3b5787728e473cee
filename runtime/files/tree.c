#include "files/tree.h"

#include "base/heap.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool tree_join(const char *start, const char *rest, char path[PATH_SIZE], Error *error) {
    return snprintf(path, PATH_SIZE, "%s%s", start, rest) < PATH_SIZE ||
           error_set(error, "the path to %s is too long", rest);
}

static bool add_under(const char *folder, size_t top, NameList *paths, Error *error) {
    char inside[PATH_SIZE], path[PATH_SIZE];
    if (access(folder, R_OK | X_OK) != 0)
        return error_set(error, "cannot read %s: %s", folder, strerror(errno));
    NameList names = {0};
    disk_list(folder, &names);
    bool ok = tree_join(folder, "/", inside, error);
    for (uint32_t i = 0; ok && i < names.count; i++) {
        struct stat status;
        if (strcmp(names.items[i], ".") == 0 || strcmp(names.items[i], "..") == 0) continue;
        ok = tree_join(inside, names.items[i], path, error);
        if (ok && lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            ok = add_under(path, top, paths, error);
        } else if (ok) {
            array_push(NULL, paths, heap_string(path + top));
        }
    }
    names_free(&names);
    return ok;
}

bool tree_list(const char *folder, NameList *paths, Error *error) {
    if (!add_under(folder, strlen(folder), paths, error)) return false;
    names_sort(paths);
    return true;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void tree_remove(const char *path) {
    nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

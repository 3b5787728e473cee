#include "tests/unit/scratch.h"

#include "base/heap.h"
#include "files/host/user.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Scratch scratch_begin(void) {
    Scratch scratch = {.folder = "/tmp/aggro-unit-XXXXXX"};
    assert_non_null(mkdtemp(scratch.folder));
    return scratch;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_end(Scratch *scratch) {
    nftw(scratch->folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    names_free(&scratch->paths);
}

const char *scratch_path(Scratch *scratch, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", scratch->folder, name);
    array_push(NULL, &scratch->paths, heap_string(path));
    return scratch->paths.items[scratch->paths.count - 1];
}

void scratch_write(Scratch *scratch, const char *name, const char *text) {
    Error error;
    if (!user_write(scratch_path(scratch, name), text, strlen(text), &error))
        fail_msg("%s", error.message);
}

void scratch_copy(Scratch *scratch, const char *fixture) {
    char command[PATH_SIZE];
    snprintf(command, sizeof command, "cp -rT tests/unit/%s %s", fixture, scratch->folder);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
}

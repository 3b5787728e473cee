#include "files/host/output.h"

#include "files/host/user.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_SIZE = 512 };

// `mark` is further into the head, where others' files start in the same way. A file that has the
// kind's own `ending` may be a damaged one.
static const struct {
    const char *name, *start, *mark, *ending;
} KINDS[] = {
    [OUTPUT_RECORDING] = {"a recording", "aggro recording ", "", NULL},
    [OUTPUT_TRACE] = {"a trace", "{\"tick\":0,\"kind\":\"start\"", "", NULL},
    [OUTPUT_PROFILE] = {"a profile", "[{\"name\":\"thread_name\"", "\"simulation\"", NULL},
    [OUTPUT_JUNIT] = {"a JUnit report", "<?xml ", "<testsuite", NULL},
    [OUTPUT_FGD] = {"a file that `aggro fgd` wrote", "// Aggro's entities, as written", "", NULL},
    [OUTPUT_DUEL_PAGE] = {"a duel's page", "<!DOCTYPE html>", "--faint: #8884;", NULL},
    [OUTPUT_SAVE] = {"a save", "AGGROSAV", "", ".save"},
    [OUTPUT_PICTURE] = {"a PNG", "\x89PNG", "", NULL},
};

static bool ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return ending && dot && strcasecmp(dot, ending) == 0;
}

static bool starts_as(const char *path, OutputKind kind) {
    char head[HEAD_SIZE + 1] = "";
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    size_t size = fread(head, 1, HEAD_SIZE, file);
    fclose(file);
    return size && strncmp(head, KINDS[kind].start, strlen(KINDS[kind].start)) == 0 &&
           strstr(head, KINDS[kind].mark);
}

bool output_may_replace(const char *path, OutputKind kind, Error *error) {
    char target[PATH_SIZE];
    struct stat status;
    if (user_is_stream(path)) return true;
    if (!user_follow_links(path, target, error)) return false;
    // An empty script is still someone's, and one that held a trace would stop its mod.
    bool script = ends_in(target, ".lua"), there = stat(target, &status) == 0;
    if (!there) return !script || error_set(error, "%s is a name for a script", path);
    if (script || !S_ISREG(status.st_mode) ||
        (status.st_size && !starts_as(target, kind) && !ends_in(target, KINDS[kind].ending)))
        return error_set(error, "%s is already there and is not %s, so it was left alone", path,
                         KINDS[kind].name);
    return access(target, W_OK) == 0 ||
           error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static bool same_inode(const char *a, const char *b) {
    struct stat one, other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

// Leaves the folder in `path`.
static void split_off_name(char path[PATH_SIZE], char name[PATH_SIZE]) {
    char *leaf = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    snprintf(name, PATH_SIZE, "%s", leaf);
    snprintf(leaf, strlen(leaf) + 1, ".");
}

bool output_same_file(const char *a, const char *b) {
    char folders[2][PATH_SIZE], names[2][PATH_SIZE];
    Error looped;
    if (same_inode(a, b)) return true;
    if (!user_follow_links(a, folders[0], &looped) || !user_follow_links(b, folders[1], &looped))
        return false;
    split_off_name(folders[0], names[0]);
    split_off_name(folders[1], names[1]);
    return strcmp(names[0], names[1]) == 0 && same_inode(folders[0], folders[1]);
}

#include "files/host/user.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

bool user_folder(UserFolder kind, char folder[PATH_SIZE]) {
    static const char *const places[][2] = {[USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
                                            [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
                                            [USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
                                            [USER_STATE] = {"XDG_STATE_HOME", ".local/state"}};
    const char *chosen = getenv(places[kind][0]), *home = getenv("HOME");
    if (chosen && chosen[0] == '/') return snprintf(folder, PATH_SIZE, "%s", chosen) < PATH_SIZE;
    return home && home[0] == '/' &&
           snprintf(folder, PATH_SIZE, "%s/%s", home, places[kind][1]) < PATH_SIZE;
}

// Makes each folder that a slash follows.
static bool make_parents(char *path) {
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        bool there = mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!there) return false;
    }
    return true;
}

bool user_make_folder(const char *path, Error *error) {
    char inside[PATH_SIZE];
    errno = ENAMETOOLONG;
    return (snprintf(inside, sizeof inside, "%s/", path) < PATH_SIZE && make_parents(inside)) ||
           error_set(error, "cannot make the folder %s: %s", path, strerror(errno));
}

bool user_is_stream(const char *path) {
    static const char *const OPEN_FILES[] = {"/dev/std", "/dev/fd/", "/proc/"};
    struct stat status;
    if (stat(path, &status) != 0) return false;
    for (size_t i = 0; i < COUNT_OF(OPEN_FILES); i++) {
        if (strncmp(path, OPEN_FILES[i], strlen(OPEN_FILES[i])) == 0) return true;
    }
    return S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode);
}

bool user_follow_links(const char *path, char target[PATH_SIZE], Error *error) {
    char link[PATH_SIZE];
    bool fits = snprintf(target, PATH_SIZE, "%s", path) < PATH_SIZE;
    for (int links = 0; fits && links < MOST_LINKS; links++) {
        ssize_t length = readlink(target, link, sizeof link);
        if (length < 0) return true;
        const char *slash = link[0] == '/' ? NULL : strrchr(target, '/');
        size_t kept = slash ? (size_t)(slash + 1 - target) : 0;
        fits = kept + (size_t)length < PATH_SIZE;
        if (fits) snprintf(target + kept, PATH_SIZE - kept, "%.*s", (int)length, link);
    }
    return error_set(error, "cannot write %s: %s", path, strerror(fits ? ELOOP : ENAMETOOLONG));
}

FILE *user_create_like(const char *path, const char *model) {
    struct stat status;
    FILE *file = fopen(path, "wbe");
    if (!file || stat(model, &status) != 0) return file;
    // Only root may give a file away, and some disks have no modes.
    (void)!fchown(fileno(file), status.st_uid, status.st_gid);
    fchmod(fileno(file), status.st_mode & ALLPERMS);
    return file;
}

static bool fill(FILE *file, const void *bytes, size_t size, bool to_disk) {
    if (!file) return false;
    bool ok = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
              (!to_disk || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && ok;
}

static bool replace(const char *path, const void *bytes, size_t size, bool to_disk, Error *error) {
    char target[PATH_SIZE], draft[PATH_SIZE + 32];
    if (user_is_stream(path)) {
        fflush(stdout); // it may be the same one
        return fill(fopen(path, "abe"), bytes, size, false) ||
               error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    if (!user_follow_links(path, target, error)) return false;
    snprintf(draft, sizeof draft, "%s.%d.part", target, (int)getpid());
    if (make_parents(draft) && fill(user_create_like(draft, target), bytes, size, to_disk) &&
        rename(draft, target) == 0)
        return true;
    error_set(error, "cannot write %s: %s", path, strerror(errno));
    unlink(draft);
    return false;
}

bool user_write(const char *path, const void *bytes, size_t size, Error *error) {
    return replace(path, bytes, size, true, error);
}

bool user_write_unsynced(const char *path, const void *bytes, size_t size, Error *error) {
    return replace(path, bytes, size, false, error);
}

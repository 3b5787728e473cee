#include "content/watch.h"

#include "base/heap.h"
#include "content/files.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

// A save by renaming is several events; one that removes the file first leaves a longer gap.
enum { QUIET_MS = 4, QUIET_AFTER_REMOVAL_MS = 40, MOST_WAITS = 16, DEEPEST = 32 };

struct Watch {
    int fd;
    NameList mods;
};

typedef struct {
    bool scripts, folders, ended_with_removal;
} Changes;

Watch *watch_create(Error *error) {
    int fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (fd < 0) {
        error_set(error, "cannot watch for saved files: %s", strerror(errno));
        return NULL;
    }
    Watch *watch = heap_alloc(1, sizeof *watch);
    watch->fd = fd;
    return watch;
}

void watch_destroy(Watch *watch) {
    if (!watch) return;
    close(watch->fd);
    names_free(&watch->mods);
    free(watch);
}

static bool add_folder(const Watch *watch, const char *folder, Error *error) {
    uint32_t events = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE;
    if (inotify_add_watch(watch->fd, folder, events) >= 0) return true;
    return error_set(error, "cannot watch %s for saved files: %s", folder, strerror(errno));
}

static bool add_tree(const Watch *watch, const char *parent, const char *name, int depth,
                     Error *error) {
    char folder[PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%s/%s", parent, name) >= PATH_SIZE) return true;
    if (depth > DEEPEST || files_kind(folder) != FILE_FOLDER) return true;
    bool ok = add_folder(watch, folder, error);
    NameList names = files_list(folder);
    for (uint32_t i = 0; ok && i < names.count; i++)
        ok = add_tree(watch, folder, names.items[i], depth + 1, error);
    names_free(&names);
    return ok;
}

bool watch_add_mod(Watch *watch, const char *folder, Error *error) {
    array_push(NULL, &watch->mods, heap_string(folder));
    return add_folder(watch, folder, error) && add_tree(watch, folder, "scripts", 0, error);
}

static void note(const struct inotify_event *event, Changes *changes) {
    if (event->mask & (IN_ISDIR | IN_Q_OVERFLOW)) {
        changes->folders = true;
        return;
    }
    const char *ending = event->len ? strrchr(event->name, '.') : NULL;
    if (!ending || strcmp(ending, ".lua") != 0 || event->name[0] == '.') return;
    if (event->mask & IN_CREATE) return; // it is still empty; closing it is the save
    changes->scripts = true;
    changes->ended_with_removal = event->mask & (IN_DELETE | IN_MOVED_FROM);
}

static void drain(const Watch *watch, Changes *changes) {
    _Alignas(struct inotify_event) char buffer[8192];
    for (ssize_t size; (size = read(watch->fd, buffer, sizeof buffer)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct inotify_event *event = (const void *)(buffer + at);
            note(event, changes);
            at += (ssize_t)(sizeof *event + event->len);
        }
    }
}

bool watch_poll(Watch *watch) {
    Changes changes = {0};
    drain(watch, &changes);
    if (!changes.scripts && !changes.folders) return false;
    struct pollfd readable = {.fd = watch->fd, .events = POLLIN};
    for (int waits = 0; waits < MOST_WAITS; waits++) {
        if (poll(&readable, 1, changes.ended_with_removal ? QUIET_AFTER_REMOVAL_MS : QUIET_MS) <= 0)
            break;
        drain(watch, &changes);
    }
    Error ignored; // a folder that has gone again needs no watching
    for (uint32_t i = 0; changes.folders && i < watch->mods.count; i++) {
        add_tree(watch, watch->mods.items[i], "scripts", 0, &ignored);
    }
    return true;
}

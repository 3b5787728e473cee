#include "files/watch.h"

#include "base/heap.h"
#include "files/extensions.h"
#include "files/files.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

// A save by renaming is several events; one that removes the file first leaves a longer gap.
enum { QUIET_MS = 4, QUIET_AFTER_REMOVAL_MS = 40, MOST_WAITS = 16, DEEPEST = 32 };

// What matters in a folder. ROLE_FILE is one name.
typedef enum { ROLE_SHELF, ROLE_MOD, ROLE_CONTENT, ROLE_FILE } Role;

typedef struct {
    int id; // inotify's
    Role role;
    int depth; // 0 if it was asked for, and not found inside another
    char *folder, *name;
} Rule;

typedef ARRAY(Rule) Rules;

struct Watch {
    int fd;
    Rules rules;
};

typedef struct {
    bool any, ended_with_removal;
    bool overflowed; // the kernel has dropped events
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

static void drop_rule(Rules *rules, uint32_t index) {
    free(rules->items[index].folder);
    free(rules->items[index].name);
    rules->items[index] = rules->items[--rules->count];
}

static void rules_free(Rules *rules) {
    while (rules->count) drop_rule(rules, rules->count - 1);
    array_free(NULL, rules);
}

void watch_destroy(Watch *watch) {
    if (!watch) return;
    close(watch->fd);
    rules_free(&watch->rules);
    free(watch);
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcasecmp(name, *names) != 0) names++;
    return *names != NULL;
}

// Editors and tools leave much else beside a mod's files, and writing that must not reload.
static bool matters(const Rule *rule, const char *name, bool is_folder) {
    static const char *const parts[] = {"mod.lua", "scripts", "assets", "tests", NULL};
    if (rule->role == ROLE_FILE) return strcmp(name, rule->name) == 0;
    if (name_is_junk(name)) return false;
    if (rule->role == ROLE_MOD) return is_among(name, parts);
    if (rule->role == ROLE_CONTENT) return is_folder || content_of(name) != CONTENT_NONE;
    return is_folder || !strchr(name, '.') || strcasecmp(strrchr(name, '.'), ".zip") == 0;
}

static bool add_folder(Watch *watch, Rule rule, Error *error);

// A mod may lie a few folders down, as one that was unzipped does.
static bool add_child(Watch *watch, const Rule *parent, const char *name, Error *error) {
    char folder[PATH_SIZE], manifest[PATH_SIZE + 16];
    if (snprintf(folder, sizeof folder, "%s/%s", parent->folder, name) >= PATH_SIZE ||
        parent->role == ROLE_FILE || parent->depth > DEEPEST || files_kind(folder) != FILE_FOLDER)
        return true;
    Role role = parent->role == ROLE_SHELF ? ROLE_MOD : ROLE_CONTENT;
    if (!matters(parent, name, true)) {
        snprintf(manifest, sizeof manifest, "%s/mod.lua", parent->folder);
        if (name_is_junk(name) || parent->depth > 3 || files_kind(manifest)) return true;
        role = ROLE_MOD;
    }
    return add_folder(watch, (Rule){.role = role, .depth = parent->depth + 1, .folder = folder},
                      error);
}

static bool add_folder(Watch *watch, Rule rule, Error *error) {
    uint32_t events = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE;
    rule.id = inotify_add_watch(watch->fd, rule.folder, events);
    if (rule.id < 0)
        return error_set(error, "cannot watch %s for saved files: %s", rule.folder,
                         strerror(errno));
    rule.name = rule.name ? rule.name : "";
    for (uint32_t i = 0; i < watch->rules.count; i++) {
        const Rule *known = &watch->rules.items[i];
        if (known->id == rule.id && known->role == rule.role &&
            strcmp(known->name, rule.name) == 0 && strcmp(known->folder, rule.folder) == 0)
            return true;
    }
    rule.folder = heap_string(rule.folder);
    rule.name = heap_string(rule.name);
    array_push(NULL, &watch->rules, rule);
    NameList names = rule.role == ROLE_FILE ? (NameList){0} : files_list(rule.folder);
    bool ok = true;
    for (uint32_t i = 0; ok && i < names.count; i++)
        ok = add_child(watch, &rule, names.items[i], error);
    names_free(&names);
    return ok;
}

bool watch_add_file(Watch *watch, const char *path, Error *error) {
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", path);
    char *slash = strrchr(folder, '/');
    if (!slash) return true;
    *slash = '\0';
    return add_folder(
        watch, (Rule){.role = ROLE_FILE, .folder = *folder ? folder : "/", .name = slash + 1},
        error);
}

// Its own name is watched too, for a zip and for a folder that is replaced whole.
bool watch_add_mod(Watch *watch, const char *path, Error *error) {
    bool named = watch_add_file(watch, path, error);
    if (files_kind(path) != FILE_FOLDER) return named;
    return add_folder(watch, (Rule){.role = ROLE_MOD, .folder = (char *)path}, error);
}

bool watch_add_mods_folder(Watch *watch, const char *folder, Error *error) {
    return add_folder(watch, (Rule){.role = ROLE_SHELF, .folder = (char *)folder}, error);
}

void watch_add_origins(Watch *watch, const Origins *origins) {
    Error unwatched; // a missing texture may have no folder either
    for (uint32_t i = 0; i < origins->count; i++) {
        const char *path = origins->items[i].path;
        char host[PATH_SIZE];
        if ((path[0] == '/' || content_of(path) == CONTENT_NONE) && files_host(path, host))
            watch_add_file(watch, host, &unwatched);
    }
}

// Any folder may have been made, moved or replaced unseen, so all are found afresh from those that
// were asked for.
static void rebuild(Watch *watch) {
    Rules old = watch->rules;
    watch->rules = (Rules){0};
    Error gone;
    for (uint32_t i = 0; i < old.count; i++) {
        if (old.items[i].depth == 0) add_folder(watch, old.items[i], &gone);
    }
    rules_free(&old);
}

static void note(Watch *watch, Rule rule, const struct inotify_event *event, Changes *changes) {
    Error gone_again;
    bool removed = event->mask & (IN_DELETE | IN_MOVED_FROM);
    if (!removed) add_child(watch, &rule, event->name, &gone_again);
    if (!matters(&rule, event->name, event->mask & IN_ISDIR)) return;
    char path[2 * PATH_SIZE];
    struct stat status;
    snprintf(path, sizeof path, "%s/%s", rule.folder, event->name);
    // A file just made is still being written, and closing it is the save.
    if (!removed && lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        (status.st_size == 0 || (event->mask & IN_CREATE)))
        return;
    changes->any = true;
    changes->ended_with_removal = removed;
}

static void drain(Watch *watch, Changes *changes) {
    _Alignas(struct inotify_event) char buffer[8192];
    for (ssize_t size; (size = read(watch->fd, buffer, sizeof buffer)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct inotify_event *event = (const void *)(buffer + at);
            if (event->mask & IN_Q_OVERFLOW) changes->any = changes->overflowed = true;
            for (uint32_t i = watch->rules.count; i--;) {
                if (watch->rules.items[i].id != event->wd) continue;
                if (event->len) note(watch, watch->rules.items[i], event, changes);
                if (event->mask & IN_IGNORED) drop_rule(&watch->rules, i);
            }
            at += (ssize_t)(sizeof *event + event->len);
        }
    }
}

bool watch_poll(Watch *watch) {
    Changes changes = {0};
    drain(watch, &changes);
    struct pollfd readable = {.fd = watch->fd, .events = POLLIN};
    for (int waits = 0; changes.any && waits < MOST_WAITS; waits++) {
        if (poll(&readable, 1, changes.ended_with_removal ? QUIET_AFTER_REMOVAL_MS : QUIET_MS) <= 0)
            break;
        drain(watch, &changes);
    }
    if (changes.overflowed) rebuild(watch);
    return changes.any;
}

#include "files/host/redact.h"

#include "base/hash.h"
#include "base/heap.h"
#include "files/mounts.h"

#include <limits.h>
#include <pthread.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DIGITS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define STAND_IN_BODY DIGITS "_~"
// What may come before or after a path in a message, a script or a list of paths.
#define PUNCTUATION " \t\r\n\"'`:;,=@()[]{}<>"

// A shorter name has no room for a hash, and says no more than one would.
enum { SHORTEST_HASHED = 3, HASH_DIGITS = 3, MOST_LISTINGS = 64 };

static char own_names[5][NAME_MAX + 1];

static void find_own_names(void) {
    const struct passwd *account = getpwuid(getuid());
    const char *home = getenv("HOME"), *leaf = home ? strrchr(home, '/') : NULL;
    const char *names[] = {account ? account->pw_name : NULL, getenv("USER"), getenv("LOGNAME"),
                           leaf ? leaf + 1 : NULL};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        snprintf(own_names[i], sizeof own_names[i], "%s", names[i] ? names[i] : "");
    gethostname(own_names[COUNT_OF(names)], NAME_MAX);
}

// The first of that length, and if `name` is given, with that spelling.
static const char *own_name(const char *name, size_t size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_own_names);
    for (size_t i = 0; size > 1 && i < COUNT_OF(own_names); i++) {
        if (strlen(own_names[i]) == size && (!name || memcmp(own_names[i], name, size) == 0))
            return own_names[i];
    }
    return NULL;
}

static void replace_name(char *name, size_t size) {
    bool own = own_name(name, size);
    if (!own && (size < SHORTEST_HASHED || name[0] == '?')) return;
    uint64_t hash = hash_bytes(HASH_START, name, size);
    memset(name, own ? '~' : '_', size);
    name[0] = '?';
    for (size_t i = 1; !own && i <= HASH_DIGITS && i < size; i++, hash /= strlen(DIGITS))
        name[i] = DIGITS[hash % strlen(DIGITS)];
}

static bool is_punctuation(char c) {
    return strchr(PUNCTUATION, c) != NULL; // as a zero byte is
}

static bool starts_word(const char *text, size_t at) {
    return at == 0 || is_punctuation(text[at - 1]) ||
           (at >= 3 && memcmp(text + at - 3, "://", 3) == 0);
}

// As much of the text as could be one path, with a zero byte after it.
static size_t copy_line(char line[PATH_SIZE], const char *text, size_t size) {
    size_t length = 0;
    for (; length < size && length < PATH_SIZE - 1 && text[length] && text[length] != '\n';
         length++)
        line[length] = text[length];
    line[length] = '\0';
    return length;
}

static bool exists(char *line, size_t length, struct stat *status) {
    char kept = line[length];
    line[length] = '\0';
    bool there = stat(line, status) == 0;
    line[length] = kept;
    return there;
}

// Where the name of a folder that starts at `at` ends, or 0. A name may hold punctuation.
static size_t folder_end(char *line, size_t at) {
    struct stat status;
    size_t end = at + strcspn(line + at, "/");
    for (size_t longest = end; end > at; end--) {
        if ((end == longest || is_punctuation(line[end])) && exists(line, end, &status))
            return S_ISDIR(status.st_mode) ? end : 0;
    }
    return 0;
}

// Redacts the path at the start of the text, and gives how far that went.
static size_t redact_folders(char *text, size_t size, bool is_whole) {
    char line[PATH_SIZE];
    size_t length = copy_line(line, text, size), done = 0;
    for (size_t at = strspn(line, "/"), end; at < length && (end = folder_end(line, at));) {
        if (!done && !is_whole && line[end] != '/') break; // in a script, `a /lib` is a division
        replace_name(text + at, end - at);
        done = end;
        if (line[end] != '/') break;
        at = end + strspn(line + end, "/");
    }
    return done;
}

void redact_text(char *text, size_t size) {
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '/' && starts_word(text, at))
            at += redact_folders(text + at, size - at, at == 0);
    }
}

void redact_path(char *text, size_t size) {
    char line[PATH_SIZE];
    struct stat status;
    Located mounted;
    if (size && copy_line(line, text, size) == size && line[0] != '/' &&
        exists(line, size, &status) && !mounts_locate(line, &mounted))
        redact_folders(text, size, true);
    redact_text(text, size);
}

void redact_message(char *text, size_t size) {
    for (size_t at = 0; at < size; at++) {
        if (starts_word(text, at) && !is_punctuation(text[at]))
            at += redact_folders(text + at, size - at, false);
    }
}

void redact_name(char *text, size_t size) {
    if (size && text[size - 1] == '\n') size--;
    if (own_name(text, size)) replace_name(text, size);
}

void redact_all(char *path, size_t size) {
    for (size_t at = 0, end = 0; end <= size; end++) {
        if (end < size && path[end] != '/') continue;
        replace_name(path + at, end - at);
        at = end + 1;
    }
}

// Another user's name may have been hidden where this one's would be hashed.
static bool stands_for(const char *stand_in, size_t size, const char *name) {
    char replaced[NAME_MAX + 1];
    if (strlen(name) != size || strcmp(name, "..") == 0) return false;
    memcpy(replaced, name, size);
    replace_name(replaced, size);
    return stand_in[1] == '~' || memcmp(replaced, stand_in, size) == 0;
}

// Puts real names for the stand-ins from `at` on, and gives a score for how far it got. Where
// several folders fit, it takes the one in which most of the rest is found.
static size_t find_folders(char line[PATH_SIZE], size_t at, int *listings) {
    while (line[at] != '?' && line[at += strcspn(line + at, "/")]) at++;
    if (!line[at] || ++*listings > MOST_LISTINGS) return 0;
    char folder[PATH_SIZE], given[PATH_SIZE], trial[PATH_SIZE];
    size_t size = 1 + strspn(line + at + 1, STAND_IN_BODY), end = at + size, best = 0;
    NameList names = {0};
    snprintf(folder, sizeof folder, "%.*s.", (int)at, line);
    disk_list(folder, &names);
    if (!names.count && own_name(NULL, size) &&
        access(folder, X_OK) == 0) // /home may be unlistable
        array_push(NULL, &names, heap_string(own_name(NULL, size)));
    memcpy(given, line, PATH_SIZE);
    for (uint32_t i = 0; i < names.count; i++) {
        if (!stands_for(given + at, size, names.items[i])) continue;
        memcpy(trial, given, PATH_SIZE);
        memcpy(trial + at, names.items[i], size);
        size_t rest = trial[end] == '/' ? find_folders(trial, end + 1, listings) : 0;
        size_t score = 2 * rest + 1 + (own_name(names.items[i], size) != NULL);
        bool guessed = given[at + 1] == '~' && score == 1;
        if (guessed || score <= best) continue;
        best = score;
        memcpy(line, trial, PATH_SIZE);
    }
    names_free(&names);
    return best;
}

void redact_undo(char *text, size_t size) {
    if (!size || !memchr(text, '?', size)) return;
    char line[PATH_SIZE] = "";
    size_t length = copy_line(line, text, size);
    const char *own = own_name(NULL, length);
    if (own && length + 1 >= size && line[0] == '?' && strspn(line + 1, "~") == length - 1) {
        memcpy(text, own, length);
        return;
    }
    for (size_t at = 0; at < size; at++) {
        if (at > 0 && !(strchr("/.?", text[at]) && starts_word(text, at))) continue;
        length = copy_line(line, text + at, size - at);
        if (find_folders(line, 0, &(int){0})) memcpy(text + at, line, length);
    }
}

#include "platform/desktop.h"

#include "files/files.h"

#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

// SDL reads this at its first call, and from then on passes every call to the library named.
#define OVERRIDE "SDL_DYNAMIC_API"

void desktop_choose_sdl(const char *folder) {
    char path[PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s/lib/libSDL2-desktop.so", folder);
    // It is tried here first, since SDL would complain in a dialog.
    if (getenv(OVERRIDE) || !dlopen(path, RTLD_NOW | RTLD_LOCAL)) return;
    setenv(OVERRIDE, path, 1);
    SDL_GetVersion(&(SDL_version){0});
    unsetenv(OVERRIDE);
}

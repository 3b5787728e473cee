// Linked into the sanitized build alone. A graphics driver that has been unloaded takes its
// pointers with it, and LeakSanitizer would call what they held a leak of ours.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}

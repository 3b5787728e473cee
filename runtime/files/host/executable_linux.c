#include "files/host/executable.h"

bool executable_path(char path[PATH_SIZE]) {
    Error ignored;
    return files_absolute("/proc/self/exe", path, &ignored);
}

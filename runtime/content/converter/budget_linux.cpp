#include "content/converter/budget.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace {

void lower(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

} // namespace

void limit_process(unsigned seconds, size_t bytes) {
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    lower(RLIMIT_AS, pages * static_cast<size_t>(getpagesize()) + bytes);
    lower(RLIMIT_CORE, 0);
    lower(RLIMIT_CPU, seconds);
    // Whoever started it may have blocked or ignored the signal.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    signal(SIGXCPU, SIG_DFL);
}

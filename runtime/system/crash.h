// Leaves crash.log when the program dies of a fault. The fault then takes its usual course: a core
// dump, a debugger, or a sanitizer's report.
#pragma once

// `words` is the command line, which must last.
void crash_watch(char **words);

// Says which folder the log goes in, and what it should say was running. Both are copied.
void crash_describe(const char *folder, const char *running);

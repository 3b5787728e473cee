// What --help and --version print.
#pragma once

#include "app/command_line/command.h"

// Of all the commands, if `only` is NULL.
void print_help(const Command *const *commands, const Command *only);
void print_version(void);

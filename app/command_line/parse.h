// Reads the words of a command line.
#pragma once

#include "app/command_line/command.h"

// Those that every command takes.
extern const Option SHARED_OPTIONS[MOST_OPTIONS];

const Command *parse_command(const Command *const *commands, const char *word, Error *error);
// `words` are those after the command, and end with NULL. It stops at --help or --version.
bool parse_arguments(const Command *command, Arguments *arguments, char **words, Error *error);
// Frees the lists that it has made, even if it failed.
void parse_free(Arguments *arguments);

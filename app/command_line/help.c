#include "app/command_line/help.h"

#include "app/command_line/parse.h"
#include "base/version.h"
#include "files/host/home.h"

#include <stdio.h>

enum { HELP_COLUMN = 30 };

static void print_row(const char *indent, const char *name, const char *rest, const char *help) {
    int used = printf("%s%s %s", indent, name, rest);
    printf("%*s%s\n", HELP_COLUMN - used, "", help);
}

static void print_options(const char *indent, const Option *options) {
    for (int i = 0; i < MOST_OPTIONS && options[i].name; i++)
        print_row(indent, options[i].name, options[i].value, options[i].help);
}

void print_help(const Command *const *commands, const Command *only) {
    const Home *home = home_find();
    puts(home->shipped ? home->title : "Aggro: a 3D game runtime whose enemies are Lua.");
    printf("\nUsage: %s [COMMAND] [OPTION...] [OPERAND...]\n\n", home->command);
    for (size_t i = 0; commands[i]; i++) {
        if (only && only != commands[i]) continue;
        print_row("  ", commands[i]->name, commands[i]->operands, commands[i]->help);
        print_options("      ", commands[i]->options);
    }
    puts("\nOptions for every command:");
    print_options("  ", SHARED_OPTIONS);
    puts("\nExit status: 0 good, 1 failed, 2 bad usage.");
}

void print_version(void) {
    const Home *home = home_find();
    if (home->shipped) printf("%s %s, made with ", home->command, home->version);
    puts("aggro " AGGRO_VERSION);
}

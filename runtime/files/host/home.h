// What lies round the executable. In a checkout the base game is above it. In an installed Aggro
// and in a shipped game it is in content/base beside it, and a shipped game also has
// content/game.txt: the line "aggro-pack 1", then its name, title and version.
#pragma once

#include "files/files.h"

// What is not there is "".
typedef struct {
    char executable[PATH_SIZE], folder[PATH_SIZE];
    char base[PATH_SIZE]; // in a standalone game it holds only what `aggro new` needs
    bool shipped;
    // A shipped game's own folder, the mods that players add, and what was baked for it.
    char game[PATH_SIZE], mods[PATH_SIZE], baked[PATH_SIZE];
    char title[PATH_SIZE], version[PATH_SIZE];
    const char *command; // what the user types to run it
} Home;

// Any thread may call it.
const Home *home_find(void);

// The nearest folder, at or above a path, that holds a mod.lua.
bool home_enclosing_mod(const char *path, char folder[PATH_SIZE]);

// For a shipped game that is about to write to its working folder. If that is its own, or cannot
// be written to, it moves to the user's state folder and says so.
void home_step_outside(void);

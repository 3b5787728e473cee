-- Runs before the files in enemies/.
require "player"
require "crate"

-- Runs before the files in enemies/.
require "pieces"
require "player"
require "things.crate"
require "things.dropped"
require "things.gate"
require "things.quest"
require "things.relic"

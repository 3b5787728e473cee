-- Defines the level pieces. docs/pieces.md describes them.
require "pieces.lamp"
require "pieces.checkpoint"
require "pieces.pickup"
require "pieces.spawner"
require "pieces.switch"
require "pieces.teleporter"
require "pieces.trigger"
require "pieces.zones"

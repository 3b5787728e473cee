-- Defines the level pieces. docs/pieces.md describes them.
require "pieces.lamp"

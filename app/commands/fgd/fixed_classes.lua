-- The start of every FGD file: the classes that belong to no type.
return [[
// Aggro's entities, as written by `aggro fgd`. A metre is 32 units.

@SolidClass = worldspawn : "The level"
[
  climb(float) : "The highest step that can be walked, in metres" : "0.6"
  slope(float) : "The steepest slope that can be walked, in degrees" : "45"
  fog(float) : "The distance at which things have half faded, in metres" : "200"
  sun(string) : "Towards the sun: x y z"
  sunlight(string) : "#rrggbb"
  ambient(string) : "#rrggbb"
  sky(string) : "#rrggbb"
  horizon(string) : "#rrggbb"
]
@SolidClass = func_detail : "Solid, like the rest of the level" []
@SolidClass = func_wall : "Solid, like the rest of the level" []
@SolidClass = func_illusionary : "Drawn, but not solid" []

@SolidClass = aggro_volume : "An actor of any type, whose box is these brushes"
[
  spawn(string) : "Its type, such as base:gate"
  name(target_source) : "Its name, for scripts and pieces"
]

@BaseClass = Placed
[
  name(target_source) : "Its name, for scripts and pieces"
  angle(integer) : "The way that it faces"
]
@BaseClass = Wired
[
  targetname(target_source) : "Its name, by which other pieces tell it"
]
@BaseClass base(Wired) = PlacedWired
[
  angle(integer) : "The way that it faces"
]
@PointClass base(Placed) color(64 224 64) size(-16 -16 -24, 16 16 32) = info_player_start : "Where the player starts" []
@PointClass base(Placed) color(224 224 64) size(-4 -4 0, 4 4 8) = info_point : "A point, for aggro.world.points" []
@PointClass color(255 240 192) size(-8 -8 -8, 8 8 8) = light : "A light"
[
  light(integer) : "Its reach, in units" : 300
  _color(string) : "Red, green and blue" : "1 1 1"
]
@PointClass base(Placed) color(192 192 192) size(-13 -13 0, 13 13 58) = aggro_spawn : "An actor of any type"
[
  spawn(string) : "Its type, such as base:knight"
]
]]

---@meta

---"#rrggbb" or "#rgb", or three numbers from 0 to 1. A fourth part is its opacity.
---@alias aggro.Color string|vec3|number[]

---Any other key is the modder's own.
---@class aggro.Props
---@field extends? string A type whose props, states and handlers it inherits.
---@field start? string Its first state.
---@field data? table Copied into each new actor's `data`.
---@field name? string For `aggro.world.find`.
---@field team? string "enemy" for `aggro.enemy`, and otherwise "neutral".
---@field tags? string[]
---@field model? string A glTF or OBJ file under the mod's assets/.
---@field scale? number Of the model: 1.
---@field tint? aggro.Color Multiplies its colours. With half opacity it is translucent, and with none it is not drawn.
---@field markers? table<string, table<string, number>> By clip: the seconds at which each `marker` event comes.
---@field health? number Without it, the actor cannot be hurt.
---@field radius? number 0.4
---@field height? number 1.8
---@field box? vec3 Its size, which makes it a box and not a capsule.
---@field yaw? number The way it faces when spawned: 0.
---@field movement? "walk"|"fly"|"character"|"body"|"none" "walk"
---@field mass? number 10 for a body, and otherwise 80.
---@field speed? number 2
---@field acceleration? number 20
---@field turn_speed? number Degrees a second: 540.
---@field solid? boolean true
---@field blocks_nav? boolean Closes the navmesh under it, while it stands still: false.
---@field blocks_sight? boolean true for a body, and for a solid door or fixed prop. False makes it glass.
---@field senses? string[] The teams that it sees: { "player" } for an enemy.
---@field eye? number|string A height or a socket: 0.9 of `height`.
---@field sight_range? number 20
---@field sight_fov? number 360
---@field sight_fov_vertical? number 180
---@field sight_through_walls? boolean false
---@field hearing_range? number 20 if it has `senses`, and otherwise 0.
---@field [string] any

---The sender's data, with these fields. The runtime's events have the actor itself as their sender.
---@class aggro.Event
---@field name string
---@field sender? aggro.Actor
---@field [string] any

---Returning a state's name, and perhaps a reason, changes state.
---@alias aggro.Handler fun(self: aggro.Actor, event: aggro.Event): aggro.Answer?, string?

---From a state's handler, false keeps the event from the type's handler.
---@alias aggro.Answer string|false

---@class aggro.State
---@field enter? fun(self: aggro.Actor): string?, string?
---@field update? fun(self: aggro.Actor, dt: number): string?, string?
---@field run? fun(self: aggro.Actor): string?, string?
---@field exit? fun(self: aggro.Actor)
---@field on? table<string, aggro.Handler>

---A type's handlers, by event. It extends Actor only because editors take the `self` of
---`function wolf.on.hurt(self)` to be of the same class as `wolf.on`.
---@class aggro.Handlers: aggro.Actor
---@field [string] aggro.Handler

---@class aggro.Type
---@field name string
---@field props aggro.Props
---@field states table<string, aggro.State>
---@field on aggro.Handlers
---@field super? aggro.Type

---@class aggro
---@field version string
---@field storage table This mod's own data. It outlives levels and reloads.
aggro = {}

---@param name string
---@param props? aggro.Props
---@return aggro.Type
function aggro.actor(name, props) end

---An actor of team "enemy" that senses the player.
---@param name string
---@param props? aggro.Props
---@return aggro.Type
function aggro.enemy(name, props) end

---Gives another mod's type, to be changed in place.
---@param name string
---@return aggro.Type
function aggro.patch(name) end

---@return string[]
function aggro.types() end

---@class aggro.ModInfo
---@field name string
---@field title string Its name, if it has none.
---@field version? string
---@field description? string
---@field author? string
---@field path string Its folder or zip.
---@field loaded boolean
---@field problem? string Why it was not loaded, or the first of its scripts that failed.

---The mods in the order that they loaded, and then those that could not be.
---@return aggro.ModInfo[]
function aggro.mods() end

---Hears every `emit` of that name. In the view, the one event is "frame", with `dt`.
---@param name string
---@param handler fun(event: aggro.Event)
---@return { cancel: fun() }
function aggro.on(name, handler) end

---Tells every `aggro.on` and every actor.
---@param name string
---@param data? table
function aggro.emit(name, data) end

aggro.log = {}

---The errors that are on the screen.
---@return string[]
function aggro.log.errors() end

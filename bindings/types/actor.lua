---@meta

---@alias aggro.Place aggro.Actor|vec3
---@alias aggro.MoveStatus "idle"|"moving"|"arrived"|"unreachable"|"stuck"

---A handle that may be kept, compared and used as a key. Once the actor is removed, `alive` and
---`exists` answer false and every other method raises an error.
---@class aggro.Actor
---@field data table Its own plain data. It outlives reloads.
---@field state_data table The same, but emptied when the state changes.
---@field props aggro.Props Read-only; see `set`.
local Actor = {}

---@return integer
function Actor:id() end

---@return string # such as "base:robot"
function Actor:type() end

---Whether it is of this type, or of one that extends it.
---@param type string
---@return boolean
function Actor:is(type) end

---@return string
function Actor:team() end

---@return boolean
function Actor:exists() end

---@return boolean
function Actor:alive() end

---Of its feet.
---@return vec3
function Actor:position() end

---@return vec3
function Actor:eye() end

---Level, and of length 1.
---@return vec3
function Actor:forward() end

---Straight up, unless it is a loose prop that has tipped.
---@return vec3
function Actor:up() end

---@return vec3
function Actor:velocity() end

---@return boolean
function Actor:grounded() end

---Where it was spawned.
---@return vec3
function Actor:home() end

---@return number? # nil if it cannot be hurt
function Actor:health() end

---@return string?
function Actor:state() end

---@return number # seconds in this state
function Actor:state_time() end

---From feet to feet.
---@param place aggro.Place
---@return number
function Actor:distance_to(place) end

---Degrees between its facing and the place, seen from above: 0 to 180.
---@param place aggro.Place
---@return number
function Actor:angle_to(place) end

---Its last 32 changes of state, oldest first.
---@return { tick: integer, from?: string, to: string, reason?: string }[]
function Actor:history() end

---Looks now, whatever the other's team.
---@param place aggro.Place
---@return boolean
---@return "out of range"|"outside the field of view"|"blocked"|nil
function Actor:can_see(place) end

---Whether a blow would get there: no wall, floor, shut door or solid prop is between the two bodies.
---Other creatures are no obstacle. It is cheap to ask every tick.
---@param place aggro.Place
---@param reach? number From feet to feet. Without it, any distance will do.
---@return boolean
---@return "out of range"|"blocked"|nil
function Actor:can_strike(place, reach) end

---The living actors, of the teams that it `senses`, that it saw on this tick.
---@return aggro.Actor[]
function Actor:visible() end

---@param actor aggro.Actor
---@return vec3? position
---@return number? seconds_ago
function Actor:last_seen(actor) end

---Walks or flies to a place, and follows it if it is an actor. It is cheap to repeat every tick.
---If the place is unreachable, it goes as near as it can.
---@param place aggro.Place
---@param speed? number|{ speed?: number, within?: number }
function Actor:move_to(place, speed) end

---Goes in a direction, with no path, sliding along walls.
---@param direction vec3
---@param speed? number
function Actor:move(direction, speed) end

function Actor:stop() end

---It is "stuck" after 2 s without progress, and keeps trying.
---@return aggro.MoveStatus
function Actor:move_status() end

---Its place, each corner still to come, and the end. Empty without a goal.
---@return vec3[]
function Actor:route() end

---With nil, it faces the way that it travels.
---@param place? aggro.Place
function Actor:face(place) end

---@param position aggro.Place
function Actor:teleport(position) end

---Adds to its velocity.
---@param velocity vec3
function Actor:push(velocity) end

---In `run` only, as are the other waits. Each takes at least one tick.
---@param seconds number
function Actor:wait(seconds) end

---Waits while the status is "moving".
---@return aggro.MoveStatus
function Actor:wait_move() end

---@param test fun(self: aggro.Actor): any
---@param timeout? number
---@return boolean # false if time ran out
function Actor:wait_until(test, timeout) end

---@param name string
---@param timeout? number
---@return aggro.Event? # nil if time ran out
function Actor:wait_event(name, timeout) end

---Tells every `aggro.on`, and the other actors within the radius.
---@param name string
---@param data? table
---@param radius? number
function Actor:emit(name, data, radius) end

---@param actor aggro.Actor
---@param name string
---@param data? table
function Actor:send(actor, name, data) end

---Sends itself an event later.
---@param seconds number
---@param name string
---@param data? table
---@return integer id
function Actor:after(seconds, name, data) end

---@param id integer?
---@return boolean # whether it had yet to fire
function Actor:cancel(id) end

---Changes state once the running callback has returned.
---@param state string
---@param reason? string
function Actor:go(state, reason) end

---Overrides a prop for this actor; nil takes the override away. Setting `yaw` turns it at once.
---@param prop string
---@param value any
function Actor:set(prop, value) end

---@param amount number
---@param source? aggro.Actor
---@param options? { kind?: string, position?: vec3 }
---@return number dealt
function Actor:hurt(amount, source, options) end

---@param amount number
---@return number healed
function Actor:heal(amount) end

---Runs `exit`, and takes it out of the world.
function Actor:remove() end

---@class aggro.PlayOptions
---@field loop? boolean true. If false, the clip holds its last pose.
---@field speed? number 1
---@field fade? number Seconds to blend from the last clip: 0.15.
---@field restart? boolean Without it, naming the clip that is playing changes only its settings.
---@field layer? string A node. The clip plays on it and all below, over the body's clip, until it ends.

---A clip with no name in its file goes by its number, as "1". With a layer, nil stops that layer.
---@param clip string?
---@param options? aggro.PlayOptions
function Actor:play(clip, options) end

---@param layer? boolean true for the clip that was played on a layer
---@return string? clip
---@return number? seconds into it
---@return boolean? finished
function Actor:animation(layer) end

---@param clip string
---@return boolean
function Actor:has_clip(clip) end

---@param name string
---@return boolean
function Actor:has_socket(name) end

---Waits until the clip last played ends, comes round or is replaced.
function Actor:wait_animation() end

---Puts a model on a socket, in place of any that is there. Nil only takes that off.
---@param model string?
---@param socket string
function Actor:attach(model, socket) end

---WAV or Ogg. It follows the actor, and fades linearly to silence at `range`.
---@param name string
---@param options? aggro.SoundOptions
function Actor:sound(name, options) end

---Where a named node of its model, or of one attached to it, is in the current pose.
---@param name string
---@return vec3
function Actor:socket(name) end

---@meta

---@alias aggro.Place aggro.Actor|vec3
---@alias aggro.MoveStatus "idle"|"moving"|"arrived"|"unreachable"|"stuck"

---A handle that can be stored, compared and used as a key. Once the actor is removed, `alive` and
---`exists` return false and every other method raises an error.
---@class aggro.Actor
---@field data table Its own plain data. It survives reloads, and is saved.
---@field state_data table The same, but cleared when the state changes.
---@field props aggro.Props Its properties. They are read-only, including the tables in them; see `set`.
local Actor = {}

---@side both
---@return integer
function Actor:id() end

---@side both
---@return string # such as "base:robot"
function Actor:type() end

---Whether it is of this type, or of one that extends it.
---@side both
---@param type string
---@return boolean
function Actor:is(type) end

---@side both
---@return string
function Actor:team() end

---@side both
---@return boolean
function Actor:exists() end

---@side both
---@return boolean
function Actor:alive() end

---The position of its feet.
---@side both
---@return vec3
function Actor:position() end

---@side both
---@return vec3
function Actor:eye() end

---The direction that it faces: a horizontal unit vector.
---@side both
---@return vec3
function Actor:forward() end

---Straight up, unless it is a rigid body that has tipped over.
---@side both
---@return vec3
function Actor:up() end

---Through the world, with that of any platform or parent that carries it.
---@side both
---@return vec3
function Actor:velocity() end

---The same, less what it is carried at: zero for one who stands still on a lift.
---@side both
---@return vec3
function Actor:own_velocity() end

---The way that it is travelling, in degrees to the left of its facing. Nil while it stands.
---@side both
---@return number?
function Actor:heading() end

---@side both
---@return boolean
function Actor:grounded() end

---Where it was spawned.
---@side both
---@return vec3
function Actor:home() end

---@side both
---@return number? # nil if it cannot be hurt
function Actor:health() end

---@side both
---@return string?
function Actor:state() end

---@side both
---@return number # seconds in this state
function Actor:state_time() end

---The distance from feet to feet.
---@side both
---@param place aggro.Place
---@return number
function Actor:distance_to(place) end

---The horizontal angle between its facing and the place, from 0 to 180 degrees.
---@side both
---@param place aggro.Place
---@return number
function Actor:angle_to(place) end

---Its last 32 state changes, oldest first.
---@side both
---@return { tick: integer, from?: string, to: string, reason?: string }[]
function Actor:history() end

---Tests range, field of view, line of sight and light now, regardless of teams.
---@side both
---@param place aggro.Place
---@return boolean
---@return "out of range"|"outside the field of view"|"blocked"|"too dark"|nil
function Actor:can_see(place) end

---Whether a melee attack would reach: no wall, floor, closed door or other obstacle is in between.
---Other creatures do not block it. It is cheap enough to call every tick.
---@side both
---@param place aggro.Place
---@param reach? number From feet to feet. Without it, the range is unlimited.
---@return boolean
---@return "out of range"|"blocked"|nil
function Actor:can_strike(place, reach) end

---The living actors that it saw on this tick, among the teams that it `senses`.
---@side both
---@return aggro.Actor[]
function Actor:visible() end

---The nearest of those that `visible` would give. In a crowd it costs much less.
---@side both
---@return aggro.Actor?
function Actor:nearest_visible() end

---Where and when it last saw that actor.
---@side both
---@param actor aggro.Actor
---@return vec3? position
---@return number? seconds_ago
function Actor:last_seen(actor) end

---As `last_seen`, for one actor at a time. In a crowd it costs much less, and remembers only from the first call on.
---@side simulation
---@param actor aggro.Actor
---@return number? seconds_ago Nil if it has not been seen.
---@return vec3? position Where it was, unless it is alive and in sight.
function Actor:watch(actor) end

---What ends a doze.
---@class aggro.Wake
---@field seconds? number
---@field sight? boolean Anyone is in sight.
---@field watch? aggro.Actor It dies, or goes into or out of sight.
---@field near? number That actor is this near.
---@field kept_in? string This key of `self.data` no longer holds that actor.
---@field heading? number Its `heading` is `leeway` degrees or more from this.
---@field leeway? number 30.

---An `update` that ends with `return self:doze(update, wake)` is not called again until something in
---`wake` happens, or the actor gets an order, an event that it handles, a prop or a new `move_status`,
---or its health changes. It may be called sooner, and must then do no harm.
---@side simulation
---@param update function The function that is running. It dozes only if that is the state's `update`.
---@param wake? aggro.Wake
---@return nil
---@return function
function Actor:doze(update, wake) end

---For an `update` that calls several in turn, as `compose.state`'s does: whether that one is still dozing, and
---can be left out. Ask just before each call.
---@side simulation
---@param update function
---@return boolean
function Actor:dozing(update) end

---Ends its doze, for a script that has changed its `data`.
---@side simulation
function Actor:wake() end

---Finds a path to a place, and follows the place if it is an actor. It is cheap to repeat every
---tick. If the place is unreachable, the actor gets as close as it can.
---@side simulation
---@param place aggro.Place
---@param speed? number|{ speed?: number, within?: number } `within` is how close counts as arrived.
function Actor:move_to(place, speed) end

---Moves in a direction without pathfinding, sliding along walls.
---@side simulation
---@param direction vec3
---@param speed? number
function Actor:move(direction, speed) end

---@side simulation
function Actor:stop() end

---"arrived" means at the goal, on the same storey and side of any wall. It is "stuck" after 2 s
---without progress, and keeps trying.
---@side both
---@return aggro.MoveStatus
function Actor:move_status() end

---Its path: its position, each remaining corner, and the end. Empty if it has no goal.
---@side both
---@return vec3[]
function Actor:route() end

---Keeps turning towards a place. With nil, it faces its direction of travel.
---@side simulation
---@param place? aggro.Place
function Actor:face(place) end

---@side simulation
---@param position aggro.Place
function Actor:teleport(position) end

---Adds to its velocity.
---@side simulation
---@param velocity vec3
function Actor:push(velocity) end

---@class aggro.TurnOptions
---@field pivot? vec3 A position in the world to turn about: its own.
---@field speed? number Degrees a second: its `turn_speed`.

---Turns a [platform](platforms.md) by the shorter way. It replaces any other order, and ends with `arrived`.
---@side simulation
---@param yaw number
---@param options? aggro.TurnOptions
function Actor:turn_to(yaw, options) end

---The platform that a walker or a character stands on.
---@side both
---@return aggro.Actor?
function Actor:platform() end

---The walkers and characters that stand on this platform, in spawn order.
---@side both
---@return aggro.Actor[]
function Actor:riders() end

---Has a walker go straight to a point and wait there, on or off the navmesh, until this is called with nil.
---It keeps its goal. A point on a platform moves with it.
---@side simulation
---@param point? vec3
function Actor:guide(point) end

---It [rides on the other](platforms.md#parents) until this is called with nil: at the socket, or else where it is.
---@side simulation
---@param other? aggro.Actor
---@param socket? string
function Actor:set_parent(other, socket) end

---@side both
---@return aggro.Actor?
function Actor:parent() end

---@class aggro.RagdollOptions
---@field impulse? vec3 A blow, in newton seconds, against its `mass`.
---@field position? vec3 Where the blow lands. By default it is spread over the body.
---@field stiffness? number 0. At 1, its joints keep the pose that they have.

---Its bones fall, from the pose and velocity that they have. With `false`, it gets up where it lies.
---@side simulation
---@param on boolean
---@param options? aggro.RagdollOptions
---@return boolean? # nil if its model has no bones
---@return string? reason
function Actor:ragdoll(on, options) end

---Nil unless it is a ragdoll, or is getting up.
---@side both
---@return ("falling"|"settled"|"rising")?
function Actor:ragdoll_state() end

---Like the other waits, this works only in `run`. Each takes at least one tick.
---@side simulation
---@param seconds number
function Actor:wait(seconds) end

---Waits while the status is "moving".
---@side simulation
---@return aggro.MoveStatus
function Actor:wait_move() end

---@side simulation
---@param test fun(self: aggro.Actor): any
---@param timeout? number
---@return boolean # false on timeout
function Actor:wait_until(test, timeout) end

---@side simulation
---@param name string
---@param timeout? number
---@return aggro.Event? # nil on timeout
function Actor:wait_event(name, timeout) end

---Sends an event to every `aggro.on` handler, and to the other actors within the radius.
---@side simulation
---@param name string
---@param data? table
---@param radius? number
function Actor:emit(name, data, radius) end

---Sends an event to one actor.
---@side simulation
---@param actor aggro.Actor
---@param name string
---@param data? table
function Actor:send(actor, name, data) end

---Starts a timer that sends an event to this actor.
---@side simulation
---@param seconds number
---@param name string
---@param data? table
---@return integer id
function Actor:after(seconds, name, data) end

---Cancels a timer.
---@side simulation
---@param id integer?
---@return boolean # whether it was still pending
function Actor:cancel(id) end

---Changes state once the running callback has returned.
---@side simulation
---@param state string
---@param reason? string
function Actor:go(state, reason) end

---Overrides a prop for this actor; nil removes the override. Setting `yaw` turns it immediately.
---@side simulation
---@param prop string
---@param value any
function Actor:set(prop, value) end

---Deals damage to this actor, times the factors of its `zone` and of the `resistances` to its `kind`.
---Every key of `options` reaches `hurting`, `hurt` and `died`.
---@side simulation
---@param amount number
---@param source? aggro.Actor
---@param options? { kind?: string, position?: vec3, zone?: string, [string]: any }
---@return number dealt
function Actor:hurt(amount, source, options) end

---@side simulation
---@param amount number
---@return number healed
function Actor:heal(amount) end

---Runs `exit`, and removes it from the world.
---@side simulation
function Actor:remove() end

---@class aggro.Warp
---@field to aggro.Place An actor is followed as it moves.
---@field by? string|number A marker of the clip, or seconds into it: its end.
---@field within? number How far from the place it stops: 0 for a point, and both radii for an actor.
---@field max_speed? number Metres a second: no limit.
---@field max_turn? number Degrees a second: no limit.

---@class aggro.ClipInfo
---@field length number Seconds.
---@field travel vec3 Level, in the actor's own space and at its scale: +Z is ahead, and +X to its left.
---@field turn number Degrees to its left.

---Where an attached model sits, in its socket's space. It is scaled, rolled, pitched, yawed and then moved.
---@class aggro.Placement
---@field offset? vec3
---@field yaw? number
---@field pitch? number Raises its +Z.
---@field roll? number
---@field scale? number 1

---@class aggro.PlayOptions
---@field loop? boolean true. If false, the clip holds its last pose.
---@field speed? number 1
---@field fade? number Seconds to cross-fade from the previous clip: 0.15.
---@field pace? number The metres a second that the clip was made for. Its speed then follows the actor's.
---@field restart? boolean Without it, naming the clip that is playing changes only its settings.
---@field layer? string A node. The clip plays on it and its descendants, over the main clip, until it ends.
---@field from? number Seconds into the clip at which it starts: 0.
---@field root_motion? boolean The clip's travel and turn move the actor, in place of `move` and `move_to`.
---@field warp? aggro.Warp Root motion, stretched and turned to reach a place.

---Plays an animation. An unnamed clip is called by its number, as "1". With a layer, nil stops that
---layer.
---@side simulation
---@param clip string?
---@param options? aggro.PlayOptions
function Actor:play(clip, options) end

---@side both
---@param layer? boolean true for the clip that was played on a layer
---@return string? clip
---@return number? seconds into it
---@return boolean? finished
function Actor:animation(layer) end

---@side both
---@param clip string
---@return boolean
function Actor:has_clip(clip) end

---How long a clip is, and what it would do as root motion.
---@side both
---@param clip string
---@return aggro.ClipInfo? # nil if it has no such clip
function Actor:clip_info(clip) end

---@side both
---@param name string
---@return boolean
function Actor:has_socket(name) end

---The name of the node that plays a part of a humanoid, or nil if none does.
---@side both
---@param part string one of VRM's in snake case, such as "hips", "head" or "left_upper_arm"
---@return string?
function Actor:bone(part) end

---For a clip from `animations`: the metres a second at which its feet do not slide, or 0 if it is
---no gait; and how much longer its strides are than in its own file. Both are at the actor's scale.
---Nil for any other clip.
---@side both
---@param clip string
---@return number? speed
---@return number? stretch
function Actor:clip_stride(clip) end

---Waits until the clip last played ends, loops or is replaced.
---@side simulation
function Actor:wait_animation() end

---Attaches a model to a socket, replacing any that is there. Nil detaches it.
---@side simulation
---@param model string?
---@param socket string
---@param placement? aggro.Placement
function Actor:attach(model, socket, placement) end

---Hides or shows the meshes of a node of its model, and of every node below it, with what is attached
---to them. What is hidden casts no shadow, and is not hit.
---@side simulation
---@param node string
---@param shown boolean
function Actor:show(node, shown) end

---Plays a sound that follows the actor, and fades linearly to silence at `range`.
---@side simulation
---@param name string
---@param options? aggro.SoundOptions
function Actor:sound(name, options) end

---The position of a named node of its model, or of an attached model, in the current pose.
---@side both
---@param name string
---@return vec3
function Actor:socket(name) end

---A socket's position, forward and up in the pose of up to one tick ago, on the body as it stands
---now. It gives a weapon's path between ticks.
---@side both
---@param name string
---@param seconds number
---@return vec3 position
---@return vec3 forward
---@return vec3 up
function Actor:socket_ago(name, seconds) end

---That node's +Z and +Y in the current pose, as unit vectors in the world.
---@side both
---@param name string
---@return vec3 forward
---@return vec3 up
function Actor:socket_axes(name) end

---How much a model that is attached to that node is enlarged, by the node and the actor's `scale`.
---@side both
---@param name string
---@return number
function Actor:socket_scale(name) end

---Keeps its head and spine turned towards a place, over any clip. It follows an actor's eyes, and
---ends with nil or at death.
---@side simulation
---@param place? aggro.Place
---@return boolean
---@return "no head"|nil
function Actor:look_at(place) end

---Keeps the limb that ends in that node bent towards a place, over any clip. It follows an actor's
---middle, and lets go with nil or at death.
---@side simulation
---@param node string
---@param place? aggro.Place
function Actor:reach(node, place) end

---@meta

---@class aggro.Filter
---@field type? string Types that extend it match too.
---@field team? string
---@field tag? string
---@field alive? boolean
---@field except? aggro.Actor|aggro.Actor[]

---@class aggro.Hit
---@field position vec3
---@field normal vec3
---@field distance number
---@field actor? aggro.Actor
---@field zone? string If the actor has `zones`.

---@class aggro.Walker
---@field radius? number 0.4
---@field height? number 1.8
---@field jump_height? number 0
---@field jump_distance? number 0
---@field drop_height? number 0
---@field opens_doors? boolean false
---@field uses_lifts? boolean false

---The walker whose navmesh to use. Ways include the [leaps](jumps.md) that it can make.
---@alias aggro.Size aggro.Walker|aggro.Actor|aggro.Actor

---@class aggro.world
---@field data table This mod's own data, cleared when the level changes.
aggro.world = {}

---Loads a level by name; scripts with `aggro.sim` can also pass a level table or a file's path. A
---bad level raises an error and leaves the current one alone. From a handler, it loads before the
---next tick.
---@side simulation
---@param level string|table
---@return true
function aggro.world.load(level) end

---Restarts the current level.
---@side simulation
---@return true
function aggro.world.restart() end

---Loads a level as the menus do, adding the game's player if it spawns none. `data` is the level's
---start data: up to 60,000 bytes of plain data with no actors. Without it, as with `load` and
---`restart`, the current level's is kept.
---@side simulation
---@param level string
---@param data? table
---@return true
function aggro.world.start(level, data) end

---A copy of the level's start data. A level's own file can read it too.
---@side both
---@return table
function aggro.world.start_data() end

---Calls the handler whenever a level has been entered and its actors spawned, before its first tick.
---@side simulation
---@param handler fun()
---@return { cancel: fun() }
function aggro.world.on_start(handler) end

---@side both
---@return string?
function aggro.world.level() end

---@side simulation
---@param type string
---@param position vec3
---@param props? aggro.Props
---@return aggro.Actor
function aggro.world.spawn(type, position, props) end

---The first living actor of team "player", or else the first dead one.
---@side both
---@return aggro.Actor?
function aggro.world.player() end

---@side both
---@param name string
---@return aggro.Actor?
---@return string? reason
function aggro.world.find(name) end

---All the actors of that `name`, in spawn order, without a search. "lamp" also finds Blender's
---copies, such as "lamp.001".
---@side simulation
---@param name string
---@return aggro.Actor[]
function aggro.world.named(name) end

---The level's points whose names start with the prefix, in name order, with post_2 before post_10.
---@side simulation
---@param prefix? string
---@return vec3[]
function aggro.world.points(prefix) end

---The level's first point of exactly that name.
---@side simulation
---@param name string
---@return vec3? position
---@return number|string|nil # the yaw that an editor gave it, or the reason if there is no such point
function aggro.world.point(name) end

---In spawn order.
---@side both
---@param filter? aggro.Filter
---@return aggro.Actor[]
function aggro.world.actors(filter) end

---@class aggro.Light
---@field range? number Where it has faded to nothing: 8.
---@field strength? number At 1, the default, it is as bright up close as the sun.
---@field color? aggro.Color White.
---@field offset? vec3 From the feet, in the actor's space: three quarters of the way up.

---From 0, black, to 1, full sun: the ambient light, the sun, and the lights of the level and of actors, with their
---shadows. An actor is measured at its middle.
---@side both
---@param place aggro.Place
---@return number
function aggro.world.light_at(place) end

---Nearest first.
---@side both
---@param place aggro.Place
---@param radius number
---@param filter? aggro.Filter
---@return aggro.Actor[]
function aggro.world.near(place, radius, filter) end

---Makes a noise, which sends `heard` to the actors in range, with `position`, `source`, `kind`,
---`loudness` (1 at the source, 0 at the limit) and `from`, the last opening that it came through.
---@side simulation
---@param position aggro.Place
---@param radius number
---@param source? aggro.Actor
---@param options? { kind?: string } `kind` is any name of up to 31 bytes, such as "step".
function aggro.world.noise(position, radius, source, options) end

---@side both
---@return number # seconds since the level was loaded
function aggro.world.time() end

---@side both
---@return integer
function aggro.world.tick() end

---Navmesh queries. They respect closed doors, and ignore obstacles without `blocks_nav`. Given an
---actor, `path` and `distance` also use the doors and lifts that it can.
aggro.nav = {}

---@side simulation
---@param from aggro.Place
---@param to aggro.Place
---@param size? aggro.Size
---@return vec3[]? # both ends included
---@return string? reason
function aggro.nav.path(from, to, size) end

---@side simulation
---@param from aggro.Place
---@param to aggro.Place
---@param size? aggro.Size
---@return number?
---@return string? reason
function aggro.nav.distance(from, to, size) end

---The nearest point on the navmesh, up to 16 m away.
---@side simulation
---@param position aggro.Place
---@param size? aggro.Size
---@return vec3?
---@return string? reason
function aggro.nav.nearest(position, size) end

---Where a straight walk would be stopped, or nil if the way is clear.
---@side simulation
---@param from aggro.Place
---@param to aggro.Place
---@param size? aggro.Size
---@return aggro.Hit?
function aggro.nav.raycast(from, to, size) end

---A random point within the radius, and reachable from the centre.
---@side simulation
---@param center aggro.Place
---@param radius number
---@param size? aggro.Size
---@return vec3?
---@return string? reason
function aggro.nav.random_point(center, radius, size) end

---A square grid of points, each within the radius and reachable from the centre.
---@side simulation
---@param center aggro.Place
---@param radius number
---@param spacing number
---@param size? aggro.Size
---@return vec3[]
function aggro.nav.points(center, radius, spacing, size) end

aggro.physics = {}

---Hits the level and, unless `actors` is false, actors that are solid or can be hurt. With
---"obstacles", only those that block melee, such as doors and crates. With a radius it sweeps a
---sphere.
---@side both
---@param from aggro.Place
---@param to aggro.Place
---@param options? { ignore?: aggro.Actor|aggro.Actor[], actors?: boolean|"obstacles", radius?: number }
---@return aggro.Hit?
function aggro.physics.raycast(from, to, options) end

---@class aggro.Shot
---@field from vec3 If the barrel is through a wall, the shot starts on the side of its `source`.
---@field direction vec3
---@field speed? number 30
---@field damage? number 0
---@field source? aggro.Actor It gets the `hit` event, and is not hit unless the shot is turned back.
---@field gravity? number|boolean Metres a second squared, or true for 9.81: 0.
---@field lifetime? number 5
---@field model? string
---@field impulse? number Newton seconds applied to a rigid body: 10.
---@field spares_allies? boolean It passes through creatures on its source's team: false.
---@field kind? string Of its damage: "projectile".
---@field data? any Reaches `hit`, `hurting`, `hurt` and `died` as `event.data`. A table is copied.
---@field scale? number Of its model or tracer: 1.
---@field radius? number It hits whatever comes this near, the level included: 0.
---@field homing? aggro.Place It turns towards this point, or the middle of this actor while that lives.
---@field turn_speed? number Of a homing shot, in degrees a second: 360.

---Fires a projectile.
---@side simulation
---@param shot aggro.Shot
function aggro.physics.fire(shot) end

---A shot in flight. It can be kept in `self.data`, and is saved with it. Once it has gone, its getters
---give nil and its setters false.
---@class aggro.Projectile
---@field kind string
---@field data any It can be changed or replaced.
---@field exists fun(self: aggro.Projectile): boolean
---@field position fun(self: aggro.Projectile): vec3?
---@field velocity fun(self: aggro.Projectile): vec3?
---@field source fun(self: aggro.Projectile): aggro.Actor?
---@field set_velocity fun(self: aggro.Projectile, velocity: vec3): boolean Turned back, it can hit its source.
---@field set_source fun(self: aggro.Projectile, source?: aggro.Actor): boolean As if that actor had fired it.
---@field set_homing fun(self: aggro.Projectile, place?: aggro.Place, turn_speed?: number): boolean Nil ends its homing.
---@field remove fun(self: aggro.Projectile): boolean

---Those in flight, oldest first. `near` and `radius` go together; an actor's place is its feet.
---@side simulation
---@param filter? { source?: aggro.Actor, near?: aggro.Place, radius?: number }
---@return aggro.Projectile[]
function aggro.physics.projectiles(filter) end

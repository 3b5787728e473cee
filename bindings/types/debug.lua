---@meta

---The data behind the inspector. The view-only functions exist only if `aggro.debug.enabled` is
---true.
aggro.debug = {}

---In the view: whether the debug tools are on. They are off only in a shipped game without `--dev`.
---@type boolean
aggro.debug.enabled = true

---Tells the inspector why the actor is, or is not, doing something. The text is a format string for
---up to four numbers, formatted only when shown. It does not affect the game, so call it on every
---tick on which it applies. In the view it does nothing.
---@side both
---@param actor aggro.Actor
---@param text string such as "out of reach by %.1f m"
---@param ... number
function aggro.debug.note(actor, text, ...) end

---@class aggro.ScoredPlace
---@field point vec3
---@field score number Higher is better.
---@field refused? boolean It failed a later test.
---@field chosen? boolean Only from `scores`.

---Tells the inspector which places the actor has scored. The first 2,048 are kept. In the view it
---does nothing.
---@side both
---@param actor aggro.Actor
---@param places aggro.ScoredPlace[]
---@param chosen? vec3
function aggro.debug.score(actor, places, chosen) end

---The actor with this id. Tools should store ids, because a rewind brings removed actors back.
---@side view
---@param id integer
---@return aggro.Actor?
function aggro.debug.find(id) end

---The actor that is drawn at a pixel.
---@side view
---@param x number
---@param y number
---@return aggro.Actor?
function aggro.debug.pick(x, y) end

---The camera's position.
---@side view
---@return vec3
function aggro.debug.eye() end

---Like `actor:history()`, with the "file:line" that made each change.
---@side view
---@param actor aggro.Actor
---@return { tick: integer, from?: string, to: string, reason?: string, source?: string }[]
function aggro.debug.history(actor) end

---@class aggro.Sight
---@field visible boolean The result of `can_see`.
---@field distance number
---@field why? "range"|"cone"|"above"|"below"|"level"|"actor"|"dark"
---@field by? number Metres out of range or too far for the light, or degrees out of view.
---@field position? vec3 Where the line is blocked.
---@field normal? vec3
---@field triangle? vec3[] The level triangle that blocks it.
---@field actor? aggro.Actor The actor that blocks it.

---Whether the actor can see a place, and if not, why.
---@side view
---@param actor aggro.Actor
---@param place aggro.Place
---@return aggro.Sight
function aggro.debug.sight(actor, place) end

---@class aggro.Goal
---@field position vec3
---@field actor? aggro.Actor
---@field flight vec3[] A flyer's remaining waypoints. For a walker, use `actor:route()`.
---@field why? "cut off"|"no footing"|"off the navmesh"|"immobile" Why there is no route.

---The actor's last `move_to` goal, unless it has stopped. "no footing" means that the goal is off
---the navmesh, and "off the navmesh" that the actor is.
---@side view
---@param actor aggro.Actor
---@return aggro.Goal?
function aggro.debug.goal(actor) end

---@class aggro.Hearer
---@field actor aggro.Actor
---@field loudness? number Nil, as are the rest, if it is in range and yet hears nothing.
---@field from? vec3
---@field corners? vec3[] Those that the noise goes round, from the source on.
---@field through? "door"|"wall"

---@class aggro.Noise
---@field tick integer
---@field position vec3
---@field radius number
---@field kind? string
---@field source? aggro.Actor
---@field hearers aggro.Hearer[]

---The noises of the last `seconds`, newest first: at most 16. Each is traced to its hearers as they
---and the doors stand now.
---@side view
---@param seconds number
---@return aggro.Noise[]
function aggro.debug.noises(seconds) end

---Its last six distinct notes, newest first.
---@side view
---@param actor aggro.Actor
---@return { tick: integer, text: string, source?: string }[]
function aggro.debug.notes(actor) end

---The last event of each name that it received, newest first: at most eight, excluding `marker`.
---@side view
---@param actor aggro.Actor
---@return { tick: integer, name: string, actor?: aggro.Actor, position?: vec3 }[]
function aggro.debug.events(actor) end

---The places that it last passed to `score`, and when.
---@side view
---@param actor aggro.Actor
---@return aggro.ScoredPlace[]
---@return integer? tick
function aggro.debug.scores(actor) end

---@class aggro.Credit
---@field name string Such as "speed" or "states.chase.on.hurt".
---@field mod? string Nil for a prop that is this actor's own, from its spawn or `set`.
---@field type? string The type that it was written in, which may be an ancestor.
---@field patched? boolean
---@field source? string

---Which mod wrote each of the actor's props and handlers.
---@side view
---@param actor aggro.Actor
---@return { props: aggro.Credit[], handlers: aggro.Credit[] }
function aggro.debug.authors(actor) end

---Starts timing this actor's callbacks. Nil stops it.
---@side view
---@param actor? aggro.Actor
function aggro.debug.watch(actor) end

---@class aggro.Cost
---@field ticks integer Since it was first watched.
---@field recent number[] The seconds that each of the last 120 took.
---@field callbacks { name: string, calls: integer, seconds: number, worst: number }[]

---What the watched actor's scripts have cost.
---@side view
---@return aggro.Cost
function aggro.debug.cost() end

---Draws the navmesh near the camera for one frame: this actor's, with unreachable areas in orange.
---@side view
---@param actor? aggro.Actor
---@return boolean # false if none has been baked
function aggro.debug.draw_navmesh(actor) end

---Draws the shape that the actor collides with, for one frame.
---@side view
---@param actor aggro.Actor
---@param color? aggro.Color
function aggro.debug.draw_collider(actor, color) end

---Draws the shapes that rays hit, over the picture, for one frame. Returns the zones that it drew,
---each with the middle of its largest shape. It has none without the prop `zones`.
---@side view
---@param actor aggro.Actor
---@return { name: string, damage: number, position: vec3, color: vec3 }[]
function aggro.debug.draw_zones(actor) end

---@class aggro.DebugPose
---@field root_path? vec3[] Where its clip's travel runs, from the clip's start to its end, before any warp.
---@field root_motion boolean Whether the clip moves the actor along that.
---@field warp? { to: vec3, within: number, by: number } `by` is in seconds.
---@field look_at? vec3
---@field reaches { node: string, position: vec3 }[]
---@field hidden string[] The hidden nodes whose parents are shown.
---@field shown string[] The shown nodes whose parents are hidden.

---What shapes the actor's pose, besides its clips.
---@side view
---@param actor aggro.Actor
---@return aggro.DebugPose
function aggro.debug.pose(actor) end

---Draws a filled triangle in the world for one frame. Its colour may be translucent.
---@side view
---@param a vec3
---@param b vec3
---@param c vec3
---@param color? aggro.Color
function aggro.debug.draw_triangle(a, b, c, color) end

---@meta
-- What scripts/view/ has, and the simulation does not.

---@class aggro.CameraOptions
---@field follow? aggro.Actor|false It sits at this actor's eye.
---@field position? vec3 Or here.
---@field offset? vec3 To the right, up and forward.
---@field yaw? number
---@field pitch? number Degrees up.
---@field roll? number
---@field distance? number It pulls back this far, or until the level is in the way.
---@field fov? number The vertical field of view: 65.

---Where the world is seen from.
aggro.camera = {}

---Options that are not given keep their values.
---@side view
---@param options aggro.CameraOptions
function aggro.camera.set(options) end

---Pixels from the top left, or nil for a place behind the camera. In the view, an actor's
---`position`, `eye` and `socket` are interpolated between ticks, to match where it is drawn.
---@side view
---@param place aggro.Place
---@return number? x
---@return number? y
function aggro.camera.project(place) end

---@class aggro.TextStyle
---@field size? number In pixels: 20.
---@field color? aggro.Color
---@field align? "left"|"center"|"right"
---@field wrap? number The width at which lines break.
---@field font? "regular"|"bold"|"mono"|string Or a file, such as "fonts/mine.ttf".
---@field shadow? aggro.Color
---@field outline? aggro.Color

---@class aggro.RectOptions
---@field radius? number Of its corners. Half its width makes a circle.
---@field border? number Only this much inside its edge is drawn.
---@field bottom? aggro.Color The bottom colour of a vertical gradient.
---@field blur? number The width over which its edges fade.

---Draws over the scene for one frame, in pixels from the top left.
aggro.ui = {}

---The screen's size in pixels. On a high-DPI display that is more than the window's size in points.
---@side view
---@return integer width
---@return integer height
function aggro.ui.size() end

---A rectangle, white by default.
---@side view
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? aggro.Color
---@param options? aggro.RectOptions
function aggro.ui.rect(x, y, width, height, color, options) end

---A straight line, one pixel wide by default.
---@side view
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color? aggro.Color
---@param width? number
function aggro.ui.line(x1, y1, x2, y2, color, width) end

---A filled shape of 3 to 256 points, which may be concave.
---@side view
---@param points number[] x and y of each in turn
---@param color? aggro.Color
function aggro.ui.polygon(points, color) end

---An image from `assets/`. With one side given it keeps its aspect ratio, and with neither its
---size. It is multiplied by `color`, and rotated clockwise about its centre by `angle`.
---@side view
---@param name string such as "textures/logo.png"
---@param x number
---@param y number
---@param width? number
---@param height? number
---@param options? { color?: aggro.Color, angle?: number }
---@return number width
---@return number height
function aggro.ui.image(name, x, y, width, height, options) end

---Draws UTF-8 text, and returns its size.
---@side view
---@param text string
---@param x number
---@param y number
---@param style? aggro.TextStyle
---@return number width
---@return number height
function aggro.ui.text(text, x, y, style) end

---The size that `text` would return, without drawing.
---@side view
---@param text string
---@param style? aggro.TextStyle
---@return number width
---@return number height
function aggro.ui.measure(text, style) end

---Debug drawing in the world. Each shape lasts for one frame.
aggro.draw = {}

---A line in the world.
---@side view
---@param from aggro.Place
---@param to aggro.Place
---@param color? aggro.Color
function aggro.draw.line(from, to, color) end

---A horizontal ring.
---@side view
---@param center aggro.Place
---@param radius number
---@param color? aggro.Color
function aggro.draw.circle(center, radius, color) end

---Three rings at right angles.
---@side view
---@param center aggro.Place
---@param radius number
---@param color? aggro.Color
function aggro.draw.sphere(center, radius, color) end

---The edges of a box.
---@side view
---@param min vec3
---@param max vec3
---@param color? aggro.Color
function aggro.draw.box(min, max, color) end

---@class aggro.HeldOptions
---@field yaw? number Degrees to the left, about the model's origin.
---@field pitch? number Degrees up.
---@field roll? number Degrees clockwise.
---@field scale? number
---@field tint? aggro.Color
---@field glow? number From 0 to 1, at which it shines in its tint alone.
---@field clip? string
---@field time? number Seconds into the clip.
---@field loop? boolean Whether a time past the clip's end wraps around.
---@field attach? table<string, string> Models, by the socket that each is on.

---A model that moves with the camera and is drawn over the world, such as a weapon.
---@side view
---@param model string
---@param offset vec3 to the right, up and forward
---@param options? aggro.HeldOptions
function aggro.draw.held(model, offset, options) end

---@class aggro.GraphicsStats
---@field draw_calls integer
---@field triangles integer Those sent, shadows included.
---@field instances integer Copies of models in view.
---@field lights integer Point lights that move; the level's own are not counted.
---@field particles integer
---@field meshes integer Models that the graphics card holds.
---@field prepare_ms number The CPU time spent on culling, posing and batching.
---@field driver string The graphics driver's name.

---Graphics quality and statistics.
aggro.graphics = {}

---Returns the preset, after setting it if one is named. A window starts at "low" on a software
---driver, and at "high" otherwise.
---@side view
---@param name? "low"|"medium"|"high"
---@return "low"|"medium"|"high"
function aggro.graphics.quality(name) end

---Statistics for the last frame.
---@side view
---@return aggro.GraphicsStats
function aggro.graphics.stats() end

---The licence of the built-in DejaVu fonts, for a game's credits.
---@side view
---@return string
function aggro.graphics.font_licence() end

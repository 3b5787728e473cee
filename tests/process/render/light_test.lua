-- `light_at` against pictures. The studio's shader paints everything one grey, so that a pixel
-- tells the light on it.
local studio = require "studio"
local support = require "support"

local ALBEDO = 0.4

-- For each picture, prints "picture x y light_at" for the floor in view, away from shadows' edges.
local function view()
  local world = aggro.world
  local function is_even(place, light)
    for yaw = 0, 315, 45 do
      local other = world.light_at(place + vec3(0, 0, 0.7):rotated(yaw))
      if math.abs(other - light) > 0.02 + 0.4 * light then return false end
    end
    return true
  end
  local function sample(number)
    local setup = world.find("camera")
    local eye, pitch = setup:position(), setup.props.pitch
    graphics.quality(setup.props.quality)
    camera({ position = eye, yaw = setup.props.yaw, pitch = pitch, fov = 90 })
    for i = 0, 1599 do
      local aim = eye + vec3(i % 40 * 0.6 - 11.7, setup.props.drop, math.floor(i / 40) * 0.6 - 11.7)
      local hit = aggro.physics.raycast(eye, eye + (aim - eye) * 2, { ignore = setup })
      local x, y = aggro.camera.project(hit and hit.position or eye)
      if x and x >= 0 and x < 320 and y >= 0 and y < 180 and hit.normal.y > 0.99 then
        local light = world.light_at(hit.position)
        if not hit.actor and is_even(hit.position, light) then print(number, x, y, light) end
      end
    end
  end
  for number = 1, 12 do
    shots[number] = function()
      sample(number)
    end
  end
end

local function linear(byte)
  local part = byte / 255
  return part <= 0.04045 and part / 12.92 or ((part + 0.055) / 1.055) ^ 2.4
end

local function correlation(samples)
  local n, x, y, xx, yy, xy = #samples, 0, 0, 0, 0, 0
  for _, s in ipairs(samples) do
    x, y = x + s.drawn, y + s.measured
    xx, yy, xy = xx + s.drawn ^ 2, yy + s.measured ^ 2, xy + s.drawn * s.measured
  end
  return (n * xy - x * y) / math.sqrt((n * xx - x ^ 2) * (n * yy - y ^ 2))
end

local function count(samples, test)
  local found = 0
  for _, sample in ipairs(samples) do
    found = found + (test(sample) and 1 or 0)
  end
  return found
end

-- A floor does not face every light, and has shade in its corners, so it may be the darker.
local function disagrees(sample)
  return sample.drawn > 1.1 * sample.measured + 0.015
    or sample.drawn < 0.3 * sample.measured - 0.015
end

describe("light_at agrees with the picture", function()
  local folder
  before_each(function()
    folder = support.folder()
    local shader, changes = support
      .read("assets/shaders/surface.frag")
      :gsub("tone%(base.rgb %* light%(%)%)", ALBEDO .. " * light()")
    assert.equal(1, changes)
    folder:write("studio/assets/shaders/surface.frag", (shader:gsub("RULED == 1", "false")))
  end)
  after_each(function()
    folder:remove()
  end)

  -- Gives a list of samples for each picture.
  local function take(script)
    local _, output = studio.run(folder, view, script)
    local pictures, samples = {}, {}
    for number, x, y, light in output:gmatch("(%d+)\t(%S+)\t(%S+)\t(%S+)\n") do
      number = tonumber(number)
      pictures[number] = pictures[number] or studio.picture(folder, number)
      local r, g, b = pictures[number]:at(tonumber(x), tonumber(y))
      local drawn = (0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)) / ALBEDO
      samples[number] = samples[number] or {}
      table.insert(samples[number], { drawn = math.min(drawn, 1), measured = tonumber(light) })
    end
    return samples
  end

  local function is_dark(sample)
    return sample.measured < 0.03
  end

  it("in sun, in shade and indoors", function()
    local samples = take(function()
      stage({
        boxes = {
          { min = vec3(-12, -1, -12), max = vec3(12, 0, 12) },
          { min = vec3(-12, 4, 2), max = vec3(0, 4.3, 12) },
          { min = vec3(4, 0, 4), max = vec3(10, 5, 5) },
        },
        lights = { { position = vec3(-8, 3.5, 9), color = "#ffc080" } },
        sun = vec3(0.1, 1, 0.5),
        sunlight = "#e0d8c0",
        ambient = "#606878",
      })
      local look = { name = "camera", quality = "high", pitch = -20, drop = -2, solid = false }
      world.spawn("thing", vec3(0, 2, -4), look):set("tint", "#0000")
      shot()
    end)[1]
    assert.is_true(count(samples, function(sample)
      return sample.measured > 0.8
    end) > 30)
    assert.is_true(count(samples, function(sample)
      return sample.measured < 0.2
    end) > 30)
    assert.equal(0, count(samples, disagrees))
    assert.is_true(correlation(samples) > 0.97)
  end)

  it("behind walls and doors, as lights move and go out, on every preset", function()
    local pictures = take(function()
      local boxes = {
        { min = vec3(-12, -1, -12), max = vec3(12, 0, 12) },
        { min = vec3(-0.1, 0, -12), max = vec3(0.1, 3, -2) },
        { min = vec3(-0.1, 0, 2), max = vec3(0.1, 3, 12) },
      }
      for i = 0, 35 do -- small enough to be lit at their corners
        local min = vec3(i % 6 * 2 - 7, 0, math.floor(i / 6) * 2 - 12)
        boxes[#boxes + 1] = { min = min, max = min + vec3(2, 0.02, 2) }
      end
      for _, quality in ipairs({ "low", "medium", "high" }) do
        stage({ boxes = boxes, lights = { { position = vec3(-2, 2.5, 1), range = 11 } } })
        local look = { name = "camera", quality = quality, pitch = -89, drop = -12, solid = false }
        world.spawn("thing", vec3(0, 12, 0), look):set("tint", "#0000")
        local door = world.spawn("thing", vec3(0, 0, 0), { box = vec3(0.2, 3, 4) })
        local light = { color = "#ffc080", offset = vec3(0, 2.5, 0) }
        local torch = world.spawn("thing", vec3(-2, 0, -7), { light = light, radius = 0.05 })
        shot()
        door:teleport(vec3(0, 0, 4))
        torch:teleport(vec3(5, 0, -8))
        shot()
        door:teleport(vec3(0, 0, 0))
        torch:set("light", false)
        shot()
      end
    end)
    assert.equal(9, #pictures)
    for number, samples in ipairs(pictures) do
      assert.equal(0, count(samples, disagrees), "in picture " .. number)
      assert.is_true(correlation(samples) > 0.95)
      assert.is_true(count(samples, is_dark) > 200)
    end
    assert.is_true(count(pictures[2], is_dark) < count(pictures[1], is_dark) - 100)
  end)

  for _, name in ipairs({ "lqdm13", "start" }) do
    it("in LibreQuake's " .. name, function()
      local path = support.data("levels/" .. name .. ".map")
      if not path then return pending("needs levels/" .. name .. ".map in AGGRO_TEST_DATA") end
      -- Its players' starts become points, from which to look.
      local map = support.read(path):gsub('"info_player_%a+"', '"info_null"\n"name" "eye"')
      folder:write("studio/assets/map.map", map)
      local all = {}
      local pictures = take(function()
        stage({ meshes = { { file = "studio:map.map" } } })
        local look = { name = "camera", quality = "high", pitch = -25, drop = -2, solid = false }
        local camera = world.spawn("thing", vec3(0, 0, 0), look)
        camera:set("tint", "#0000")
        local eyes = world.points("eye")
        for i = 1, 8 do
          camera:teleport(eyes[i % #eyes + 1] + vec3(0, 1, 0))
          camera:set("yaw", i * 135)
          shot()
        end
      end)
      for _, samples in pairs(pictures) do
        table.move(samples, 1, #samples, #all + 1, all)
      end
      assert.is_true(#all > 200)
      assert.is_true(count(all, disagrees) < 0.05 * #all)
      assert.is_true(correlation(all) > 0.85)
    end)
  end
end)

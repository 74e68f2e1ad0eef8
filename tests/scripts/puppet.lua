-- Writes a glTF humanoid made of boxes, with animations whose poses are easy to work out.
local ffi = require("ffi")
local support = require("support")

-- Name, parent, position in the model, and the centre and half extents of its box.
local BONES = {
  { "Hips", nil, { 0, 1, 0 }, { 0, 1, 0 }, { 0.15, 0.1, 0.1 } },
  { "Spine", "Hips", { 0, 1.1, 0 }, { 0, 1.18, 0 }, { 0.14, 0.08, 0.09 } },
  { "Chest", "Spine", { 0, 1.26, 0 }, { 0, 1.37, 0 }, { 0.16, 0.11, 0.1 } },
  { "Neck", "Chest", { 0, 1.48, 0 }, { 0, 1.52, 0 }, { 0.04, 0.04, 0.04 } },
  { "Head", "Neck", { 0, 1.56, 0 }, { 0, 1.66, 0 }, { 0.08, 0.1, 0.09 } },
}
for _, side in ipairs({ { "Left", 1 }, { "Right", -1 } }) do
  local name, x = side[1], side[2]
  for _, bone in ipairs({
    { "UpperArm", "Chest", { 0.18 * x, 1.43, 0 }, { 0.32 * x, 1.43, 0 }, { 0.14, 0.04, 0.04 } },
    { "LowerArm", name .. "UpperArm", { 0.46 * x, 1.43, 0 }, { 0.58 * x, 1.43, 0 }, { 0.12, 0.035, 0.035 } },
    { "Hand", name .. "LowerArm", { 0.7 * x, 1.43, 0 }, { 0.77 * x, 1.43, 0 }, { 0.07, 0.02, 0.04 } },
    { "UpperLeg", "Hips", { 0.09 * x, 0.92, 0 }, { 0.09 * x, 0.71, 0 }, { 0.07, 0.21, 0.07 } },
    { "LowerLeg", name .. "UpperLeg", { 0.09 * x, 0.5, 0 }, { 0.09 * x, 0.29, 0 }, { 0.05, 0.21, 0.05 } },
    { "Foot", name .. "LowerLeg", { 0.09 * x, 0.08, 0 }, { 0.09 * x, 0.04, 0.05 }, { 0.05, 0.04, 0.11 } },
  }) do
    BONES[#BONES + 1] = { name .. bone[1], unpack(bone, 2) }
  end
end

-- Corner c has bit 1, 2 and 4 set for +X, +Y and +Z.
local FACES = { { 1, 3, 7, 5 }, { 0, 4, 6, 2 }, { 2, 6, 7, 3 }, { 0, 1, 5, 4 }, { 4, 5, 7, 6 }, { 0, 2, 3, 1 } }

local function append(list, ...)
  for _, value in ipairs({ ... }) do
    list[#list + 1] = value
  end
end

local function json(value)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value .. '"' or tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = (value[1] and "" or json(key) .. ":") .. json(item)
  end
  return (value[1] and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

-- `amend` may change the document before it is saved. It gets each bone's index by its name.
local function write(file, bones, amend)
  local document = { asset = { version = "2.0" }, accessors = {}, bufferViews = {}, nodes = {}, animations = {} }
  local bytes = ""

  local function accessor(kind, numbers, c_type)
    local packed = ffi.new((c_type or "float") .. "[?]", #numbers, numbers)
    append(document.bufferViews, { buffer = 0, byteOffset = #bytes, byteLength = ffi.sizeof(packed) })
    bytes = bytes .. ffi.string(packed, ffi.sizeof(packed))
    append(document.accessors, {
      bufferView = #document.bufferViews - 1,
      type = kind,
      componentType = c_type and 5123 or 5126,
      count = #numbers / ({ SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 })[kind],
    })
    return #document.accessors - 1
  end

  local numbers, skin = {}, { joints = {} }
  local positions, joints, weights, indices, inverses = {}, {}, {}, {}, {}
  for index, bone in ipairs(bones) do
    local name, parent, at, centre, half = unpack(bone, 1, 5)
    local from = parent and bones[numbers[parent] + 1][3] or { 0, 0, 0 }
    numbers[name] = index - 1
    document.nodes[index] = { name = name, translation = { at[1] - from[1], at[2] - from[2], at[3] - from[3] } }
    if parent then
      local above = document.nodes[numbers[parent] + 1]
      above.children = above.children or {}
      append(above.children, index - 1)
    end
    append(skin.joints, index - 1)
    append(inverses, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at[1], -at[2], -at[3], 1)
    for corner = 0, 7 do
      for axis = 1, 3 do
        append(positions, centre[axis] + half[axis] * (math.floor(corner / 2 ^ (axis - 1)) % 2 * 2 - 1))
      end
      append(joints, index - 1, 0, 0, 0)
      append(weights, 1, 0, 0, 0)
    end
    for _, face in ipairs(FACES) do
      for _, corner in ipairs({ 1, 2, 3, 1, 3, 4 }) do
        append(indices, 8 * (index - 1) + face[corner])
      end
    end
  end
  -- A bone's `beside` names another, whose box a triangle joins to its own.
  for index, bone in ipairs(bones) do
    if bone.beside then
      append(indices, 8 * (index - 1), 8 * (index - 1) + 2, 8 * numbers[bone.beside])
    end
  end

  local function animation(name, bone, path, times, values)
    local sampler = {
      input = accessor("SCALAR", times),
      output = accessor(path == "rotation" and "VEC4" or "VEC3", values),
    }
    local channel = { sampler = 0, target = { node = numbers[bone], path = path } }
    append(document.animations, { name = name, samplers = { sampler }, channels = { channel } })
  end

  -- The hips go 2 m along +Z, or 2 m along +X, in two seconds; the left arm rises by 90 degrees in one.
  animation("forward", "Hips", "translation", { 0, 2 }, { 0, 1, 0, 0, 1, 2 })
  animation("sideways", "Hips", "translation", { 0, 2 }, { 0, 1, 0, 2, 1, 0 })
  animation("raise", "LeftUpperArm", "rotation", { 0, 1 }, { 0, 0, 0, 1, 0, 0, math.sqrt(0.5), math.sqrt(0.5) })

  skin.inverseBindMatrices = accessor("MAT4", inverses)
  local attributes = {
    POSITION = accessor("VEC3", positions),
    JOINTS_0 = accessor("VEC4", joints, "uint16_t"),
    WEIGHTS_0 = accessor("VEC4", weights),
  }
  local material = {
    pbrMetallicRoughness = { metallicFactor = 0 },
    extensions = { KHR_materials_specular = { specularFactor = 0 } },
  }
  document.meshes = {
    { primitives = { { attributes = attributes, indices = accessor("SCALAR", indices, "uint16_t"), material = 0 } } },
  }
  document.materials, document.extensionsUsed = { material }, { "KHR_materials_specular" }
  document.skins = { skin }
  append(document.nodes, { name = "Body", mesh = 0, skin = 0 })
  document.scenes = { { nodes = { 0, #bones } } }
  document.buffers = { { uri = file .. ".bin", byteLength = #bytes } }
  if amend then
    amend(document, numbers)
  end

  support.write(file .. ".bin", bytes)
  return support.write(file .. ".gltf", json(document))
end

-- A tail that sticks out behind, and forks at its second bone; and two flaps on the chest.
local TAILED = { unpack(BONES) }
append(
  TAILED,
  { "Tail1", "Hips", { 0, 1, -0.15 }, { 0, 1, -0.25 }, { 0.02, 0.02, 0.1 } },
  { "Tail2", "Tail1", { 0, 1, -0.35 }, { 0, 1, -0.45 }, { 0.02, 0.02, 0.1 } },
  { "Tail3", "Tail2", { 0, 1, -0.55 }, { 0, 1, -0.65 }, { 0.02, 0.02, 0.1 } },
  { "Tail4", "Tail3", { 0, 1, -0.75 }, { 0, 1, -0.8 }, { 0.02, 0.02, 0.05 } },
  { "Spur", "Tail2", { 0.1, 1, -0.35 }, { 0.15, 1, -0.35 }, { 0.05, 0.01, 0.01 } },
  { "FlapA", "Chest", { -0.05, 1.3, 0.2 }, { -0.05, 1.3, 0.3 }, { 0.01, 0.01, 0.1 } },
  { "FlapB", "Chest", { 0.05, 1.3, 0.2 }, { 0.05, 1.3, 0.3 }, { 0.01, 0.01, 0.1 } }
)

return {
  path = write("puppet", BONES),
  copy = write("motion", BONES),
  tailed = write("tailed", TAILED),
  write = write,
  BONES = BONES,
  TAILED = TAILED,
}

---@meta _

---A position or a direction. It cannot be changed, and `==` compares its numbers.
---@class scrim.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(scrim.Vec3|number[]): scrim.Vec3
---@operator sub(scrim.Vec3|number[]): scrim.Vec3
---@operator mul(number): scrim.Vec3
---@operator div(number): scrim.Vec3
---@operator unm: scrim.Vec3
---@operator concat(string): string
local Vec3 = {}

---@return number
function Vec3:length() end

---@param other scrim.Vec3|number[]
---@return number
function Vec3:dot(other) end

---@param other scrim.Vec3|number[]
---@return scrim.Vec3
function Vec3:cross(other) end

---At length 1. The zero vector stays zero.
---@return scrim.Vec3
function Vec3:normalized() end

---@param other scrim.Vec3|number[]
---@param share number 0 gives this vector, and 1 the other.
---@return scrim.Vec3
function Vec3:lerp(other, share) end

---A rotation. `a * b` turns by `b` and then by `a`; `a * vector` turns the vector.
---@class scrim.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(scrim.Quat): scrim.Quat
---@operator mul(scrim.Vec3): scrim.Vec3
---@operator mul(number[]): scrim.Vec3
---@operator concat(string): string
local Quat = {}

---@return scrim.Quat
function Quat:inverse() end

---The shorter way round, at an even speed.
---@param other scrim.Quat|number[] A quat, or `{ pitch, yaw, roll }`.
---@param share number 0 gives this rotation, and 1 the other.
---@return scrim.Quat
function Quat:slerp(other, share) end

---How far it turns, or how far it is from another rotation.
---@param other? scrim.Quat|number[]
---@return number degrees From 0 to 180.
function Quat:angle(other) end

---A rendered picture. `==` compares its pixels.
---@class scrim.Image
local Image = {}

---@param x number From 0, at the left.
---@param y number From 0, at the top.
---@return number r, number g, number b, number a
function Image:pixel(x, y) end

---@return integer width, integer height
function Image:size() end

---@return number r, number g, number b, number a
function Image:mean() end

---The absolute difference over red, green and blue.
---@param other scrim.Image Of the same size.
---@return number mean, number largest
function Image:difference(other) end

---@param path string A .png file, relative to the Lua file that calls this.
function Image:save(path) end

---What scrim.expect gives. Each check raises an error if it fails, as it does on NaN, and otherwise
---gives the expectation again.
---@class scrim.Expectation
---@field equal fun(wanted: any): scrim.Expectation Plain tables are compared by their contents.
---@field near fun(wanted: number|number[]|scrim.Vec3|scrim.Quat, tolerance: number): scrim.Expectation By distance.
---@field at_most fun(limit: number|number[]|scrim.Vec3): scrim.Expectation A vector is compared number by number.
---@field at_least fun(limit: number|number[]|scrim.Vec3): scrim.Expectation A vector is compared number by number.

---@meta _

---A collider, or a prop with `collide = true`.
---@class scrim.Collidable: scrim.Object
local Collidable = {}

---Its point that is nearest to this one, which is the same point if that is inside it.
---@param point scrim.Vector
---@return scrim.Vec3
function Collidable:closest_point(point) end

---How far, and which way, it must move to only touch the other. Nil if they are apart.
---@param other scrim.Collidable
---@return number? depth, scrim.Vec3 direction
function Collidable:penetration(other) end

---@class scrim.Hit
---@field collider scrim.Collider Or a prop that collides.
---@field point scrim.Vec3 On the collider.
---@field normal scrim.Vec3 Out of the collider.
---@field distance number
---@field triangle integer? Of a mesh, from 1.

---A stage or a world.
---@class scrim.Space
local Space = {}

---The nearest hit. A ray does not hit a solid that it starts inside.
---@param fields scrim.RaycastOptions
---@return scrim.Hit?
function Space:raycast(fields) end

---Whether there is a hit, which is quicker to find.
---@param fields scrim.RaycastOptions
---@return boolean
function Space:raycast_any(fields) end

---The first hit on each collider, nearest first.
---@param fields scrim.RaycastOptions
---@return scrim.Hit[]
function Space:raycast_all(fields) end

---The nearest hit of a moving shape. One that starts in contact hits at distance 0.
---@param fields scrim.SweepOptions
---@return scrim.Hit?
function Space:sweep(fields) end

---Whether there is a hit, which is quicker to find.
---@param fields scrim.SweepOptions
---@return boolean
function Space:sweep_any(fields) end

---The first hit on each collider, nearest first.
---@param fields scrim.SweepOptions
---@return scrim.Hit[]
function Space:sweep_all(fields) end

---The colliders that a shape touches, in the order of their making.
---@param fields scrim.OverlapOptions
---@return scrim.Collider[]
function Space:overlap(fields) end

---@class scrim.World: scrim.Space
local World = {}

---@param name string
---@param fields scrim.ColliderFields
---@return scrim.Collider
function World:collider(name, fields) end

---@param name string
---@return scrim.Collider?
function World:find(name) end

---Calls the triggers' callbacks for all that has happened since the last update.
function World:update() end

---@meta _

-- Each class has its own `get` and `set`, so that the editor offers the fields of that kind alone.

---An object or a bone. Reading one that does not exist at the playhead is an error.
---@class scrim.Placed
---@field name string
local Placed = {}

---In the world.
---@return scrim.Vec3
function Placed:position() end

---In the world.
---@return scrim.Quat
function Placed:rotation() end

---Whether it has been made, and not yet removed, at the playhead.
---@return boolean
function Placed:exists() end

---@class scrim.Object: scrim.Placed
local Object = {}

---Removes its descendants too, and releases their clips.
function Object:remove() end

---@class scrim.Solid: scrim.Object
local Solid = {}

---A node of its model.
---@param name string A humanoid name such as "left_hand", or else the node's. After "node:", only the node's.
---@return scrim.Bone
function Solid:bone(name) end

---A node of its model that carries a mesh.
---@param name string The node's name, or else the mesh's.
---@return scrim.Mesh
function Solid:mesh(name) end

---The two corners around its posed vertices, in the world. Nil if it has none, as a plane has not.
---@return scrim.Vec3 low, scrim.Vec3 high
function Solid:bounds() end

---@class scrim.Measure
---@field stretch number Of a segment, as a share of its rest length.
---@field link_stretch number The same for a link.
---@field penetration number Metres that a point, with its radius, is inside a collider.
---@field edge_penetration number The same anywhere along a segment or a link, so never less.
---@field speed number In m/s.
---@field crossings integer Edges that pass through a triangle, between it and the parts that it meets.
---@field torn integer Segments that a `param_edit` has torn.

---A script sees the cloth of the tick before.
---@class scrim.Strands: scrim.Object
local Strands = {}

---In the world.
---@param strand integer From 1.
---@param index integer From 1, at the pin.
---@return scrim.Vec3
function Strands:point(strand, index) end

---Every point, in the world.
---@return scrim.Vec3[][]
function Strands:strands() end

---The worst of each.
---@return scrim.Measure
function Strands:measure() end

---Stores its state, relative to its parent, for a `cloth_pose` clip.
---@param path string
function Strands:save_pose(path) end

---@class scrim.Node: scrim.Object
---@field get fun(self: scrim.Node, field: scrim.NodeFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Node, fields: scrim.NodeChanges) Counts as a clip that starts on this tick.

---@class scrim.Light: scrim.Object
---@field get fun(self: scrim.Light, field: scrim.LightFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Light, fields: scrim.LightChanges) Counts as a clip that starts on this tick.

---@class scrim.Emitter: scrim.Object
---@field get fun(self: scrim.Emitter, field: scrim.EmitterFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Emitter, fields: scrim.EmitterChanges) Counts as a clip that starts on this tick.

---@class scrim.Collider: scrim.Collidable
---@field get fun(self: scrim.Collider, field: scrim.ColliderFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Collider, fields: scrim.ColliderChanges) Counts as a clip that starts on this tick.

---@class scrim.Bone: scrim.Placed
---@field get fun(self: scrim.Bone, field: scrim.BoneFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Bone, fields: scrim.BoneChanges) Counts as a clip that starts on this tick.

---@class scrim.Mesh: scrim.Placed
---@field get fun(self: scrim.Mesh, field: scrim.MeshFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Mesh, fields: scrim.MeshChanges) Counts as a clip that starts on this tick.

---@class scrim.Cloth: scrim.Strands
---@field get fun(self: scrim.Cloth, field: scrim.ClothFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Cloth, fields: scrim.ClothChanges) Counts as a clip that starts on this tick.

---@class scrim.Garment: scrim.Strands
---@field get fun(self: scrim.Garment, field: scrim.GarmentFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Garment, fields: scrim.GarmentChanges) Counts as a clip that starts on this tick.

---@class scrim.Chains: scrim.Strands
---@field get fun(self: scrim.Chains, field: scrim.ChainsFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Chains, fields: scrim.ChainsChanges) Counts as a clip that starts on this tick.

---Each field that is given must match.
---@class scrim.Affects
---@field target? string|scrim.Object|(string|scrim.Object)[] The cloth, or an object that it hangs from.
---@field type? string|string[]
---@field layer? integer|integer[]

---@class scrim.Prop: scrim.Solid, scrim.Collidable
---@field get fun(self: scrim.Prop, field: scrim.PropFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Prop, fields: scrim.PropChanges) Counts as a clip that starts on this tick.

---@class scrim.Actor: scrim.Solid
---@field get fun(self: scrim.Actor, field: scrim.ActorFieldName): any A property's value at the playhead.
---@field set fun(self: scrim.Actor, fields: scrim.ActorChanges) Counts as a clip that starts on this tick.
local Actor = {}

---Dresses it in cloth that is cut to fit. Clips name the garment "actor/name".
---@param name string
---@param fields scrim.GarmentFields
---@return scrim.Garment
function Actor:wear(name, fields) end

---Makes chains of its own bones move as cloth. Clips name them "actor/name".
---@param name string
---@param fields scrim.ChainsFields
---@return scrim.Chains
function Actor:cloth(name, fields) end

---@param name string
---@return scrim.Garment|scrim.Chains
function Actor:part(name) end

---Its garments and chains at the playhead.
---@return (scrim.Garment|scrim.Chains)[]
function Actor:parts() end

---An object whose kind the editor cannot know. It has only the methods of its own kind.
---@class scrim.AnyObject: scrim.Actor, scrim.Strands, scrim.Collidable
---@field get fun(self: scrim.AnyObject, field: string): any A property's value at the playhead.
---@field set fun(self: scrim.AnyObject, fields: table) Counts as a clip that starts on this tick.

---It is wherever the shots put it at the playhead, and looks along its -Z.
---@class scrim.Camera: scrim.Placed
local Camera = {}

---@param field "position"|"rotation"|"look_at"|"parent"|"lens"|"roll"|"damping"|"aperture"|"focus"|"shutter"
---@return any
function Camera:get(field) end

---Where a point is in the picture.
---@param point scrim.Point
---@param aspect? number The picture's width over its height; 16 / 9 by default.
---@return number x From 0 at the left to 1 at the right.
---@return number y From 0 at the top to 1 at the bottom.
---@return number depth Metres in front of the camera.
function Camera:project(point, aspect) end

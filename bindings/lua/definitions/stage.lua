---@meta _

---A cutscene's objects and its playhead. Only its script changes it, and only a test moves the playhead.
---@class scrim.Stage: scrim.Space
local Stage = {}

-- Setting the scene

---A place that carries other objects.
---@param name string
---@param fields? scrim.NodeFields
---@return scrim.Node
function Stage:node(name, fields) end

---A character. Lighting presets apply to it.
---@param name string
---@param fields scrim.ActorFields
---@return scrim.Actor
function Stage:actor(name, fields) end

---A piece of the set: a model or a shape.
---@param name string
---@param fields scrim.PropFields
---@return scrim.Prop
function Stage:prop(name, fields) end

---@class scrim.ScatterFields: scrim.PropFields, scrim.ScatterOptions

---Many static copies of a model or a shape, as one prop.
---@param name string
---@param fields scrim.ScatterFields
---@return scrim.Prop
function Stage:scatter(name, fields) end

---A sun, a point light or a spot light. With the first, the default studio goes.
---@param name string
---@param fields? scrim.LightFields
---@return scrim.Light
function Stage:light(name, fields) end

---A source of particles: sparks, rain, dust or drops.
---@param name string
---@param fields? scrim.EmitterFields
---@return scrim.Emitter
function Stage:emitter(name, fields) end

---An unseen shape that queries find, and that keeps cloth out; or a trigger.
---@param name string
---@param fields scrim.ColliderFields
---@return scrim.Collider
function Stage:collider(name, fields) end

---Strands that hang from their first points. It takes its first pose at the end of this tick.
---@param name string
---@param fields scrim.ClothFields
---@return scrim.Cloth
function Stage:cloth(name, fields) end

---Counts as a `set` clip that starts on this tick.
---@param fields scrim.StageChanges
function Stage:set(fields) end

-- Directing

---Starts a timeline on this tick.
---@param timeline scrim.Timeline|string Or the path of a file that returns one.
---@param options? scrim.PlayOptions
---@return scrim.Playback
function Stage:play(timeline, options) end

---@param seconds? number To the nearest tick; one tick by default.
function Stage:wait(seconds) end

---Asks on this tick and on each after it, and gives the first answer that is neither nil nor false.
---@generic T
---@param condition fun(): T?
---@return T
function Stage:wait_until(condition) end

---Runs a function as a second coroutine, at once, until it first waits.
---@param run function
---@param ... any Its arguments.
function Stage:spawn(run, ...) end

---Calls the listener, as a coroutine of its own, each time that an event of this name fires.
---@param name string
---@param listener fun(data: any)
function Stage:on(name, listener) end

---Waits for the viewer while time runs on. Headless, the answer is the next of `choices`, or else 1 at once.
---@param options string[]
---@return integer index
function Stage:choose(options) end

---@class scrim.PushLightingOptions
---@field blend? scrim.Fade Seconds to fade in.
---@field target? string The actor to light; every actor by default.

---Lays a preset on the lighting stack. What it omits stays as it was.
---@param preset scrim.Preset|string A table, a built-in name or a file.
---@param options? scrim.PushLightingOptions
function Stage:push_lighting(preset, options) end

---Takes the top preset off the stack. It never removes a lighting clip.
---@param options? scrim.ReleaseOptions
function Stage:pop_lighting(options) end

-- Reading, at the playhead

---@return number seconds
function Stage:time() end

---@param field scrim.StageFieldName
---@return any
function Stage:get(field) end

---The object of this name, or nil if it does not exist at the playhead.
---@param name string
---@return scrim.AnyObject?
function Stage:find(name) end

---@return scrim.Camera
function Stage:camera() end

---@class scrim.Event
---@field time number
---@field name string
---@field data any

---The events up to the playhead, in order.
---@return scrim.Event[]
function Stage:events() end

---A clip's own fields, with their keys sampled, and these.
---@class scrim.ActiveClip
---@field kind scrim.ClipKind
---@field start number Seconds on the stage.
---@field strength number How far it has faded in, from 0 to 1.
---@field source string The "file:line" that made it.
---@field [string] any

---The clips that apply now. Each lies over those before it.
---@param kind? scrim.ClipKind
---@return scrim.ActiveClip[]
function Stage:active(kind) end

---@class scrim.Question
---@field options string[]
---@field time number When it was asked.
---@field index integer Its place among the cutscene's questions, and so among the `choices`.

---The question of `stage:choose` that is open at the playhead.
---@return scrim.Question?
function Stage:question() end

---Digests every transform and the cloth's state. It may change between releases.
---@return string
function Stage:hash() end

-- From outside

---Moves the playhead, to the nearest tick. Past the end, the last state holds and cloth keeps moving.
---@param time number|string Seconds, or a marker's name.
function Stage:seek(time) end

---@param ticks? integer 1 by default, and may be negative. There are 60 in a second.
function Stage:step(ticks) end

---When the script and its timelines have ended, found by running ahead. Raises if that is over an hour.
---@return number? seconds Nil while a viewer has yet to choose.
function Stage:duration() end

---Seeks to the end, or only as far as a question that waits for the viewer.
function Stage:skip() end

---Answers the question that is open at the playhead, on a stage that was opened with `viewer`.
---@param option integer
function Stage:answer(option) end

---Every answer that is known. As the `choices` of `scrim.open`, they play the same again.
---@return scrim.Choice[]
function Stage:choices() end

---Runs the script's files again up to the playhead. If that fails, the last good cutscene stays.
---@return true? reloaded
---@return string? message The file, the line and the cause; and below them, that line.
function Stage:reload() end

---Bakes the light of its static props, as `scrim bake` does, and draws with that from now on.
---@param options? { quality?: "draft"|"good"|"final", save?: boolean } `save` also writes its file.
function Stage:bake(options) end

---Whether it has a bake, and whether that was made from the set as it now starts.
---@return "none"|"fresh"|"stale"
function Stage:bake_status() end

---@alias scrim.View
---| "final"|"linear"|"cloth"|"depth"|"normal"|"motion"|"lights"|"albedo"|"scatter"|"skin_masks"
---| "shadow_mask"|"shadow_maps"|"shadow_choice"|"penumbra"|"occlusion"|"particles"|"defocus"|"bloom"|"levels"
---| "summed_light"|"lightmaps"|"probes"

---@class scrim.Features
---@field culling? boolean
---@field visible_set? boolean
---@field shadow_culling? boolean
---@field shadow_cache? boolean
---@field penumbra? boolean
---@field light_prepass? boolean
---@field shadow_atlas_cache? boolean

---@class scrim.RenderOptions
---@field width? integer 1280 by default. Given one side, the other keeps the shape 16:9.
---@field height? integer
---@field view? scrim.View
---@field quality? "draft"|"good"|"final" Trades time for a finer picture. `good` by default.
---@field samples? integer How many times the scene is drawn, whatever the quality: 1, 2, 4, 8 or 16.
---@field fps? number Blurs motion as in a film of this rate. Without it the picture is a still.
---@field subtitles? boolean Draws them, and an open question, over the final view. On by default.
---@field features? scrim.Features Overrides the stage's properties of the same names.

---@param options? scrim.RenderOptions
---@return scrim.Image
function Stage:render(options) end

---@class scrim.Stats
---@field cloth_ticks integer All that were solved since `open`, counted once a tick, without warm-up.
---@field checkpoint_bytes integer
---@field draw_calls integer Of all passes, for one sub-sample of the last render.
---@field instances integer The mesh parts that the camera drew.
---@field shadow_instances integer Summed over the shadow maps.

---@return scrim.Stats
function Stage:stats() end

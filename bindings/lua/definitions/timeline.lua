---@meta _

---What a function of `scrim.clip` gives. It cannot be changed, and may be in many timelines.
---@class scrim.Clip

---A list of clips, checked and ready to play.
---@class scrim.Timeline

---A value that changes over time, from the start of its clip.
---@class scrim.Keys

---`{ time, value }` or `{ time, value, ease }`.
---@class scrim.Keyframe
---@field [1] number Seconds.
---@field [2] any A value of the field that the keys are for.
---@field [3]? scrim.Ease Shapes the way into this key; "linear" by default.

---Clips, with the timeline's own fields beside them.
---@class scrim.ClipList: scrim.TimelineOptions
---@field [integer] scrim.Clip

---One playing of a timeline. Only the script can use it.
---@class scrim.Playback
local Playback = {}

---Waits until the timeline has ended, or has been stopped.
function Playback:wait() end

---Holds its clips where they are.
function Playback:pause() end

function Playback:resume() end

---Goes on or back to a moment of its timeline, and fires no event on the way.
---@param moment number|string Seconds, or a marker's name.
function Playback:jump(moment) end

---Releases its clips, and starts no more.
---@param options? scrim.ReleaseOptions
function Playback:stop(options) end

---@return boolean
function Playback:is_playing() end

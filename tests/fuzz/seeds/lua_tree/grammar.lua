---@param a number
local function f(a, ...) return -a ^ 2 .. "x\z  \u{e9}\x41" or not #{...} end
local t <const> = { 1, k = 0x1p-2, ["a"] = [==[ ]] ]==]; f }
function t.u.v:w() repeat local d = self until d end
for i = 1, 2 do if i then break elseif t then goto on else t.k, t[1] = f "a", f { } end ::on:: end
for k, v in pairs(t) do while (k):len() >> 1 // v do end end

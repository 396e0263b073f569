-- Shows the score, and asks for a name if it is among the best.
local look = require("lib.look")
local scores = require("lib.scores")

local result = {}

local LONGEST_NAME = 12
local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "

local function split_last(name)
    local start = name == "" and 1 or utf8.offset(name, -1)
    return name:sub(1, start - 1), name:sub(start)
end

-- For a gamepad: up and down turn the last letter, right adds one, and left takes it away.
local function spell(name)
    local rest, last = split_last(name)
    if input.pressed("up") or input.pressed("down") then
        local index = (LETTERS:find(last, 1, true) or 1) + (input.pressed("up") and 1 or -1)
        index = last == "" and 1 or (index - 1) % #LETTERS + 1
        return rest .. LETTERS:sub(index, index)
    elseif input.pressed("left") or input.last_key() == "Backspace" then
        return rest
    end
    return input.pressed("right") and name .. "A" or name
end

local function finish(self)
    if self.place then
        local name = self.entry:match("^ *(.-) *$")
        scores.add({ name = name == "" and "???" or name, score = game.vars.score, wave = game.vars.wave })
    end
    game.vars.place = self.place or 0
    game.transition("wipe_left", 0.4)
    game.go("Scores")
end

function result:init()
    self.place = scores.place(game.vars.score)
    self.entry = ""
    self.age = 0
end

function result:update(dt)
    self.age = self.age + dt
    local typed = self.place and input.text() or ""
    if self.age < 0.5 then
        return -- the fight's keys may still be held
    end
    -- W, A, S, D and Space work actions too, so those count only when nothing was typed.
    if typed == "" and input.pressed("action") then
        finish(self)
    elseif self.place then
        local name = typed == "" and spell(self.entry) or self.entry .. typed
        self.entry = name:sub(1, (utf8.offset(name, LONGEST_NAME + 1) or 0) - 1)
    end
end

function result:draw()
    look.window(game.vars.won and "Victory!" or "The light goes out", 66, 280, 136)
    local points = game.text("{count} point", { count = game.vars.score, plural = "{count} points" })
    look.centered(points, 100, "#fff")
    if self.place then
        look.centered(game.text("You take place {place}. What is your name?", self), 118, look.FAINT)
        gfx.rect(150, 138, 180, 28, look.INK)
        look.centered(self.entry, 140, "#9fe6e6", 16)
        if game.frame() % 40 < 24 then
            gfx.rect((gfx.width + gfx.text_size(self.entry, { size = 16 })) / 2 + 2, 144, 2, 16, "#fff")
        end
    end
    look.centered(game.text("Press {key}", { key = look.key("action") }), 178, look.GOLD)
end

return result

-- For each wave of Data/waves.csv, the Keeper may speak, a banner shows, and the enemies come.
local dialogue = require("lib.dialogue")

local fight = {}

local WAVES = game.data("waves")
local LAST_WAVE = WAVES[#WAVES].wave
local WARNING_SECONDS = 0.8

local function enter(self, phase)
    self.phase, self.clock = phase, 0
end

local function speak(self, occasion)
    local lines = {}
    for _, row in ipairs(game.data("dialogue")) do
        if row.when == occasion then
            lines[#lines + 1] = row.text
        end
    end
    self.speech = dialogue.new(lines)
end

local function next_wave(self)
    game.vars.wave = game.vars.wave + 1
    for _, hero in ipairs(self.heroes) do
        hero:revive()
    end
    speak(self, "wave " .. game.vars.wave)
    enter(self, "speech")
end

-- Two players meet half as many again, in the same time.
local function list_arrivals()
    local arrivals = {}
    for _, row in ipairs(WAVES) do
        local count = row.wave == game.vars.wave and row.count * (game.vars.players + 1) // 2 or 0
        for index = 0, count - 1 do
            local time = WARNING_SECONDS + row.start + index * row.every * row.count / count
            arrivals[#arrivals + 1] = { row = row, time = time }
        end
    end
    return arrivals
end

local function let_in(self)
    for index = #self.arrivals, 1, -1 do
        local arrival = self.arrivals[index]
        local rift = scene.find(arrival.row.rift)
        if self.clock >= arrival.time then
            scene.spawn(arrival.row.enemy, rift.x, rift.y)
            table.remove(self.arrivals, index)
        elseif self.clock >= arrival.time - WARNING_SECONDS then
            rift:emit("surge")
        end
    end
end

local function finish(self, won)
    game.vars.won = won
    print(won and "won" or "lost", "score " .. game.vars.score)
    self:stop({ fade = 1 })
    self:play(won and "victory" or "defeat")
    enter(self, "ending")
end

local function all_have_fallen(heroes)
    for _, hero in ipairs(heroes) do
        if hero.state ~= "fallen" then
            return false
        end
    end
    return true
end

local phases = {}

function phases.speech(self)
    local status = dialogue.update(self.speech)
    if status == "talking" and game.frame() % 4 == 0 then
        self:play("talk", { pitch = 0.9 + 0.3 * math.random() })
    elseif status == "done" and game.vars.won then
        game.push("Result")
    elseif status == "done" then
        print("wave " .. game.vars.wave)
        self:play("wave")
        self:play(game.vars.wave == LAST_WAVE and "boss" or "theme")
        self.arrivals = list_arrivals()
        enter(self, "wave")
    end
end

function phases.wave(self)
    let_in(self)
    if all_have_fallen(self.heroes) then
        finish(self, false)
    elseif #self.arrivals == 0 and #scene.all("Enemy") == 0 then
        for _, spit in ipairs(scene.all("Spit")) do
            spit:remove()
        end
        if game.vars.wave == LAST_WAVE then
            finish(self, true)
        else
            enter(self, "rest")
        end
    end
end

function phases.rest(self)
    if self.clock > 1.5 then
        next_wave(self)
    end
end

function phases.ending(self)
    if game.vars.won then
        self.dawn = math.min(1, self.clock / 2)
        scene.ambient = ("#48446c%02x"):format(math.floor(255 * (1 - self.dawn))) -- ever less dark
    end
    if self.clock > 2 and game.vars.won then
        speak(self, "won")
        enter(self, "speech")
    elseif self.clock > 2 then
        game.push("Result")
    end
end

function fight:init()
    local vars = game.vars
    vars.score, vars.wave, vars.embers, vars.kills, vars.won = 0, 0, 0, 0, false
    self.heroes, self.dawn = {}, 0
    for player = 1, vars.players do
        local x = scene.width / 2 + (player * 2 - vars.players - 1) * 16
        self.heroes[player] = scene.spawn("Hero", x, 144, 1)
        self.heroes[player].player = player
    end
    next_wave(self)
end

function fight:update(dt)
    self.clock = self.clock + dt
    phases[self.phase](self)
    if input.pressed("pause") then
        game.push("Pause")
    end
end

return fight

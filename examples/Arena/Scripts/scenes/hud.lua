-- Draws the fight's state, which is in the `self` that the scene's scripts share.
local combat = require("lib.combat")
local dialogue = require("lib.dialogue")
local look = require("lib.look")

local hud = {}

local function bar(x, y, width, part, color)
    gfx.rect(x, y, width, 4, look.INK)
    gfx.rect(x + 1, y + 1, (width - 2) * part, 2, color)
end

local function draw_hero(hero)
    local x = hero.player == 1 and 8 or gfx.width - 76
    gfx.sprite(hero, x + 6, 9, (hero.player - 1) * 4)
    for heart = 1, combat.MOST_HEARTS do
        gfx.sprite("Hearts", x + 6 + heart * 10, 3, heart <= hero.hearts and 0 or 1)
    end
    local gift = math.max(hero.timers.fan, hero.timers.rapid)
    if gift > 0 then
        bar(x + 16, 13, 50, gift / combat.GIFT_SECONDS, look.PLAYERS[hero.player])
    end
end

local function draw_score()
    local multiplier, middle = combat.multiplier(), gfx.width / 2
    gfx.text(game.text("Wave {number}", { number = game.vars.wave }), middle - 100, 2, { outline = look.INK })
    look.centered(("%06d"):format(game.vars.score), 2, "#fff")
    gfx.text("×" .. multiplier, middle + 56, 2, { color = look.GOLD, outline = look.INK })
    local gathered = multiplier == combat.MOST_MULTIPLIER and 1 or combat.level_gathered()
    bar(middle + 72, 6, 30, gathered, look.GOLD)
end

local function keys(player, ...)
    local labels = {}
    for index, action in ipairs({ ... }) do
        labels[index] = look.key(action, player)
    end
    return table.concat(labels, " ")
end

local function draw_help(player, y)
    local text = game.text("Move: {move}    Auto-fire: {fire}    Dash: {dash}", {
        move = keys(player, "up", "left", "down", "right"),
        fire = keys(player, "auto_fire"),
        dash = keys(player, "dash"),
    })
    look.centered(text, y, look.PLAYERS[player])
end

local function draw_speech(speech)
    gfx.panel("Panel", 70, 212, 340, 48, { border = 5 })
    gfx.sprite("Keeper", 78, 222)
    dialogue.draw(speech, 118, 218, 282, 36)
    if game.vars.wave == 1 then
        gfx.text(look.key("action"), 390, 243, { color = look.FAINT, align = "right" })
        gfx.rect(70, 166, 340, 18 + game.vars.players * 13, "#1a1226b0")
        look.centered(game.text("Fire with the mouse, the right stick or {keys}", {
            keys = keys(1, "aim_up", "aim_left", "aim_down", "aim_right"),
        }), 168, "#fff")
        for player = 1, game.vars.players do
            draw_help(player, 168 + player * 13)
        end
    end
end

function hud:draw()
    if self.dawn > 0 then
        gfx.rect(0, 0, gfx.width, gfx.height, { color = "#301800", blend = "add", opacity = self.dawn })
    end
    gfx.rect(0, 0, gfx.width, 16, "#1a1226c0")
    for _, hero in ipairs(self.heroes) do
        draw_hero(hero)
    end
    draw_score()
    for _, warden in ipairs(scene.all("Warden")) do
        bar(120, 260, 240, warden.health / warden.full_health, "#d2403a")
    end
    if self.phase == "speech" and self.speech.lines[self.speech.current] then
        draw_speech(self.speech)
    elseif self.phase == "wave" and self.clock < 1.4 then
        local rise = math.max(0, 0.2 - self.clock) * 120
        look.centered(game.text("Wave {number}", { number = game.vars.wave }), 76 + rise, look.GOLD, 24)
    end
end

return hud

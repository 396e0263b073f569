-- Draws the hero's belongings, and whatever lib/story.lua holds.
local kit = require("lib.hero_kit")
local look = require("lib.look")
local story = require("lib.story")

local overlay = {}

local FADE_SECONDS = 0.35

function overlay.start()
    print("entered " .. scene.name)
end

function overlay.update(self, dt)
    local change = (story.leaving and dt or -dt) / FADE_SECONDS
    story.darkness = math.max(0, math.min(story.darkness + change, 1))
    story.notice_seconds = (story.notice_seconds or 0) - dt

    local speech = story.speech
    if speech and speech.step < speech.steps and speech.step % 5 == 1 then
        self:play("talk")
    end
    if input.pressed("pause") then
        game.push("Pause")
    end
end

local function draw_status()
    local vars = game.vars
    for heart = 1, kit.FULL_HEARTS do
        local icon = heart <= vars.hearts and look.icons.heart or look.icons.lost_heart
        gfx.sprite("Icons", heart * 12 - 10, 2, icon)
    end
    gfx.sprite("Icons", 44, 2, look.icons.gem)
    gfx.text(vars.gems, 60, 3, look.plain)
    if vars.has_ember or vars.has_key then
        gfx.sprite("Icons", gfx.width - 20, 2, vars.has_ember and look.icons.ember or look.icons.key)
    end
end

local function draw_speech(speech)
    gfx.sprite("SpeechFrame", 8, 122)
    gfx.sprite("Portraits", 18, 132, speech.portrait)
    local letters = utf8.len(speech.text) * speech.step // speech.steps
    gfx.text(speech.text:sub(1, utf8.offset(speech.text, letters + 1) - 1), 58, 131, look.speech)
    if speech.step == speech.steps then
        gfx.sprite("Icons", 292, 155 + game.frame() // 20 % 2, look.icons.more)
    end
end

function overlay.draw(self)
    if self.shows_status then
        draw_status()
    end
    if story.speech then
        draw_speech(story.speech)
    elseif (story.notice_seconds or 0) > 0 then
        gfx.text(game.text(story.notice_text), gfx.width / 2, 26, look.centered)
    end
    if story.darkness > 0 then
        gfx.rect(0, 0, gfx.width, gfx.height, look.veil(story.darkness))
    end
end

return overlay

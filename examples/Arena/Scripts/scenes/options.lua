local look = require("lib.look")
local menu = require("lib.menu")
local settings = require("lib.settings")

local options = {}

local LANGUAGES = { en = "English", fr = "Français" }

local function volume(item)
    return settings.volume(item.group)
end

local function change_volume(item, step)
    settings.change_volume(item.group, step)
end

local ITEMS = {
    { label = "Music", group = "music", value = volume, change = change_volume },
    { label = "Effects", group = "effects", value = volume, change = change_volume },
    {
        label = "Full screen",
        value = function() return game.text(game.fullscreen() and "Yes" or "No") end,
        change = function() settings.toggle_fullscreen() end,
    },
    {
        label = "Language",
        value = function() return LANGUAGES[game.language()] or game.language() end,
        change = function(_, step) settings.next_language(step) end,
    },
    { label = "Keys", choose = function() game.push("Keys") end },
    { label = "Back", choose = function() game.pop() end },
}

function options:init()
    self.menu = menu.new(138, 124, 204)
end

function options:update()
    if input.pressed("pause") then
        game.pop()
    elseif menu.update(self.menu, ITEMS) then
        self:play("blip")
    end
end

function options:draw()
    look.window("Options", 90, 220, 132)
    menu.draw(self.menu, ITEMS)
end

function options.stop()
    print("options", game.language(), settings.volume("music"), settings.volume("effects"), game.fullscreen())
end

return options

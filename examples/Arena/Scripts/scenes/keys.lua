-- Lets each player choose keys. `input.bind` keeps them for later runs.
local look = require("lib.look")
local menu = require("lib.menu")

local keys = {}

local function is_pad(name)
    return name:sub(1, 4) == "pad:"
end

local ACTIONS = {
    { "up", "Up" }, { "left", "Left" }, { "down", "Down" }, { "right", "Right" },
    { "aim_up", "Aim up" }, { "aim_left", "Aim left" },
    { "aim_down", "Aim down" }, { "aim_right", "Aim right" },
    { "auto_fire", "Auto-fire" }, { "dash", "Dash" },
}

local function reset()
    for _, action in ipairs(ACTIONS) do
        input.bind(action[1], 1)
        input.bind(action[1], 2)
    end
end

local function list_items(self)
    local function first_key(item)
        return self.asking == item.action and "…" or look.key(item.action, self.player)
    end
    local function ask(item)
        self.asking = item.action
    end

    local items = { {
        label = "Player",
        value = function() return "◀ " .. self.player .. " ▶" end,
        change = function() self.player = 3 - self.player end,
    } }
    for _, action in ipairs(ACTIONS) do
        items[#items + 1] = { label = action[2], action = action[1], value = first_key, choose = ask }
    end
    items[#items + 1] = { label = "Reset all", choose = reset }
    items[#items + 1] = { label = "Back", choose = function() game.pop() end }
    return items
end

-- A key takes the place of the action's keys, and a gamepad's control that of its controls.
local function rebind(action, player, key)
    local names = { key }
    for _, name in ipairs(input.bound(action, player)) do
        if is_pad(name) ~= is_pad(key) then
            names[#names + 1] = name
        end
    end
    input.bind(action, names, player)
    print("bound", action, player, table.concat(input.bound(action, player), " "))
end

function keys:init()
    self.menu = menu.new(128, 46, 224)
    self.player = 1
end

function keys:update()
    local key = input.last_key()
    if self.asking and key then
        if not input.pressed("pause") then
            rebind(self.asking, self.player, key)
        end
        self.asking = nil
        self:play("blip")
    elseif input.pressed("pause") then
        game.pop()
    elseif not self.asking and menu.update(self.menu, list_items(self)) then
        self:play("blip")
    end
end

function keys:draw()
    look.window(self.asking and "Press a key" or "Keys", 12, 240, 238)
    menu.draw(self.menu, list_items(self))
end

return keys

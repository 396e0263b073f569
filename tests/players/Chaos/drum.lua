local drum = {}

local function print_spellings()
    print(0 / 0, -(0 / 0), "" .. 0 / 0, 1 / 0, -1 / 0, -0.0, 1e15, 1e100, 5e-324, 2 ^ 63, math.mininteger)
    for _, number in ipairs({ 0.1, -2.5, 1, 0, 1e22, 1e-7, 5e-324, 1 / 0 }) do
        print(("%.0f %10.3e %g %.17g"):format(number, number, number, number))
        print(("%a %.2A %+14a %q"):format(number, number, number, number + 0.0))
    end
    print(tonumber("0x.8p-1073"), tonumber("2.4703282292062328e-324"), tonumber("1e999"), 5.5 % -2, 1e300 % 7)
    local words = { "b", "B", "a", "ä", "Z", "_", "a\0b", "a\0a" }
    table.sort(words)
    print(("%q"):format(table.concat(words, " ")), ("äi"):upper(), math.max(0.0, -0.0), string.packsize("jn"))
    print(string.packsize("l"), string.packsize("T"), string.packsize("!bd"), #string.pack("s", "x"))
    local holes, sum = {}, 0
    for _ = 1, 2000 do
        holes[math.random(40)] = math.random(3) > 1 or nil
        holes["k" .. math.random(9)] = true
        sum = sum * 31 + #holes
    end
    print(sum, #{ 1, nil, 3 }, #table.pack(nil, 2, nil))
end

function drum.update()
    local x = game.vars.x
    x = math.sin(1000 * x) + math.cos(x * 1e9) ^ 2 + (x + 1.5) ^ 7.3 + math.exp(9 * x) + math.log(x + 0.1)
        + math.tan(x) + math.asin(x) + math.acos(x) + math.log(x + 2, 10) + math.log(x + 2, 2) + math.random()
    game.vars.x = x % 1
    if game.frame() == 0 then
        print_spellings()
    elseif game.frame() == 300 then
        game.save("middle")
    elseif input.pressed("jump") then
        game.video(input.down("left") and "full" or "usual")
    elseif input.pressed("action") then
        game.load("middle")
    elseif input.pressed("down") then
        game.transition("fade", 0.3)
        game.go("Fair")
    end
    if game.frame() % 100 == 0 then
        print(("%.17g"):format(game.vars.x))
    end
end

function drum.draw()
    gfx.text("AVÄ fi " .. game.vars.x, 4, 4, { font = "body", outline = "#000000" })
    gfx.text("السَّلَامُ (" .. game.vars.x .. ") שָׁלוֹם office q̣̇", 4, 24, { width = 120 })
end

return drum

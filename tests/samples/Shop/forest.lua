local forest = {}

function forest.start()
    print(table.concat(game.data("credits"), "|"))
end

return forest

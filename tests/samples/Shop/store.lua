local store = {}

function store.start()
    for _, row in ipairs(game.data("items")) do
        print(row.id, row.price, row.weight, row.code, row.rare, row.note, scene.spawn(row.type, 0, 0).type)
    end
    game.go(game.data("quests").rats.scene)
end

return store

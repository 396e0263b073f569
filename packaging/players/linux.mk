# The Linux player. What runs only when a game starts, loads, saves or is inspected is compiled for size.

$(addprefix $(BUILD)/,formats/% hml/% runtime/player/% runtime/save/% runtime/game/%): private COMPILE += -Os
$(BUILD)/formats/media/%: private COMPILE += -O2

$(PLAYER_PROGRAM): $(BUILD)/packaging/players/left_out.o

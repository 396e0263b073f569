/* A game for Linux: the player under the game's name, with the packs beside it. */
#include "base/path.h"
#include "trogc/export/target.h"

static bool add_game(Export *export) {
    const char *player = path_join(export->bundle.arena, export->player_folder, target_linux.program);
    return player && export_add_packs(export) &&
           bundle_add(&export->bundle, (BundleFile){export->project->name, player, .is_program = true});
}

const Target target_linux = {
    .name = "linux", .program = "trogplay", .add_game = add_game, .how_to_play = "run"};

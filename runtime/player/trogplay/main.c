/* trogplay: the player with its captures, its link and its explorer. An exported game is this program,
 * renamed. */
#include "runtime/player/captures/captures.h"
#include "runtime/player/explore/explore.h"
#include "runtime/player/link/link.h"
#include "runtime/player/profile/debug_view.h"
#include "runtime/player/profile/profile.h"
#include "runtime/player/trogplay/fault_screen.h"

static bool give_window_icon(void *context, const PlayerEvent *event) {
    Player *player = context;
    if (event->kind != PLAYER_READY || player->window == NULL ||
        hml_manifest(game_hml(player->game))->project->icon.path == NULL) {
        return true;
    }
    Image icon = {0};
    Pack *pack = pack_open(player->pack_path, &player->diagnostics);
    bool loaded = pack != NULL && pack_load_icon(pack, &icon, &player->diagnostics);
    if (icon.pixels != NULL) {
        window_set_icon(player->window, &icon);
    }
    image_free(&icon);
    pack_close(pack);
    return loaded;
}

static bool attach_tools(Player *player) {
    return captures_attach(player) && link_attach(player) && explore_attach(player) &&
           profile_attach(player) && debug_view_attach(player) &&
           player_attach(player, (Attachment){give_window_icon, player});
}

int main(int word_count, char **words) {
    return player_main_on_desktop(word_count, words, attach_tools, fault_screen_show);
}

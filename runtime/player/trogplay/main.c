/* trogplay: the player with its captures and its link. An exported game is this program, renamed. */
#include "runtime/player/captures/captures.h"
#include "runtime/player/link/link.h"
#include "runtime/player/native.h"

static bool attach_tools(Player *player) {
    return captures_attach(player) && link_attach(player);
}

int main(int word_count, char **words) {
    return player_main(word_count, words, attach_tools);
}

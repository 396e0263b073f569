/* A player with no link and no captures, as a port may build it. */
#include "runtime/player/native.h"

int main(int word_count, char **words) {
    return player_main(word_count, words, NULL);
}

/* trogplay's command line. */
#include "runtime/player/options.h"

const char player_description[] =
    "Plays a game. PACK is a TBF file, a folder of packs or a built project's folder. Without one, it plays "
    "the "
    "packs in the Bin folder beside the program. Alt+Enter and F11 switch to and from full screen.";

const Option player_options[] = {
    {.name = "scene", .values = "SCENE", .help = "Start at the scene with this name or id."},
    {.name = "headless", .help = "Play without a window or sound device, as fast as possible."},
    {.name = "frames",
     .values = "N",
     .help = "Stop after this many steps; a second is 60.",
     .maximum = INT64_MAX},
    {.name = "seed",
     .values = "N",
     .maximum = INT64_MAX,
     .help = "Seed the random numbers. The default is 0 with --headless or --input, and otherwise differs "
             "each time."},
    {.name = "fullscreen", .help = "Start in full screen."},
    {.name = "input", .values = "FILE", .help = "Replay lines such as \"30 +right\" and \"90 -right\"."},
    {.name = "linger",
     .values = "N",
     .minimum = 1,
     .maximum = INT32_MAX,
     .help = "Stop N steps after the last line of input, if neither --frames nor that file says when to."},
    {.name = "record", .values = "FILE", .help = "Write the input of this run, for --input."},
    {.name = "screenshot", .values = "FILE", .help = "Write the last frame as a PNG."},
    {.name = "audio-out", .values = "FILE", .help = "Write what was heard as a WAV."},
    {.name = "overview",
     .values = "FILE",
     .help = "Write the whole scene at 1:1 as a PNG, before its first update. Play goes on only with "
             "--frames, --input or --listen."},
    {.name = "no-objects", .help = "Leave the objects out of the overview."},
    {.name = "trace",
     .values = "FILE",
     .help = "Write each message to a state, except update, as a line of JSON."},
    {.name = "dump-state", .values = "FILE", .help = "Write the last run-time state as JSON."},
    {.name = "hash",
     .values = "FILE",
     .help = "Write a line for each step, with hashes of its state, picture and sound."},
    {.name = "stats", .help = "Print timings and memory use at the end."},
    {.name = "save-dir",
     .values = "DIR",
     .help = "Keep saved games and error logs here, not in the user's data folder."},
    {.name = "load", .values = "SLOT", .help = "Start from this saved game."},
    {.name = "memory-budget",
     .values = "MIB",
     .minimum = 1,
     .maximum = 1 << 20,
     .help = "Keep at most this much of what can be read from the pack again."},
    {.name = "listen",
     .values = "PORT",
     .maximum = 65535,
     .help =
         "Take commands from tools on this loopback port; 0 picks a free one. Play then keeps real time."},
    {.name = "paused", .help = "With --listen: take no step until told to."},
    {.name = "view",
     .help = "With --listen: show the scene as it was designed, paused and with no script run."},
    {.name = "force", .help = "Overwrite a recording that exists."},
    {.name = "version", .help = "Print the version."},
    {.name = "help", .letter = 'h', .help = "Print this help."},
    {0},
};

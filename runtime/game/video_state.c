/* A video as a GameState. It pops itself when it ends or is skipped. */
#include "runtime/game/states.h"

#include "base/memory.h"
#include "runtime/draw/movie.h"

typedef struct {
    PlayState play;
    const char *file; /* borrowed until after `init` */
    bool skippable;
    Movie *movie;
} VideoState;

static bool update(VideoState *video) {
    Game *game = video->play.game;
    bool ended =
        video->skippable && (game_action_pressed(game, "jump") || game_action_pressed(game, "action") ||
                             game_action_pressed(game, "pause"));
    if (!ended && !movie_step(video->movie, &ended)) {
        return false;
    }
    if (ended) {
        hml_request_pop(game->session.hml);
    }
    return true;
}

static bool handle(GameState *state, StateMessage message) {
    VideoState *video = (VideoState *)state;
    Game *game = video->play.game;
    switch (message) {
    case MESSAGE_INIT:
        video->movie =
            movie_open(game->session.hml, video->file, game->session.mixer, &game->session.diagnostics);
        return video->movie != NULL;
    case MESSAGE_START:
        mixer_pause_music(game->session.mixer, true);
        return true;
    case MESSAGE_UPDATE:
        return update(video);
    case MESSAGE_CLEANUP:
        mixer_end_feed(game->session.mixer);
        mixer_pause_music(game->session.mixer, false);
        movie_close(video->movie);
        memory_free(video);
        return true;
    default:
        return true;
    }
}

static bool draw(PlayState *state, DrawList *list) {
    movie_draw(((VideoState *)state)->movie, list);
    return true;
}

GameState *video_state_create(void *context, const StateRequest *request) {
    PlayState start = {.state.handle = handle, .game = context, .backdrop = OPAQUE_BLACK, .draw = draw};
    VideoState *video = play_state_allocate(start, sizeof *video);
    if (!video) {
        return NULL;
    }
    video->file = request->file;
    video->skippable = request->skippable;
    return &video->play.state;
}

/* A video being played, one simulation step at a time. */
#ifndef RUNTIME_DRAW_MOVIE_H
#define RUNTIME_DRAW_MOVIE_H

#include "hml/hml.h"
#include "runtime/audio/mixer.h"
#include "runtime/draw/draw_list.h"

typedef struct Movie Movie;

Movie *movie_open(Hml *hml, const char *file, Mixer *mixer, const Diagnostics *diagnostics);
void movie_close(Movie *movie); /* accepts NULL */
/* Moves on by one step and feeds that step's sound to the mixer. False after reporting a fault. */
bool movie_step(Movie *movie, bool *ended);
/* Fits the picture to the list's size, keeping its shape. */
void movie_draw(Movie *movie, DrawList *list);

#endif

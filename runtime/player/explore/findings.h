/* The faults that exploring has met, each with the shortest input that is known to lead to it. */
#ifndef RUNTIME_PLAYER_EXPLORE_FINDINGS_H
#define RUNTIME_PLAYER_EXPLORE_FINDINGS_H

#include "runtime/player/explore/trial.h"

typedef struct {
    DiagnosticList fault; /* holds one record */
    Recording recording;
    const char *path;  /* of the playthrough that has this fault already, or NULL */
    bool in_full_play; /* some input that began where a player does has led to it */
} Finding;

/* Set `arena`. */
typedef struct {
    Arena *arena;
    LIST_OF(Finding *) list;
    StringMap by_place;
} Findings;

/* Notes the fault of a finished trial, if it had one. `path` is as in a Finding. */
void findings_note(Findings *findings, const Trial *trial, const char *path);
/* Shrinks each new fault's input, writes it to found-N.input in the folder, and reports the fault. */
void findings_report(Findings *findings, TrialSetup *setup, const char *folder,
                     const Diagnostics *diagnostics);
void findings_free(Findings *findings);

#endif

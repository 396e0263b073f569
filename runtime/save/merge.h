/* The three-way merge of a node's entries: what play changed stays, and the rest is as the new build makes
 * it. All three sets name the nodes of one snapshot. */
#ifndef RUNTIME_SAVE_MERGE_H
#define RUNTIME_SAVE_MERGE_H

#include "runtime/save/snapshot.h"

Entries merge_entries(SaveWork *work, const Entries *first, const Entries *now, const Entries *new_first);

/* merge_list.c. Appends the merged list, with its keys. */
void merge_list(SaveWork *work, const Entries *first, const Entries *now, const Entries *new_first,
                Entries *merged);

#endif

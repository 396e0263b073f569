/* Writing a snapshot's nodes into a stage's tables. Each node that is named must have its `anchor`. */
#ifndef RUNTIME_SAVE_WRITE_BACK_H
#define RUNTIME_SAVE_WRITE_BACK_H

#include "runtime/save/snapshot.h"

/* Pushes an object's traits, as script/traits.h has them, without any that hold nodes unless `with_nodes`. */
void write_back_push_traits(SaveWork *work, const Entries *entries, bool with_nodes);
/* Makes the table's fields, and its baseline, as the node has them. */
void write_back_fields(SaveWork *work, const Node *node);
/* Call once the class has its own fields. */
void write_back_class(SaveWork *work, const Node *node);
/* Sets only the fields that hold no node, in the table at the top of the stack. */
void write_back_scalars(SaveWork *work, const Entries *entries);

#endif

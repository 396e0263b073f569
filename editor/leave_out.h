/* Building a picture in spite of faults, by leaving out the entries that the compiler complains of. */
#ifndef EDITOR_LEAVE_OUT_H
#define EDITOR_LEAVE_OUT_H

#include "base/diagnostic_list.h"
#include "editor/build_plan.h"

/* Gives the plan copies of the objects and scenes without what the errors point at: a component, a `use`, a
 * placement, an image or a row. False if there is nothing to leave out, so that another build would not help.
 */
bool leave_out_faults(BuildPlan *plan, Arena *arena, const ProjectFolder *folder,
                      const DiagnosticList *problems);

#endif

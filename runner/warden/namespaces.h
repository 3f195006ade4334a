#pragma once

#include "runner/warden/wire.h"

/* Like fork, but the child is the first process of new namespaces, in the plan's root and with its
 * identity. There `*enforced` is set. The child keeps its capabilities, which also puts it out of the
 * reach of programs that have none. With `successor`, it is a sibling and not a child, and its id is stored
 * there.
 */
pid_t namespaces_fork(ControlSet *enforced, const Plan *plan, pid_t *successor, Arena *arena);

/* The warden: a process that assay starts for each run. It reads a plan, shuts itself in, runs the steps as
 * their parent, holds them to their limits and reports on them. It is also built as a small program of its
 * own, which assay carries inside itself, for containers and for callers that have threads.
 *
 *   native      assay ────────────┤ namespaces: warden (process 1) ── program
 *   or          assay ── warden ──┤ namespaces: warden (process 1) ── program
 *   container   assay ── engine ──┤ container:  warden (process 1) ── program
 *   none        assay ── warden ──────────────  warden ────────────── program
 */
#pragma once

#include "runner/warden/wire.h"

/* Standard input and output are the wire. A failure is told on standard error. */
_Noreturn void warden_serve(void);
/* The same for a native plan that is at hand, as a `founder` of base/process.h. */
_Noreturn void warden_found(const Plan *plan, pid_t *successor, Arena *arena);

/* The warden has one answer to any failure: it says why and exits, and the sandbox ends with it. */
#pragma once

#include "base/arena.h"

/* Sends the complaints of this process to `descriptor` instead of standard error. */
void complain_to(int descriptor);
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1);
/* Returns `result` of a system call, unless it is negative: "cannot ACTION OBJECT: errno". */
int must(long result, const char *action, const char *object);

#include "runner/warden/must.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int complaints = STDERR_FILENO;

void complain_to(int descriptor) {
    complaints = descriptor;
}

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vdprintf(complaints, format, arguments);
    va_end(arguments);
    _exit(1);
}

int must(long result, const char *action, const char *object) {
    if (result < 0)
        give_up("cannot %s %s: %s", action, object, strerror(errno));
    return (int)result;
}

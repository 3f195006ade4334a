#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *err, const char *format, ...) {
    Error filled; /* so that the old message can be an argument */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    *err = filled;
}

/* What the text of a change shows to be wrong with its tests. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

typedef struct {
    const char *path, *message;
    const char *test; /* NULL outside any */
    uint32_t line;    /* after the change */
    bool weakens;     /* else it is a fault of a new test, which takes nothing away */
} TestFault;

typedef Array(TestFault) TestFaultList;

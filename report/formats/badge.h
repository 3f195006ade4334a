#pragma once

#include <stdio.h>

#include "model/summary.h"

/* An SVG image with the grade and the score. */
void badge_write(FILE *stream, const Summary *summary);

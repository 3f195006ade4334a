/* The names that a program may use without declaring them, space-separated. */
#pragma once

extern const char python_globals[], javascript_globals[];

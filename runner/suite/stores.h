/* Where the host keeps the packages that a project needs. */
#pragma once

#include "runner/suite/environment.h"

/* Mounts them, and returns the "NAME=value" that lead tools there, in `arena`. */
StringList stores_add(Job *job, const TestSetting *setting, Arena *arena);

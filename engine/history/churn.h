/* How often each file was edited lately, followed through renames. */
#pragma once

#include "engine/workspace.h"
#include "model/advice.h"

/* Fills `commits`, `since` and `churn`, which has room for the review's files. The run is in Git. Fails if
 * an object is missing or damaged. */
bool churn_measure(Advice *advice, const Review *review, Workspace *workspace, Error *err);

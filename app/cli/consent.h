/* A label on a pull request, which its author cannot set from a fork, accepts its changes to tests. */
#pragma once

#include "base/array.h"

#define CONSENT_LABEL "test-changes-accepted"

typedef enum { LABELS_UNKNOWN, LABEL_ABSENT, LABEL_SET } LabelState;

/* From the variables and the event file of GitHub Actions or GitLab CI. */
LabelState consent_label_state(Arena *arena);

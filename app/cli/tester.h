/* What `verify`, `diagnose` and `fix` share: the test command, and the sandbox that it runs in. */
#pragma once

#include "app/cli/request.h"
#include "runner/verify/verify.h"

#define TESTER_FLAGS                                                                                         \
    (LIMIT_FLAGS | FLAG(ENV) | FLAG(MOUNT) | FLAG(NETWORK) | FLAG(BACKEND) | FLAG(IMAGE) | FLAG(STRICT) |    \
     FLAG(USER))
#define GATE_FLAGS (RULE_FLAGS | FLAG(JOBS) | FLAG(NO_CACHE) | FLAG(CACHE_DIR))

/* For the command after "--". Fails in a build without the sandbox. */
bool tester_open(Tester *out, const Arguments *arguments, Error *err);
/* The same, with the options that say how to verify and the display of each run. */
bool verify_request_read(VerifyRequest *out, const Arguments *arguments, Error *err);
/* Opens the run that judges a patch, by the rules of `revision`, or of the disk if that is NULL. Call
 * workspace_close on `out->workspace` whether this succeeds or not. */
bool gate_workspace_open(CliWorkspace *out, const Arguments *arguments, const char *revision, Error *err);

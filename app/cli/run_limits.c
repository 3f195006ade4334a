#include "app/cli/run_limits.h"

bool read_limit_flags(Limits *limits, const Arguments *arguments, Error *err) {
    _Static_assert(FLAG_DISK_LIMIT - FLAG_TIME_LIMIT + 1 == LIMIT_COUNT,
                   "one flag for each limit, in its order");
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        const char *text = argument_value(arguments, (Flag)(FLAG_TIME_LIMIT + limit));
        if (text && !limit_parse(limits, limit, text, arguments->arena, err))
            return false;
    }
    return true;
}

void announce_wait(const Box *box) {
    fprintf(stderr, "assay: waiting for another run in the box %s\n", box->id);
}

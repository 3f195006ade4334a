/* The seccomp programs, which make_filters.c writes when assay is built. */
#pragma once

#include <linux/filter.h>

/* Without a cgroup, the ways to hold memory that no process shows are closed too. */
extern const struct sock_fprog filter_with_cgroup, filter_without_cgroup;

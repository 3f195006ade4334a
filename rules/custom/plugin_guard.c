/* A plugin shares the process, so after its crash nothing can be trusted to go on. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "rules/custom/matcher.h"

enum { EXIT_TROUBLE = 2, HANDLER_STACK_SIZE = 64 * 1024 };

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
static struct sigaction earlier_actions[NSIG];

static _Thread_local const char *running;
static _Thread_local stack_t own_stack, earlier_stack;

static void blame_running(const char *event) {
    const char *const parts[] = {"assay: the plugin ", running, event,
                                 ". Nothing was judged. Fix the plugin, or leave out its --plugin.\n"};
    for (size_t i = 0; i < COUNT(parts) && write(STDERR_FILENO, parts[i], strlen(parts[i])) >= 0;)
        i++;
    _exit(EXIT_TROUBLE);
}

static void on_crash(int number) {
    if (running)
        blame_running(" crashed");
    sigaction(number, &earlier_actions[number], NULL);
    raise(number);
}

static void on_exit_call(void) {
    if (running)
        blame_running(" ended the program");
}

static void install(void) {
    for (size_t i = 0; i < COUNT(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
                  &earlier_actions[crashes[i]]);
    atexit(on_exit_call);
}

void plugin_guard_enter(const char *name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    /* The handler needs a stack of its own if the plugin has used up the thread's. */
    own_stack = (stack_t){.ss_sp = memory_alloc(HANDLER_STACK_SIZE), .ss_size = HANDLER_STACK_SIZE};
    sigaltstack(&own_stack, &earlier_stack);
    running = name;
}

void plugin_guard_leave(void) {
    running = NULL;
    sigaltstack(&earlier_stack, NULL);
    free(own_stack.ss_sp);
}

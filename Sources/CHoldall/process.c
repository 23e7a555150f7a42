#include "CHoldall.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/ioctl.h>

static atomic_int caught;

static void remember(int number) { atomic_store(&caught, number); }

void holdall_catch_signals(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        struct sigaction action = {0}, inherited;
        // A signal that the caller ignores, as nohup does, stays ignored.
        if (sigaction(numbers[index], NULL, &inherited) == 0 && inherited.sa_handler == SIG_IGN) continue;
        action.sa_handler = remember;
        sigaction(numbers[index], &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int holdall_caught_signal(void) { return atomic_load_explicit(&caught, memory_order_relaxed); }

int holdall_terminal_columns(int file) {
    struct winsize size;
    return ioctl(file, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

#include "platform.h"

#ifdef __linux__
#include "../commands.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const int64_t MIB = 1 << 20;
static const int64_t BLAS_BUFFER = (int64_t)136 << 20;    /* 128 MiB, and the heap's slack */
static const int64_t THREAD_OVERHEAD = (int64_t)72 << 20; /* a stack and an arena of malloc's */

static cpu_set_t allowed_cores;

/* INT64_MAX if there is none. */
static int64_t address_limit(void) {
    static const int kinds[] = {RLIMIT_AS, RLIMIT_DATA};
    rlim_t least = INT64_MAX;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        struct rlimit limit;
        if (getrlimit(kinds[i], &limit) == 0 && limit.rlim_cur < least)
            least = limit.rlim_cur;
    }
    return (int64_t)least;
}

/* OpenBLAS starts a thread for each core as it is loaded. The library gives them no work, yet each
 * maps a buffer and spins for a while. Only this runs earlier, at a time when the environment
 * cannot be changed yet. */
static void hide_cores(void) {
    if (sched_getaffinity(0, sizeof allowed_cores, &allowed_cores) != 0)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
}

__attribute__((section(".preinit_array"), used)) static void (*const EARLY)(void) = hide_cores;

static int64_t mapped_bytes(void) {
    char pages[32] = "";
    FILE *sizes = fopen("/proc/self/statm", "re");
    if (!sizes)
        return 0;
    const bool known = fgets(pages, sizeof pages, sizes);
    fclose(sizes);
    return known ? strtoll(pages, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

void cli_fit_address_space(const cli_call *call, int32_t *threads, int64_t *bytes) {
    const int64_t cores = CPU_COUNT(&allowed_cores);
    if (cores == 0)
        return;
    sched_setaffinity(0, sizeof allowed_cores, &allowed_cores);
    const bool calls_blas = call->command != &cli_info && call->command != &cli_convert;
    if (!calls_blas || address_limit() == INT64_MAX)
        return;
    const int64_t room = address_limit() - mapped_bytes() - BLAS_BUFFER;
    if (room < MIB)
        cli_fail("the limit on address space (ulimit -v or -d) leaves no room for OpenBLAS: raise "
                 "it by at least %lld MiB",
                 (long long)(2 - room / MIB));
    const int64_t fitting = 1 + room / 2 / (BLAS_BUFFER + THREAD_OVERHEAD);
    if (fitting < (*threads ? *threads : cores))
        *threads = (int32_t)fitting;
    /* The takes that earlier steps returned need room too. */
    const int64_t further = (*threads ? *threads : cores) - 1;
    const int64_t share = (room - further * (BLAS_BUFFER + THREAD_OVERHEAD)) / 2;
    if (*bytes == 0 && share < sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE))
        *bytes = share;
}
#else
void cli_fit_address_space(const cli_call *call, int32_t *threads, int64_t *bytes) {
    (void)call, (void)threads, (void)bytes; /* macOS enforces no such limit */
}
#endif

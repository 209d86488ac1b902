#include "core/quota.h"

#include "core/core.h"
#include "platform/platform.h"

#include <stdlib.h>

static void read_small_file(const char *path, char *text, size_t size) {
    int64_t stated_size = 0;
    const int input = ic_input_open(path, &stated_size);
    text[input < 0 ? 0 : ic_max(ic_input_read(input, text, (int32_t)size - 1), 0)] = '\0';
    if (input >= 0)
        ic_input_close(input);
}

/* The number in a file's first or last word; INT64_MAX if that is "max" or -1, or is missing. */
static int64_t setting(const char *folder, const char *name, bool last) {
    char path[IC_PATH_SIZE];
    char text[64];
    ic_format(path, sizeof path, "%s/%s", folder, name);
    read_small_file(path, text, sizeof text);
    const char *word = last && strchr(text, ' ') ? strchr(text, ' ') : text;
    const int64_t value = strtoll(word, NULL, 10);
    return value > 0 ? value : INT64_MAX;
}

typedef struct {
    const char *controller; /* "" in version 2, which has one hierarchy */
    const char *memory[2], *time, *period;
} hierarchy;

/* Past memory.high a process is not killed, but all but stopped. */
static const hierarchy HIERARCHIES[] = {{"", {"memory.max", "memory.high"}, "cpu.max", "cpu.max"},
                                        {"memory", {"memory.limit_in_bytes"}, NULL, NULL},
                                        {"cpu", {NULL}, "cpu.cfs_quota_us", "cpu.cfs_period_us"}};

/* Going up also finds the limits of a container that has its own group mounted as the top. */
static void tighten(ic_quota *quota, const hierarchy *files, const char *mount, const char *group) {
    char folder[IC_PATH_SIZE];
    const int top = ic_format(folder, sizeof folder, "%s/%s", mount, files->controller);
    ic_format(folder + top, sizeof folder - (size_t)top, "%s", group[1] ? group : "");
    for (char *end = strchr(folder, '\0'); end; end = strrchr(folder + top, '/')) {
        *end = '\0';
        for (int i = 0; i < 2 && files->memory[i]; i++)
            quota->bytes = ic_min(quota->bytes, setting(folder, files->memory[i], false));
        const int64_t time = files->time ? setting(folder, files->time, false) : INT64_MAX;
        if (time < INT64_MAX)
            quota->cores =
                ic_min(quota->cores, 1 + (time - 1) / setting(folder, files->period, true));
    }
}

ic_quota ic_container_quota(const char *membership, const char *mount) {
    ic_quota quota = {INT64_MAX, INT64_MAX};
    char text[2 * IC_PATH_SIZE];
    read_small_file(membership, text, sizeof text);
    for (char *rest = text; rest;) {
        char *line = ic_cut_at(&rest, '\n'); /* NUMBER:CONTROLLER,CONTROLLER:GROUP */
        ic_cut_at(&line, ':');
        char *controllers = ic_cut_at(&line, ':');
        while (controllers && line && *line == '/') {
            const char *controller = ic_cut_at(&controllers, ',');
            for (int64_t h = 0; h < IC_COUNT(HIERARCHIES); h++)
                if (strcmp(controller, HIERARCHIES[h].controller) == 0)
                    tighten(&quota, &HIERARCHIES[h], mount, line);
        }
    }
    return quota;
}

#include "io/text/find_files.h"

#include "core/sort.h"
#include "io/text/lines.h"
#include "platform/platform.h"

#include <errno.h>

enum {
    NAMED_STRAYS = 3,
    OPEN_FOLDER_BYTES = 32 << 10 /* glibc's buffer */
};

static const char DIGITS[] = "0123456789";

typedef struct {
    infocap_context *context;
    ic_arena *arena;
    ic_paths strays;
} search;

static infocap_status append(const search *job, ic_paths *paths, const char *path) {
    if (!path)
        return INFOCAP_ERROR_MEMORY;
    IC_TRY(IC_RESERVE(job->context, job->arena, paths->items, paths->capacity, paths->count + 1));
    paths->items[paths->count++] = path;
    return INFOCAP_OK;
}

/* Of two runs of digits that differ, the shorter comes first. */
static int by_name(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    const size_t a_digits = strspn(a + same, DIGITS);
    const size_t b_digits = strspn(b + same, DIGITS);
    const bool in_number = (a_digits && b_digits) || (same > 0 && strchr(DIGITS, a[same - 1]));
    if (in_number && a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
    return strcmp(a + same, b + same);
}

static infocap_status sort(const search *job, const ic_paths *paths) {
    return paths->count ? ic_sort_items(job->context, paths->items, paths->count,
                                        sizeof *paths->items, by_name)
                        : INFOCAP_OK;
}

static bool has_ending_of(const char *pattern, const char *name) {
    const char *ending = strrchr(pattern, '.');
    if (!ending || strpbrk(ending, "{}*?"))
        return true;
    return strrchr(name, '.') && ic_span_is(ic_span_of(strrchr(name, '.')), ending);
}

static void close_folder(ic_folder *const *folder) {
    if (*folder)
        ic_folder_close(*folder);
}

/* Adds what matches one part of the pattern in a folder, whose path is "" or ends in a slash. */
static infocap_status look_in(search *job, const char *folder, const ic_path_pattern *part,
                              bool wants_files, ic_paths *found) {
    IC_SCRATCH(job->context, scratch);
    IC_TRY(ic_count_as_held(job->context, scratch, OPEN_FOLDER_BYTES));
    __attribute__((cleanup(close_folder))) ic_folder *entries =
        ic_folder_open(*folder ? folder : ".");
    if (!entries && errno == ENOENT)
        return INFOCAP_OK;
    if (!entries)
        return IC_FAIL(job->context, errno == ENOMEM ? INFOCAP_ERROR_MEMORY : INFOCAP_ERROR_FILE,
                       "cannot read the folder %s: %s", *folder ? folder : ".",
                       ic_system_error().text);
    for (const char *name = NULL; (name = ic_folder_next(entries));) {
        if (name[0] == '.')
            continue;
        bool fits = false;
        IC_TRY(ic_path_pattern_fits(job->context, part, name, &fits));
        const char *path = IC_OR_RETURN(
            ic_text(job->context, job->arena, "%s%s%s", folder, name, wants_files ? "" : "/"));
        const bool is_folder = ic_is_folder(path);
        if (is_folder != wants_files && (fits || is_folder || has_ending_of(part->text, name)))
            IC_TRY(append(job, fits ? found : &job->strays, path));
    }
    return INFOCAP_OK;
}

/* Replaces the folders by what the next part of the pattern finds in them. */
static infocap_status descend(search *job, const char *text, bool is_last, ic_paths *paths) {
    ic_path_pattern part;
    IC_TRY(ic_path_pattern_new(job->context, job->arena, text, &part));
    ic_paths next = {0};
    for (int64_t i = 0; i < paths->count; i++)
        IC_TRY(strpbrk(text, "{*?") ? look_in(job, paths->items[i], &part, is_last, &next)
                                    : append(job, &next,
                                             ic_text(job->context, job->arena, "%s%s%s",
                                                     paths->items[i], text, is_last ? "" : "/")));
    *paths = next;
    return INFOCAP_OK;
}

infocap_status ic_find_files(infocap_context *context, ic_arena *arena, const char *pattern,
                             ic_notices *notices, ic_paths *found) {
    search job = {.context = context, .arena = arena};
    ic_path_pattern whole;
    IC_TRY(ic_path_pattern_new(context, arena, pattern, &whole));
    *found = (ic_paths){0};
    IC_TRY(append(&job, found, ""));
    for (const char *rest = whole.text; rest;) {
        const int length = (int)strcspn(rest, "/");
        const char *part = ic_text(context, arena, "%.*s", length, rest);
        rest = rest[length] ? rest + length + 1 : NULL;
        IC_TRY(part ? descend(&job, part, !rest, found) : INFOCAP_ERROR_MEMORY);
    }
    IC_TRY(sort(&job, found));
    IC_TRY(sort(&job, &job.strays));
    char list[IC_MESSAGE_SIZE / 2] = "";
    for (int64_t i = 0; i < ic_min(job.strays.count, NAMED_STRAYS); i++)
        ic_format(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "",
                  job.strays.items[i]);
    const char *more = job.strays.count > NAMED_STRAYS ? " and more" : "";
    if (found->count == 0)
        return IC_FAIL(context, INFOCAP_ERROR_FILE, "no file matches the pattern \"%s\"%s%s%s",
                       pattern, *list ? "; there are " : "", list, more);
    if (job.strays.count == 0)
        return INFOCAP_OK;
    return ic_notice(context, arena, notices,
                     "left out what does not match the pattern, %" PRId64 " in all: %s%s",
                     job.strays.count, list, more);
}

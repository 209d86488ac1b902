#include "commands.h"
#include "platform/platform.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ADDRESS(name) &cli_##name,
static const cli_command *const commands[] = {CLI_COMMANDS(ADDRESS) NULL};

static void print_help(FILE *stream) {
    fputs("Usage: infocap COMMAND [options]\n\nMeasures how much information a movement carries."
          "\n\nCommands:\n",
          stream);
    for (const cli_command *const *command = commands; *command; command++)
        fprintf(stream, "  %-12s %.*s\n", (*command)->name, (int)strcspn((*command)->summary, "\n"),
                (*command)->summary);
    fputs("\n'infocap COMMAND --help' lists a command's options; 'infocap --version' the version."
          "\n",
          stream);
}

static const cli_command *find_command(const char *name) {
    for (const cli_command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    cli_usage_error("'%s' is not a command; see 'infocap --help'", name);
}

/* Has the library's messages name flags. */
static void spell_settings(const cli_call *call) {
    static const char *const subjects[] = {"OPTION",   "CHOICE", "SWITCH",  "STEP",  "ENTRY",
                                           "NO_ENTRY", "EMPTY",  "columns", "groups"};
    static const char *const spellings[] = {
        "--$h $v",  "--$h $v",   "--$h",   "--$h $v", "--$h $k=$v",
        "--$h $k=", "--$h none", "column", "group"};
    cli_check(call, infocap_context_spell_settings(call->context, subjects, spellings,
                                                   sizeof subjects / sizeof *subjects));
}

static void run(int count, char **words) {
    cli_call call = {.command = find_command(words[0])};
    cli_parse(&call, count, words);
    if (infocap_context_new(&call.context) != INFOCAP_OK)
        cli_fail("out of memory");
    spell_settings(&call);
    int32_t threads = (int32_t)cli_integer(&call, "threads", 0);
    int64_t bytes = cli_integer(&call, "memory-limit", 0) * 1024 * 1024;
    cli_fit_address_space(&call, &threads, &bytes);
    cli_check(&call, infocap_context_set_threads(call.context, threads));
    cli_check(&call, infocap_context_set_memory_limit(call.context, bytes));
    cli_progress_start(&call);
    call.command->run(&call);
    infocap_context_free(call.context);
    cli_free_all();
}

int main(int count, char **words) {
    cli_start(&count, &words);
    if (count < 2) {
        print_help(stderr);
        return 2;
    }
    if (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0)
        print_help(stdout);
    else if (strcmp(words[1], "--version") == 0)
        printf("infocap %s\n", infocap_version());
    else
        run(count - 1, words + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        cli_fail("cannot write the output: %s", strerror(errno));
    return EXIT_SUCCESS;
}

/* The sections of `infocap pointing` on ISO throughput, cursor paths and bit rates. */
#ifndef CLI_MEASURES_H
#define CLI_MEASURES_H

#include "cli.h"

extern const cli_option cli_measure_options[];

/* A report is NULL where the trials do not allow it, or it was not asked for. */
typedef struct {
    infocap_report *iso, *paths, *bit_rate;
    const char *iso_problem; /* why there is no ISO throughput */
    bool details;
} cli_measures;

cli_measures cli_measure(const cli_call *call, const infocap_trials *trials, double dwell);

/* Members of a JSON object, each after a comma. */
void cli_measures_json(const cli_measures *measures);
/* Leaves out the notices that the report `shown` holds. */
void cli_print_measures(const cli_measures *measures, const infocap_report *shown);
void cli_print_throughput(const cli_measures *measures, const infocap_report *shown);

/* Prints those labels of a table that vary, which come before the column `first`; then `shown`. */
void cli_print_groups(const infocap_report *table, const char *first, const char *const *shown);

void cli_free_measures(cli_measures *measures);

#endif

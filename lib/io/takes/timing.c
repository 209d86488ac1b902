#include "io/takes/timing.h"

#include "sequence/stamps.h"

/* Without a unit, longer steps than this are as likely to be milliseconds or a count. */
static const double LONGEST_STEP_IN_SECONDS = 0.5;

/* Writers that add up a rounded period, such as 0.008 for 1/120, drift by this much. */
static const double STAMP_DRIFT = 0.05;

/* Shorter steps than this are as likely to be hours or days. */
static const double SHORTEST_STEP_IN_SECONDS = 2e-5;

static const double HOUR = 3600, DAY = 86400;

/* Stamps that show their unit by their size, since they count from a known day to one of this
 * century. With longer steps they may as well be a finer count since a machine was started. */
typedef struct {
    double unit, least, most, longest_step;
} epoch;

static const epoch UNIX_EPOCHS[] = {{1, 1e9, 4.1e9, 0.5},
                                    {1e-3, 1e12, 4.1e12, 5},
                                    {1e-6, 1e15, 4.1e15, 2},
                                    {1e-9, 1e18, 4.1e18, 60}};
static const epoch DATE_EPOCHS[] = {{86400, 35000, 73050, 2},    /* spreadsheets */
                                    {86400, 730486, 767011, 2}}; /* MATLAB's datenum */

typedef struct {
    infocap_context *context;
    const infocap_reader *reader;
    const char *path;
    infocap_sequence *sequence;
} timing_job;

static infocap_status check_order(const timing_job *job, const double *values, const char *what,
                                  bool may_repeat) {
    IC_FOR (job->context, t, job->sequence->frames, 1) {
        if (!isfinite(values[t]))
            return IC_FAIL(job->context, INFOCAP_ERROR_FORMAT,
                           "%s: row %" PRId64 " of the data has no %s", job->path, t + 1, what);
        if (t > 0 && (values[t] < values[t - 1] || (values[t] == values[t - 1] && !may_repeat)))
            return IC_FAIL(job->context, INFOCAP_ERROR_FORMAT,
                           "%s: the %s goes from %.15g to %.15g at row %" PRId64
                           " of the data: a file must hold one take, in order",
                           job->path, what, values[t - 1], values[t], t + 1);
    }
    return INFOCAP_OK;
}

static infocap_status set_times(const timing_job *job, const double *values, double seconds) {
    infocap_sequence *sequence = job->sequence;
    sequence->times = IC_TRY_RAW(job->context, &sequence->memory, double, sequence->frames);
    IC_FOR (job->context, t, sequence->frames, 1)
        sequence->times[t] = (values[t] - values[0]) * seconds;
    return INFOCAP_OK;
}

typedef struct {
    double step; /* the smallest */
    int64_t jumps, first_jump;
} numbering;

static numbering survey(const double *numbers, int64_t count) {
    numbering found = {.step = INFINITY};
    for (int64_t t = 1; t < count; t++)
        found.step = fmin(found.step, numbers[t] - numbers[t - 1]);
    for (int64_t t = count - 1; t > 0; t--)
        if (numbers[t] - numbers[t - 1] > 1.001 * found.step) {
            found.jumps++;
            found.first_jump = t;
        }
    return found;
}

/* `rate` is that of rows that are one step apart, or 0. */
static infocap_status keep_jumps(const timing_job *job, const double *numbers, numbering found,
                                 double rate) {
    const double from = numbers[found.first_jump - 1];
    const double to = numbers[found.first_jump];
    if (rate == 0)
        return IC_FAIL(
            job->context, INFOCAP_ERROR_DATA,
            "%s: the frame numbers jump from %.15g to %.15g, and it takes a rate ({rate}) "
            "to keep the stretches apart; if no frame was lost, use {ignore_frame_numbers!}",
            job->path, from, to);
    job->sequence->rate = rate;
    IC_TRY(set_times(job, numbers, 1 / (rate * found.step)));
    return IC_NOTE(job->context, job->sequence,
                   "jumps in the frame numbers make %" PRId64
                   " separate stretches; the first jump is from %.15g to %.15g (if no frame was "
                   "lost, use {ignore_frame_numbers!})",
                   found.jumps + 1, from, to);
}

static infocap_status use_numbers(const timing_job *job, const double *numbers) {
    infocap_sequence *sequence = job->sequence;
    IC_TRY(check_order(job, numbers, "frame number", false));
    const numbering found = survey(numbers, sequence->frames);
    if (found.step > 1) {
        sequence->rate /= found.step;
        IC_TRY(IC_NOTE(job->context, job->sequence,
                       "the frame numbers advance by %.15g; the rate is that of the rows",
                       found.step));
    }
    if (found.jumps == 0)
        return INFOCAP_OK;
    return keep_jumps(job, numbers, found,
                      sequence->rate > 0 ? sequence->rate : ic_given_rate(job->reader));
}

static double unit_by_size(const epoch *epochs, int64_t epoch_count, const double *stamps,
                           int64_t count) {
    const double step = (stamps[count - 1] - stamps[0]) / (double)(count - 1);
    for (const epoch *each = epochs; each < epochs + epoch_count; each++)
        if (stamps[0] >= each->least && stamps[0] < each->most &&
            step * each->unit <= each->longest_step)
            return each->unit;
    return 0;
}

double ic_unix_unit(const double *stamps, int64_t count) {
    return unit_by_size(UNIX_EPOCHS, IC_COUNT(UNIX_EPOCHS), stamps, count);
}

bool ic_is_step_in_seconds(double step) {
    return step >= SHORTEST_STEP_IN_SECONDS && step <= LONGEST_STEP_IN_SECONDS;
}

static bool fits_long_unit(const ic_stamps *stamps, double rate) {
    static const double units[] = {60, 3600, 86400};
    for (int64_t i = 0; i < IC_COUNT(units); i++)
        if (ic_stamps_fit(stamps, 1 / (rate * units[i])))
            return true;
    return false;
}

/* Stamps without a unit serve only to show that the rows are even. */
static infocap_status use_bare_stamps(const timing_job *job, const ic_timing *timing,
                                      const ic_stamps *stamps) {
    const double per_unit = ic_stamps_rate(stamps, 1);
    const double given = job->reader->rate;
    job->sequence->rate = job->sequence->rate > 0 ? job->sequence->rate : timing->noted_rate;
    if (timing->noted_rate > 0 && (timing->numbers || per_unit > 0))
        return timing->numbers ? use_numbers(job, timing->numbers) : INFOCAP_OK;
    if (per_unit == 0)
        return IC_FAIL(
            job->context, INFOCAP_ERROR_FORMAT,
            "%s: the times are irregular and have no known unit: name it in the heading, as "
            "in \"time (ms)\", or with {time_unit}",
            job->path);
    if (given == 0)
        return IC_NOTE(job->context, job->sequence,
                       "the times advance by %.6g and have no known unit, so the rate is unknown: "
                       "name the unit ({time_unit}) or the rate ({rate})",
                       1 / per_unit);
    const double unit = pow(10, round(log10(per_unit / given)));
    if (per_unit == 1 || timing->unit < 0 || fits_long_unit(stamps, given) ||
        ic_stamps_fit(stamps, 1 / (given * unit)) || ic_rates_agree(per_unit / unit, given))
        return INFOCAP_OK;
    return IC_FAIL(job->context, INFOCAP_ERROR_MISMATCH,
                   "%s: the times advance by %.6g, which fits the given rate of %.8g in no unit",
                   job->path, 1 / per_unit, given);
}

/* Stamps may be even by frame number, though not by row, if frames are missing. */
static infocap_status use_uneven_stamps(const timing_job *job, ic_stamps stamps,
                                        const double *numbers, double unit) {
    const numbering found = numbers ? survey(numbers, stamps.count) : (numbering){0};
    if (found.jumps > 0 && found.step > 0) {
        stamps.positions = numbers;
        const double rate = ic_stamps_rate(&stamps, unit);
        if (rate > 0)
            return keep_jumps(job, numbers, found, rate / found.step);
    }
    job->sequence->rate = 0;
    IC_TRY(set_times(job, stamps.values, unit));
    return IC_NOTE(job->context, job->sequence, "the times are irregular, %.4g a second on average",
                   (double)(stamps.count - 1) / job->sequence->times[stamps.count - 1]);
}

/* The sequence has the rate that its times show, and the header another. */
static infocap_status settle_rates(const timing_job *job, double stored) {
    const double shown = job->sequence->rate;
    if (ic_rates_agree(job->reader->rate, shown))
        return IC_NOTE(job->context, job->sequence, "the header's rate of %.8g was set aside",
                       stored);
    job->sequence->rate = stored;
    if (fabs(shown / stored - 1) < STAMP_DRIFT)
        return INFOCAP_OK;
    if (ic_rates_agree(job->reader->rate, stored) || fabs(1000 * shown / stored - 1) < STAMP_DRIFT)
        return IC_NOTE(job->context, job->sequence,
                       "the times, which show %.8g frames/s, were set aside", shown);
    return IC_FAIL(job->context, INFOCAP_ERROR_FORMAT,
                   "%s: the header declares %.8g frames/s, but the times show %.8g: give the right "
                   "one as the rate ({rate})",
                   job->path, stored, shown);
}

/* Times without a unit are in the one that agrees with a rate in a comment, if any does. */
static double unit_by_rate(const ic_stamps *stamps, double rate) {
    static const double units[] = {1e-3, 1e-6, 60, 3600, 86400};
    const double span = stamps->values[stamps->count - 1] - stamps->values[0];
    for (int64_t i = 0; i < IC_COUNT(units); i++)
        if (fabs(span * units[i] * rate / (double)(stamps->count - 1) - 1) < STAMP_DRIFT)
            return units[i];
    return 0;
}

static infocap_status use_stamps(const timing_job *job, const ic_timing *timing) {
    infocap_sequence *sequence = job->sequence;
    IC_TRY(check_order(job, timing->stamps, "time", true));
    const ic_stamps stamps = ic_stamps_of(timing->stamps, sequence->frames);
    IC_TRY(ic_poll(job->context));
    const double step = (stamps.values[stamps.count - 1] - stamps.values[0]) / (stamps.count - 1);
    if (step == 0)
        return IC_FAIL(job->context, INFOCAP_ERROR_FORMAT, "%s: every row has the time %.15g",
                       job->path, stamps.values[0]);
    double unit = timing->unit > 0 ? timing->unit : job->reader->time_unit;
    unit = unit > 0 ? unit : ic_unix_unit(stamps.values, stamps.count);
    unit = unit > 0 ? unit
                    : unit_by_size(DATE_EPOCHS, IC_COUNT(DATE_EPOCHS), stamps.values, stamps.count);
    unit = unit == 0 && step <= LONGEST_STEP_IN_SECONDS ? unit_by_rate(&stamps, timing->noted_rate)
                                                        : unit;
    if (unit == 0 && (timing->unit < 0 || !ic_is_step_in_seconds(step)))
        return use_bare_stamps(job, timing, &stamps);
    unit = unit > 0 ? unit : 1;
    const double stored = sequence->rate;
    const double expected = stored > 0 ? stored : job->reader->rate;
    if (expected > 0 && ic_stamps_fit(&stamps, 1 / (expected * unit)))
        return INFOCAP_OK;
    sequence->rate = ic_stamps_rate(&stamps, unit);
    if (sequence->rate == 0)
        return use_uneven_stamps(job, stamps, timing->numbers, unit);
    if (stored == 0)
        return INFOCAP_OK;
    return settle_rates(job, stored);
}

/* Whether the stamps, however coarse, bear out the stored rate and the frame numbers. */
static bool stamps_support_rate(const ic_timing *timing, const infocap_sequence *sequence) {
    const int64_t last = sequence->frames - 1;
    const double seconds = (timing->stamps[last] - timing->stamps[0]) * timing->unit;
    const double expected = (timing->numbers[last] - timing->numbers[0]) / sequence->rate;
    const double rounding = ic_stamps_of(timing->stamps, sequence->frames).rounding * timing->unit;
    return !(seconds > 0) || fabs(seconds - expected) <= STAMP_DRIFT * expected + rounding;
}

/* A sensor's packet counter of 8 or 16 bits starts again from 0. */
static void carry_counter(double *numbers, int64_t count) {
    double carried = 0;
    for (int64_t t = 1; t < count; t++) {
        const double before = numbers[t - 1] - carried;
        if (numbers[t] == 0 && (before == UINT8_MAX || before == UINT16_MAX))
            carried += before + 1;
        numbers[t] += carried;
    }
}

/* Times count for nothing, but frame numbers still show which frames were lost. */
static infocap_status use_forced_rate(const timing_job *job, const ic_timing *timing) {
    if (timing->stamps)
        IC_TRY(
            IC_NOTE(job->context, job->sequence, "the times were set aside for the forced rate"));
    if (!timing->numbers ||
        (timing->stamps && survey(timing->numbers, job->sequence->frames).step <= 0))
        return INFOCAP_OK;
    return use_numbers(job, timing->numbers);
}

infocap_status ic_join_split_stamps(infocap_context *context, const ic_timing *timing,
                                    int64_t frames) {
    const double first = timing->nanoseconds ? timing->stamps[0] : 0;
    IC_FOR (context, t, timing->nanoseconds ? frames : 0, 1)
        timing->stamps[t] = timing->stamps[t] - first + 1e-9 * timing->nanoseconds[t];
    return INFOCAP_OK;
}

infocap_status ic_carry_days(infocap_context *context, double *stamps, int64_t frames) {
    double carried = 0;
    IC_FOR (context, t, frames - 1, 1) {
        const double fall = stamps[t] - carried - stamps[t + 1];
        carried += fall > DAY - HOUR && fall < DAY ? DAY : 0;
        stamps[t + 1] += carried;
    }
    return INFOCAP_OK;
}

infocap_status ic_apply_timing(infocap_context *context, const infocap_reader *reader,
                               const ic_file *file, const ic_timing *given,
                               infocap_sequence *sequence) {
    const timing_job job = {context, reader, file->path, sequence};
    ic_timing used = *given;
    used.numbers = reader->ignore_frame_numbers ? NULL : used.numbers;
    const ic_timing *timing = &used;
    if (!timing->stamps && timing->noted_rate > 0)
        sequence->rate = timing->noted_rate;
    if (sequence->frames < 2)
        return INFOCAP_OK;
    if (timing->numbers)
        carry_counter(timing->numbers, sequence->frames);
    if (reader->forced_rate > 0)
        return use_forced_rate(&job, timing);
    if (timing->numbers &&
        (!timing->stamps || (sequence->rate > 0 && stamps_support_rate(timing, sequence))))
        return use_numbers(&job, timing->numbers);
    return timing->stamps ? use_stamps(&job, timing) : INFOCAP_OK;
}

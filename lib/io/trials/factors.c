/* Finds the columns without a known heading that split a log into conditions or people. */
#include "io/text/words.h"
#include "io/trials/log.h"
#include "pointing/bearing.h"
#include "pointing/grouping.h"

enum {
    LEAST_TRIALS = 6,  /* of a condition */
    LEAST_RUN = 4,     /* the mean number of trials in a row, where conditions come in blocks */
    MOST_SPARES = 100, /* each costs time in every row, however short the row is */
    PRUNED_AT = 512,   /* rows */
    MOST_EARLY_LABELS = 128,
    FEW_LEVELS = 8, /* as conditions have; measurements have more */
    LEAST_CYCLE = 5 /* values that always follow each other number the trials or targets */
};

/* The share of the trials that must belong to conditions, and not to stray labels. */
static const double LEAST_COVER = 0.8;

/* Words that suggest a result or a fact about a person. The trials may show otherwise. */
static const char OF_RESULTS[] =
    " result outcome status error errors err miss misses hit hits correct success accuracy valid "
    "outlier timeout mean avg average median sd total count score throughput tp we ide mt "
    "clicks entries reentries overshoots attempts submovements time version "
    "comment comments note notes age sex gender handedness ";

/* Words for repetitions and their bookkeeping, which count as blocks do. */
static const char OF_REPEATS[] = " rep reps repeat repetition run round set series lap timestamp "
                                 "date datetime file filename seed ";
static const char OF_NUMBERING[] = " id no nr num number index idx name count start end random ";

/* Words that suggest the place of a target, unless the trials come in blocks. */
static const char OF_TARGETS[] =
    " direction dir angle theta index idx position pos location x y z trial ";

typedef enum {
    POOLED,
    REPEATS, /* keeps sequences apart, but not sets */
    CONDITION,
    UNCLEAR
} verdict;

static bool has_word(const char *heading, const char *list) {
    ic_words words = {0};
    ic_add_words(&words, heading);
    for (int i = 0; i < words.count; i++)
        if (ic_word_in(words.items[i], list))
            return true;
    return false;
}

bool ic_names_result(const char *heading) {
    return has_word(heading, OF_RESULTS);
}

/* As "run_id" does, but not "set_size". */
bool ic_names_repeats(const char *heading) {
    ic_words words = {0};
    ic_add_words(&words, heading);
    while (words.count > 1 && ic_word_in(words.items[words.count - 1], OF_NUMBERING))
        words.count--;
    return words.count > 0 && ic_word_in(words.items[words.count - 1], OF_REPEATS);
}

infocap_status ic_log_find_spares(ic_log *log) {
    const ic_table_row *header = &log->table.header;
    for (int64_t c = 0; !log->is_described && c < header->count && log->spare_count < MOST_SPARES;
         c++) {
        if (!*header->cells[c] || ic_log_has_role(log, c))
            continue;
        IC_TRY(IC_RESERVE(log->context, log->arena, log->spares, log->spare_capacity,
                          log->spare_count + 1));
        log->spares[log->spare_count++] =
            (ic_field){.present = true,
                       .column = c,
                       .flags_practice = ic_names_practice(header->cells[c], true)};
    }
    return INFOCAP_OK;
}

static infocap_status number_labels(const ic_log *log, ic_arena *arena, const ic_field *spare,
                                    const char ***labels, ic_factor *factor) {
    *labels = IC_TRY_RAW(log->context, arena, const char *, log->count);
    *factor = (ic_factor){.name = ic_cell(&log->table.header, spare->column),
                          .level = IC_TRY_RAW(log->context, arena, int32_t, log->count)};
    IC_FOR (log->context, i, log->count, 1)
        (*labels)[i] = log->text + spare->labels[i];
    return ic_number_texts(log->context, *labels, log->count, factor->level, &factor->levels);
}

infocap_status ic_log_prune_spares(ic_log *log) {
    if (log->count != PRUNED_AT || log->is_pruned)
        return INFOCAP_OK;
    log->is_pruned = true;
    int64_t kept = 0;
    for (int64_t s = 0; s < log->spare_count; s++) {
        IC_SCRATCH(log->context, scratch);
        const char **labels = NULL;
        ic_factor factor;
        IC_TRY(number_labels(log, scratch, &log->spares[s], &labels, &factor));
        if (factor.levels <= MOST_EARLY_LABELS)
            log->spares[kept++] = log->spares[s];
    }
    log->spare_count = kept;
    return INFOCAP_OK;
}

infocap_status ic_names_targets(infocap_context *context, const infocap_trials *trials,
                                const ic_factor *factor, bool *names_them) {
    *names_them = false;
    IC_SCRATCH(context, scratch);
    ic_conditions pairs;
    IC_TRY(ic_group_conditions(context, scratch, trials->distance, trials->width, NULL,
                               trials->count, IC_CONDITION_TOLERANCE, &pairs));
    double *ratios = IC_TRY_ARRAY(context, scratch, double, factor->levels);
    for (int64_t p = 0; p < pairs.parts.count; p++) {
        const int64_t *members = ic_part_members(&pairs.parts, p);
        const double ratio = pairs.distance[p] / pairs.width[p];
        double *known = &ratios[factor->level[members[0]]];
        if (*known > 0 && fabs(ratio - *known) > IC_CONDITION_TOLERANCE * ratio)
            return INFOCAP_OK;
        *known = ratio;
        for (int64_t m = 1; m < ic_part_size(&pairs.parts, p); m++)
            if (factor->level[members[m]] != factor->level[members[0]])
                return INFOCAP_OK;
    }
    *names_them = true;
    return INFOCAP_OK;
}

enum {
    DISTANCE,
    WIDTH,
    RATIO,
    SIZES
};

typedef struct {
    int64_t trials, runs, misses;
    int32_t next; /* the level that last followed this one */
    double least[SIZES], most[SIZES];
} level;

/* How a column's labels are spread over the trials. */
typedef struct {
    level *levels;
    int64_t count, trials, misses;
    int64_t cycling_steps; /* rows whose label follows that before as it did last time */
    int64_t changes, cuts; /* of the label; those amid trials of one distance and width */
    int64_t target_runs;
    double least, most; /* of the numbers */
    bool is_numeric;
} spread;

static infocap_status find_spread(infocap_context *context, ic_arena *arena,
                                  const infocap_trials *trials, const ic_factor *factor,
                                  const double *numbers, spread *found) {
    *found = (spread){.levels = IC_TRY_ARRAY(context, arena, level, factor->levels),
                      .count = factor->levels,
                      .trials = trials->count,
                      .least = INFINITY,
                      .most = -INFINITY,
                      .is_numeric = numbers};
    IC_FOR (context, i, trials->count, 1) {
        level *own = &found->levels[factor->level[i]];
        const double sizes[SIZES] = {trials->distance[i], trials->width[i],
                                     trials->distance[i] / trials->width[i]};
        for (int s = 0; s < SIZES; s++) {
            own->least[s] = own->trials ? fmin(own->least[s], sizes[s]) : sizes[s];
            own->most[s] = fmax(own->most[s], sizes[s]);
        }
        own->trials++;
        own->runs += i == 0 || factor->level[i] != factor->level[i - 1];
        own->misses += !trials->success[i];
        found->misses += !trials->success[i];
        found->least = fmin(found->least, numbers ? numbers[i] : NAN);
        found->most = fmax(found->most, numbers ? numbers[i] : NAN);
        const bool same_target = i > 0 && trials->distance[i] == trials->distance[i - 1] &&
                                 trials->width[i] == trials->width[i - 1];
        found->target_runs += !same_target;
        if (i == 0 || factor->level[i] == factor->level[i - 1])
            continue;
        level *before = &found->levels[factor->level[i - 1]];
        found->cycling_steps += before->next == factor->level[i];
        before->next = factor->level[i];
        found->changes++;
        found->cuts += same_target;
    }
    return INFOCAP_OK;
}

/* Whether two or more labels have enough trials, in runs this long, and together nearly all. */
static bool has_conditions(const spread *found, int64_t run) {
    int64_t count = 0, covered = 0;
    for (const level *own = found->levels; own < found->levels + found->count; own++)
        if (own->trials >= LEAST_TRIALS && own->trials >= run * own->runs) {
            count++;
            covered += own->trials;
        }
    return count >= 2 && (double)covered >= LEAST_COVER * (double)found->trials;
}

/* As with "near" and "far", or an index of difficulty beside measured distances. */
static bool bins_a_size(const spread *found, int size) {
    for (const level *a = found->levels; a < found->levels + found->count; a++)
        for (const level *b = found->levels; b < a; b++)
            if (a->least[size] <= b->most[size] && b->least[size] <= a->most[size])
                return false;
    return true;
}

static bool follows_targets(const spread *found) {
    bool one_each = true; /* as with a sequence's own number or result */
    bool differ = false;
    for (const level *own = found->levels; own < found->levels + found->count; own++)
        for (int s = 0; s < RATIO; s++) {
            one_each &= own->least[s] == own->most[s];
            differ |= own->least[s] != found->levels->least[s];
        }
    return (one_each && differ && found->is_numeric) ||
           (found->count <= MOST_EARLY_LABELS &&
            (bins_a_size(found, DISTANCE) || bins_a_size(found, WIDTH) ||
             bins_a_size(found, RATIO)));
}

static verdict judge_blocks(const spread *found, ic_bearing bearing, const char *heading) {
    if (ic_names_repeats(heading)) {
        const bool holds_sequences = found->trials >= LEAST_TRIALS * found->target_runs &&
                                     found->trials >= LEAST_TRIALS * found->changes;
        return bearing.matters_much && holds_sequences && !bearing.is_nested ? REPEATS : POOLED;
    }
    const bool doubtful = has_word(heading, OF_RESULTS);
    if (bearing.is_balanced || bearing.is_nested)
        return !doubtful || bearing.matters ? CONDITION : POOLED;
    /* Minutes and running totals change in the midst of sequences. */
    if (doubtful || (found->is_numeric && (bearing.is_thin || 2 * found->cuts > found->changes)))
        return bearing.matters_much ? UNCLEAR : POOLED;
    return !found->is_numeric || bearing.matters || found->count <= FEW_LEVELS ? CONDITION : POOLED;
}

/* Counts and other things that were measured in a trial go with its time, but are no condition. */
static bool looks_measured(const spread *found, const char *heading) {
    const bool counts = found->is_numeric && found->most - found->least < 2 * (double)found->count;
    return found->count > FEW_LEVELS || (counts && found->count > 2) ||
           ((counts || !found->is_numeric) && has_word(heading, OF_RESULTS));
}

static verdict judge_interleaved(const spread *found, ic_bearing bearing, const char *heading,
                                 bool has_points) {
    int64_t fewest = found->trials, most = 0;
    for (const level *own = found->levels; own < found->levels + found->count; own++) {
        fewest = ic_min(fewest, own->trials);
        most = ic_max(most, own->trials);
        if (own->misses == own->trials && found->misses < found->trials)
            return POOLED;
    }
    const bool cycles = found->count >= LEAST_CYCLE && 4 * found->cycling_steps > 3 * found->trials;
    if (!bearing.matters || bearing.is_direction || cycles || ic_names_repeats(heading))
        return POOLED;
    const bool may_place = has_word(heading, OF_TARGETS) || has_word(heading, " target ");
    if (!bearing.is_balanced || 3 * fewest < most) {
        const bool may_be_drawn = !found->is_numeric && !may_place && bearing.times_differ;
        return (bearing.matters_much || may_be_drawn) && !looks_measured(found, heading) ? UNCLEAR
                                                                                         : POOLED;
    }
    if (!may_place)
        return CONDITION;
    if (!bearing.matters_much)
        return POOLED;
    return has_points ? CONDITION : UNCLEAR;
}

static infocap_status judge_labels(const ic_log *log, const infocap_trials *trials,
                                   const ic_factor *factor, const double *numbers, verdict *out) {
    *out = POOLED;
    for (const ic_factor *g = trials->groups; g < trials->groups + trials->group_count; g++)
        if (ic_divides_sets(g->name) && ic_is_alias(factor, g, trials->count))
            return INFOCAP_OK;
    IC_SCRATCH(log->context, scratch);
    spread found;
    IC_TRY(find_spread(log->context, scratch, trials, factor, numbers, &found));
    if (follows_targets(&found) || !has_conditions(&found, 1))
        return INFOCAP_OK;
    bool names_targets = false;
    IC_TRY(ic_names_targets(log->context, trials, factor, &names_targets));
    if (names_targets)
        return INFOCAP_OK;
    ic_bearing bearing;
    IC_TRY(ic_find_bearing(log->context, trials, factor, &bearing));
    *out = has_conditions(&found, LEAST_RUN)
               ? judge_blocks(&found, bearing, factor->name)
               : judge_interleaved(&found, bearing, factor->name, trials->target);
    return INFOCAP_OK;
}

/* Leaves `*numbers` NULL unless each label is one, or is missing. */
static infocap_status read_numbers(const ic_log *log, ic_arena *arena, const char **labels,
                                   const double **numbers) {
    double *values = IC_TRY_RAW(log->context, arena, double, log->count);
    IC_FOR (log->context, i, log->count, 1) {
        values[i] = NAN;
        if (!ic_parse_cell(labels[i], log->table.decimal_mark, &values[i]) &&
            !ic_is_missing(labels[i]))
            return INFOCAP_OK;
        if (fabs(values[i]) >= 1e15) /* beyond which two people's numbers could become one */
            return INFOCAP_OK;
    }
    *numbers = values;
    return INFOCAP_OK;
}

/* Once the caller has named grouping columns, the others only keep ISO sequences apart. */
static infocap_status add_factor(ic_log *log, const ic_factor *factor, const char **labels,
                                 const double *numbers, verdict kind, infocap_trials *trials) {
    const bool is_averaged = log->options->extra_groups > 0 || kind == REPEATS;
    const char *name = IC_OR_RETURN(ic_text(log->context, log->arena, "%s%s",
                                            is_averaged ? IC_SEQUENCE_PREFIX : "", factor->name));
    while (ic_trials_group(trials, name))
        name = IC_OR_RETURN(ic_text(log->context, log->arena, "%s_", name));
    IC_FOR (log->context, i, log->count, 1)
        IC_TRY(ic_check_utf8(log->context, &log->file, log->lines[i], labels[i]));
    IC_TRY(numbers
               ? infocap_trials_set_group_numbers(log->context, trials, name, numbers, log->count)
               : infocap_trials_set_group(log->context, trials, name, labels, log->count));
    if (is_averaged)
        return IC_LOG_NOTICE(log,
                             "results are over the %" PRId64
                             " values of the column %s; to keep them apart, name it with {groups}",
                             factor->levels, factor->name);
    return IC_LOG_NOTICE(
        log,
        "the %" PRId64 " values of the column %s are kept apart; to pool them, name it with {pool}",
        factor->levels, factor->name);
}

static infocap_status keep_constant(ic_log *log, const char *name, const char *label,
                                    infocap_trials *trials) {
    if (log->options->extra_groups > 0 || has_word(name, OF_TARGETS) || ic_names_repeats(name) ||
        ic_check_utf8(log->context, &log->file, 0, label) != INFOCAP_OK)
        return INFOCAP_OK;
    if (!trials->constant_names) {
        trials->constant_names =
            IC_TRY_ARRAY(log->context, &trials->memory, const char *, 2 * log->spare_count);
        trials->constant_doubts =
            IC_TRY_ARRAY(log->context, &trials->memory, bool, log->spare_count);
        trials->constant_labels = trials->constant_names + log->spare_count;
    }
    const char **copies = IC_OR_RETURN(
        ic_copy_texts(log->context, &trials->memory, (const char *[]){name, label}, 2));
    trials->constant_doubts[trials->constant_count] = has_word(name, OF_RESULTS);
    trials->constant_names[trials->constant_count] = copies[0];
    trials->constant_labels[trials->constant_count++] = copies[1];
    return INFOCAP_OK;
}

static infocap_status judge_spare(ic_log *log, const ic_field *spare, infocap_trials *trials) {
    IC_SCRATCH(log->context, scratch);
    const char **labels = NULL;
    ic_factor factor;
    IC_TRY(number_labels(log, scratch, spare, &labels, &factor));
    const bool may_split = !ic_log_is_pooled(log, spare->column);
    if (factor.levels == 1)
        return may_split ? keep_constant(log, factor.name, labels[0], trials) : INFOCAP_OK;
    if (factor.levels * LEAST_TRIALS > log->count)
        return INFOCAP_OK;
    const double *numbers = NULL;
    IC_TRY(read_numbers(log, scratch, labels, &numbers));
    verdict kind = POOLED;
    if (may_split)
        IC_TRY(judge_labels(log, trials, &factor, numbers, &kind));
    if (kind == UNCLEAR && log->options->extra_groups == 0)
        return IC_FAIL_AT(log->context, &log->file, log->table.header.line,
                          "times differ between the %" PRId64 " values of the column %s, "
                          "which may be a condition or not: name it with {groups} to keep them "
                          "apart, or with {pool} to pool them",
                          factor.levels, factor.name);
    if (kind == CONDITION || kind == REPEATS)
        return add_factor(log, &factor, labels, numbers, kind, trials);
    if (numbers && may_split && kind == POOLED)
        return INFOCAP_OK;
    return IC_LOG_NOTICE(log,
                         "trials are pooled over the %" PRId64
                         " values of the column %s; to keep them apart, name it with {groups}",
                         factor.levels, factor.name);
}

infocap_status ic_log_add_factors(ic_log *log, infocap_trials *trials) {
    for (int64_t s = 0; s < log->spare_count; s++)
        IC_TRY(judge_spare(log, &log->spares[s], trials));
    return INFOCAP_OK;
}

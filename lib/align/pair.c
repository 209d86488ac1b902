#include "align/pair.h"

#include "linalg/columns.h"
#include "sequence/reconcile.h"

/* A channel is constant if its deviation is at most this share of the take's largest value. */
static const double CONSTANT_SHARE = 1e-12;

static ic_matrix movement_of(const infocap_sequence *sequence) {
    return ic_rows(sequence->values + sequence->lead_in * sequence->channels,
                   sequence->frames - sequence->lead_in, sequence->channels);
}

static infocap_status open_side(infocap_context *context, ic_arena *arena, ic_take take,
                                const ic_pair_rules *rules, ic_side *side) {
    const infocap_sequence *sequence = take.sequence;
    IC_TRY(ic_sequence_check_usable(context, sequence, take.role));
    *side = (ic_side){.take = take, .raw = movement_of(sequence), .count = sequence->channels};
    if (side->raw.rows < rules->least_frames)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "%s has too few frames: %" PRId64 ", where at least %" PRId64 " are needed",
                       ic_side_label(side).text, side->raw.rows, rules->least_frames);
    side->channels = IC_TRY_RAW(context, arena, int64_t, side->count);
    for (int64_t c = 0; c < side->count; c++)
        side->channels[c] = c;
    return INFOCAP_OK;
}

/* Finds each channel's moments, and gives the reason why it cannot be used, or NULL. */
static infocap_status measure(infocap_context *context, ic_arena *arena, ic_side *side,
                              const ic_pair_rules *rules, const char **reasons) {
    side->means = IC_TRY_RAW(context, arena, double, side->count);
    side->deviations = IC_TRY_RAW(context, arena, double, side->count);
    const double largest = ic_largest_magnitude(side->raw);
    side->scale = ic_unit_scale(largest);
    IC_TRY(ic_column_moments(context, side->raw, side->scale, side->means, side->deviations));
    bool any_varies = false;
    bool any_usable = false;
    for (int64_t c = 0; c < side->count; c++) {
        const bool varies = side->deviations[c] > CONSTANT_SHARE * (largest * side->scale);
        reasons[c] = varies ? NULL : "constant";
        if (varies && rules->screen)
            IC_TRY(rules->screen(context, side, c, &reasons[c]));
        any_varies |= varies;
        any_usable |= !reasons[c];
    }
    if (!any_usable)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s has no varying channel%s",
                       ic_side_label(side).text,
                       any_varies ? " other than ones that their own past predicts exactly" : "");
    return ic_poll(context);
}

infocap_status ic_side_new(infocap_context *context, ic_arena *arena, ic_take take,
                           const ic_pair_rules *rules, ic_side *side) {
    IC_TRY(open_side(context, arena, take, rules, side));
    IC_SCRATCH(context, scratch);
    const char **reasons = IC_TRY_ARRAY(context, scratch, const char *, side->count);
    IC_TRY(measure(context, arena, side, rules, reasons));
    side->count = 0;
    for (int64_t c = 0; c < side->raw.columns; c++)
        if (!reasons[c])
            side->channels[side->count++] = c;
    return INFOCAP_OK;
}

static void leave_out(ic_pair *pair, const ic_side *side, int64_t channel, const char *reason,
                      const char *take) {
    const char *name = infocap_sequence_channel_name(side->take.sequence, channel);
    pair->left_out[pair->left_out_count++] = (ic_left_out){channel, name, reason, take};
}

static void keep_own(ic_pair *pair, ic_side *side, const char **reasons) {
    side->count = 0;
    for (int64_t c = 0; c < side->raw.columns; c++) {
        if (reasons[c])
            leave_out(pair, side, c, reasons[c], side == &pair->x ? "x" : "y");
        else
            side->channels[side->count++] = c;
    }
}

static infocap_status keep_common(infocap_context *context, ic_pair *pair, const char **x_reasons,
                                  const char **y_reasons) {
    int64_t kept = 0;
    for (int64_t c = 0; c < pair->x.count; c++) {
        const char *in_x = x_reasons[c];
        const char *in_y = y_reasons[pair->y.channels[c]];
        if (in_x || in_y) {
            leave_out(pair, &pair->x, c, in_x ? in_x : in_y,
                      in_x == in_y ? "both"
                      : in_x       ? "x"
                                   : "y");
            continue;
        }
        pair->x.channels[kept] = c;
        pair->y.channels[kept++] = pair->y.channels[c];
    }
    pair->x.count = pair->y.count = kept;
    if (kept == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s and %s have no varying channel in common",
                       ic_side_label(&pair->x).text, ic_side_label(&pair->y).text);
    return INFOCAP_OK;
}

static infocap_status standardize(infocap_context *context, ic_arena *arena, ic_side *side) {
    double *values = IC_TRY_RAW(context, arena, double, (side->raw.rows * side->count));
    side->values = ic_rows(values, side->raw.rows, side->count);
    return ic_standardize_columns(context, side->raw, side->scale, side->means, side->deviations,
                                  side->channels, side->count, values);
}

static infocap_status standardize_both(infocap_context *context, ic_arena *arena, ic_pair *pair,
                                       const ic_pair_rules *rules) {
    const int64_t total = pair->x.count + pair->y.count;
    const char **x_reasons = IC_TRY_ARRAY(context, arena, const char *, total);
    pair->left_out = IC_TRY_ARRAY(context, arena, ic_left_out, total);
    const char **y_reasons = x_reasons + pair->x.count;
    IC_TRY(measure(context, arena, &pair->x, rules, x_reasons));
    IC_TRY(measure(context, arena, &pair->y, rules, y_reasons));
    if (pair->foreign) {
        keep_own(pair, &pair->x, x_reasons);
        keep_own(pair, &pair->y, y_reasons);
    } else {
        IC_TRY(keep_common(context, pair, x_reasons, y_reasons));
    }
    IC_TRY(standardize(context, arena, &pair->x));
    return standardize(context, arena, &pair->y);
}

infocap_status ic_pair_new(infocap_context *context, ic_arena *arena, ic_take x, ic_take y,
                           const ic_pair_rules *rules, ic_pair *pair) {
    *pair = (ic_pair){0};
    IC_TRY(open_side(context, arena, x, rules, &pair->x));
    IC_TRY(open_side(context, arena, y, rules, &pair->y));
    if (rules->allow_foreign)
        IC_TRY(ic_channels_are_foreign(context, x, y, rules->allow_partly_foreign, &pair->foreign));
    if (!pair->foreign) {
        const infocap_status matched = ic_match_channels(context, x, y, pair->y.channels);
        if (matched == INFOCAP_ERROR_MISMATCH && rules->allow_foreign)
            ic_extend_message(
                context, ", or let CTW relate them all from a uniform start ({ctw_start=uniform})");
        IC_TRY(matched);
        IC_TRY(ic_match_rates(context, x, y));
        IC_TRY(
            ic_reconcile(context, arena, x, &pair->y.take, pair->y.channels, rules->x_is_excerpt));
        pair->y.raw = movement_of(pair->y.take.sequence);
    }
    return rules->standardize ? standardize_both(context, arena, pair, rules) : INFOCAP_OK;
}

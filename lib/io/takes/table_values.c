#include "io/takes/table_values.h"

#include "io/takes/axis_angles.h"
#include "io/takes/clocks.h"
#include "io/takes/confidence.h"
#include "io/takes/lost_points.h"
#include "io/takes/quaternions.h"
#include "io/takes/timing.h"
#include "sequence/rotation.h"

infocap_status ic_body_new(const ic_table *table, const ic_layout *layout, int64_t rows,
                           ic_body *body) {
    infocap_context *context = table->context;
    IC_SCRATCH(context, scratch);
    const char **names = IC_TRY_ARRAY(context, scratch, const char *, layout->count + 1);
    body->beside = IC_TRY_ARRAY(context, table->arena, double *, layout->count);
    int64_t channels = 0;
    unsigned seen = 1U << IC_COLUMN_SKIPPED;
    for (int64_t c = 0; c < layout->count; c++) {
        const ic_column_role role = layout->columns[c].role;
        if (role == IC_COLUMN_CHANNEL) {
            names[channels++] = layout->columns[c].name;
        } else if (role >= IC_COLUMN_CLOCK || !(seen & 1U << role)) {
            seen |= 1U << role;
            body->beside[c] = IC_TRY_RAW(context, table->arena, double, rows);
        }
    }
    if (channels == 0)
        return ic_no_movement(table);
    const infocap_status status = ic_sequence_new(context, rows, channels, &body->take);
    if (status != INFOCAP_OK) {
        ic_prefix_message(context, "%s: ", table->file->path);
        return status;
    }
    if (names[0])
        body->take->names =
            IC_OR_RETURN(ic_copy_texts(context, &body->take->memory, names, channels));
    return INFOCAP_OK;
}

static bool exceeds_a_turn_in_radians(const infocap_sequence *take, int64_t channel) {
    for (int64_t t = 0; t < take->frames; t++)
        if (fabs(take->values[t * take->channels + channel]) > 2.01 * M_PI)
            return true;
    return false;
}

/* Whether the channel leaps by a turn, and otherwise by at most this share of one. */
static bool wraps_at(const infocap_sequence *take, int64_t channel, double turn, double most_step) {
    bool wraps = false;
    for (int64_t t = 1; t < take->frames; t++) {
        const double *value = take->values + t * take->channels + channel;
        const double step = *value - value[-take->channels];
        wraps |= fabs(step) > turn / 2;
        if (fabs(*value) > 1.005 * turn || fabs(remainder(step, turn)) > most_step * turn)
            return false;
    }
    return wraps;
}

/* Where the heading leaves it open, only a smooth channel's wraps show an angle. */
static void find_wrapped_angles(const ic_layout *layout, infocap_sequence *take) {
    for (int64_t c = 0, channel = 0; c < layout->count; c++) {
        if (layout->columns[c].role != IC_COLUMN_CHANNEL)
            continue;
        if (layout->columns[c].may_be_angle && !take->kinds[channel]) {
            if (wraps_at(take, channel, 360, 0.125))
                take->kinds[channel] = INFOCAP_CHANNEL_DEGREES;
            else if (wraps_at(take, channel, 2 * M_PI, 0.125))
                take->kinds[channel] = INFOCAP_CHANNEL_RADIANS;
        }
        channel++;
    }
}

/* Decides from its values what kind a rotation without a unit is. */
static void guess_kind(infocap_sequence *take, int64_t channel, ic_rotation_span span) {
    bool degrees = false;
    for (int i = 0; i < span.parts; i++)
        degrees |= exceeds_a_turn_in_radians(take, channel + i);
    infocap_channel_kind kind = span.kind;
    if (!degrees && ic_is_axis_angle(kind))
        kind = INFOCAP_CHANNEL_AXIS_RADIANS;
    else if (!degrees &&
             kind == INFOCAP_CHANNEL_DEGREES) /* small angles show their unit by wrapping */
        kind = wraps_at(take, channel, 2 * M_PI, 0.25) ? INFOCAP_CHANNEL_RADIANS
                                                       : INFOCAP_CHANNEL_OTHER;
    for (int i = 0; i < span.parts; i++)
        take->kinds[channel + i] = kind;
}

static void set_kinds(const ic_layout *layout, infocap_sequence *take) {
    for (int64_t c = 0, channel = 0; c < layout->count; c++)
        if (layout->columns[c].role == IC_COLUMN_CHANNEL)
            take->kinds[channel++] = layout->columns[c].kind;
    ic_state_angle_units(take);
    for (int64_t c = 0, channel = 0; c < layout->count; c++) {
        const ic_column *column = &layout->columns[c];
        if (column->role != IC_COLUMN_CHANNEL)
            continue;
        if (column->unit_unknown || column->length)
            take->units[channel] = column->length;
        channel++;
    }
    for (int64_t c = 0; c < take->channels;) {
        const ic_rotation_span span = ic_rotation_at(take, take->kinds, c);
        if (ic_turn_of(take->kinds[c]) == 360 && (!take->units[c] || !span.kind))
            guess_kind(take, c, span);
        c += span.parts;
    }
}

static double *values_of(const ic_layout *layout, const ic_body *body, ic_column_role role) {
    const int64_t column = ic_column_of(layout, role);
    return column < 0 ? NULL : body->beside[column];
}

infocap_status ic_body_finish(const ic_table *table, const ic_layout *layout, ic_body *body,
                              infocap_sequence **out) {
    IC_TRY(ic_find_lost_values(table->context, body->take));
    IC_TRY(ic_apply_confidences(table, layout, body));
    if (layout->is_plain)
        IC_TRY(ic_find_lost_points(table, layout, body->take));
    set_kinds(layout, body->take);
    IC_TRY(ic_find_axis_angles(table->context, body->take));
    find_wrapped_angles(layout, body->take);
    ic_timing timing = {values_of(layout, body, IC_COLUMN_FRAME),
                        values_of(layout, body, IC_COLUMN_TIME),
                        values_of(layout, body, IC_COLUMN_NANOSECONDS),
                        body->has_clock_times ? 1 : layout->time_unit, layout->noted_rate};
    IC_TRY(ic_join_split_stamps(table->context, &timing, body->take->frames));
    if (body->has_clock_times)
        IC_TRY(ic_carry_days(table->context, timing.stamps, body->take->frames));
    IC_TRY(ic_keep_one_clock(table, layout, &timing, body));
    if (layout->is_plain)
        IC_TRY(ic_gather_quaternion(table->context, &body->take));
    body->take->rate = layout->rate;
    IC_TRY(ic_apply_timing(table->context, table->reader, table->file, &timing, body->take));
    *out = IC_TAKE(body->take);
    return INFOCAP_OK;
}

infocap_status ic_read_body(ic_table *table, const ic_layout *layout, infocap_sequence **out) {
    IC_BODY(body);
    IC_TRY(ic_read_rows(table, layout, &body));
    return ic_body_finish(table, layout, &body, out);
}

#include "io/takes/lost_points.h"

#include "io/text/heading_meaning.h"

/* A point that really passes through the place does not leap there by this many mean steps. */
static const double LEAP_RATIO = 10;

static bool is_lost(const double *point, int parts) {
    return point[0] == point[1] && point[0] == point[parts - 1] &&
           (point[0] == 0 || point[0] == -1 || point[0] == -999 || point[0] == -9999);
}

static double distance(const double *a, const double *b, int parts) {
    double sum = 0;
    for (int i = 0; i < parts; i++)
        sum += fabs(a[i] - b[i]);
    return sum;
}

/* Whether every step to or from a loss is a leap. What is no sure position must also keep moving,
 * as a target does not, and keep clear of zero, as a force or a stick with a dead zone does not. */
static bool leaps_to_loss(const infocap_sequence *take, int64_t channel, int parts, bool is_sure) {
    static const double origin[3] = {0};
    double travel = 0, reach = 0, steps = 0, moves = 0, least_leap = INFINITY;
    const double *before = NULL;
    for (int64_t t = 0; t < take->frames; t++) {
        const double *point = take->values + t * take->channels + channel;
        const double size = distance(point, origin, parts);
        if (!isfinite(size))
            continue;
        const double step = before ? distance(before, point, parts) : 0;
        if (before && is_lost(before, parts) != is_lost(point, parts)) {
            if (is_sure || t > 1) /* a velocity's first row is often written as zeros */
                least_leap = fmin(least_leap, step);
        } else if (before && !is_lost(point, parts)) {
            travel += step;
            reach += size;
            moves += step > 0;
            steps++;
        }
        before = point;
    }
    return isfinite(least_leap) && least_leap * steps > LEAP_RATIO * travel &&
           (is_sure || (2 * moves > steps && 2 * least_leap * steps > reach));
}

static int parts_at(const infocap_sequence *take, int64_t channel) {
    int parts = 1;
    while (parts < 4 && channel + parts < take->channels &&
           ic_share_point(take->names[channel], take->names[channel + parts]))
        parts++;
    return parts;
}

/* Gives the first channel of each point that has losses the number of its coordinates. */
static infocap_status find_points(infocap_context *context, const infocap_sequence *take,
                                  bool are_markers, int8_t *parts) {
    const int64_t channels = are_markers || take->names ? take->channels : 0;
    IC_FOR (context, t, take->frames, channels + 1)
        for (int64_t c = 0; c + 1 < channels; c += are_markers ? 3 : 1)
            if (is_lost(take->values + t * channels + c, 2))
                parts[c] = 1;
    for (int64_t c = 0; c < channels; c++) {
        if (!parts[c])
            continue;
        IC_TRY(ic_poll(context));
        const int count = are_markers ? 3 : parts_at(take, c);
        const bool is_point =
            are_markers ? take->kinds[c] == INFOCAP_CHANNEL_OTHER
                        : (count == 2 || count == 3) && (c == 0 || parts_at(take, c - 1) == 1);
        parts[c] = (int8_t)(is_point && leaps_to_loss(take, c, count, are_markers) ? count : 0);
    }
    return INFOCAP_OK;
}

static infocap_status make_gaps(infocap_context *context, infocap_sequence *take,
                                const int8_t *parts) {
    IC_SCRATCH(context, scratch);
    bool *marks = IC_TRY_ARRAY(context, scratch, bool, take->channels);
    int64_t lost = 0;
    for (int64_t c = 0; c < take->channels; c++) {
        memset(marks + c, true, (size_t)parts[c]);
        IC_FOR (context, t, parts[c] ? take->frames : 0, 1) {
            double *point = take->values + t * take->channels + c;
            if (is_lost(point, parts[c])) {
                point[0] = point[1] = point[parts[c] - 1] = NAN;
                lost++;
            }
        }
    }
    if (lost == 0)
        return INFOCAP_OK;
    return ic_note_channels(context, take, take, marks,
                            "points leap to exactly 0, or to a mark such as -1, so %" PRId64
                            " position%s became gaps in",
                            IC_PLURAL(lost));
}

infocap_status ic_find_lost_markers(infocap_context *context, infocap_sequence *take) {
    IC_SCRATCH(context, scratch);
    int8_t *parts = IC_TRY_ARRAY(context, scratch, int8_t, take->channels);
    IC_TRY(find_points(context, take, true, parts));
    return make_gaps(context, take, parts);
}

infocap_status ic_mark_lost_points(infocap_context *context, const infocap_sequence *take,
                                   bool *marks) {
    IC_SCRATCH(context, scratch);
    int8_t *parts = IC_TRY_ARRAY(context, scratch, int8_t, take->channels);
    IC_TRY(find_points(context, take, false, parts));
    for (int64_t c = 0; c < take->channels; c++)
        memset(marks + c, true, (size_t)parts[c]);
    return INFOCAP_OK;
}

infocap_status ic_find_lost_points(const ic_table *table, const ic_layout *layout,
                                   infocap_sequence *take) {
    IC_SCRATCH(table->context, scratch);
    int8_t *parts = IC_TRY_ARRAY(table->context, scratch, int8_t, take->channels);
    IC_TRY(find_points(table->context, take, false, parts));
    for (int64_t c = 0, channel = 0; c < layout->count; c++) {
        const ic_column *column = &layout->columns[c];
        if (column->role != IC_COLUMN_CHANNEL)
            continue;
        if (column->confidence || column->kind || *ic_cell(&table->header, c) == '\'')
            parts[channel] = 0;
        channel++;
    }
    return make_gaps(table->context, take, parts);
}

#include "io/takes/find_confidence.h"

#include "core/distinct.h"
#include "io/takes/confidence.h"
#include "io/text/heading_meaning.h"
#include "io/text/number.h"

/* OpenPose's heat maps peak a little above 1. COCO and Kinect grade a point 0, 1 or 2. */
static const double MOST_CONFIDENCE = 1.25;
static const double BEST_GRADE = 2;

/* More than a place in metres, or as a share of the picture, comes to. */
static const double LEAST_PIXELS = 30;

/* What else a table may say of each of its points, in the same range. */
static const char MEASURES[] =
    " p w r real scalar pressure press force grip trigger pinch squeeze touch button pressed "
    "contact size radius width height area depth diameter pupil open openness speed vel velocity "
    "mag magnitude norm dist distance length angle rot theta ";

typedef struct {
    int64_t column;
    int64_t first;       /* of its coordinates */
    int coordinates;     /* of the point beside it; 0 if its own heading names a point */
    int64_t lost, found; /* rows in which it is at most 0, and above */
    int64_t high;        /* rows in which it is above a half */
    bool is_large;       /* some coordinate is as large as pixels are */
    bool has_named_point, has_best_grade, has_fraction;
    bool is_refuted;
} candidate;

/* The candidates that are named alike but for their point, as nose_v and neck_v are. */
typedef struct {
    int64_t count, lost, found, high;
    bool is_refuted;
} family;

static bool is_in_range(double value) {
    return isnan(value) || ic_marks_loss(value) || value == -1 || value == BEST_GRADE ||
           (value >= 0 && value <= MOST_CONFIDENCE);
}

static bool are_of_one_point(const ic_table_row *header, int64_t a, int64_t b) {
    return ic_share_point(ic_cell(header, a), ic_cell(header, b));
}

/* OpenPose lists x, y and a confidence for point after point, and names none of them. */
static bool is_listed(const ic_table_row *header, int64_t column) {
    const char *name = ic_cell(header, column);
    return header->count == 0 || (*name && !name[strspn(name, "0123456789")]) ||
           (strstr(name, "keypoints") && !are_of_one_point(header, column - 1, column - 2));
}

/* How many columns before this one are the coordinates of one point, if it is none itself. */
static int coordinates_before(const ic_table_row *header, int64_t width, int64_t column) {
    if (column >= 2 && width >= 6 && is_listed(header, column))
        return (width - column) % 3 == 1 && !are_of_one_point(header, column, column) ? 2 : 0;
    if (column < 2 || !are_of_one_point(header, column - 1, column - 2) ||
        are_of_one_point(header, column, column - 1) ||
        are_of_one_point(header, column, column + 1))
        return 0;
    return 2 + (column > 2 && are_of_one_point(header, column - 1, column - 3));
}

/* The heading without the name of its point: "v" for nose_v or v0; "" if it lacks that name. */
static ic_label part_named(const ic_table_row *header, int64_t column, int64_t coordinate) {
    ic_label point, part = {""};
    if (is_listed(header, column))
        return (ic_label){"third"};
    ic_point_named(ic_cell(header, coordinate), false, &point);
    ic_words words = {0};
    ic_add_words(&words, ic_cell(header, column));
    size_t length = 0;
    for (const ic_span *word = words.items; word < words.items + words.count; word++)
        for (const char *at = word->start; at < word->end && length + 1 < sizeof part.text; at++)
            part.text[length++] = ic_lower(*at);
    size_t start = 0, end = strlen(point.text);
    while (start < end && start < length && part.text[start] == point.text[start])
        start++;
    while (start < end && start < length && part.text[length - 1] == point.text[end - 1])
        end--, length--;
    ic_label rest;
    ic_format(rest.text, sizeof rest.text, "%.*s", start == end ? (int)(length - start) : 0,
              part.text + start);
    return rest;
}

/* Sorted by name, nose_v stands before nose_x and nose_y. */
static int coordinates_after(const ic_table_row *header, int64_t column) {
    ic_label point;
    if (!are_of_one_point(header, column + 1, column + 2) || is_listed(header, column) ||
        are_of_one_point(header, column, column) ||
        !ic_point_named(ic_cell(header, column + 1), false, &point) || !*point.text ||
        !*part_named(header, column, column + 1).text)
        return 0;
    return 2 + are_of_one_point(header, column + 1, column + 3);
}

/* Text is out of every range. */
static double value_at(const ic_table *scan, const double *frame, int64_t column) {
    double value = NAN;
    if (frame)
        return frame[column];
    const char *cell = ic_cell(&scan->row, column);
    if (ic_parse_cell(cell, scan->decimal_mark, &value))
        return value;
    return ic_is_missing(cell) ? NAN : INFINITY;
}

/* Under any heading, a confidence shows itself by being 0 just where its point is 0, 0. */
static void weigh_row(const ic_table *scan, const double *frame, candidate *each) {
    const double value = value_at(scan, frame, each->column);
    each->has_best_grade |= value == BEST_GRADE;
    each->has_fraction |= value > floor(value);
    each->is_refuted = !is_in_range(value) || (each->has_best_grade && each->has_fraction);
    if (isnan(value) || each->coordinates == 0)
        return;
    bool is_lost = true, is_gap = true;
    for (int i = 0; i < each->coordinates; i++) {
        const double coordinate = value_at(scan, frame, each->first + i);
        is_lost &= coordinate == 0 || coordinate == -1;
        is_gap &= isnan(coordinate);
        each->is_large |= fabs(coordinate) > LEAST_PIXELS;
    }
    each->is_refuted |= value <= 0 && !is_lost && !is_gap;
    each->lost += value <= 0 && is_lost && each->found > 0; /* anything may start from zero */
    each->found += value > 0;
    each->high += value > 0.5;
}

static infocap_status weigh_rows(const ic_table *table, const infocap_sequence *cells,
                                 candidate *all, int64_t count) {
    IC_SCRATCH(table->context, scratch);
    ic_table scan = cells ? *table : ic_table_fork(table, table->context, scratch, table->lines);
    for (int64_t t = 0, open = count; open > 0; t++) {
        IC_TRY(cells ? ic_poll(table->context) : ic_table_next(&scan));
        if (cells ? t == cells->frames : scan.row.count == 0)
            break;
        for (candidate *each = all; each < all + count; each++)
            if (!each->is_refuted) {
                weigh_row(&scan, cells ? cells->values + t * cells->channels : NULL, each);
                open -= each->is_refuted;
            }
    }
    return INFOCAP_OK;
}

/* One lost point proves its whole family. Without any, mostly high values stay in doubt, unless
 * they follow the table's only x and y: that is far more often a measure, such as a pen's. */
static ic_verdict verdict_on(const candidate *each, const family *kin, const char *part) {
    if (each->is_refuted || ic_cell_in(part, MEASURES))
        return IC_RATES_NOTHING;
    if (each->coordinates == 0 || each->lost > 0)
        return IC_RATES;
    if (!*part || kin->is_refuted)
        return IC_RATES_NOTHING;
    if (kin->lost > 0)
        return IC_RATES;
    return (kin->count > 1 || (each->is_large && each->has_named_point)) &&
                   2 * kin->high > kin->found
               ? IC_MAY_RATE
               : IC_RATES_NOTHING;
}

static infocap_status judge_families(const ic_table *table, candidate *all, int64_t count,
                                     ic_rating *ratings) {
    infocap_context *context = table->context;
    IC_SCRATCH(context, scratch);
    const char **parts = IC_TRY_ARRAY(context, scratch, const char *, count);
    int32_t *numbers = IC_TRY_ARRAY(context, scratch, int32_t, count);
    family *families = IC_TRY_ARRAY(context, scratch, family, count);
    IC_FOR (context, i, count, IC_LABEL_SIZE) {
        const ic_label part = part_named(&table->header, all[i].column, all[i].first);
        parts[i] =
            IC_OR_RETURN(ic_copy_text(context, scratch, all[i].coordinates ? part.text : ""));
        /* Unnamed, small coordinates and a confidence look like x, y and z. */
        all[i].is_refuted |=
            is_listed(&table->header, all[i].column) && all[i].found > 0 && !all[i].is_large;
    }
    int64_t distinct = 0;
    IC_TRY(ic_number_texts(context, parts, count, numbers, &distinct));
    IC_FOR (context, i, count, 1) {
        family *kin = &families[numbers[i]];
        *kin = (family){kin->count + 1, kin->lost + all[i].lost, kin->found + all[i].found,
                        kin->high + all[i].high, kin->is_refuted || all[i].is_refuted};
    }
    IC_FOR (context, i, count, 1) {
        ic_rating *rating = &ratings[all[i].column];
        rating->verdict = verdict_on(&all[i], &families[numbers[i]], parts[i]);
        rating->first = all[i].first;
        rating->rated = rating->verdict ? all[i].coordinates : 0;
    }
    return INFOCAP_OK;
}

infocap_status ic_find_ratings(const ic_table *table, const infocap_sequence *cells, int64_t width,
                               ic_rating *ratings) {
    const ic_table_row *header = &table->header;
    IC_SCRATCH(table->context, scratch);
    bool *marks = IC_TRY_ARRAY(table->context, scratch, bool, width);
    candidate *all = IC_TRY_ARRAY(table->context, scratch, candidate, width);
    IC_TRY(ic_mark_short_confidences(table->context, header->cells, header->count, marks));
    int64_t count = 0;
    IC_FOR (table->context, c, width, IC_LABEL_SIZE) {
        const char *name = ic_cell(header, c);
        const int after = coordinates_after(header, c);
        const int beside = after ? after : coordinates_before(header, width, c);
        ratings[c].is_suspect = marks[c] || beside > 0 || are_of_one_point(header, c, c);
        if (*name == '\'' || (!marks[c] && beside == 0))
            continue;
        const ic_column_role role = ic_heading_of(name, "").role;
        const int64_t first = after ? c + 1 : c - beside;
        ic_label point = {""};
        ic_point_named(ic_cell(header, first), false, &point);
        /* A bare c is one only in x, y, c, and not in a, b, c. */
        if (marks[c] ? name[1] || beside > 0
                     : role == IC_COLUMN_CHANNEL || role == IC_COLUMN_SKIPPED)
            all[count++] = (candidate){.column = c,
                                       .first = first,
                                       .coordinates = marks[c] ? 0 : beside,
                                       .has_named_point = *point.text};
    }
    IC_TRY(weigh_rows(table, cells, all, count));
    return judge_families(table, all, count, ratings);
}

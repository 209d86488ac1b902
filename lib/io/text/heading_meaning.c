#include "io/text/heading_meaning.h"

#include "io/text/time_headings.h"

static const char FRAME_WORDS[] = " frame frames framenumber framenum frameno frameid frameindex "
                                  "unnamed ";
static const char COUNT_WORDS[] = " no nr num number id idx index count counter 0 ";
static const char DOUBTFUL_FRAME_WORDS[] =
    " n i no nr id row step count counter tick sample samples index idx fnum framenr packet field "
    "item bild coord coords ";
static const char COUNTER_ENDINGS[] = " nr num number idx counter seq ";
static const char CONFIDENCE_WORDS[] =
    " likelihood confidence conf visibility vis presence score prob probability lik likeli "
    "certainty reliability konfidenz confiance confianza ";
static const char QUALITY_WORDS[] = " quality error errors err residual residuals subframe "
                                    "timecode ncams status success valid validity tracked ";
static const char LABEL_WORDS[] = " trial subject participant session block condition dt label "
                                  " note notes comment comments event events ";
static const char TURN_WORDS[] =
    " yaw pitch roll heading azimuth euler rot rotation rotate angle angles ";
static const char DOUBTFUL_TURN_WORDS[] =
    " orientation orient ori direction dir bearing compass course az elevation phase theta phi psi "
    "alpha beta gamma ang winkel flexion flex extension abduction adduction pronation supination "
    "twist tilt rx ry rz rad longitude ";
static const char AXIS_ANGLE_WORDS[] = " rotvec rvec helical axisangle angleaxis expmap ";
static const char RATE_WORDS[] = " s sec s2 hz rate speed vel velocity acc acceleration gyro "
                                 "moment torque force power omega gyr gyroscope accel jerk dps rpm "
                                 "nm dot ddot deriv derivative ";

static int count_in(const ic_words *all, const char *list) {
    int count = 0;
    for (int i = 0; i < all->count; i++)
        count += ic_word_in(all->items[i], list);
    return count;
}

static bool ends_in(const ic_words *all, const char *list) {
    return all->count > 1 && ic_word_in(all->items[all->count - 1], list);
}

static bool has_word(const ic_words *all, bool (*is_one)(ic_span)) {
    for (int i = 0; i < all->count; i++)
        if (is_one(all->items[i]))
            return true;
    return false;
}

/* As count_in, but an axis or a number may be joined to the word, as in rotz, xrot or conf2. */
static bool has_stem(const ic_words *all, const char *list) {
    for (int i = 0; i < all->count; i++) {
        const ic_span word = ic_unnumbered(all->items[i]);
        const bool is_long = word.end - word.start > 3;
        if (ic_word_in(all->items[i], list) || (is_long && ic_word_in(word, list)) ||
            (is_long && strchr("xyzXYZ", word.end[-1]) &&
             ic_word_in((ic_span){word.start, word.end - 1}, list)) ||
            (is_long && strchr("xyzXYZ", *word.start) &&
             ic_word_in((ic_span){word.start + 1, word.end}, list)))
            return true;
    }
    return false;
}

/* Without brackets, a word such as "m" or "in" is a unit only after an axis, as in hand_x_m. */
static ic_unit length_of(const ic_words *all, const ic_words *unit) {
    const bool has_suffix = ends_in(all, " mm cm meters metres inches ") ||
                            (all->count > 1 && ic_word_in(all->items[all->count - 2], " x y z "));
    if (unit->count != 1 && (unit->count > 0 || !has_suffix))
        return IC_UNIT_UNKNOWN;
    const ic_span word = unit->count ? unit->items[0] : all->items[all->count - 1];
    const ic_unit found = ic_unit_named(word.start, word.end - word.start);
    return ic_is_length(found) ? found : IC_UNIT_UNKNOWN;
}

static ic_heading channel_heading(const ic_words *all, const ic_words *unit) {
    ic_heading heading = {.role = IC_COLUMN_CHANNEL};
    if (has_stem(all, RATE_WORDS))
        return heading;
    heading.length = length_of(all, unit);
    if (heading.length)
        return heading;
    const bool degrees = count_in(all, " deg degrees ° ");
    const bool radians = ends_in(all, " rad radians ");
    const bool has_axis =
        has_stem(all, AXIS_ANGLE_WORDS) ||
        (count_in(all, " axis vec vector ") && count_in(all, " angle rot rotation "));
    if (has_axis)
        heading.kind = radians ? INFOCAP_CHANNEL_AXIS_RADIANS : INFOCAP_CHANNEL_AXIS_DEGREES;
    else if (radians || degrees || has_stem(all, TURN_WORDS))
        heading.kind = radians ? INFOCAP_CHANNEL_RADIANS : INFOCAP_CHANNEL_DEGREES;
    heading.unit_unknown = !degrees && !radians;
    heading.may_be_angle = !heading.kind && has_stem(all, DOUBTFUL_TURN_WORDS);
    return heading;
}

/* As a data frame numbers a repeated heading: frame.1. */
static bool is_numbered(const ic_words *named) {
    return named->count == 2 && strchr("0123456789", *named->items[1].start);
}

/* Such as "t", "ms", or Delsys's "X[s]", which a data frame may have numbered. */
static bool may_name_time(const ic_words *named, const ic_words *all, double seconds) {
    if (named->count == 0)
        return false;
    const ic_span first = named->items[0];
    const bool has_unit = all->count > 1 && ic_seconds_in(all->items[1]) > 0;
    if (ic_span_is(first, "x"))
        return has_unit && seconds <= 1 &&
               (named->count < 3 || (named->count == 3 && *named->items[2].start <= '9'));
    if (ic_span_is(first, "t"))
        return named->count == 1 || (named->count == 2 && has_unit);
    return ic_seconds_in(first) > 0 &&
           (named->count == 1 || (named->count == 2 && has_unit) || is_numbered(named)) &&
           !ic_word_in(first, " s min minute h hr hour d day ");
}

static bool names_a_count(const ic_words *name, const char *list) {
    return name->count > 0 && ic_word_in(name->items[0], list) &&
           (name->count == 1 || (name->count == 2 && ic_word_in(name->items[1], COUNT_WORDS)));
}

bool ic_heading_names_one(const char *name, const char *list) {
    ic_words words = {0};
    ic_add_words(&words, name);
    return names_a_count(&words, list) && !ends_in(&words, " 0 "); /* joint_0 is one of many */
}

/* An axis, a quantity or a sensor's number, as in X1, "hip force" or emg3. */
static bool is_measure_word(ic_span word) {
    return ic_word_in(word, " x y z w qx qy qz qw ") || ic_word_in(word, RATE_WORDS) ||
           (ic_unnumbered(word).end != word.end && *word.start > '9');
}

ic_heading ic_heading_of(const char *name, const char *unit) {
    ic_words all = {0};
    ic_add_words(&all, name);
    const ic_words named = all;
    ic_add_words(&all, unit);
    const ic_words units = ic_unit_words(name, unit);
    const double seconds = ic_time_unit_of(name, unit);
    const ic_span first = named.count > 0 ? named.items[0] : ic_span_of("");

    /* A coordinate is movement whatever its marker is called. */
    if (ends_in(&named, " x y z ") && !count_in(&named, " error err residual "))
        return channel_heading(&all, &units);
    if (ic_names_time(name))
        return (ic_heading){.role = IC_COLUMN_TIME, .time_unit = seconds};
    if (may_name_time(&named, &all, seconds) || has_word(&named, ic_may_be_time_word))
        return (ic_heading){.role = IC_COLUMN_TIME, .doubtful = true, .time_unit = seconds};
    if (names_a_count(&named, FRAME_WORDS) || strcmp(name, "#") == 0)
        return (ic_heading){.role = IC_COLUMN_FRAME};
    if (names_a_count(&named, DOUBTFUL_FRAME_WORDS) ||
        (is_numbered(&named) && ic_word_in(first, FRAME_WORDS)))
        return (ic_heading){.role = IC_COLUMN_FRAME, .doubtful = true};
    if (has_stem(&named, CONFIDENCE_WORDS))
        return (ic_heading){.role = IC_COLUMN_CONFIDENCE};
    if (count_in(&named, QUALITY_WORDS) || names_a_count(&named, LABEL_WORDS) ||
        ends_in(&named, " frame id ") ||
        (count_in(&named, " tracking ") && count_in(&named, " state ")))
        return (ic_heading){.role = IC_COLUMN_SKIPPED};
    if (ends_in(&named, COUNTER_ENDINGS))
        return (ic_heading){.role = IC_COLUMN_FRAME, .doubtful = true};
    ic_heading heading = channel_heading(&all, &units);
    if ((ic_span_is(ic_unnumbered(first), "t") || ends_in(&named, " t ")) &&
        named.count <= 2 + (seconds > 0) && !heading.kind && !heading.length)
        return (ic_heading){
            .role = IC_COLUMN_TIME, .doubtful = true, .must_be_even = true, .time_unit = seconds};
    heading.may_be_label = !heading.kind && !heading.length && !has_word(&named, is_measure_word);
    return heading;
}

bool ic_is_formula(const char *text) {
    text += strspn(text, "' ");
    return *text && strchr("=+-@\t\r\n", *text);
}

bool ic_needs_apostrophe(const char *name) {
    double value = 0;
    if (ic_is_formula(name) || (strspn(name + strspn(name, "' "), "([<") && strchr(name, ',')))
        return true; /* the second might be read as a vector */
    char seen[IC_MAX_NAME_BYTES + 1];
    const ic_span trimmed = ic_trim_cell(ic_span_of(name + strspn(name, "'")));
    ic_format(seen, sizeof seen, "%.*s", (int)(trimmed.end - trimmed.start), trimmed.start);
    name = seen;
    return ic_is_formula(name) || ic_is_missing(name) || ic_parse_any_cell(name, &value) ||
           ic_heading_of(name, "").role != IC_COLUMN_CHANNEL;
}

static bool is_part(ic_span word, bool rates) {
    return rates ? ic_word_in(word, CONFIDENCE_WORDS) || ic_word_in(word, " c p ")
                 : ic_word_in(word, " x y z ");
}

/* The last word that says which part of a point a column is; else its last letter, as in nosex. */
static ic_span find_part(const ic_words *words, bool rates) {
    for (int i = words->count - 1; i >= 0; i--)
        if (is_part(ic_unnumbered(words->items[i]), rates))
            return ic_unnumbered(words->items[i]);
    const char *end = words->count ? words->items[words->count - 1].end : NULL;
    return end && is_part((ic_span){end - 1, end}, rates) ? (ic_span){end - 1, end} : (ic_span){0};
}

bool ic_point_named(const char *name, bool rates, ic_label *point) {
    ic_words words = {0};
    ic_add_words(&words, name);
    words.count -= ends_in(&words, " px pixels mm cm m ");
    const ic_span part = find_part(&words, rates);
    size_t length = 0;
    for (const ic_span *word = words.items; part.start && word < words.items + words.count; word++)
        for (const char *at = word->start; at < word->end && length + 1 < sizeof point->text; at++)
            if (at < part.start || at >= part.end)
                point->text[length++] = ic_lower(*at);
    point->text[length] = '\0';
    return part.start;
}

bool ic_share_point(const char *a, const char *b) {
    ic_label first, second;
    return ic_point_named(a, false, &first) && ic_point_named(b, false, &second) &&
           strcmp(first.text, second.text) == 0;
}

const char *ic_confidence_letter(const char *name) {
    ic_words words = {0};
    ic_add_words(&words, name);
    const ic_span part = find_part(&words, true);
    const bool is_pressure = ic_span_is(ic_span_of(name), "p"); /* of a pen */
    return part.end - part.start == 1 && !is_pressure ? part.start : NULL;
}

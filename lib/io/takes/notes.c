#include "io/takes/notes.h"

#include "io/text/time_headings.h"

enum {
    FIELD_SIZE = 96
};

/* Without spaces. A bare "frequency" may as well be a metronome's or a filter's. */
static const char RATE_KEYS[] =
    " samplerate samplingrate samplefrequency samplingfrequency samplefreq samplingfreq updaterate "
    "framerate outputrate datarate capturerate acquisitionrate acquisitionfrequency recordingrate "
    "measurementfrequency sampledat recordedat framespersecond samplespersecond fps fs srate sfreq "
    "abtastrate abtastfrequenz ";
static const char PERIOD_KEYS[] =
    " sampleinterval samplinginterval sampleperiod samplingperiod frameinterval timestep dt ";

/* LabChart's bare "Interval" is no rest between trials, nor a metronome's, if it is this short. */
static const double LONGEST_BARE_INTERVAL = 0.1;

/* The words around the unit in "Time is in ms" or "Length units: mm". */
static const char UNIT_KEYS[] = " unit units in ";
static const char UNIT_FILLERS[] =
    " is are all length lengths position positions coordinate coordinates ";

/* Before a key, a word names a sensor, unless it says that the rate is not that of the rows. */
static const char OTHER_RATES[] = " original raw native source internal hardware previous old max "
                                  "maximum min minimum video audio camera ";

/* Whether the text before a number is a key, which a unit may follow. */
static bool is_key(const char *text, const char *keys, bool in_hertz, double *factor) {
    ic_words words = {0};
    ic_add_words(&words, text);
    const bool has_owner = words.count > 2 && ic_span_starts(words.items[1], "sampl") &&
                           !ic_word_in(words.items[0], OTHER_RATES);
    char key[FIELD_SIZE] = "";
    size_t length = 0;
    for (const ic_span *word = words.items + has_owner; word < words.items + words.count; word++) {
        *factor = ic_span_is(*word, "k") || ic_span_is(*word, "khz") ? 1000 : *factor;
        in_hertz |= ic_word_in(*word, " hz khz fps ");
        if (length > 0 && ic_word_in(*word, " in k hz khz fps "))
            continue;
        memcpy(key + length, word->start, (size_t)(word->end - word->start));
        length += (size_t)(word->end - word->start);
    }
    return length > 0 &&
           (ic_word_in(ic_span_of(key), keys) || (in_hertz && ic_span_is(ic_span_of(key), "rate")));
}

/* As in "Sampling interval: 10 ms", or Biopac's "2 msec/sample". */
static double rate_by_period(const char *key, double seconds, bool is_per_sample) {
    double factor = 1;
    const bool is_period =
        is_per_sample || is_key(key, PERIOD_KEYS, false, &factor) ||
        (seconds <= LONGEST_BARE_INTERVAL && is_key(key, " interval ", false, &factor));
    return is_period && seconds > 0 ? 1 / seconds : 0;
}

/* The rate that a text such as "Sample rate: 50.0Hz, ..." opens with, or 0. */
static double rate_in(char *text) {
    char *digits = text + strcspn(text, "0123456789");
    size_t length = strspn(digits, "0123456789.,");
    while (length > 0 && strchr(".,", digits[length - 1]))
        length--;
    char number[FIELD_SIZE] = "";
    memcpy(number, digits, length);
    const char *comma = strchr(number, ',');
    if (length == 0 || (comma && strlen(comma) == 4)) /* 1,000 can be read in two ways */
        return 0;
    char *unit = digits + length + strspn(digits + length, " ");
    char *end = unit + strcspn(unit, " ,;|\t\".)/");
    const bool is_per_sample = ic_span_starts(ic_span_of(end), "/sample");
    *end = '\0';
    *digits = '\0';
    const bool is_bare = !text[strspn(text, "#%/ \"")];
    const double seconds = ic_seconds_in(ic_span_of(unit));
    if (seconds > 0)
        return rate_by_period(text, seconds * ic_declared_rate(number), is_bare && is_per_sample);
    const bool is_kilo = ic_span_is(ic_span_of(unit), "khz");
    double factor = is_kilo ? 1000 : 1;
    if (*unit && !is_kilo && !ic_word_in(ic_span_of(unit), " hz fps frames samples sps "))
        return 0;
    const bool is_rate =
        (is_bare && ic_span_is(ic_span_of(unit), "fps")) || is_key(text, RATE_KEYS, *unit, &factor);
    return is_rate ? ic_declared_rate(number) * factor : 0;
}

/* Each is 0 until it is stated, and -1 once it has been stated in two ways or in an unknown one. */
typedef struct {
    double rate, time_unit, length;
} notes;

static void note(double *noted, double value) {
    if (value > 0 && isfinite(value))
        *noted = *noted == 0 || *noted == value ? value : -1;
}

static void note_unit(const char *text, notes *found) {
    ic_words words = {0};
    ic_add_words(&words, text);
    bool has_key = false, names_unit = false;
    for (const ic_span *word = words.items; word < words.items + words.count; word++) {
        const ic_unit unit = ic_unit_named(word->start, word->end - word->start);
        const bool is_last =
            word + 1 == words.items + words.count || strchr(",;|\t", *word->end) != NULL;
        const bool is_of_time = has_key && is_last && ic_is_time_word(words.items[0]);
        if (is_of_time && names_unit && ic_seconds_in(*word) == 0)
            found->time_unit = -1;
        else if (is_of_time)
            note(&found->time_unit, ic_seconds_in(*word));
        else if (has_key && is_last && ic_is_length(unit))
            note(&found->length, unit);
        names_unit |= ic_word_in(*word, " unit units ");
        has_key |= ic_word_in(*word, UNIT_KEYS);
        if (!ic_word_in(*word, UNIT_KEYS) && !ic_word_in(*word, UNIT_FILLERS) &&
            !ic_is_time_word(*word))
            return;
    }
}

static notes read_notes(ic_lines lines) {
    notes found = {0};
    for (ic_span line; lines.number < IC_MOST_SAMPLE_ROWS && ic_next_line(&lines, &line);)
        for (const char *at = line.start; at < line.end && at < line.start + IC_MAX_NAME_BYTES;
             at++) {
            if (at > line.start && !strchr(",;|\t", at[-1]))
                continue;
            char field[FIELD_SIZE] = "";
            memcpy(field, at, (size_t)ic_min(line.end - at, FIELD_SIZE - 1));
            note_unit(field, &found);
            note(&found.rate, rate_in(field));
        }
    return found;
}

void ic_apply_notes(ic_lines lines, ic_layout *layout) {
    const notes found = read_notes(lines);
    if (layout->noted_rate == 0)
        layout->noted_rate = fmax(found.rate, 0);
    if (layout->time_unit == 0)
        layout->time_unit = found.time_unit;
    for (int64_t c = 0; found.length > 0 && c < layout->count; c++) {
        ic_column *column = &layout->columns[c];
        ic_label point;
        if (column->name && !column->kind && !column->length && !column->may_be_angle &&
            ic_point_named(column->name, false, &point) && !strpbrk(column->name, "(["))
            column->length = (ic_unit)found.length;
    }
}

/* The number in a cell such as "148.1481 Hz", or 0. */
static double amount_in(const char *cell, const char *unit) {
    const char *space = strrchr(cell, ' ');
    char number[FIELD_SIZE] = "";
    if (!space || !ic_span_is(ic_span_of(space + 1), unit))
        return 0;
    memcpy(number, cell, (size_t)ic_min(space - cell, FIELD_SIZE - 1));
    return ic_declared_rate(number);
}

/* Passes over the next row if its first filled cell is an amount of `unit`. */
static infocap_status pass_amounts(ic_table *table, const char *unit, double *least, double *most) {
    const ic_lines start = table->lines;
    IC_TRY(ic_table_next(table));
    *least = *most = 0;
    for (int64_t c = 0; c < table->row.count; c++) {
        const double amount = amount_in(table->row.cells[c], unit);
        if (amount == 0 && *most == 0 && *table->row.cells[c])
            break;
        *least = amount > 0 && (*least == 0 || amount < *least) ? amount : *least;
        *most = fmax(*most, amount);
    }
    table->lines = *most > 0 ? table->lines : start;
    return INFOCAP_OK;
}

infocap_status ic_read_column_rates(ic_table *table, double *least, double *most) {
    IC_TRY(pass_amounts(table, "Hz", least, most));
    double shortest = 0, longest = 0;
    return *most > 0 ? pass_amounts(table, "s", &shortest, &longest) : INFOCAP_OK;
}

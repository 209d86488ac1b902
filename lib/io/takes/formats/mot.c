/* OpenSim motion and storage files: settings up to "endheader", then a table that starts with
 * time. In a table of vectors or quaternions, each cell is several numbers joined by commas. */
#include "io/takes/table_values.h"
#include "io/text/heading_meaning.h"
#include "sequence/tidy.h"

enum {
    MOST_HEADER_BYTES = 1 << 20
};

/* OpenSim's analyses name their columns after coordinates or muscles, whatever they hold. Their
 * titles end in the quantity. */
static const char QUANTITIES[] =
    " force loads reaction moment torque dynamics power work speed velocity acceleration length "
    "pennation activation excitation optimization probe actuation ";
static const char PLURAL_QUANTITIES[] =
    " forces loads moments torques powers speeds velocities accelerations lengths activations "
    "controls excitations errors probes u dudt ";
static const char *const QUANTITY_OPENINGS[] = {"MomentArm", "Moment_", "PennationAngle"};

/* Parts of columns' names, in lower case; a space stands for the name's end. */
static const char *const ANGLES[] = {
    "angle", "flex",  "_rot",      "_add",    "_abd", "tilt",   "_list", "bend", "_dev",
    "_elv",  "_elev", "_rx",       "_ry",     "_rz",  "_r1",    "_r2",   "_r3",  "_ox ",
    "_oy ",  "_oz ",  "extension", "pro_sup", "_yaw", "_pitch", "_roll", NULL};
/* A patella's beta follows the knee, and stays in radians in a file of degrees. */
static const char *const NO_ANGLES[] = {
    "moment", "force", "torque",   "speed",    "vel_",      "velocity", "_u ",
    "power",  "accel", "activ",    "reserve",  "length",    "_tx",      "_ty",
    "_tz",    "trans", "flex_dig", "flex_hal", "flex_carp", "_beta ",   NULL};
static const char *const PLACES[] = {"x ",  "y ",   "z ",   "_x_",    "_y_",   "_z_",
                                     "_t1", "_t2",  "_t3",  "tx_",    "ty_",   "tz_",
                                     "pos", "disp", "slid", "height", "error", NULL};

typedef enum {
    TITLE_IS_SILENT,
    TITLE_NAMES_COORDINATES,
    TITLE_MENTIONS_QUANTITY, /* as a trial's name may, such as walk_speed_1.2 */
    TITLE_NAMES_QUANTITY
} title_sense;

typedef struct {
    int64_t rows, columns;
    infocap_channel_kind angles;
    title_sense title;
    bool states_unit;  /* old files do not */
    const char *parts; /* one letter for each number in a cell; NULL if there is just one */
} mot_header;

bool ic_is_mot(const ic_file *file) {
    ic_lines lines = ic_lines_of(file);
    lines.end = lines.next + ic_min(file->size, MOST_HEADER_BYTES);
    return ic_seek_key(&lines, "endheader", INT64_MAX);
}

/* The text after "KEY=" or "KEY ", or NULL if the line has another key. */
static const char *value_of(ic_span line, const char *key) {
    line.start += strspn(line.start, " \t\"");
    if (!ic_span_starts(line, key))
        return NULL;
    return line.start + strlen(key) + strspn(line.start + strlen(key), "= \t");
}

static void read_count(ic_span line, const char *key, const char *old_key, int64_t *count) {
    const char *text = value_of(line, key) ? value_of(line, key) : value_of(line, old_key);
    double value = 0;
    if (text && ic_scan_number(text, '.', &value) && value >= 0 && value < 1e15)
        *count = (int64_t)value;
}

static title_sense read_title(ic_lines lines) {
    ic_span line = {0};
    while (ic_next_line(&lines, &line) &&
           (line.start + strspn(line.start, " \t,;\"") >= line.end || value_of(line, "sep=")))
        continue;
    char title[IC_LABEL_SIZE];
    ic_format(title, sizeof title, "%.*s", (int)ic_min(line.end - line.start, IC_LABEL_SIZE),
              line.start);
    ic_words words = {0};
    ic_add_words(&words, title);
    for (int64_t i = 0; i < IC_COUNT(QUANTITY_OPENINGS); i++)
        if (ic_span_starts(ic_span_of(title), QUANTITY_OPENINGS[i]))
            return TITLE_NAMES_QUANTITY;
    title_sense sense = words.count == 1 && ic_span_is(words.items[0], "Coordinates")
                            ? TITLE_NAMES_COORDINATES
                            : TITLE_IS_SILENT;
    for (int i = 0; i < words.count; i++) {
        const ic_span word = words.items[i];
        const bool is_plural = ic_word_in(word, PLURAL_QUANTITIES);
        if (!is_plural && !ic_word_in(word, QUANTITIES))
            continue;
        /* OpenSim writes FiberLength and Actuation_speed, where people write walk_speed. */
        const bool is_opensims =
            is_plural || i == 0 || *word.start < 'a' || ic_word_in(words.items[i - 1], QUANTITIES);
        sense =
            i + 1 == words.count && is_opensims ? TITLE_NAMES_QUANTITY : TITLE_MENTIONS_QUANTITY;
    }
    return sense;
}

static mot_header read_settings(ic_lines lines) {
    mot_header header = {-1, -1, INFOCAP_CHANNEL_DEGREES, read_title(lines), false, NULL};
    for (ic_span line; ic_next_line(&lines, &line);) {
        read_count(line, "nRows", "datarows", &header.rows);
        read_count(line, "nColumns", "datacolumns", &header.columns);
        const char *degrees = value_of(line, "inDegrees");
        const char *type = value_of(line, "DataType");
        header.states_unit |= degrees || value_of(line, "Angles are in degrees");
        if (degrees)
            header.angles =
                ic_lower(*degrees) == 'y' ? INFOCAP_CHANNEL_DEGREES : INFOCAP_CHANNEL_RADIANS;
        if (type && ic_span_starts((ic_span){type, line.end}, "Quaternion"))
            header.parts = "wxyz";
        if (type && ic_span_starts((ic_span){type, line.end}, "Vec3"))
            header.parts = "xyz";
    }
    header.angles = header.title == TITLE_NAMES_QUANTITY ? INFOCAP_CHANNEL_OTHER : header.angles;
    return header;
}

static bool contains_any(const char *name, const char *const *parts) {
    while (*parts && !strstr(name, *parts))
        parts++;
    return *parts != NULL;
}

/* Files of forces say inDegrees too, so only the usual names of joint angles count. But a model's
 * coordinate, whatever it is called, turns unless it slides. */
static bool is_angle(const char *heading, title_sense title) {
    const char *last = strrchr(heading, '/'); /* as in /jointset/hip_r/hip_flexion_r/value */
    if (last && strcmp(last, "/value") != 0)
        return false;
    const char *end = last ? last : strchr(heading, '\0');
    const char *start = end;
    while (start > heading && start[-1] != '/')
        start--;
    char name[IC_LABEL_SIZE];
    ic_format(name, sizeof name, "%.*s ", (int)(end - start), start);
    for (char *at = name; *at; at++)
        *at = *at == ' ' && at[1] ? '_' : ic_lower(*at);
    const bool is_coordinate = last || title == TITLE_NAMES_COORDINATES;
    return !contains_any(name, NO_ANGLES) &&
           (contains_any(name, ANGLES) || (is_coordinate && !contains_any(name, PLACES)));
}

static infocap_status add_columns(ic_table *table, const mot_header *header, ic_layout *layout) {
    for (int64_t c = 0; c < table->header.count; c++) {
        const char *name = table->header.cells[c];
        const ic_heading heading = ic_heading_of(name, "");
        if (ic_cell_is(&table->header, c, "time")) {
            IC_TRY(ic_add_column(table, layout, IC_COLUMN_TIME));
        } else if (header->parts) {
            const bool turns = *header->parts == 'w';
            for (const char *part = header->parts; *part; part++)
                IC_TRY(ic_add_channel(table, layout, name, (char[]){'q', *part, '\0'} + !turns,
                                      turns ? INFOCAP_CHANNEL_QUATERNION : INFOCAP_CHANNEL_OTHER));
        } else if (!*name || (heading.role != IC_COLUMN_CHANNEL && !heading.doubtful)) {
            IC_TRY(ic_add_column(table, layout, IC_COLUMN_SKIPPED));
        } else {
            IC_TRY(ic_add_channel(table, layout, name, "",
                                  is_angle(name, header->title) ? header->angles
                                                                : INFOCAP_CHANNEL_OTHER));
            layout->columns[layout->count - 1].unit_unknown = !header->states_unit;
        }
    }
    return INFOCAP_OK;
}

/* A wrapped angle stays within a turn of zero, so what leaps about far beyond that is none. Under a
 * title that mentions another quantity, neither is what leaps by anything but nearly a turn. */
static infocap_status doubt_angles(infocap_context *context, title_sense title,
                                   infocap_sequence *take) {
    IC_FOR (context, t, take->frames - 1, take->channels)
        for (int64_t c = 0; c < take->channels; c++) {
            const double turn = ic_full_turn(take->kinds[c]);
            const double *value = take->values + t * take->channels + c;
            const double step = fabs(value[take->channels] - *value);
            if (turn > 0 && step > turn / 2 &&
                (fmax(fabs(*value), fabs(value[take->channels])) > 1.25 * turn ||
                 (title == TITLE_MENTIONS_QUANTITY && fabs(step - turn) > turn / 16))) {
                take->kinds[c] = INFOCAP_CHANNEL_OTHER;
                take->units[c] = IC_UNIT_UNKNOWN;
            }
        }
    return INFOCAP_OK;
}

/* Reads on in a copy of the rows that has a tab between all numbers. */
static infocap_status separate_parts(ic_table *table) {
    const int64_t size = table->lines.end - table->lines.next;
    char *copy =
        IC_TRY_COPY(table->context, table->arena, char, table->lines.next, size + IC_FILE_PADDING);
    for (int64_t i = 0; i < size; i++)
        copy[i] = (char)(copy[i] == ',' ? '\t' : copy[i]);
    table->lines = (ic_lines){copy, copy + size, table->lines.number};
    table->header.count = 0;
    return INFOCAP_OK;
}

infocap_status ic_read_mot(infocap_context *context, const infocap_reader *reader,
                           const ic_file *file, infocap_sequence **out) {
    IC_SCRATCH(context, scratch);
    ic_table table;
    IC_TRY(ic_table_open(context, scratch, reader, file, &table));
    IC_TRY(ic_table_seek(&table, "endheader", "MOT"));
    const mot_header header = read_settings((ic_lines){file->bytes, table.lines.next, 0});
    table.delimiter = '\t';
    if (!header.parts)
        IC_TRY(ic_table_find_delimiter(&table));
    IC_TRY(ic_table_next(&table));
    if (table.row.count == 1) { /* the headings may have spaces where the data has tabs */
        const char delimiter = table.delimiter;
        table.lines = table.row_start;
        table.delimiter = ' ';
        IC_TRY(ic_table_next(&table));
        table.delimiter = delimiter;
    }
    double value = 0;
    if (ic_parse_any_cell(ic_cell(&table.row, 0), &value))
        return IC_TABLE_FAIL(&table, -1, "expected the names of the columns after endheader");
    IC_TRY(ic_table_keep(&table, &table.header));
    const int64_t columns = table.header.count;
    ic_layout layout = {.time_unit = 1};
    IC_TRY(add_columns(&table, &header, &layout));
    if (header.parts)
        IC_TRY(separate_parts(&table));
    IC_OWNED infocap_sequence *take = NULL;
    IC_TRY(ic_read_body(&table, &layout, &take));
    IC_TRY(doubt_angles(context, header.title, take));
    IC_TRY(ic_notice_count(context, take, "rows", header.rows, take->frames));
    IC_TRY(ic_notice_count(context, take, "columns", header.columns, columns));
    *out = IC_TAKE(take);
    return INFOCAP_OK;
}

/* Finds what the columns of a trial log mean from their headings. */
#include "io/text/words.h"
#include "io/trials/log.h"

enum {
    KEY_SIZE = 64
};

/* Names are keys between spaces. A column with a `loose` name yields to one with a usual name. */
typedef struct {
    const char *role, *usual, *loose;
} role_names;

// clang-format off
#define COORDINATE(role, c, a, b) {role "_" c, " " a c " " c a " " b c " " c b " ", \
                                   " " a "pos" c " " a "position" c " "}
#define END(c) {"end_" c, " end" c " " c "end endpoint" c " select" c " selection" c " ", \
                " click" c " " c "click hit" c " touch" c " endpos" c " endposition" c " "}

static const role_names ROLES[IC_ROLES] = {
    {"distance", " d a amplitude distance targetdistance targetamplitude ", " dist amp "},
    {"width", " w width size targetwidth targetsize ", " diameter targetdiameter "},
    {"overshoot", " dx deltax ", " projectederror "},
    {"covered", " ae ", ""},
    {"overshoot_before", " overshootbefore ", ""},
    COORDINATE("start", "x", "start", "from"), COORDINATE("start", "y", "start", "from"),
    COORDINATE("start", "z", "start", "from"),
    COORDINATE("target", "x", "target", "to"), COORDINATE("target", "y", "target", "to"),
    COORDINATE("target", "z", "target", "to"),
    END("x"), END("y"), END("z"),
    {"path_x", " x cursorx ", " posx mousex "},
    {"path_y", " y cursory ", " posy mousey "},
    {"path_z", " z cursorz ", " posz "},
    {"sample", " sample frame ", " t time timestamp "},
    {"time", " mt time movementtime duration timecost trialtime completiontime ", " t "},
    {"stamp", " timestamp stamp clicktime clicktimestamp selectiontimestamp endtime endtimestamp ",
     " timeend tend tclick ts unixtime epoch datetime "},
    {"onset", " starttime starttimestamp onset onsettime ", " timestart tstart trialstart "},
    {"dwell", " includeddwell ", ""},
    {"difficulty", " indexofdifficulty iod idbits idbit shannonid ", " id difficulty "},
    {"success", " success successful hit correct ", " issuccess ishit iscorrect outcome "},
    {"errors", " errors error incorrect miss misses missed ", " iserror errorcount "},
    {"practice", " practice ispractice ",
     " practicetrial ispracticetrial practiceblock warmup iswarmup istraining "},
    {"outlier", " spatialoutlier isspatialoutlier ", ""},
    {"trial", " trial trialnumber trialno trialid trialindex ", ""},
    {"person", " person participant subject participantid subjectid ",
     " participantnumber participantno participantnr subjectnumber subjectno subjectnr personid"
     " participantcode subjectcode subjid prolificid prolificpid proband vp"
     " user userid pid subj player worker workerid animal monkey "},
    {"group", " group ", ""},
    {"condition", " condition ", " cond "},
    {"session", " session sessionid ", " day "},
    {"mode", " mode controlmode ", " control "},
    {"device", " device inputdevice ", " inputmethod "},
    {"technique", " technique ", " interactiontechnique interactionmethod "},
    {"task", " tasktype ", ""},
    {"selection", " selectionmethod ", ""},
    {"gain", " gain cdgain ", ""},
    {"block", " block blocknumber blockno blockid ", ""},
    {"sequence", " sequence ", ""}};
// clang-format on

const char *ic_role_name(int role) {
    return ROLES[role].role;
}

int ic_role_named(const char *name) {
    for (int role = 0; role < IC_ROLES; role++)
        if (ic_span_is(ic_span_of(name), ROLES[role].role) ||
            (role >= IC_ROLE_TRIAL && ic_cell_in(name, ROLES[role].usual)) ||
            (role == IC_ROLE_PERSON && ic_cell_in(name, ROLES[role].loose)))
            return role;
    return -1;
}

/* "Movement time (ms)", "movement_time_in_ms" and "MovementTimeMs" have one key and one unit. */
typedef struct {
    char key[KEY_SIZE];
    double seconds;          /* 0 unless the unit is one of time */
    const char *length_unit; /* a list of its names, or NULL */
} heading;

static bool read_unit(ic_span word, heading *read) {
    static const char *const lengths[] = {
        " px pix pixel pixels ", " mm ", " cm ", " m ", " in inch inches ", " deg degrees \u00B0 "};
    read->seconds = ic_seconds_in(word) <= 60 ? ic_seconds_in(word) : 0; /* D is no day */
    for (int64_t u = 0; u < IC_COUNT(lengths); u++)
        if (ic_word_in(word, lengths[u]))
            read->length_unit = lengths[u];
    return read->seconds > 0 || read->length_unit;
}

static heading read_heading(const char *text) {
    heading read = {0};
    ic_words words = {0};
    ic_add_words(&words, text);
    if (words.count > 1 && read_unit(words.items[words.count - 1], &read)) {
        words.count--;
        words.count -= words.count > 1 && ic_span_is(words.items[words.count - 1], "in");
    }
    size_t length = 0;
    if (strchr(text, '%')) /* "Error%" is no outcome */
        read.key[length++] = '%';
    for (const ic_span *word = words.items; word < words.items + words.count; word++)
        for (const char *at = word->start; at < word->end && length + 1 < KEY_SIZE; at++)
            read.key[length++] = ic_lower(*at);
    return read;
}

static const char *heading_at(const ic_log *log, int64_t column) {
    return ic_cell(&log->table.header, column);
}

/* A role's heading, with the unit from the row of units if it has none itself. */
static heading heading_of(const ic_log *log, int role) {
    const int64_t column = log->fields[role].column;
    heading read = read_heading(heading_at(log, column));
    ic_words below = {0};
    ic_add_words(&below, ic_cell(&log->table.units, column));
    if (read.seconds == 0 && !read.length_unit && below.count == 1)
        read_unit(below.items[0], &read);
    return read;
}

int64_t ic_log_column(const ic_log *log, const char *key) {
    for (int64_t c = 0; c < log->table.header.count; c++)
        if (strcmp(read_heading(heading_at(log, c)).key, key) == 0)
            return c;
    return -1;
}

/* Ends the context's message with the file's headings, and starts it with their line. */
static infocap_status list_headings(const ic_log *log) {
    char *message = log->context->message;
    for (int64_t c = 0; c < log->table.header.count; c++) {
        const size_t used = strlen(message);
        const bool full = used > IC_MESSAGE_SIZE / 2;
        ic_format(message + used, IC_MESSAGE_SIZE - used, "%s%s", c ? ", " : "; the headings are ",
                  full ? "..." : heading_at(log, c));
        if (full)
            break;
    }
    ic_prefix_message(log->context, "%s, %s: ", log->file.path,
                      IC_LINE(&log->file, log->table.header.line));
    return INFOCAP_ERROR_FORMAT;
}

infocap_status ic_log_require(const ic_log *log, int role) {
    if (log->fields[role].present)
        return INFOCAP_OK;
    ic_set_message(log->context, "no column holds the %s: name one ({columns[%s]=HEADING})",
                   ROLES[role].role, ROLES[role].role);
    if (role == IC_ROLE_WIDTH)
        ic_extend_message(log->context, " or give the width ({width})");
    if (role == IC_ROLE_TIME)
        ic_extend_message(log->context, " or that of time stamps ({columns[stamp]=HEADING})");
    return list_headings(log);
}

static void give(ic_log *log, int role, int64_t column) {
    log->fields[role].present = column >= 0;
    log->fields[role].column = column;
}

bool ic_log_has_role(const ic_log *log, int64_t column) {
    for (int role = 0; role < IC_MAX_FIELDS; role++)
        if (log->fields[role].column == column)
            return true;
    return false;
}

typedef enum {
    EXACTLY,
    IN_ANY_CASE,
    BY_KEY,
    BY_LIST
} match;

static bool matches(const ic_log *log, int64_t column, const char *wanted, match how) {
    if (how == EXACTLY)
        return strcmp(heading_at(log, column), wanted) == 0;
    if (how == IN_ANY_CASE)
        return ic_cell_is(&log->table.header, column, wanted);
    const heading read = read_heading(heading_at(log, column));
    if (how == BY_KEY)
        return *read.key && strcmp(read.key, read_heading(wanted).key) == 0;
    return *read.key && ic_word_in(ic_span_of(read.key), wanted) && !ic_log_has_role(log, column);
}

static bool is_named(const ic_log *log, int64_t column, const char *wanted) {
    return matches(log, column, wanted, IN_ANY_CASE) || matches(log, column, wanted, BY_KEY);
}

int64_t ic_log_column_headed(const ic_log *log, const char *wanted) {
    for (match how = EXACTLY; how <= BY_KEY; how++)
        for (int64_t c = 0; c < log->table.header.count; c++)
            if (matches(log, c, wanted, how))
                return c;
    return -1;
}

bool ic_log_is_pooled(const ic_log *log, int64_t column) {
    for (int64_t p = 0; p < log->options->pooled_count; p++)
        if (is_named(log, column, log->options->pooled[p]))
            return true;
    return false;
}

bool ic_log_is_label(const ic_log *log, int64_t column) {
    bool found = false;
    for (int role = IC_ROLE_TRIAL; role < IC_MAX_FIELDS; role++) {
        const char *named = log->options->headings[role];
        if (named)
            found |= matches(log, column, named, BY_KEY);
        else if (role < IC_ROLES)
            found |= matches(log, column, ROLES[role].usual, BY_LIST) ||
                     matches(log, column, ROLES[role].loose, BY_LIST);
    }
    return found;
}

/* "Error (px)" is how far a selection was off, not whether it missed. */
static bool is_measured_outcome(const ic_log *log, int role, int64_t column) {
    const heading read = read_heading(heading_at(log, column));
    return role >= IC_ROLE_SUCCESS && role <= IC_ROLE_OUTLIER &&
           (read.length_unit || read.seconds > 0);
}

/* Gives the role to the one column that matches, unless it has a column. */
static infocap_status find(ic_log *log, int role, const char *wanted, match how) {
    if (log->fields[role].present)
        return INFOCAP_OK;
    int64_t found = -1;
    for (int64_t c = 0; c < log->table.header.count; c++) {
        if (!matches(log, c, wanted, how) || (how == BY_LIST && is_measured_outcome(log, role, c)))
            continue;
        if (found >= 0) {
            const char *name = role < IC_ROLES ? ROLES[role].role : "group";
            return IC_FAIL_AT(log->context, &log->file, log->table.header.line,
                              "columns %" PRId64 " (%s) and %" PRId64
                              " (%s) could both hold the %s: rename one, or choose "
                              "({columns[%s]=HEADING})",
                              found + 1, heading_at(log, found), c + 1, heading_at(log, c), name,
                              name);
        }
        found = c;
    }
    give(log, role, found);
    return INFOCAP_OK;
}

/* A file of samples has their coordinates, and the columns that say whose they are. */
static bool applies(const ic_log *log, int role) {
    const bool of_samples = role >= IC_ROLE_PATH && role <= IC_ROLE_SAMPLE;
    return role >= IC_ROLE_TRIAL || of_samples == log->of_samples;
}

infocap_status ic_log_refuse_heading(const ic_log *log, const char *wanted) {
    ic_set_message(log->context, "no column is headed \"%s\"", wanted);
    return list_headings(log);
}

static infocap_status assign_named(ic_log *log, int role, const char *wanted) {
    for (match how = EXACTLY; how <= BY_KEY; how++)
        IC_TRY(find(log, role, wanted, how));
    if (log->fields[role].present || (log->of_samples && role >= IC_ROLE_PERSON))
        return INFOCAP_OK;
    return ic_log_refuse_heading(log, wanted);
}

/* A column that is pooled loses any role that would group the trials. */
static infocap_status pool(ic_log *log, const char *wanted) {
    bool found = false;
    for (int64_t c = 0; c < log->table.header.count; c++)
        found |= is_named(log, c, wanted);
    for (int role = IC_ROLE_PERSON; role < IC_MAX_FIELDS; role++)
        if (log->fields[role].column >= 0 && is_named(log, log->fields[role].column, wanted))
            give(log, role, -1);
    return found ? INFOCAP_OK : ic_log_refuse_heading(log, wanted);
}

static infocap_status read_units(ic_log *log) {
    int first = -1;
    for (int role = 0; role < IC_ROLE_SAMPLE; role++) {
        const char *unit = heading_of(log, role).length_unit;
        if (unit && first >= 0 && unit != heading_of(log, first).length_unit)
            return IC_FAIL_AT(log->context, &log->file, log->table.header.line,
                              "the columns %s and %s are in different units, but all lengths must "
                              "share one",
                              heading_at(log, log->fields[first].column),
                              heading_at(log, log->fields[role].column));
        first = unit ? role : first;
    }
    const double stamps = heading_of(log, IC_ROLE_STAMP).seconds;
    const double onsets = heading_of(log, IC_ROLE_ONSET).seconds;
    if (stamps > 0 && onsets > 0 && stamps != onsets)
        return IC_FAIL_AT(log->context, &log->file, log->table.header.line,
                          "the time stamps in %s and %s are in different units",
                          ic_log_heading(log, IC_ROLE_ONSET), ic_log_heading(log, IC_ROLE_STAMP));
    log->dwell_unit = heading_of(log, IC_ROLE_DWELL).seconds;
    const double seconds = fmax(heading_of(log, IC_ROLE_TIME).seconds, fmax(stamps, onsets));
    log->time_unit = seconds > 0 ? seconds : log->time_unit;
    return INFOCAP_OK;
}

/* A column such as "rt_ms" may hold the movement times, which the stamps would then overstate. */
static bool has_other_times(const ic_log *log) {
    for (int64_t c = 0; c < log->table.header.count; c++) {
        const heading read = read_heading(heading_at(log, c));
        if (!ic_log_has_role(log, c) &&
            (read.seconds > 0 || strstr(read.key, "time") || strstr(read.key, "duration") ||
             ic_cell_in(read.key, " rt latency elapsed ")))
            return true;
    }
    return false;
}

/* Stamps and difficulties only stand in for columns that a log lacks. */
static bool is_wanted(const ic_log *log, int role) {
    const ic_field *fields = log->fields;
    if (role == IC_ROLE_TIME)
        return !fields[IC_ROLE_STAMP].present && !fields[IC_ROLE_ONSET].present;
    if (role == IC_ROLE_STAMP || role == IC_ROLE_ONSET)
        return !fields[IC_ROLE_TIME].present &&
               (role == IC_ROLE_STAMP || fields[IC_ROLE_STAMP].present);
    return role != IC_ROLE_DIFFICULTY ||
           !(fields[IC_ROLE_DISTANCE].present || fields[IC_ROLE_WIDTH].present ||
             fields[IC_ROLE_TARGET].present || fields[IC_ROLE_OVERSHOOT].present);
}

infocap_status ic_log_assign(ic_log *log, const char *const *presets) {
    const char *const *named = log->options->headings;
    for (int role = 0; role < IC_MAX_FIELDS; role++)
        if (applies(log, role) && named[role] && *named[role])
            IC_TRY(assign_named(log, role, named[role]));
    /* Whoever names one outcome column does not want the other. Beside dy, dx is a coordinate. */
    const bool outcome_named =
        log->fields[IC_ROLE_SUCCESS].present || log->fields[IC_ROLE_ERRORS].present;
    const bool has_dy = ic_log_column(log, "dy") >= 0 || ic_log_column(log, "deltay") >= 0;
    for (int role = 0; role < IC_ROLES; role++) {
        if (!applies(log, role) || !is_wanted(log, role) || named[role] ||
            (role == IC_ROLE_OVERSHOOT && has_dy) ||
            ((role == IC_ROLE_SUCCESS || role == IC_ROLE_ERRORS) && outcome_named))
            continue;
        if (presets && presets[role]) {
            for (match how = EXACTLY; how <= BY_KEY && *presets[role]; how++)
                IC_TRY(find(log, role, presets[role], how));
            continue;
        }
        IC_TRY(find(log, role, ROLES[role].usual, BY_LIST));
        IC_TRY(find(log, role, ROLES[role].loose, BY_LIST));
    }
    if (!named[IC_ROLE_STAMP] && !log->fields[IC_ROLE_ONSET].present && has_other_times(log))
        give(log, IC_ROLE_STAMP, -1);
    for (int64_t p = 0; !log->of_samples && p < log->options->pooled_count; p++)
        IC_TRY(pool(log, log->options->pooled[p]));
    return read_units(log);
}

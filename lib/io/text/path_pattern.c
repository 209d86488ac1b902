/* A pattern becomes steps that only lead forwards. A table of the best score from each step and
 * character then makes matching take their product in time, however many wildcards there are. */
#include "io/text/path_pattern.h"

#include "io/text/words.h"
#include "platform/platform.h"

enum {
    MOST_BYTES = 4096,
    MOST_FIELDS = 2 * IC_MOST_PATH_LABELS,
    NO_MATCH = -(1 << 20),
    EMPTY_LABEL = 2 * MOST_BYTES /* costs more than any reading without one can lose */
};

typedef enum {
    LITERAL,
    DIGIT,
    ANY,
    FIRST_OF_LABEL, /* as ANY, but may be missed out at a cost */
    MORE_DIGITS,
    MORE,
    OPEN,
    CLOSE, /* leads to `next` */
    CHOICE /* leads to the following step or to `next` */
} step_kind;

typedef struct ic_pattern_step {
    step_kind kind;
    char byte;
    int64_t next;
    int64_t field, name; /* a name may have several fields */
    const char *label;   /* in place of the text that was matched; or NULL */
} step;

typedef struct {
    infocap_context *context;
    ic_arena *arena;
    ic_path_pattern *pattern;
    const char *at;
    int64_t fields;
} parser;

bool ic_is_path_pattern(const char *text) {
    const char *brace = strchr(text, '{');
    return brace && strchr(brace, '}');
}

static step *add(const parser *from, step_kind kind) {
    step *added = &from->pattern->steps[from->pattern->step_count++];
    *added = (step){.kind = kind};
    return added;
}

static infocap_status refuse(const parser *from, const char *cause) {
    return IC_FAIL(from->context, INFOCAP_ERROR_ARGUMENT, "the pattern \"%s\" %s",
                   from->pattern->text, cause);
}

static infocap_status read_word(parser *from, const char *ends, const char **word) {
    const int length = (int)strcspn(from->at, ends);
    *word = IC_OR_RETURN(ic_text(from->context, from->arena, "%.*s", length, from->at));
    from->at += length;
    return INFOCAP_OK;
}

static infocap_status read_name(parser *from, int64_t *number) {
    ic_path_pattern *pattern = from->pattern;
    const char *name = NULL;
    IC_TRY(read_word(from, ":{}/|", &name));
    if (!*name)
        return refuse(from, "has a label without a name: write one as in {person}");
    for (*number = 0; *number < pattern->name_count; ++*number)
        if (strcmp(pattern->names[*number], name) == 0)
            return INFOCAP_OK;
    if (*number == IC_MOST_PATH_LABELS)
        return refuse(from, "has too many labels");
    pattern->names[pattern->name_count++] = name;
    return INFOCAP_OK;
}

static infocap_status read_field(parser *from);

// NOLINTNEXTLINE(misc-no-recursion): at most MOST_FIELDS deep
static infocap_status read_text(parser *from, bool in_braces) {
    while (*from->at && !strchr(in_braces ? "}|=/" : "}", *from->at)) {
        const char byte = *from->at++;
        if (byte == '{') {
            IC_TRY(read_field(from));
        } else if (byte == '#' && in_braces) {
            add(from, DIGIT);
            add(from, MORE_DIGITS);
        } else {
            add(from, byte == '*' ? MORE : byte == '?' ? ANY : LITERAL)->byte = byte;
        }
    }
    return INFOCAP_OK;
}

// NOLINTNEXTLINE(misc-no-recursion)
static infocap_status read_choices(parser *from, step close) {
    do {
        from->at++;
        step *choice = add(from, CHOICE);
        IC_TRY(read_text(from, true));
        close.label = NULL;
        if (*from->at == '=') {
            from->at++;
            IC_TRY(read_word(from, "{}|/", &close.label));
        }
        *add(from, CLOSE) = close;
        choice->next = *from->at == '|' ? from->pattern->step_count : -1;
    } while (*from->at == '|');
    return INFOCAP_OK;
}

// NOLINTNEXTLINE(misc-no-recursion)
static infocap_status read_field(parser *from) {
    step close = {.kind = CLOSE, .field = from->fields++};
    if (close.field == MOST_FIELDS)
        return refuse(from, "has too many labels");
    IC_TRY(read_name(from, &close.name));
    step *open = add(from, OPEN);
    open->field = close.field;
    if (*from->at == ':') {
        IC_TRY(read_choices(from, close));
    } else {
        add(from, FIRST_OF_LABEL);
        add(from, MORE);
        *add(from, CLOSE) = close;
    }
    if (*from->at++ != '}')
        return refuse(from, "has a brace that is not closed within its folder or file name");
    for (step *each = open; each < from->pattern->steps + from->pattern->step_count; each++)
        if (each->kind == CLOSE && each->field == close.field)
            each->next = from->pattern->step_count;
    return INFOCAP_OK;
}

infocap_status ic_path_pattern_new(infocap_context *context, ic_arena *arena, const char *text,
                                   ic_path_pattern *pattern) {
    const int64_t length = (int64_t)strlen(text);
    IC_REQUIRE(context, length <= MOST_BYTES, "a pattern may have at most %d bytes", MOST_BYTES);
    char *copy = IC_OR_RETURN(ic_copy_text(context, arena, text));
    *pattern = (ic_path_pattern){.text = copy,
                                 .steps = IC_TRY_ARRAY(context, arena, step, 2 * length + 4)};
    ic_use_slashes(copy);
    parser from = {context, arena, pattern, copy, 0};
    while (strncmp(from.at, "./", 2) == 0)
        from.at += 2;
    IC_TRY(read_text(&from, false));
    return *from.at ? refuse(&from, "closes a brace that was not opened") : INFOCAP_OK;
}

typedef struct {
    const ic_path_pattern *pattern;
    const char *text;
    int64_t length;
    int32_t *scores; /* by step and byte */
} matching;

typedef struct {
    int64_t step, byte; /* no step if negative */
    int32_t gain;
} move;

/* The two ways on from a step. Of a wildcard, the first is the shorter. */
static move move_from(const matching *match, int64_t s, int64_t at, int way) {
    const step *own = &match->pattern->steps[s];
    const char byte = match->text[at];
    const move none = {-1, 0, 0};
    const bool digit = byte >= '0' && byte <= '9';
    const bool any = byte && byte != '/';
    int64_t after = at + 1;
    while (byte && (match->text[after] & 0xC0) == 0x80)
        after++;
    switch (own->kind) {
    case LITERAL:
        return way && byte == own->byte ? (move){s + 1, at + 1, 1} : none;
    case DIGIT:
        return way && digit ? (move){s + 1, at + 1, 1} : none;
    case ANY:
        return way && any ? (move){s + 1, after, 0} : none;
    case FIRST_OF_LABEL:
        return !way ? (move){s + 2, at, -EMPTY_LABEL} : any ? (move){s + 1, after, 0} : none;
    case MORE_DIGITS:
        return !way ? (move){s + 1, at, 0} : digit ? (move){s, at + 1, 1} : none;
    case MORE:
        return !way ? (move){s + 1, at, 0} : any ? (move){s, after, 0} : none;
    case CLOSE:
        return (move){own->next, at, 0};
    default:
        return (move){way && own->kind == CHOICE ? own->next : s + 1, at, 0};
    }
}

static int32_t score_of(const matching *match, move way) {
    const int32_t rest =
        way.step < 0 ? NO_MATCH : match->scores[way.step * (match->length + 1) + way.byte];
    return rest == NO_MATCH ? NO_MATCH : rest + way.gain;
}

/* As many of the path's last parts as the pattern has. */
static const char *tail_of(const ic_path_pattern *pattern, const char *path) {
    int64_t slashes = 0;
    for (int64_t s = 0; s < pattern->step_count; s++)
        slashes += pattern->steps[s].byte == '/';
    const char *tail = path + strlen(path);
    while (tail > path && (tail[-1] != '/' || slashes-- > 0))
        tail--;
    return tail;
}

static infocap_status score(infocap_context *context, ic_arena *arena,
                            const ic_path_pattern *pattern, const char *path, matching *match) {
    char *copy = IC_OR_RETURN(ic_copy_text(context, arena, path));
    ic_use_slashes(copy);
    const char *tail = tail_of(pattern, copy);
    const int64_t length = (int64_t)strlen(tail);
    IC_REQUIRE(context, length <= MOST_BYTES, "a path may have at most %d bytes", MOST_BYTES);
    int32_t *scores = IC_TRY_RAW(context, arena, int32_t, (pattern->step_count + 1) * (length + 1));
    *match = (matching){pattern, tail, length, scores};
    for (int64_t at = 0; at <= length; at++)
        scores[pattern->step_count * (length + 1) + at] = at == length ? 0 : NO_MATCH;
    for (int64_t s = pattern->step_count - 1; s >= 0; s--) {
        IC_TRY(ic_poll(context));
        for (int64_t at = length; at >= 0; at--)
            scores[s * (length + 1) + at] =
                (int32_t)ic_max(score_of(match, move_from(match, s, at, 0)),
                                score_of(match, move_from(match, s, at, 1)));
    }
    return INFOCAP_OK;
}

typedef struct {
    ic_span labels[IC_MOST_PATH_LABELS];
    int64_t conflict; /* a name with two labels, or -1 */
} reading;

static bool is_same(ic_span a, ic_span b) {
    return a.end - a.start == b.end - b.start &&
           (a.start == a.end || memcmp(a.start, b.start, (size_t)(a.end - a.start)) == 0);
}

/* Follows the best score, by the `preferred` way where both have it. */
static reading read_labels(const matching *match, int preferred) {
    reading found = {.conflict = -1};
    int64_t starts[MOST_FIELDS] = {0};
    for (move place = {0}; place.step < match->pattern->step_count;) {
        const step *own = &match->pattern->steps[place.step];
        if (own->kind == OPEN)
            starts[own->field] = place.byte;
        if (own->kind == CLOSE) {
            const ic_span matched = {match->text + starts[own->field], match->text + place.byte};
            const ic_span label = own->label ? ic_span_of(own->label) : matched;
            if (found.labels[own->name].start && !is_same(found.labels[own->name], label))
                found.conflict = own->name;
            found.labels[own->name] = label;
        }
        const move first = move_from(match, place.step, place.byte, preferred);
        const move second = move_from(match, place.step, place.byte, !preferred);
        place = score_of(match, first) >= score_of(match, second) ? first : second;
    }
    return found;
}

infocap_status ic_path_pattern_fits(infocap_context *context, const ic_path_pattern *pattern,
                                    const char *path, bool *fits) {
    IC_SCRATCH(context, scratch);
    matching match;
    IC_TRY(score(context, scratch, pattern, path, &match));
    *fits = match.scores[0] != NO_MATCH;
    return INFOCAP_OK;
}

#define SPAN_WORDS(span) (int)((span).end - (span).start), (span).start

infocap_status ic_path_pattern_labels(infocap_context *context, ic_arena *arena,
                                      const ic_path_pattern *pattern, const char *path,
                                      const char **labels) {
    IC_SCRATCH(context, scratch);
    matching match;
    IC_TRY(score(context, scratch, pattern, path, &match));
    if (match.scores[0] == NO_MATCH)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s does not match the pattern \"%s\"", path,
                       pattern->text);
    reading first = read_labels(&match, 0);
    reading last = read_labels(&match, 1);
    first = first.conflict < 0 ? first : last;
    last = last.conflict < 0 ? last : first;
    if (first.conflict >= 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA, "%s has two different labels for %s", path,
                       pattern->names[first.conflict]);
    for (int64_t n = 0; n < pattern->name_count; n++) {
        const char *name = pattern->names[n];
        if (first.labels[n].start == first.labels[n].end)
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "%s has no label for %s: if that has a meaning, name it, as in %s", path,
                           name, "{name:=plain|_x=other}");
        if (last.labels[n].start && !is_same(first.labels[n], last.labels[n]))
            return IC_FAIL(context, INFOCAP_ERROR_DATA,
                           "in %s, %s may be \"%.*s\" or \"%.*s\": narrow a label down, as in %s",
                           path, name, SPAN_WORDS(first.labels[n]), SPAN_WORDS(last.labels[n]),
                           "{name:a|b}, or {name:#} for digits");
        labels[n] = IC_OR_RETURN(ic_text(context, arena, "%.*s", SPAN_WORDS(first.labels[n])));
    }
    return INFOCAP_OK;
}

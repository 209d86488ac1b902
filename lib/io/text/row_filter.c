#include "io/text/row_filter.h"

#include "io/text/number.h"
#include "io/text/words.h"

enum {
    MOST_BYTES = 10000,
    MOST_DEPTH = 16 /* each level leaves at most three results waiting, in 64 bits */
};

/* A comparison holds for some of the first three. */
enum {
    BELOW = 1,
    EQUAL = 2,
    ABOVE = 4,
    NOT = 8,
    AND = 16,
    OR = 32
};

/* The steps are in postfix order. */
typedef struct ic_filter_step {
    int kind;
    int64_t name;
    const char *value;
    double number; /* NaN for text */
} step;

typedef struct {
    infocap_context *context;
    ic_arena *arena;
    ic_row_filter *filter;
    const char *at;
    int64_t step_capacity, name_capacity;
} parser;

static const char SPACES[] = " \t\r\n";
static const char WORD_ENDS[] = " \t\r\n=!<>&|()[],'\"`";

static infocap_status expected(const parser *job, const char *what) {
    return IC_FAIL(job->context, INFOCAP_ERROR_ARGUMENT, "{where} \"%.*s\": expected %s %s%.*s%s",
                   IC_SHOW(ic_span_of(job->filter->text)), what,
                   *job->at ? "before \"" : "at the end", IC_SHOW(ic_span_of(job->at)),
                   *job->at ? "\"" : "");
}

static bool take_sign(parser *job, const char *sign) {
    job->at += strspn(job->at, SPACES);
    const bool found = strncmp(job->at, sign, strlen(sign)) == 0;
    job->at += found ? strlen(sign) : 0;
    return found;
}

static bool take_keyword(parser *job, const char *keyword) {
    job->at += strspn(job->at, SPACES);
    const char *end = job->at + strcspn(job->at, WORD_ENDS);
    const bool found = ic_span_is((ic_span){job->at, end}, keyword);
    job->at = found ? end : job->at;
    return found;
}

static infocap_status take_text(parser *job, const char *what, const char **text) {
    job->at += strspn(job->at, SPACES);
    const bool quoted = *job->at && strchr("'\"`", *job->at);
    const char *start = job->at + quoted;
    const char *end = quoted ? strchr(start, *job->at) : start + strcspn(start, WORD_ENDS);
    if (!end || (end == start && !quoted))
        return expected(job, end ? what : "a second quote for the one");
    job->at = end + quoted;
    *text = IC_OR_RETURN(ic_text(job->context, job->arena, "%.*s", (int)(end - start), start));
    return INFOCAP_OK;
}

static infocap_status emit(parser *job, step next) {
    ic_row_filter *filter = job->filter;
    IC_TRY(IC_RESERVE(job->context, job->arena, filter->steps, job->step_capacity,
                      filter->step_count + 1));
    filter->steps[filter->step_count++] = next;
    return INFOCAP_OK;
}

static infocap_status parse_value(parser *job, int kind) {
    step next = {.kind = kind, .name = job->filter->name_count - 1};
    const char *before = job->at;
    IC_TRY(take_text(job, "a value", &next.value));
    if (!ic_parse_number(ic_span_of(next.value), &next.number))
        next.number = NAN;
    if (kind == EQUAL || !isnan(next.number))
        return emit(job, next);
    job->at = before;
    return expected(job, "a number");
}

static infocap_status parse_list(parser *job) {
    const bool square = take_sign(job, "[");
    if (!square && !take_sign(job, "("))
        return expected(job, "a list in brackets");
    IC_TRY(parse_value(job, EQUAL));
    while (take_sign(job, ",")) {
        IC_TRY(parse_value(job, EQUAL));
        IC_TRY(emit(job, (step){.kind = OR}));
    }
    return take_sign(job, square ? "]" : ")") ? INFOCAP_OK : expected(job, "the list's end");
}

static infocap_status parse_comparison(parser *job) {
    static const struct {
        const char *sign;
        int kind;
    } signs[] = {{"==", EQUAL},         {"=", EQUAL}, {"<=", BELOW | EQUAL},
                 {">=", ABOVE | EQUAL}, {"<", BELOW}, {">", ABOVE}};
    ic_row_filter *filter = job->filter;
    IC_TRY(IC_RESERVE(job->context, job->arena, filter->names, job->name_capacity,
                      filter->name_count + 1));
    IC_TRY(take_text(job, "a column's heading", &filter->names[filter->name_count++]));
    for (int64_t s = 0; s < IC_COUNT(signs); s++)
        if (take_sign(job, signs[s].sign))
            return parse_value(job, signs[s].kind);
    const bool differs = take_sign(job, "!=");
    const bool negated = differs || take_keyword(job, "not");
    if (!differs && !take_keyword(job, "in"))
        return expected(job, "==, !=, <, <=, >, >= or in");
    IC_TRY(differs ? parse_value(job, EQUAL) : parse_list(job));
    return negated ? emit(job, (step){.kind = NOT}) : INFOCAP_OK;
}

static bool take_joint(parser *job, int kind) {
    return kind == OR ? take_keyword(job, "or") || take_sign(job, "||") || take_sign(job, "|")
                      : take_keyword(job, "and") || take_sign(job, "&&") || take_sign(job, "&");
}

/* Terms joined by OR or by AND or, for NOT, a single term. */
// NOLINTNEXTLINE(misc-no-recursion): to MOST_DEPTH
static infocap_status parse(parser *job, int kind, int depth) {
    if (depth > MOST_DEPTH)
        return expected(job, "fewer brackets");
    if (kind != NOT) {
        const int inner = kind == OR ? AND : NOT;
        IC_TRY(parse(job, inner, depth));
        while (take_joint(job, kind)) {
            IC_TRY(parse(job, inner, depth));
            IC_TRY(emit(job, (step){.kind = kind}));
        }
        return INFOCAP_OK;
    }
    if (take_keyword(job, "not") || take_sign(job, "!")) {
        IC_TRY(parse(job, NOT, depth + 1));
        return emit(job, (step){.kind = NOT});
    }
    if (!take_sign(job, "("))
        return parse_comparison(job);
    IC_TRY(parse(job, OR, depth + 1));
    return take_sign(job, ")") ? INFOCAP_OK : expected(job, "a closing bracket");
}

infocap_status ic_row_filter_new(infocap_context *context, ic_arena *arena, const char *text,
                                 ic_row_filter *filter) {
    if (strlen(text) > MOST_BYTES)
        return IC_FAIL(context, INFOCAP_ERROR_LIMIT, "{where} is past the limit of %d bytes",
                       MOST_BYTES);
    *filter = (ic_row_filter){.text = IC_OR_RETURN(ic_copy_text(context, arena, text))};
    parser job = {.context = context, .arena = arena, .filter = filter, .at = filter->text};
    IC_TRY(parse(&job, OR, 0));
    return *job.at ? expected(&job, "\"and\" or \"or\"") : INFOCAP_OK;
}

static bool is_same_text(const char *cell, const char *value) {
    if (ic_cell_in(value, " true false "))
        return ic_span_is(ic_span_of(cell), value);
    return strcmp(cell, value) == 0 ||
           ((!*value || strcmp(value, "NA") == 0) && ic_is_missing(cell));
}

static infocap_status compare(infocap_context *context, const step *test, const char *name,
                              const char *cell, char mark, bool *holds) {
    double number = NAN;
    if (!isnan(test->number) && ic_parse_cell(cell, mark, &number)) {
        *holds = (test->kind & (number < test->number   ? BELOW
                                : number > test->number ? ABOVE
                                                        : EQUAL)) != 0;
        return INFOCAP_OK;
    }
    *holds = test->kind == EQUAL && is_same_text(cell, test->value);
    if (test->kind == EQUAL || ic_is_missing(cell))
        return INFOCAP_OK;
    return IC_FAIL(context, INFOCAP_ERROR_FORMAT,
                   "{where} compares %s with %s by size, but \"%.*s\" is no number", name,
                   test->value, IC_SHOW(ic_span_of(cell)));
}

infocap_status ic_row_filter_test(infocap_context *context, const ic_row_filter *filter,
                                  const char *const *cells, char decimal_mark, bool *passes) {
    uint64_t results = 0; /* a stack, with its top in the lowest bit */
    for (const step *next = filter->steps; next < filter->steps + filter->step_count; next++) {
        const uint64_t top = results & 1;
        bool holds = false;
        if (next->kind == NOT) {
            results ^= 1;
        } else if (next->kind == OR) {
            results = (results >> 1) | top;
        } else if (next->kind == AND) {
            results = (results >> 1) & (~(uint64_t)1 | top);
        } else {
            IC_TRY(compare(context, next, filter->names[next->name], cells[next->name],
                           decimal_mark, &holds));
            results = results << 1 | holds;
        }
    }
    *passes = results & 1;
    return INFOCAP_OK;
}

#include "core/spelling.h"

#include "core/core.h"

/* Rules are packed as subject, spelling, subject, ..., and end with an empty subject. */
static const char C_RULES[] = "OPTION\0the setting $n\0"
                              "CHOICE\0the setting $n = $v\0"
                              "SWITCH\0the setting $n = 1\0"
                              "STEP\0infocap_sequence_$n\0"
                              "ENTRY\0the setting $n, with \"$k\" and $v\0"
                              "NO_ENTRY\0the setting $n, with \"$k\" and \"\"\0"
                              "EMPTY\0an empty list for the setting $n\0"
                              "columns\0column\0groups\0group\0decimal\0decimal_mark\0";

static const char NAME_LETTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789_";

typedef struct {
    const char *start;
    size_t length;
} piece;

typedef struct {
    const char *form;
    piece name, key, value;
} mark;

typedef struct {
    char *buffer;
    int64_t size, length;
} output;

infocap_status infocap_context_spell_settings(infocap_context *context, const char *const *subjects,
                                              const char *const *spellings, int64_t count) {
    IC_BEGIN(context);
    IC_REQUIRE_ARRAY(context, subjects, count);
    IC_REQUIRE_ARRAY(context, spellings, count);
    char rules[IC_RULES_SIZE] = "";
    char *next = rules;
    for (int64_t i = 0; i < count; i++) {
        IC_REQUIRE(context, subjects[i] && *subjects[i] && spellings[i],
                   "rule %" PRId64 " lacks its subject or its spelling", i + 1);
        IC_REQUIRE(context,
                   (size_t)(next - rules) + strlen(subjects[i]) + strlen(spellings[i]) + 2 <
                       sizeof rules,
                   "the rules of spelling must fit in %d bytes", IC_RULES_SIZE);
        next = ic_write_text(ic_write_text(next, subjects[i]) + 1, spellings[i]) + 1;
    }
    memcpy(context->spelling_rules, rules, sizeof rules);
    return INFOCAP_OK;
}

static piece whole(const char *text) {
    return (piece){text, strlen(text)};
}

static piece look_up(const char *rules, piece subject, piece fallback) {
    while (*rules) {
        const piece spelling = whole(rules + strlen(rules) + 1);
        if (strlen(rules) == subject.length && memcmp(rules, subject.start, subject.length) == 0)
            return spelling;
        rules = spelling.start + spelling.length + 1;
    }
    return fallback;
}

const char *ic_spelling(const infocap_context *context, const char *subject, const char *fallback) {
    return look_up(context->root->spelling_rules, whole(subject), whole(fallback)).start;
}

bool ic_counts_from_zero(const infocap_context *context) {
    return *ic_spelling(context, "FIRST_ROW", "1") == '0';
}

ic_line_name ic_count_row(int64_t row, bool from_zero) {
    ic_line_name name;
    ic_format(name.text, sizeof name.text, "row %" PRId64 "%s", row + !from_zero,
              from_zero ? " (from 0)" : "");
    return name;
}

ic_line_name ic_name_line(const ic_table_rows *rows, int64_t line) {
    int64_t row = 0;
    while (rows && row < rows->count && rows->lines[row] <= line)
        row++;
    ic_line_name name = {"its headings"};
    if (!rows)
        ic_format(name.text, sizeof name.text, "line %" PRId64, line);
    else if (row > 0)
        name = ic_count_row(row - 1, rows->are_from_zero);
    return name;
}

/* `end` is the closing brace. */
static mark read_mark(const char *at, const char *end) {
    mark read = {.form = "OPTION", .name = {at, strspn(at, NAME_LETTERS)}};
    at += read.name.length;
    if (*at == '[') {
        read.key = (piece){at + 1, strspn(at + 1, NAME_LETTERS)};
        at += read.key.length + 2;
        read.form = read.key.length == 0 ? "EMPTY" : at + 1 < end ? "ENTRY" : "NO_ENTRY";
    } else if (*at == '(') {
        read.form = "STEP";
        at += 2;
    } else if (*at == '=' || *at == '!') {
        read.form = *at == '=' ? "CHOICE" : "SWITCH";
    }
    if (at < end)
        read.value = (piece){at + 1, (size_t)(end - at - 1)};
    return read;
}

static void put(output *to, piece text, char underscore) {
    for (size_t i = 0; i < text.length; i++, to->length++)
        if (to->length < to->size - 1)
            to->buffer[to->length] = (char)(text.start[i] == '_' ? underscore : text.start[i]);
}

/* Returns the interface's name for the setting. */
static piece put_mark(output *to, const char *rules, const mark *setting) {
    const piece name = look_up(rules, setting->name, setting->name);
    for (const char *at = look_up(rules, whole(setting->form), whole("$n")).start; *at; at++) {
        if (*at != '$' || !at[1]) {
            if (setting->value.length > 0 || strcmp(at, " $v") != 0)
                put(to, (piece){at, 1}, '_');
            continue;
        }
        at++;
        put(to,
            *at == 'k'   ? setting->key
            : *at == 'v' ? setting->value
                         : name,
            *at == 'h' ? '-' : '_');
    }
    return name;
}

static void list_setting(char *settings, piece name) {
    for (const char *at = settings; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        if (length == name.length && memcmp(at, name.start, length) == 0)
            return;
        at += length;
    }
    const size_t used = strlen(settings);
    if (used + name.length + 2 <= IC_SETTINGS_SIZE)
        ic_format(settings + used, IC_SETTINGS_SIZE - used, "%s%.*s", used ? " " : "",
                  (int)name.length, name.start);
}

/* Where the format's character at `place` went: the length that the format before it gives. */
static size_t formatted_place(const char *format, const char *place, va_list arguments) {
    char before[IC_MESSAGE_SIZE];
    ic_format(before, sizeof before, "%.*s", (int)(place - format), format);
    va_list copy;
    va_copy(copy, arguments);
    const int length = ic_vformat(NULL, 0, before, copy);
    va_end(copy);
    return (size_t)length;
}

int64_t ic_spell(const infocap_context *context, const char *format, va_list arguments,
                 const char *text, char *buffer, int64_t size, char *settings) {
    const char *rules = *context->root->spelling_rules ? context->root->spelling_rules : C_RULES;
    output to = {buffer, size, 0};
    size_t done = 0;
    for (const char *open = strchr(format, '{'); open; open = strchr(open + 1, '{')) {
        const char *close = strchr(open, '}');
        if (!close || strspn(open + 1, NAME_LETTERS) == 0)
            continue;
        const size_t from = formatted_place(format, open, arguments);
        const size_t end = formatted_place(format, close, arguments);
        if (from < done || from >= strlen(text))
            break;
        put(&to, (piece){text + done, from - done}, '_');
        done = (size_t)ic_min((int64_t)end + 1, (int64_t)strlen(text));
        if (done <= end) /* the message was cut short within the mark */
            break;
        mark setting = read_mark(text + from + 1, text + end);
        if (context->steps_are_settings && strcmp(setting.form, "STEP") == 0)
            setting.form = "OPTION";
        const piece name = put_mark(&to, rules, &setting);
        if (settings)
            list_setting(settings, name);
    }
    put(&to, whole(text + done), '_');
    if (size > 0)
        buffer[ic_min(to.length, size - 1)] = '\0';
    return to.length;
}

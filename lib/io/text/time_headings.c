#include "io/text/time_headings.h"

static const char TIME_WORDS[] =
    " time timer times timestamp timestamps datetime elapsed zeit temps "
    "nsec nsecs nanosec tiempo tempo tijd aika tid czas 时间 時間 "
    "시간 время Время ";
static const char DOUBTFUL_TIME_WORDS[] = " ts stamp epoch epoc clock utc unix date datenum ";
static const char FOREIGN_UNITS[] =
    " pct percent percentage perc cycle cycles norm normalized normalised tick ticks frames "
    "samples beat beats week weeks month months year years jiffy au ";

/* These say where a time starts, or which computer stamped a row. */
static const char ORIGINS[] =
    " relative rel absolute abs elapsed total cumulative since from after start utc gmt local unix "
    "epoch posix device system sys host sensor pc computer global wall real realtime monotonic "
    "trial session block task run experiment exp recording recorded game app unity lsl ros server "
    "client sent received recv arrival hardware hw software sw ";
static const char BEFORE_ORIGINS[] = " since from after of ";
static const char FILLERS[] =
    " t x in raw corrected adjusted aligned shifted zeroed sync synced interp interpolated "
    "resampled original new now current passed series stamps value values point points step steps "
    "vec vector axis array base data ";

/* Owners that are known to be no unit. Any other shows itself in a channel's name. */
static const char SOURCES[] =
    " a b c l r left right emg eeg ecg imu acc accel gyro gyr mag gps mocap cam camera video audio "
    "frame sample eye gaze head hand mouse cursor touch pen force marker tracker robot sim ";

bool ic_is_time_word(ic_span word) {
    return ic_word_in(word, TIME_WORDS);
}

bool ic_may_be_time_word(ic_span word) {
    return ic_word_in(word, DOUBTFUL_TIME_WORDS) || ic_is_time_word(ic_unnumbered(word));
}

/* Where the first word divides if it is two, as timems and emgtime are; else NULL. */
static const char *joint_in(ic_span word) {
    static const char *const stems[] = {"time", "timestamp"};
    for (int64_t i = 0; i < IC_COUNT(stems) && !ic_is_time_word(word); i++) {
        const ptrdiff_t length = (ptrdiff_t)strlen(stems[i]);
        if (word.end - word.start <= length)
            break;
        if (ic_span_is((ic_span){word.end - length, word.end}, stems[i]))
            return word.end - length;
        if (ic_span_starts(word, stems[i]) &&
            ic_seconds_in((ic_span){word.start + length, word.end}) > 0 &&
            word.end - word.start > length + 1) /* timed is not in days */
            return word.start + length;
    }
    return NULL;
}

static ic_words words_of(const char *name) {
    ic_words words = {0};
    ic_add_words(&words, name);
    const char *joint = words.count > 0 ? joint_in(words.items[0]) : NULL;
    if (joint) {
        words.items[0].end = joint;
        words.count = 1;
        ic_add_words(&words, joint);
    }
    return words;
}

bool ic_names_time(const char *name) {
    const ic_words words = words_of(name);
    for (int i = 0; i < words.count; i++)
        if (ic_is_time_word(words.items[i]))
            return true;
    return false;
}

static bool is_owner(ic_span word) {
    return !ic_is_time_word(word) && !ic_may_be_time_word(word) && ic_seconds_in(word) == 0 &&
           !ic_word_in(word, ORIGINS) && !ic_word_in(word, FILLERS);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool may_be_unit(ic_span word) {
    return is_owner(word) && !ic_word_in(ic_unnumbered(word), SOURCES) &&
           !(is_digit(*word.start) && is_digit(word.end[-1]));
}

ic_clock_name ic_clock_name_of(const char *name) {
    const ic_words words = words_of(name);
    ic_clock_name clock = {.origin = ic_span_of("")};
    for (const ic_span *word = words.items; word < words.items + words.count; word++) {
        if (clock.origin.start == clock.origin.end && ic_word_in(*word, ORIGINS))
            clock.origin = *word;
        if (ic_word_in(*word, BEFORE_ORIGINS))
            break;
        if (is_owner(*word))
            clock.owner.items[clock.owner.count++] = *word;
    }
    return clock;
}

bool ic_clock_owns(const ic_clock_name *clock, const char *channel) {
    ic_words words = {0};
    ic_add_words(&words, channel);
    for (int i = 0; i < clock->owner.count; i++) {
        int at = 0;
        while (at < words.count && !ic_same_word(words.items[at], clock->owner.items[i]))
            at++;
        if (at == words.count)
            return false;
    }
    return clock->owner.count > 0;
}

bool ic_has_unknown_suffix(const char *name) {
    const ic_words words = words_of(name);
    const ic_words owner = ic_clock_name_of(name).owner;
    return words.count > 1 && owner.count > 0 &&
           owner.items[owner.count - 1].start == words.items[words.count - 1].start &&
           may_be_unit(words.items[words.count - 1]);
}

/* A multiple, as in "(10 ms)" or "(s/100)", counts as an unknown unit. */
double ic_time_unit_of(const char *name, const char *unit_cell) {
    const ic_words unit = ic_unit_words(name, unit_cell);
    if (unit.count > 1 && (is_digit(*unit.items[0].start) ||
                           (*unit.items[0].end == '/' && is_digit(*unit.items[1].start))))
        return -1;
    ic_words all = words_of(name);
    ic_add_words(&all, unit_cell);
    double seconds = 0;
    /* R makes "Time...." of "Time (%)". */
    const bool is_blotted = strstr(name, "....");
    bool names_another = is_blotted || (unit.count > 0 && may_be_unit(unit.items[0])) ||
                         strchr(name + (*name == '%'), '%') || strchr(unit_cell, '%');
    for (int i = 0; i < all.count; i++) {
        names_another |= ic_word_in(all.items[i], FOREIGN_UNITS);
        /* The time of day is not in days. */
        if (ic_seconds_in(all.items[i]) > 0 && !(i > 0 && ic_span_is(all.items[i - 1], "of")))
            seconds = ic_seconds_in(all.items[i]);
    }
    return seconds == 0 && names_another ? -1 : seconds;
}

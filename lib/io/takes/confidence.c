#include "io/takes/confidence.h"

#include "io/text/heading_meaning.h"
#include "pointing/grouping.h"

infocap_status ic_mark_short_confidences(infocap_context *context, const char *const *names,
                                         int64_t count, bool *marks) {
    IC_SCRATCH(context, scratch);
    /* The names, then each with a y for that letter. */
    const char **both = IC_TRY_ARRAY(context, scratch, const char *, 2 * count);
    int32_t *numbers = IC_TRY_ARRAY(context, scratch, int32_t, 2 * count);
    IC_FOR (context, c, count, 1)
        both[c] = both[count + c] = names[c] + strspn(names[c], "'");
    const char **copies = IC_OR_RETURN(ic_copy_texts(context, scratch, both, 2 * count));
    IC_FOR (context, c, count, IC_LABEL_SIZE) {
        char *letter = (char *)ic_confidence_letter(copies[count + c]);
        marks[c] = letter;
        if (letter)
            *letter = *letter < 'a' ? 'Y' : 'y';
    }
    int64_t distinct = 0;
    IC_TRY(ic_number_texts(context, copies, 2 * count, numbers, &distinct));
    int32_t last_name = 0;
    IC_FOR (context, c, count, 1)
        last_name = numbers[c] > last_name ? numbers[c] : last_name;
    IC_FOR (context, c, count, 1)
        marks[c] &= numbers[count + c] <= last_name;
    return INFOCAP_OK;
}

/* Numbers the columns by the point that their names give; `points` is 0 for no point. */
static infocap_status number_points(const ic_table *table, const ic_layout *layout,
                                    int32_t *points) {
    IC_SCRATCH(table->context, scratch);
    const char **stems = IC_TRY_ARRAY(table->context, scratch, const char *, layout->count + 1);
    stems[0] = " ";
    IC_FOR (table->context, c, layout->count, IC_LABEL_SIZE) {
        const ic_column *column = &layout->columns[c];
        ic_label stem;
        const bool rates = column->role == IC_COLUMN_CONFIDENCE;
        const bool found = column->name && ic_point_named(column->name, rates, &stem);
        stems[c + 1] =
            IC_OR_RETURN(found ? ic_copy_text(table->context, scratch, stem.text) : stems[0]);
    }
    int64_t distinct = 0;
    return ic_number_texts(table->context, stems, layout->count + 1, points, &distinct);
}

/* Gives each coordinate that lacks one the nearest confidence of its point, on one side. */
static void take_nearest(ic_layout *layout, const int32_t *points, int64_t *latest, int step) {
    for (int64_t done = 0; done < layout->count; done++) {
        const int64_t c = step > 0 ? done : layout->count - 1 - done;
        ic_column *column = &layout->columns[c];
        if (column->role == IC_COLUMN_CONFIDENCE && points[c])
            latest[points[c]] = c + 1;
        else if (column->role == IC_COLUMN_CHANNEL && !column->confidence)
            column->confidence = latest[points[c]];
    }
}

/* For coordinates that go by other names than x, y and z, such as u and v. */
static void rate_channels_before(ic_layout *layout) {
    for (int64_t c = 0, run = 0; c < layout->count; c++) {
        const ic_column_role role = layout->columns[c].role;
        for (int64_t back = 1; role == IC_COLUMN_CONFIDENCE && run <= 3 && back <= run; back++)
            layout->columns[c - back].confidence = run > 1 ? c + 1 : 0;
        run = role == IC_COLUMN_CHANNEL ? run + 1 : 0;
    }
}

/* Where no name matches, a lone confidence is that of the whole frame, and several go by place. */
static void rate_by_place(ic_layout *layout) {
    int64_t count = 0;
    for (int64_t c = 0; c < layout->count; c++) {
        if (layout->columns[c].confidence)
            return;
        count += layout->columns[c].role == IC_COLUMN_CONFIDENCE;
    }
    if (count > 1)
        rate_channels_before(layout);
    const int64_t only = ic_column_of(layout, IC_COLUMN_CONFIDENCE);
    layout->rates_whole_frames = count == 1;
    for (int64_t c = 0; count == 1 && c < layout->count; c++)
        if (layout->columns[c].role == IC_COLUMN_CHANNEL)
            layout->columns[c].confidence = only + 1;
}

infocap_status ic_assign_confidences(const ic_table *table, ic_layout *layout) {
    infocap_context *context = table->context;
    if (ic_column_of(layout, IC_COLUMN_CONFIDENCE) >= 0) {
        IC_SCRATCH(context, scratch);
        int32_t *points = IC_TRY_ARRAY(context, scratch, int32_t, layout->count + 1);
        int64_t *latest = IC_TRY_ARRAY(context, scratch, int64_t, layout->count + 1);
        bool *used = IC_TRY_ARRAY(context, scratch, bool, layout->count + 1);
        IC_TRY(number_points(table, layout, points));
        take_nearest(layout, points + 1, latest, -1);
        take_nearest(layout, points + 1, latest, 1);
        rate_by_place(layout);
        for (int64_t c = 0; c < layout->count; c++)
            used[layout->columns[c].confidence] = true;
        for (int64_t c = 0; c < layout->count; c++)
            if (layout->columns[c].role == IC_COLUMN_CONFIDENCE && !used[c + 1])
                layout->columns[c].role = IC_COLUMN_SKIPPED;
    }
    const bool any = ic_column_of(layout, IC_COLUMN_CONFIDENCE) >= 0;
    return ic_check_take_options(context, table->reader, table->file->path,
                                 IC_HAS_CLOCKS | (any ? IC_HAS_CONFIDENCES : 0));
}

typedef struct {
    const ic_body *body;
    double least;
    int64_t *raters;   /* per channel: the column of its confidence, or -1 */
    int64_t *found_in; /* per column: 1 + the last frame in which its point had a place */
    bool *marks;
    int64_t lost;
} sifting;

/* OpenPose writes 0, 0 with a confidence of 0, and DeepLabCut -1 for all three. */
static void sift_frame(sifting *job, int64_t t) {
    const infocap_sequence *take = job->body->take;
    double *frame = take->values + t * take->channels;
    for (int64_t c = 0; c < take->channels; c++)
        if (job->raters[c] >= 0 && frame[c] != 0 && frame[c] != -1)
            job->found_in[job->raters[c]] = t + 1;
    for (int64_t c = 0; c < take->channels; c++) {
        const int64_t rater = job->raters[c];
        const double confidence = rater < 0 ? NAN : job->body->beside[rater][t];
        const bool is_lost = rater >= 0 && !(confidence > 0) && job->found_in[rater] != t + 1;
        if (isnan(frame[c]) || !(is_lost || (job->least > 0 && confidence < job->least)))
            continue;
        frame[c] = NAN;
        job->marks[c] = true;
        job->lost++;
    }
}

/* A game's score is 0 too while its cursor is at 0, 0, but it is whole and grows. */
static bool counts_points(const double *values, int64_t frames) {
    bool exceeds_one = false;
    for (int64_t t = 0; t < frames; t++) {
        if (values[t] > floor(values[t]) || (t > 0 && values[t] <= 0 && values[t - 1] > 0))
            return false;
        exceeds_one |= values[t] > 1;
    }
    return exceeds_one || !(values[frames - 1] > 0);
}

infocap_status ic_apply_confidences(const ic_table *table, const ic_layout *layout, ic_body *body) {
    const int64_t first = ic_column_of(layout, IC_COLUMN_CONFIDENCE);
    if (first < 0 || body->take->frames == 0 ||
        (layout->rates_whole_frames && !(table->reader->min_confidence > 0) &&
         counts_points(body->beside[first], body->take->frames)))
        return INFOCAP_OK;
    infocap_context *context = table->context;
    infocap_sequence *take = body->take;
    IC_SCRATCH(context, scratch);
    sifting job = {body,
                   table->reader->min_confidence,
                   IC_TRY_ARRAY(context, scratch, int64_t, take->channels),
                   IC_TRY_ARRAY(context, scratch, int64_t, layout->count),
                   IC_TRY_ARRAY(context, scratch, bool, take->channels),
                   0};
    for (int64_t c = 0, channel = 0; c < layout->count; c++)
        if (layout->columns[c].role == IC_COLUMN_CHANNEL)
            job.raters[channel++] = layout->columns[c].confidence - 1;
    IC_FOR (context, t, take->frames, take->channels)
        sift_frame(&job, t);
    if (job.lost == 0)
        return INFOCAP_OK;
    if (job.least > 0)
        return ic_note_channels(context, take, take, job.marks,
                                "%" PRId64 " value%s with a confidence below %g became gaps in",
                                IC_PLURAL(job.lost), job.least);
    return ic_note_channels(context, take, take, job.marks,
                            "%" PRId64 " value%s of points that were not found became gaps in",
                            IC_PLURAL(job.lost));
}

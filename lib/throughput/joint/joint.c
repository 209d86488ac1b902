/* The steps from a set of takes to the joint estimator's result. */
#include "throughput/joint/summary.h"
#include "throughput/joint/test.h"
#include "throughput/joint/twins.h"

static ic_label label_of(const ic_intake *intake, int64_t take) {
    const ic_take *given = &intake->takes[intake->ranks[take]];
    return ic_take_label(given->sequence, given->role);
}

static infocap_status take_in(infocap_context *context, ic_arena *arena,
                              const ic_joint_request *request, ic_notices *notices,
                              ic_intake *intake) {
    ic_side *sides = IC_TRY_ARRAY(context, arena, ic_side, request->count);
    double rate = 0;
    for (int64_t k = 0; k < request->count; k++) {
        IC_TRY(
            ic_estimation_side(context, arena, request->estimator, request->takes[k], &sides[k]));
        rate = fmax(rate, request->takes[k].sequence->rate);
    }
    return ic_intake_of(context, arena, request->takes, sides, request->count, rate, notices,
                        intake);
}

static infocap_status register_takes(infocap_context *context, ic_arena *arena,
                                     const ic_joint_request *request, const ic_intake *intake,
                                     ic_registration *found) {
    *found = (ic_registration){0};
    if (ic_aligner_searches(request->aligner))
        return ic_register(context, arena, &intake->set, IC_PLAIN_SEARCH, found);
    if (request->path.count == 0)
        return ic_warps_in_step(context, arena, &intake->set, &found->warps);
    ic_path path = request->path;
    IC_TRY(IC_DUPLICATE(context, arena, path.steps, request->path.steps, path.count));
    if (intake->ranks[0] != 0)
        ic_path_swap(path);
    return ic_register_along(context, arena, &intake->set, path, found);
}

/* A copy would count as fresh evidence, and as a performance without noise. */
static infocap_status drop_twins(infocap_context *context, ic_arena *arena, const ic_warps *warps,
                                 ic_intake *intake, ic_notices *notices) {
    IC_SCRATCH(context, scratch);
    int64_t *originals = IC_TRY_ARRAY(context, scratch, int64_t, intake->set.count);
    IC_TRY(ic_find_originals(context, &intake->set, warps, intake->ranks, originals));
    for (int64_t k = 0, left = intake->set.count; k < intake->set.count; k++) {
        if (originals[k] == k)
            continue;
        if (--left < 2)
            return IC_FAIL(context, INFOCAP_ERROR_UNBOUNDED,
                           "%s is a copy of %s, so the information is unbounded: is a take "
                           "compared with itself, or with a cut, rounded, resampled or filtered "
                           "version of it?",
                           label_of(intake, k).text, label_of(intake, originals[k]).text);
        IC_TRY(ic_notice(context, arena, notices,
                         "%s is left out: it is a copy of %s, perhaps cut, rounded, resampled or "
                         "filtered",
                         label_of(intake, k).text, label_of(intake, originals[k]).text));
    }
    ic_intake_keep(intake, originals);
    return INFOCAP_OK;
}

static infocap_status refuse_shared_channels(infocap_context *context, const ic_intake *intake) {
    const ic_ensemble *set = &intake->set;
    for (int64_t k = 1; k < set->count; k++)
        for (int64_t c = 0; c < set->channels; c++) {
            const ic_signals *x = &set->takes[k - 1];
            int64_t t = 0;
            while (t < x->frames && fabs(ic_frame(x, t)[c] - ic_frame(x + 1, t)[c]) < 1e-12)
                t++;
            if (t == x->frames)
                return IC_FAIL(context, INFOCAP_ERROR_UNBOUNDED,
                               "%s and %s have the very same %s, so the information is unbounded: "
                               "leave out a channel that is not recorded anew in each take",
                               label_of(intake, k - 1).text, label_of(intake, k).text,
                               ic_channel_label(intake->takes->sequence, intake->counted[c]).text);
        }
    return INFOCAP_OK;
}

static infocap_status open_result(infocap_context *context, ic_arena *arena,
                                  const ic_joint_request *request, const ic_notices *notices,
                                  ic_joint_result *result) {
    result->count = request->count;
    result->p = NAN;
    result->takes = IC_TRY_ARRAY(context, arena, ic_joint_take, request->count);
    for (int64_t k = 0; k < request->count; k++) {
        const ic_take *take = &request->takes[k];
        result->takes[k].name = ic_copy_text(
            context, arena, take->sequence->source ? take->sequence->source : take->role);
        if (!result->takes[k].name)
            return INFOCAP_ERROR_MEMORY;
    }
    IC_TRY(ic_notices_append(context, arena, &result->notices, notices));
    return !ic_aligner_is_tuned(request->aligner)
               ? INFOCAP_OK
               : ic_notice(context, arena, &result->notices,
                           "joint finds its own warps from all channels, so the settings of DTW "
                           "and CTW do not bind them; a given path does");
}

static infocap_status fit_model(infocap_context *context, ic_arena *arena, ic_arena *scratch,
                                const ic_joint_request *request, const ic_ledger *ledger,
                                ic_intake *intake, ic_model *model, ic_notices *notices) {
    {
        IC_STAGE(context, 0, 0.3);
        IC_TRY(register_takes(context, scratch, request, intake, &model->registration));
        IC_TRY(drop_twins(context, arena, &model->registration.warps, intake, notices));
    }
    if (intake->set.count < request->count) {
        IC_STAGE(context, 0.3, 0.4);
        IC_TRY(register_takes(context, scratch, request, intake, &model->registration));
    }
    IC_TRY(refuse_shared_channels(context, intake));
    IC_STAGE(context, 0.4, 1);
    IC_TRY(ic_model_measure(context, scratch, &intake->set, ledger,
                            ic_aligner_searches(request->aligner), model));
    if (model->tally.seconds == 0)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the takes overlap on too few frames to measure");
    return INFOCAP_OK;
}

infocap_status ic_joint_measure(infocap_context *context, ic_arena *arena,
                                const ic_joint_request *request, ic_joint_result *result) {
    *result = (ic_joint_result){0};
    IC_TRY(ic_aligner_check(context, request->aligner));
    IC_SCRATCH(context, scratch);
    ic_notices notices = {0};
    ic_intake intake;
    ic_ledger ledger;
    ic_model model = {0};
    IC_TRY(take_in(context, scratch, request, &notices, &intake));
    IC_TRY(open_result(context, arena, request, &notices, result));
    IC_TRY(ic_open_ledger(context, scratch, arena, request->estimator, &intake, result, &ledger));
    const double share = 1 / (double)(1 + (request->test ? request->test->surrogates : 0));
    {
        IC_STAGE(context, 0, share);
        IC_TRY(fit_model(context, arena, scratch, request, &ledger, &intake, &model,
                         &result->notices));
        IC_TRY(ic_summarize(context, arena, &intake, &ledger, &model, result));
    }
    IC_STAGE(context, share, 1);
    return request->test
               ? ic_joint_test(context, arena, request, &intake.set, ledger.subsets, result)
               : INFOCAP_OK;
}

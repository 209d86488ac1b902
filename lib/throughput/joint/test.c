#include "throughput/joint/test.h"

#include "core/parallel.h"
#include "stats/distribution.h"
#include "throughput/uncertainty/surrogate.h"

typedef struct {
    const ic_joint_request *request;
    const ic_ensemble *set;
    ic_ledger ledger;
    ic_surrogate_model *models;
    double *bps, *scores;
} job;

static infocap_status measure_surrogate(infocap_context *context, int64_t index, void *shared) {
    const job *work = shared;
    ic_random random = ic_random_new((uint64_t)work->request->test->seed, (uint64_t)index);
    IC_SCRATCH(context, scratch);
    ic_ensemble set = *work->set;
    set.takes = IC_TRY_ARRAY(context, scratch, ic_signals, set.count);
    for (int64_t k = 0; k < set.count; k++) {
        IC_TRY(ic_signals_new(context, scratch, work->set->takes[k].frames, set.channels,
                              &set.takes[k]));
        IC_TRY(ic_surrogate_values(context, &work->models[k], &random, set.takes[k].values));
    }
    const bool searching = ic_aligner_searches(work->request->aligner);
    ic_model model = {0};
    IC_STAGE(context, 0, 0);
    IC_TRY(searching ? ic_register(context, scratch, &set, IC_PLAIN_SEARCH, &model.registration)
                     : ic_warps_in_step(context, scratch, &set, &model.registration.warps));
    IC_TRY(ic_model_measure(context, scratch, &set, &work->ledger, searching, &model));
    work->scores[index] = model.score;
    work->bps[index] = ic_credence(model.score) * fmax(model.tally.amounts[0], 0) / M_LN2 /
                       (model.tally.seconds + 1e-100);
    return INFOCAP_OK;
}

infocap_status ic_joint_test(infocap_context *context, ic_arena *arena,
                             const ic_joint_request *request, const ic_ensemble *set,
                             const bool *counted, ic_joint_result *result) {
    const int64_t surrogates = request->test->surrogates;
    IC_SCRATCH(context, scratch);
    job work = {request,
                set,
                ic_ledger_for(counted, 1, 1, set->channels),
                IC_TRY_ARRAY(context, scratch, ic_surrogate_model, set->count),
                result->surrogate_bps = IC_TRY_RAW(context, arena, double, surrogates),
                IC_TRY_RAW(context, scratch, double, surrogates)};
    for (int64_t k = 0; k < set->count; k++) {
        IC_SCRATCH(context, own);
        ic_signals centred = set->takes[k];
        IC_TRY(IC_DUPLICATE(context, own, centred.values, set->takes[k].values,
                            centred.frames * centred.channels));
        IC_TRY(ic_signals_centre(context, &centred));
        IC_TRY(ic_surrogate_model_fit(context, scratch, ic_as_matrix(&centred), set->rate,
                                      &work.models[k]));
        /* Longer runs keep more of a take's own shape, and more takes still give enough signs. */
        work.models[k].run *= (set->count - 1) * (set->count - 1);
    }
    IC_TRY(ic_parallel_for(context, surrogates, measure_surrogate, &work));
    int64_t as_high = 0;
    for (int64_t i = 0; i < surrogates; i++)
        as_high += work.scores[i] >= result->score;
    /* Surrogates of a short take are a little less alike than real unrelated ones, and the score's
     * own distribution is only roughly normal. So the takes must pass by both. */
    result->p =
        fmax((double)(as_high + 1) / (double)(surrogates + 1), ic_normal_cdf(-result->score));
    return INFOCAP_OK;
}

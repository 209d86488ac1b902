/* One fit to all of a log's trials. */
#include "pointing/grouping.h"
#include "pointing/person_fits.h"

infocap_status infocap_fit_trials(infocap_context *context, const infocap_trials *trials,
                                  const infocap_fit_settings *settings, infocap_fit **out) {
    IC_BEGIN_OUT(context, out);
    IC_REQUIRE_POINTER(context, trials);
    settings = ic_fit_settings_or_default(settings);
    IC_REQUIRE(context, settings->by_count == 0,
               "a single fit takes all trials as one set; an analysis gives one for each %s",
               settings->by[0]);
    IC_REQUIRE(context, !settings->contrasts.asked,
               "a single fit has no conditions to compare; an analysis does");
    ic_factors varying;
    ic_factors_beside(trials, &(ic_factors){0}, &varying);
    if (varying.count > 0 && !settings->by)
        return IC_FAIL(context, INFOCAP_ERROR_DATA,
                       "the trials differ in %s, which a single fit would pool: a pointing "
                       "analysis fits each set, or {by[]} asks for one fit to them all",
                       ic_varying_names(&varying).text);
    IC_TRY(ic_check_seed(context, settings));
    const ic_fit_options options = ic_options_for(settings, trials);
    IC_TRY(ic_check_conventions(context, &options, trials));
    IC_SCRATCH(context, scratch);
    ic_cells cells;
    IC_TRY(ic_cells_new(context, scratch, trials, NULL, trials->count, options.tolerance, &cells));
    IC_OWNED infocap_fit *fit = NULL;
    IC_TRY(ic_fit_cells(context, &cells, &options, &fit));
    IC_TRY(ic_require_fit(context, fit));
    IC_TRY(
        ic_fit_people(context, &fit->memory, trials, NULL, trials->count, &options, &fit->people));
    IC_TRY(ic_note_merged(context, &fit->memory, &fit->notices, trials, &(ic_factors){0},
                          "the fit pools its trials"));
    *out = IC_TAKE(fit);
    return INFOCAP_OK;
}

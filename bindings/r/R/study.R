# Many sets of takes, from a long table or from labelled files.

# They show where rows were lost, and have no name, as in a file.
with_row_numbers <- function(source) {
  rows <- attr(source, "row.names")
  if (!is.integer(rows)) rows <- seq_len(nrow(source))
  saved <- source[[1]]
  if (is.integer(saved) && !anyDuplicated(saved) && is_row_numbers(source, saved)) rows <- saved
  if (is_row_numbers(source, rows)) source <- source[-1]
  may_jump <- any(diff(rows) != 1L) && length(source) > 1L && nzchar(names(source)[1])
  if (may_jump) list2DF(c(list(rows), flat_columns(source))) else source
}

# Gives the options to the study's settings, to its reader, or to the further handles.
open_study <- function(source, take, by, options, handles = list()) {
  if (!is.null(names(options[["rename"]]))) {
    options$rename <- paste0(names(options$rename), "=", options$rename)
  }
  for (name in intersect(c("keep", "drop"), names(options))) {
    if (!is.null(options[[name]])) options[[name]] <- as_patterns(options[[name]])
  }
  options$rate <- settle_rate(NULL, options[["rate"]])
  refusing(options, setdiff(log_options, if (length(handles)) "groups"), "a study")
  own <- list(study_settings = c_study_settings_new(), reader = c_reader_new())
  set_options(c(list(take = take, by = by), options), handles = c(handles, own))
  if (is.character(source)) {
    return(c_study_new(own$study_settings, own$reader, NULL, path.expand(source)))
  }
  if (!is.data.frame(source)) refuse("`source` must be a data frame, a pattern or paths")
  table <- table_handle(with_row_numbers(source), options[intersect(names(options), text_options)])
  c_study_new(own$study_settings, own$reader, table, character())
}

analyze_study <- function(source, take = NULL, by = NULL, ..., estimator = "joint", align = "ctw",
                          test = FALSE, points = NULL, rate = NULL, keep = NULL, drop = NULL,
                          resample = NULL, lowpass = NULL, cycles = NULL, checks = NULL,
                          groups = NULL, level = NULL, threads = NULL, progress = NULL) {
  options <- given(..., points = points, rate = rate, keep = keep, drop = drop, resample = resample,
                   lowpass = lowpass, cycles = cycles, checks = checks, groups = groups,
                   level = level, threads = threads, progress = progress, test = test)
  in_scope({
    how <- new_measurement(estimator, align, list(),
                           uncertainty_settings = c_uncertainty_settings_new())
    study <- open_study(source, take, by, options, how)
    report <- c_study_measure(study, how$uncertainty_settings, how$estimator, how$aligner)
    factors <- factors_of(source)
    as_result(keep_levels(report, factors, names(factors)), "study")
  })
}

read_study <- function(source, take = NULL, by = NULL, ..., points = NULL, rate = NULL, keep = NULL,
                       drop = NULL, resample = NULL, lowpass = NULL, cycles = NULL) {
  options <- given(..., points = points, rate = rate, keep = keep, drop = drop, resample = resample,
                   lowpass = lowpass, cycles = cycles)
  in_scope({
    study <- open_study(source, take, by, options)
    survey <- c_study_survey(study)
    labels <- unname(survey$sets[seq_along(survey$settings$by)])
    names <- if (length(labels)) do.call(paste, labels) else "all"
    lapply(stats::setNames(seq_along(names), names), function(set) {
      if (nzchar(survey$sets$reason[set])) {
        raise("data", paste0(names[set], ": ", survey$sets$reason[set]))
      }
      in_scope({
        takes <- c_prepared_new(study, set - 1)
        lapply(seq_len(c_prepared_count(takes)) - 1, function(i) {
          in_scope(sequence_from(c_prepared_take(takes, i)))
        })
      })
    })
  })
}

plot_study <- function(x, factor = NULL, ...) {
  if (!is.null(factor)) return(plot_levels(compare(x$sets, "bps", factor, ...)))
  sets <- x$sets
  labels <- unname(sets[seq_along(x$settings$by)])
  named_intervals(sets$bps, sets$low, sets$high,
                  if (length(labels)) do.call(paste, labels) else "all", 0,
                  list(xlab = "Throughput (bit/s)"), ...)
}

study_view <- list(
  headline = function(x) {
    sprintf("A study of %d sets, from %d channels at %g frames/s (%s)%s", nrow(x$sets),
            length(x$channel_names), x$rate, x$estimator,
            if (nrow(x$set_notices)) "; set_notices has notes on single sets" else "")
  },
  brief = function(x) Filter(function(column) !all(is.na(column) | column == ""), x$sets),
  main = "sets", raw = c("checks", "set_notices"),
  plot = plot_study
)

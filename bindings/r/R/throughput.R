# Throughput of pairs and sets of takes, its uncertainty, and simulated takes.

# The handles of a measurement, with the options set. Further handles are named by their noun.
new_measurement <- function(estimator, align, options, ..., beside = NULL) {
  handles <- list(estimator = c_estimator_new(estimator), aligner = c_aligner_new(align), ...)
  for (kind in beside) c_estimator_run_beside(handles$estimator, kind)
  set_options(options, handles = handles)
  handles
}

# An estimate that the takes are too short for is NA, so that it keeps its place in a vector.
as_estimate <- function(report, kind) {
  report[intersect(c("bps", "bits"), names(Filter(is.null, report)))] <- NA_real_
  as_result(report, kind)
}

# Positions in a warp lie between frames, so a report does not mark them as indices.
label_joint <- function(report, labels) {
  if (report$estimator != "joint") return(report)
  colnames(report$template) <- colnames(report$template_sd) <- report$channel_names
  colnames(report$warps) <- labels
  report$warps <- report$warps + 1
  if (!is.null(report[["timing"]])) report$timing$warp <- report$timing$warp + 1
  report
}

throughput_from <- function(handle) {
  report <- c_throughput_report(handle)
  as_estimate(label_joint(report, take_labels(report$takes$name)), "throughput")
}

throughput <- function(x, y, estimator = "joint", align = "ctw", rate = NULL, ..., groups = NULL,
                       align_on = NULL, threads = NULL, progress = NULL) {
  options <- given(..., groups = groups, align_on = align_on, threads = threads,
                   progress = progress)
  if (identical(estimator, "all")) estimator <- names(enums$estimator_kind)
  in_scope({
    hows <- lapply(if (length(estimator)) estimator else NA, new_measurement, align, options,
                   beside = if (length(estimator) > 1L) estimator)
    x <- sequence_handle(x, rate)
    y <- sequence_handle(y, rate)
    made <- c_throughput_measure(hows[[1]]$estimator, hows[[1]]$aligner, x, y)
    if (length(hows) == 1L) return(throughput_from(made))
    for (how in hows[-1]) made <- c(made, c_throughput_remeasure(how$estimator, rev(made)[1], x, y))
    as_result(stats::setNames(lapply(made, throughput_from), estimator), "throughputs")
  })
}

take_labels <- function(sources, takes = NULL) {
  labels <- sub("\\.[[:alnum:]]*[[:alpha:]][[:alnum:]]*$", "", sub(".*/", "", sources))
  if (anyDuplicated(labels)) labels <- sources
  labels <- make.unique(ifelse(is.na(labels) | !nzchar(labels), seq_along(labels), labels), " ")
  named <- which(nzchar(names(takes)))
  replace(labels, named, names(takes)[named])
}

name_matrices <- function(report, fields, labels) {
  for (field in fields) {
    if (!is.null(report[[field]])) dimnames(report[[field]]) <- list(x = labels, given = labels)
  }
  report
}

pairwise <- function(takes, estimator = "joint", align = "ctw", rate = NULL, pairs = NULL, ...,
                     align_on = NULL, threads = NULL, progress = NULL) {
  options <- given(..., align_on = align_on, threads = threads, progress = progress)
  in_scope({
    how <- new_measurement(estimator, align, refusing(options, "groups", "a matrix"))
    handles <- sequence_handles(takes, rate)
    measured <- if (is.null(pairs)) {
      c_pairwise_measure(how$estimator, how$aligner, handles)
    } else {
      c_pairwise_measure_some(how$estimator, how$aligner, handles,
                              pairs = check_position_pairs(pairs, "pairs"))
    }
    report <- c_pairwise_report(measured)
    labels <- take_labels(report$takes, takes)
    as_result(name_matrices(report, names(Filter(is.matrix, report)), labels), "pairwise")
  })
}

# `...` holds the takes, as `measure` wants them.
measure_uncertainty <- function(measure, estimator, align, options, ...) {
  settings <- c_uncertainty_settings_new()
  how <- new_measurement(estimator, align, options, uncertainty_settings = settings)
  measure(settings, how$estimator, how$aligner, ...)
}

confidence_interval <- function(x, y, estimator = "joint", align = "ctw", rate = NULL, ...,
                                level = NULL, seed = NULL, threads = NULL) {
  options <- given(..., level = level, seed = seed, threads = threads)
  in_scope({
    interval <- measure_uncertainty(c_interval_measure, estimator, align,
                                    refusing(options, c("groups", "test", "surrogates"),
                                             "an interval"),
                                    sequence_handle(x, rate), sequence_handle(y, rate))
    as_estimate(c_interval_report(interval), "interval")
  })
}

surrogate_test <- function(x, y, estimator = "joint", align = "ctw", rate = NULL, ...,
                           surrogates = NULL, seed = NULL, threads = NULL, progress = NULL) {
  options <- given(..., surrogates = surrogates, seed = seed, threads = threads,
                   progress = progress)
  in_scope({
    test <- measure_uncertainty(c_surrogate_test_measure, estimator, align,
                                refusing(options, c("groups", "test", "level"), "a test"),
                                sequence_handle(x, rate), sequence_handle(y, rate))
    as_estimate(c_surrogate_test_report(test), "surrogate_test")
  })
}

summarize_repeats <- function(takes, estimator = "joint", align = "ctw", rate = NULL, ...,
                              test = FALSE, surrogates = NULL, seed = NULL, level = NULL,
                              groups = NULL, align_on = NULL, threads = NULL, progress = NULL) {
  options <- given(..., surrogates = surrogates, seed = seed, level = level, groups = groups,
                   align_on = align_on, threads = threads, progress = progress, test = test)
  in_scope({
    repeats <- measure_uncertainty(c_repeats_measure, estimator, align, options,
                                   sequence_handles(takes, rate))
    report <- c_repeats_report(repeats)
    labels <- take_labels(report$takes$name, takes)
    as_estimate(label_joint(name_matrices(report, "matrix", labels), labels), "repeats")
  })
}

simulate_takes <- function(takes = 2, ..., sources = NULL, channels = NULL, rate = NULL,
                           duration = NULL, motor = NULL, sensor = NULL, tempo = NULL,
                           seed = NULL) {
  options <- given(..., sources = sources, channels = channels, rate = rate, duration = duration,
                   motor = motor, sensor = sensor, tempo = tempo, seed = seed)
  if (check_whole(takes, "takes", 2^31) < 0) refuse("`takes` must not be negative")
  in_scope({
    simulator <- c_simulator_new()
    set_options(options, simulator = simulator)
    report <- c_simulator_report(simulator)
    report$takes <- lapply(seq_len(takes) - 1, function(index) {
      in_scope(sequence_from(c_simulator_take(simulator, index)))
    })
    as_result(report, "simulation")
  })
}

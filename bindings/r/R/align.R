# Alignment in time.

new_aligner <- function(method, standardize, options) {
  aligner <- c_aligner_new(method)
  if (!isTRUE(standardize)) c_aligner_set_standardize(aligner, standardize)
  set_options(options, aligner = aligner)
  aligner
}

align <- function(x, y, method = "ctw", standardize = TRUE, ..., align_on = NULL, window = NULL,
                  window_size = NULL, open_begin = NULL, open_end = NULL) {
  options <- given(..., align_on = align_on, window = window, window_size = window_size,
                   open_begin = open_begin, open_end = open_end)
  in_scope({
    aligner <- new_aligner(method, standardize, options)
    alignment <- c_align(aligner, sequence_handle(x), sequence_handle(y))
    as_result(c_alignment_report(alignment), "alignment")
  })
}

align_cost <- function(x, y, method = "ctw", standardize = TRUE, ..., align_on = NULL,
                       window = NULL, window_size = NULL, open_begin = NULL, open_end = NULL) {
  options <- given(..., align_on = align_on, window = window, window_size = window_size,
                   open_begin = open_begin, open_end = open_end)
  in_scope({
    aligner <- new_aligner(method, standardize, options)
    c_align_cost(aligner, sequence_handle(x), sequence_handle(y), 1L)
  })
}

barycentre <- function(takes, method = NULL, rounds = NULL, standardize = NULL, ..., threads = NULL,
                       progress = NULL) {
  options <- given(..., threads = threads, progress = progress)
  for_dtw <- c(list(method, rounds, standardize),
               options[names(options) %in% names(known_options$aligner)])
  in_scope({
    aligner <- NULL
    if (all(vapply(for_dtw, is.null, NA))) {
      set_options(options, aligner = NULL)
    } else {
      aligner <- new_aligner(method %||% "dtw", standardize %||% TRUE, options)
    }
    sequence_from(c_barycentre(aligner, sequence_handles(takes), rounds = rounds %||% 30))
  })
}

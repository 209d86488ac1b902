# Pointing trials as plain values, and their way into and out of the library.

trials_from <- function(handle) as_result(c_trials_report(handle), "trials")

set_points <- function(handle, x) {
  points <- Filter(Negate(is.null), x[c("start", "target", "end")])
  dimensions <- unique(vapply(points, NCOL, 0))
  if (length(dimensions) > 1L) refuse("`start`, `target` and `end` must have the same columns")
  if (length(points)) {
    c_trials_set_points(handle, x[["start"]], x[["target"]], x[["end"]], dimensions = dimensions)
  }
  if (!is.null(x$path_lengths)) {
    c_trials_set_paths(handle, x$path_points, dimensions = NCOL(x$path_points),
                       lengths = x$path_lengths)
  }
}

set_amplitudes <- function(handle, x) {
  along <- x[["overshoot"]]
  if (!is.null(along %||% x$covered)) c_trials_set_overshoots(handle, along, x$covered)
  if (!is.null(x$amplitude)) c_trials_set_amplitude(handle, x$amplitude)
  if (!is.null(x$overshoot_before)) c_trials_set_overshoots_before(handle, x$overshoot_before)
}

set_groups <- function(handle, groups) {
  for (name in names(check_named(groups, "groups"))) {
    column <- groups[[name]]
    if (length(column) == 1L) column <- rep(column, c_trials_count(handle))
    if (is.numeric(column)) {
      c_trials_set_group_numbers(handle, name, as.vector(column))
    } else {
      labels <- as.character(column)
      if (anyNA(column)) labels[is.na(column)] <- ""
      c_trials_set_group(handle, name, labels)
    }
  }
}

build_trials <- function(x) {
  handle <- c_trials_new(x$distance, x$width, as_seconds(x$time), x$success)
  if (!is.null(x$lines)) c_trials_set_origin(handle, x$sources, x$lines)
  set_points(handle, x)
  set_amplitudes(handle, x)
  set_groups(handle, x$groups)
  if (!is.null(x$dwell)) c_trials_set_dwell(handle, x$dwell)
  for (i in seq_len(NROW(x$outliers))) {
    do.call(c_trials_add_outliers, c(list(handle), unname(as.list(x$outliers[i, ]))))
  }
  for (notice in x$notices) c_trials_add_notice(handle, notice)
  if (!is.null(x$target_shape)) c_trials_set_target_shape(handle, x$target_shape)
  handle
}

trials_handle <- function(trials) {
  if (inherits(trials, "infocap_trials")) return(build_trials(unclass(trials)))
  tryCatch(frame_handle(trials), infocap_format_error = function(error) {
    raise("format", paste0(error$message, "; as_trials() takes the options for data frames"),
          error$settings)
  })
}

# One distance or width stands for all rows, as elsewhere in R.
recycle <- function(value, like) if (length(value) == 1L) rep(value, length(like)) else value

new_trials <- function(distance, width, time, success = NULL, start = NULL, target = NULL,
                       end = NULL, overshoot = NULL, covered = NULL, groups = NULL, paths = NULL,
                       amplitude = NULL, target_shape = NULL, dwell = NULL,
                       overshoot_before = NULL) {
  if (!is.null(paths) && (!is.list(paths) || is.data.frame(paths))) {
    refuse("`paths` must be a list with a matrix for each trial")
  }
  trials <- in_scope(trials_from(build_trials(list(
    distance = recycle(distance, time), width = recycle(width, time), time = time,
    success = success, start = start, target = target, end = end, overshoot = overshoot,
    covered = covered, groups = groups, amplitude = amplitude, target_shape = target_shape,
    dwell = dwell, overshoot_before = overshoot_before,
    path_points = do.call(rbind, lapply(Filter(NROW, as.list(paths)), as.matrix)),
    path_lengths = if (!is.null(paths)) vapply(paths, NROW, 0)
  ))))
  remembering_factors(trials, factors_of(groups))
}

read_trials <- function(path, ..., time_unit = NULL, columns = NULL, groups = NULL, pool = NULL,
                        width = NULL, where = NULL, paths = NULL, amplitude = NULL,
                        target_shape = NULL) {
  if (length(check_texts(path, "path")) == 0L) refuse("`path` names no file")
  in_scope({
    options <- list(..., time_unit = time_unit, columns = columns, groups = groups, pool = pool,
                    width = width, where = where, amplitude = amplitude,
                    target_shape = target_shape)
    reader <- new_reader(refusing(options, take_options, "trials"))
    trials_from(c_trials_read_files(reader, path, paths = paths %||% character()))
  })
}

drop_outliers <- function(trials, rules) {
  kept <- in_scope(trials_from(c_trials_drop_outliers(trials_handle(trials), rules)))
  remembering_factors(kept, factors_of(trials))
}

join_trials <- function(parts) {
  if (!is.list(parts) || is.object(parts)) refuse("`parts` must be a list of trials")
  trials <- in_scope(trials_from(c_trials_join(vapply(parts, trials_handle, 0L))))
  remembering_factors(trials, factors_of(parts[[1]]))
}

subset.infocap_trials <- function(x, subset, ...) {
  chosen <- eval(substitute(subset), trials_table(x), parent.frame())
  if (is.logical(chosen)) chosen <- which(rep_len(chosen, max(x$count, length(chosen))))
  rows <- seq_len(x$count)[check_int64s(chosen, "subset")]
  if (anyNA(rows)) refuse("`subset` must select among the %d trials", x$count)
  if (!"success" %in% all.vars(substitute(subset))) {
    in_scope(c_trials_check_subset(trials_handle(x), rows - 1))
  }
  take_rows <- function(field, at) if (is.null(dim(field))) field[at] else field[at, , drop = FALSE]
  x <- unclass(x)
  if (!is.null(x$path_lengths)) {
    firsts <- cumsum(c(1, x$path_lengths))
    x$path_points <- take_rows(x$path_points, sequence(x$path_lengths[rows], firsts[rows]))
  }
  per_trial <- c("distance", "width", "time", "success", "start", "target", "end", "overshoot",
                 "covered", "overshoot_before", "groups", "path_lengths", "sources", "lines")
  x[per_trial] <- lapply(x[per_trial], take_rows, rows)
  remembering_factors(in_scope(trials_from(build_trials(x))), attr(x, "factors"))
}

# One row per trial, under headings that as_trials() knows.
trials_table <- function(x) {
  columns <- c(x[c("distance", "width")], time_s = list(x$time), x["success"],
               dx = list(x$overshoot), ae = list(x$covered),
               overshoot_before = list(x$overshoot_before))
  for (point in c("start", "target", "end")) {
    for (axis in seq_len(if (is.null(x[[point]])) 0 else x$dimensions)) {
      columns[[paste0(point, "_", c("x", "y", "z")[axis])]] <- x[[point]][, axis]
    }
  }
  conventions <- list(included_dwell_s = x$dwell,
                      amplitude_convention = setdiff(x$amplitude, "discrete"),
                      shape_convention = setdiff(x$target_shape, "round"))
  list2DF(c(Filter(Negate(is.null), columns), x$groups,
            lapply(Filter(length, conventions), rep, x$count)))
}

write_trials <- function(x, path, paths = NULL, replace = FALSE) {
  in_scope(c_trials_write_csv(trials_handle(x), path, paths, check_flag(replace, "replace")))
  invisible(path)
}

# A take as plain values, and its way into and out of the library.

new_sequence <- function(data, rate = NULL, times = NULL, kinds = NULL, lead_in = 0L,
                         source = NULL, format = NULL, notices = character(), units = NULL) {
  as_result(list(
    data = data, rate = rate, channels = dimnames(data)[[2L]], times = times, kinds = kinds,
    lead_in = lead_in, source = source, format = format, notices = notices, units = units
  ), "sequence")
}

sequence_from <- function(handle) {
  about <- c_sequence_report(handle)
  names <- about$channels$name
  data <- .C(C_sequence_fetch, handle, matrix(0, about$frames, length(names)), NAOK = TRUE)[[2L]]
  if (any(nzchar(names, keepNA = TRUE), na.rm = TRUE)) dimnames(data) <- list(NULL, names)
  new_sequence(
    data, about$rate, if (!about$regular) c_sequence_times(handle, about$frames),
    about$channels$kind, about$lead_in, about$source, about$format, about$notices,
    if (any(nzchar(about$channels$unit))) about$channels$unit
  )
}

point_channels <- function(points, axes) paste(rep(points, each = length(axes)), axes, sep = ".")

axes_of <- function(values) dimnames(values)[[3L]] %||% c("x", "y", "z")[seq_len(dim(values)[3L])]

# Names may be given for the points of an array, or for its channels.
channels_of <- function(x, names) {
  by_point <- length(dim(x)) == 3L && length(names) == ncol(x) && dim(x)[3L] %in% 2:3
  if (by_point) point_channels(names, axes_of(x)) else names
}

# Frames by points by axes, as frames by channels.
flat_points <- function(values) {
  if (dim(values)[3L] > 3L) {
    refuse("a take must be frames by points by at most 3 axes, not %s",
           paste(dim(values), collapse = " by "))
  }
  names <- if (!is.null(colnames(values))) point_channels(colnames(values), axes_of(values))
  matrix(as.double(aperm(values, c(1L, 3L, 2L))), nrow(values), dimnames = list(NULL, names))
}

check_take_values <- function(values) {
  if (is.numeric(values) && length(dim(values)) == 3L) return(flat_points(values))
  if (is.double(values) && is.matrix(values) && !is.object(values)) return(values)
  if (!is.numeric(values) || length(dim(values)) > 2L) {
    refuse("a take must be a sequence, a data frame, or a numeric matrix of frames by channels")
  }
  matrix(as.double(values), NROW(values), dimnames = list(NULL, colnames(values)))
}

check_count <- function(values, name, count, unit) {
  if (!is.null(values) && length(values) != count) {
    refuse("`%s` has %d values, but the take has %d %s", name, length(values), count, unit)
  }
  values
}

kind_codes <- function(kinds, channels) {
  if (is.null(kinds)) return(NULL)
  codes <- c(enums$channel_kind, use.names = FALSE)[match(kinds, names(enums$channel_kind))]
  if (anyNA(codes)) check_choice(NULL, "kinds", enums$channel_kind)
  check_count(if (length(codes) == 1L) rep(codes, channels) else codes, "kinds", channels,
              "channels")
}

# A given rate fills in an unknown one, and never overrides the take's own.
settle_rate <- function(own, given) {
  if (is.null(given)) return(own)
  if (check_number(given, "rate") <= 0) refuse("`rate` must be above 0, not %g", given)
  if (is.null(own)) return(given)
  if (!identical(own, given) && !isTRUE(all.equal(own, given, tolerance = 1e-4))) {
    raise("mismatch", sprintf("the take has %g frames/s, not %g; see resample()", own, given))
  }
  own
}

replace_handle <- function(handle, step, ...) {
  on.exit(.C(C_scope_release, handle))
  step(handle, ...)
}

sequence_handle <- function(x, rate = NULL) {
  bare <- .C(C_sequence_of_matrix, list(x, rate), 0L)[[2L]]
  if (bare) return(bare)
  x <- unclass(take_from(x, rate))
  data <- check_take_values(x$data)
  size <- dim(data)
  if (!is.null(dimnames(data)[[2L]]) && !identical(dimnames(data)[[2L]], x$channels)) {
    refuse("the take's `data` and `channels` name different columns; see select_channels()")
  }
  rate <- if (is.null(x$times)) settle_rate(x$rate, rate) else x$rate
  bare <- c_sequence_new(
    data, size[1L], size[2L], 1L, size[1L], rate %||% 0,
    check_count(x$channels, "channels", size[2L], "channels")
  )
  if (!is.null(x[["units"]])) bare <- replace_handle(bare, c_sequence_with_units, x[["units"]])
  notes <- x[c("times", "kinds", "source", "format", "notices")]
  if (!any(lengths(notes)) && identical(x$lead_in, 0L)) return(bare)
  replace_handle(
    bare, c_sequence_annotate, check_count(x$times, "times", size[1L], "frames"),
    kind_codes(x$kinds, size[2L]), x$lead_in, x$source, x$format, x$notices
  )
}

# The names in a list of takes stand for their sources.
sequence_handles <- function(takes, rate = NULL) {
  if (!is.list(takes) || is.data.frame(takes) || inherits(takes, "infocap_result")) {
    refuse("`takes` must be a list of takes")
  }
  vapply(seq_along(takes), function(i) {
    take <- take_from(takes[[i]], rate)
    if (isTRUE(nzchar(names(takes)[i]))) take$source <- names(takes)[i]
    sequence_handle(take, rate)
  }, 0L)
}

# Columns with names are judged by them, as those of a file are.
take_from <- function(x, rate = NULL, options = list()) {
  if (inherits(x, "infocap_sequence")) return(x)
  if (inherits(x, "ts")) rate <- settle_rate(stats::frequency(x), rate)
  rows <- remaining_rows(x)
  if (!is.data.frame(x)) x <- check_take_values(x)
  if (!is.null(colnames(x))) return(take_from_table(x, rate, options, rows))
  if (!is.null(rows)) {
    raise("data", "na.omit() closed up gaps in the take: keep its NA rows, and use fill_gaps()")
  }
  new_sequence(x, settle_rate(NULL, rate))
}

# Every column as a channel. The row numbers and headings still show the timing, unless it is given.
whole_table <- function(x, rate, is_timed, options) {
  if (inherits(x, "ts")) rate <- settle_rate(stats::frequency(x), rate)
  values <- check_take_values(if (is.data.frame(x)) as.matrix(x) else x)
  take <- new_sequence(unname(values), settle_rate(NULL, rate))
  rows <- remaining_rows(x)
  if (is_timed || is.null(colnames(x) %||% rows)) {
    set_options(options)
    return(take)
  }
  table <- stats::setNames(as.data.frame(values), colnames(values) %||% rep("x", ncol(values)))
  timed <- take_from_table(cbind(table, x = 0), rate, options, rows)
  replace(take, c("rate", "times"), timed[c("rate", "times")])
}

as_sequence <- function(x, rate = NULL, channels = NULL, times = NULL, kinds = NULL, ...,
                        units = NULL) {
  channels <- channels_of(x, channels)
  in_scope({
    if (!is.null(channels) && !inherits(x, "infocap_sequence")) {
      take <- whole_table(x, rate, !is.null(times), list(...))
    } else {
      take <- take_from(x, rate, list(...))
      if (!is.data.frame(x) && is.null(colnames(x))) set_options(list(...))
    }
    if (!is.null(channels)) take[c("data", "channels")] <- list(unname(take$data), channels)
    take$units <- units %||% take[["units"]]
    if (!is.null(times)) take <- with_times(take, times)
    take <- sequence_from(sequence_handle(take, rate))
    if (is.null(kinds)) take else unwrap(take, kinds)
  })
}

with_times <- function(take, times) {
  size <- dim(take$data)
  seconds <- check_count(as_seconds(times), "times", size[1L], "frames")
  timed <- c_sequence_new_timed(take$data, size[1L], size[2L], 1L, size[1L], seconds, NULL)
  take[c("rate", "times")] <- sequence_from(timed)[c("rate", "times")]
  take
}

new_reader <- function(options) {
  reader <- c_reader_new()
  set_options(options, reader = reader)
  reader
}

read_sequence <- function(path, rate = NULL, ..., format = NULL, encoding = NULL, decimal = NULL,
                          time_unit = NULL, force_rate = NULL, skeleton = NULL, positions = NULL,
                          min_confidence = NULL) {
  options <- given(..., format = format, encoding = encoding, decimal = decimal,
                   time_unit = time_unit, force_rate = force_rate, skeleton = skeleton,
                   positions = positions, min_confidence = min_confidence)
  options <- refusing(c(list(rate = settle_rate(NULL, rate)), options), log_options, "a recording")
  in_scope(sequence_from(c_sequence_read(new_reader(options), path)))
}

write_sequence <- function(x, path) {
  in_scope(c_sequence_write_csv(sequence_handle(x), path))
  invisible(path)
}

csv_quote <- function(text) {
  vapply(check_texts(text, "text"), function(field) {
    room <- 2 * nchar(field, "bytes") + 4
    c_csv_quote(field, room, room)$buffer
  }, "", USE.NAMES = FALSE)
}

as.matrix.infocap_sequence <- function(x, ...) x$data

# Each frame's time in seconds, or NULL if it is unknown.
frame_times <- function(x) x$times %||% if (!is.null(x$rate)) (seq_len(nrow(x$data)) - 1) / x$rate

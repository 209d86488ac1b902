# Cutting a long recording into takes. In R a stretch is start:stop, both from 1.

# `cut` makes the cuts of a recording's handle.
cuts_of <- function(take, rate, cut) {
  take <- take_from(take, rate)
  recording <- sequence_handle(take, rate)
  handle <- cut(recording)
  cuts <- c_cuts_report(handle)
  if (is.null(take$times)) take["rate"] <- list(settle_rate(take$rate, rate))
  rows <- unclass(cuts$cuts)
  takes <- if (is.null(take$times) && take$lead_in == 0L) {
    stretches(take, rows$start, rows$stop)
  } else {
    lapply(seq_along(rows$start), function(i) {
      part <- c_cuts_take(handle, recording, i - 1)
      on.exit(.C(C_scope_release, part))
      sequence_from(part)
    })
  }
  as_result(c(cuts, rows, list(takes = takes, recording = take)), "cuts")
}

# Without its class, a take's parts are reached with no search for methods.
stretches <- function(take, start, stop) {
  plain <- unclass(take)
  lapply(seq_along(start), function(i) {
    part <- plain
    part$data <- plain$data[start[i]:stop[i], , drop = FALSE]
    oldClass(part) <- oldClass(take)
    part
  })
}

find_cycles <- function(take, example = NULL, rate = NULL, ...) {
  in_scope({
    set_options(list(...))
    like <- if (!is.null(example)) sequence_handle(example, rate)
    cuts_of(take, rate, function(recording) c_cuts_find_cycles(recording, like))
  })
}

search <- function(query, take, count = NULL, max_cost = NULL, rate = NULL, ...) {
  if (nargs() == 0L) return(base::search()) # which this function masks
  if (any(c(count, max_cost) < 0, na.rm = TRUE)) refuse("`count` and `max_cost` cannot be negative")
  in_scope({
    set_options(list(...))
    cuts_of(take, rate, function(recording) {
      c_cuts_search(sequence_handle(query, rate), recording, count %||% -1, max_cost %||% -1)
    })
  })
}

# As search() still does the job of base R's, library() need not warn of that conflict alone.
.onAttach <- function(libname, pkgname) {
  attached <- as.environment(paste0("package:", pkgname))
  if (identical(intersect(ls(attached), conflicts()), "search")) attached[[".conflicts.OK"]] <- TRUE
}

events_from <- function(handle) as_result(c_events_report(handle), "events")

read_events <- function(path, encoding = NULL) {
  in_scope(events_from(c_events_read(new_reader(list(encoding = encoding)), path)))
}

find_crossings <- function(take, channel, level, rate = NULL) {
  in_scope({
    recording <- sequence_handle(take, rate)
    events_from(c_events_find_crossings(recording, as_patterns(channel), level))
  })
}

events_handle <- function(events) {
  if (!inherits(events, "infocap_events")) {
    return(c_events_new(as_seconds(events), NULL, NULL, length(events), 0))
  }
  rows <- events$events
  c_events_new(rows$time, rows$end, rows$label, nrow(rows), events$duration)
}

cut_at <- function(take, events = NULL, label = NULL, until = NULL, labels = NULL, before = 0,
                   after = 0, rate = NULL) {
  if (is.null(events) == is.null(labels)) refuse("give either `events` or `labels`")
  text <- function(name) if (!is.null(name)) as_labels(name)
  in_scope({
    if (!is.null(labels)) {
      table <- table_of_columns(list(labels = labels))
      take <- sequence_from(c_sequence_without_labels(sequence_handle(take, rate), table, "labels"))
    }
    cuts_of(take, rate, function(recording) {
      found <- if (is.null(labels)) events_handle(events) else
        c_events_from_labels(recording, table, "labels")
      c_cuts_at_events(recording, found, text(label), text(until), before, after)
    })
  })
}

cuts_headline <- function(x) {
  noun <- c(cycles = "Cycles", search = "Matches", events = "Stretches")[[x$settings$method]]
  c(sprintf("%s: %d, which hold %.1f%% of the recording", noun, nrow(x$cuts),
            100 * (1 - x$left_out)),
    if (!is.null(x[["period"]])) sprintf("Period: %s s", figure(x[["period"]])))
}

plot_cuts <- function(cuts, channels = NULL, ...) {
  check_class(cuts, "cuts", "cuts", "find_cycles(), search() or cut_at()")
  take <- cuts$recording
  take$data[seq_len(take$lead_in), ] <- NA
  widest <- order(-apply(take$data, 2, stats::sd, na.rm = TRUE))
  shown <- if (is.null(channels)) sort(utils::head(widest, 4)) else
    match_channels(cuts$recording, channels)
  time <- time_axis(take)
  edges <- c(time$values, max(time$values) + sum(diff(utils::tail(time$values, 2))))
  rows <- rev(seq_along(shown))
  labels <- channel_labels(take)[shown]
  title <- sprintf("%d kept (shaded); %.1f%% left out", length(cuts$start), 100 * cuts$left_out)
  with_par(list(mar = c(4.2, label_margin(labels), 2.6, 1)), {
    new_axes(edges, c(0.5, length(rows) + 0.5),
             list(xlab = time$label, ylab = "", yaxt = "n", main = title), ...)
    graphics::axis(2, rows, labels, las = 1)
    if (length(cuts$start)) {
      graphics::rect(edges[cuts$start], 0.5, edges[cuts$stop + 1], length(rows) + 0.5,
                     col = "#CCE3F0", border = "grey50")
    }
    for (i in seq_along(shown)) {
      trace <- take$data[, shown[i]]
      extent <- range(trace, 0[all(is.na(trace))], na.rm = TRUE)
      height <- (trace - extent[1]) / max(diff(extent), .Machine$double.xmin)
      graphics::lines(time$values, rows[i] - 0.4 + 0.8 * height, lwd = 0.7)
    }
  })
}

plot_events <- function(x, ...) {
  rows <- x$events
  labels <- unique(rows$label)
  height <- match(rows$label, labels)
  with_par(list(mar = c(4.2, label_margin(labels), 2.6, 1)), {
    new_axes(c(0, rows$time, x$duration), c(0.5, length(labels) + 0.5),
             list(xlab = "Time (s)", ylab = "", yaxt = "n"), ...)
    graphics::axis(2, seq_along(labels), labels, las = 1)
    graphics::points(rows$time, height, pch = "|")
  })
}

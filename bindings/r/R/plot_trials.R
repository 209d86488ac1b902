# Plots of trials, their measures, and the decoder.

# Points on a line are spread out by `rows`; of three dimensions, the first two are shown.
in_plane <- function(points, rows) {
  if (ncol(points) == 1L) cbind(points, rows) else points[, 1:2, drop = FALSE]
}

plane_axes <- function(points, dimensions, what, other, ...) {
  labels <- sprintf("%s%s (recorded units)", c("x", "y"), what)
  new_axes(points[, 1], points[, 2], if (dimensions == 1L) list(xlab = labels[1], ylab = other) else
    list(xlab = labels[1], ylab = labels[2], asp = 1), ...)
}

add_targets <- function(trials, shown, centres) {
  targets <- unique(cbind(centres, trials$width / 2)[shown, , drop = FALSE])
  if (trials$dimensions == 1L) {
    graphics::abline(v = targets[, 1] + c(-targets[, 2], targets[, 2]), col = "grey75")
  } else if (trials$target_shape == "round") {
    graphics::symbols(targets[, 1], targets[, 2], circles = targets[, ncol(targets)], add = TRUE,
                      inches = FALSE, fg = "grey55")
  }
}

outcome_of <- function(trials) 2L - (trials$success %||% rep(TRUE, trials$count))

plot_endpoints <- function(trials, ...) {
  trials <- as_trials(trials)
  if (is.null(trials$end %||% trials$overshoot)) raise("data", "these trials have no end points")
  offsets <- if (is.null(trials$end)) cbind(trials$overshoot) else trials$end - trials$target
  trials$dimensions <- ncol(offsets)
  points <- in_plane(offsets, seq_len(trials$count))
  reach <- max(trials$width) / 2 * matrix(c(-1, 1), 2, ncol(offsets))
  plane_axes(rbind(points, in_plane(reach, 1)), ncol(offsets), " from the target's centre", "Trial",
             ...)
  add_targets(trials, seq_len(trials$count), matrix(0, trials$count, ncol(offsets)))
  shades <- width_colours(trials$width)
  graphics::points(points, pch = c(20, 4)[outcome_of(trials)], col = shades$points)
  add_legend("topright", c(shades$labels, "Miss"), col = c(shades$legend, "black"),
             pch = c(rep(20, length(shades$labels)), 4))
  invisible()
}

plot_paths <- function(trials, which = NULL, ...) {
  trials <- as_trials(trials)
  lengths <- trials$path_lengths %||% raise("data", "these trials have no cursor paths")
  shown <- seq_len(trials$count)[which %||% utils::head(base::which(lengths > 0), 50)]
  if (length(shown) == 0L || anyNA(shown)) {
    refuse("`which` must select among the %d trials", trials$count)
  }
  points <- in_plane(trials$path_points, sequence(lengths))
  owner <- rep(seq_along(lengths), lengths)
  centres <- trials$target[shown, , drop = FALSE]
  edges <- rbind(centres - trials$width[shown] / 2, centres + trials$width[shown] / 2)
  plane_axes(rbind(points[owner %in% shown, , drop = FALSE], in_plane(edges, 1)), trials$dimensions,
             "", "Sample", ...)
  add_targets(trials, shown, trials$target)
  rows <- split(seq_along(owner), factor(owner, unique(shown)))
  shades <- grDevices::adjustcolor(colours(2), 0.7)[outcome_of(trials)[unique(shown)]]
  for (i in seq_along(rows)) graphics::lines(points[rows[[i]], , drop = FALSE], col = shades[i])
  add_legend("bottomright", c("Hit", "Miss"), col = colours(2), lty = 1, horiz = TRUE,
             inset = c(0, 1), xpd = NA)
  invisible()
}

plot_trials <- function(x, ...) {
  shades <- width_colours(x$width)
  new_axes(x$distance, x$time, list(xlab = target_axes$xlab, ylab = "Time (s)"), ...)
  graphics::points(x$distance, x$time, pch = c(20, 4)[outcome_of(x)], col = shades$points)
  add_legend("bottom", shades$labels, col = shades$legend, pch = 20, ncol = 4, inset = 1, xpd = NA)
}

plot_measures <- function(x, ...) {
  labels <- c(
    tre = "Re-entries (count)", tac = "Axis crossings (count)", mdc = "Direction changes (count)",
    odc = "Orthogonal changes (count)", mv = "Variability (recorded units)",
    me = "Error (recorded units)", mo = "Offset (recorded units)",
    length = "Length (recorded units)", efficiency = "Efficiency (share)"
  )
  in_panels(3, 3, for (name in names(Filter(function(v) !all(is.na(v)), x$trials[names(labels)]))) {
    draw(graphics::plot, list(
      graphics::hist(x$trials[[name]], plot = FALSE), xlab = labels[[name]], ylab = "Trials",
      las = 1, main = toupper(name), col = colours(1), border = "white"
    ), ...)
  })
}

plot_bit_rate <- function(x, ...) {
  rates <- x[["sets"]] %||% x
  names <- c("Wolpaw", "Achieved")
  if (NROW(x[["sets"]]) > 1L) {
    sets <- do.call(paste, unname(rates[leading_columns(rates, "correct")]))
    names <- paste(rep(sets, each = 2), names, sep = ": ")
  }
  named_bars(c(rbind(rates$wolpaw_bps, rates$achieved_bps)), names,
             list(xlab = "Bit rate (bit/s)"), ...)
}

plot_steps <- function(values, rate, labels, ...) {
  time <- (seq_len(NROW(values)) - 1) / rate
  new_axes(time, values, labels, ...)
  graphics::matlines(time, values, lty = 1, col = colours(NCOL(values)))
}

plot_decoder <- function(x, ...) {
  if (NROW(x$velocity) > 1L) {
    plot_steps(x$velocity, x$settings$rate, list(xlab = "Time (s)", ylab = "Decoded velocity"), ...)
  } else {
    plot_steps(x$kernel, x$settings$rate, list(xlab = "Age (s)", ylab = "Filter weight"), ...)
  }
}

plot_task <- function(x, ...) {
  if (is.null(x$cursors)) refuse("there is nothing to plot before run_task()")
  plot_steps(cbind(x$cursors, x$targets), x$settings$rate,
             list(xlab = "Time (s)", ylab = "Position (screen units)"), ...)
  axes <- if (is.matrix(x$cursors)) paste0(" ", c("x", "y", "z")[seq_len(ncol(x$cursors))]) else ""
  labels <- c(paste0("Cursor", axes), paste0("Target", axes))
  add_legend("bottomright", labels, col = colours(length(labels)), lty = 1, horiz = TRUE,
             inset = c(0, 1), xpd = NA)
}

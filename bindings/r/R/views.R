# How each kind of result is shown. `headline` gives sentences and `brief` a table for print(),
# which `after` adds to;
# `tables` adds to the result's own data frames, `main` names the one for as.data.frame(), and
# summary() leaves out those in `raw`.

figure <- function(value) if (is.na(value %||% NA)) "unknown" else format(value, digits = 4)

bps_text <- function(value) {
  if (is.na(value %||% 0)) "too short to tell" else paste(figure(value), "bit/s")
}

with_limits <- function(value, low, high, level) {
  if (is.null(low) && is.null(high)) return(bps_text(value))
  sprintf("%s (%g%% interval %s to %s%s)", bps_text(value), 100 * level, figure(low), figure(high),
          if (anyNA(value)) " bit/s" else "")
}

bind_rows <- function(rows) do.call(rbind, c(unname(rows), make.row.names = FALSE))

sequence_headline <- function(x) {
  timing <- if (is.null(x$rate)) "an unknown rate" else paste(figure(x$rate), "frames/s")
  if (!is.null(x$times)) {
    timing <- if (is.null(x$rate)) "irregular times" else paste(timing, "with jumps")
  }
  c(sprintf("A take of %d frames and %d channels at %s%s", nrow(x$data), ncol(x$data), timing,
            if (is.null(x$source)) "" else paste(", from", x$source)),
    if (!is.null(x$channels)) paste("Channels:", toString(x$channels, 200)))
}

sequence_tables <- function(x) {
  frames <- as.data.frame(x$data)
  names(frames) <- x$channels %||% names(frames)
  # Frame numbers tell jumps at a known rate from irregular times.
  clock <- list(frame = round(x$times * x$rate) + 1, time_s = frame_times(x))
  list(frames = list2DF(c(Filter(length, clock), frames)),
       channels = in_scope(c_sequence_report(sequence_handle(x)))$channels)
}

# A joint result that was saved by version 1.0 has no template, and prints as the others do.
has_template <- function(x) !is.null(x[["template"]])

joint_headline <- function(x) {
  c(paste("Throughput (joint):", with_limits(x$bps, x$low, x$high, x$level)),
    if (!x$too_short) sprintf("%s bits per take, in %s s", figure(x$bits), figure(x$seconds)))
}

throughput_headline <- function(x) {
  estimate <- if (has_template(x)) joint_headline(x) else
    sprintf("Throughput (%s, alignment: %s): %s bit/s, from %s bits in %d frames of %d channels",
            x$estimator, x$alignment$method, figure(x$bps), figure(x$bits), x$frames, x$channels)
  c(estimate, if (!is.null(x$timing$tempo_ratio)) {
    sprintf("Overlap %s s, tempo ratio %s, RMS timing error %s s", figure(x$overlap$seconds),
            figure(x$timing$tempo_ratio), figure(x$timing$rms_error_s))
  })
}

repeats_headline <- function(x) {
  if (!has_template(x)) {
    return(sprintf("Mean throughput (%s) over %d pairs of %d takes: %s", x$estimator, x$pairs,
                   x$used_takes, with_limits(x$bps, x$low, x$high, x$settings$level)))
  }
  c(joint_headline(x),
    if (!is.null(x[["p"]])) {
      sprintf("Against unrelated takes: p = %s (%d surrogates)", figure(x[["p"]]),
              x$settings$surrogates)
    },
    sprintf("From %d takes of %d channels at %s frames/s", x$used_takes, nrow(x$terms),
            figure(x$rate)))
}

groups_table <- function(x) x[["groups"]] %||% data.frame()

frame_bits_table <- function(x) {
  frame <- x$first_frame + seq_along(x$frame_bits) - 1L
  data.frame(frame, time_s = (frame - 1) / x$rate, bits = x$frame_bits)
}

estimators_table <- function(x) {
  fields <- c("estimator", "bps", "bits", "frames", "channels")
  bind_rows(lapply(x, function(result) overall(result)[fields]))
}

throughputs_headline <- function(x) {
  aligned <- x[[which.min(names(x) == "joint")]]
  c(sprintf("Throughput (alignment: %s)", aligned$alignment$method),
    if (has_template(x[["joint"]])) joint_headline(x[["joint"]])[1])
}

pairs_table <- function(x) {
  cells <- which(row(x$bps) != col(x$bps), arr.ind = TRUE)
  data.frame(x = rownames(x$bps)[cells[, 1]], given = colnames(x$bps)[cells[, 2]],
             lapply(Filter(is.matrix, unclass(x)), `[`, cells))
}

fit_headline <- function(x) {
  test <- x$f_test
  c(sprintf("Models of pointing time, fitted to %d conditions (times in s)", x$conditions),
    if (!is.null(test)) {
      sprintf("Shannon-Welford against Shannon: F(%d, %d) = %s, p = %s", test$df1, test$df2,
              figure(test$f), figure(test$p))
    })
}

models_table <- function(x) {
  fields <- c("a", "b", "b1", "b2", "k", "r2", "adj_r2", "aic", "bic")
  t(vapply(x[model_names], field_or_na, double(length(fields)), fields))
}

fit_tables <- function(x) {
  list(
    coefficients = bind_rows(lapply(model_names, function(model) {
      data.frame(model, coefficient_table(x[[model]]))
    })),
    models = data.frame(model = model_names, models_table(x), row.names = NULL)
  )
}

sets_table <- function(x) {
  column <- function(value) vapply(x$sets, function(set) as.double(value(set) %||% NA), 0)
  of_model <- function(model, fields) {
    sapply(fields, function(field) column(function(set) set$fit[[model]][[field]]),
           simplify = FALSE)
  }
  sets <- x$k_across_sets
  own <- c(list(set = sets$set, label = sets$label,
                trials = as.integer(column(function(set) set$trials)),
                success_rate = column(function(set) set$success_rate), passed = sets$passed,
                model = rep("shannon_welford", nrow(sets))),
           of_model("shannon_welford", c("a", "b", "k", "k_low", "k_high", "adj_r2")),
           p = list(sets$p), shannon = of_model("shannon", c("a", "b", "adj_r2")))
  names(own) <- sub(".", "_", names(own), fixed = TRUE)
  labels <- set_labels(x)
  list2DF(c(labels[setdiff(names(labels), names(own))], own))
}

pointing_tables <- function(x) {
  across_sets <- function(field) {
    bind_rows(lapply(seq_along(x$sets), function(i) {
      table <- x$sets[[i]][[field]]
      data.frame(set = rep(i, nrow(table)), table)
    }))
  }
  list(sets = sets_table(x), failures = across_sets("failures"),
       conditions = across_sets("conditions"))
}

pointing_headline <- function(x) {
  sprintf("%d of %d trial sets passed the screening (dwell %g s, distance to the target's %s)",
          x$sets_passed, length(x$sets), x$settings$dwell,
          if (x$settings$edge) "edge" else "centre")
}

print_compared <- function(x, digits) if (!is.null(x[["compared"]])) print(x$compared, digits)

screening_text <- function(x) {
  first_sets <- utils::head(seq_along(x$sets), 30)
  unlist(lapply(first_sets, function(i) {
    failures <- x$sets[[i]]$failures
    remedy <- sprintf(" (%s = %.4g would admit it)", failures$setting, failures$value)
    c(sprintf("Set %d: %s", i, x$sets[[i]]$label),
      sprintf("- %s%s", failures$reason, ifelse(is.na(failures$value), "", remedy)))
  }))
}

comparison_headline <- function(x) {
  c(sprintf("By %s, the first is faster over %.0f%% of the shared range, the second over %.0f%%",
            x$model, 100 * x$first_faster, 100 * x$second_faster),
    sprintf("Mean difference in time %s s; difference in k %s, p = %s", figure(x$mean_difference),
            figure(x[["k_difference"]]), figure(x$k_difference_p)),
    if (isTRUE(x[["people"]] > 0)) {
      sprintf("The intervals are %s %d people", if (x$paired) "within" else "between", x$people)
    })
}

design_headline <- function(x) {
  plan <- sprintf("With %d trials in %d conditions, k", x$trials, x$conditions)
  if (!x$identifiable) return(paste(plan, "cannot be identified"))
  sprintf("%s = %s will have a %g%% interval about %s wide", plan, figure(x[["k"]]),
          100 * x$settings$level, figure(x$interval_width))
}

several_sets <- function(x, otherwise = data.frame()) if (NROW(x$sets) > 1L) x$sets else otherwise

bit_rate_headline <- function(x) {
  if (NROW(x$sets) > 1L) return("Bit rates of each set, in bit/s")
  sprintf("Wolpaw's rate %s bit/s, achieved rate %s bit/s, at an accuracy of %s",
          figure(x$wolpaw_bps), figure(x$achieved_bps), figure(x$accuracy))
}

views <- list(
  sequence = list(
    headline = sequence_headline, tables = sequence_tables, raw = c("frames", "overall"),
    plot = plot_take
  ),
  cuts = list(headline = cuts_headline, brief = function(x) x$cuts, plot = plot_cuts),
  events = list(
    headline = function(x) sprintf("Events: %d", nrow(x$events)), brief = function(x) x$events,
    plot = plot_events
  ),
  simulation = list(
    headline = function(x) {
      frames <- if (length(x$takes)) take_lengths(x$takes) else x$frames
      sprintf("%d simulated takes of %s frames; any two share exactly %s bit/s", length(x$takes),
              paste(sprintf("%d", unique(range(frames))), collapse = " to "), figure(x$bps))
    },
    plot = plot_simulation
  ),
  alignment = list(
    headline = function(x) {
      sprintf("Alignment (%s) of %d with %d frames: %d steps, cost %s", x$method, x$x_frames,
              x$y_frames, x$steps, figure(x$cost))
    },
    tables = function(x) list(path = data.frame(x = x$path[, 1], y = x$path[, 2])), raw = "path",
    plot = plot_alignment
  ),
  throughput = list(
    headline = throughput_headline, brief = groups_table,
    tables = function(x) list(frame_bits = frame_bits_table(x)), main = "terms",
    raw = c("frame_bits", "profile"), plot = plot_channels
  ),
  throughputs = list(
    headline = throughputs_headline,
    brief = estimators_table, tables = function(x) list(estimators = estimators_table(x)),
    plot = plot_estimators
  ),
  pairwise = list(
    headline = function(x) {
      c(sprintf("Throughput (%s) of each take given each other, in bit/s", x$estimator),
        if (nrow(x$marked)) sprintf("%d cells are marked; `marked` says why", nrow(x$marked)))
    },
    brief = function(x) round(replace(x$bps, is.na(x$bps), NA), 1),
    tables = function(x) list(pairs = pairs_table(x)), plot = plot_matrix
  ),
  interval = list(
    headline = function(x) {
      sprintf("Throughput (%s): %s", x$estimator,
              with_limits(x$bps, x$low, x$high, x$settings$level))
    },
    main = "overall", plot = plot_interval
  ),
  surrogate_test = list(
    headline = function(x) {
      sprintf("Throughput (%s): %s, against a mean of %s for %d surrogates; p = %s",
              x$estimator, bps_text(x$bps), figure(x$surrogate_mean), length(x$surrogate_bps),
              figure(x$p))
    },
    main = "overall", plot = plot_surrogates
  ),
  repeats = list(
    headline = repeats_headline, brief = groups_table, main = "takes", raw = "profile",
    plot = function(x, ...) if (has_template(x)) plot_template(x, ...) else plot_matrix(x, ...)
  ),
  trials = list(
    headline = function(x) {
      sprintf("%d pointing trials%s", x$count, if (is.null(x$path_points)) "" else " with paths")
    },
    brief = function(x) utils::head(trials_table(x)),
    tables = function(x) list(trials = trials_table(x)), raw = "groups", plot = plot_trials
  ),
  fit = list(headline = fit_headline, brief = models_table, tables = fit_tables, plot = plot_fit),
  model = list(
    headline = function(x) {
      if (x$identified) paste("Adjusted R squared", figure(x$adj_r2)) else "Not identified"
    },
    brief = coefficient_table, tables = function(x) list(coefficients = coefficient_table(x)),
    plot = plot_residuals
  ),
  pointing = list(
    headline = pointing_headline, tables = pointing_tables, plot = plot_pointing,
    brief = function(x) {
      shown <- c("set", "trials", "passed", "k", "k_low", "k_high", "p")
      sets_table(x)[union(names(set_labels(x)), shown)]
    },
    after = function(x, digits) {
      print_compared(x, digits)
      print_paragraphs(screening_text(x))
    }
  ),
  surface = list(
    headline = function(x) {
      sprintf("Times predicted by %s at %d distances and %d widths", x$model, length(x$distances),
              length(x$widths))
    },
    plot = plot_surface
  ),
  comparison = list(headline = comparison_headline, raw = "grid", plot = plot_comparison),
  design = list(headline = design_headline, plot = plot_design),
  iso = list(
    headline = function(x) {
      if (NROW(x$groups) > 1L) return("ISO 9241-9 throughput of each condition, in bit/s")
      c(paste("ISO 9241-9 throughput:",
              with_limits(x$bps, x$bps_low, x$bps_high, x$settings$level)),
        sprintf("People: %d, sequences: %d, error rate: %s", x$people_count, x$sequence_count,
                figure(x$error_rate)),
        if (length(x$averaged_over)) paste("Averaged over", toString(x$averaged_over)))
    },
    brief = function(x) {
      shown <- c("people", "bps", "bps_low", "bps_high", "time", "error_rate")
      labels <- names(x$groups) %in% x$settings$by
      if (NROW(x$groups) > 1L) cbind(x$groups[labels], x$groups[shown]) else data.frame()
    },
    after = print_compared, main = "sequences", plot = plot_difficulty
  ),
  path_measures = list(
    headline = function(x) sprintf("Means over %d cursor paths", x$paths),
    brief = function(x) several_sets(x, overall(x$mean)),
    main = "trials", raw = "trials", plot = plot_measures
  ),
  study = study_view,
  contrasts = list(
    headline = contrasts_headline, main = "contrasts", raw = "people", plot = plot_levels
  ),
  bit_rate = list(headline = bit_rate_headline, brief = several_sets, plot = plot_bit_rate),
  decoder = list(
    headline = function(x) {
      sprintf("A decoder of %d channels (%s), after %.0f steps%s%s", length(x$baseline),
              x$settings$input, x$steps, if (x$warming_up) ", warming up" else "",
              if (isTRUE(x$frozen)) ", its baseline frozen" else "")
    },
    tables = function(x) {
      list(channels = data.frame(weight = x$settings$weights, baseline = x$baseline))
    },
    plot = plot_decoder
  ),
  dwell_task = list(
    headline = function(x) {
      sprintf("A dwell task with %d of %d trials finished (%s)", x$finished, x$settings$trials,
              x$phase)
    },
    plot = plot_task
  )
)

result_classes <- lapply(stats::setNames(nm = names(views)), function(kind) {
  c(paste0("infocap_", kind), "infocap_result")
})

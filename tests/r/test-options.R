# Each option of a function changes its result, or is refused. The Python tests have a twin.

aligning <- list(
  align_on = "1", weights = c(9, 1, 0), window = "itakura", window_size = 1.5, step_penalty = 5,
  limit_slope = TRUE, open_begin = TRUE, open_end = TRUE, ctw_start = "uniform", ctw_rounds = 1,
  ctw_ridge = 0.01, ctw_share = 0.3, path = cbind(1:2, 1:2), standardize = FALSE
)
measuring <- c(aligning, list(
  groups = list(first = 1), residual_share = 0.3, residual_penalty = "half_nat", level = 0.8,
  test = TRUE, surrogates = 20, seed = 2
))
simulating <- list(
  sources = 4, channels = 4, duration = 4, spread = 4, mixing = 4, repeats = 4, radius = 0.2,
  motor = 0.2, motor_radius = 0.2, sensor = 0.2, tempo = 0.2, frequency = 2, motor_frequency = 2,
  seed = 2, rate = 60, unrelated = TRUE
)
studying <- list(
  take = "hand", by = character(), points = "hand", pattern = "{trial}.csv", cycles = TRUE,
  checks = TRUE, movement = "hand", rename = c(a = "z"), keep = "a", drop = "a", trim = "0:100",
  fill_gaps = 0, drop_gaps = TRUE, resample = 30, bridge = 0.1, lowpass = 10, lowpass_order = 4
)
fitting <- list(
  dwell = 0.1, edge = TRUE, dwell_task = TRUE, summary = "mean", weighted = FALSE, tolerance = 0.7,
  level = 0.8, bootstrap = 100, seed = 2, by = character(), min_trials = 1e4, min_conditions = 50,
  min_success = 1, min_r2 = 0.99999, qq_points = 5, bivariate = TRUE, iso_min_trials = 1e4
)
reading <- list(
  rate = 7, force_rate = 7, format = "bvh", encoding = "CP1252", decimal = "comma",
  time_unit = "ms", skeleton = "no.asf", positions = "root", unwrap = FALSE, keep_pose = TRUE,
  empty_rows = "gap", ignore_frame_numbers = TRUE, clock = 2, min_confidence = 0.5, analog = TRUE,
  columns = c(person = ""), groups = "rep", pool = "person", width = 20, skip_incomplete = TRUE,
  where = "rep > 1", amplitude = "serial", target_shape = "band"
)
companions <- list(
  drop_gaps = list(fill_gaps = 0), window = list(window_size = 1.1),
  window_size = list(window = "itakura"), ignore_frame_numbers = list(force_rate = 7)
)

without_settings <- function(value) {
  if (!is.list(value)) return(value)
  lapply(value[setdiff(seq_along(value), which(names(value) == "settings"))], without_settings)
}

# The options with which a function gives what it gives without them.
ignored <- function(fn, options, usual = list(), needs = list()) {
  companions <- c(companions, needs)
  outcome <- function(given) {
    given <- c(given, usual[setdiff(names(usual), names(given))])
    tryCatch(without_settings(unclass(do.call(fn, as.list(given)))), infocap_error = function(e) e)
  }
  testthat::expect_false(inherits(outcome(list()), "error"))
  toString(Filter(function(name) {
    result <- outcome(c(options[name], companions[[name]]))
    !inherits(result, "error") && identical(result, outcome(companions[[name]]))
  }, names(options)))
}

test_that("the tables are whole", {
  known <- lapply(asNamespace("infocap")$known_options, names)
  expect_setequal(names(aligning), known$aligner)
  expect_setequal(names(fitting), c(known$fit_settings, known$iso_settings))
  expect_setequal(names(reading), known$reader)
  expect_setequal(names(measuring), c(known$aligner, known$estimator, known$uncertainty_settings))
  expect_setequal(names(simulating), known$simulator)
  expect_setequal(names(studying), known$study_settings)
})

test_that("no option of an alignment is ignored", {
  takes <- simulate_takes(duration = 5, tempo = 0.1)$takes
  x <- trim(takes[[1]], 60, 500)
  y <- takes[[2]]
  for (method in c("ctw", "dtw")) {
    expect_identical(ignored(function(...) align(x, y, method, ...), aligning), "")
    expect_identical(ignored(function(...) align_cost(x, y, method, ...), aligning), "")
    expect_identical(ignored(function(...) barycentre(list(x, y, x), method, 2, ...), aligning), "")
  }
  expect_error(align(x, y, window = "none", window_size = 5), "window_size")
})

test_that("no option of a measurement is ignored", {
  takes <- simulate_takes(3, duration = 5, tempo = 0.1)$takes
  takes <- lapply(takes, resample, 30)
  x <- takes[[1]] <- trim(takes[[1]], 15, 125)
  y <- takes[[2]]
  for (estimator in c("joint", "additive")) {
    expect_identical(ignored(function(...) throughput(x, y, estimator, ...), measuring), "")
    expect_identical(ignored(function(...) pairwise(list(x, y), estimator, ...), measuring), "")
    expect_identical(ignored(function(...) summarize_repeats(takes, estimator, ...), measuring), "")
    test <- function(...) surrogate_test(x, y, estimator, ...)
    many <- list(seed = list(surrogates = 99)) # most surrogates give joint 0
    expect_identical(ignored(test, measuring, list(surrogates = 19), many), "")
    # Joint's interval needs no random numbers.
    expect_identical(ignored(function(...) confidence_interval(x, y, estimator, ...), measuring),
                     if (estimator == "joint") "seed" else "")
  }
  simulated <- function(...) simulate_takes(...)$takes
  expect_identical(ignored(simulated, simulating, list(duration = 1)), "")
})

test_that("no option of a study is ignored", {
  takes <- simulate_takes(4, duration = 5, tempo = 0.1)$takes
  rows <- do.call(rbind, lapply(1:4, function(n) {
    values <- stats::setNames(as.data.frame(resample(takes[[n]], 40)$data), c("a", "b", "c"))
    data.frame(time_s = seq_len(nrow(values)) / 40, values, trial = n %% 2,
               hand = if (n < 3) "l" else "r")
  }))
  rows$a[50] <- NA
  rows <- rows[-(500:510), ]
  usual <- list(fill_gaps = 1, bridge = 0.4)
  expect_identical(ignored(function(...) read_study(rows, ...), studying, usual), "")
  analyze <- function(...) analyze_study(rows, ...)
  expect_identical(ignored(analyze, c(studying, measuring), usual), "")
})

test_that("no option of a pointing analysis is ignored", {
  withr::local_seed(1)
  seeded <- list(seed = list(bootstrap = 100))
  log <- expand.grid(d = c(6, 10, 20), w = c(1, 2, 4), device = 1:2, n = 1:40)[-(1:5), ]
  time <- 1.2 + 0.2 * log2(log$d / log$w + 1) + rnorm(nrow(log), 0, 0.03)
  end <- cbind(log$d, 0) + rnorm(2 * nrow(log), 0, 0.2)
  trials <- new_trials(log$d, log$w, time, log$n > 1, 0 * end, cbind(log$d, 0), end,
                       groups = list(device = log$device, person = log$n %% 2))
  for (fn in c(
    function(...) fit_pointing(log$d, log$w, time, ...),
    function(...) analyze_pointing(trials, ...),
    function(...) iso_throughput(trials, ...),
    function(...) check_design(c(2, 3, 8, 16), c(1, 2, 2, 1), c(30, 10, 20, 5), 0.1, 0.2, ...)
  )) {
    expect_identical(ignored(fn, fitting, needs = seeded), "")
  }
  pooled <- function(...) fit_pointing(trials, ..., by = character())
  expect_identical(ignored(pooled, fitting[names(fitting) != "by"], needs = seeded), "")
  expect_error(fit_pointing(trials), "differ in device")
  expect_error(fit_pointing(trials, by = "device", min_trials = 1e4), "analyze_pointing")
})

test_that("no option of a reader is ignored", {
  rows <- 0:39
  angles <- outer(rows, 1:6, function(row, speed) (150 + speed * row) %% 360 * (row > 0))
  take <- data.frame(frame = rows + (rows > 20), time = rows / 10, angles)
  names(take)[-(1:2)] <- paste0(c("\u00e9", letters[1:5]), "_deg")
  log <- data.frame(person = c("\u00e9", "b"), rep = 1:2, D = 9.5, W = 1:2, MT_s = 0.5)
  path <- withr::local_tempfile()
  utils::write.csv(take, path, row.names = FALSE, fileEncoding = "UTF-8")
  # These serve other kinds of file, which may be read in the same loop.
  expect_identical(ignored(function(...) read_sequence(path, ...), reading), "skeleton, empty_rows")
  expect_identical(ignored(function(...) as_sequence(take, ...), reading), "")
  utils::write.csv(log, path, row.names = FALSE, fileEncoding = "UTF-8")
  expect_identical(ignored(function(...) read_trials(path, ...), reading), "skip_incomplete")
  expect_identical(ignored(function(...) as_trials(log, ...), reading), "skip_incomplete")
})

test_that("a decoder refuses an array of weights, and a task's trials carry their dwell", {
  expect_error(new_decoder(array(1, c(2, 2, 2)), 60), "vector")
  expect_error(new_decoder(diag(4), 60), "1 to 3 dimensions")
  expect_identical(new_decoder(cbind(c(1, -1)), 60)$settings$weights, c(1, -1))
  task <- run_task(new_dwell_task(c(2, 4, 8), 1, 40, 10, 3, dwell = 0.5, timeout = 1), rep(0, 99))
  expect_identical(subset(task_trials(task), 1:2)$dwell, 0.5)
})

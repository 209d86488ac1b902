clicks <- function(delay = 0) {
  target <- rep(c(0, 300), 10)
  data.frame(target_x = target, click_x = target + c(1, -3, 2, 12), W = 20, n = 0:19,
             timestamp_ms = cumsum(500 + delay + 10 * 0:19))
}

test_that("a frame of clicks gives trials, of which rules leave some out", {
  trials <- as_trials(clicks(), where = "n < 9")
  expect_equal(trials$time, 0.5 + 1:8 / 100)
  expect_equal(sum(trials$success), 6)
  expect_equal(drop_outliers(trials, "first=3")$time, trials$time[-(1:3)])
  expect_error(drop_outliers(trials, "iqr"), "no outlier rule")
})

test_that("a pattern labels its files", {
  dir.create(folder <- tempfile())
  for (i in 1:3) write.csv(clicks(i), file.path(folder, paste0("p", i, ".csv")), row.names = FALSE)
  trials <- read_trials(file.path(folder, "p{person}.csv"), where = "person != 2")
  expect_identical(unique(trials$groups$person), c("1", "3"))
})

test_that("conventions survive a CSV file", {
  trials <- new_trials(c(2, 4, 8), 1, 1:3, dwell = 0.4, amplitude = "serial", target_shape = "band")
  write.csv(as.data.frame(trials), path <- tempfile(), row.names = FALSE)
  kept <- c("dwell", "amplitude", "target_shape")
  expect_identical(read_trials(path)[kept], trials[kept])
})

test_that("a single fit pools only if asked, and ISO throughput subtracts a dwell", {
  trials <- new_trials(rep(c(2, 4, 8), 2), 1, 1:6, groups = list(hand = rep(1:2, each = 3)))
  expect_error(fit_pointing(trials), "differ in hand")
  expect_equal(fit_pointing(trials, by = character())$shannon$b,
               fit_pointing(new_trials(trials$distance, 1, 1:6))$shannon$b)
  expect_equal(iso_throughput(clicks(), dwell = 0.3)$bps, 2 * iso_throughput(clicks())$bps)
})

test_that("no mean over devices is shown", {
  log <- rbind(cbind(clicks(900), device = "gaze"), cbind(clicks(), device = "pen"))
  iso <- iso_throughput(as_trials(log, groups = "device"))
  headline <- format(mean(iso$groups$bps), digits = 4)
  expect_null(iso[["bps"]])
  expect_match(iso$notices, "by = character() asks", fixed = TRUE, all = FALSE)
  expect_output(print(iso), "gaze.*pen")
  expect_output(print(iso_throughput(log, by = character())), headline, fixed = TRUE)
})

test_that("results count the outliers", {
  kept <- drop_outliers(clicks(), "first=3")
  row <- data.frame(rule = "first", limit = 3, trials = 19, removed = 3, misses_kept = 0)
  expect_equal(kept$outliers, row)
  expect_equal(iso_throughput(subset(kept, 1:9))$outliers, row)
  expect_equal(analyze_pointing(kept)$outliers, row)
})

test_that("serial amplitudes outlast their neighbours", {
  dx <- c(1, 2, -3, 9, 4, -2, 0, 3)
  whole <- new_trials(200, 20, rep(0.5, 8), overshoot = dx, amplitude = "serial")
  amplitude <- function(trials) iso_throughput(trials)$sequences$effective_amplitude
  expected <- 200 + dx + c(0, dx[-8])
  expect_equal(amplitude(subset(whole, c(2, 5, 8))), mean(expected[c(2, 5, 8)]))
  expect_equal(amplitude(as.data.frame(whole)[c(2, 5, 8), ]), mean(expected[c(2, 5, 8)]))
  expect_equal(amplitude(drop_outliers(whole, "first=4")), mean(expected[5:8]))
})

test_that("a subset does not take just the misses, nor does a log count twice", {
  hit <- 1:40 %% 5 > 0
  log <- data.frame(D = 8, W = 1, time_s = ifelse(hit, 1 + sin(1:40) / 2, NA), success = hit)
  trials <- as_trials(log)
  expect_error(subset(trials, time_s < 5), "leaves out 8 misses that have no time")
  expect_equal(subset(trials, success)$count, 32)
  expect_equal(subset(trials, time_s < 5 | is.na(time_s))$count, 40)
  expect_error(as_trials(rbind(log, log)), "40 trials from here on repeat")
})

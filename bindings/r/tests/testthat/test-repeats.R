# The words that a plot writes.
drawn_text <- function(code) {
  path <- tempfile()
  pdf(path, compress = FALSE, useKerning = FALSE)
  tryCatch(testthat::expect_silent(code), finally = dev.off())
  lines <- grep("\\) Tj$", readLines(path, encoding = "latin1"), value = TRUE)
  gsub("\\", "", sub("^[^(]*\\((.*)\\) Tj$", "\\1", lines), fixed = TRUE)
}

test_that("joint is the default", {
  takes <- simulated()
  x <- takes[[1]]
  y <- takes[[2]]
  bps <- throughput(x, y, "joint")$bps
  expect_identical(throughput(x, y)$bps, bps)
  expect_identical(confidence_interval(x, y)$bps, bps)
  expect_identical(surrogate_test(x, y, surrogates = 19)$bps, bps)
  expect_identical(summarize_repeats(takes)$bps, bps)
  expect_identical(pairwise(takes)$bps[1, 2], bps)
  expect_named(throughput(x, y, "all"), c("additive", "residual", "joint"))
  several <- throughput(x, y, c("joint", "residual", "additive"))
  for (name in names(several)) expect_identical(several[[name]], throughput(x, y, name))
})

test_that("a set has the simulated rate, and warps that index R's rows", {
  simulation <- simulate_takes(4, duration = 8, tempo = 0.1)
  takes <- setNames(simulation$takes, letters[1:4])
  result <- summarize_repeats(takes, groups = list(one = 1), test = TRUE, surrogates = 19)
  expect_equal(result$bps, simulation$bps, tolerance = 0.15)
  expect_output(print(result), "95% interval.*bits per take.*p = 0.05.*one")
  expect_equal(sum(as.data.frame(result, table = "spectrum")$bits), result$bits)
  expect_identical(colnames(result$template), result$channel_names)
  inside <- complete.cases(result$warps)
  warped <- sapply(names(takes), function(name) {
    approx(takes[[name]]$data[, 1], xout = result$warps[inside, name], rule = 2)$y
  })
  expect_equal(rowMeans(warped), result$template[inside, 1], tolerance = 0.05)
})

test_that("takes that are too short give NA", {
  for (result in list(summarize_repeats(too_short()), do.call(throughput, too_short()))) {
    expect_identical(c(result$bps, result$bits, result$low), c(NA, NA, 0))
    expect_output(print(result), "too short to tell (95% interval 0 to", fixed = TRUE)
    for (plot in list(plot_spectrum, plot_profile, plot_channels, plot_takes)) {
      expect_true("joint: too short to tell" %in% drawn_text(plot(result)))
    }
  }
})

test_that("options without effect are refused", {
  takes <- simulated(3)
  expect_error(summarize_repeats(takes, surrogates = 19), "surrogates = needs test = TRUE")
  expect_error(summarize_repeats(takes, seed = 2), "seed = needs test = TRUE")
  expect_error(summarize_repeats(takes, "additive", test = TRUE), "only the joint")
  expect_error(summarize_repeats(takes, "additive", groups = list(a = 1)), "only the joint")
  expect_error(confidence_interval(takes[[1]], takes[[2]], test = TRUE), "`test` is no option")
  expect_error(surrogate_test(takes[[1]], takes[[2]], groups = list(a = 1)),
               "`groups` is no option")
  expect_error(barycentre(takes, windows = 3), "no option `windows`")
  expect_error(plot_spectrum(summarize_repeats(takes, "additive", "none")), "joint estimator")
})

test_that("plots of a pair or a set carry the user's names", {
  takes <- lapply(simulated(3), as_sequence, channels = c("hip", "knee", "toe"))
  names(takes) <- c("one", "two", "three")
  set <- summarize_repeats(takes, groups = list(leg = 1:2))
  pair <- throughput(takes$one, takes$two, groups = list(leg = 1:2))
  for (result in list(set, pair)) {
    shown <- function(code, names) intersect(drawn_text(code), names)
    channels <- result$channel_names
    expect_identical(shown(plot_template(result), channels), c("hip", "knee", "toe"))
    expect_identical(shown(plot_template(result, "k*"), channels), "knee")
    expect_identical(shown(plot_channels(result, most = 1), channels),
                     channels[which.max(result$terms$bps)])
    expect_setequal(shown(plot_warps(result), result$takes$name), result$takes$name)
    expect_setequal(shown(plot_takes(result), result$takes$name), result$takes$name)
    expect_true("leg" %in% drawn_text(plot_groups(result)))
    expect_true("Throughput (bit/s per Hz)" %in% drawn_text(plot_spectrum(result)))
  }
  expect_true("Time in the mean movement (s)" %in% drawn_text(plot_profile(set)))
  expect_true("three" %in% drawn_text(plot_matrix(set)))
})

test_that("a botched take stands out among many", {
  takes <- setNames(simulated(11, 3), paste0("good", 1:11))
  bad <- simulated(1, 3, seed = 5)[[1]]
  result <- summarize_repeats(c(takes, list(bad = bad, copy = takes[[1]])))
  expect_identical(intersect(drawn_text(plot_warps(result)), result$takes$name), "bad")
  expect_true("copy (left out)" %in% drawn_text(plot_takes(result)))
})

test_that("the default barycentre is no rougher than its takes", {
  takes <- simulated(4)
  roughness <- function(take) apply(diff(take$data, differences = 2), 2, sd)
  smooth <- barycentre(takes)
  by_dtw <- barycentre(takes, "dtw")
  expect_true(all(roughness(smooth) <= rowMeans(sapply(takes, roughness))))
  expect_true(all(roughness(smooth) < roughness(by_dtw)))
  expect_identical(barycentre(takes, threads = 1, window = NULL), smooth)
  expect_identical(barycentre(takes, rounds = 30), by_dtw)
  expect_identical(barycentre(takes, step_penalty = 0), by_dtw)
})

test_that("results that version 1.0 saved still print and draw", {
  old <- readRDS(test_path("saved", "joint-1.0.0.rds"))
  expect_identical(old$pair$version, "1.0.0")
  for (result in old) {
    expect_output(print(result), "joint.* [0-9]+\\.[0-9]")
    expect_output(print(summary(result)), "joint")
    expect_gt(length(drawn_text(plot(result))), 3)
  }
  expect_error(plot_template(old$set), "no `template`")
})

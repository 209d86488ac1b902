# What release 1.0.0 saved opens whole. tests/release_1_0/write.R says what each object is.
folder <- file.path(root, "tests/release_1_0")
saved <- readRDS(file.path(folder, "objects.rds"))
old <- saved$objects
sequel <- saved$sequel

for (name in names(old)) {
  test_that(paste("a saved", name, "prints, draws and gives the table that it gave"), {
    expect_output(print(old[[name]]), "[0-9]")
    expect_output(print(summary(old[[name]])), "[0-9]")
    withr::with_pdf(NULL, expect_silent(plot(old[[name]])))
    table <- saved$tables[[name]]
    expect_equal(as.data.frame(old[[name]])[names(table)], table)
  })
}

test_that("saved results are drawn in every way that they were", {
  withr::local_pdf(NULL)
  takes <- old$simulation$takes
  for (result in old[c("additive", "residual", "joint")]) {
    expect_silent(plot_profile(result))
    expect_silent(plot_alignment(result, takes[[1]], takes[[2]]))
  }
  expect_silent(plot_groups(old$joint))
  expect_silent(plot_k(old$analysis))
  expect_silent(plot_distribution(old$analysis, 1))
  expect_silent(plot_endpoints(old$trials))
  expect_silent(plot_paths(old$trials))
})

test_that("takes and trials keep every field on their way through C", {
  fields <- function(x) setdiff(names(x), c("version", "notices"))
  for (take in old[c("take", "timed_take")]) {
    expect_equal(unclass(trim(take))[fields(take)], unclass(take)[fields(take)])
  }
  read <- withr::with_dir(folder, read_sequence("take.csv"))
  expect_identical(unclass(read)[fields(old$take)], unclass(old$take)[fields(old$take)])
  for (trials in old[c("trials", "task_trials")]) {
    again <- join_trials(list(trials))
    expect_equal(unclass(again)[fields(trials)], unclass(trials)[fields(trials)])
  }
})

test_that("takes are measured as they were", {
  takes <- old$simulation$takes
  expect_identical(align(takes[[1]], takes[[2]])$path, old$alignment$path)
  for (name in c("additive", "residual")) {
    expect_equal(throughput(takes[[1]], takes[[2]], name)$bps, old[[name]]$bps)
  }
  expect_equal(pairwise(takes, "additive")$bps, old$pairwise$bps)
})

test_that("trials and fits are used further", {
  refit <- fit_pointing(old$trials, by = character())
  for (method in c(coef, confint, residuals, fitted, anova)) {
    expect_equal(method(old$fit), method(refit))
  }
  expect_equal(iso_throughput(old$trials, by = character())$bps, old$iso$bps)
  targets <- data.frame(distance = c(8, 12), width = c(1.5, 3))
  expect_equal(predict(old$fit, targets), sequel$predicted)
  expect_equal(as.data.frame(fit_surface(old$fit, steps = 5)), saved$tables$surface)
  expect_s3_class(compare_fits(old$fit, refit), "infocap_comparison")
})

test_that("the decoder and its task go on as they would have", {
  decoder <- run_decoder(old$decoder, sequel$samples)
  expect_equal(decoder$velocity, sequel$decoder$velocity, tolerance = 1e-14)
  task <- run_task(old$task, sequel$velocities)
  expect_equal(task$state, sequel$task$state, tolerance = 1e-14)
  expect_equal(as.data.frame(task), as.data.frame(sequel$task), tolerance = 1e-14)
  expect_identical(task_trials(task)$time, sequel$times)
})

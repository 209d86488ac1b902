test_that("the generics of a fit equal those of lm and nls", {
  fit <- fit_pointing(pointing_study[pointing_study$device == "touchpad", ], by = character())
  points <- fit$points
  peers <- list(
    fitts = lm(time ~ log2(distance / width), points, weights = weight),
    shannon = lm(time ~ log2(distance / width + 1), points, weights = weight),
    welford = lm(time ~ log2(distance) + log2(width), points, weights = weight),
    shannon_welford = nls(time ~ a + b * log2((distance + width) / width^k), points,
                          as.list(coef(fit)), weights = weight)
  )
  for (model in names(peers)) {
    for (generic in c(AIC, BIC, logLik, vcov, sigma, deviance, df.residual, nobs)) {
      expect_equal(c(generic(fit, model = model)), c(generic(peers[[model]])), tolerance = 1e-6)
    }
  }
  expect_identical(rownames(vcov(fit)), c("a", "b", "k"))
  expect_equal(AIC(fit, k = 3), AIC(peers$shannon_welford, k = 3))
  expect_equal(AIC(fit, peers$shannon)$AIC, AIC(peers$shannon_welford, peers$shannon)$AIC)

  skip_if_not_installed("generics")
  tidied <- generics::tidy(fit, "shannon", conf.int = TRUE, conf.level = 0.9)
  expect_named(tidied, c("model", "term", "estimate", "std.error", "statistic", "p.value",
                         "conf.low", "conf.high"))
  expect_equal(as.matrix(tidied[-(1:2)]), ignore_attr = TRUE,
               cbind(coef(summary(peers$shannon)), confint(peers$shannon, level = 0.9)))
  expect_equal(generics::glance(fit, "shannon")$adj.r.squared, summary(peers$shannon)$adj.r.squared)
})

test_that("conditions are compared as by t.test, in the order of their factor", {
  log <- pointing_study
  log$device <- factor(log$device, rev(levels(log$device)))
  names(log)[1] <- "participant"
  for (result in list(iso_throughput(log, by = "device"), analyze_pointing(log),
                      iso_throughput(subset(as_trials(log), TRUE)))) {
    people <- result$by_person
    expect_identical(names(people)[1:3], c("person", "device", "bps"))
    expect_identical(lapply(people[1:2], levels), lapply(log[1:2], levels), ignore_attr = TRUE)
    wide <- split(people$bps, people$device)
    peer <- t.test(wide$joystick, wide$touchpad, paired = TRUE)
    expect_equal(unlist(result$contrasts[1, c("difference", "low", "high", "p_unadjusted")]),
                 c(peer$estimate, peer$conf.int, peer$p.value), ignore_attr = TRUE)
    expect_named(result$compared$beside, c("time", "error_rate"))
    expect_output(print(result), "bps by device, within people")
  }
})

test_that("a person who lacks a level is named with a row", {
  log <- pointing_study[!(pointing_study$person == "P2" & pointing_study$device != "mouse"), ]
  expect_match(iso_throughput(log)$notices, "\"P2\" \\(.*row 325.*left out", all = FALSE)
  expect_error(analyze_pointing(log, factor = "device"), "\"P2\" \\(.*row 325")
  kept <- iso_throughput(log, reference = "mouse", skip_incomplete = TRUE)$contrasts
  expect_identical(kept$people, c(7L, 7L))
})

test_that("the tables of an analysis start with labels, and name the model", {
  analysis <- analyze_pointing(pointing_study)
  for (table in list(coef(analysis), as.data.frame(analysis))) {
    expect_identical(lapply(table[1:2], levels), lapply(pointing_study[1:2], levels))
    expect_identical(unique(table$model), "shannon_welford")
    expect_identical(table$k[5], coef(analysis$sets[[5]]$fit)[["k"]])
  }
  own <- coef(analysis, "shannon")
  means <- subset(analysis$coefficients, device == "mouse" & model == "shannon" & term == "b")
  expect_equal(c(means$low, means$high), c(t.test(own$b[own$device == "mouse"])$conf.int))
  skip_if_not_installed("generics")
  expect_identical(dim(generics::tidy(analysis)), c(72L, 9L))
  expect_identical(generics::glance(analysis)$AIC[2], AIC(analysis$sets[[2]]$fit))
  expect_identical(generics::tidy(analysis$compared)$p.value[1:3], analysis$contrasts$p)
  expect_identical(generics::glance(analysis$compared)$statistic, analysis$anova$f)
  iso <- iso_throughput(pointing_study)
  expect_equal(generics::tidy(iso)$std.error, iso$compared$levels$se)
  expect_false("bps" %in% names(generics::glance(iso)))
  overall <- generics::glance(iso_throughput(pointing_study, by = character()))
  expect_equal(overall$bps, mean(iso$groups$bps))
})

test_that("fits to the same people are paired", {
  fits <- lapply(split(pointing_study, pointing_study$device), fit_pointing, by = character())
  k <- with(coef(analyze_pointing(pointing_study)), split(k, device))
  for (paired in list(NULL, FALSE)) {
    expect_equal(compare_fits(fits$mouse, fits$touchpad, paired = paired)$k_difference_p,
                 t.test(k$mouse, k$touchpad, paired = is.null(paired))$p.value)
  }
})

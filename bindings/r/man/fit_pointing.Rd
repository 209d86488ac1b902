\name{fit_pointing}
\alias{fit_pointing}
\alias{analyze_pointing}
\alias{check_design}
\title{Models of Pointing Time}
\description{
Four models of time from distance \eqn{D} and width \eqn{W}, with logarithms to base 2:
\tabular{ll}{
  \code{fitts} \tab \eqn{a + b \log(D / W)}{a + b log(D / W)} \cr
  \code{shannon} \tab \eqn{a + b \log(D / W + 1)}{a + b log(D / W + 1)} \cr
  \code{welford} \tab \eqn{a + b_1 \log D + b_2 \log W}{a + b1 log D + b2 log W} \cr
  \code{shannon_welford} \tab \eqn{a + b \log((D + W) / W^k)}{a + b log((D + W) / W^k)}
}
\code{fit_pointing} fits them to rows as they are, or to the conditions of trials.
\code{analyze_pointing} screens and fits each trial set as Matlack, Chizeck and Moritz (2016) did;
a set that fails keeps its fit. \code{check_design} says how well a planned study would find \eqn{k}.
}
\usage{
fit_pointing(distance, width, time, weights = NULL, ..., dwell = NULL, edge = NULL,
             summary = NULL, level = NULL, bootstrap = NULL)
analyze_pointing(trials, ..., by = NULL, dwell = NULL, edge = NULL, dwell_task = NULL,
                 summary = NULL, level = NULL, min_trials = NULL, factor = NULL,
                 paired = NULL, order = NULL, reference = NULL, skip_incomplete = NULL)
check_design(distance, width, trials, noise, b, k = 1, ...)
}
\arguments{
  \item{distance, width}{Of each row or planned condition. \code{fit_pointing} also takes trials as
    its only data; see \code{\link{read_trials}}.}
  \item{time, weights}{Seconds, and a weight, for each row.}
  \item{trials}{Trials or, in \code{check_design}, the successful ones per condition.}
  \item{noise, b, k}{The deviation of one trial's time in seconds, and the values expected.}
  \item{by, dwell, edge, dwell_task, summary, level, min_trials, bootstrap}{See the options below.
    \code{NULL} is the default given there.}
  \item{factor, paired, order, reference, skip_incomplete}{As for \code{\link{iso_throughput}}.}
  \item{...}{The options below, and those for resources in \link{infocap-package}.}
}
\section{Options}{
An option that a function cannot use is an error. Those from \code{by} on are for
\code{analyze_pointing}.
\describe{
  \item{\code{dwell}, \code{edge}}{Seconds to subtract from every time (0), and whether to measure
    distance to the target's edge (\code{FALSE}). Trials from \code{\link{task_trials}} bring their own.}
  \item{\code{dwell_task}}{\code{TRUE} for the paper's conventions: \code{dwell = 1, edge = TRUE}.}
  \item{\code{summary}, \code{weighted}}{Whether to fit each condition's \code{"median"} (the default)
    or \code{"mean"}, or \code{"single"} trials; whether conditions are weighted by their trials
    (\code{TRUE}).}
  \item{\code{tolerance}}{Distances or widths within this share count as one (0.005).}
  \item{\code{level}}{Of the intervals (0.95).}
  \item{\code{bootstrap}, \code{seed}}{Resamples for a bootstrap interval of \eqn{k} (none; 2000 is
    usual), and their seed (1).}
  \item{\code{by}}{The grouping columns that make a trial set; \code{character()} for one set,
    which \code{fit_pointing} needs to pool people or conditions. By
    default all but \code{block} and \code{sequence}.}
  \item{\code{min_trials}, \code{min_conditions}, \code{min_success}, \code{min_r2}}{The screening:
    successful trials per condition (30), conditions (4), success rate (0.95) and adjusted R squared
    (0.9).}
  \item{\code{bivariate}, \code{iso_min_trials}}{For the ISO throughput in \code{by_person}.}
  \item{\code{qq_points}}{The most points of a Q-Q plot (200).}
}
}
\value{
A fit has a list for each model, with its coefficients (\code{a}, \code{a_se}, \code{a_low},
\code{a_high} and so on), \code{r2}, \code{adj_r2}, \code{aic} and \code{bic}, and \code{f_test} with
\code{f} and \code{p}. Where \eqn{k} cannot be identified, it and \code{f_test} are \code{NULL}.

An analysis has \code{sets}, each with \code{passed}, \code{failures}, \code{conditions} and
\code{fit}, and \code{k_across_sets} and \code{k_by_mode}. \code{overview} is the paper's Table I.
If a column names the people, \code{by_person} and \code{compared} are as for
\code{\link{iso_throughput}}, and \code{coefficients} has the means of the people's own, with
intervals. A design check has \code{identifiable} and
\code{interval_width}.
}
\seealso{\code{\link{predict.infocap_fit}}, \code{\link{plot_fit}}}
\examples{
set.seed(1)
log <- expand.grid(distance = c(128, 256, 512), width = c(16, 32, 64), person = 1:2, round = 1:30)
log$time_s <- with(log, 0.2 + 0.15 * log2((distance + width) / width^0.8) + rnorm(540, 0, 0.05))
analyze_pointing(log)
fit_pointing(log$distance, log$width, log$time_s)
check_design(c(128, 512, 128, 512, 256), c(16, 16, 64, 64, 32), 30, noise = 0.1, b = 0.15)
}

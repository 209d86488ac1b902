\name{confidence_interval}
\alias{confidence_interval}
\alias{surrogate_test}
\title{How Far a Throughput Can Be Trusted}
\description{\code{confidence_interval} bounds the mean that an estimator would give over many such
pairs. \code{surrogate_test} tests whether \code{y} says more about \code{x} than an unrelated take
would.}
\usage{
confidence_interval(x, y, estimator = "joint", align = "ctw", rate = NULL, ...,
                    level = NULL, seed = NULL, threads = NULL)
surrogate_test(x, y, estimator = "joint", align = "ctw", rate = NULL, ...,
               surrogates = NULL, seed = NULL, threads = NULL, progress = NULL)
}
\arguments{
  \item{x, y, estimator, align, rate}{As for \code{\link{throughput}}.}
  \item{level}{Of the interval (0.95).}
  \item{surrogates}{How many unrelated takes to measure (99).}
  \item{seed}{Of their random numbers (1); \code{set.seed} has no effect.}
  \item{threads, progress}{See \link{infocap-package}.}
  \item{...}{The options of \code{\link{throughput}} but \code{groups}.}
}
\value{A \link[=infocap_result]{result} with \code{bps}, and either \code{low}, \code{high} and
\code{standard_error} or, for the test, \code{p} and \code{surrogate_bps}.}
\seealso{\code{\link{summarize_repeats}}}
\examples{
takes <- simulate_takes(duration = 5)$takes
confidence_interval(takes[[1]], takes[[2]], level = 0.9, threads = 2)
surrogate_test(takes[[1]], takes[[2]], surrogates = 19, threads = 2)
}

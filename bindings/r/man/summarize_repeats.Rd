\name{summarize_repeats}
\alias{summarize_repeats}
\title{Throughput of a Set of Takes}
\description{One throughput, with its interval, for two or more takes of a movement. \code{"joint"}
fits one model to them all. The other estimators average all ordered pairs of three or more.}
\usage{
summarize_repeats(takes, estimator = "joint", align = "ctw", rate = NULL, ...,
                  test = FALSE, surrogates = NULL, seed = NULL, level = NULL,
                  groups = NULL, align_on = NULL, threads = NULL,
                  progress = NULL)
}
\arguments{
  \item{takes, estimator, align, rate}{As for \code{\link{pairwise}}.}
  \item{groups, align_on, threads, progress, ...}{As for \code{\link{throughput}}.}
  \item{level}{Of the interval (0.95).}
  \item{surrogates, seed}{Of the test (99 and 1).}
  \item{test}{Whether to test the set against unrelated takes. For \code{"joint"} only.}
}
\value{A \link[=infocap_result]{result} with \code{bps}, \code{bits} per take, the limits \code{low}
and \code{high}, \code{standard_error}, the table \code{takes}, and the \code{matrix} of the pairs
that were measured. \code{"joint"} adds:
  \item{p}{From the \code{test}, or \code{NULL} without one.}
  \item{too_short}{Whether the takes are too short to tell. \code{bps} and \code{bits} are then
    \code{NA}, and the limits still hold.}
  \item{spectrum, profile}{The information by band of frequencies, and by stretch of time.}
  \item{terms}{Each channel's share \code{bps}, its \code{alone_bps}, and the channel that it is
    \code{derived_from}, if any.}
  \item{groups}{Each group's throughput, and its redundancy with the other channels.}
  \item{template, template_sd}{The mean movement and its standard deviation among the takes: moments
    at \code{rate} by channels, in the takes' units.}
  \item{warps}{Moments by takes: the fractional frame of each take, or \code{NaN} where it does not
    run.}
  \item{takes$fit}{1 for the median take, under 0.5 for a poor one, and \code{NaN} for a copy that
    was left out.}
}
\seealso{\code{\link{plot_template}}}
\examples{
takes <- simulate_takes(4, duration = 4, tempo = 0.1)$takes
repeats <- summarize_repeats(takes, groups = list(first = 1, rest = 2:3), test = TRUE,
                             surrogates = 19, threads = 2)
repeats
repeats$takes
}

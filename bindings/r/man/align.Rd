\name{align}
\alias{align}
\alias{align_cost}
\alias{barycentre}
\title{Align Takes in Time}
\description{Exact dynamic time warping (DTW) and canonical time warping (CTW). Named channels are
matched by name. \code{barycentre} averages several takes on the smooth warps of the joint
estimator. Given a \code{method}, \code{rounds}, \code{standardize} or an option below, it uses DTW
barycentre averaging instead, by default with \code{"dtw"} on standardized channels.}
\usage{
align(x, y, method = "ctw", standardize = TRUE, ..., align_on = NULL,
      window = NULL, window_size = NULL, open_begin = NULL, open_end = NULL)
align_cost(x, y, method = "ctw", standardize = TRUE, ..., align_on = NULL,
           window = NULL, window_size = NULL, open_begin = NULL,
           open_end = NULL)
barycentre(takes, method = NULL, rounds = NULL, standardize = NULL, ...,
           threads = NULL, progress = NULL)
}
\arguments{
  \item{x, y}{Takes; see \code{\link{as_sequence}}.}
  \item{takes}{A list of takes.}
  \item{method}{\code{"ctw"}, \code{"dtw"} or \code{"none"}.}
  \item{standardize}{Whether each channel is first centred and scaled to unit variance.}
  \item{rounds}{The most rounds of DTW barycentre averaging (30).}
  \item{align_on}{Patterns for the channels to align on; see \code{\link{keep_channels}}.}
  \item{window, window_size}{\code{"sakoe_chiba"} or \code{"slanted"} with a radius in
    frames, or \code{"itakura"} with a slope (by default 2). A size alone means the first.}
  \item{open_begin, open_end}{\code{TRUE} lets the path start, or stop, anywhere in
    \code{y}.}
  \item{threads, progress}{See \link{infocap-package}.}
  \item{...}{The options below, and those for resources in \link{infocap-package}.}
}
\section{Options}{
\describe{
  \item{\code{standardize}}{As above, for functions that align as one of their steps.}
  \item{\code{weights}}{A weight for each channel of \code{x}.}
  \item{\code{step_penalty}}{A cost for each step that is not diagonal.}
  \item{\code{limit_slope}}{\code{TRUE} keeps either take from running over twice as fast as the
    other.}
  \item{\code{ctw_start}}{\code{"dtw"} (the default) or \code{"uniform"}.}
  \item{\code{ctw_rounds}, \code{ctw_ridge}, \code{ctw_share}}{The most rounds (25), how far
    covariances are shrunk (0.6), and the share of the singular values to keep (0.8).}
  \item{\code{path}}{A path to use instead of computing one.}
}
}
\value{\code{align} gives a \link[=infocap_result]{result} with the \code{path} (a row for each step:
the frame of \code{x}, then that of \code{y}) and its \code{cost}, the sum of squared distances.
\code{align_cost} gives that number alone, and \code{barycentre} a sequence.}
\examples{
takes <- simulate_takes(3, duration = 5, tempo = 0.2)$takes
alignment <- align(takes[[1]], takes[[2]], "dtw", window = "slanted", window_size = 60)
alignment
plot(alignment, takes[[1]], takes[[2]])
barycentre(takes)
}

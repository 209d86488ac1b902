\name{simulate_takes}
\alias{simulate_takes}
\title{Simulate Takes with a Known Throughput}
\description{Each source has an intended movement, an AR(2) process. Every take adds its own motor
noise, tempo and sensor noise. The same settings always give the same takes.}
\usage{
simulate_takes(takes = 2, ..., sources = NULL, channels = NULL, rate = NULL,
               duration = NULL, motor = NULL, sensor = NULL, tempo = NULL,
               seed = NULL)
}
\arguments{
  \item{takes}{How many takes to make.}
  \item{sources, rate, duration}{Sources (3), frames per second (120) and
    seconds (20).}
  \item{channels}{How many coupled channels the sources reach, up to 256 (0 for one
    independent channel per source). No mixing makes coupled channels independent.}
  \item{motor}{The deviation of the motor noise's innovations (0.3).}
  \item{sensor}{The deviation of the sensor noise (0.5).}
  \item{tempo}{How far the tempo swings either way, such as 0.2 (0). With \code{channels},
    each take has random swings and a length of its own.}
  \item{seed}{The seed of all random numbers (1).}
  \item{...}{The options below.}
}
\section{Options}{
\describe{
  \item{\code{radius}, \code{frequency}, \code{spread}}{The radius (0.98) and frequency (1 Hz) of the
    intended movement's poles, and the last source's frequency over the first's (1).}
  \item{\code{motor_radius}, \code{motor_frequency}}{The motor noise's poles (0.9, 3 Hz).}
  \item{\code{mixing}}{The condition number of a matrix that mixes the channels (0 for none).}
  \item{\code{repeats}}{How often one phrase is performed within a take (1).}
  \item{\code{unrelated}}{\code{TRUE} gives each take a movement of its own.}
}
}
\value{A \link[=infocap_result]{result} with the list of \code{takes} and the exact \code{bps} that
any two share.}
\examples{
simulation <- simulate_takes(3, duration = 5, tempo = 0.2)
simulation
plot(simulation, channel = 2)
}

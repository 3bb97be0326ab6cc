// Package stats sums up samples.
package stats

import (
	"math"
	"slices"
)

// Percentile returns the least sample that percent of the samples do not
// exceed, or NaN if there are none.
func Percentile(samples []float64, percent int) float64 {
	if len(samples) == 0 {
		return math.NaN()
	}
	rank := (len(samples)*percent + 99) / 100
	return slices.Sorted(slices.Values(samples))[max(rank, 1)-1]
}

// Median returns the middle sample or the mean of the middle two, or NaN if there are none.
func Median(samples []float64) float64 {
	if len(samples) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

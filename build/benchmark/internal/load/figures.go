package load

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// bucketsPerE makes a bucket 1% wide.
const bucketsPerE = 100

// delays is a histogram, so that a long run neither allocates nor stops to sort.
type delays struct {
	buckets [26 * bucketsPerE]int // up to three minutes
	count   int
	worst   time.Duration
}

func (d *delays) add(delay time.Duration) {
	d.buckets[min(int(math.Log(float64(max(delay, 1)))*bucketsPerE), len(d.buckets)-1)]++
	d.count++
	d.worst = max(d.worst, delay)
}

func (d *delays) merge(other *delays) {
	for i, count := range &other.buckets {
		d.buckets[i] += count
	}
	d.count, d.worst = d.count+other.count, max(d.worst, other.worst)
}

// quantile rounds up.
func (d *delays) quantile(q float64) time.Duration {
	left := int(math.Ceil(q * float64(d.count)))
	for i, count := range &d.buckets {
		if left -= count; left <= 0 {
			return min(time.Duration(math.Exp(float64(i+1)/bucketsPerE)), d.worst)
		}
	}
	return d.worst
}

// median takes the higher of two middle values.
func median[T any, V cmp.Ordered](rounds []T, figure func(T) V) V {
	values := make([]V, len(rounds))
	for i, round := range rounds {
		values[i] = figure(round)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func itself[T any](value T) T { return value }

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// percent is the share of one core.
func percent(cpu, elapsed time.Duration) float64 { return 100 * cpu.Seconds() / elapsed.Seconds() }

package effect

import (
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// curveJumps returns the places where a curve has two keys with different values.
func curveJumps(c particles.Curve) (places []float64) {
	for i := 1; i < len(c); i++ {
		if c[i].At == c[i-1].At && c[i] != c[i-1] {
			places = append(places, c[i].At)
		}
	}
	return places
}

func gradientJumps(g particles.Gradient) (places []float64) {
	for i := 1; i < len(g); i++ {
		if g[i].At == g[i-1].At && g[i] != g[i-1] {
			places = append(places, g[i].At)
		}
	}
	return places
}

// sample has write append a value at each of the even steps of a life, and returns the
// index that the kernel reads them by. If there are jumps, each step gets two values of
// its own, as kernel.CurveJumps says, and a jump moves to the nearer end of its step.
func (l *Layer) sample(jumps []float64, write func(t float64)) int32 {
	const steps = float64(kernel.CurveSteps)
	start := l.words()
	if len(jumps) == 0 {
		for i := range kernel.CurveSteps + 1 {
			write(float64(i) / steps)
		}
		return start
	}
	for i := range kernel.CurveSteps {
		from, to := float64(i)/steps, float64(i+1)/steps
		for _, at := range jumps {
			if at > from && at <= (from+to)/2 {
				from = to
			} else if at > from && at <= to {
				to = from
			}
		}
		write(from)
		write(to)
	}
	return start | kernel.CurveJumps
}

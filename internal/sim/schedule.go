package sim

import (
	"math"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// mostBirths keeps the births of all a step's runs within an int32.
const mostBirths = 1 << 27

// timeSlack absorbs rounding in sums of steps, in seconds.
const timeSlack = 1e-9

// run is births in one step. age is the seconds left in the step at the first.
type run struct {
	count        int
	age, spacing float64
	where        int32 // kernel.AlongPath or kernel.AtPathEnd
}

// births is a step's generated births, in order. One run is kept free for staged ones.
type births struct {
	runs  [kernel.MaxRuns - 1]run
	count int
}

// add notes a run of births. If the step has no run left, a burst is merged into
// the previous run.
func (p *births) add(amount, age, spacing float64, last bool) {
	if amount < 1 {
		return
	}
	count := int(min(amount, mostBirths))
	if !last && p.count > 0 && (p.count == len(p.runs)-1 || (p.runs[p.count-1].age == age && p.runs[p.count-1].where == kernel.AlongPath)) {
		p.runs[p.count-1].count = min(p.runs[p.count-1].count+count, mostBirths)
		return
	}
	p.runs[p.count] = run{count, age, spacing, kernel.AlongPath}
	p.count++
}

// schedule plans a layer's births while the playhead's clock goes on by dt and
// the emitter travels a distance. fraction is the part of a birth that is owed.
func (p *births) schedule(l *effect.Layer, head *Playhead, fraction *float64, dt, distance float64) {
	begin := head.Clock - l.Delay
	end := begin + dt
	if len(l.Bursts) > 0 {
		p.addBursts(l, head.Intensity, begin, end)
	}
	from, to := max(begin, 0), end
	if l.Duration > 0 && !l.Loop {
		to = min(to, l.Duration)
	}
	if to <= from {
		return
	}
	seconds := dt - (from - begin) - (end - to) // exact for a whole step, however late the clock
	timed := seconds
	if len(l.RateOverTime) > 0 {
		timed = rateIntegral(l, to) - rateIntegral(l, from)
	}
	amount := head.Intensity * (l.Rate*timed + l.RatePerPixel*distance*seconds/dt)
	if amount <= 0 {
		return
	}
	whole, spacing := math.Floor(*fraction+amount+1e-9), seconds/amount
	p.add(whole, max(dt-(from-begin)-(1-*fraction)*spacing, 0), min(spacing, dt), true)
	*fraction = min(max(*fraction+amount-whole, 0), 1)
}

func (p *births) addBursts(l *effect.Layer, intensity, begin, end float64) {
	first, last := 0.0, 0.0
	if l.Loop {
		first, last = max(math.Floor(begin/l.Duration)-1, 0), math.Floor(end/l.Duration)
	}
	for cycle := first; cycle <= last; cycle++ {
		for _, burst := range l.Bursts {
			if at := cycle*l.Duration + burst.Time + timeSlack; at >= begin && at < end {
				p.add(math.Round(float64(burst.Count)*intensity), min(end-at+timeSlack, end-begin), 0, false)
			}
		}
	}
}

// rateIntegral is the integral of RateOverTime from the layer's start, in seconds.
func rateIntegral(l *effect.Layer, time float64) float64 {
	cycles := math.Floor(time / l.Duration)
	return (cycles*area(l.RateOverTime, 1) + area(l.RateOverTime, time/l.Duration-cycles)) * l.Duration
}

// area is a curve's integral from 0 to t.
func area(c particles.Curve, t float64) (sum float64) {
	previous := particles.Key{Value: c[0].Value}
	for _, key := range c {
		if key.At > t {
			break
		}
		sum += (key.At - previous.At) * (key.Value + previous.Value) / 2
		previous = key
	}
	return sum + (t-previous.At)*(previous.Value+c.At(t))/2
}

// outlook says what is left of a layer's schedule at a time. A layer is open
// while it may yet give birth, and timed while that depends on the clock.
func outlook(l *effect.Layer, clock float64) (open, timed bool) {
	if !l.Emits() {
		return false, false
	}
	time := clock - l.Delay
	timed = l.Loop || time < l.Duration-timeSlack || time < 0
	for _, burst := range l.Bursts {
		timed = timed || time <= burst.Time+timeSlack
	}
	return timed || (l.Duration == 0 && (l.Rate > 0 || l.RatePerPixel > 0)), timed
}

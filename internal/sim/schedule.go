package sim

import (
	"math"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// maxBirths keeps the births of all a step's runs within an int32.
const maxBirths = 1 << 27

// timeSlack absorbs rounding in sums of steps, in seconds.
const timeSlack = 1e-9

// run is births in one step. age is the seconds left in the step at the first.
type run struct {
	count        int
	age, spacing float64
	where        int32 // kernel.AlongPath, kernel.AtPathEnd or placedByGame
}

// births is a step's generated births, in order. One run is kept free for staged ones.
type births struct {
	runs  [kernel.MaxRuns - 1]run
	count int
}

// Carry is what a layer's schedule takes from one step to the next, besides the
// part of a birth that its rate owes.
type Carry struct {
	// BurstFraction is what rounding scaled bursts has left over, from -0.5 to 0.5.
	BurstFraction float64
	// Interrupted says that births have been switched off since the last one that
	// was scheduled. Breaks counts the gaps that this has made in a ribbon.
	Interrupted bool
	Breaks      int32
}

// round makes whole births of an amount, and carries the rest to the next burst.
func (c *Carry) round(amount float64) float64 {
	whole := math.Floor(amount + c.BurstFraction + 0.5)
	c.BurstFraction = min(max(amount+c.BurstFraction-whole, -0.5), 0.5)
	return whole
}

// isLong says that a step is longer than any tick's can be, as in a long prewarm.
func isLong(dt float64) bool { return dt > 1.01*particles.MaxStep }

// add notes a run of births. If the step has no run left, a burst is merged into
// the previous run.
func (p *births) add(amount, age, spacing float64, last bool) {
	if amount < 1 {
		return
	}
	count := int(min(amount, maxBirths))
	if !last && p.count > 0 && (p.count == len(p.runs)-1 || (p.runs[p.count-1].age == age && p.runs[p.count-1].where == kernel.AlongPath)) {
		p.runs[p.count-1].count = min(p.runs[p.count-1].count+count, maxBirths)
		return
	}
	p.runs[p.count] = run{count, age, spacing, kernel.AlongPath}
	p.count++
}

// total is the number of births.
func (p *births) total() (count int) {
	for _, r := range p.runs[:p.count] {
		count += r.count
	}
	return count
}

// dropOlderThan drops the first births, as far as they are past an age at the end
// of the step, and returns how many.
func (p *births) dropOlderThan(age float64) (dropped int) {
	for p.count > 0 && p.runs[0].age > age {
		r := &p.runs[0]
		count := int(min(math.Ceil((r.age-age)/r.spacing), float64(r.count)))
		r.count, r.age, dropped = r.count-count, r.age-r.spacing*float64(count), dropped+count
		if r.count > 0 {
			break
		}
		p.count = copy(p.runs[:], p.runs[1:p.count])
	}
	return dropped
}

// schedule plans a layer's births while the playhead's clock goes on by dt and
// the emitter travels a distance.
func (p *births) schedule(l *effect.Layer, head *Playhead, own *layer, dt, distance float64) {
	begin, before := head.Clock-l.Delay, p.count
	if len(l.Bursts) > 0 {
		p.addBursts(l, &own.Carry, head.Intensity, begin, begin+dt)
	}
	off := p.addRate(l, &own.fraction, head.Intensity, begin, dt, distance)
	if l.MinLive > 0 {
		p.topUp(l, own.pool, head.Intensity, begin, dt)
	}
	switch {
	case !l.Ribbon:
	case p.count == before:
		own.Interrupted = own.Interrupted || off || head.Intensity == 0
	case own.Interrupted:
		own.Interrupted = false
		own.Breaks++
	}
}

// addRate plans the births that are spread over a step, which starts at begin on the
// layer's clock. It says whether RateOverTime held them all back.
func (p *births) addRate(l *effect.Layer, fraction *float64, intensity, begin, dt, distance float64) (off bool) {
	end := begin + dt
	from, to := max(begin, 0), end
	if l.Duration > 0 && !l.Loop {
		to = min(to, l.Duration)
	}
	if to <= from {
		return false
	}
	seconds := dt - (from - begin) - (end - to) // exact for a whole step, however late the clock
	timed := seconds
	if len(l.RateOverTime) > 0 {
		timed = rateIntegral(l, to) - rateIntegral(l, from)
		off = timed < timeSlack && l.Rate > 0 && l.RatePerPixel == 0
	}
	if amount := intensity * (l.Rate*timed + l.RatePerPixel*distance*seconds/dt); amount > 0 {
		whole, spacing := math.Floor(*fraction+amount+1e-9), seconds/amount
		p.add(whole, max(dt-(from-begin)-(1-*fraction)*spacing, 0), min(spacing, dt), true)
		*fraction = min(max(*fraction+amount-whole, 0), 1)
	}
	return off
}

func (p *births) addBursts(l *effect.Layer, carry *Carry, intensity, begin, end float64) {
	if isLong(end-begin) && p.spreadBursts(l, carry, intensity, begin, end) {
		return
	}
	first, last := 0.0, 0.0
	if l.Loop {
		first, last = max(math.Floor(begin/l.Duration)-1, 0), math.Floor(end/l.Duration)
	}
	for cycle := first; cycle <= last; cycle++ {
		for _, burst := range l.Bursts {
			if at := cycle*l.Duration + burst.Time + timeSlack; at >= begin && at < end {
				p.add(carry.round(float64(burst.Count)*intensity), burstAge(l, min(end-at+timeSlack, end-begin), end-begin), 0, false)
			}
		}
	}
}

// spreadBursts makes one even run of a long step's bursts, if they are too many
// for a run each, and says whether it did. It does not visit each cycle of a loop.
func (p *births) spreadBursts(l *effect.Layer, carry *Carry, intensity, begin, end float64) bool {
	var bursts, amount float64
	earliest, latest := end, begin
	for _, burst := range l.Bursts {
		at := burst.Time + timeSlack
		first, last := 0.0, 0.0 // the cycles in which it falls within the step
		if l.Loop {
			first, last = max(math.Ceil((begin-at)/l.Duration), 0), math.Ceil((end-at)/l.Duration)-1
		}
		if last >= first && (l.Loop || (at >= begin && at < end)) {
			bursts, amount = bursts+last-first+1, amount+(last-first+1)*float64(burst.Count)
			earliest, latest = min(earliest, at+first*l.Duration), max(latest, at+last*l.Duration)
		}
	}
	if bursts < float64(len(p.runs)) {
		return false
	}
	count := carry.round(amount * intensity)
	p.add(count, end-earliest, (latest-earliest)/max(count-1, 1), false)
	return true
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
	return timed || (l.Duration == 0 && (l.Rate > 0 || l.RatePerPixel > 0 || l.MinLive > 0)), timed
}

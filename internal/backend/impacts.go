package backend

import "github.com/hibana-go/hibana/internal/kernel"

// ImpactLog gathers impacts for a backend that reads event records on the host.
// Such a backend has each batch's at once, and they are taken before the next.
type ImpactLog struct {
	impacts     []Impact
	total, most int
}

// Begin starts a batch.
func (l *ImpactLog) Begin(most int) { l.impacts, l.total, l.most = l.impacts[:0], 0, most }

// Scan looks through a job's event records, from a window index on, for those with
// any of the reported bits. slots has their particles, or is empty.
func (l *ImpactLog) Scan(job, first int, reported int32, events, slots []kernel.Slot) {
	for i := range events {
		if int32(events[i].VelocityLife.W)&reported == 0 {
			continue
		}
		if l.total++; l.total > l.most {
			continue
		}
		impact := Impact{Event: events[i], Job: int32(job), Index: int32(first + i)}
		if len(slots) > 0 {
			impact.Particle = slots[i]
		}
		l.impacts = append(l.impacts, impact)
	}
}

// Impacts implements Backend.
func (l *ImpactLog) Impacts(dst []Impact, _ bool) (impacts []Impact, total int, arrived bool, err error) {
	return append(dst, l.impacts...), l.total, true, nil
}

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

// Scan looks through some of a job's event records.
func (l *ImpactLog) Scan(job int, events []kernel.Slot) {
	for i := range events {
		if int32(events[i].VelocityLife.W)&kernel.EventImpact == 0 {
			continue
		}
		if l.total++; l.total <= l.most {
			l.impacts = append(l.impacts, Impact{events[i], int32(job)})
		}
	}
}

// Impacts implements Backend.
func (l *ImpactLog) Impacts(dst []Impact, _ bool) (impacts []Impact, total int, arrived bool, err error) {
	return append(dst, l.impacts...), l.total, true, nil
}

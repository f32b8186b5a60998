package cpu

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/particles"
)

// pieceSize is enough particles to repay waking another core.
const pieceSize = 512

// indexRange is some consecutive indices of one job's window.
type indexRange struct{ job, from, to int32 }

// stepper steps one generation of a batch. Each particle writes only its own
// slot, so the result is the same for any number of workers.
type stepper struct {
	pages  []*kernel.Memory
	batch  *backend.Batch
	ranges []indexRange
	pieces []int // each piece's end in ranges
}

func (b *Backend) Step(batch *backend.Batch) error {
	b.stepper.pages, b.stepper.batch = b.pages, batch
	for generation := range particles.MaxGenerations {
		if b.stepper.divide(generation); len(b.stepper.pieces) == 0 {
			break
		}
		b.workers.Run(&b.stepper, len(b.stepper.pieces))
	}
	if batch.MostImpacts > 0 {
		b.Begin(batch.MostImpacts)
	}
	for _, memory := range b.pages {
		if memory != nil {
			memory.World = batch.World // for drawing
		}
	}
	for i, job := range batch.Jobs {
		step, memory := &batch.Steps[i], b.pages[job.Page]
		if job.Layer.Swarm != nil {
			b.swarm.step(b.workers, memory, step, &job.Layer.Rules)
		}
		if batch.MostImpacts > 0 && job.Layer.Reported() != 0 {
			for _, s := range backend.Stretches(&step.Window) {
				b.Scan(i, s.From, job.Layer.Reported(), memory.Slots[s.Slot+int(step.Window.Capacity):][:s.To-s.From], memory.Slots[s.Slot:])
			}
		}
	}
	b.stats.Submissions++
	return nil
}

func (s *stepper) divide(generation int) {
	s.ranges, s.pieces = s.ranges[:0], s.pieces[:0]
	filled := int32(0)
	for i, job := range s.batch.Jobs {
		if job.Layer.Generation != generation {
			continue
		}
		for from, count := int32(0), s.batch.Steps[i].Window.Count; from < count; {
			to := min(count, from+pieceSize-filled)
			s.ranges = append(s.ranges, indexRange{int32(i), from, to})
			if filled += to - from; filled == pieceSize {
				s.pieces, filled = append(s.pieces, len(s.ranges)), 0
			}
			from = to
		}
	}
	if filled > 0 {
		s.pieces = append(s.pieces, len(s.ranges))
	}
}

func (s *stepper) Do(_, piece int) {
	first := 0
	if piece > 0 {
		first = s.pieces[piece-1]
	}
	for _, part := range s.ranges[first:s.pieces[piece]] {
		job, step := &s.batch.Jobs[part.job], &s.batch.Steps[part.job]
		memory := kernel.Memory{Slots: s.pages[job.Page].Slots, Traits: s.pages[job.Page].Traits, Staged: s.batch.Staged}
		if job.Parent != nil {
			memory.Parent = &job.Parent.Rules
		}
		p := &job.Layer.Rules
		for index := part.from; index < part.to; index++ {
			positionAge, velocityLife, waypoint, event, tint, pose, born := kernel.StepParticle(&memory, step, p, s.batch.World, index)
			slot := kernel.SlotOf(&step.Window, index)
			memory.Slots[slot] = kernel.Slot{PositionAge: positionAge, VelocityLife: velocityLife}
			if born {
				memory.Traits[slot] = kernel.Traits{Tint: tint, Pose: pose}
			}
			if p.Flags&kernel.FlagEvents != 0 {
				memory.Slots[slot+step.Window.Capacity] = kernel.Slot{PositionAge: waypoint, VelocityLife: event}
			}
		}
	}
}

// swarmStepper sorts a swarm into its grid, then moves it.
type swarmStepper struct {
	memory  kernel.Memory
	cells   []int32
	current *kernel.Step
	program *kernel.Program
}

const swarmPieceSize = 128

func (s *swarmStepper) step(workers *parallel.Workers, page *kernel.Memory, step *kernel.Step, p *kernel.Program) {
	m, count := &s.memory, int(step.Window.Count)
	m.Slots, m.Traits, s.current, s.program = page.Slots, page.Traits, step, p
	s.cells, m.Members = resized(s.cells, count), resized(m.Members, count)
	m.CellStarts = resized(m.CellStarts, int(step.CellsX*step.CellsY*step.CellsZ)+1)
	clear(m.CellStarts)
	for i := range s.cells {
		s.cells[i] = kernel.SwarmCell(step, p, m.Slots[kernel.SlotOf(&step.Window, int32(i))].PositionAge.XYZ())
		m.CellStarts[s.cells[i]]++
	}
	for i := 1; i < len(m.CellStarts); i++ {
		m.CellStarts[i] += m.CellStarts[i-1]
	}
	for i, cell := range s.cells {
		slot := kernel.SlotOf(&step.Window, int32(i))
		member := m.Slots[slot].PositionAge
		member.W = float32(kernel.SpeciesOf(p, m.Traits[slot].Pose))
		m.CellStarts[cell]--
		m.Members[m.CellStarts[cell]] = member
	}
	workers.Run(s, (count+swarmPieceSize-1)/swarmPieceSize)
	m.Slots, m.Traits = nil, nil
}

func (s *swarmStepper) Do(_, piece int) {
	m, window := &s.memory, &s.current.Window
	for index := int32(piece * swarmPieceSize); index < min(int32(piece+1)*swarmPieceSize, window.Count); index++ {
		at := kernel.SlotOf(window, index)
		slot := &m.Slots[at]
		slot.PositionAge, slot.VelocityLife = kernel.StepSwarm(m, s.current, s.program, slot.PositionAge, slot.VelocityLife, kernel.SpeciesOf(s.program, m.Traits[at].Pose))
	}
}

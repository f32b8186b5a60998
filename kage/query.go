package kage

import (
	"image"
	"math/bits"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
)

// query asks a shader for some records about one pool.
type query struct {
	variant        variant
	page           int
	window         kernel.Window
	records, words int // words are those of one record

	// Only for sprites:
	item   *backend.Item
	format format
}

func (q *query) size() int { return q.records * q.words }

// maxAnswerWords is read back at once. It is more than any one query has.
const maxAnswerWords = largestSide * largestSide

// ask runs the queries, and puts their answers end to end.
func (d *device) ask(answer *[]uint32) (err error) {
	defer catchNoGame(&err)
	*answer = (*answer)[:0]
	for queries := d.queries; len(queries) > 0; {
		count, words := 0, 0
		for count < len(queries) && words+queries[count].size() <= maxAnswerWords {
			count, words = count+1, words+queries[count].size()
		}
		if words > 0 {
			img := d.answerImage(words)
			d.drawAnswers(img, queries[:count])
			d.readBack(img, answer, words)
		}
		queries = queries[count:]
	}
	return nil
}

func (d *device) drawAnswers(img *ebiten.Image, queries []query) {
	layout, first := grid{perRow: img.Bounds().Dx(), cell: image.Pt(1, 1)}, 0
	for i := range queries {
		q, in := &queries[i], &d.inputs
		if q.item == nil {
			put(in.frame[:], &q.window, windowWords)
		} else {
			put(in.frame[:], &q.item.View, kernel.ViewWords)
			put(in.programs[0][:], &q.item.Layer.Rules, kernel.ProgramWords)
			in.scales = q.format.scales()
		}
		in.answer = [4]int32{int32(layout.perRow), int32(first), int32(q.words), int32(q.format.fields)}
		d.quads.reset()
		d.quads.cover(layout, first, q.size())
		d.draw(img, d.pages[q.page].image, &d.quads, q.variant)
		first += q.size()
	}
}

// readBack appends an image's first words to an answer.
func (d *device) readBack(img *ebiten.Image, answer *[]uint32, words int) {
	start, whole := len(*answer), area(img)
	*answer = slices.Grow(*answer, whole)
	readPixels(img, backend.Bytes((*answer)[start:start+whole]))
	*answer = (*answer)[:start+words]
	d.stats.ReadBacks++
	d.stats.ReadBytes += 4 * whole
}

func area(img *ebiten.Image) int { return img.Bounds().Dx() * img.Bounds().Dy() }

// answers is the images lately read back, newest first. Ebitengine fetches a
// whole image whatever part is asked for, so each answer needs one that fits.
type answers [6]*ebiten.Image

// answerSize is nearly square, and at most an eighth too large unless it is tiny.
func answerSize(words int) image.Point {
	const leastWords = 256
	words = max(words, leastWords)
	length := bits.Len(uint(words - 1))
	step, width := 1<<(length-4), 1<<((length+1)/2)
	return image.Pt(width, grid{perRow: width}.rows((words+step-1)/step*step))
}

func (d *device) answerImage(words int) *ebiten.Image {
	size, at := answerSize(words), 0
	fits := func(img *ebiten.Image) bool { return img != nil && img.Bounds().Size() == size }
	for at < len(d.answers)-1 && !fits(d.answers[at]) {
		at++
	}
	img := d.answers[at]
	if !fits(img) {
		img = d.newImage(size)
		d.freeImage(d.answers[at])
	}
	copy(d.answers[1:], d.answers[:at])
	d.answers[0] = img
	return img
}

// slotsPerCount is how many slots one fragment looks through for live particles.
const slotsPerCount = 256

func (d *device) Live(spans []backend.Span, _ bool) (live int, err error) {
	d.queries = d.queries[:0]
	for _, span := range spans {
		counts := grid{perRow: slotsPerCount}.rows(int(span.Window.Count))
		d.queries = append(d.queries, query{variant: counting, page: span.Page, window: span.Window, records: counts, words: 1})
	}
	if err := d.ask(&d.received); err != nil {
		return 0, err
	}
	for _, count := range d.received {
		live += int(count)
	}
	return live, nil
}

// gatherImpacts reads back the event records of the layers that report, and the
// particles too of those that report an end.
func (d *device) gatherImpacts(batch *backend.Batch) error {
	d.Begin(batch.MostImpacts)
	d.queries = d.queries[:0]
	for i, job := range batch.Jobs {
		window := batch.Steps[i].Window
		q := query{variant: gathering, page: job.Page, window: window, records: int(window.Count), words: stateWords}
		if job.Layer.ReportsEnds() {
			d.queries = append(d.queries, q)
		}
		if q.window.Base += window.Capacity; job.Layer.Reported() != 0 {
			d.queries = append(d.queries, q)
		}
	}
	if err := d.ask(&d.received); err != nil {
		return err
	}
	records := viewAs[kernel.Slot](d.received)
	for i, job := range batch.Jobs {
		var slots []kernel.Slot
		count := batch.Steps[i].Window.Count
		if job.Layer.ReportsEnds() {
			slots, records = records[:count], records[count:]
		}
		if reported := job.Layer.Reported(); reported != 0 {
			d.Scan(i, 0, reported, records[:count], slots)
			records = records[count:]
		}
	}
	return nil
}

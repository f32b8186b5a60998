package pool

import "sort"

// TagRun is consecutive births that carry one number of the game's. First is the
// earliest's birth number, or in a list that stands alone, its index.
type TagRun struct {
	First, Count uint32
	Tag          int
}

// Tags lists the births whose tag is not zero, oldest first. The backends never see
// a tag, so it takes no room in a particle.
type Tags []TagRun

// Append tags count births from first, which come after all that are listed.
func (t Tags) Append(first, count uint32, tag int) Tags {
	if tag == 0 || count == 0 {
		return t
	}
	if last := len(t) - 1; last >= 0 && t[last].Tag == tag && t[last].First+t[last].Count == first {
		t[last].Count += count
		return t
	}
	return append(t, TagRun{first, count, tag})
}

// Of is a birth's tag. Birth numbers wrap, so they are compared by their difference.
func (t Tags) Of(birth uint32) int {
	after := sort.Search(len(t), func(i int) bool { return int32(t[i].First-birth) > 0 })
	if after > 0 && birth-t[after-1].First < t[after-1].Count {
		return t[after-1].Tag
	}
	return 0
}

// Tags covers the window, by birth number.
func (r *Ring) Tags() Tags { return r.tags[r.oldestTag:] }

// Next is the number that the next birth will have.
func (r *Ring) Next() uint32 { return r.Birth + uint32(r.Count) }

// Tag gives a tag to count births from first, which are about to be added or are
// the newest with a tag.
func (r *Ring) Tag(first, count uint32, tag int) { r.tags = r.tags.Append(first, count, tag) }

// releaseTags forgets the tags of births that are older than the window.
func (r *Ring) releaseTags() {
	for ; r.oldestTag < len(r.tags); r.oldestTag++ {
		oldest := &r.tags[r.oldestTag]
		if gone := uint32(max(int32(r.Birth-oldest.First), 0)); gone < oldest.Count {
			oldest.First, oldest.Count = oldest.First+gone, oldest.Count-gone
			break
		}
	}
	if r.oldestTag > len(r.tags)/2 {
		r.tags, r.oldestTag = append(r.tags[:0], r.Tags()...), 0
	}
}

// retractTags forgets the tags of births that are newer than the window.
func (r *Ring) retractTags() {
	for ; len(r.tags) > r.oldestTag; r.tags = r.tags[:len(r.tags)-1] {
		newest := &r.tags[len(r.tags)-1]
		if kept := int32(r.Next() - newest.First); kept > 0 {
			newest.Count = min(newest.Count, uint32(kept))
			return
		}
	}
}

// TagStaged gives a tag to the particle that has just been staged.
func (p *Pool) TagStaged(tag int) {
	p.stagedTags = p.stagedTags.Append(uint32(len(p.Staged)-1), 1, tag)
}

// AddStaged takes slots for the staged particles, as Ring.Add does, and empties the staging.
func (p *Pool) AddStaged(life float64) {
	for _, run := range p.stagedTags {
		p.Tag(p.Next()+run.First, run.Count, run.Tag)
	}
	p.Add(len(p.Staged), life, 0)
	p.Staged = p.Staged[:0]
}

// SavedTags lists the tags of the window and then of the staging, by index in the two together.
func (p *Pool) SavedTags() (saved Tags) {
	for _, run := range p.Tags() {
		saved = append(saved, TagRun{run.First - p.Birth, run.Count, run.Tag})
	}
	for i := 0; len(p.Staged) > 0 && i < len(p.stagedTags); i++ {
		run := p.stagedTags[i]
		saved = append(saved, TagRun{run.First + uint32(p.Count), run.Count, run.Tag})
	}
	return saved
}

// RestoreTags undoes SavedTags, once the window and the staging are in place.
func (p *Pool) RestoreTags(saved Tags) {
	p.tags, p.oldestTag, p.stagedTags = p.tags[:0], 0, p.stagedTags[:0]
	window := uint32(p.Count)
	for _, run := range saved {
		born := min(run.First+run.Count, window) - min(run.First, window)
		p.Tag(p.Birth+run.First, born, run.Tag)
		p.stagedTags = p.stagedTags.Append(run.First+born-window, run.Count-born, run.Tag)
	}
}

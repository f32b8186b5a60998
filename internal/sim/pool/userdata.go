package pool

import "sort"

// UserDataRun is consecutive births that carry one number of the game's. First is the
// earliest's birth number, or in a list that stands alone, its index.
type UserDataRun struct {
	First, Count uint32
	UserData     int
}

// UserData lists the births whose user data is not zero, oldest first. The backends never see
// it, so it takes no room in a particle.
type UserData []UserDataRun

// Append gives a value to count births from first, which come after all that are listed.
func (t UserData) Append(first, count uint32, value int) UserData {
	if value == 0 || count == 0 {
		return t
	}
	if last := len(t) - 1; last >= 0 && t[last].UserData == value && t[last].First+t[last].Count == first {
		t[last].Count += count
		return t
	}
	return append(t, UserDataRun{first, count, value})
}

// Of is a birth's user data. Birth numbers wrap, so they are compared by their difference.
func (t UserData) Of(birth uint32) int {
	after := sort.Search(len(t), func(i int) bool { return int32(t[i].First-birth) > 0 })
	if after > 0 && birth-t[after-1].First < t[after-1].Count {
		return t[after-1].UserData
	}
	return 0
}

// UserData covers the window, by birth number.
func (r *Ring) UserData() UserData { return r.userData[r.oldestUserData:] }

// Next is the number that the next birth will have.
func (r *Ring) Next() uint32 { return r.Birth + uint32(r.Count) }

// SetUserData gives user data to count births from first, which are about to be added or are
// the newest with user data.
func (r *Ring) SetUserData(first, count uint32, value int) {
	r.userData = r.userData.Append(first, count, value)
}

// releaseUserData forgets the user data of births that are older than the window.
func (r *Ring) releaseUserData() {
	for ; r.oldestUserData < len(r.userData); r.oldestUserData++ {
		oldest := &r.userData[r.oldestUserData]
		if gone := uint32(max(int32(r.Birth-oldest.First), 0)); gone < oldest.Count {
			oldest.First, oldest.Count = oldest.First+gone, oldest.Count-gone
			break
		}
	}
	if r.oldestUserData > len(r.userData)/2 {
		r.userData, r.oldestUserData = append(r.userData[:0], r.UserData()...), 0
	}
}

// retractUserData forgets the user data of births that are newer than the window.
func (r *Ring) retractUserData() {
	for ; len(r.userData) > r.oldestUserData; r.userData = r.userData[:len(r.userData)-1] {
		newest := &r.userData[len(r.userData)-1]
		if kept := int32(r.Next() - newest.First); kept > 0 {
			newest.Count = min(newest.Count, uint32(kept))
			return
		}
	}
}

// SetStagedUserData gives user data to the particle that has just been staged.
func (p *Pool) SetStagedUserData(value int) {
	p.stagedUserData = p.stagedUserData.Append(uint32(len(p.Staged)-1), 1, value)
}

// AddStaged takes slots for the staged particles, as Ring.Add does, and empties the staging.
func (p *Pool) AddStaged(life float64) {
	for _, run := range p.stagedUserData {
		p.SetUserData(p.Next()+run.First, run.Count, run.UserData)
	}
	p.Add(len(p.Staged), life, 0)
	p.Staged = p.Staged[:0]
}

// SavedUserData lists the user data of the window and then of the staging, by index in the two together.
func (p *Pool) SavedUserData() (saved UserData) {
	for _, run := range p.UserData() {
		saved = append(saved, UserDataRun{run.First - p.Birth, run.Count, run.UserData})
	}
	for i := 0; len(p.Staged) > 0 && i < len(p.stagedUserData); i++ {
		run := p.stagedUserData[i]
		saved = append(saved, UserDataRun{run.First + uint32(p.Count), run.Count, run.UserData})
	}
	return saved
}

// RestoreUserData undoes SavedUserData, once the window and the staging are in place.
func (p *Pool) RestoreUserData(saved UserData) {
	p.userData, p.oldestUserData, p.stagedUserData = p.userData[:0], 0, p.stagedUserData[:0]
	window := uint32(p.Count)
	for _, run := range saved {
		born := min(run.First+run.Count, window) - min(run.First, window)
		p.SetUserData(p.Birth+run.First, born, run.UserData)
		p.stagedUserData = p.stagedUserData.Append(run.First+born-window, run.Count-born, run.UserData)
	}
}

package emitters

// routeCosts returns what the system has measured of the ways to draw on this
// device, for a snapshot to keep: at most 64 finite numbers, which it does not copy.
func (s *System) routeCosts() []float64 { return nil }

// adoptRouteCosts takes what routeCosts returned on the same device. The numbers
// come from a file, so there may be any count of them, and they must not be changed.
func (s *System) adoptRouteCosts([]float64) {}

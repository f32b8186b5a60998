package sim

// rebalance moves the queued instances to the backend that serves them best.
func (e *Engine) rebalance(dt float64) {
	load := 0
	for _, m := range e.moves {
		load += m.instance.Effect.Load
	}
	e.Backends.Observe(load, dt)
	for _, m := range e.moves {
		if in := m.instance; in.backend != nil && in.backend != e.Backends.For(in.Effect) {
			in.migrate()
		}
	}
}

// migrate moves the particles to the backend that the instance should be on.
func (in *Instance) migrate() {
	if !in.Moving() {
		in.free()
		return
	}
	e := in.engine
	to, region, err := e.findStorage(in.Effect)
	if err != nil {
		// It stays where it is. A pool that the CPU refuses is never asked to leave the GPU.
		e.Backends.KeepOnCPU(in.Effect)
		return
	}
	all, err := in.readAll()
	if err != nil {
		// Either the GPU has been given up, or it can be read later.
		e.Backends.CPU().Free(region)
		return
	}
	in.free()
	in.backend, in.region = to, region
	_ = in.writeAll(all) // a failure gives the backend up, and is reported there
}

package generated

// The files of package gas that each job needs, besides a backend's own.
var (
	GasStepping = []string{"gas_layout", "gas_tables", "gas_basics", "gas_react", "gas_advect", "gas_forces", "gas_pressure"}
	GasShading  = []string{"gas_layout", "gas_tables", "gas_basics", "gas_shade"}
	GasRiding   = []string{"gas_layout", "gas_tables", "gas_basics", "gas_ride"}
)

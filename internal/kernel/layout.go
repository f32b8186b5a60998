package kernel

// The records in this file are uploaded as they are, and the shaders read them
// by word offset. A Range is kept as a Vec2 of its least value and its span. A
// curve is kept as the index of its samples in the program's tail, or NoCurve.

// Sizes of the fixed arrays and tables.
const (
	MaxRuns       int32 = 8
	MaxZones      int32 = 16
	MaxAttractors int32 = 16
	CurveSteps    int32 = 128
	NoCurve       int32 = -1
)

// CurveJumps is set in the index of a curve that jumps. Each of its steps then has two
// samples of its own, for its start and its end.
const CurveJumps int32 = 1 << 30

// NoGround is the ground's z when there is none, and Forever a swarm's life.
const (
	NoGround float32 = -1e30
	Forever  float32 = 1e30
)

// Bits of Program.Flags.
const (
	FlagOutward         int32 = 1 << 0
	FlagEven            int32 = 1 << 27
	FlagClustered       int32 = 1 << 1
	FlagEndRadius       int32 = 1 << 2
	FlagAlignDirection  int32 = 1 << 3
	FlagAlignVelocity   int32 = 1 << 4
	FlagRibbon          int32 = 1 << 5
	FlagInheritColor    int32 = 1 << 6
	FlagEvents          int32 = 1 << 7 // the pool keeps an event record for each slot
	FlagSwarm           int32 = 1 << 8
	FlagJitter          int32 = 1 << 9
	FlagForces          int32 = 1 << 10 // an acceleration besides gravity
	FlagKinematics      int32 = 1 << 11 // motion besides velocity: see kinematics
	FlagRandomFrame     int32 = 1 << 12
	FlagHoldFrame       int32 = 1 << 13
	FlagLoopFrames      int32 = 1 << 14
	FlagCrossFade       int32 = 1 << 15
	FlagNearest         int32 = 1 << 16
	FlagNewestFirst     int32 = 1 << 17
	FlagHanded          int32 = 1 << 18 // some motion turns one way round, which mirroring reverses
	FlagInheritVelocity int32 = 1 << 19 // from a parent particle
	FlagLifeOverTime    int32 = 1 << 20 // lives are multiplied by Run.LifeScale
	FlagClampSize       int32 = 1 << 21
	FlagClampJitter     int32 = 1 << 22
	FlagScatter         int32 = 1 << 23
	FlagImmediate       int32 = 1 << 24 // a drawing that lags never goes back past a birth
	FlagWeather         int32 = 1 << 26 // only with FlagForces
)

// Values of Program.Shape.
const (
	ShapeBox   int32 = 0
	ShapeRound int32 = 1
	ShapeImage int32 = 2
	// ShapePixels is an image whose points are each taken in turn.
	ShapePixels int32 = 3
	ShapePath   int32 = 4
)

// Values of Program.Trigger.
const (
	FromEmitter int32 = 0
	OnDeath     int32 = 1
	OnCollision int32 = 2
	OnTrail     int32 = 3
)

// Values of Program.Response.
const (
	PassThrough int32 = 0
	Bounce      int32 = 1
	Stick       int32 = 2
	Die         int32 = 3
)

// Values of Program.Walls.
const (
	WallsNone   int32 = 0
	WallsBounce int32 = 1
	WallsWrap   int32 = 2
)

// An event record says what a particle did in the last step. Its PositionAge is the
// last waypoint, either the start or an impact, and the seconds of the step
// left there. Its VelocityLife is the velocity's x and y before the impact, the
// normal's angle (or the velocity's z at the ground), and a code: these bits,
// plus EventCollider times the collider's number from 1, or 0 for the ground.
const (
	EventLived    int32 = 1
	EventDied     int32 = 2
	EventImpact   int32 = 4
	EventAbsorbed int32 = 8
	EventCollider int32 = 16
)

// Slot is what changes as a particle moves, or an event record in the same space.
type Slot struct {
	PositionAge  Vec4 // x, y, z and age
	VelocityLife Vec4 // velocity and life
}

// Traits is what is fixed at birth and cannot be hashed again.
type Traits struct {
	Tint int32 // straight RGBA8, red lowest
	Pose int32 // see PackPose
}

// Staged is a particle that the game has emitted by hand.
type Staged struct {
	Slot
	Traits
}

// Program is one layer of an effect, compiled.
type Program struct {
	Flags int32

	Trigger           int32
	ChildrenPerParent int32   // slots for each slot of the parent
	TrailRate         float32 // births a second

	Shape       int32
	ShapeOffset Vec2
	Scatter     Vec2
	Divisions   int32
	ShapeAxis   Vec2    // cosine and sine of the shape's rotation
	ShapeSize   Vec2    // a box's sides, a round shape's radii, or an image's pixel
	ShapeHole   float32 // inner over outer radius
	ShapeArc    float32
	Points      int32 // tail index of an image's points: x, y and colour
	PointCount  int32

	Life, Age, Speed, Direction, Z, ZSpeed, EndRadius Vec2
	Inherit                                           float32

	Gravity                             Vec3
	Damping                             float32 // drag plus wind, in 1/s
	Wind, Attraction, MaxSpeed          float32
	AttractorGroup                      int32
	Radial, Tangential, Orbit           Vec2
	DirectionTo, DriftX, DriftY         Vec2
	SpeedCurve, DirectionEase           int32
	DriftXCurve, DriftYCurve, EddyCurve int32
	EddyStrength, EddiesPerPixel        float32
	Response                            int32
	Restitution, Friction               float32
	Radius, ViewMargin                  float32
	Mask                                int32 // all ones for no mask
	Lift                                float32
	SortByY                             int32

	Size, SizeTo, Rotation, RotationTo, Spin Vec2
	SizeEase, SizeCurve, AspectCurve         int32
	RotationEase, AdditiveCurve              int32
	Aspect, Stretch, Additive, Softness      float32
	Colors, AltColors                        int32 // curves of four channels
	StartJitter, EndJitter                   Vec4
	StartColor, EndColor                     int32 // the ends of Colors, packed, for FlagClampJitter
	Cell                                     Vec2  // one frame, in pixels of the atlas
	Book                                     Vec4  // columns, rows, frames and motion scale
	FPS                                      float32
	FrameMask                                int32 // the bits of a pose's angle that hold a chosen frame

	Species            int32
	Palette, Matrix    int32 // tail indices; a matrix entry is attraction, min and max radius
	Walls              int32
	Extent             Vec3
	MaxRadius          float32 // the largest radius
	Repel, Force, Keep float32 // Keep is 1 minus friction
	PullUnits          float32 // fixed-point units in a pull of 1

	Tail []float32
}

// Window is the part of a pool's ring that may hold live particles, from the
// oldest to the newest, and where the pool is.
type Window struct {
	Program          int32 // word offset in the program table
	Base             int32 // the pool's first slot in its page; event records follow the ring
	Capacity         int32
	First, Count     int32
	Birth, Seed      int32 // Birth is the oldest's number, and wraps
	OriginX, OriginY int32 // whole world pixels
	Centre           Vec2  // the emitter, from the origin
	// Scale multiplies the layer's own forces and eddies. Zero means 1.
	Scale float32
	// The origin and the clock in the turbulence lattice, as whole cells and a
	// remainder, which keeps the field exact far away and after days.
	EddyX, EddyY, EddyT int32
	EddyPhase           Vec3
}

// Where a run's births are, if they are not staged. A burst that the game asks
// for is where the game has just put the emitter.
const (
	AlongPath int32 = -1
	AtPathEnd int32 = -2
)

// Run is a row of evenly timed births. Staged ones with an Age of zero move through
// the whole step, and one whose own age is below zero skips that much of its life.
type Run struct {
	End          int32   // births in the step up to the end of this run
	Age, Spacing float32 // seconds left in the step at the first, and between two
	Staged       int32   // index of the first staged particle, or AlongPath or AtPathEnd
	LifeScale    float32 // read only with FlagLifeOverTime
}

// Step advances one pool.
type Step struct {
	Window  Window
	Dt      float32
	Newborn int32 // window index of the step's first birth; below 0 if it has been replaced
	// Expired is 1 if every life is over by the end of the step on the host's clock,
	// and otherwise 0. A float32 age can fall a little behind that clock.
	Expired float32
	// Overdue is how many of the oldest must die in this step, which is their last in
	// the window. It is set only if their deaths are reported.
	Overdue int32
	Shift   Vec2 // added to every position, when the origin has moved

	// The emitter goes from the start to the end of the step. FromAxes is
	// already turned by Turn, so that mixing axes does not shrink them.
	From, Velocity   Vec2
	FromAxes, ToAxes Vec4
	Turn             float32
	Strand           int32 // ribbons join births with the same strand

	// These multiply speeds and lives at birth. Zero means 1.
	SpeedScale, LifeScale float32

	// The emitter's own attractor, from the origin. Push is its strength and swirl.
	OwnAttractor, OwnPush Vec2
	OwnRadius, OwnAbsorb  float32

	Parent Window // a sub-emitter's parent's, in this step

	CellsX, CellsY, CellsZ int32 // a swarm's grid

	// The segments of a ShapePath are among the staged records, from Path on. A PositionAge
	// is a segment's start, the fraction of the path before it, and the whole path's
	// length. A VelocityLife starts with its direction.
	Path, PathCount int32

	LastViewSize Vec2 // what the world's ViewSize was when weather last followed it

	RunCount int32
	Runs     [MaxRuns]Run
}

// View draws one pool.
type View struct {
	Window Window
	Axes   Vec4 // from the pool to the target: the x axis, then the y axis
	Offset Vec2
	Tint   Vec4
	Lag    float32 // seconds to draw before the present
	Size   float32 // multiplies every sprite's; zero means 1

	Recolor   Vec4    // as Recolor takes it
	Pixel     float32 // the side of an art pixel on the target, or 0 unless this is pixel art
	GridPhase Vec2    // where Offset is, from the corner of an art pixel

	Focus       Vec2
	Perspective float32 // 1 over the camera's z, or 0
	Tilted      int32
	TiltX       Vec3
	TiltY       Vec3
	TiltZ       Vec3

	DepthAxes   Vec4 // from the target to the depth image
	DepthOffset Vec2
	Surface     Vec3 // the ground's z, then the depth image's z at black and its span
}

// ForceField is a wind zone or an attractor. Its centre is whole world pixels and a remainder.
type ForceField struct {
	X, Y      int32
	Remainder Vec2
	Radius    float32
	Push      Vec2 // a zone's velocity, or an attractor's strength and swirl
	Absorb    float32
	Group     int32
}

// Edge is one side of a polygon or line, solid to the right of A to B with y
// down. With a Radius above zero it is a circle round A, and B is the rightmost
// point of its rim. It moves during the tick. See also ThinSide.
type Edge struct {
	FromA, FromB, ToA, ToB Vec2
	Radius                 float32
	Collider               int32
	Tags                   int32 // all ones for none, and 0 once the edge has left its grid
	Rank                   int32 // its collider's ID, which settles ties
}

// World is what all pools share.
type World struct {
	Wind      Vec2
	Gust      float32
	GustCell  int32
	GustPhase float32
	Ground    float32

	GridX, GridY  int32 // the grid's corner, in whole world pixels
	Columns, Rows int32
	CellsPerPixel float32
	Skin          float32 // pixels that particles keep from a surface
	EdgeTable     int32   // word offset of Edges, for the shaders

	// That grid lists the shapes that stay still. Another lists those that have lately
	// changed, so that only it is built again. Grids is 0, 1, or 2 if that is in use.
	Grids, StillGrid, MovingGrid int32 // the last two index Grid
	MovingColumns, MovingRows    int32
	MovingCorner                 Vec2 // from the grid's corner
	MovingCellsPerPixel          float32

	TileX, TileY, TileWidth, TileHeight int32 // in world pixels
	TileColumns, TileRows               int32
	TileTags                            int32 // as an Edge's, and 0 for no map

	ViewX, ViewY int32 // the centre, in world pixels
	ViewSize     Vec2  // zero for no view

	ZoneCount, AttractorCount int32
	Zones                     [MaxZones]ForceField
	Attractors                [MaxAttractors]ForceField

	Grid  []int32
	Edges []Edge
}

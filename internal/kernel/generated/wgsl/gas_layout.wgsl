// Code generated from internal/kernel/gas/layout.go by go generate. DO NOT EDIT.


// Limits of a grid and of what it holds.
const MinSide: i32 = 8;
const MaxSide: i32 = 1024;
const MaxDetail: i32 = 4;
const MaxFineSide: i32 = 2048;
const MaxSources: i32 = 48;
const MaxSpeed: f32 = 360.0;
const MaxAmount: f32 = 16.0;
const MaxPressure: f32 = 500000.0;
const Trace: f32 = 0.0001;

// Grid is the size of a field. Velocity is kept on the faces of its cells, and
// fuel, heat and smoke in Detail×Detail fine cells within each.
const gasGridColumns: i32 = 0;
const gasGridRows: i32 = 1;
const gasGridDetail: i32 = 2;
const gasGridWords: i32 = 3;

// Source is a soft capsule that adds gas, drives it, or both. At a distance d from
// its segment its weight is (1 - d²/Radius²)². It does not reach through a wall.
const gasSourceFrom: i32 = 0;
const gasSourceTo: i32 = 2;
const gasSourceRadius: i32 = 4;
const gasSourceGrip: i32 = 5;
const gasSourceVelocity: i32 = 6;
const gasSourceAmount: i32 = 8;
const gasSourceReach: i32 = 11;
const gasSourceWords: i32 = 12;

// Step advances one field.
const gasStepGrid: i32 = 0;
const gasStepSourceCount: i32 = 3;
const gasStepShiftX: i32 = 4;
const gasStepShiftY: i32 = 5;
const gasStepOriginX: i32 = 6;
const gasStepOriginY: i32 = 7;
const gasStepSeed: i32 = 8;
const gasStepDt: i32 = 9;
const gasStepClock: i32 = 10;
const gasStepDrag: i32 = 11;
const gasStepWind: i32 = 12;
const gasStepLift: i32 = 14;
const gasStepWeight: i32 = 16;
const gasStepVorticity: i32 = 18;
const gasStepTurbulence: i32 = 19;
const gasStepTurbulenceSize: i32 = 20;
const gasStepIgnition: i32 = 21;
const gasStepBurnRate: i32 = 22;
const gasStepBurnHeat: i32 = 23;
const gasStepBurnSmoke: i32 = 24;
const gasStepExpansion: i32 = 25;
const gasStepCooling: i32 = 26;
const gasStepSmokeDecay: i32 = 27;
const gasStepFuelDecay: i32 = 28;
const gasStepViscosity: i32 = 29;
const gasStepKept: i32 = 30;
const gasStepBurnt: i32 = 33;
const gasStepDragged: i32 = 34;
const gasStepSpare: i32 = 35;
const gasStepAdding: i32 = 36;
const gasStepGripping: i32 = 40;
const gasStepSources: i32 = 44;
const gasStepWords: i32 = 620;

// Level is one grid of the multigrid hierarchy.
const gasLevelColumns: i32 = 0;
const gasLevelRows: i32 = 1;
const gasLevelX: i32 = 2;
const gasLevelY: i32 = 3;
const gasLevelWords: i32 = 4;

// Pass is what a rule knows besides its Step.
const gasPassFine: i32 = 0;
const gasPassCoarse: i32 = 4;
const gasPassFineEdge: i32 = 8;
const gasPassCoarseEdge: i32 = 10;
const gasPassLastLink: i32 = 12;
const gasPassShiftX: i32 = 14;
const gasPassShiftY: i32 = 15;
const gasPassKeep: i32 = 16;
const gasPassWords: i32 = 17;

// Ride drags the particles of one pool along with the gas.
const gasRideGrid: i32 = 0;
const gasRideGrip: i32 = 3;
const gasRideCorner: i32 = 4;
const gasRideCellSize: i32 = 6;
const gasRideDt: i32 = 7;
const gasRideMaxSpeed: i32 = 8;
const gasRideWindow: i32 = 9;
const gasRideWords: i32 = 27;

// The bits of a word in the table of Solids. The lowest four say which of a cell's
// faces are open.
const openLeft: i32 = 1;
const openRight: i32 = 2;
const openTop: i32 = 4;
const openBottom: i32 = 8;
const openAll: i32 = 15;
const parentAcross: i32 = 16;
const parentDown: i32 = 32;
const parentNone: i32 = 64;
const solidBit: i32 = 128;
const solidSpeedUnit: f32 = 0.25;
const irregularBit: i32 = 128;
const conductanceUnit: f32 = 0.0625;
const leakUnit: f32 = 0.125;
const inverseUnit: f32 = 9.536743e-07;

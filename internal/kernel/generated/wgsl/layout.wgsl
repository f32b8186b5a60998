// Code generated from internal/kernel/layout.go by go generate. DO NOT EDIT.

// Sizes of the fixed arrays and tables.
const MaxRuns: i32 = 8;
const MaxZones: i32 = 16;
const MaxAttractors: i32 = 16;
const CurveSteps: i32 = 128;
const NoCurve: i32 = -1;

// CurveJumps is set in the index of a curve that jumps. Each of its steps then has two
// samples of its own, for its start and its end.
const CurveJumps: i32 = 1073741824;

// NoGround is the ground's z when there is none, and Forever a swarm's life.
const NoGround: f32 = -1e+30;
const Forever: f32 = 1e+30;

// Bits of Program.Flags.
const FlagOutward: i32 = 1;
const FlagEven: i32 = 134217728;
const FlagClustered: i32 = 2;
const FlagEndRadius: i32 = 4;
const FlagAlignDirection: i32 = 8;
const FlagAlignVelocity: i32 = 16;
const FlagRibbon: i32 = 32;
const FlagInheritColor: i32 = 64;
const FlagEvents: i32 = 128;
const FlagSwarm: i32 = 256;
const FlagJitter: i32 = 512;
const FlagForces: i32 = 1024;
const FlagKinematics: i32 = 2048;
const FlagRandomFrame: i32 = 4096;
const FlagHoldFrame: i32 = 8192;
const FlagLoopFrames: i32 = 16384;
const FlagCrossFade: i32 = 32768;
const FlagNearest: i32 = 65536;
const FlagNewestFirst: i32 = 131072;
const FlagHanded: i32 = 262144;
const FlagInheritVelocity: i32 = 524288;
const FlagLifeOverTime: i32 = 1048576;
const FlagClampSize: i32 = 2097152;
const FlagClampJitter: i32 = 4194304;
const FlagScatter: i32 = 8388608;
const FlagImmediate: i32 = 16777216;
const FlagWeather: i32 = 67108864;

// Values of Program.Shape.
const ShapeBox: i32 = 0;
const ShapeRound: i32 = 1;
const ShapeImage: i32 = 2;
const ShapePixels: i32 = 3;
const ShapePath: i32 = 4;

// Values of Program.Trigger.
const FromEmitter: i32 = 0;
const OnDeath: i32 = 1;
const OnCollision: i32 = 2;
const OnTrail: i32 = 3;

// Values of Program.Response.
const PassThrough: i32 = 0;
const Bounce: i32 = 1;
const Stick: i32 = 2;
const Die: i32 = 3;

// Values of Program.Walls.
const WallsNone: i32 = 0;
const WallsBounce: i32 = 1;
const WallsWrap: i32 = 2;

// An event record says what a particle did in the last step. Its PositionAge is the
// last waypoint, either the start or an impact, and the seconds of the step
// left there. Its VelocityLife is the velocity's x and y before the impact, the
// normal's angle (or the velocity's z at the ground), and a code: these bits,
// plus EventCollider times the collider's number from 1, or 0 for the ground.
const EventLived: i32 = 1;
const EventDied: i32 = 2;
const EventImpact: i32 = 4;
const EventAbsorbed: i32 = 8;
const EventCollider: i32 = 16;

// Slot is what changes as a particle moves, or an event record in the same space.
const slotPositionAge: i32 = 0;
const slotVelocityLife: i32 = 4;
const slotWords: i32 = 8;

// Traits is what is fixed at birth and cannot be hashed again.
const traitsTint: i32 = 0;
const traitsPose: i32 = 1;
const traitsWords: i32 = 2;

// Staged is a particle that the game has emitted by hand.
const stagedSlot: i32 = 0;
const stagedTraits: i32 = 8;
const stagedWords: i32 = 10;

// Program is one layer of an effect, compiled.
const programFlags: i32 = 0;
const programTrigger: i32 = 1;
const programChildrenPerParent: i32 = 2;
const programTrailRate: i32 = 3;
const programShape: i32 = 4;
const programShapeOffset: i32 = 5;
const programScatter: i32 = 7;
const programDivisions: i32 = 9;
const programShapeAxis: i32 = 10;
const programShapeSize: i32 = 12;
const programShapeHole: i32 = 14;
const programShapeArc: i32 = 15;
const programPoints: i32 = 16;
const programPointCount: i32 = 17;
const programLife: i32 = 18;
const programAge: i32 = 20;
const programSpeed: i32 = 22;
const programDirection: i32 = 24;
const programZ: i32 = 26;
const programZSpeed: i32 = 28;
const programEndRadius: i32 = 30;
const programInherit: i32 = 32;
const programGravity: i32 = 33;
const programDamping: i32 = 36;
const programWind: i32 = 37;
const programAttraction: i32 = 38;
const programMaxSpeed: i32 = 39;
const programAttractorGroup: i32 = 40;
const programRadial: i32 = 41;
const programTangential: i32 = 43;
const programOrbit: i32 = 45;
const programDirectionTo: i32 = 47;
const programDriftX: i32 = 49;
const programDriftY: i32 = 51;
const programSpeedCurve: i32 = 53;
const programDirectionEase: i32 = 54;
const programDriftXCurve: i32 = 55;
const programDriftYCurve: i32 = 56;
const programEddyCurve: i32 = 57;
const programEddyStrength: i32 = 58;
const programEddiesPerPixel: i32 = 59;
const programResponse: i32 = 60;
const programRestitution: i32 = 61;
const programFriction: i32 = 62;
const programRadius: i32 = 63;
const programViewMargin: i32 = 64;
const programMask: i32 = 65;
const programLift: i32 = 66;
const programSortByY: i32 = 67;
const programSize: i32 = 68;
const programSizeTo: i32 = 70;
const programRotation: i32 = 72;
const programRotationTo: i32 = 74;
const programSpin: i32 = 76;
const programSizeEase: i32 = 78;
const programSizeCurve: i32 = 79;
const programAspectCurve: i32 = 80;
const programRotationEase: i32 = 81;
const programAdditiveCurve: i32 = 82;
const programAspect: i32 = 83;
const programStretch: i32 = 84;
const programAdditive: i32 = 85;
const programSoftness: i32 = 86;
const programColors: i32 = 87;
const programAltColors: i32 = 88;
const programStartJitter: i32 = 89;
const programEndJitter: i32 = 93;
const programStartColor: i32 = 97;
const programEndColor: i32 = 98;
const programCell: i32 = 99;
const programBook: i32 = 101;
const programFPS: i32 = 105;
const programFrameMask: i32 = 106;
const programSpecies: i32 = 107;
const programPalette: i32 = 108;
const programMatrix: i32 = 109;
const programWalls: i32 = 110;
const programExtent: i32 = 111;
const programMaxRadius: i32 = 114;
const programRepel: i32 = 115;
const programForce: i32 = 116;
const programKeep: i32 = 117;
const programPullUnits: i32 = 118;
const programWords: i32 = 119;

// Window is the part of a pool's ring that may hold live particles, from the
// oldest to the newest, and where the pool is.
const windowProgram: i32 = 0;
const windowBase: i32 = 1;
const windowCapacity: i32 = 2;
const windowFirst: i32 = 3;
const windowCount: i32 = 4;
const windowBirth: i32 = 5;
const windowSeed: i32 = 6;
const windowOriginX: i32 = 7;
const windowOriginY: i32 = 8;
const windowCentre: i32 = 9;
const windowScale: i32 = 11;
const windowEddyX: i32 = 12;
const windowEddyY: i32 = 13;
const windowEddyT: i32 = 14;
const windowEddyPhase: i32 = 15;
const windowWords: i32 = 18;

// Where a run's births are, if they are not staged. A burst that the game asks
// for is where the game has just put the emitter.
const AlongPath: i32 = -1;
const AtPathEnd: i32 = -2;

// Run is a row of evenly timed births. Staged ones with an Age of zero move through
// the whole step, and one whose own age is below zero skips that much of its life.
const runEnd: i32 = 0;
const runAge: i32 = 1;
const runSpacing: i32 = 2;
const runStaged: i32 = 3;
const runLifeScale: i32 = 4;
const runWords: i32 = 5;

// Step advances one pool.
const stepWindow: i32 = 0;
const stepDt: i32 = 18;
const stepNewborn: i32 = 19;
const stepExpired: i32 = 20;
const stepOverdue: i32 = 21;
const stepShift: i32 = 22;
const stepFrom: i32 = 24;
const stepVelocity: i32 = 26;
const stepFromAxes: i32 = 28;
const stepToAxes: i32 = 32;
const stepTurn: i32 = 36;
const stepStrand: i32 = 37;
const stepSpeedScale: i32 = 38;
const stepLifeScale: i32 = 39;
const stepOwnAttractor: i32 = 40;
const stepOwnPush: i32 = 42;
const stepOwnRadius: i32 = 44;
const stepOwnAbsorb: i32 = 45;
const stepParent: i32 = 46;
const stepCellsX: i32 = 64;
const stepCellsY: i32 = 65;
const stepCellsZ: i32 = 66;
const stepPath: i32 = 67;
const stepPathCount: i32 = 68;
const stepLastViewSize: i32 = 69;
const stepRunCount: i32 = 71;
const stepRuns: i32 = 72;
const stepWords: i32 = 112;

// View draws one pool.
const viewWindow: i32 = 0;
const viewAxes: i32 = 18;
const viewOffset: i32 = 22;
const viewTint: i32 = 24;
const viewLag: i32 = 28;
const viewSize: i32 = 29;
const viewRecolor: i32 = 30;
const viewPixel: i32 = 34;
const viewGridPhase: i32 = 35;
const viewFocus: i32 = 37;
const viewPerspective: i32 = 39;
const viewTilted: i32 = 40;
const viewTiltX: i32 = 41;
const viewTiltY: i32 = 44;
const viewTiltZ: i32 = 47;
const viewDepthAxes: i32 = 50;
const viewDepthOffset: i32 = 54;
const viewSurface: i32 = 56;
const viewWords: i32 = 59;

// ForceField is a wind zone or an attractor. Its centre is whole world pixels and a remainder.
const forcefieldX: i32 = 0;
const forcefieldY: i32 = 1;
const forcefieldRemainder: i32 = 2;
const forcefieldRadius: i32 = 4;
const forcefieldPush: i32 = 5;
const forcefieldAbsorb: i32 = 7;
const forcefieldGroup: i32 = 8;
const forcefieldWords: i32 = 9;

// Edge is one side of a polygon or line, solid to the right of A to B with y
// down. With a Radius above zero it is a circle round A, and B is the rightmost
// point of its rim. It moves during the tick. See also ThinSide.
const edgeFromA: i32 = 0;
const edgeFromB: i32 = 2;
const edgeToA: i32 = 4;
const edgeToB: i32 = 6;
const edgeRadius: i32 = 8;
const edgeCollider: i32 = 9;
const edgeTags: i32 = 10;
const edgeRank: i32 = 11;
const edgeWords: i32 = 12;

// World is what all pools share.
const worldWind: i32 = 0;
const worldGust: i32 = 2;
const worldGustCell: i32 = 3;
const worldGustPhase: i32 = 4;
const worldGround: i32 = 5;
const worldGridX: i32 = 6;
const worldGridY: i32 = 7;
const worldColumns: i32 = 8;
const worldRows: i32 = 9;
const worldCellsPerPixel: i32 = 10;
const worldSkin: i32 = 11;
const worldEdgeTable: i32 = 12;
const worldGrids: i32 = 13;
const worldStillGrid: i32 = 14;
const worldMovingGrid: i32 = 15;
const worldMovingColumns: i32 = 16;
const worldMovingRows: i32 = 17;
const worldMovingCorner: i32 = 18;
const worldMovingCellsPerPixel: i32 = 20;
const worldTileX: i32 = 21;
const worldTileY: i32 = 22;
const worldTileWidth: i32 = 23;
const worldTileHeight: i32 = 24;
const worldTileColumns: i32 = 25;
const worldTileRows: i32 = 26;
const worldTileTags: i32 = 27;
const worldViewX: i32 = 28;
const worldViewY: i32 = 29;
const worldViewSize: i32 = 30;
const worldZoneCount: i32 = 32;
const worldAttractorCount: i32 = 33;
const worldZones: i32 = 34;
const worldAttractors: i32 = 178;
const worldWords: i32 = 322;

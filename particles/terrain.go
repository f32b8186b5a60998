package particles

// MaxTileSide is the most columns, and the most rows, in a [TileGrid].
const MaxTileSide = 4096

// A TileGrid is the size and the place of a tile map, in whole world pixels.
type TileGrid struct {
	// Columns and Rows are from 1 to [MaxTileSide].
	Columns, Rows int
	// TileWidth and TileHeight are from 1 to 65,536.
	TileWidth, TileHeight int
	// X and Y are the map's top left corner.
	X, Y int
	// Tags are every tile's, as [Collider.Tags] are a shape's.
	Tags uint64
}

func checkWeather(l *Layer) error {
	switch {
	case !l.Weather:
	case l.Space != SpaceWorld:
		return invalid("weather", "stays fixed to the world, but the layer's space is local")
	case l.Parent != nil:
		return invalid("weather", "is born all over the view, and a sub-emitter at its parents")
	case l.Ribbon:
		return invalid("weather", "is born all over the view, so it cannot be a ribbon")
	}
	return nil
}

func checkOrderY(l *Layer) error {
	switch {
	case l.Order != OrderY:
	case l.Ribbon:
		return invalid("order", "a ribbon is drawn along its length, not by y")
	case l.Softness > 0:
		return invalid("order", "cannot be y in a layer with softness")
	}
	return nil
}

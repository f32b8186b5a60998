// Package cookbook holds the recipes of docs/cookbook.md, one to a file, and tests what
// the page says of them. They are for pasting into a game, so nothing is exported. It is
// a module of its own, so that kamera, donburi and go-tiled are not Hibana's dependencies.
//
// After a change to a recipe, this rewrites the page's code and draws its pictures:
//
//	scripts/check-cookbook -update
package cookbook

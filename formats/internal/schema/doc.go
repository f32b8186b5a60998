// Package schema has the test that makes docs/effect.schema.json from the table
// of fields, and checks it against the reader. It is apart from package formats
// so that a game's "go mod tidy" does not fetch the validator.
package schema

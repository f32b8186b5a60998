// Package repository has the tests that hold the whole module together: its import
// graph, its public API, and the code in its documentation.
package repository

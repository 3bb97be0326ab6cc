//go:build bindings

package app

// generatingBindings is true in the program that `wails build` runs to learn the
// bound methods. The page declares them itself, so that run has nothing to do.
const generatingBindings = true

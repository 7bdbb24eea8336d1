// Package genmodel gets a copy of the model, and the code of machjson gen for it, on each run.
package genmodel

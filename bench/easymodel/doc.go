// Package easymodel gets a copy of the model, and easyjson's code for it, on each run.
package easymodel

module github.com/machjson/machjson

go 1.26.0

// These are the oldest versions that pass CI, so that installing machjson upgrades as little as it can.
require (
	golang.org/x/sys v0.23.0
	golang.org/x/term v0.1.0
	golang.org/x/text v0.3.8
	golang.org/x/tools v0.24.1
)

require (
	golang.org/x/mod v0.20.0 // indirect
	golang.org/x/sync v0.8.0 // indirect
)

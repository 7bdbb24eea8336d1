module github.com/machjson/machjson/contrib/echo

go 1.26.0

require (
	github.com/labstack/echo/v5 v5.3.1
	github.com/machjson/machjson v0.0.0
)

require (
	golang.org/x/sys v0.23.0 // indirect
	golang.org/x/text v0.40.0 // indirect
)

replace github.com/machjson/machjson => ../..

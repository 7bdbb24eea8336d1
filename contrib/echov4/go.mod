module github.com/machjson/machjson/contrib/echov4

go 1.26.0

require (
	github.com/labstack/echo/v4 v4.9.0
	github.com/machjson/machjson v0.0.0
)

require (
	github.com/labstack/gommon v0.3.1 // indirect
	github.com/mattn/go-colorable v0.1.11 // indirect
	github.com/mattn/go-isatty v0.0.14 // indirect
	github.com/valyala/bytebufferpool v1.0.0 // indirect
	github.com/valyala/fasttemplate v1.2.1 // indirect
	golang.org/x/crypto v0.0.0-20210817164053-32db794688a5 // indirect
	golang.org/x/net v0.0.0-20211015210444-4f30a5c0130f // indirect
	golang.org/x/sys v0.23.0 // indirect
	golang.org/x/text v0.3.8 // indirect
)

replace github.com/machjson/machjson => ../..

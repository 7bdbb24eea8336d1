// Backend prints what machjson says of itself.
package main

import (
	"fmt"

	"example.com/app/sdk"
	"github.com/machjson/machjson"
)

func main() {
	backend := machjson.Backend()
	fmt.Printf("%s; %v; %s; %s\n", sdk.Engine(), backend.Everywhere, backend.WhyNotEverywhere, backend)
}

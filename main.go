// Lamplight hosts co-op for friends on a VPN. Run it with --help for its commands.
package main

import (
	"os"

	"github.com/lamplight-coop/lamplight/app"
)

func main() {
	os.Exit(app.Main(os.Args[1:]))
}

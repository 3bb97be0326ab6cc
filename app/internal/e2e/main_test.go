// Package e2e tests the built program from outside, as real processes.
package e2e

import (
	"os"
	"testing"

	// The tests run the program, so go test must not reuse a result once its code has changed.
	_ "github.com/lamplight-coop/lamplight/app"
	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

func TestMain(m *testing.M) {
	os.Exit(rig.Main(m))
}

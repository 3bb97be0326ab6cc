// Package app is the Lamplight program on one player's PC. It binds the
// commands to the process: its arguments, standard streams and signals.
package app

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/lamplight-coop/lamplight/app/internal/cli"
)

// Main runs the command that args name, without the program's own name, and
// returns the exit status. It must be called on the main goroutine.
func Main(args []string) int {
	if generatingBindings {
		return 0
	}
	attachTerminal()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal closes cleanly; a second is left to end the process.
	context.AfterFunc(ctx, stop)
	return cli.Run(ctx, args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Alert: alert})
}

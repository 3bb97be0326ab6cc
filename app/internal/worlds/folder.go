package worlds

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/control"
	"github.com/lamplight-coop/lamplight/app/internal/copies"
	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

const (
	// patience is for an owner that does not answer: one that is starting or
	// stopping, or another command.
	patience = 10 * time.Second
	askEvery = 50 * time.Millisecond
)

// Do runs an action on a data folder, through its owner if it has one. A path in
// operand must be absolute.
func Do(ctx context.Context, folder *home.Folder, action, world, operand string) (result Result, err error) {
	args := []string{action, world, operand}
	for giveUp := time.Now().Add(patience); ; {
		release, inUse := folder.Lock()
		if inUse == nil {
			defer release()
			return runIdle(folder, args)
		}
		if !errors.Is(inUse, home.ErrInUse) {
			return result, inUse
		}
		switch err = control.Call(ctx, folder.Dir(), Verb, args, &result); {
		case errors.Is(err, control.ErrUnknownVerb):
			return result, inUse
		case !errors.Is(err, control.ErrNotRunning):
			return result, err
		case time.Now().After(giveUp):
			return result, inUse
		}
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(askEvery):
		}
	}
}

func runIdle(folder *home.Folder, args []string) (Result, error) {
	server, err := netserver.OpenWorlds(netserver.Config{Dir: folder.Dir(), Identity: folder.Identity(), Name: folder.Name()})
	if err != nil {
		return Result{}, err
	}
	result, err := run(Lend(server), args)
	if err == nil && !slices.Contains([]string{"list", "verify", "points", "export"}, args[0]) {
		if failure := copies.Shelve(server, folder.Dir(), folder.Identity().Public); failure != nil {
			result.Notices = append(result.Notices, "That is done here, but will not reach another host: "+failure.Error())
		}
	}
	return result, errors.Join(err, server.Close())
}

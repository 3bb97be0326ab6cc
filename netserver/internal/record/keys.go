// Package record defines the rows that a host stores, and their keys.
package record

import (
	"fmt"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// Format is the version of the rows that this build writes.
const Format = 1

// Keys and key prefixes.
const (
	ServerKey     = "server"
	AccountPrefix = "account/"
	TeamPrefix    = "team/"
	HuntPrefix    = "hunt/"
	WorldPrefix   = "world/"
)

// AccountKey is the key of a player's Account.
func AccountKey(player link.Key) string { return AccountPrefix + player.String() }

// TeamKey is the key of a Team.
func TeamKey(team uint64) string { return TeamPrefix + ID(team) }

// HuntKey is the key of a team's Hunt.
func HuntKey(team uint64) string { return HuntPrefix + ID(team) }

// WorldKey is the key of a World.
func WorldKey(id uint64) string { return WorldPrefix + ID(id) }

// FactPrefix starts the key of every WorldPart of a world.
func FactPrefix(id uint64) string { return "fact/" + ID(id) + "/" }

// FactKey is the key of one WorldPart.
func FactKey(id uint64, row world.Row) string {
	return FactPrefix(id) + string(row.Kind) + strconv.FormatUint(row.ID, 16)
}

// LedgerPrefix starts the key of every Ledger of a world. A player's key follows.
func LedgerPrefix(id uint64) string { return "ledger/" + ID(id) + "/" }

// ID spells the id of a team or a world.
func ID(id uint64) string { return fmt.Sprintf("%016x", id) }

// Each decodes every row under a prefix into a new T.
func Each[T any, P interface {
	*T
	proto.Message
}](rows kv.Reader, prefix string, visit func(key string, row P) error,
) error {
	return rows.Scan(prefix, func(key string, value []byte) error {
		row := P(new(T))
		err := proto.Unmarshal(value, row)
		if err == nil {
			err = visit(key, row)
		}
		if err != nil {
			return fmt.Errorf("row %s: %w", key, err)
		}
		return nil
	})
}

// Package record defines the rows that a host stores, and their keys.
package record

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// The versions of the rows. A store keeps its number until it gets its first base or
// record, so that an update which is rolled back leaves a store that the earlier build opens.
const (
	BasesFormat   = 2
	RecordsFormat = 3
	// Format is the highest that this build reads.
	Format = RecordsFormat
)

// Keys and key prefixes.
const (
	ServerKey     = "server"
	AccountPrefix = "account/"
	TeamPrefix    = "team/"
	HuntPrefix    = "hunt/"
	ChatsPrefix   = "chat/"
	WorldPrefix   = "world/"
	StoragePrefix = "storage/"
	BasesPrefix   = "base/"
)

// AccountKey is the key of a player's Account.
func AccountKey(player link.Key) string { return AccountPrefix + player.String() }

// TeamKey is the key of a Team.
func TeamKey(team uint64) string { return TeamPrefix + ID(team) }

// HuntKey is the key of a team's Hunt.
func HuntKey(team uint64) string { return HuntPrefix + ID(team) }

// ChatPrefix starts the key of every ChatLine of a team. The line's number follows, as an ID.
func ChatPrefix(team uint64) string { return ChatsPrefix + ID(team) + "/" }

// WorldKey is the key of a World.
func WorldKey(id uint64) string { return WorldPrefix + ID(id) }

// StorageKey is the key of a world's Storage.
func StorageKey(id uint64) string { return StoragePrefix + ID(id) }

// BasePrefix starts the key of every WorldPart of a base. The part's number follows.
func BasePrefix(base uint64) string { return BasesPrefix + ID(base) + "/" }

const factPrefix = "fact/"

// FactPrefix starts the key of every row of facts. id is the world's base, or
// else the world's own.
func FactPrefix(id uint64) string { return factPrefix + ID(id) + "/" }

// FactKey is the key of one WorldPart.
func FactKey(id uint64, row world.Row) string {
	key := append(appendID(append(make([]byte, 0, 64), factPrefix...), id), '/')
	if key = append(key, byte(row.Kind)); row.Kind == world.RecordRow {
		return string(hex.AppendEncode(key, []byte(row.Key)))
	}
	return string(strconv.AppendUint(key, row.ID, 16))
}

// ParseRow reads what follows the prefix in a FactKey.
func ParseRow(text string) (world.Row, error) {
	if text == "" {
		return world.Row{}, strconv.ErrSyntax
	}
	if world.RowKind(text[0]) == world.RecordRow {
		key, err := hex.DecodeString(text[1:])
		return world.Row{Kind: world.RecordRow, Key: string(key)}, err
	}
	id, err := strconv.ParseUint(text[1:], 16, 64)
	return world.Row{Kind: world.RowKind(text[0]), ID: id}, err
}

// LedgerPrefix starts the key of every Ledger of a world. A player's key follows.
func LedgerPrefix(id uint64) string { return "ledger/" + ID(id) + "/" }

// ID spells the id of a team or a world.
func ID(id uint64) string { return string(appendID(make([]byte, 0, 16), id)) }

func appendID(key []byte, id uint64) []byte {
	return hex.AppendEncode(key, binary.BigEndian.AppendUint64(make([]byte, 0, 8), id))
}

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

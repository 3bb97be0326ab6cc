package store

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
)

// Each stop leaves a table, and Badger takes no writes once it has 15 unmerged.
func TestTablesAreMergedWithoutCompactors(t *testing.T) {
	dir := t.TempDir()
	for evening := range 20 {
		x, err := openIndex(dir, slog.New(slog.DiscardHandler))
		check(t, err)
		check(t, x.apply(journal.Position(evening+1), put("row", strings.Repeat("x", evening))))
		if tables := len(x.db.Tables()); tables > newTables+2 {
			t.Fatalf("%d tables after %d stops", tables, evening)
		}
		position, err := x.position()
		if check(t, err); position != journal.Position(evening+1) {
			t.Fatalf("at %d after %d stops", position, evening)
		}
		check(t, x.close())
	}
}

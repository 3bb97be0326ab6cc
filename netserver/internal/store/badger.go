package store

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/dgraph-io/badger/v4"
)

// Badger's defaults take 2 GiB of disk while open, and are made for servers.
const (
	// memTableSize also caps a transaction, at about 1.2 MB, which must hold
	// journal.MaxValue. Each memtable has a write-ahead log twice its size.
	memTableSize = 8 << 20
	memTables    = 2       // full ones waiting to become tables
	valueLogSize = 1 << 20 // the least allowed; no value is large enough to go there
	blockCache   = 8 << 20 // rows are read in scans, seldom twice
	compactors   = 2       // the least allowed
)

func openBadger(dir string, log *slog.Logger) (*badger.DB, error) {
	if err := dropUntrustedLogs(dir); err != nil {
		return nil, err
	}
	return badger.Open(badger.DefaultOptions(dir).
		WithMemTableSize(memTableSize).
		WithNumMemtables(memTables).
		WithValueLogFileSize(valueLogSize).
		WithBlockCacheSize(blockCache).
		WithNumCompactors(compactors).
		WithDetectConflicts(false).
		WithMetricsEnabled(false).
		WithLogger(badgerLog{log}))
}

// dropUntrustedLogs removes two kinds of file that a crash leaves. The journal
// has all that they held.
//
// An empty log, from a kill while Badger made or removed it, fails the next Open.
//
// Of the write-ahead logs only the oldest is safe. None is flushed, so after a
// power cut an older one may have lost its end while a newer one kept a later
// journal position, and the batches between would never be replayed.
func dropUntrustedLogs(dir string) error {
	entries, err := os.ReadDir(dir) // in order of name, and so of age
	if err != nil {
		return err
	}
	sawOldest := false
	for _, entry := range entries {
		kind := filepath.Ext(entry.Name())
		if kind != ".mem" && kind != ".vlog" {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.Size() == 0 || kind == ".mem" && sawOldest {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
		sawOldest = sawOldest || kind == ".mem"
	}
	return nil
}

// badgerLog passes Badger's complaints on, and drops its running commentary.
type badgerLog struct{ log *slog.Logger }

func (l badgerLog) Errorf(format string, args ...any)   { l.write(slog.LevelError, format, args) }
func (l badgerLog) Warningf(format string, args ...any) { l.write(slog.LevelWarn, format, args) }
func (badgerLog) Infof(string, ...any)                  {}
func (badgerLog) Debugf(string, ...any)                 {}

func (l badgerLog) write(level slog.Level, format string, args []any) {
	l.log.Log(context.Background(), level, "database", "detail", strings.TrimSpace(fmt.Sprintf(format, args...)))
}

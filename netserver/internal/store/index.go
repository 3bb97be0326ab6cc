package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"

	"github.com/dgraph-io/badger/v4"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
)

const (
	// rowPrefix keeps the caller's keys apart from positionKey and Badger's own.
	rowPrefix = "r"
	// positionKey holds indexVersion in one byte, then the journal position.
	positionKey  = "position"
	positionSize = 1 + 8
	indexVersion = 1
)

// index is the rows in Badger, as of some position in the journal.
type index struct {
	db     *badger.DB
	merger *merger
}

func openIndex(dir string, log *slog.Logger) (*index, error) {
	db, err := openBadger(dir, log)
	if err != nil {
		return nil, fmt.Errorf("the database does not open: %w", err)
	}
	return newIndex(db, log), nil
}

func newIndex(db *badger.DB, log *slog.Logger) *index {
	return &index{db, &merger{db: db, log: log, closing: make(chan struct{})}}
}

func (x *index) close() error {
	x.merger.close()
	return x.db.Close()
}

// position returns the last batch that the index holds in full.
func (x *index) position() (journal.Position, error) {
	txn := x.db.NewTransaction(false)
	defer txn.Discard()
	item, err := txn.Get([]byte(positionKey))
	if errors.Is(err, badger.ErrKeyNotFound) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	value, err := item.ValueCopy(nil)
	switch {
	case err != nil:
		return 0, err
	case len(value) > 0 && value[0] > indexVersion:
		return 0, fmt.Errorf("%w (the database has format %d)", ErrNewer, value[0])
	case len(value) != positionSize:
		return 0, fmt.Errorf("%w: the database's position is unreadable", ErrDamaged)
	}
	return journal.Position(binary.BigEndian.Uint64(value[1:])), nil
}

// apply writes a batch and then its position. A batch too large for one
// transaction takes several. If those are interrupted, the old position stands
// and the whole batch is applied again, with the same result.
func (x *index) apply(position journal.Position, batch *kv.Batch) error {
	w := writer{index: x, txn: x.begin()}
	defer func() { w.txn.Discard() }()
	for _, op := range batch.Ops {
		if err := w.apply(op); err != nil {
			return fmt.Errorf("updating the database: %w", err)
		}
	}
	err := w.set([]byte(positionKey), binary.BigEndian.AppendUint64([]byte{indexVersion}, uint64(position)))
	if err == nil {
		err = w.txn.Commit()
	}
	if err != nil {
		return fmt.Errorf("updating the database: %w", err)
	}
	return nil
}

func (x *index) begin() *badger.Txn {
	x.merger.consider()
	return x.db.NewTransaction(true)
}

// writer is a transaction that commits and starts anew whenever it is full.
type writer struct {
	index *index
	txn   *badger.Txn
}

func (w *writer) apply(op kv.Op) error {
	key := []byte(rowPrefix + op.Key)
	switch op.Kind {
	case kv.Put:
		return w.set(key, op.Value)
	case kv.Delete:
		return w.remove(key)
	default:
		return w.removePrefix(key)
	}
}

func (w *writer) set(key, value []byte) error {
	return w.fit(func() error { return w.txn.Set(key, value) })
}

func (w *writer) remove(key []byte) error {
	return w.fit(func() error { return w.txn.Delete(key) })
}

// removePrefix avoids Badger's DropPrefix, which is no part of a transaction
// and compacts the whole database.
func (w *writer) removePrefix(prefix []byte) error {
	var keys [][]byte
	rows := w.txn.NewIterator(badger.IteratorOptions{Prefix: prefix})
	for rows.Rewind(); rows.Valid(); rows.Next() {
		keys = append(keys, rows.Item().KeyCopy(nil))
	}
	rows.Close()
	for _, key := range keys {
		if err := w.remove(key); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) fit(change func() error) error {
	if err := change(); !errors.Is(err, badger.ErrTxnTooBig) {
		return err
	}
	if err := w.txn.Commit(); err != nil {
		return err
	}
	w.txn = w.index.begin()
	return change()
}

// view is the rows at one moment, untouched by later batches.
type view struct{ txn *badger.Txn }

func (x *index) view() view { return view{x.db.NewTransaction(false)} }

func (v view) close() { v.txn.Discard() }

// Scan implements kv.Reader.
func (v view) Scan(prefix string, fn func(key string, value []byte) error) error {
	rows := v.txn.NewIterator(badger.IteratorOptions{Prefix: []byte(rowPrefix + prefix)})
	defer rows.Close()
	for rows.Rewind(); rows.Valid(); rows.Next() {
		key := string(rows.Item().Key()[len(rowPrefix):])
		if err := rows.Item().Value(func(value []byte) error { return fn(key, value) }); err != nil {
			return err
		}
	}
	return nil
}

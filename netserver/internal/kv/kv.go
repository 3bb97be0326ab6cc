// Package kv is the contract between the server's rules and its store: the
// rules describe changes as batches of rows, and the store makes each batch
// durable as a whole without knowing what the rows mean.
package kv

// OpKind says what an Op does. The values are part of the journal format.
type OpKind uint8

// The operations. Each is idempotent, so a batch may be applied twice.
const (
	Put          OpKind = 1
	Delete       OpKind = 2
	DeletePrefix OpKind = 3
)

// Op is one change. For DeletePrefix, Key is the prefix.
type Op struct {
	Kind  OpKind
	Key   string
	Value []byte
}

// Batch is a list of changes that take effect in order, all or none.
type Batch struct {
	Ops []Op
}

// Put sets a row. The batch keeps value, which must not change afterwards.
func (b *Batch) Put(key string, value []byte) {
	b.Ops = append(b.Ops, Op{Kind: Put, Key: key, Value: value})
}

// Delete removes a row if it exists.
func (b *Batch) Delete(key string) {
	b.Ops = append(b.Ops, Op{Kind: Delete, Key: key})
}

// DeletePrefix removes every row whose key starts with prefix.
func (b *Batch) DeletePrefix(prefix string) {
	b.Ops = append(b.Ops, Op{Kind: DeletePrefix, Key: prefix})
}

// Reader lists stored rows.
type Reader interface {
	// Scan calls fn for each row whose key starts with prefix, in key order,
	// and stops at fn's first error. The value is valid only during the call.
	Scan(prefix string, fn func(key string, value []byte) error) error
}

package profile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lamplight-coop/lamplight/proto/label"
)

// value is one place in a document. Its readers return their fallback when the
// key is absent or wrong, and record what was wrong in the document.
type value struct {
	doc  *document
	path []string
	data any // nil if absent
}

func (v value) line() int    { return v.doc.line(v.path) }
func (v value) name() string { return strings.Join(v.path, ".") }

func (v value) fail(format string, args ...any) {
	if v.doc.err == nil {
		v.doc.err = fmt.Errorf("line %d: %s", v.line(), label.Safe(fmt.Sprintf(format, args...), maxMessage))
	}
}

func (v value) child(name string, data any) value {
	return value{doc: v.doc, path: append(slices.Clip(v.path), name), data: data}
}

func (v value) key(name string) value { return v.child(name, v.entries()[name]) }

func (v value) entries() map[string]any {
	entries, ok := v.data.(map[string]any)
	if !ok && v.data != nil {
		v.fail("%s must be a table, headed [%[1]s], not %s", v.name(), describe(v.data))
	}
	return entries
}

// table returns the table called name, which may hold only the given keys.
func (v value) table(name string, keys ...string) value {
	table := v.key(name)
	table.allowOnly(keys...)
	return table
}

func (v value) allowOnly(keys ...string) {
	for _, key := range slices.Sorted(maps.Keys(v.entries())) {
		if slices.Contains(keys, key) {
			continue
		}
		where := "at the top"
		if len(v.path) > 0 {
			where = "in [" + v.name() + "]"
		}
		v.key(key).fail("unknown key %s; the keys %s are %s", describe(key), where, strings.Join(keys, ", "))
		return
	}
}

func (v value) integer(lowest, highest, fallback int) int {
	n, ok := v.data.(int64)
	switch {
	case v.data == nil:
	case !ok:
		v.fail("%s must be a whole number without quotes, not %s", v.name(), describe(v.data))
	case n < int64(lowest) || n > int64(highest):
		v.fail("%s must be from %d to %d, not %d", v.name(), lowest, highest, n)
	default:
		return int(n)
	}
	return fallback
}

func (v value) text(fallback string) string {
	if text, ok := v.data.(string); ok {
		return text
	}
	if v.data != nil {
		v.fail("%s must be text in quotes, not %s", v.name(), describe(v.data))
	}
	return fallback
}

// describe quotes a value, or names its kind, for a message.
func describe(data any) string {
	const maxQuoted = 40 // enough to recognize a value by
	switch data := data.(type) {
	case string:
		return strconv.Quote(label.Safe(data, maxQuoted))
	case float64:
		return fmt.Sprintf("the decimal %v", data)
	case []any:
		return "a list"
	case map[string]any:
		return "a table"
	}
	return fmt.Sprint(data)
}

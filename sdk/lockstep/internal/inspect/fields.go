package inspect

import "reflect"

// Zero stands for the value of a field that a list leaves out.
const Zero = "zero"

// Field is one value in a state. Neither text has a tab or a line break.
type Field struct{ Path, Value string }

// Fields lists those of a state that are not zero. A nil slice or map is like an empty one.
func Fields(state any) (fields []Field) {
	w := walker{emit: func(path []byte, value string) { fields = append(fields, Field{string(path), value}) }}
	w.run(reflect.ValueOf(state))
	return fields
}

// Difference is a field, and its value in each of two states.
type Difference struct{ Path, A, B string }

// First returns the first difference between two lists, or nil.
func First(a, b []Field) *Difference {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) > 0 {
		if other := valueIn(b, a[0].Path); other == Zero || b[0].Path == a[0].Path {
			return &Difference{a[0].Path, a[0].Value, other}
		}
	}
	if len(b) > 0 {
		return &Difference{b[0].Path, valueIn(a, b[0].Path), b[0].Value}
	}
	return nil
}

func valueIn(fields []Field, path string) string {
	for _, field := range fields {
		if field.Path == path {
			return field.Value
		}
	}
	return Zero
}

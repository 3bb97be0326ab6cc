package profile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

var errTooLarge = fmt.Errorf("the profile is larger than %d KiB", MaxSize>>10)

// normalize undoes what editors do to text: UTF-16, a BOM, CRLF or CR line ends.
func normalize(text []byte) (string, error) {
	if len(text) > MaxSize {
		return "", errTooLarge
	}
	if order, ok := utf16Order(text); ok {
		decoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(text)
		if err != nil {
			return "", fmt.Errorf("reading the profile as UTF-16: %w", err)
		}
		text = decoded
	}
	source := strings.TrimLeft(string(text), "\ufeff")
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
	if len(source) > MaxSize {
		return "", errTooLarge
	}
	for i, line := range strings.Split(source, "\n") {
		if !utf8.ValidString(line) {
			return "", fmt.Errorf("line %d: this is not UTF-8; save the profile with the encoding UTF-8", i+1)
		}
	}
	return source, nil
}

// utf16Order recognizes UTF-16 by its BOM or, since TOML starts with an ASCII
// character other than NUL, by a zero in the first two bytes.
func utf16Order(text []byte) (unicode.Endianness, bool) {
	switch {
	case len(text) < 2:
	case bytes.HasPrefix(text, []byte{0xFF, 0xFE}), text[1] == 0:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(text, []byte{0xFE, 0xFF}), text[0] == 0:
		return unicode.BigEndian, true
	}
	return unicode.BigEndian, false
}

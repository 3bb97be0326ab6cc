package label_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/lamplight-coop/lamplight/proto/label"
)

const family = "👩\u200d👩\u200d👧"

func TestCleanKeepsNamesInAnyScript(t *testing.T) {
	for _, name := range []string{"Eileen", "狩人", "Мария", "می\u200cخواهم", "שלום\u200f", "हिन्दी", family, "❤\ufe0f", "<b>&", strings.Repeat("🇸🇪", 32)} {
		if got, err := label.Clean(name); got != name || err != nil {
			t.Errorf("Clean(%q) = %q, %v", name, got, err)
		}
	}
}

func TestCleanGivesOneSpelling(t *testing.T) {
	for _, typed := range []string{"Zoe\u0308 B", " Zoë \t B\r\n", "\ufeffZoë\u3000B\u200b", "Zoë\u00a0B"} {
		if got, err := label.Clean(typed); got != "Zoë B" || err != nil {
			t.Errorf("Clean(%q) = %q, %v", typed, got, err)
		}
	}
}

func TestCleanSaysWhyItRefuses(t *testing.T) {
	for typed, cause := range map[string]string{
		"":                         "visible",
		"\u3164 \u200d\u2800":      "visible",
		"a\xff":                    "UTF-8",
		"a\x1b[2J":                 "U+001B",
		"a\u202eb":                 "U+202E",
		strings.Repeat("a", 33):    "32 characters",
		strings.Repeat("a", 1<<16): "32 characters",
		strings.Repeat(family, 20): "fewer emoji",
	} {
		if _, err := label.Clean(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Clean(%.40q) = %v, want %q", typed, err, cause)
		}
	}
}

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"héllo": "héllo", "héllo!": "héll…", "a\nb": "a b", "\x1b\xff\u202e": "\ufffd\ufffd\ufffd",
	} {
		if got := label.Safe(text, 5); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzLabels(f *testing.F) {
	f.Add(" Zoe\u0308\t" + family)
	f.Fuzz(func(t *testing.T, text string) {
		safe := label.Safe(text, 10)
		if !utf8.ValidString(safe) || utf8.RuneCountInString(safe) > 10 || strings.ContainsFunc(safe, unicode.IsControl) {
			t.Fatalf("Safe gave %q", safe)
		}
		name, err := label.Clean(text)
		if err != nil {
			return
		}
		if again, err := label.Clean(name); again != name || err != nil {
			t.Fatalf("%q cleans to %q, %v", name, again, err)
		}
	})
}

package update

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

func TestOneAddressGetsHalfOfTheDownloads(t *testing.T) {
	guests := []string{"10.0.0.1:1", "10.0.0.1:2", "10.0.0.1:3", "10.0.0.2:1", "10.0.0.3:1", "10.0.0.4:1"}
	var handler http.Handler
	var waiting, served []string
	askAll := func() {
		for len(waiting) > 0 {
			request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
			request.RemoteAddr, waiting = waiting[0], waiting[1:]
			handler.ServeHTTP(httptest.NewRecorder(), request)
		}
	}
	handler = limited(make(chan struct{}, maxDownloads), func(_ http.ResponseWriter, r *http.Request) {
		served = append(served, r.RemoteAddr)
		askAll() // while this one still holds its slot
	})
	for range 2 {
		waiting, served = guests, nil
		if askAll(); !slices.Equal(served, []string{guests[0], guests[1], guests[3], guests[4]}) {
			t.Fatalf("served %v", served)
		}
	}
}

package shelf

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const (
	// maxForks bounds the copies of one world, and maxCopies the shelf.
	maxForks  = 8
	maxCopies = 128
)

// trim makes room for the copy just put, by removing those written longest ago.
// The team with the most copies pays, so that no team can crowd out the others.
func trim(dir, put string) {
	entries, _ := os.ReadDir(dir)
	put = filepath.Base(put)
	var others []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && isCopy(entry) && entry.Name() != put && len(entry.Name()) > 2*idWidth {
			others = append(others, info)
		}
	}
	slices.SortStableFunc(others, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })

	forks, kept := 1, 1
	byTeam := map[string][]string{} // newest first
	for _, info := range others {
		name := info.Name()
		if name[:2*idWidth] == put[:2*idWidth] {
			if forks++; forks > maxForks {
				_ = os.Remove(filepath.Join(dir, name))
				continue
			}
		}
		byTeam[name[:idWidth]] = append(byTeam[name[:idWidth]], name)
		kept++
	}
	for ; kept > maxCopies; kept-- {
		var most string
		for _, info := range slices.Backward(others) {
			if team := info.Name()[:idWidth]; len(byTeam[team]) > len(byTeam[most]) {
				most = team
			}
		}
		last := len(byTeam[most]) - 1
		_ = os.Remove(filepath.Join(dir, byTeam[most][last]))
		byTeam[most] = byTeam[most][:last]
	}
}

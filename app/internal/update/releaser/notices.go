package main

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_][\w-]+)?(\.(md|txt))?$`)

// notices gathers the licences of Go, of each module that the programs in dir
// say they link, and of the page's libraries, whose texts are the extra files.
func notices(dir string, programs, extra []string) ([]byte, error) {
	modules := map[string]bool{}
	for _, name := range programs {
		info, err := buildinfo.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		for _, module := range info.Deps {
			modules[module.Path] = true
		}
	}
	goRoot, err := goOutput("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	// Some distributions move Go's licence; golang.org/x carries the same text.
	files := map[string]string{}
	if _, err := os.Stat(filepath.Join(goRoot, "LICENSE")); err == nil {
		files["Go"] = filepath.Join(goRoot, "LICENSE")
	}
	for _, path := range extra {
		files[strings.TrimSuffix(filepath.Base(path), ".txt")] = path
	}
	list, err := goOutput(append([]string{"list", "-m", "-f", "{{.Path}}@{{.Version}} {{.Dir}}"}, slices.Collect(maps.Keys(modules))...)...)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(list) {
		module, root, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err := findLicences(module, root, files); err != nil {
			return nil, err
		}
	}
	text := bytes.NewBufferString("Lamplight's builds contain the following software, under these terms.\n")
	for _, title := range slices.Sorted(maps.Keys(files)) {
		licence, err := os.ReadFile(files[title])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(text, "\n======== %s\n\n%s\n", title, bytes.TrimSpace(licence))
	}
	return text.Bytes(), nil
}

// findLicences adds a module's licence files, those of code that it has copied in too.
func findLicences(module, root string, files map[string]string) error {
	before := len(files)
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"testdata", "templates", "examples"}, entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && licenceName.MatchString(entry.Name()):
			files[module+" "+path] = filepath.Join(root, path)
		}
		return nil
	})
	if err == nil && len(files) == before {
		return fmt.Errorf("%s has no licence file, so it cannot be shipped", module)
	}
	return err
}

func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

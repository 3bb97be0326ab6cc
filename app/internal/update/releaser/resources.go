package main

import (
	"bytes"
	"errors"
	"image/png"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/lamplight-coop/lamplight/build/icon"
)

// iconID is the resource in which Wails looks for the window's icon.
const iconID = winres.ID(3)

// withResources gives a Windows program its icon, version and manifest.
func withResources(program []byte, release string) ([]byte, error) {
	picture, err := png.Decode(bytes.NewReader(icon.PNG()))
	if err != nil {
		return nil, err
	}
	lantern, err := winres.NewIconFromResizedImage(picture, winres.DefaultIconSizes)
	if err != nil {
		return nil, err
	}
	var info version.Info
	var resources winres.ResourceSet
	err = errors.Join(
		info.Set(version.LangDefault, version.ProductName, "Lamplight"),
		// The firewall's prompt and Task Manager call the program by its description.
		info.Set(version.LangDefault, version.FileDescription, "Lamplight"),
		resources.SetIcon(iconID, lantern),
	)
	if err != nil {
		return nil, err
	}
	info.SetFileVersion(release)
	info.SetProductVersion(release)
	resources.SetVersionInfo(info)
	resources.SetManifest(winres.AppManifest{
		Compatibility:       winres.Win10AndAbove,
		DPIAwareness:        winres.DPIPerMonitorV2,
		UseCommonControlsV6: true,
	})
	var out bytes.Buffer
	err = resources.WriteToEXE(&out, bytes.NewReader(program))
	return out.Bytes(), err
}

package chromium

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/go-json-experiment/json"
	"github.com/schollz/progressbar/v3"

	"abrowse/browser"
)

const chromeForTestingIndex = "https://googlechromelabs.github.io/chrome-for-testing/last-known-good-versions-with-downloads.json"

// EnsureInstalled returns the executable of an installed browser. If there is
// none, it installs Debian's chromium where apt is at hand, or else Chrome for
// Testing in the user's data folder, and writes its progress to progress.
func EnsureInstalled(ctx context.Context, progress io.Writer) (string, error) {
	if path, err := Find(""); err == nil {
		return path, nil
	}
	var err error
	// Ubuntu's package of that name is a snap, which cannot read our folders.
	if exec.CommandContext(ctx, "sh", "-c", "command -v apt-get && grep -qx ID=debian /etc/os-release").Run() == nil {
		err = installWithApt(ctx, progress)
	} else {
		err = installChromeForTesting(ctx, chromeForTestingIndex, installDir(), progress)
	}
	if err != nil {
		return "", browser.Errorf(browser.CodeNoBrowser, "No browser could be installed (%v). Check the network, or install Chrome or Chromium yourself.", err)
	}
	return Find("")
}

func installWithApt(ctx context.Context, progress io.Writer) error {
	words := []string{"sh", "-c", "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium"}
	if os.Geteuid() != 0 {
		words = append([]string{"sudo"}, words...)
	}
	apt := exec.CommandContext(ctx, words[0], words[1:]...)
	apt.Stdout, apt.Stderr = progress, progress
	return apt.Run()
}

type releaseIndex struct {
	Channels struct {
		Stable struct {
			Downloads struct {
				Chrome []struct {
					Platform string `json:"platform"`
					URL      string `json:"url"`
				} `json:"chrome"`
			} `json:"downloads"`
		} `json:"Stable"`
	} `json:"channels"`
}

func chromePlatform() string {
	platforms := map[string]string{"darwin/arm64": "mac-arm64", "darwin/amd64": "mac-x64", "linux/amd64": "linux64", "linux/arm64": "linux-arm64"}
	return platforms[runtime.GOOS+"/"+runtime.GOARCH]
}

func installChromeForTesting(ctx context.Context, indexURL, folder string, progress io.Writer) error {
	var index releaseIndex
	if err := fetchURL(ctx, indexURL, func(answer *http.Response) error { return json.UnmarshalRead(answer.Body, &index) }); err != nil {
		return err
	}
	for _, release := range index.Channels.Stable.Downloads.Chrome {
		if release.Platform == chromePlatform() {
			return fetchURL(ctx, release.URL, func(answer *http.Response) error {
				bar := progressbar.NewOptions64(answer.ContentLength, progressbar.OptionSetWriter(progress), progressbar.OptionShowBytes(true),
					progressbar.OptionSetDescription("Chrome for Testing"), progressbar.OptionClearOnFinish())
				return unpackAs(folder, io.TeeReader(answer.Body, bar))
			})
		}
	}
	return fmt.Errorf("there is no Chrome for Testing for %s/%s", runtime.GOOS, runtime.GOARCH)
}

func fetchURL(ctx context.Context, address string, read func(*http.Response) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, answer.Status)
	}
	return read(answer)
}

// unpackAs works beside the folder and renames at the end, so that half a browser is never found.
func unpackAs(folder string, archive io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(folder), "download-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	file, err := os.Create(filepath.Join(work, "chrome.zip"))
	if err != nil {
		return err
	}
	defer file.Close()
	size, err := file.ReadFrom(archive)
	if err != nil {
		return err
	}
	files, err := zip.NewReader(file, size)
	if err != nil {
		return err
	}
	unpacked := filepath.Join(work, "chrome")
	if err := errors.Join(os.CopyFS(unpacked, linkedZip{files}), os.RemoveAll(folder)); err != nil {
		return err
	}
	return os.Rename(unpacked, folder)
}

// A linkedZip lets os.CopyFS see the symbolic links of a macOS bundle, which a zip holds as small files.
type linkedZip struct{ *zip.Reader }

func (z linkedZip) Lstat(name string) (fs.FileInfo, error) { return fs.Stat(z.Reader, name) }

func (z linkedZip) ReadLink(name string) (string, error) {
	destination, err := fs.ReadFile(z.Reader, name)
	return string(destination), err
}
